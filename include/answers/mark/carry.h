/* Error carried forward: one slip should cost once. */
#ifndef ANSWERS_MARK_CARRY_H
#define ANSWERS_MARK_CARRY_H

#include "answers/key/key.h"

enum { CARRY_MOST = 8 };

/* One student's slips so far. */
typedef struct Carry Carry;

/* What a question comes to on the strength of some earlier answers. */
typedef struct {
    Value value;
    const Question *from[CARRY_MOST];
    unsigned count;
} Carried;

Carry *carry_new(void);
void carry_free(Carry *carry);
void carry_clear(Carry *carry);

/* Remembers `value` as the student's figure for what `key` asks. */
void carry_add(Carry *carry, const Key *key, const Value *value);

/* Works `key` out with the remembered figures that stand in for its steps: together, then singly.
 * Fills in at most CARRY_MOST + 1 results and gives their number. */
size_t carry_results(const Carry *carry, Key *key, const Passage *working, Carried *results);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Carry, carry_free)

#endif
