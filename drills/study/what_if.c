#include "drills/study/remake.h"

#include "answers/evaluate/solution.h"
#include "answers/key/wording.h"

#include <math.h>

/* What a change does to the answer. */
typedef enum { EFFECT_NONE, EFFECT_OUTCOME, EFFECT_UNEVEN, EFFECT_EVEN, EFFECT_COUNT } Effect;

typedef struct {
    const Step *step;
    Value value;
    bool doubles; /* or else halves */
    Effect effect;
    double luck; /* the highest is taken */
} Move;

static bool is_whole_count(const Value *value) {
    return quantity_is_plain(value) && rational_is_whole(&value->amount);
}

/* A count of 1 is left alone, since a question about one sequence or card does not say how to take
 * several. */
static bool may_move(const Key *key, const Step *step) {
    const bool is_figure = step->given != NULL && step->value.kind == VALUE_NUMBER &&
                           step->scope == key->evaluation->top && remake_is_stated(step);
    if (!is_figure || rational_sign(&step->value.amount) <= 0 ||
        (is_whole_count(&step->value) && rational_estimate(&step->value.amount) == 1)) {
        return false;
    }
    g_autofree char *figure = wording_figure(key, step->given);
    return figure != NULL;
}

/* A figure that is a part of another, as KV heads are of query heads, has it as its formula. */
static bool exceeds_its_whole(Evaluation *evaluation, const Step *step) {
    const GArray *cases = step->definition != NULL ? step->definition->cases : NULL;
    const Expression *formula =
        cases != NULL && cases->len == 1 ? g_array_index(cases, Case, 0).is : NULL;
    Value whole;
    return formula != NULL && expression_root(formula)->kind == NODE_NAME &&
           evaluation_compute(evaluation, NULL, formula, &whole, NULL, NULL) &&
           quantity_alike(&whole, &step->value) &&
           rational_compare(&step->value.amount, &whole.amount) > 0;
}

/* Whether the key after a move rests only on the figures that the student sees, with that one
 * alone changed, and they still make sense together. */
static bool follows_from_the_move(const Evaluation *explored, Key *after, const Move *move) {
    const guint count = after->evaluation->steps->len;
    for (guint i = 0; i < count; i++) {
        const Step *step = after->evaluation->steps->pdata[i];
        if (!step->shown || step->given == NULL || step->caption != NULL) {
            continue;
        }
        const Step *was = step_named(explored->top, step->name);
        const bool is_as_it_was = was != NULL && was->shown && was->identity == step->identity;
        if ((!is_as_it_was && step->name != move->step->name && !step->assumed) ||
            exceeds_its_whole(after->evaluation, step)) {
            return false;
        }
    }
    return true;
}

/* The steps whose values the question's text, and any statement above it, print. */
static GPtrArray *printed_steps(const Key *key) {
    const Question *problem = key->question->problem;
    GPtrArray *steps = g_ptr_array_new();
    g_free(template_fill(problem != NULL ? problem->text : NULL, key->evaluation, steps, NULL));
    g_free(template_fill(key->question->text, key->evaluation, steps, NULL));
    return steps;
}

/* Whether the text prints a result that the move changes, though the rest is to stay as it is. */
static bool outdates_the_text(const GPtrArray *printed, const Key *after) {
    for (guint i = 0; i < printed->len; i++) {
        const Step *was = printed->pdata[i];
        const bool is_result = was->given == NULL && was->caption == NULL && was->alias == NULL;
        const Step *step = is_result ? evaluation_name(after->evaluation, was->name, NULL) : was;
        if (step == NULL || step->identity != was->identity) {
            return true;
        }
    }
    return false;
}

/* EFFECT_COUNT for a change that makes no good question: one that is hard to tell from none, or
 * that leaves nothing to compare. */
static Effect effect_of(const Key *before, const Key *after) {
    const double slight = 1.25;
    const Value *value = &after->evaluation->result->value;
    const ToleranceBand near = tolerance_right(&before->right.value, &(Tolerance){0});
    const bool is_same =
        remake_is_key(before, value) && (!before->is_number || tolerance_accepts(&near, value, 0));
    if (after->is_near_edge || (is_same && value->kind == VALUE_NA) ||
        (after->is_number && rational_sign(&value->amount) <= 0)) {
        return EFFECT_COUNT;
    }
    if (is_same || !before->is_number || !after->is_number) {
        return is_same ? EFFECT_NONE : EFFECT_OUTCOME;
    }
    const double doublings = fabs(log2(after->right.estimate / before->right.estimate));
    if (!(doublings >= log2(slight))) {
        return EFFECT_COUNT;
    }
    return fabs(doublings - 1) < 0.1 ? EFFECT_EVEN : EFFECT_UNEVEN;
}

static Effect try_move(Remake *remake, const Evaluation *explored, const GPtrArray *printed,
                       const Move *move) {
    if (is_whole_count(&move->step->value) && !is_whole_count(&move->value)) {
        return EFFECT_COUNT;
    }
    remake_figure(remake, move->step, &move->value);
    Key *after = key_with(remake->original, remake->givens);
    const Effect effect = after != NULL && follows_from_the_move(explored, after, move) &&
                                  !outdates_the_text(printed, after)
                              ? effect_of(remake->original, after)
                              : EFFECT_COUNT;
    g_clear_pointer(&after, key_unref);
    g_ptr_array_remove_index(remake->givens, remake->givens->len - 1);
    return effect;
}

/* First an effect is drawn, of which the surprising ones are likelier; then a move that has it. Its
 * `step` is NULL if there is none. */
static Move choose_move(Remake *remake, GRand *random) {
    const Key *key = remake->original;
    double luck[EFFECT_COUNT];
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++) {
        luck[effect] = g_rand_int_range(random, 0, effect == EFFECT_EVEN ? 600 : 1000);
    }
    g_autoptr(Evaluation) explored = key_explore(key);
    g_autoptr(GPtrArray) printed = printed_steps(key);
    Move best = {.luck = -1};
    for (guint i = 0; i < 2 * key->evaluation->steps->len; i++) {
        const Step *step = key->evaluation->steps->pdata[i / 2];
        if (!may_move(key, step)) {
            continue;
        }
        Move move = {step, step->value, .doubles = i % 2 == 0};
        move.value.amount = rational_scale(&step->value.amount, move.doubles ? 4 : 1, 2);
        move.effect = try_move(remake, explored, printed, &move);
        move.luck = move.effect < EFFECT_COUNT ? luck[move.effect] + g_rand_double(random) : -1;
        best = move.luck > best.luck ? move : best;
    }
    return best;
}

static char *explain(const Key *before, const Key *after, const Move *move, const char *words) {
    const double factor = after->right.estimate / before->right.estimate;
    const Step *moved = step_named(after->evaluation->top, move->step->name);
    if (move->effect == EFFECT_NONE && (moved == NULL || !moved->shown)) {
        return g_strdup_printf("No change: the working has no use for %s.", words);
    }
    if (move->effect == EFFECT_NONE && (moved->slot < 0 || !after->is_number)) {
        return g_strdup("No change: no limit is crossed.");
    }
    if (move->effect == EFFECT_NONE) {
        return g_strdup_printf("No change%s: here it is not %s that decides.",
                               g_str_equal(before->text, after->text) ? "" : " to speak of", words);
    }
    if (move->effect == EFFECT_OUTCOME) {
        return g_strdup_printf("A limit is crossed: the answer was %s, and is now %s.",
                               before->text, after->text);
    }
    if (move->effect == EFFECT_EVEN) {
        return g_strdup_printf("It %s%s, in %sproportion to %s.",
                               fabs(fabs(log2(factor)) - 1) > 0.001 ? "roughly " : "",
                               factor > 1 ? "doubles" : "halves",
                               (factor > 1) == move->doubles ? "" : "inverse ", words);
    }
    return g_strdup_printf("That is %.3g times what it was, so it is not in proportion to %s.",
                           factor, words);
}

Key *remake_as_what_if(Key *original, GRand *random) {
    if (!wording_has_steps(original) || (original->is_number && original->right.estimate <= 0)) {
        return NULL;
    }
    Remake *remake = remake_new(original, "what if");
    const Move move = choose_move(remake, random);
    if (move.step == NULL) {
        remake->recast.free(&remake->recast);
        return NULL;
    }
    remake_figure(remake, move.step, &move.value);
    if (remake_is_loose(original)) { /* or "no change" might pass for a doubling */
        remake->question.tolerance = (Tolerance){0};
    }
    remake->question.convert = false;
    remake->question.accepted = move.effect == EFFECT_NONE ? remake->question.accepted : 0;
    remake->is_telling = move.effect == EFFECT_OUTCOME || move.effect == EFFECT_UNEVEN;
    remake->is_unchanged = move.effect == EFFECT_NONE;
    remake->recast.restate = remake_restate_change;
    Key *key = remake_finish(remake);

    g_autofree char *name = solution_words(original->evaluation, move.step);
    g_autofree char *words =
        g_strconcat(g_str_has_prefix(name, "one ") ? "the size of " : "the ", name, NULL);
    g_autofree char *from = solution_value(move.step);
    const Unit unit = solution_unit(move.step);
    g_autofree char *to = display_in(&move.value, &unit, DISPLAY_DIGITS);
    g_autofree char *form = remake->recast.form;
    remake->recast.form = g_strdup_printf(
        "The answer is %s. Now %s %s, from %s to %s, and leave the rest as it is. What happens to "
        "the answer?\n%s",
        original->text, move.doubles ? "double" : "halve", words, from, to,
        original->is_number ? "Say how it changes (\"x3\", \"no change\"), or give the new answer."
                            : form);
    g_autofree char *explanation = explain(original, key, &move, words);
    g_autofree char *hint = g_strdup_printf("Look for where %s comes into the working.", words);
    remake_help(remake, hint, explanation);
    return key;
}
