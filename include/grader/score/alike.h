/* Which unclear answers one decision can settle together. */
#ifndef GRADER_SCORE_ALIKE_H
#define GRADER_SCORE_ALIKE_H

#include "answers/mark/mark.h"

/* Text that is equal for two unclear answers to a question if they have the same key and reading,
 * as "35 Gb" and "35.0Gb" do. Where the doubt lies in the words, the words must be the same too.
 * The caller frees it. */
char *alike_signature(const Key *key, const char *answer, const Mark *mark);

#endif
