/* Which doubts the overrides have dealt with. */
#ifndef GRADER_SCORE_SETTLE_H
#define GRADER_SCORE_SETTLE_H

#include "grader/score/overrides.h"

/* Sets `settled` afresh, once all overrides are read. A paper is settled if it is to be marked as
 * it is, or if each of the graded `questions` has been decided for it. A question is settled if it
 * stands, or if every answer that raised its doubt has been overridden. */
void settle_doubts(const Class *class, const Overrides *overrides, const GPtrArray *questions,
                   QuestionDoubt *doubts);

#endif
