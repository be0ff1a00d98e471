/* The part of mark_answer for a key that is a number or n/a. */
#ifndef ANSWERS_MARK_MARK_NUMBER_H
#define ANSWERS_MARK_MARK_NUMBER_H

#include "answers/mark/result.h"

/* Marks an answer that is one number or sum and nothing else, as most are. False for any other. */
bool mark_bare_number(Key *key, const char *answer, unsigned options, const Carry *carry,
                      Mark *mark);
void mark_number(Key *key, const Passage *passage, unsigned options, const Carry *carry,
                 Mark *mark);

#endif
