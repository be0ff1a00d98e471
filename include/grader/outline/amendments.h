/* A sentence that changes an answer somewhere else: "P.S. My answer to 2a should be 160 KiB." */
#ifndef GRADER_OUTLINE_AMENDMENTS_H
#define GRADER_OUTLINE_AMENDMENTS_H

#include "grader/outline/paths.h"

/* The next problem or part from `*at` on that such a line names, and moves `*at` on. NULL if there
 * is none, and for any other line. A bare "(b)" is a part of `problem`, which may be NULL. */
const Path *amendments_next(const Paths *paths, const Path *problem, const char *line,
                            const char **at);

#endif
