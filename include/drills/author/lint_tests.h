/* The answers that a question's author says should be right, or wrong in some way. */
#ifndef DRILLS_AUTHOR_LINT_TESTS_H
#define DRILLS_AUTHOR_LINT_TESTS_H

#include "answers/key/key.h"

/* Adds a fault for the question's `expect`, and for each pair of its `tests`, that does not
 * hold. */
void lint_tests(Key *key, Faults *faults);

#endif
