#include "answers/mark/departure.h"

#include "answers/mark/arithmetic.h"

#include <math.h>
#include <string.h>

enum { MOST_TRIED = 16 }; /* wrong sums, since each is tried in every step */

bool departure_is_near(double ratio, double other) {
    const double rounded_within = 0.006;
    return fabs(ratio / other - 1) <= rounded_within;
}

bool departure_is_out_by(double ratio, double factor) {
    return departure_is_near(ratio, factor) || departure_is_near(1 / ratio, factor);
}

void departure_quote(Departure *departure, const Working *working, Span span) {
    const char *start = working->text + span.start;
    const char *end = working->text + span.end;
    const char *dots = end - start >= (ptrdiff_t)sizeof departure->written ? "..." : "";
    while (end - start + (ptrdiff_t)strlen(dots) >= (ptrdiff_t)sizeof departure->written) {
        start = g_utf8_find_next_char(start, NULL);
    }
    g_snprintf(departure->written, sizeof departure->written, "%s%.*s", dots, (int)(end - start),
               start);
    departure->span = span;
    g_strdelimit(departure->written, "\n\t\r", ' ');
}

static void set_sum(Departure *departure, DepartureKind kind, const Working *working,
                    const Sum *sum) {
    const Shown *whole = working_figure(working, sum->whole);
    *departure = (Departure){.kind = kind, .mistake = &mistake_arithmetic, .value = whole->value};
    departure->is_point_misplaced = arithmetic_misplaces_point(working, sum);
    const Value *result = &working_figure(working, sum->result)->value;
    if (quantity_alike(result, &whole->value)) { /* it is told in the student's kind of unit */
        departure->value.family = result->family;
        departure->value.prefix = result->prefix;
    }
    departure_quote(departure, working, whole->span);
}

/* Whether the result is wrong, and is not a right figure that was reached by a step left unsaid. */
static bool is_wrong(const Clues *clues, const Sum *sum) {
    return arithmetic_is_wrong(clues->working, sum) &&
           (!clues->of[sum->result].is_sound || clues->of[sum->whole].is_sound);
}

/* A sum that is only out by a power of ten may be a change to percent or cents. So it is tried as
 * the one slip, where putting it right must give the key, but is not called wrong otherwise. */
static bool may_be_only_slip(const Clues *clues, const Sum *sum) {
    return is_wrong(clues, sum) ||
           (!clues->of[sum->result].is_sound && arithmetic_misplaces_point(clues->working, sum));
}

static bool is_earlier_error(const Rework *rework, const Shown *figure) {
    for (unsigned i = 0; rework != NULL && i < rework->error_count; i++) {
        if (working_figure_is(figure, &rework->errors[i].value)) {
            return true;
        }
    }
    return false;
}

/* Whether the sum is one that a right working could have, given the earlier errors of `rework`,
 * which may be NULL. */
static bool belongs(const Clues *clues, const Rework *rework, const Sum *sum) {
    bool has_only_sound_operands = true;
    for (guint i = sum->first; i < sum->whole; i++) {
        const Shown *figure = working_figure(clues->working, i);
        has_only_sound_operands &= figure->as != SHOWN_OPERAND || figure->is_derived ||
                                   clues->of[i].is_sound || is_earlier_error(rework, figure);
    }
    return has_only_sound_operands || clues->of[sum->whole].is_sound;
}

/* A sum that is only a part of some step, as 32 * 8 is, passes its error on as a factor. */
static bool leads_to_goal(const Evaluation *evaluation, const Goal *goal, const Working *working,
                          const Sum *sum) {
    double errors[ARITHMETIC_MOST_ERRORS];
    const size_t count = arithmetic_errors(working, sum, errors);
    for (guint slot = 0; slot < evaluation->path->len; slot++) {
        const Step *step = evaluation->path->pdata[slot];
        const bool is_its_sum =
            working_figure_is(working_figure(working, sum->whole), &step->value);
        for (size_t i = 0; goal_is_open(step) && (is_its_sum || goal->is_number) && i < count;
             i++) {
            const Substitution substitution = goal_scaled(step, errors[i]);
            const bool is_stated =
                working_figure_is(working_figure(working, sum->result), &substitution.value);
            if ((is_stated || goal->is_number) &&
                goal_is_reached_by(goal, evaluation, step, errors[i])) {
                return true;
            }
        }
    }
    return false;
}

static bool find_only_sum(const Clues *clues, const Evaluation *evaluation, const Goal *goal,
                          Departure *departure) {
    const Working *working = clues->working;
    for (guint i = 0, tried = 0; i < working->sums->len && tried < MOST_TRIED; i++) {
        const Sum *sum = &g_array_index(working->sums, Sum, i);
        if (!belongs(clues, NULL, sum) || !may_be_only_slip(clues, sum)) {
            continue;
        }
        tried++;
        if (leads_to_goal(evaluation, goal, working, sum)) {
            set_sum(departure, DEPARTURE_ONLY_SUM, working, sum);
            return true;
        }
    }
    return false;
}

/* How many times a step's value a figure is, if it is that value rounded: 21 for 21.43, or 0.05 s
 * for 46.67 ms. Else 0. */
static double rounding_of(const Shown *figure, const Step *step) {
    const double least = 0.003;
    const Rational usual = display_unit_size(&step->value, step_unit(step));
    const bool is_bare = quantity_is_plain(&figure->value);
    const double units[] = {figure->amount / figure->typed,
                            is_bare ? rational_estimate(&usual) : 0};
    for (size_t i = 0;
         (is_bare || quantity_alike(&figure->value, &step->value)) && i < G_N_ELEMENTS(units);
         i++) {
        const double exact = rational_estimate(&step->value.amount) / units[i];
        const double error = fabs(figure->typed - exact);
        if (error <= figure->place / 2 && error > least * fabs(exact)) {
            return figure->typed / exact;
        }
    }
    return 0;
}

/* A figure that is just the step in the other family is no rounding: 1 GB for 1.074 GB. */
static bool is_in_other_family(const Step *step, double factor) {
    return step->value.prefix != 0 && departure_is_out_by(factor, pow(1.024, step->value.prefix));
}

/* Whether the figure at `index` may be the step, rounded. Where a number is asked for, it must be
 * the result of a sum that comes to the step. For a verdict, any written figure near the step will
 * do. */
static bool may_be_rounded(const Goal *goal, const Working *working, guint index,
                           const Step *step) {
    const Shown *figure = working_figure(working, index);
    if (!goal->is_number) {
        return figure->as != SHOWN_IMPLIED && working_figure_is(figure, &step->value);
    }
    const Shown *before = index > 0 ? figure - 1 : figure;
    return !goal->is_coarse && figure->as == SHOWN_RESULT && before->as == SHOWN_IMPLIED &&
           working_figure_is(before, &step->value);
}

static bool find_rounding(const Clues *clues, const Evaluation *evaluation, const Goal *goal,
                          Departure *departure) {
    const Working *working = clues->working;
    for (guint slot = 0; slot < evaluation->path->len; slot++) {
        const Step *step = evaluation->path->pdata[slot];
        const bool is_computed = step->given == NULL && goal_is_open(step);
        for (guint i = 0; is_computed && i < working->figures->len; i++) {
            const double factor = may_be_rounded(goal, working, i, step)
                                      ? rounding_of(working_figure(working, i), step)
                                      : 0;
            if (factor > 0 && !is_in_other_family(step, factor) &&
                goal_is_reached_by(goal, evaluation, step, factor)) {
                *departure = (Departure){
                    .kind = DEPARTURE_ROUNDED, .mistake = &mistake_rounding, .step = step};
                departure_quote(departure, working, working_figure(working, i)->span);
                return true;
            }
        }
    }
    return false;
}

bool departure_find_only_slip(const Clues *clues, const Evaluation *evaluation, const Goal *goal,
                              Departure *departure) {
    return find_only_sum(clues, evaluation, goal, departure) ||
           find_rounding(clues, evaluation, goal, departure);
}

static bool is_only_wrong_sum(const Rework *rework, const Sum *sum) {
    double errors[ARITHMETIC_MOST_ERRORS];
    const size_t count = arithmetic_errors(rework->working, sum, errors);
    for (size_t i = 0; i < count; i++) {
        if (rework_gives_key(rework, &(Mend){sum->result, 1, 1 / errors[i]}, NULL)) {
            return true;
        }
    }
    return false;
}

bool departure_find_reworked_sum(const Clues *clues, const Rework *rework, Departure *departure) {
    const Working *working = clues->working;
    for (guint i = 0, tried = 0; i < working->sums->len && tried < MOST_TRIED; i++) {
        const Sum *sum = &g_array_index(working->sums, Sum, i);
        if (!belongs(clues, rework, sum) ||
            !(arithmetic_is_wrong(working, sum) || may_be_only_slip(clues, sum))) {
            continue;
        }
        tried++;
        if (is_only_wrong_sum(rework, sum)) {
            set_sum(departure, DEPARTURE_ONLY_SUM, working, sum);
            return true;
        }
    }
    return false;
}

/* Finds a stray operand that gives the key when it is raised to `power`, and quotes it. */
static bool find_misplaced_factor(const Clues *clues, const Rework *rework, int power,
                                  Departure *found) {
    const Working *working = clues->working;
    const double ratio = tolerance_ratio(&rework->key->right, rework->answer);
    for (guint i = 0, tried = 0; i < working->figures->len && tried < MOST_TRIED; i++) {
        const Shown *figure = working_figure(working, i);
        if (figure->as != SHOWN_OPERAND || !clues->of[i].is_stray) {
            continue;
        }
        /* A term of a sum is no factor, though changing it may happen to give the key. */
        const double change = pow(figure->amount, 1 - power);
        const bool is_factor = rework->error_count > 0 || departure_is_out_by(ratio, change);
        tried += is_factor;
        if (is_factor && rework_gives_key(rework, &(Mend){i, power, 1}, NULL)) {
            departure_quote(found, working, figure->span);
            return true;
        }
    }
    return false;
}

bool departure_find_inverted(const Clues *clues, const Rework *rework, Departure *departure) {
    Departure found = {.kind = DEPARTURE_INVERTED,
                       .mistake = &mistake_inverted,
                       .strays = MAX(departure->strays, 1)};
    if (!find_misplaced_factor(clues, rework, -1, &found)) {
        return false;
    }
    *departure = found;
    return true;
}

bool departure_find_wrong_equation(const Clues *clues, Departure *departure) {
    const Working *working = clues->working;
    for (guint i = 0; i < working->sums->len; i++) {
        const Sum *sum = &g_array_index(working->sums, Sum, i);
        if (sum->is_equation && !clues->of[sum->result].is_sound && is_wrong(clues, sum)) {
            set_sum(departure, DEPARTURE_SUM, working, sum);
            return true;
        }
    }
    return false;
}

/* To multiply where one should divide puts the answer out by the factor twice over. */
static bool find_inverted_factor(const Clues *clues, double ratio, Departure *departure) {
    const Working *working = clues->working;
    for (guint i = 0; i < working->figures->len; i++) {
        const Shown *figure = working_figure(working, i);
        const double twice = figure->amount * figure->amount;
        if (figure->as == SHOWN_OPERAND && clues->of[i].is_sound &&
            departure_is_out_by(ratio, twice)) {
            *departure = (Departure){.kind = DEPARTURE_INVERTED, .mistake = &mistake_inverted};
            departure_quote(departure, working, figure->span);
            return true;
        }
    }
    return false;
}

void departure_find_any(const Clues *clues, const Rework *rework, Departure *departure) {
    Departure extra = {.kind = DEPARTURE_EXTRA};
    if (!departure_find_wrong_equation(clues, departure) &&
        !find_inverted_factor(clues, tolerance_ratio(&rework->key->right, rework->answer),
                              departure) &&
        find_misplaced_factor(clues, rework, 0, &extra)) {
        *departure = extra;
    }
}
