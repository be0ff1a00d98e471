/* A sentence that changes an answer somewhere else: "P.S. My answer to 2a should be 160 KiB." */
#ifndef GRADER_OUTLINE_AMENDMENTS_H
#define GRADER_OUTLINE_AMENDMENTS_H

#include "grader/outline/paths.h"

/* The first problem or part that such a line names; NULL for any other line. */
const Path *amendments_find(const Paths *paths, const char *line);

#endif
