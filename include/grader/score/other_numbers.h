/* Finding the papers that were worked from other numbers than their student's own. */
#ifndef GRADER_SCORE_OTHER_NUMBERS_H
#define GRADER_SCORE_OTHER_NUMBERS_H

#include "grader/score/screen.h"

enum { OTHER_NUMBERS_FEWEST = 3 }; /* answers that miss their own key and fit the other */

/* Holds each paper that fits another student's sheet, the sheet without a seed or some other
 * variant far better than luck would have it; and every paper that may do so, if most lean that
 * way. Wrong answers alone count for nothing. */
void other_numbers_check(Class *class, const ScoringOptions *rules, Screen *screen);

/* Holds the paper of a student who has handed in nothing, as their numbers are in another's. */
void other_numbers_hold_owner(Class *class, Student *owner, const Student *student, Origin origin);

#endif
