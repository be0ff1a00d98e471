/* What an answer that is not right still earns, and why it is wrong. */
#ifndef ANSWERS_MARK_WRONG_H
#define ANSWERS_MARK_WRONG_H

#include "answers/mark/result.h"

/* Marks a number as wrong or partial, with its diagnosis. Of its `readings`, one for each
 * convention and at least one, it takes that which a mistake explains, or else the one nearest the
 * key. */
void wrong_number_mark(Key *key, const WrongAnswer *readings, size_t count, unsigned options,
                       Mark *mark);

/* Names the mistakes that would lead to the choice in `mark`, if that is wrong. */
void wrong_choice_mark(Key *key, unsigned options, Mark *mark);

#endif
