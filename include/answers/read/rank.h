/* How strong a claim each candidate has to be an answer's conclusion. */
#ifndef ANSWERS_READ_RANK_H
#define ANSWERS_READ_RANK_H

#include "answers/read/candidates.h"

/* Sets the rank of each, with the other fields that candidates_find leaves empty. */
void rank_candidates(const Passage *passage, const Context *context, Candidate *candidates,
                     size_t count);

#endif
