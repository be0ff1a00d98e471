/* What an answer that is not right still earns, and why it is wrong. */
#ifndef ANSWERS_MARK_WRONG_H
#define ANSWERS_MARK_WRONG_H

#include "answers/mark/matching.h"
#include "answers/mark/result.h"

/* Marks a number as wrong or partial, with its diagnosis; or as carried, if only an earlier error
 * in `carry`, which may be NULL, is wrong with its working. Of its `readings`, one for each
 * convention and at least one, it takes that which a mistake explains, or else the one nearest the
 * key. Under MARK_SCORE_ONLY the score is the same, but the diagnosis may be less. */
void wrong_number_mark(Key *key, const WrongAnswer *readings, size_t count, unsigned options,
                       const Carry *carry, Mark *mark);

/* Whether the score of a number that was marked without its working could change with it. `carry`
 * may be NULL. */
bool wrong_number_rests_on_working(Key *key, const Carry *carry, const Mark *mark);

#endif
