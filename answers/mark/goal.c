#include "answers/mark/goal.h"

#include <math.h>

bool goal_is_open(const Step *step) {
    return step->value.kind == VALUE_NUMBER && step->alias == NULL &&
           rational_sign(&step->value.amount) != 0;
}

Value goal_scaled_value(const Value *value, double factor) {
    const double finest = 1e9;
    const double most = 1e18;
    const double larger = factor > 0 ? CLAMP(MAX(factor, 1) * finest, finest, most) : 0;
    const double smaller = factor > 0 ? CLAMP(finest / MIN(factor, 1), finest, most) : 1;
    Value scaled = *value;
    scaled.amount =
        rational_scale(&value->amount, (uint64_t)round(larger), (uint64_t)round(smaller));
    return scaled;
}

Substitution goal_scaled(const Step *step, double factor) {
    return (Substitution){step, goal_scaled_value(&step->value, factor)};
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
