/* What a plan's memory goes to, drawn as a bar with a legend. */
#ifndef DRILLS_PLAN_BUDGET_H
#define DRILLS_PLAN_BUDGET_H

#include "drills/plan/planner.h"

void budget_draw(const Plan *plan);

/* "4.58 GiB"; "< 0.01 GiB" for a size that would show as 0.00; "unknown" for NAN. The caller frees
 * it. */
char *budget_size_text(double bytes);

#endif
