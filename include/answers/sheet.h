/* Putting a formula sheet together: the built-in data, then a drill's own additions. */
#ifndef ANSWERS_SHEET_H
#define ANSWERS_SHEET_H

#include "answers/givens.h"

/* A name, and the formula that a student used for it by mistake. */
typedef struct {
    const char *name;
    Expression *expression;
} Replacement;

typedef struct {
    const char *id;
    const char *say;
    double credit;   /* the share of the points that it still earns */
    GPtrArray *ways; /* ways to make it, each a GArray of Replacements; NULL if code finds it */
} Mistake;

/* The built-in formulas, presets and mistakes. */
Sheet *sheet_new(void);
void sheet_free(Sheet *sheet);

/* Adds the `formulas`, `presets` and `mistakes` of a document, which the sheet takes over. */
void sheet_extend(Sheet *sheet, Document *document, Faults *faults);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

#endif
