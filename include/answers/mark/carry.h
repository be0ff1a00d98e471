/* Error carried forward: one slip should cost once. */
#ifndef ANSWERS_MARK_CARRY_H
#define ANSWERS_MARK_CARRY_H

#include "answers/mark/rework.h"

enum {
    CARRY_MOST = 8, /* earlier answers in one later one */
    CARRY_MOST_RESULTS = CARRY_MOST + 3,
    CARRY_MOST_RECENT = 200, /* slips that are looked for off the key's own route */
};

/* One student's slips so far. */
typedef struct Carry Carry;

/* How readily a wrong answer is carried into later ones. */
typedef enum {
    SLIP_WILD,    /* far from the key, and perhaps chosen to make them easy: they must show it */
    SLIP_LIKELY,  /* near the key, or a known mistake: it is enough that they follow from it */
    SLIP_CARRIED, /* the same, for an answer that followed from a slip itself */
} SlipKind;

/* What a question comes to on the strength of some earlier answers. */
typedef struct {
    Value value;
    const Question *from[CARRY_MOST];
    unsigned count;
    bool has_working; /* the answer has a sum, or uses one of them */
    bool is_wild;     /* it rests on a wild one that the working does not use */
} Carried;

Carry *carry_new(void);
void carry_free(Carry *carry);
void carry_clear(Carry *carry);

/* Remembers `value` as the student's figure for what `key` asks. */
void carry_add(Carry *carry, Key *key, const Value *value, SlipKind kind);

/* Works `key` out with the remembered figures that stand in for its steps, or within a problem for
 * a shortcut: together, then singly; and then with one that the answer names. Fills in at most
 * CARRY_MOST_RESULTS and gives their number. `passage`, the answer, may be NULL. */
size_t carry_results(const Carry *carry, Key *key, const Passage *passage, Carried *results);

/* Whether an answer that is right by one of those results owes that to more than luck. Without
 * working, it must not be just a figure of the question, or an earlier answer to something else. If
 * it does not show the wild answer that it rests on, it must agree to five digits. An answer that
 * `has_unit` repeats no figure of another kind: "32 GiB" is not the 32 layers. */
bool carry_is_earned(const Carry *carry, Key *key, const Carried *carried, const Value *answer,
                     bool has_unit);

/* Whether any figure is remembered. `carry` may be NULL. */
bool carry_has_any(const Carry *carry);

/* Gives a rework the remembered figures that its working uses. `carry` may be NULL. */
void carry_find_errors(const Carry *carry, Key *key, Rework *rework);

/* Whether the working would be right with the keys in place of those figures, by whatever route.
 * The questions that they answer are put in `carried`. */
bool carry_follows_working(const Rework *rework, Carried *carried);

/* Whether any remembered figure stands in for one of its steps, or for one that decides its
 * outcome. `carry` may be NULL. */
bool carry_bears_on(const Carry *carry, const Key *key);

/* The remembered figures for those steps that `passage` uses, as Givens; NULL if there are none.
 * The questions that they answer are put in `carried`. */
GPtrArray *carry_givens(const Carry *carry, Key *key, const Passage *passage, Carried *carried);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Carry, carry_free)

#endif
