/* `fit`: what an engine allocates for a model, and whether the device holds it. The headline, the
 * options and the advice all come from one test, planner_fits. */
#ifndef DRILLS_PLAN_PLANNER_H
#define DRILLS_PLAN_PLANNER_H

#include "drills/plan/placement.h"

typedef struct {
    Trial *asked;         /* the user's givens, and what was assumed in their place */
    Trial *planned;       /* the same, at the context that the headline and the bar are for */
    Placement *placement; /* NULL if the layers are not known */
    GString *notes;       /* sentences on what was assumed */
    bool has_shape;       /* a context can be priced */
    bool has_cache;       /* the cache is known; if not, `fits` is about the weights alone */
    bool fits;
    uint64_t longest;   /* the longest context that fits, in whole blocks of cells; or 0 */
    uint64_t by_layers; /* the same when split by layers, and at most the native one */
    uint64_t gpu_units; /* the largest --n-gpu-layers that fits, at the planned context */
} Plan;

/* Takes over `givens` and `notes`. NULL, with faults, if not even the fit can be computed. */
Plan *planner_plan(Formulary *formulary, GPtrArray *givens, GString *notes, Faults *faults);
void planner_free(Plan *plan);

/* Whether a variation of the plan's givens fits. On several cards it must also fit when split by
 * layers, as llama.cpp's options split it, unless split=tensor is given. */
bool planner_fits(const Plan *plan, const Trial *trial);

/* The largest multiple of `step`, up to `most`, that fits as the value of `name`; or 0. */
uint64_t planner_most(const Plan *plan, const Trial *trial, const char *name, uint64_t step,
                      uint64_t most);

/* The fewest cards, more than there are now, that hold the plan; 0 if more would not help. */
uint64_t planner_cards(const Plan *plan);

/* How many of the model's own layers `gpu_units` stands for. */
uint64_t planner_gpu_layers(const Plan *plan);

/* The user's givens, with `fits`, `max_context`, `gpu_layers` and the like set to what the plan
 * found. Formulas such as `ceiling` then agree with the plan, and not with the drills' simpler
 * test. */
Trial *planner_answers(const Plan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, planner_free)

#endif
