/* Which doubts the overrides have dealt with. */
#ifndef GRADER_SCORE_SETTLE_H
#define GRADER_SCORE_SETTLE_H

#include "grader/score/overrides.h"

/* Whether the instructor has dealt with this question of a paper, whatever was read from it: by a
 * score or an answer, or by keeping it, or the whole paper, as it is. */
bool settle_is_decided(const Overrides *overrides, const Student *student,
                       const Question *question);

/* Sets `settled` afresh, once all overrides are read, and notes what has lapsed. A paper is settled
 * if it is to be marked as it is, or if each of the graded `questions` has been decided for it. A
 * question is settled if it stands, or if every answer that raised its doubt has been overridden.
 */
void settle_doubts(const Class *class, const Overrides *overrides, const GPtrArray *questions,
                   QuestionDoubt *doubts);

#endif
