#include "answers/mark/departure.h"

#include "answers/evaluate/solution.h"
#include "answers/mark/arithmetic.h"

#include <math.h>
#include <string.h>

enum { MOST_TRIED = 16 }; /* sums or figures, since each is tried in every step */

static const double rounded_within = 0.006;

static bool is_near(double ratio, double other) {
    return fabs(ratio / other - 1) <= rounded_within;
}

/* A sum that is too long to quote is told by its end. */
static void quote(Departure *departure, const Working *working, Span span) {
    const char *start = working->text + span.start;
    const char *end = working->text + span.end;
    const char *dots = end - start >= (ptrdiff_t)sizeof departure->written ? "..." : "";
    while (end - start + (ptrdiff_t)strlen(dots) >= (ptrdiff_t)sizeof departure->written) {
        start = g_utf8_next_char(start);
    }
    g_snprintf(departure->written, sizeof departure->written, "%s%.*s", dots, (int)(end - start),
               start);
    g_strdelimit(departure->written, "\n\t\r", ' ');
}

static void set_sum(Departure *departure, DepartureKind kind, const Working *working,
                    const Sum *sum) {
    const Shown *whole = working_figure(working, sum->whole);
    *departure = (Departure){.kind = kind, .mistake = &mistake_arithmetic, .value = whole->value};
    quote(departure, working, whole->span);
}

/* A step's value, so many times as large. */
static Substitution scaled(const Step *step, double factor) {
    const double fine = 1e9;
    factor = CLAMP(factor, 0, fine);
    Substitution substitution = {step, step->value};
    substitution.value.amount =
        rational_scale(&step->value.amount, (uint64_t)llround(factor * fine), (uint64_t)fine);
    return substitution;
}

/* Whether the step, so many times as large, leads to the goal. A number must then depend on just
 * how large: any tiny figure for the cache gives the same as none. */
static bool leads_there(const Goal *goal, const Evaluation *evaluation, const Step *step,
                        double factor) {
    const Substitution tries[] = {scaled(step, factor), scaled(step, factor * 2),
                                  scaled(step, factor / 2)};
    return goal->is_reached(goal, evaluation, &tries[0]) &&
           (!goal->is_number || !(goal->is_reached(goal, evaluation, &tries[1]) ||
                                  goal->is_reached(goal, evaluation, &tries[2])));
}

static bool is_open(const Step *step) {
    return step->value.kind == VALUE_NUMBER && step_alias(step) == NULL &&
           rational_sign(&step->value.amount) != 0;
}

/* Whether the result is wrong, and is not a right figure that was reached by a step left unsaid. */
static bool is_wrong(const Clues *clues, const Sum *sum) {
    return arithmetic_is_wrong(clues_working(clues), sum) &&
           (!clues_is_sound(clues, sum->result) || clues_is_sound(clues, sum->whole));
}

/* Whether the sum is one that a right working could have. */
static bool belongs(const Clues *clues, const Sum *sum) {
    bool has_only_sound_operands = true;
    for (guint i = sum->first; i < sum->whole; i++) {
        const Shown *figure = working_figure(clues_working(clues), i);
        has_only_sound_operands &=
            figure->as != SHOWN_OPERAND || figure->is_derived || clues_is_sound(clues, i);
    }
    return has_only_sound_operands || clues_is_sound(clues, sum->whole);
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
        for (size_t i = 0; is_open(step) && (is_its_sum || goal->is_number) && i < count; i++) {
            const Substitution substitution = scaled(step, errors[i]);
            const bool is_stated =
                working_figure_is(working_figure(working, sum->result), &substitution.value);
            if ((is_stated || goal->is_number) && leads_there(goal, evaluation, step, errors[i])) {
                return true;
            }
        }
    }
    return false;
}

bool departure_find_only_sum(const Clues *clues, const Evaluation *evaluation, const Goal *goal,
                             Departure *departure) {
    const Working *working = clues_working(clues);
    for (guint i = 0, tried = 0; i < working->sums->len && tried < MOST_TRIED; i++) {
        const Sum *sum = &g_array_index(working->sums, Sum, i);
        if (!is_wrong(clues, sum) || !belongs(clues, sum)) {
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

/* The working's figures, paired off with the steps. */
typedef struct {
    const Clues *clues;
    const Evaluation *evaluation;
    const Goal *goal;
    bool *is_taken;                       /* by figure: it stands for some step */
    bool is_missing[EVALUATE_MOST_STEPS]; /* by slot: no figure stands for it */
    Departure best;
} Pairing;

/* Each given takes the first operand that is its value, so that in "2 * 40 * 8 * 128" the 40 is
 * the layers, and cannot be the 40 KV heads too. */
static bool take_figure(Pairing *pairing, const Step *step) {
    const Working *working = clues_working(pairing->clues);
    if (step->given == NULL) {
        return working_shows(working, &step->value);
    }
    for (guint i = 0; i < working->figures->len; i++) {
        const Shown *figure = working_figure(working, i);
        if (!pairing->is_taken[i] && figure->as == SHOWN_OPERAND &&
            working_figure_is(figure, &step->value)) {
            return pairing->is_taken[i] = true;
        }
    }
    return false;
}

/* The kind of mistake that it is to take a figure so many times a step's own. */
static const Mistake *kind_of(const Step *step, const Shown *figure, double ratio) {
    const bool is_size = step->value.dimension.bytes != 0;
    if (is_size && (is_near(ratio, 8) || is_near(ratio, 0.125))) {
        return &mistake_bits_bytes;
    }
    const double swap = pow(1.024, step->value.prefix);
    if (is_size && (is_near(ratio, swap) || is_near(1 / ratio, swap))) {
        return &mistake_gb_gib;
    }
    if (is_near(ratio, pow(10, round(log10(ratio))))) {
        return &mistake_power_of_ten;
    }
    if (step_is_type_size(step)) {
        return &mistake_wrong_type;
    }
    /* What the student has worked out is not taken from elsewhere, and may be wrong in any way. */
    return figure->as == SHOWN_RESULT || figure->is_derived ? NULL : &mistake_wrong_figure;
}

static void try_amount(Pairing *pairing, const Step *step, const Shown *figure, double amount) {
    const double ratio = amount / rational_estimate(&step->value.amount);
    const bool is_whole = step_is_whole(step) && step->given != NULL;
    if (!(ratio > 1e-4 && ratio < 1e7) || is_near(ratio, 1) ||
        (is_whole && amount != round(amount))) {
        return;
    }
    Distractor distractor = {.mistake = &mistake_wrong_figure, .substitution = scaled(step, ratio)};
    if (!leads_there(pairing->goal, pairing->evaluation, step, ratio)) {
        return;
    }
    const Support support = clues_weigh(pairing->clues, pairing->evaluation, &distractor);
    const unsigned least = pairing->goal->is_coarse ? 2 : 0;
    const bool is_better =
        pairing->best.kind == DEPARTURE_NONE || support.strays > pairing->best.strays;
    if (is_better && support.strays >= least && !support.is_contradicted) {
        Value *value = &distractor.substitution.value;
        *value = quantity_alike(&figure->value, value) ? figure->value : *value;
        pairing->best = (Departure){
            DEPARTURE_FIGURE, kind_of(step, figure, ratio), support.strays, step, *value, ""};
    }
}

static double unit_of(const Step *step) {
    const Rational unit = display_unit_size(&step->value, step_unit(step));
    return rational_estimate(&unit);
}

/* A figure without a unit may be in base units, in the step's usual one, or in that of any later
 * step of its kind, which it may be added to. */
static void try_figure(Pairing *pairing, const Step *step, const Shown *figure) {
    const GPtrArray *path = pairing->evaluation->path;
    const bool is_bare = quantity_is_plain(&figure->value);
    if (is_bare || quantity_alike(&figure->value, &step->value)) {
        try_amount(pairing, step, figure, figure->amount);
    }
    double tried = 1;
    for (guint slot = (guint)step->slot; is_bare && slot < path->len; slot++) {
        const Step *later = path->pdata[slot];
        const bool is_of_its_kind = later == step || (later->given == NULL && step->given == NULL &&
                                                      step->value.dimension.bytes != 0 &&
                                                      quantity_alike(&later->value, &step->value));
        if (is_of_its_kind && unit_of(later) != tried) {
            tried = unit_of(later);
            try_amount(pairing, step, figure, figure->typed * tried);
        }
    }
}

/* An operand that suits some formula or converts units may yet stand for a given: 8 KV heads. */
static bool may_stand_for(const Pairing *pairing, guint index, const Step *step) {
    const Shown *figure = working_figure(clues_working(pairing->clues), index);
    const bool is_spare_count =
        figure->as == SHOWN_OPERAND && !pairing->is_taken[index] && figure->typed == 8;
    return clues_is_stray(pairing->clues, index) || (is_spare_count && step->given != NULL);
}

void departure_find_figure(const Clues *clues, const Evaluation *evaluation, const Goal *goal,
                           Departure *departure) {
    const Working *working = clues_working(clues);
    const GPtrArray *path = evaluation->path;
    g_autofree bool *is_taken = g_new0(bool, working->figures->len);
    Pairing pairing = {.clues = clues,
                       .evaluation = evaluation,
                       .goal = goal,
                       .is_taken = is_taken,
                       .best = *departure};
    for (guint slot = 0; slot < path->len; slot++) {
        pairing.is_missing[slot] =
            is_open(path->pdata[slot]) && !take_figure(&pairing, path->pdata[slot]);
    }
    const Step *asked = solution_shown_step(evaluation->result);
    for (guint slot = 0; slot < path->len; slot++) {
        const Step *step = path->pdata[slot];
        const bool may_differ =
            pairing.is_missing[slot] &&
            (!goal->is_number || quantity_hash(&step->value) != quantity_hash(&asked->value));
        for (guint i = 0, tried = 0; may_differ && i < working->figures->len && tried < MOST_TRIED;
             i++) {
            if (may_stand_for(&pairing, i, step)) {
                try_figure(&pairing, step, working_figure(working, i));
                tried++;
            }
        }
    }
    *departure = pairing.best;
}

static bool find_wrong_equation(const Clues *clues, Departure *departure) {
    const Working *working = clues_working(clues);
    for (guint i = 0; i < working->sums->len; i++) {
        const Sum *sum = &g_array_index(working->sums, Sum, i);
        if (sum->is_equation && is_wrong(clues, sum)) {
            set_sum(departure, DEPARTURE_SUM, working, sum);
            return true;
        }
    }
    return false;
}

void departure_find_any(const Clues *clues, double ratio, Departure *departure) {
    const Working *working = clues_working(clues);
    if (find_wrong_equation(clues, departure)) {
        return;
    }
    for (guint i = 0; i < working->figures->len; i++) {
        const Shown *figure = working_figure(working, i);
        if (figure->as == SHOWN_OPERAND && !figure->is_derived && clues_is_stray(clues, i)) {
            const bool is_extra =
                is_near(ratio, figure->amount) || is_near(1 / ratio, figure->amount);
            *departure = (Departure){.kind = is_extra ? DEPARTURE_EXTRA : DEPARTURE_STRAY};
            quote(departure, working, figure->span);
            return;
        }
    }
}
