#include "answers/mark/clues.h"

#include <math.h>

enum { MOST_STRAYS_FOR_ONE = 8 };

static bool is_power(double number, double base, double within) {
    return number > 0 && fabs(number / pow(base, round(log(number) / log(base))) - 1) < within;
}

/* 8, 1000, 1024, 1.074 or 3600, as a factor. */
static bool converts_units(const Shown *figure) {
    const double number = figure->amount;
    const bool is_family_ratio = number > 0.9 && number < 1.11 && is_power(number, 1.024, 0.004);
    return figure->as == SHOWN_OPERAND &&
           (number == 8 || number == 60 || number == 3600 || is_family_ratio ||
            (number != 10 && is_power(number, 10, 1e-9)) || is_power(number, 1024, 0.001));
}

Clues *clues_new(const Working *working, const Value *conclusion, const Evaluation *evaluation) {
    Clues *clues = g_malloc0(sizeof *clues + working->figures->len * sizeof(FigureClue));
    clues->working = working;
    for (guint i = 0; i < working->figures->len; i++) {
        const Shown *figure = working_figure(working, i);
        FigureClue *clue = &clues->of[i];
        clue->is_sound = clue->is_ambiguous = converts_units(figure);
        clue->concludes = conclusion != NULL && figure->as != SHOWN_OPERAND &&
                          working_figure_is(figure, conclusion);
    }
    clues_add_steps(clues, evaluation);
    return clues;
}

/* Finds the figures that are this step. One that only decides fit, such as the memory in a question
 * on speed, is sound where it is stated, but not as an operand. */
static void add_step(Clues *clues, const Step *step) {
    const Working *working = clues->working;
    if (step->value.kind == VALUE_NUMBER && step->value.prefix != 0) {
        const Value swapped = quantity_swap_family(&step->value);
        for (guint i = 0; working_find(working, &swapped, &i); i++) {
            clues->of[i].is_swapped = true;
        }
    }
    for (guint i = 0; working_find(working, &step->value, &i); i++) {
        FigureClue *clue = &clues->of[i];
        if (step->slot >= 0 || working_figure(working, i)->as != SHOWN_OPERAND) {
            clue->is_ambiguous |= clue->step != 0 && clue->step != step->identity;
            clue->step = step->identity;
            clue->is_sound = true;
        }
    }
}

static void add_part(Clues *clues, const Step *step, const Node *node) {
    Value part;
    const bool is_whole_step = node == expression_root(step->chosen->is) && !node->written;
    if (node->kind == NODE_NAME || is_whole_step ||
        !replay_part(step, step->chosen->is, node, &part)) {
        return;
    }
    for (guint i = 0; working_find(clues->working, &part, &i); i++) {
        clues->of[i].is_sound = true;
        clues->of[i].is_ambiguous |= node->written;
    }
}

void clues_add_steps(Clues *clues, const Evaluation *evaluation) {
    for (guint i = 0; i < evaluation->solved; i++) {
        const Step *step = evaluation->steps->pdata[i];
        if (step->alias != NULL) {
            continue;
        }
        add_step(clues, step);
        for (uint16_t j = 0;
             step->slot >= 0 && step->chosen != NULL && j < step->chosen->is->tree.count; j++) {
            add_part(clues, step, &step->chosen->is->tree.nodes[j]);
        }
    }
    clues->strays = 0;
    for (guint i = 0; i < clues->working->figures->len; i++) {
        FigureClue *clue = &clues->of[i];
        clue->is_swapped &= !clue->is_sound;
        clue->is_stray = !clue->is_sound && !clue->concludes &&
                         working_figure(clues->working, i)->as != SHOWN_IMPLIED;
        clues->strays += clue->is_stray;
    }
}

/* Whether the student has plainly worked with `value`, the right one for a step. A given counts
 * only as an operand, since anywhere else it may be copied from the question. */
static bool is_relied_on(const Clues *clues, const Step *step, const Value *value) {
    for (guint i = 0; working_find(clues->working, value, &i); i++) {
        const Shown *figure = working_figure(clues->working, i);
        const bool is_used =
            step->given != NULL ? figure->as == SHOWN_OPERAND : figure->as != SHOWN_IMPLIED;
        if (is_used && !clues->of[i].is_ambiguous) {
            return true;
        }
    }
    return false;
}

static unsigned count_explained(const Clues *clues, const GArray *changes) {
    unsigned count = 0;
    for (guint i = 0; i < clues->working->figures->len; i++) {
        bool is_explained = false;
        for (guint j = 0; clues->of[i].is_stray && !is_explained && j < changes->len; j++) {
            is_explained = working_figure_is(working_figure(clues->working, i),
                                             &g_array_index(changes, Change, j).is);
        }
        count += is_explained;
    }
    return count;
}

/* Whether the working has the figure that a mistake leads to, and not the right one. A figure that
 * is right for some other step counts only for a known mistake or an omission, which may well lead
 * to one: leave out the number of cards, and one card's memory stands for that of all. */
static bool hints_at(const Clues *clues, const Mistake *mistake, const Change *change) {
    const bool may_be_sound = mistake->ways != NULL || mistake == &mistake_left_out;
    for (guint i = 0; working_find(clues->working, &change->is, &i); i++) {
        const FigureClue *clue = &clues->of[i];
        if (!clue->concludes && (may_be_sound || !clue->is_sound)) {
            return !working_shows(clues->working, &change->was);
        }
    }
    return false;
}

static bool shows_on_the_way(const Clues *clues, const Value *value) {
    for (guint i = 0; working_find(clues->working, value, &i); i++) {
        if (working_figure(clues->working, i)->as != SHOWN_IMPLIED && !clues->of[i].concludes) {
            return true;
        }
    }
    return false;
}

/* Whether the right figure can stand in the working though the mistake was made. It can if the step
 * was only left out; if the data writes the mistake as a change to that step, as adding two times
 * is "one time, made longer"; and for GB in place of GiB, which leaves the number as it was. */
static bool leaves_figure_alone(const Distractor *distractor, const Change *change) {
    const bool is_by_proxy =
        distractor->mistake->ways != NULL || distractor->mistake == &mistake_gb_gib;
    return rational_sign(&change->is.amount) == 0 ||
           (is_by_proxy &&
            quantity_hash(&change->was) == quantity_hash(&distractor->substitution.step->value));
}

bool clues_lack_operand(const Clues *clues, const Distractor *distractor) {
    return distractor->operand != NULL &&
           !working_shows(clues->working, &distractor->operand->value);
}

Support clues_weigh(const Clues *clues, const Evaluation *evaluation,
                    const Distractor *distractor) {
    if (distractor->substitution.step == NULL) {
        return (Support){0};
    }
    g_autoptr(GArray) changes = replay_changes(evaluation, &distractor->substitution);
    Support support = {.strays = count_explained(clues, changes)};
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = &g_array_index(changes, Change, i);
        support.is_hinted = support.is_hinted || hints_at(clues, distractor->mistake, change);
        support.is_touched = support.is_touched || shows_on_the_way(clues, &change->was) ||
                             shows_on_the_way(clues, &change->is);
        support.is_contradicted =
            support.is_contradicted || (is_relied_on(clues, change->step, &change->was) &&
                                        !working_shows(clues->working, &change->is) &&
                                        !leaves_figure_alone(distractor, change));
    }
    /* Among very many stray figures, a few will suit any mistake. */
    if (clues->strays > MOST_STRAYS_FOR_ONE * MAX(support.strays, 1)) {
        support = (Support){.is_contradicted = support.is_contradicted};
    }
    const Step *operand = distractor->operand;
    support.lacks_operand = clues_lack_operand(clues, distractor);
    support.is_contradicted |= distractor->mistake == &mistake_left_out && operand != NULL &&
                               operand->given != NULL &&
                               is_relied_on(clues, operand, &operand->value);
    return support;
}
