#include "answers/mark/diagnosis.h"

#include "answers/mark/working.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A slip is named only if a number with the same digits would match by chance less often than
 * this. */
static const double most_chance = 0.1;

void diagnosis_add(Diagnosis *diagnosis, const Mistake *mistake, const Distractor *distractor) {
    for (unsigned i = 0; i < diagnosis->count; i++) {
        if (strcmp(diagnosis->findings[i].mistake->id, mistake->id) == 0) {
            return;
        }
    }
    if (diagnosis->count < DIAGNOSIS_MOST) {
        diagnosis->findings[diagnosis->count++] = (Finding){mistake, distractor};
    }
}

/* A mistake that earns credit comes first, so that it is always named. */
static void add_known(Diagnosis *diagnosis, const Mistake *mistake, const Distractor *distractor) {
    const Diagnosis before = *diagnosis;
    if (mistake->credit > diagnosis->credit) {
        *diagnosis = (Diagnosis){.credit = mistake->credit};
    }
    diagnosis_add(diagnosis, mistake, distractor);
    for (unsigned i = 0; i < before.count; i++) {
        diagnosis_add(diagnosis, before.findings[i].mistake, before.findings[i].distractor);
    }
    diagnosis->is_known = true;
}

/* The estimates only rule out what is far off; the rest is compared exactly. */
static bool may_be_near(double answer, double other) {
    return fabs(answer - other) <= 0.06 * fabs(other);
}

/* A number without a unit may be the inverse in base units or, if that is a time, in ms. */
static bool is_inverse(const ToleranceBand *right, const Figure *typed) {
    const bool bare = quantity_is_plain(&typed->value) && right->value.dimension.seconds != 0;
    if (!bare && !quantity_inverse(&typed->value, &right->value)) {
        return false;
    }
    const double product = rational_estimate(&typed->value.amount) * right->estimate;
    const bool in_ms = bare && right->value.dimension.seconds < 0 && may_be_near(product, 1000);
    if (!in_ms && !may_be_near(product, 1)) {
        return false;
    }
    Value inverse = typed->value;
    const Rational scale = rational_of(in_ms ? 1000 : 1, 1);
    inverse.amount = rational_divide(&scale, &right->value.amount);
    return tolerance_shows_mistake(&inverse, &typed->value, typed->digits);
}

/* Whether the working has a given, or the count before it is rounded, out by as much as the mistake
 * puts it: 85.9 for 80 GB, or 7.8 for 8.39. */
static bool shows_mistake(Key *key, const WrongAnswer *answer, const Distractor *mistake,
                          double unrounded) {
    const Substitution *substitution = &mistake->substitution;
    if (answer->working == NULL || substitution->step == NULL) {
        return false;
    }
    const double ratio = rational_estimate(&substitution->value.amount) /
                         rational_estimate(&substitution->step->value.amount);
    const GArray *givens = key_context(key)->givens;
    for (guint i = 0; i <= givens->len; i++) {
        const double right =
            i < givens->len ? g_array_index(givens, KnownFigure, i).shown : unrounded;
        if (working_has(answer->working, right * ratio, mistake->estimate) ||
            working_has(answer->working, right / ratio, mistake->estimate)) {
            return true;
        }
    }
    return false;
}

/* For 671 GB on cards of 80 GB, 8 is far more often 8.39 rounded down than 7.81 rounded up. */
static void prefer_rounding(Key *key, const WrongAnswer *answer, Diagnosis *diagnosis) {
    const Distractor *other_way = NULL;
    double unrounded = 0;
    const GArray *slips = key_slips(key);
    for (guint i = 0; i < slips->len; i++) {
        const Distractor *slip = &g_array_index(slips, Distractor, i);
        if (slip->mistake == &mistake_rounding && !rational_is_whole(&slip->result.amount)) {
            unrounded = slip->estimate;
        } else if (slip->mistake == &mistake_rounding &&
                   rational_compare(&slip->result.amount, &answer->value.amount) == 0) {
            other_way = slip;
        }
    }
    const Finding credited = diagnosis->findings[0];
    if (other_way != NULL && credited.distractor != NULL &&
        !shows_mistake(key, answer, credited.distractor, unrounded)) {
        *diagnosis = (Diagnosis){{{&mistake_rounding, other_way}, credited}, 2, .is_known = true};
    }
}

Diagnosis diagnosis_find(Key *key, const WrongAnswer *answer) {
    const Value *value = &answer->value;
    const uint64_t digits = answer->typed->digits;
    const bool alike = quantity_alike(value, &key->right.value);
    const double estimate = rational_estimate(&value->amount);
    const GArray *distractors = key_distractors(key);
    Diagnosis diagnosis = {.count = 0};
    for (guint i = 0; alike && i < distractors->len; i++) {
        const Distractor *distractor = &g_array_index(distractors, Distractor, i);
        /* A factor of 8 is the last resort: with a batch of 8, the batch is the likelier cause. */
        if (may_be_near(estimate, distractor->estimate) && !distractor->passes &&
            (distractor->mistake != &mistake_bits_bytes || diagnosis.count == 0) &&
            tolerance_shows_mistake(&distractor->result, value, digits)) {
            add_known(&diagnosis, distractor->mistake, distractor);
        }
    }
    if (alike && value->prefix != 0 &&
        fabs(estimate - key->right.estimate) < 0.2 * fabs(estimate)) {
        const Value swapped = quantity_swap_family(value);
        if (tolerance_shows_mistake(&key->right.value, &swapped, digits)) {
            add_known(&diagnosis, &mistake_gb_gib, NULL);
        }
    }
    if (is_inverse(&key->right, answer->typed)) {
        add_known(&diagnosis, &mistake_inverted, NULL);
    } else if (!alike) {
        diagnosis_add(&diagnosis, &mistake_dimension, NULL);
    }
    if (key->is_exact_count && diagnosis.findings[0].mistake == &mistake_gb_gib) {
        prefer_rounding(key, answer, &diagnosis);
    }
    return diagnosis;
}

/* How far a wrong answer is from the slips, as shares of itself. */
typedef struct {
    Key *key;
    const WrongAnswer *answer;
    const GArray *slips;
    double estimate;
    double last_digit; /* half of its last digit; 0 for a sum */
} Search;

static double miss_of(const Search *search, double estimate) {
    return fabs(estimate / search->estimate - 1);
}

/* How many distinct slips there are near the answer, for each unit of its logarithm. */
static double density_of_slips(const Search *search) {
    enum { CELLS = 512 };
    bool taken[CELLS] = {false};
    unsigned count = 0;
    for (guint i = 0; i < search->slips->len; i++) {
        const double place =
            log(g_array_index(search->slips, Distractor, i).estimate / search->estimate);
        if (fabs(place) < 1) {
            const size_t cell = (size_t)((place + 1) / 2 * CELLS);
            count += !taken[cell];
            taken[cell] = true;
        }
    }
    return count / 2.0;
}

static bool is_shown(const Search *search, const Distractor *slip) {
    const Passage *working = search->answer->working;
    const Substitution *substitution = &slip->substitution;
    return working != NULL && substitution->step != NULL &&
           working_shows(working, &substitution->value) &&
           !working_shows(working, &substitution->step->value);
}

/* How far the answer is from a slip's result; HUGE_VAL if the slip does not explain it. */
static double miss_of_slip(const Search *search, const Distractor *slip) {
    const double rounded_on_the_way = 0.004;
    const double miss = miss_of(search, slip->estimate);
    const bool matches = miss <= MAX(search->last_digit, rounded_on_the_way) && !slip->passes &&
                         quantity_alike(&slip->result, &search->answer->value);
    return matches ? miss : HUGE_VAL;
}

/* Adds the slips whose wrong figure is in the student's working. */
static void add_shown_slips(const Search *search, Diagnosis *diagnosis) {
    for (guint i = 0; i < search->slips->len; i++) {
        const Distractor *slip = &g_array_index(search->slips, Distractor, i);
        if (miss_of_slip(search, slip) < HUGE_VAL && is_shown(search, slip)) {
            diagnosis_add(diagnosis, slip->mistake, slip);
        }
    }
}

/* Adds the slips that match best, if so near a match is unlikely to be chance. */
static void add_nearest_slips(const Search *search, Diagnosis *diagnosis) {
    const double as_near = 0.001;
    double least = HUGE_VAL;
    for (guint i = 0; i < search->slips->len; i++) {
        const double miss = miss_of_slip(search, &g_array_index(search->slips, Distractor, i));
        least = MIN(least, miss);
    }
    if (least == HUGE_VAL || 2 * least * density_of_slips(search) > most_chance) {
        return;
    }
    for (guint i = 0; i < search->slips->len; i++) {
        const Distractor *slip = &g_array_index(search->slips, Distractor, i);
        if (miss_of_slip(search, slip) <= least + as_near) {
            diagnosis_add(diagnosis, slip->mistake, slip);
        }
    }
}

/* The result of making both, which must be in different steps. */
static bool result_of_both(const Search *search, const Distractor *first, const Distractor *second,
                           double *estimate) {
    const Substitution both[] = {first->substitution, second->substitution};
    Value result;
    if (both[0].step == NULL || both[1].step == NULL) {
        *estimate = first->estimate * second->estimate / search->key->right.estimate;
        return (both[0].step != NULL && first->mistake != second->mistake) || both[1].step != NULL;
    }
    if (both[0].step == both[1].step || !replay(search->key->evaluation, both, 2, &result)) {
        return false;
    }
    *estimate = rational_estimate(&result.amount);
    return true;
}

/* A known mistake and a slip at once. There are many such pairs, so this takes four digits. */
static void add_pair(const Search *search, Diagnosis *diagnosis) {
    const GArray *known = key_distractors(search->key);
    const double reach = MAX(search->last_digit, 1e-4);
    if (2 * reach * density_of_slips(search) * known->len > most_chance / 2) {
        return;
    }
    for (guint i = 0; i < known->len; i++) {
        const Distractor *first = &g_array_index(known, Distractor, i);
        for (guint j = 0; !first->passes && j < search->slips->len; j++) {
            const Distractor *second = &g_array_index(search->slips, Distractor, j);
            double estimate = first->estimate * second->estimate / search->key->right.estimate;
            if (miss_of(search, estimate) <= reach && !second->passes &&
                second->mistake != &mistake_stopped_early &&
                result_of_both(search, first, second, &estimate) &&
                miss_of(search, estimate) <= reach) {
                *diagnosis = (Diagnosis){
                    {{first->mistake, first}, {second->mistake, second}}, 2, .together = true};
                return;
            }
        }
    }
}

void diagnosis_add_slips(Key *key, const WrongAnswer *answer, Diagnosis *diagnosis) {
    if (diagnosis->is_known && (answer->working == NULL || diagnosis->credit > 0)) {
        return;
    }
    const uint64_t digits = answer->typed->digits;
    const Search search = {key, answer, key_slips(key), rational_estimate(&answer->value.amount),
                           digits != 0 ? 0.5 / (double)digits : 0};
    add_shown_slips(&search, diagnosis);
    if (!diagnosis->is_known) {
        add_nearest_slips(&search, diagnosis);
    }
    /* Two slips that cancel out explain nothing. */
    if (diagnosis->count == 0 && digits >= 1000 &&
        !may_be_near(search.estimate, key->right.estimate)) {
        add_pair(&search, diagnosis);
    }
}

const Distractor *diagnosis_of_right_answer(Key *key, const Value *value) {
    const double exactly = 0.0005;
    const double estimate = rational_estimate(&value->amount);
    if (fabs(estimate / key->right.estimate - 1) <= 4 * exactly) {
        return NULL;
    }
    const GArray *distractors = key_distractors(key);
    for (guint i = 0; i < distractors->len; i++) {
        const Distractor *distractor = &g_array_index(distractors, Distractor, i);
        if (fabs(estimate / distractor->estimate - 1) <= exactly) {
            return distractor;
        }
    }
    return NULL;
}
