#include "grader/score/settle.h"

bool settle_is_decided(const Overrides *overrides, const Student *student,
                       const Question *question) {
    const Ruling ruling = overrides_find(overrides, student, question);
    const Override *override = ruling.scored != NULL ? ruling.scored : ruling.meant;
    return (override != NULL && override->for_any_answer) ||
           dismissals_keep(overrides_dismissals(overrides), student, question);
}

static bool is_paper_settled(const Overrides *overrides, const Student *student,
                             const GPtrArray *questions) {
    guint decided = 0;
    while (decided < questions->len &&
           settle_is_decided(overrides, student, questions->pdata[decided])) {
        decided++;
    }
    return decided == questions->len;
}

static bool is_question_settled(const Overrides *overrides, const Question *question,
                                const QuestionDoubt *doubt) {
    if (dismissals_let_stand(overrides_dismissals(overrides), question, doubt->kind)) {
        return true;
    }
    for (size_t i = 0; i < doubt->count; i++) {
        const Ruling ruling = overrides_find(overrides, doubt->students[i], question);
        if (ruling.scored == NULL && ruling.meant == NULL) {
            return false;
        }
    }
    return true;
}

void settle_doubts(const Class *class, const Overrides *overrides, const GPtrArray *questions,
                   QuestionDoubt *doubts) {
    dismissals_note_lapsed(overrides_dismissals(overrides));
    for (guint i = 0; i < class->students->len; i++) {
        Student *student = class->students->pdata[i];
        student->settled =
            student->doubts != NULL && is_paper_settled(overrides, student, questions);
    }
    for (guint i = 0; i < questions->len; i++) {
        const Question *question = questions->pdata[i];
        QuestionDoubt *doubt = &doubts[question->index];
        doubt->settled = doubt->reason != NULL && is_question_settled(overrides, question, doubt);
    }
}
