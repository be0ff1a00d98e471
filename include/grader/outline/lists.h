/* The numbered lists of a write-up, and which of their items are inside another. */
#ifndef GRADER_OUTLINE_LISTS_H
#define GRADER_OUTLINE_LISTS_H

#include "grader/outline/sites.h"

/* Sets `depth`, `is_in_problem`, `starts_list` and `is_ambiguous` in a paper's Sites. */
void lists_find(GArray *sites);

#endif
