#include "answers/mark/goal.h"

#include <math.h>

bool goal_is_open(const Step *step) {
    return step->value.kind == VALUE_NUMBER && step_alias(step) == NULL &&
           rational_sign(&step->value.amount) != 0;
}

Substitution goal_scaled(const Step *step, double factor) {
    const double finest = 1e9;
    const double parts = factor > 0 ? round(MIN(factor, finest) * finest) : 0;
    Substitution substitution = {step, step->value};
    substitution.value.amount =
        rational_scale(&step->value.amount, (uint64_t)parts, (uint64_t)finest);
    return substitution;
}

static bool reaches(const Goal *goal, const Evaluation *evaluation, const Step *step,
                    double factor) {
    const Substitution substitution = goal_scaled(step, factor);
    return goal->is_reached(goal, evaluation, &substitution);
}

bool goal_is_reached_by(const Goal *goal, const Evaluation *evaluation, const Step *step,
                        double factor) {
    const double other = goal->is_coarse ? 2 : 1.5;
    if (!reaches(goal, evaluation, step, factor)) {
        return false;
    }
    return !goal->is_number || !(reaches(goal, evaluation, step, factor * other) ||
                                 reaches(goal, evaluation, step, factor / other));
}
