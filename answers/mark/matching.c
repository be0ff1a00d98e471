#include "answers/mark/matching.h"

#include <math.h>

/* A slip is named on its number alone only if another number with as many digits would match by
 * chance less often than this. */
static const double most_chance = 0.1;

/* What rounding on the way may cost an answer, as a share of it: if its number is all that speaks
 * for a mistake, and if its working does too. */
static const double rounded_unseen = 0.004;
static const double rounded_in_view = 0.012;

static Suspect suspect_of(const Matching *matching, const Mistake *mistake,
                          const Distractor *distractor, Prior prior) {
    const Key *key = matching->key;
    Suspect suspect = {.finding = {mistake, distractor},
                       .prior = prior,
                       .credit = key_credit(key, mistake, mistake->credit)};
    if (matching->clues != NULL && distractor != NULL) {
        suspect.support = clues_weigh(matching->clues, key->evaluation, distractor);
    }
    return suspect;
}

void matching_add(const Matching *matching, const Mistake *mistake, const Distractor *distractor,
                  Prior prior) {
    const Suspect suspect = suspect_of(matching, mistake, distractor, prior);
    g_array_append_val(matching->suspects, suspect);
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

static double miss_of(const WrongAnswer *answer, double estimate) {
    return fabs(estimate / rational_estimate(&answer->value.amount) - 1);
}

/* Half of the answer's last digit, as a share of it; 0 for a sum, or a single digit. */
static double last_digit(const WrongAnswer *answer) {
    return answer->typed->digits != 0 ? 0.5 / (double)answer->typed->digits : 0;
}

bool matching_is_about(const WrongAnswer *answer, const Value *result) {
    return quantity_alike(result, &answer->value) &&
           miss_of(answer, rational_estimate(&result->amount)) <=
               MAX(last_digit(answer), rounded_in_view);
}

static bool add_distractors(const Matching *matching) {
    const WrongAnswer *answer = matching->answer;
    const double estimate = rational_estimate(&answer->value.amount);
    const GArray *distractors = key_distractors(matching->key);
    bool is_found = false;
    for (guint i = 0; i < distractors->len; i++) {
        const Distractor *distractor = &g_array_index(distractors, Distractor, i);
        /* A factor of 8 is the last resort: with a batch of 8, the batch is the likelier cause. */
        const bool is_needless = distractor->mistake == &mistake_bits_bytes && is_found;
        if (!may_be_near(estimate, distractor->estimate) || distractor->passes || is_needless) {
            continue;
        }
        const bool matches =
            tolerance_shows_mistake(&distractor->result, &answer->value, answer->typed->digits);
        if (!matches && !matching_is_about(answer, &distractor->result)) {
            continue;
        }
        const Suspect suspect = suspect_of(matching, distractor->mistake, distractor, PRIOR_KNOWN);
        if (matches || suspect.support.strays > 0) {
            g_array_append_val(matching->suspects, suspect);
        }
        is_found |= matches;
    }
    return is_found;
}

/* 14 GiB for 14 GB. */
static bool is_in_other_family(const ToleranceBand *right, const WrongAnswer *answer) {
    const double estimate = rational_estimate(&answer->value.amount);
    if (answer->value.prefix == 0 || fabs(estimate - right->estimate) >= 0.2 * fabs(estimate)) {
        return false;
    }
    const Value swapped = quantity_swap_family(&answer->value);
    return tolerance_shows_mistake(&right->value, &swapped, answer->typed->digits);
}

bool matching_add_known(const Matching *matching) {
    const ToleranceBand *right = &matching->key->right;
    const bool is_alike = quantity_alike(&matching->answer->value, &right->value);
    bool is_found = is_alike && add_distractors(matching);
    if (is_alike && is_in_other_family(right, matching->answer)) {
        matching_add(matching, &mistake_gb_gib, NULL, PRIOR_KNOWN);
        is_found = true;
    }
    if (is_inverse(right, matching->answer->typed)) {
        matching_add(matching, &mistake_inverted, NULL, PRIOR_KNOWN);
        return true;
    }
    if (!is_alike) {
        matching_add(matching, &mistake_dimension, NULL, PRIOR_KNOWN);
    }
    return is_found;
}

/* How many distinct slips there are near the answer, for each unit of its logarithm. */
static double density_of_slips(const Matching *matching) {
    enum { CELLS = 512 };
    const GArray *slips = key_slips(matching->key);
    const double estimate = rational_estimate(&matching->answer->value.amount);
    bool taken[CELLS] = {false};
    unsigned count = 0;
    for (guint i = 0; i < slips->len; i++) {
        const double place = log(g_array_index(slips, Distractor, i).estimate / estimate);
        if (fabs(place) < 1) {
            const size_t cell = (size_t)((place + 1) / 2 * CELLS);
            count += !taken[cell];
            taken[cell] = true;
        }
    }
    return count / 2.0;
}

/* True for 5, 50, 150 and 2,500, which is how a guess looks. */
static bool is_round(const WrongAnswer *answer) {
    const uint64_t digits = answer->typed->digits;
    return answer->typed->written && digits < 100 && digits % 5 == 0;
}

/* How far the answer is from a slip's result; HUGE_VAL if its number does not show the slip. A
 * round one must be just what the question's own figures give. */
static double miss_of_slip(const WrongAnswer *answer, const Distractor *slip) {
    const double exactly = 1e-6;
    const double miss = miss_of(answer, slip->estimate);
    const bool is_lucky = is_round(answer) && (miss > exactly || slip->is_borrowed);
    const bool matches = miss <= MAX(last_digit(answer), rounded_unseen) && !slip->passes &&
                         quantity_alike(&slip->result, &answer->value);
    return matches && !is_lucky ? miss : HUGE_VAL;
}

static bool is_rounded_other_way(const WrongAnswer *answer, const Distractor *slip) {
    return slip->mistake == &mistake_rounding && quantity_alike(&slip->result, &answer->value) &&
           rational_compare(&slip->result.amount, &answer->value.amount) == 0;
}

static bool has_suspect(const GArray *suspects, const Mistake *mistake) {
    for (guint i = 0; i < suspects->len; i++) {
        if (g_array_index(suspects, Suspect, i).finding.mistake == mistake) {
            return true;
        }
    }
    return false;
}

/* True for "671 GB is 625 GiB", in a question that has nothing in GiB. */
static bool brings_in_binary_units(const Matching *matching) {
    const GArray *givens = key_context(matching->key)->givens;
    const Working *working = matching->clues->working;
    bool is_brought = false;
    for (guint i = 0; i < working->figures->len; i++) {
        is_brought |= working_figure(working, i)->value.family == FAMILY_BINARY;
    }
    for (guint i = 0; i < givens->len; i++) {
        is_brought &= g_array_index(givens, KnownFigure, i).value.family != FAMILY_BINARY;
    }
    return is_brought;
}

/* For 671 GB on cards of 80 GB, 8 is far more often 8.39 rounded down than 7.81 rounded up. */
static bool is_rounding_likelier(const Matching *matching) {
    return has_suspect(matching->suspects, &mistake_gb_gib) &&
           (matching->clues == NULL || !brings_in_binary_units(matching));
}

static void add_evident_slip(const Matching *matching, const Distractor *slip) {
    const WrongAnswer *answer = matching->answer;
    const bool is_rounding = is_rounded_other_way(answer, slip);
    if (!is_rounding && (matching->clues == NULL || !matching_is_about(answer, &slip->result))) {
        return;
    }
    const bool comes_first = is_rounding && is_rounding_likelier(matching);
    Suspect suspect =
        suspect_of(matching, slip->mistake, slip, comes_first ? PRIOR_ROUNDING : PRIOR_SLIP);
    suspect.support.is_hinted |= slip->mistake == &mistake_left_out && matching->clues != NULL &&
                                 matching->clues->working->has_operand &&
                                 (slip->operand == NULL || suspect.support.lacks_operand);
    /* The card's own memory in place of the weights is likelier than a type that is as large. */
    const bool is_mixed_up = slip->mistake == &mistake_wrong_figure && slip->operand != NULL;
    suspect.prior = is_mixed_up && suspect.support.strays > 0 ? PRIOR_KNOWN : suspect.prior;
    const bool is_close =
        miss_of(answer, slip->estimate) <= MAX(last_digit(answer), rounded_unseen);
    if (is_rounding || suspect.support.strays > 0 || (suspect.support.is_hinted && is_close)) {
        g_array_append_val(matching->suspects, suspect);
    }
}

static void add_nearest_slips(const Matching *matching) {
    const double as_near = 0.001;
    const GArray *slips = key_slips(matching->key);
    double least = HUGE_VAL;
    for (guint i = 0; i < slips->len; i++) {
        const double miss = miss_of_slip(matching->answer, &g_array_index(slips, Distractor, i));
        least = MIN(least, miss);
    }
    if (least == HUGE_VAL || 2 * least * density_of_slips(matching) > most_chance) {
        return;
    }
    for (guint i = 0; i < slips->len; i++) {
        const Distractor *slip = &g_array_index(slips, Distractor, i);
        if (miss_of_slip(matching->answer, slip) <= least + as_near) {
            matching_add(matching, slip->mistake, slip, PRIOR_SLIP);
        }
    }
}

static bool has_known_suspect(const GArray *suspects) {
    for (guint i = 0; i < suspects->len; i++) {
        const Suspect *suspect = &g_array_index(suspects, Suspect, i);
        if (suspect->prior == PRIOR_KNOWN && !suspect->support.is_contradicted &&
            suspect->finding.mistake != &mistake_dimension) {
            return true;
        }
    }
    return false;
}

void matching_add_slips(const Matching *matching) {
    const bool may_be_evident = matching->clues != NULL || matching->key->is_rounded;
    const GArray *slips = may_be_evident ? key_slips(matching->key) : NULL;
    const double estimate = rational_estimate(&matching->answer->value.amount);
    for (guint i = 0; slips != NULL && i < slips->len; i++) {
        const Distractor *slip = &g_array_index(slips, Distractor, i);
        if (may_be_near(estimate, slip->estimate) && !slip->passes) {
            add_evident_slip(matching, slip);
        }
    }
    if (!has_known_suspect(matching->suspects)) {
        add_nearest_slips(matching);
    }
}

/* The result of making both, which must be in different steps. */
static bool result_of_both(const Key *key, const Distractor *first, const Distractor *second,
                           double *estimate) {
    const Substitution both[] = {first->substitution, second->substitution};
    Value result;
    if (both[0].step == NULL || both[1].step == NULL) {
        *estimate = first->estimate * second->estimate / key->right.estimate;
        return (both[0].step != NULL && first->mistake != second->mistake) || both[1].step != NULL;
    }
    if (both[0].step == both[1].step || !replay(key->evaluation, both, 2, &result)) {
        return false;
    }
    *estimate = rational_estimate(&result.amount);
    return true;
}

bool matching_find_pair(const Matching *matching, Diagnosis *diagnosis) {
    Key *key = matching->key;
    const WrongAnswer *answer = matching->answer;
    const GArray *known = key_distractors(key);
    const GArray *slips = key_slips(key);
    const double reach = MAX(last_digit(answer), 1e-4);
    /* Two slips that cancel out explain nothing. */
    if (answer->typed->digits < 1000 ||
        may_be_near(rational_estimate(&answer->value.amount), key->right.estimate) ||
        2 * reach * density_of_slips(matching) * known->len > most_chance / 2) {
        return false;
    }
    for (guint i = 0; i < known->len; i++) {
        const Distractor *first = &g_array_index(known, Distractor, i);
        for (guint j = 0; !first->passes && j < slips->len; j++) {
            const Distractor *second = &g_array_index(slips, Distractor, j);
            double estimate = first->estimate * second->estimate / key->right.estimate;
            if (miss_of(answer, estimate) <= reach && !second->passes &&
                second->mistake != &mistake_stopped_early &&
                result_of_both(key, first, second, &estimate) &&
                miss_of(answer, estimate) <= reach) {
                *diagnosis = (Diagnosis){
                    {{first->mistake, first}, {second->mistake, second}}, 2, .together = true};
                return true;
            }
        }
    }
    return false;
}

const Distractor *matching_of_right_answer(Key *key, const Value *value) {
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
