/* Calls: a name under other givens, as in `weight_bytes(model=yi-34b, dtype=q8_0)`. */
#ifndef ANSWERS_FORMULA_CALLS_H
#define ANSWERS_FORMULA_CALLS_H

#include "answers/formula/givens.h"

struct Arguments {
    char *caption;     /* as written: "model=yi-34b, dtype=q8_0" */
    GPtrArray *givens; /* the formulary owns each */
};

/* Parses the arguments of each call in `expression` that has none parsed yet, and of the calls
 * inside those. All of the formulary's names and presets must be loaded first. A call with a fault
 * is left without `arguments`. */
void calls_parse(Formulary *formulary, const Expression *expression, Faults *faults);
void calls_free_arguments(Arguments *arguments);

#endif
