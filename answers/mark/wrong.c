#include "answers/mark/wrong.h"

#include "answers/mark/working.h"

#include <math.h>

static void explain(Key *key, const WrongAnswer *answer, Mark *mark) {
    diagnosis_add_slips(key, answer, &mark->diagnosis);
    if (answer->working == NULL) {
        return;
    }
    const Span span = working_first_departure(answer->working, key->evaluation);
    if (span.end - span.start < sizeof mark->departure) {
        g_strlcpy(mark->departure, answer->working->text->str + span.start,
                  span.end - span.start + 1);
    }
}

static double distance_from_key(const Key *key, const Value *value) {
    const double ratio = fabs(rational_estimate(&value->amount) / key->right.estimate);
    return quantity_alike(value, &key->right.value) ? MAX(ratio, 1 / ratio) : HUGE_VAL;
}

void wrong_number_mark(Key *key, const WrongAnswer *readings, size_t count, unsigned options,
                       Mark *mark) {
    const WrongAnswer *best = readings;
    double least = HUGE_VAL;
    for (const WrongAnswer *reading = readings; reading < readings + count; reading++) {
        const Diagnosis diagnosis = diagnosis_find(key, reading);
        const double distance = diagnosis.is_known ? 0 : distance_from_key(key, &reading->value);
        if (reading == readings || distance < least) {
            best = reading;
            least = distance;
            mark->diagnosis = diagnosis;
        }
    }
    mark->value = best->value;
    const double credit = mark->diagnosis.credit;
    mark_settle(mark, credit > 0 ? STATUS_PARTIAL : STATUS_WRONG, credit, NOTE_NONE);
    if ((options & MARK_SCORE_ONLY) == 0) {
        explain(key, best, mark);
    }
}

void wrong_choice_mark(Key *key, unsigned options, Mark *mark) {
    if ((options & MARK_SCORE_ONLY) != 0 ||
        (mark->status != STATUS_WRONG && mark->note != NOTE_WRONG_REASON) ||
        key->question->several != 0) {
        return;
    }
    const GArray *distractors = key_distractors(key);
    const uint32_t given = mark->reasons != 0 ? mark->reasons : mark->options & ~key->right_choices;
    for (guint i = 0; i < distractors->len; i++) {
        const Distractor *distractor = &g_array_index(distractors, Distractor, i);
        g_autofree char *label = display_value(&distractor->result, NULL);
        const int index = choices_find(key->choice_list, label);
        if (index >= 0 && (given & 1U << index) != 0) {
            diagnosis_add(&mark->diagnosis, distractor->mistake, distractor);
        }
    }
}
