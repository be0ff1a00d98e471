/* Why an evaluation could not find a name's value, in words. Each function adds a fault. */
#ifndef ANSWERS_EVALUATE_FAILURES_H
#define ANSWERS_EVALUATE_FAILURES_H

#include "answers/evaluate/step.h"

/* For an unfinished step that has neither a given nor a formula. Returns false. */
bool failures_add_missing(const Evaluation *evaluation, const Step *step, Faults *faults);
/* For an unfinished step that is needed again, at `place`. */
void failures_add_cycle(const Evaluation *evaluation, const Step *again, Place place,
                        Faults *faults);
/* For an error in computing one of a step's expressions. */
void failures_add_error(const Evaluation *evaluation, const Step *step,
                        const Expression *expression, const ExpressionError *error, Faults *faults);

#endif
