/* Answers that offer more than one conclusion. No weight outvotes a hedge. */
#ifndef ANSWERS_READ_HEDGES_H
#define ANSWERS_READ_HEDGES_H

#include "answers/read/graph.h"

/* The later of two different candidates that are offered side by side, of which `chosen` is one or
 * says the same as one: "14 or 28". NULL if there are none. */
const Candidate *hedges_find(const Graph *graph, const Candidate *chosen);

#endif
