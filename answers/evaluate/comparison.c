#include "answers/evaluate/comparison.h"

#include "answers/evaluate/replay.h"
#include "answers/evaluate/solution.h"

static bool find_in(const Step *step, const Expression *expression, const Node *node,
                    Comparison *comparison);

static bool read_side(const Step *step, const Expression *expression, const Node *node,
                      Side *side) {
    const Use *use = step_use(step, node);
    side->step = use != NULL ? solution_shown_step(use->step) : NULL;
    return replay_part(step, expression, node, &side->value) && side->value.kind == VALUE_NUMBER;
}

/* A true "and" rests on both halves, so the first will do; a false one on the half that is
 * false. */
static bool find_in_both(const Step *step, const Expression *expression, const Node *node,
                         Comparison *comparison) {
    const Node *halves[] = {&expression->tree.nodes[node->left],
                            &expression->tree.nodes[node->right]};
    Value whole;
    for (size_t i = 0; i < G_N_ELEMENTS(halves) && replay_part(step, expression, node, &whole);
         i++) {
        Value half;
        if (replay_part(step, expression, halves[i], &half) &&
            quantity_is_true(&half) == quantity_is_true(&whole) &&
            find_in(step, expression, halves[i], comparison)) {
            return true;
        }
    }
    return false;
}

static bool find_in_formula(const Step *step, Comparison *comparison) {
    return step->chosen != NULL &&
           find_in(step, step->chosen->is, expression_root(step->chosen->is), comparison);
}

static bool find_in(const Step *step, const Expression *expression, const Node *node,
                    Comparison *comparison) {
    const Node *nodes = expression->tree.nodes;
    if (node->kind != NODE_OPERATOR) {
        const Use *use = step_use(step, node);
        return use != NULL && find_in_formula(use->step, comparison);
    }
    if (node->op == OP_NOT) {
        return find_in(step, expression, &nodes[node->left], comparison);
    }
    if (node->op == OP_AND || node->op == OP_OR) {
        return find_in_both(step, expression, node, comparison);
    }
    return node->op >= OP_LESS && node->op <= OP_AT_LEAST &&
           read_side(step, expression, &nodes[node->left], &comparison->left) &&
           read_side(step, expression, &nodes[node->right], &comparison->right);
}

static bool find_in_case(const Step *step, const Case *one, Comparison *comparison) {
    return one->when != NULL && find_in(step, one->when, expression_root(one->when), comparison);
}

/* A step with a case that gives n/a decides whether there is a number. */
static bool find_for_number(const Evaluation *evaluation, Comparison *comparison) {
    for (guint slot = 0; slot < evaluation->path->len; slot++) {
        const Step *step = evaluation->path->pdata[slot];
        const Case *first =
            step->chosen != NULL ? &g_array_index(step->definition->cases, Case, 0) : NULL;
        for (const Case *one = first; first != NULL && one <= step->chosen; one++) {
            if (case_gives_na(one) && find_in_case(step, one, comparison)) {
                return true;
            }
        }
    }
    return false;
}

bool comparison_find(const Evaluation *evaluation, const char *label, Comparison *comparison) {
    const Step *step = evaluation->result;
    if (step->value.kind == VALUE_NUMBER || step->value.kind == VALUE_NA) {
        return find_for_number(evaluation, comparison);
    }
    while (step->alias != NULL) {
        step = step->alias;
    }
    if (step->chosen == NULL) {
        return false;
    }
    const Case *first = &g_array_index(step->definition->cases, Case, 0);
    for (const Case *one = first; label != NULL && one < step->chosen; one++) {
        if (case_label(one) == label && find_in_case(step, one, comparison)) {
            return true;
        }
    }
    for (ptrdiff_t i = step->chosen - first; i >= 0; i--) {
        if (find_in_case(step, &first[i], comparison)) {
            return true;
        }
    }
    return find_in_formula(step, comparison);
}

/* "the memory, 24 GiB (25.77 GB)": in the left side's unit too, if that is of the other family. */
static char *right_text(const Evaluation *evaluation, const Comparison *comparison) {
    const Side *left = &comparison->left;
    const Side *right = &comparison->right;
    const Unit *usual = left->step != NULL ? step_unit(left->step) : NULL;
    if (right->step == NULL) {
        return display_value(&right->value, usual);
    }
    g_autofree char *words = solution_words(evaluation, right->step);
    g_autofree char *value = solution_value(right->step);
    if (left->value.family == right->value.family || left->value.family == FAMILY_NONE) {
        return g_strconcat("the ", words, ", ", value, NULL);
    }
    const Unit unit = display_unit(&left->value, usual);
    g_autofree char *converted = display_in(&right->value, &unit, DISPLAY_DIGITS);
    return g_strdup_printf("the %s, %s (%s)", words, value, converted);
}

char *comparison_text(const Evaluation *evaluation, const Comparison *comparison) {
    static const char *const orders[] = {"less than", "equal to", "more than"};
    const Side *left = &comparison->left;
    const int order = rational_compare(&left->value.amount, &comparison->right.value.amount);
    g_autofree char *first = left->step != NULL ? solution_equation(evaluation, left->step)
                                                : display_value(&left->value, NULL);
    g_autofree char *second = right_text(evaluation, comparison);
    return g_strconcat(first, ", which is ", orders[(order > 0) - (order < 0) + 1], " ", second,
                       NULL);
}
