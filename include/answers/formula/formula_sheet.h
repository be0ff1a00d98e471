/* Putting a formula sheet together: the built-in data, then a drill's own additions. */
#ifndef ANSWERS_FORMULA_FORMULA_SHEET_H
#define ANSWERS_FORMULA_FORMULA_SHEET_H

#include "answers/formula/givens.h"
#include "answers/formula/known_mistakes.h"
#include "answers/formula/mentions.h"

/* The keys of a file that others can include. */
#define FORMULA_SHEET_KEYS                                                                         \
    "format", "title", "include", "units", "presets", "formulas", "mistakes", "terms", "skills"

/* The built-in formulas, presets and mistakes. */
FormulaSheet *formula_sheet_new(void);
/* The same and answers/data/engines.yaml, for `fit` and `calc`. A drill never has those names, so
 * they cannot clash with its own or change its keys. */
FormulaSheet *formula_sheet_new_with_engines(void);
void formula_sheet_free(FormulaSheet *sheet);

/* Adds a further file of answers/data/: "engines" or "serving". */
void formula_sheet_add_layer(FormulaSheet *sheet, const char *name);
/* Gets ready for a drill or a command: puts its names in scope. */
void formula_sheet_prepare(FormulaSheet *sheet, const Mentions *mentions);
/* For a drill's two sheets, without and with the formulas for serving, once both have its files.
 * They then share the mistakes of the second, and the given names and paths of the first. */
void formula_sheet_pair(FormulaSheet *basic, FormulaSheet *serving);

/* Adds the `units`, `formulas`, `presets` and `mistakes` of a document, which the sheet takes
 * over. */
void formula_sheet_extend(FormulaSheet *sheet, YamlFile *document, Faults *faults);

/* Parses the arguments of every call, once all names and presets are there. */
void formula_sheet_parse_calls(FormulaSheet *sheet, Faults *faults);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FormulaSheet, formula_sheet_free)

#endif
