/* A question's `symbols`: names that stand for any number. */
#ifndef ANSWERS_DRILL_SYMBOLS_H
#define ANSWERS_DRILL_SYMBOLS_H

#include "answers/formula/givens.h"

enum { SYMBOLS_MOST = 12, SYMBOLS_FEWEST_SAMPLES = 10 };

/* The interned names, ended by NULL, which the caller frees; NULL if the item is. Each is added to
 * `givens` with its first sample. */
const char **symbols_load(Formulary *formulary, const YamlItem *item, GPtrArray *givens,
                          Faults *faults);

/* A value for the symbol at `index`. Over the samples, each symbol is sometimes the largest and
 * sometimes the smallest. */
Value symbols_sample(const Formulary *formulary, const char *name, size_t index, size_t sample);

/* How many samples these symbols have. */
size_t symbols_samples(const char *const *symbols);

#endif
