/* Holding a student's own working against the steps. */
#ifndef ANSWERS_MARK_WORKING_H
#define ANSWERS_MARK_WORKING_H

#include "answers/evaluate/evaluate.h"
#include "answers/passage/parts.h"

/* The first number of the working that is no step's value, no factor between units, and not what
 * the sum before it comes to. Empty if there is no working, or none such. */
Span working_first_departure(const Passage *passage, const Evaluation *evaluation);

/* Whether the working has this value in it, in any usual unit. */
bool working_shows(const Passage *passage, const Value *value);
/* Whether a number other than `answer` is about `figure` as it is typed, or a sum comes to that. */
bool working_has(const Passage *passage, double figure, double answer);

#endif
