#include "answers/evaluate/step.h"

Step *step_named(const Scope *scope, const char *name) {
    Step *step = scope->steps[step_chain(name)];
    while (step != NULL && step->name != name) {
        step = step->chained;
    }
    return step;
}

const Use *step_use(const Step *step, const Node *node) {
    for (guint i = 0; i < step->use_count; i++) {
        const Use *use = &step->uses[i];
        if (use->node == node) {
            return use;
        }
    }
    return NULL;
}

const Step *step_alias(const Step *step) {
    const Node *root = step->chosen != NULL ? expression_root(step->chosen->is) : NULL;
    const Use *use = root != NULL && root->kind == NODE_NAME ? step_use(step, root) : NULL;
    return use != NULL ? use->step : NULL;
}

const Unit *step_unit(const Step *step) {
    if (step->definition != NULL && step->definition->unit.text != NULL) {
        return &step->definition->unit;
    }
    const Step *alias = step_alias(step);
    return alias != NULL ? step_unit(alias) : NULL;
}

bool step_is_whole(const Step *step) {
    if (step->definition != NULL &&
        (step->definition->range == RANGE_WHOLE || step->definition->range == RANGE_COUNT)) {
        return true;
    }
    if (step->chosen == NULL || step_alias(step) != NULL) {
        return step->chosen != NULL && step_is_whole(step_alias(step));
    }
    const Node *root = expression_root(step->chosen->is);
    return root->kind == NODE_OPERATOR &&
           (root->op == OP_FLOOR || root->op == OP_CEIL || root->op == OP_POWER_OF_TWO);
}

bool step_is_type_size(const Step *step) {
    return step->given != NULL && step->definition != NULL &&
           g_strcmp0(step->definition->unit.text, "bits") == 0;
}
