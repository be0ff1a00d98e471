/* From the weight of each candidate to one mark. */
#ifndef ANSWERS_MARK_DECIDE_H
#define ANSWERS_MARK_DECIDE_H

#include "answers/mark/submission.h"

/* Gives the mark that most of the weight is behind. The answer is unclear if it hedges, or if too
 * much weight is behind other marks. It must have a live candidate. */
void decide_mark(const Submission *submission, Mark *mark);

/* The mark that the answer would get if `candidate` were its conclusion. */
void decide_mark_as(const Submission *submission, const Candidate *candidate, Mark *mark);

#endif
