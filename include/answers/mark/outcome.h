/* Why a verdict or another choice is wrong, or an n/a, or a number in place of one. Almost any
 * mistake could lead to one of so few outcomes, so only the working can tell which did. */
#ifndef ANSWERS_MARK_OUTCOME_H
#define ANSWERS_MARK_OUTCOME_H

#include "answers/mark/result.h"

/* Diagnoses an answer that has been marked, if it is such a one. It then earns any share that its
 * drill or question sets for the mistake. */
void outcome_diagnose(Key *key, const Passage *passage, unsigned options, Mark *mark);

#endif
