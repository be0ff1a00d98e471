/* The sums of an answer that have words in them, and the result of each sum. */
#ifndef ANSWERS_READ_SUMS_H
#define ANSWERS_READ_SUMS_H

#include "answers/read/candidate.h"

/* Sets `is_operand`, `source` and `has_result`. */
void sums_link(const Passage *passage, Candidate *list, size_t count);

#endif
