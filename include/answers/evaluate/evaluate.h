/* The one evaluator. It finds a name's value from some givens, and keeps every step it took:
 * keys, solutions, diagnoses and carried errors are all read from those steps. */
#ifndef ANSWERS_EVALUATE_EVALUATE_H
#define ANSWERS_EVALUATE_EVALUATE_H

#include "answers/evaluate/step.h"

/* The formulary and each of the givens must outlive the evaluation. */
Evaluation *evaluation_new(const Formulary *formulary, const GPtrArray *givens, Place place);
void evaluation_free(Evaluation *evaluation);

/* Finds the result, once. On failure a fault is added, unless one was when the cause was loaded. */
bool evaluation_solve(Evaluation *evaluation, const Definition *asked, Faults *faults);
/* The same, with the step for an interned name as the result. */
bool evaluation_solve_name(Evaluation *evaluation, const char *name, Faults *faults);

/* The step for a name, under the evaluation's own givens; NULL on failure. */
const Step *evaluation_name(Evaluation *evaluation, const char *name, Faults *faults);
/* Computes a further expression in `scope`, or under the evaluation's own givens if that is NULL.
 * If it is a lone name and `named` is not NULL, that is set to its step; otherwise to NULL. */
bool evaluation_compute(Evaluation *evaluation, Scope *scope, const Expression *expression,
                        Value *value, const Step **named, Faults *faults);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Evaluation, evaluation_free)

#endif
