#include "grader/score/papers.h"

#include "answers/mark/mark.h"
#include "answers/read/candidates.h"
#include "grader/class/groups.h"
#include "grader/class/repeats.h"

typedef struct {
    const Drill *drill;
    KeyPicker picker;
    unsigned options;
} Marker;

static bool are_same_value(const Value *a, const Value *b) {
    if (a->kind != VALUE_NUMBER || b->kind != VALUE_NUMBER) {
        return a->kind == b->kind;
    }
    return quantity_alike(a, b) &&
           candidates_are_near(rational_estimate(&a->amount), rational_estimate(&b->amount));
}

/* A SameResult. Two formulas need only earn the same. */
static bool reach_same_result(const Student *student, const Question *question, const Answer *a,
                              const Answer *b, void *context) {
    Marker *marker = context;
    g_autoptr(Key) key = key_picker_for_student(&marker->picker, student, question);
    Mark left;
    Mark right;
    mark_answer(key, a->text, marker->options, NULL, &left);
    mark_answer(key, b->text, marker->options, NULL, &right);
    if (left.status != right.status || left.share != right.share || !left.was_read ||
        !right.was_read || left.status == STATUS_UNCLEAR) {
        return false;
    }
    return key->choice_list != NULL ? left.options == right.options
                                    : are_same_value(&left.value, &right.value);
}

/* How well a paper fits one student's numbers. */
typedef struct {
    unsigned variants; /* that its sheet shows */
    double score;
} Fit;

static Fit fit_of(Marker *marker, const Student *student) {
    Fit fit = {0, 0};
    for (guint i = 0; i < marker->drill->questions->len; i++) {
        const Answer *answer = &student->answers[i];
        if (answer->text == NULL) {
            continue;
        }
        const Question *question = drill_question(marker->drill, i);
        g_autoptr(Key) key = key_picker_for_student(&marker->picker, student, question);
        const char *variant = answer->printed != NULL ? answer->printed->variant : NULL;
        if (variant != NULL && variant[0] != '\0') {
            fit.variants += g_ascii_strcasecmp(variant, key->variant) == 0;
        } else {
            Mark mark;
            mark_answer(key, answer->text, marker->options, NULL, &mark);
            fit.score += mark.share * question->points;
        }
    }
    return fit;
}

static void choose_numbers(Marker *marker, Student *holder) {
    Fit best = fit_of(marker, holder);
    Student supposed = *holder;
    for (const Student *member = holder->next_member; member != NULL;
         member = member->next_member) {
        supposed.seed_id = member->seed_id;
        const Fit fit = fit_of(marker, &supposed);
        if (fit.variants > best.variants || (best.variants == 0 && fit.score > best.score)) {
            best = fit;
            holder->seed_id = member->seed_id;
        }
    }
}

void papers_assemble(Class *class, KeyPicker picker, unsigned options) {
    Marker marker = {class->drill, picker, options | MARK_SCORE_ONLY};
    groups_settle(class);
    repeats_settle(class, reach_same_result, &marker);
    for (guint i = 0; picker.seed != NULL && i < class->students->len; i++) {
        Student *student = class->students->pdata[i];
        if (student->next_member != NULL && student->answers != NULL) {
            choose_numbers(&marker, student);
        }
    }
}
