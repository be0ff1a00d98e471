/* The weight of each feature, and from those the weight of each candidate. */
#ifndef ANSWERS_READ_WEIGHTS_H
#define ANSWERS_READ_WEIGHTS_H

#include "answers/read/features.h"

/* One for each feature, from answers/data/weights.yaml. Only the program that fits them changes
 * them. */
double *weights_get(void);

/* Shares a weight of 1 among the live candidates of a linked graph, and gives the heaviest, or NULL
 * if there is none. */
const Candidate *weights_share(const Graph *graph);

#endif
