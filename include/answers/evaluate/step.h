/* The steps that an evaluation takes, and what can be read from one. */
#ifndef ANSWERS_EVALUATE_STEP_H
#define ANSWERS_EVALUATE_STEP_H

#include "answers/base/pool.h"
#include "answers/evaluate/scope.h"
#include "answers/formula/formulary.h"

enum { EVALUATE_MOST_STEPS = 250 };

/* A name in a formula, and the step that gave its value. */
typedef struct {
    const Node *node;
    Step *step;
    bool decides; /* it stands in a condition or an argument, not in the sum itself */
} Use;

struct Step {
    const char *name;             /* NULL for what was asked */
    const Definition *definition; /* NULL for a name that is only ever given */
    Scope *scope;
    const char *caption; /* the arguments that opened its scope, or NULL */
    Value value;
    const Given *given; /* NULL if a formula gave the value */
    const Given *via;   /* the preset that brought the given, or NULL */
    bool is_symbolic;   /* it rests on a symbol, so its value is only a sample */
    bool assumed;       /* a default */
    const Case *chosen;
    const Step *alias; /* the step that it merely renames, or NULL */
    const Use *uses;
    guint use_count;

    uint64_t identity; /* equal for steps with the same name and the same inputs */
    enum { STEP_OPEN, STEP_DONE, STEP_FAILED } state;
    bool shown; /* the result depends on it, perhaps through a condition */
    int slot;   /* its index in the path, or -1 */

    Step *chained; /* the next in its scope's chain */
    Step *earlier; /* the next in the list of unfinished steps, or of spare ones */
};

typedef struct {
    const Formulary *formulary;
    Place place; /* where a missing given is reported */
    /* Skips every case that ends in n/a or a label. This computes the figure "if it did fit", and
     * visits the same steps whatever the verdict is. */
    bool exploring;
    bool near_edge;     /* of the result: see operator_near_edge */
    GPtrArray *steps;   /* in the order in which they were finished */
    guint solved;       /* how many of them it took; a text or a mistake may add more later */
    GPtrArray *path;    /* the steps whose numbers flow into the result, which is the last */
    GPtrArray *touched; /* the givens that were looked at */
    Step *result;
    Scope *top;
    GPtrArray *scopes;
    Step *unfinished; /* the latest of those that are open or have failed; or NULL */
    Step *spare;      /* the first of those that failed, whose room can be used again; or NULL */
    guint step_count; /* with the unfinished ones */
    Use *uses;        /* those of the unfinished steps, the innermost last */
    guint use_count;
    guint use_room;
    Pool *pool; /* holds the steps */
    unsigned depth;
} Evaluation;

/* Which of a scope's chains holds the step for an interned name. */
static inline size_t step_chain(const char *name) {
    return (size_t)(((uintptr_t)name * UINT64_C(0x9E3779B97F4A7C15)) >> 32) % SCOPE_CHAINS;
}

/* The step that has been taken for an interned name under those givens, or NULL. */
Step *step_named(const Scope *scope, const char *name);
/* The use that `node` of a step's formula made, or NULL if it was never reached. */
const Use *step_use(const Step *step, const Node *node);
/* The unit that the step's name is usually shown in, or NULL. */
const Unit *step_unit(const Step *step);

/* True for a given that is the size of one value of some type. */
bool step_is_type_size(const Step *step);
/* True if the step is a whole number by its nature: a count of layers, or something rounded. */
bool step_is_whole(const Step *step);

#endif
