/* What a student concluded, and whether a change to one step would lead there. */
#ifndef ANSWERS_MARK_GOAL_H
#define ANSWERS_MARK_GOAL_H

#include "answers/evaluate/replay.h"

typedef struct Goal Goal;
struct Goal {
    bool (*is_reached)(const Goal *goal, const Evaluation *evaluation,
                       const Substitution *substitution);
    bool is_number;
    bool is_coarse; /* a verdict or a small count, which many changes would lead to */
};

/* Whether a step has a figure of its own, which a student could get wrong. */
bool goal_is_open(const Step *step);
/* A value so many times as large, to nine digits; 0 unless the factor is positive. */
Value goal_scaled_value(const Value *value, double factor);
/* Such a step's value, so many times as large. */
Substitution goal_scaled(const Step *step, double factor);
/* Whether that leads to the goal. A number must also depend on just how large it is: any tiny
 * figure for the cache gives the same as none. */
bool goal_is_reached_by(const Goal *goal, const Evaluation *evaluation, const Step *step,
                        double factor);

#endif
