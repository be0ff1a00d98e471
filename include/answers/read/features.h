/* What speaks for or against a candidate as the conclusion of an answer. Each feature is a small
 * test with a weight. None knows the key. */
#ifndef ANSWERS_READ_FEATURES_H
#define ANSWERS_READ_FEATURES_H

#include "answers/read/graph.h"

typedef struct {
    const char *name;
    double start; /* a sensible weight, from which `make weights` sets out */
    const char *meaning;
} Feature;

extern const Feature features[];
extern const size_t feature_count;

enum { FEATURES_MOST = 128 };

/* A bit for each index into `features`. */
typedef struct {
    uint64_t bits[FEATURES_MOST / 64];
} FeatureSet;

/* Those that hold of a live candidate, in a linked graph that has two or more. */
FeatureSet features_of(const Graph *graph, const Candidate *it);

static inline bool features_have(FeatureSet set, size_t index) {
    return (set.bits[index / 64] >> index % 64 & 1) != 0;
}

#endif
