/* Choosing a write-up's labels all together. One line at a time cannot tell step "3." from Problem
 * 3, so several readings of the paper are followed, and the one with most evidence is kept. */
#ifndef GRADER_OUTLINE_CHOICE_H
#define GRADER_OUTLINE_CHOICE_H

#include "grader/outline/evidence.h"

/* A site that starts an answer, a problem, or something that the drill does not ask. */
typedef struct {
    const Site *site;
    Taking taking;
    bool is_guess;
    bool is_declined; /* it could be that label, but the paper reads better without it */
} Claim;

/* The Claims, in order. */
GArray *choice_make(const Blocks *blocks, const GArray *sites, const Paths *paths,
                    const Restating *restating);

#endif
