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

const Unit *step_unit(const Step *step) {
    if (step->definition != NULL && step->definition->unit.text != NULL) {
        return &step->definition->unit;
    }
    return step->alias != NULL ? step_unit(step->alias) : NULL;
}

bool step_is_whole(const Step *step) {
    if (step->definition != NULL &&
        (step->definition->range == RANGE_WHOLE || step->definition->range == RANGE_COUNT)) {
        return true;
    }
    if (step->chosen == NULL) {
        return false;
    }
    if (step->alias != NULL) {
        return step_is_whole(step->alias);
    }
    const Node *root = expression_root(step->chosen->is);
    return root->kind == NODE_OPERATOR &&
           (root->op == OP_FLOOR || root->op == OP_CEIL || root->op == OP_POWER_OF_TWO);
}

bool step_is_type_size(const Step *step) {
    return step->given != NULL && step->definition != NULL &&
           g_strcmp0(step->definition->unit.text, "bits") == 0;
}
