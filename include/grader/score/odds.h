/* How much likelier a paper's answers are if it was worked from other numbers than its own. */
#ifndef GRADER_SCORE_ODDS_H
#define GRADER_SCORE_ODDS_H

#include "grader/score/reading.h"

enum { ODDS_WRITERS = 12 };

/* Starts as all zero. */
typedef struct {
    double logs[ODDS_WRITERS]; /* of the answers' chance, for each sort of writer */
} Odds;

/* How often a wrong answer would be this one by luck. */
double odds_chance(const Reading *reading);

/* Adds an answer. `share` is 1 or 0 as it fits one other sheet or not; for a sheet that is not
 * known, it is the share of the question's variants that it fits. */
void odds_add(Odds *odds, const Reading *reading, double share);

/* The natural logarithm of the odds for the other numbers. With `partly`, those may have been used
 * for only some of the answers. A paper that is merely wrong weighs nothing, or less. */
double odds_weight(const Odds *odds, bool partly);

#endif
