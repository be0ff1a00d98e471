#include "grader/score/survey.h"

#include "grader/score/consensus.h"
#include "grader/score/other_drill.h"
#include "grader/score/other_numbers.h"

QuestionDoubt *survey_class(Class *class, const ScoringOptions *rules, const Embedded *bank) {
    g_autoptr(Screen) screen = screen_new(class, rules);
    other_drill_check(class, rules, screen, bank);
    other_numbers_check(class, rules, screen);
    QuestionDoubt *doubts = g_new0(QuestionDoubt, class->drill->questions->len);
    consensus_check(class, rules, doubts);
    return doubts;
}
