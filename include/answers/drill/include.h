/* The files that a drill takes its units, presets, formulas and mistakes from. */
#ifndef ANSWERS_DRILL_INCLUDE_H
#define ANSWERS_DRILL_INCLUDE_H

#include "answers/formula/formulary.h"

enum { INCLUDE_MOST_FILES = 32 };

/* Extends the formulary with each file that `document` includes, once, and then with the document,
 * which the formulary takes over. What they all mention is added to `mentions`. */
void include_all(Formulary *formulary, YamlFile *document, Mentions *mentions, Faults *faults);

#endif
