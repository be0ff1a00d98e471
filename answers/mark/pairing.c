#include "answers/mark/pairing.h"

#include "answers/evaluate/solution.h"

#include <math.h>

enum { MOST_TRIED = 16 }; /* stray figures, since each is tried in every step */

typedef struct {
    const Clues *clues;
    const Evaluation *evaluation;
    const Goal *goal;
    bool *is_taken;                       /* by figure: it stands for some step */
    bool is_missing[EVALUATE_MOST_STEPS]; /* by slot: no figure stands for it */
    unsigned missing_givens;
    bool has_an_eight; /* among the givens, so a factor of 8 need not be bits for bytes */
    Departure best;
} Pairing;

/* Each given takes the first operand that is its value, so that in "2 * 40 * 8 * 128" the 40 is
 * the layers, and cannot be the 40 KV heads too. */
static bool take_figure(Pairing *pairing, const Step *step) {
    const Working *working = pairing->clues->working;
    for (guint i = 0; working_find(working, &step->value, &i); i++) {
        const Shown *figure = working_figure(working, i);
        const bool is_free = step->given != NULL
                                 ? figure->as == SHOWN_OPERAND && !pairing->is_taken[i]
                                 : figure->as != SHOWN_IMPLIED;
        if (is_free) {
            pairing->is_taken[i] |= step->given != NULL;
            return true;
        }
    }
    return false;
}

static void pair_off(Pairing *pairing) {
    const GPtrArray *path = pairing->evaluation->path;
    for (guint slot = 0; slot < path->len; slot++) {
        const Step *step = path->pdata[slot];
        pairing->is_missing[slot] = goal_is_open(step) && !take_figure(pairing, step);
        pairing->missing_givens +=
            pairing->is_missing[slot] && step->given != NULL && !step->assumed;
        pairing->has_an_eight |= step->given != NULL && rational_estimate(&step->value.amount) == 8;
    }
}

/* The kind of mistake that it is to take a figure so many times a step's own. */
static const Mistake *kind_of(const Pairing *pairing, const Step *step, const Shown *figure,
                              double ratio) {
    const bool is_size = step->value.dimension.bytes != 0;
    if (is_size && (step_is_type_size(step) || !pairing->has_an_eight) &&
        (departure_is_near(ratio, 8) || departure_is_near(ratio, 0.125))) {
        return &mistake_bits_bytes;
    }
    if (is_size && departure_is_out_by(ratio, pow(1.024, step->value.prefix))) {
        return &mistake_gb_gib;
    }
    if (departure_is_near(ratio, pow(10, round(log10(ratio))))) {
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
    if (!(ratio > 1e-4 && ratio < 1e7) || departure_is_near(ratio, 1) ||
        (is_whole && amount != round(amount))) {
        return;
    }
    /* If it explains no other figure, it must be in a sum or be the only stray, and the goal must
     * be hard to hit by chance. It must also explain more than the best so far. */
    const Goal *goal = pairing->goal;
    const bool is_telling = figure->as != SHOWN_STATED || pairing->clues->strays == 1;
    const unsigned enough = is_telling && !goal->is_coarse ? 0 : 2;
    const unsigned least =
        pairing->best.kind == DEPARTURE_NONE ? enough : MAX(enough, pairing->best.strays + 1);
    /* To reach an outcome takes a whole evaluation, so that is tried last. */
    if (pairing->clues->strays < least ||
        (goal->is_number && !goal_is_reached_by(goal, pairing->evaluation, step, ratio))) {
        return;
    }
    const Distractor distractor = {.mistake = &mistake_wrong_figure,
                                   .substitution = goal_scaled(step, ratio)};
    const Support support = clues_weigh(pairing->clues, pairing->evaluation, &distractor);
    if (support.strays >= least && !support.is_contradicted &&
        (goal->is_number || goal_is_reached_by(goal, pairing->evaluation, step, ratio))) {
        pairing->best =
            (Departure){.kind = DEPARTURE_FIGURE,
                        .mistake = kind_of(pairing, step, figure, ratio),
                        .strays = support.strays,
                        .is_only_change = step->given != NULL && figure->as == SHOWN_OPERAND &&
                                          pairing->missing_givens == 1,
                        .step = step};
        departure_quote(&pairing->best, pairing->clues->working, figure->span);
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
    const Shown *figure = working_figure(pairing->clues->working, index);
    const bool is_spare_count = figure->as == SHOWN_OPERAND && !pairing->is_taken[index] &&
                                !figure->is_derived && pairing->clues->of[index].step == 0;
    return pairing->clues->of[index].is_stray || (is_spare_count && step->given != NULL);
}

void pairing_find_departure(const Clues *clues, const Evaluation *evaluation, const Goal *goal,
                            Departure *departure) {
    const Working *working = clues->working;
    const GPtrArray *path = evaluation->path;
    g_autofree bool *is_taken = g_new0(bool, working->figures->len);
    Pairing pairing = {.clues = clues,
                       .evaluation = evaluation,
                       .goal = goal,
                       .is_taken = is_taken,
                       .best = *departure};
    pair_off(&pairing);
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
