#include "grader/score/reading.h"

#include "answers/mark/feedback.h"

#include <math.h>

enum { CODES = 16777213 }; /* a prime that a float holds exactly */

static const float widest_slack = 0.025F;
static const float narrowest_slack = 0.006F;

static float of_value(const Value *value) {
    return value->kind == VALUE_NUMBER ? (float)rational_estimate(&value->amount) : -INFINITY;
}

float reading_of_key(const Key *key) {
    if (key->formula != NULL) {
        return NAN;
    }
    return key->choice_list != NULL ? (float)((key->right_choices | key->other_reasons) % CODES)
                                    : of_value(&key->right.value);
}

/* An amount with two digits in the key's unit, such as 14 or 0.35, may have been rounded. */
static float slack_of(const Key *key, float amount) {
    const double shown = fabs((double)amount / rational_estimate(&key->unit.size.amount));
    const double leading = shown / pow(10, floor(log10(shown)) - 1);
    if (!(fabs(leading - round(leading)) < 0.001)) {
        return narrowest_slack;
    }
    return CLAMP((float)(0.5 / leading), narrowest_slack, widest_slack);
}

static Fit fit_of(const Key *key, const Mark *mark) {
    const Diagnosis *diagnosis = &mark->diagnosis;
    if (mark->status == STATUS_BLANK || mark->status == STATUS_UNCLEAR) {
        return FIT_NONE;
    }
    if (mark->status == STATUS_CORRECT || mark->note == NOTE_NO_REASON) {
        return FIT_RIGHT;
    }
    if (key->choice_list != NULL) {
        return diagnosis->count > 0 ? FIT_MISTAKE : FIT_STRAY;
    }
    if (mark->status == STATUS_CARRIED) {
        return FIT_CARRIED;
    }
    const bool is_known =
        diagnosis->is_known && diagnosis->findings[0].mistake != &mistake_dimension;
    return is_known || mark->status == STATUS_PARTIAL ? FIT_MISTAKE : FIT_STRAY;
}

Reading reading_of_mark(const Key *key, const Mark *mark) {
    Reading reading = {.key = reading_of_key(key), .fit = fit_of(key, mark)};
    const bool is_amount = key->formula == NULL && key->choice_list == NULL;
    if (!reading_misses(&reading)) {
        reading.answer = reading.key;
        reading.slack = is_amount && isfinite(reading.key) ? widest_slack : 0;
    } else if (is_amount) {
        reading.answer = mark->was_read ? of_value(&mark->value) : NAN;
        reading.slack = isfinite(reading.answer) ? slack_of(key, reading.answer) : 0;
    } else if (key->formula != NULL) {
        g_autofree char *formula = feedback_read_as(key, mark);
        reading.answer = (float)(g_str_hash(formula) % CODES);
    } else {
        reading.answer =
            (float)((mark->options +
                     (mark->note == NOTE_WRONG_REASON ? 1000003U * mark->reasons : 0)) %
                    CODES);
    }
    return reading;
}

bool reading_has_text(const Student *student, const Question *question) {
    const Answer *answer = class_answer(student, question);
    return answer->text != NULL && answer->text[0] != '\0' && answer->trouble == TROUBLE_NONE;
}

Reading reading_take(KeyPicker *picker, const Student *student, const Question *question) {
    g_autoptr(Key) key = key_picker_for_student(picker, student, question);
    Mark mark;
    mark_answer(key,
                reading_has_text(student, question) ? student->answers[question->index].text : "",
                picker->options | MARK_SCORE_ONLY, NULL, &mark);
    return reading_of_mark(key, &mark);
}

static bool is_wrong_code(const Reading *reading) {
    return reading_misses(reading) && reading->slack == 0;
}

/* Boyer and Moore's vote: a code that ends with a lead is the only one that can have a majority. */
static void find_usual_code(Reading *readings, size_t count) {
    float code = NAN;
    size_t lead = 0;
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++) {
        if (is_wrong_code(&readings[i])) {
            code = lead == 0 ? readings[i].answer : code;
            lead = readings[i].answer == code ? lead + 1 : lead - 1;
            wrong++;
        }
    }
    for (size_t i = 0; 2 * lead > wrong && i < count; i++) {
        readings[i].is_habit = readings[i].slack == 0 && readings[i].answer == code;
    }
}

/* A known mistake is the same one if it puts the answer off by the same factor. */
static void find_repeated_mistakes(Reading *readings, size_t count) {
    enum { REMEMBERED = 8 };
    float factors[REMEMBERED] = {0};
    for (size_t i = 0, made = 0; i < count; i++) {
        Reading *reading = &readings[i];
        if (reading->fit != FIT_MISTAKE || reading->slack == 0) {
            continue;
        }
        for (size_t j = 0; j < MIN(made, REMEMBERED); j++) {
            reading->is_habit |= reading_fits(reading, factors[j] * reading->key);
        }
        factors[made++ % REMEMBERED] = reading->answer / reading->key;
    }
}

void reading_find_habits(Reading *readings, size_t count) {
    find_usual_code(readings, count);
    find_repeated_mistakes(readings, count);
}

Scorer *reading_scorer(const ScoringOptions *rules) {
    return scorer_new((ScoringOptions){.key_set = rules->key_set,
                                       .questions = key_set_drill(rules->key_set)->questions,
                                       .seed = rules->seed,
                                       .options = rules->options,
                                       .scores_only = true,
                                       .explains_choices = true});
}
