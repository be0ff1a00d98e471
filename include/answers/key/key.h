/* All that is needed to mark one question under one set of givens, worked out once. */
#ifndef ANSWERS_KEY_KEY_H
#define ANSWERS_KEY_KEY_H

#include "answers/key/branches.h"
#include "answers/key/formula_key.h"
#include "answers/key/recast.h"
#include "answers/read/context.h"

/* A key belongs to one thread, since marking with it may fill in its last few fields. */
typedef struct {
    unsigned references;
    const Drill *drill;
    const Question *question;
    GPtrArray *drawn; /* or NULL */
    GPtrArray *givens;
    Evaluation *evaluation;
    const Step *asked; /* the step that an answer stands in for when it is carried */
    char *text;        /* the key, as an answer that earns full marks; or "by hand" */
    char *new_figures; /* "batch = 96", if the question must announce that; or NULL */
    Recast *recast;    /* NULL unless its question was made from another */

    /* For a number, or n/a: */
    Unit unit; /* of a number that is typed without one */
    Tolerance tolerance;
    ToleranceBand right;
    uint64_t tokens_priced; /* 1, unless it is the price of many tokens */
    bool is_near_edge;      /* see Evaluation */
    bool shows_all_digits;  /* see Scope */
    bool is_number;
    bool is_count; /* a small whole number, which is exact unless it has a tolerance */
    bool is_exact_count;
    bool is_rounded;    /* some step on the way to it is made whole */
    bool ignores_units; /* see Context */

    FormulaKey *formula; /* NULL unless the key is one */

    /* For a choice: */
    ChoiceList *choice_list; /* NULL unless the key is one */
    uint32_t right_choices;
    uint32_t other_reasons; /* the choices that have the key's option, and another reason */

    const Definition *decider; /* whose cases are the choices; or NULL */

    /* Worked out when first asked for, since most answers are bare and right: */
    GArray *distractors;
    GArray *ignored_fit;
    GArray *slips;
    GArray *branches;
    Context *context;
    uint32_t true_choices;
    bool has_true_choices;
    GArray *suspects; /* see diagnosis_begin */
} Key;

/* The key of `question` with the `drawn` Givens, which may be NULL, in place of its own. NULL if it
 * cannot be computed; a fault is then added, unless one was when the cause was loaded. */
Key *key_new(const Drill *drill, const Question *question, const GPtrArray *drawn, Faults *faults);
/* The key with these Givens too, which must outlive it. NULL if it cannot be computed. */
Key *key_with(const Key *key, const GPtrArray *givens);
/* The key of the problem that it is a part of, under the same draw; NULL if there is none. */
Key *key_of_problem(const Key *key);
Key *key_ref(Key *key);
void key_unref(Key *key);

/* A digest of the drawn givens; empty if none was drawn. */
typedef struct {
    char text[10];
} KeyVariant;

KeyVariant key_variant(const Key *key);

/* Where each known mistake leads, for a key that is a number or a choice. */
const GArray *key_distractors(Key *key);
/* The same for ignoring fit alone, for a choice; each of its mistakes takes a whole evaluation. */
const GArray *key_ignored_fit(Key *key);
/* Where each slip leads, for a key that is a number. */
const GArray *key_slips(Key *key);
/* The Branches that its outcome rests on. */
const GArray *key_branches(Key *key);
/* The other reasons for the key's own option that hold too, as bandwidth may beside fit. */
uint32_t key_true_choices(Key *key);
/* What the reader may know of the question. */
const Context *key_context(Key *key);

/* Whether its question or its drill has a `credit`. */
bool key_sets_credit(const Key *key);
/* The share of the points that its question sets for a mistake, or else its drill; failing both,
 * `usual`. */
double key_credit(const Key *key, const Mistake *mistake, double usual);

/* About how many bytes it takes up by now. */
size_t key_size(const Key *key);

/* The Givens that such a key has. */
GPtrArray *key_givens(const Question *question, const GPtrArray *drawn);

/* An evaluation of the same question that goes on past every n/a and verdict. */
Evaluation *key_explore(const Key *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Key, key_unref)

#endif
