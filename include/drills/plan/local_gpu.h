/* The cards in this machine, as nvidia-smi reports them. */
#ifndef DRILLS_PLAN_LOCAL_GPU_H
#define DRILLS_PLAN_LOCAL_GPU_H

#include "answers/formula/formulary.h"

/* Gives `memory`, and `cards` and a catalogue `device` where they can be told. The result is a
 * sentence on what was found, which the caller frees; NULL if there is no card to be found. */
char *local_gpu_give(Formulary *formulary, GPtrArray *givens, Faults *faults);

#endif
