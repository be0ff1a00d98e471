/* The slips that can be made in any question: one small change to one step of its working. */
#ifndef ANSWERS_KEY_SLIPS_H
#define ANSWERS_KEY_SLIPS_H

#include "answers/drill/drill.h"
#include "answers/key/distractors.h"

/* Their Distractors, the likelier kinds first, for a solved evaluation whose result is a number in
 * `unit`. With `is_variant`, the figures that may be mixed up are those that the drill varies
 * over. */
GArray *slips_find(const Drill *drill, Evaluation *evaluation, const ToleranceBand *right,
                   const Unit *unit, bool is_variant);

#endif
