/* Which given a name has, once presets and defaults are taken into account. */
#ifndef ANSWERS_EVALUATE_SCOPE_H
#define ANSWERS_EVALUATE_SCOPE_H

#include "answers/formula/givens.h"

typedef struct Step Step;

enum { SCOPE_CHAINS = 32 };

typedef struct {
    const char *name; /* the given's */
    const Given *given;
    const Given *via; /* the outermost preset that brought it, or NULL */
    bool assumed;
} Binding;

/* One set of givens. `name(other=value)` opens another. */
typedef struct Scope Scope;
struct Scope {
    const char *caption; /* the arguments as written; NULL for an evaluation's own givens */
    GPtrArray *givens;   /* borrowed */
    GPtrArray *arguments;
    GArray *bindings;          /* the strongest first */
    Step *steps[SCOPE_CHAINS]; /* see step_chain */
    const Scope *parent;
    bool shows_all_digits; /* of its givens, since rounded ones would not give the key */
};

/* Takes over `arguments`, which may be NULL. They override the `givens`. */
Scope *scope_new(const FormulaSheet *sheet, const GPtrArray *givens, GPtrArray *arguments);
void scope_free(Scope *scope);
/* A given outranks a preset; a preset outranks one of an earlier kind. NULL if there is none. */
const Binding *scope_find(const Scope *scope, const char *name);

#endif
