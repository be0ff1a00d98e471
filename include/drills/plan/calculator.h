/* Evaluating with givens from the command line. */
#ifndef DRILLS_PLAN_CALCULATOR_H
#define DRILLS_PLAN_CALCULATOR_H

#include "answers/evaluate/evaluate.h"

#include <jansson.h>

/* An expression, solved. */
typedef struct {
    Definition *asked;
    Evaluation *evaluation;
    const Value *value;
} Calculation;

/* Reads the `name=value` arguments into `givens`, and appends the other words to `rest`. A unit
 * that the shell has parted from its number is joined to it again. */
void calculator_read(Formulary *formulary, const char *const *arguments, GPtrArray *givens,
                     GString *rest, Faults *faults);
/* Puts "name=value" among the givens, in place of any of that name. */
void calculator_give(Formulary *formulary, GPtrArray *givens, const char *text, Faults *faults);

/* Solves `expression`; NULL on failure. With `faults`, misspelt and unused names are failures
 * too. */
Calculation *calculator_solve(Formulary *formulary, const GPtrArray *givens, const char *expression,
                              Faults *faults);
void calculator_free(Calculation *calculation);

/* The value as it is shown, and as JSON in base units. */
char *calculator_text(const Calculation *calculation);
json_t *calculator_json(const Value *value);

/* The calculator at the prompt. */
typedef struct {
    bool has_result;
    Value result;    /* the last, which `ans` stands for */
    bool one_family; /* does not show a size both in GB and in GiB */
} Calculator;

/* Prints the value of plain arithmetic, or what is wrong with it. `units` are a drill's own. */
void calculator_plain(Calculator *calculator, const Units *units, const char *text);

/* Says how a spelling with two readings was taken, for each of the Notations in `met`. */
void calculator_remark(unsigned met);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Calculation, calculator_free)

#endif
