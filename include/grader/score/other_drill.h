/* Finding the papers that answer another drill than the one being graded. */
#ifndef GRADER_SCORE_OTHER_DRILL_H
#define GRADER_SCORE_OTHER_DRILL_H

#include "answers/base/embedded.h"
#include "grader/score/screen.h"

/* Holds each paper with another drill's code, and each whose labels or answers fit one of the
 * built-in drills in `bank` and not this one. Those are loaded only if some paper gives cause. */
void other_drill_check(Class *class, const ScoringOptions *rules, const Screen *screen,
                       const Embedded *bank);

#endif
