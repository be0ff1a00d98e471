/* Whether a question that was reworded after it was handed out still has the same figures. */
#ifndef GRADER_SCORE_PRINTED_FIGURES_H
#define GRADER_SCORE_PRINTED_FIGURES_H

#include "answers/key/key.h"

typedef struct {
    const char *printed; /* the question as it was handed out */
    const char *own;     /* and as the key has it now */
    bool has_same_words;
    bool is_excerpt; /* a service may have cut `printed` short, or added to it */
} PrintedPair;

/* True if the student was given a figure that the question no longer has, or was not given one that
 * the key may rest on. Order, unit, rounding and repetition make no difference, and nor does a
 * number that is part of the prose, as in "one token", "lecture 3" or "to 2 decimals". Nor does
 * what a service may have added or cut off. */
bool printed_figures_differ(const PrintedPair *pair, const Key *key);

#endif
