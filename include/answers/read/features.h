/* What speaks for or against a candidate as the conclusion of an answer. Each feature is a small
 * test with a weight. None knows the key. */
#ifndef ANSWERS_READ_FEATURES_H
#define ANSWERS_READ_FEATURES_H

#include "answers/read/graph.h"

typedef struct {
    const char *name;
    double start; /* a sensible weight, from which `make weights` sets out */
    bool (*test)(const Graph *graph, const Candidate *candidate, uint64_t detail);
    uint64_t detail;
    const char *meaning;
} Feature;

extern const Feature features[];
extern const size_t feature_count;

static inline bool feature_holds(const Feature *feature, const Graph *graph,
                                 const Candidate *candidate) {
    return feature->test(graph, candidate, feature->detail);
}

#endif
