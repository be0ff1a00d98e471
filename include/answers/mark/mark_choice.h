/* The part of mark_answer for a key that is a choice. */
#ifndef ANSWERS_MARK_MARK_CHOICE_H
#define ANSWERS_MARK_MARK_CHOICE_H

#include "answers/mark/submission.h"

/* Marks the answer as choosing the option that `candidate` names. */
void mark_choice_as(const Submission *submission, const Candidate *candidate, Mark *mark);
/* For an answer that chooses none. */
void mark_choice_none(const Submission *submission, Mark *mark);
/* For a question that asks for all the choices that hold. */
void mark_choice_several(const Submission *submission, Mark *mark);

#endif
