/* Checks of a question's `text` against its key. */
#ifndef DRILLS_AUTHOR_LINT_TEXT_H
#define DRILLS_AUTHOR_LINT_TEXT_H

#include "answers/key/key.h"

/* Adds a fault if the text writes out a figure that varies (7B, where it should say {params}), asks
 * for another unit than the key's, or shows the key. */
void lint_text(const Key *key, Faults *faults);

#endif
