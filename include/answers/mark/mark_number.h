/* The part of mark_answer for a key that is a number or n/a. */
#ifndef ANSWERS_MARK_MARK_NUMBER_H
#define ANSWERS_MARK_MARK_NUMBER_H

#include "answers/mark/submission.h"

/* Marks an answer that is one number or sum and nothing else, as most are. False for any other. */
bool mark_bare_number(Key *key, const char *answer, unsigned options, const Carry *carry,
                      Mark *mark);
/* Marks the answer with `candidate` as its conclusion. */
void mark_number_as(const Submission *submission, const Candidate *candidate, Mark *mark);

#endif
