/* A student's working, as the figures and the sums that it shows. */
#ifndef ANSWERS_MARK_WORKING_H
#define ANSWERS_MARK_WORKING_H

#include "answers/read/context.h"

/* The parts in "it has 80 GB, and 300 / (7 * 2) = 21.4". */
typedef enum {
    SHOWN_STATED,  /* 80 GB */
    SHOWN_OPERAND, /* 300, 7 and 2 */
    SHOWN_IMPLIED, /* 14 and 21.43, which are not written */
    SHOWN_RESULT,  /* 21.4 */
} ShownAs;

typedef struct {
    ShownAs as;
    Span span;
    Value value;
    double amount;    /* in base units */
    double typed;     /* without its unit */
    double per_typed; /* 1 / typed, if it has no unit; else 0 */
    const FigureSieve *sieve;
    double unmixed;  /* of a whole sum: its amount if every binary unit were decimal; else 0 */
    double place;    /* the worth of the last digit of `typed`: 0.1 for 21.4; 0 if it is implied */
    double slack;    /* how far it may be from what it stands for, as a share of that */
    Tree tree;       /* of a whole sum; else it has no nodes */
    guint first;     /* of a whole sum: the index of its first operand */
    bool is_given;   /* it only restates a figure of the question */
    bool is_term;    /* an operand that is only added or taken away in its sum */
    bool is_derived; /* an operand that repeats an earlier result */
} Shown;

/* A sum with its result. The three are indices of figures. */
typedef struct {
    guint first;      /* its operands are among [first, whole) */
    guint whole;      /* what it comes to */
    guint result;     /* what the student says that it comes to */
    bool is_equation; /* they are joined by "=", and not by an arrow or a word */
} Sum;

typedef struct {
    const char *text; /* the passage's */
    GArray *figures;  /* Shown, in the order of the text */
    GArray *sums;
    bool has_operand;
} Working;

/* The passage must outlive it. */
Working *working_new(const Passage *passage, const Context *context);
void working_free(Working *working);

static inline const Shown *working_figure(const Working *working, guint index) {
    return &g_array_index(working->figures, Shown, index);
}

/* How many times larger the whole sum at `index` is, if each of its operands is so many times
 * larger as `factors` says. 1 for a figure that is no whole sum; 0 if it cannot be computed. */
double working_redo(const Working *working, guint index, const double *factors);

/* Whether a figure is `value` but for rounding. One without a unit may be in any usual unit. */
bool working_figure_is(const Shown *figure, const Value *value);
/* Moves `*index` on to the first figure from there that is `value`. False if there is none. */
bool working_find(const Working *working, const Value *value, guint *index);
/* Whether any figure is `value`. */
bool working_shows(const Working *working, const Value *value);
/* Whether the working takes `value` up: it is an operand, or is there without being a figure of the
 * question or `conclusion`, which may be NULL. */
bool working_uses(const Working *working, const Value *value, const Value *conclusion);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Working, working_free)

#endif
