/* Checks on the names in a formulary that need no computing. */
#ifndef ANSWERS_FORMULA_NAMES_H
#define ANSWERS_FORMULA_NAMES_H

#include "answers/formula/formulary.h"

/* Looks at what was added since the built-in data. Adds a fault for each name that is used but
 * neither defined nor given, for each that is given but neither defined nor used (both are most
 * likely misspelt), for each comparison with a word that a name can never be, and for each cycle of
 * formulas, which are then marked as broken. */
void names_check(const Formulary *formulary, Faults *faults);

#endif
