/* Finding the numbers of an answer, and its ways of saying n/a. */
#ifndef ANSWERS_READ_CANDIDATES_H
#define ANSWERS_READ_CANDIDATES_H

#include "answers/read/candidate.h"

/* Fills in the numbers and n/a's in the order of the text, and gives how many there are. */
size_t candidates_find(const Passage *passage, const Context *context, Candidate *candidates);
/* The same, but with only the part that each plays in the sums, and whether it is a given. */
size_t candidates_list(const Passage *passage, const Context *context, Candidate *candidates);

#endif
