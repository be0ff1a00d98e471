#include "answers/mark/wrong.h"

#include "answers/mark/pairing.h"

#include <math.h>

/* The goal of reaching a wrong number. */
typedef struct {
    Goal goal; /* first, so that the callback can find the rest */
    const WrongAnswer *answer;
} NumberGoal;

static bool gives_the_number(const Goal *goal, const Evaluation *evaluation,
                             const Substitution *substitution) {
    Value result;
    return replay(evaluation, substitution, 1, &result) &&
           matching_is_about(((const NumberGoal *)goal)->answer, &result);
}

/* Whether GB for GiB, once or more, could be all that is wrong with a number. */
static bool may_mix_families(Key *key, const Value *value) {
    const double widest = 0.11;
    const GArray *distractors = key_distractors(key);
    for (guint i = 0;
         fabs(log(tolerance_ratio(&key->right, value))) < widest && i < distractors->len; i++) {
        if (g_array_index(distractors, Distractor, i).mistake == &mistake_gb_gib) {
            return true;
        }
    }
    return false;
}

/* Whether any diagnosis of the number, with any working, could earn a share of the points. */
static bool may_earn(Key *key, const Value *value) {
    const double widest = 0.07;
    const GArray *distractors = key_distractors(key);
    const double estimate = rational_estimate(&value->amount);
    for (guint i = 0; i < distractors->len; i++) {
        const Distractor *distractor = &g_array_index(distractors, Distractor, i);
        if (distractor->mistake->credit > 0 &&
            fabs(estimate / distractor->estimate - 1) <= widest) {
            return true;
        }
    }
    return key_sets_credit(key) || may_mix_families(key, value);
}

bool wrong_number_rests_on_working(Key *key, const Carry *carry, const Mark *mark) {
    return mark->status != STATUS_CORRECT && (!key->is_number || mark->share > 0 ||
                                              may_earn(key, &mark->value) || carry_has_any(carry));
}

/* True for 1.024, 1.049, 1.074 and 1.1, and their inverses. */
static bool is_family_ratio(double ratio) {
    const double within = 0.003;
    const double power = round(log(ratio) / log(1.024));
    return power != 0 && fabs(power) <= 4 && fabs(ratio / pow(1.024, power) - 1) <= within;
}

static bool is_binary_prefix(double number) {
    return number == 0x1p10 || number == 0x1p20 || number == 0x1p30;
}

/* Whether a working with only right figures ends out by a power of 1.024, and has a 1024 or a
 * binary unit to account for it: "13e9 * 2 / 1024 / 1024 / 1000". */
static bool shows_mixed_conversion(const Matching *matching) {
    const Working *working = matching->clues->working;
    bool has_binary = false;
    for (guint i = 0; i < working->figures->len; i++) {
        const Shown *figure = working_figure(working, i);
        const bool is_swapped = matching->clues->of[i].is_swapped;
        if (figure->as == SHOWN_OPERAND && !figure->is_derived && !is_swapped &&
            !matching->clues->of[i].is_sound) {
            return false;
        }
        has_binary |= (is_swapped && figure->as == SHOWN_OPERAND) ||
                      figure->value.family == FAMILY_BINARY || is_binary_prefix(figure->amount);
    }
    const Value *value = &matching->answer->value;
    return working->has_operand && has_binary && may_mix_families(matching->key, value) &&
           is_family_ratio(tolerance_ratio(&matching->key->right, value));
}

/* Whether the working has nothing that turns GB into GiB, and goes wrong in another way: by a wrong
 * figure or sum, or by a sum that has no size in it to mix up, as "80 / 2 = 40" for layers. */
static bool shows_another_error(const Clues *clues, const Support *support) {
    const Working *working = clues->working;
    bool has_stray = false;
    bool is_computed = false;
    for (guint i = 0; i < working->figures->len; i++) {
        const Shown *figure = working_figure(working, i);
        const bool is_operand = figure->as == SHOWN_OPERAND;
        if (is_binary_prefix(figure->amount) ||
            (is_operand && (clues->of[i].is_swapped || is_family_ratio(figure->amount)))) {
            return false;
        }
        is_computed |= figure->as == SHOWN_IMPLIED && clues->of[i].concludes;
        has_stray |= is_operand && !figure->is_derived && clues->of[i].is_stray;
    }
    Departure ignored;
    return has_stray || (is_computed && !support->is_touched) ||
           departure_find_wrong_equation(clues, &ignored);
}

/* GB for GiB earns credit, so it is ruled out if only the final number speaks for it, and the
 * working shows another error. */
static void rule_out_lucky_mix_ups(const Matching *matching) {
    for (guint i = 0; i < matching->suspects->len; i++) {
        Suspect *suspect = &g_array_index(matching->suspects, Suspect, i);
        suspect->support.is_contradicted |=
            suspect->finding.mistake == &mistake_gb_gib && suspect->finding.distractor != NULL &&
            suspect->support.strays == 0 && shows_another_error(matching->clues, &suspect->support);
    }
}

static Diagnosis diagnosis_of(const Departure *departure) {
    return (Diagnosis){{{departure->mistake, NULL}, {&mistake_power_of_ten, NULL}},
                       .count =
                           (unsigned)(departure->mistake != NULL) + departure->is_point_misplaced};
}

/* Weighs the listed mistakes against what the student's own figures show. */
static void diagnose_working(const Matching *matching, const Rework *rework, Mark *mark) {
    Key *key = matching->key;
    const NumberGoal goal = {{gives_the_number, true, key->is_exact_count}, matching->answer};
    Departure *departure = &mark->departure;
    if (departure_find_only_slip(matching->clues, key->evaluation, &goal.goal, departure) ||
        departure_find_reworked_sum(matching->clues, rework, departure)) {
        mark->diagnosis = diagnosis_of(departure);
        return;
    }
    matching_add_slips(matching);
    rule_out_lucky_mix_ups(matching);
    if (shows_mixed_conversion(matching)) {
        matching_add(matching, &mistake_gb_gib, NULL, PRIOR_SLIP);
    }
    pairing_find_departure(matching->clues, key->evaluation, &goal.goal, departure);
    if (departure->mistake == &mistake_gb_gib && !may_earn(key, &matching->answer->value)) {
        departure->mistake = NULL; /* so far from the key, it is not all that is wrong */
    }
    /* 2 bytes for half a byte is a wrong type, though it is the inverse too. */
    if (departure->mistake != &mistake_wrong_type) {
        departure_find_inverted(matching->clues, rework, departure);
    }
    mark->diagnosis = diagnosis_choose(matching->suspects, departure);
}

static void diagnose(Key *key, const WrongAnswer *answer, const Rework *rework, Mark *mark) {
    const Working *working = rework->working;
    const bool has_working = working != NULL && working->figures->len > 1;
    g_autofree Clues *clues =
        has_working ? clues_new(working, &answer->value, key->evaluation) : NULL;
    const Matching matching = {key, answer, clues, diagnosis_begin(key)};
    matching_add_known(&matching);
    if (has_working) {
        diagnose_working(&matching, rework, mark);
    } else {
        matching_add_slips(&matching);
        mark->diagnosis = diagnosis_choose(matching.suspects, &mark->departure);
    }
    const bool is_explained = mark->diagnosis.count > 0 || mark->departure.kind != DEPARTURE_NONE;
    if (is_explained || matching_find_pair(&matching, &mark->diagnosis) || !has_working) {
        return;
    }
    departure_find_any(clues, rework, &mark->departure);
    mark->diagnosis = diagnosis_of(&mark->departure);
}

/* Two mistakes earn the lesser share, and a wrong sum earns nothing if the method is wrong too. */
static double share_earned(const Key *key, const Mark *mark) {
    const unsigned made =
        mark->departure.kind != DEPARTURE_SUM ? diagnosis_made(&mark->diagnosis) : 0;
    double share = made > 0 ? 1 : 0;
    for (unsigned i = 0; i < made; i++) {
        const Mistake *mistake = mark->diagnosis.findings[i].mistake;
        const double credit = key_credit(key, mistake, mistake->credit);
        share = MIN(share, credit);
    }
    if (mark->departure.kind == DEPARTURE_ONLY_SUM && mark->departure.is_point_misplaced) {
        return MAX(share, key_credit(key, &mistake_power_of_ten, 0));
    }
    return share;
}

/* True for 40 layers of 80, unless the working has a size that the mix-up would change. A count has
 * few values, and a round one is how a guess looks. */
static bool may_be_lucky_count(const Key *key, const Mark *mark) {
    bool is_shown = false;
    for (guint i = 0; key->is_count && i < key->suspects->len; i++) {
        is_shown |= g_array_index(key->suspects, Suspect, i).support.is_touched;
    }
    const double count = rational_estimate(&mark->value.amount);
    return key->is_count && !is_shown && count < 100 && fmod(count, 5) == 0 &&
           mark->diagnosis.findings[0].mistake == &mistake_gb_gib;
}

static double distance_from_key(const Key *key, const Value *value) {
    const double ratio = fabs(tolerance_ratio(&key->right, value));
    return quantity_alike(value, &key->right.value) ? MAX(ratio, 1 / ratio) : HUGE_VAL;
}

/* The first reading that a known mistake gives, or else the nearest. The key's suspects are left as
 * for that. */
static const WrongAnswer *choose_reading(Key *key, const WrongAnswer *readings, size_t count,
                                         bool *is_known) {
    const WrongAnswer *nearest = readings;
    for (const WrongAnswer *reading = readings; reading < readings + count; reading++) {
        *is_known = matching_add_known(&(Matching){key, reading, NULL, diagnosis_begin(key)});
        if (*is_known) {
            return reading;
        }
        nearest = distance_from_key(key, &reading->value) < distance_from_key(key, &nearest->value)
                      ? reading
                      : nearest;
    }
    return nearest;
}

/* Whether a full diagnosis could change the score. Without working it can only if the drill sets
 * credit, or if a count that looks like GB for GiB may be only rounded the wrong way. */
static bool score_needs_diagnosis(Key *key, const WrongAnswer *answer, double share_so_far) {
    if (answer->working != NULL) {
        return share_so_far > 0 || may_earn(key, &answer->value);
    }
    return key_sets_credit(key) || (share_so_far > 0 && key->is_rounded);
}

void wrong_number_mark(Key *key, const WrongAnswer *readings, size_t count, unsigned options,
                       const Carry *carry, Mark *mark) {
    bool is_known = false;
    const WrongAnswer *answer = choose_reading(key, readings, count, &is_known);
    mark_forget_diagnosis(mark);
    mark->value = answer->value;
    mark->diagnosis = diagnosis_choose(key->suspects, &mark->departure);
    const bool needs_diagnosis = (options & MARK_SCORE_ONLY) == 0 ||
                                 score_needs_diagnosis(key, answer, share_earned(key, mark));
    const bool needs_working = answer->working != NULL && (needs_diagnosis || carry_has_any(carry));
    g_autoptr(Working) working =
        needs_working ? working_new(answer->working, key_context(key)) : NULL;
    EarlierError errors[REWORK_MOST_ERRORS];
    Rework rework = {key, working, &answer->value, answer->typed->digits, errors, 0};
    if (working != NULL) {
        carry_find_errors(carry, key, &rework);
    }
    if (rework.error_count > 0 && carry_follows_working(&rework, &mark->carried)) {
        mark_forget_diagnosis(mark);
        mark_settle(mark, STATUS_CARRIED, 1, NOTE_NONE);
        return;
    }
    if (needs_diagnosis) {
        diagnose(key, answer, &rework, mark);
    }
    mark->diagnosis.is_known = is_known;
    const double earned = share_earned(key, mark);
    const double share = earned > 0 && may_be_lucky_count(key, mark) ? 0 : earned;
    mark_settle(mark, share > 0 ? STATUS_PARTIAL : STATUS_WRONG, share, NOTE_NONE);
}
