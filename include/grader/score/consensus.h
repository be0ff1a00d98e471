/* Finding the questions that a class's answers speak against. */
#ifndef GRADER_SCORE_CONSENSUS_H
#define GRADER_SCORE_CONSENSUS_H

#include "grader/score/score.h"

enum { CONSENSUS_FEWEST = 5 }; /* students, for anything to be in doubt */

/* Fills in the `doubts` about the graded questions, from the papers that are not in doubt
 * themselves. Of a large class, it marks only as many answers as it takes to tell. */
void consensus_check(Class *class, const ScoringOptions *rules, QuestionDoubt *doubts);

#endif
