#include "answers/evaluate/replay.h"

typedef struct {
    Resolver resolver; /* first, so that the callback can find the rest */
    const Step *step;
    const Value *changed[EVALUATE_MOST_STEPS]; /* by slot; NULL where a step is as it was */
    Value values[EVALUATE_MOST_STEPS];
} Replay;

static bool find_name(Resolver *resolver, const Node *node, Value *value) {
    const Replay *run = (const Replay *)resolver;
    const Use *use = step_use(run->step, node);
    if (use != NULL) {
        const Value *changed = run->changed[use->step->slot];
        *value = changed != NULL ? *changed : use->step->value;
    }
    return use != NULL;
}

static bool uses_a_change(const Replay *run, const Step *step) {
    for (guint i = 0; i < step->use_count; i++) {
        const Use *use = &step->uses[i];
        if (!use->decides && run->changed[use->step->slot] != NULL) {
            return true;
        }
    }
    return false;
}

static void note_change(GArray *changes, const Change *change) {
    if (change->is.kind == VALUE_NUMBER &&
        quantity_hash(&change->is) != quantity_hash(&change->was)) {
        g_array_append_vals(changes, change, 1);
    }
}

static void note_changes(Replay *run, GArray *changes) {
    const Step *step = run->step;
    const Value *value = run->changed[step->slot];
    const bool is_computed = value == &run->values[step->slot];
    const Node *root = is_computed ? expression_root(step->chosen->is) : NULL;
    if (is_computed && root->kind == NODE_OPERATOR &&
        (root->op == OP_FLOOR || root->op == OP_CEIL)) {
        const Tree part = {.nodes = step->chosen->is->tree.nodes,
                           .count = (uint16_t)(root->left + 1)};
        Change unrounded = {.step = step};
        ExpressionError error;
        if (replay_part(step, step->chosen->is, &part.nodes[root->left], &unrounded.was) &&
            expression_compute(&part, &run->resolver, &unrounded.is, &error)) {
            note_change(changes, &unrounded);
        }
    }
    note_change(changes, &(Change){step, step->value, *value});
}

/* The new value of the step at hand; NULL if it has none. Most steps only rename another. */
static const Value *compute_again(Replay *run) {
    const Step *alias = run->step->alias;
    if (alias != NULL) {
        return run->changed[alias->slot];
    }
    Value *value = &run->values[run->step->slot];
    ExpressionError error;
    return expression_compute(&run->step->chosen->is->tree, &run->resolver, value, &error) ? value
                                                                                           : NULL;
}

/* `changes` may be NULL. */
static bool work_again(const Evaluation *evaluation, const Substitution *substitutions,
                       size_t count, Value *result, GArray *changes) {
    const GPtrArray *path = evaluation->path;
    Replay run;
    run.resolver = (Resolver){.find = find_name};
    for (guint slot = 0; slot < path->len; slot++) {
        run.changed[slot] = NULL;
    }
    guint first = path->len;
    for (size_t i = 0; i < count; i++) {
        run.changed[substitutions[i].step->slot] = &substitutions[i].value;
        first = MIN(first, (guint)substitutions[i].step->slot);
    }
    const Value *last = NULL;
    for (guint slot = first; slot < path->len; slot++) {
        run.step = path->pdata[slot];
        if (run.changed[slot] == NULL && uses_a_change(&run, run.step)) {
            run.changed[slot] = compute_again(&run);
            if (run.changed[slot] == NULL) {
                return false;
            }
        }
        last = run.changed[slot];
        if (changes != NULL && last != NULL) {
            note_changes(&run, changes);
        }
    }
    if (last == NULL || !quantity_alike(last, &evaluation->result->value)) {
        return false;
    }
    *result = *last;
    return true;
}

bool replay(const Evaluation *evaluation, const Substitution *substitutions, size_t count,
            Value *result) {
    return work_again(evaluation, substitutions, count, result, NULL);
}

GArray *replay_changes(const Evaluation *evaluation, const Substitution *substitution) {
    GArray *changes = g_array_sized_new(FALSE, FALSE, sizeof(Change), evaluation->path->len / 2);
    Value result;
    work_again(evaluation, substitution, 1, &result, changes);
    return changes;
}

bool replay_afresh(const Evaluation *evaluation, const Substitution *substitutions, size_t count,
                   Value *result) {
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify)given_free);
    g_autoptr(GPtrArray) givens = g_ptr_array_copy(evaluation->top->givens, NULL, NULL);
    for (size_t i = 0; i < count; i++) {
        g_ptr_array_add(owned, given_of(substitutions[i].step->name, &substitutions[i].value));
        givens_put(givens, owned->pdata[i]);
    }
    g_autoptr(Evaluation) other = evaluation_new(evaluation->formulary, givens, evaluation->place);
    if (!evaluation_solve(other, evaluation->result->definition, NULL)) {
        return false;
    }
    *result = other->result->value;
    return true;
}

typedef struct {
    Resolver resolver; /* first, as above */
    const Step *step;
} StepReplay;

static bool find_as_it_was(Resolver *resolver, const Node *node, Value *value) {
    const Step *step = ((const StepReplay *)resolver)->step;
    const Use *use = step_use(step, node);
    if (node->kind == NODE_GIVEN) {
        *value = quantity_boolean(scope_has(step->scope, node));
    } else if (use != NULL) {
        *value = use->step->value;
    }
    return use != NULL || node->kind == NODE_GIVEN;
}

bool replay_part(const Step *step, const Expression *expression, const Node *node, Value *value) {
    /* A node's operands stand before it, so the nodes up to it are a tree of their own. */
    const Tree part = {.nodes = expression->tree.nodes,
                       .count = (uint16_t)(node - expression->tree.nodes + 1)};
    StepReplay run = {{.find = find_as_it_was}, step};
    ExpressionError error;
    return expression_compute(&part, &run.resolver, value, &error);
}

bool replay_step(const Step *step, const Node *node, const Value *replacement, Value *value) {
    StepReplay run = {{.find = find_as_it_was, .replaced = node, .replacement = replacement}, step};
    ExpressionError error;
    return expression_compute(&step->chosen->is->tree, &run.resolver, value, &error);
}
