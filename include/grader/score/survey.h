/* Asking, before any mark is given, whether the keys are those that the class worked to. */
#ifndef GRADER_SCORE_SURVEY_H
#define GRADER_SCORE_SURVEY_H

#include "answers/base/embedded.h"
#include "grader/score/score.h"

/* Raises the doubts about papers that the answers give cause for, before groups_share. Gives those
 * about the drill's questions, which the caller frees. `bank` has the built-in drills. */
QuestionDoubt *survey_class(Class *class, const ScoringOptions *rules, const Embedded *bank);

#endif
