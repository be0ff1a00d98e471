/* An answer that has been read, and is now being marked. */
#ifndef ANSWERS_MARK_SUBMISSION_H
#define ANSWERS_MARK_SUBMISSION_H

#include "answers/mark/result.h"
#include "answers/read/cues.h"
#include "answers/read/graph.h"

typedef struct {
    Key *key;
    unsigned options; /* a set of MarkOptions */
    const Carry *carry;
    Graph graph;
    const Candidate *heaviest; /* or NULL */
    const CueMatch *matches;   /* if the key is a choice */
    size_t match_count;
} Submission;

#endif
