/* The numbered lists of a write-up, and which of their items are inside another. */
#ifndef GRADER_OUTLINE_LISTS_H
#define GRADER_OUTLINE_LISTS_H

#include "grader/outline/sites.h"

/* Sets `starts_list`, `outer_style` and `is_ambiguous` in a paper's Sites. */
void lists_find(GArray *sites);

#endif
