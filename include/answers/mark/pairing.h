/* Pairing a working's figures off with the steps, to find the one that differs. */
#ifndef ANSWERS_MARK_PAIRING_H
#define ANSWERS_MARK_PAIRING_H

#include "answers/mark/departure.h"

/* Finds the figure that leads to the goal in place of a step's own, and explains most of the
 * working. It leaves `departure` alone if there is none, or if that explains as much already. */
void pairing_find_departure(const Clues *clues, const Evaluation *evaluation, const Goal *goal,
                            Departure *departure);

#endif
