/* An answer's working as a graph: each candidate is linked to those that it repeats, converts,
 * rounds, sums or feeds. */
#ifndef ANSWERS_READ_GRAPH_H
#define ANSWERS_READ_GRAPH_H

#include "answers/read/candidate.h"

/* Most come in pairs, for the later candidate and the earlier. */
typedef enum {
    LINK_REPEATS = 1 << 0, /* "14e9 bytes = 14 GB" */
    LINK_REPEATED = 1 << 1,
    LINK_CONVERTS = 1 << 2, /* "14e9 bytes = 14 GiB", which mixes up 1000 and 1024 */
    LINK_CONVERTED = 1 << 3,
    LINK_ROUNDS = 1 << 4, /* "8.39, so 9" */
    LINK_ROUNDED = 1 << 5,
    LINK_SUMS = 1 << 6, /* "14 GB of weights and 34 GB of cache: 48 GB" */
    LINK_SUMMED = 1 << 7,
    LINK_DERIVES = 1 << 8, /* it is what two earlier ones make by + - * or / */
    LINK_FEEDS = 1 << 9,
    LINK_SCALES = 1 << 10, /* it is twice or half an earlier one, or that times a stated factor */
    LINK_SCALED = 1 << 11,
    LINK_COARSER = 1 << 12,        /* the last of "69 hours, about 3 days" */
    LINK_USED = 1 << 13,           /* later arithmetic takes it up, outside any remark */
    LINK_USED_FOR_ASKED = 1 << 14, /* and comes to the kind of thing that is asked for */
    LINK_MEANS_NA = 1 << 15,       /* the 0 of "0 tok/s, it does not fit" */
    LINK_CARRIES_ON = 1 << 16,     /* it is the result of a sum that takes up an earlier result */
} Link;

/* Links reach this many candidates, so that time grows no faster than the answer. */
enum { GRAPH_REACH = 24 };

typedef struct {
    const Passage *passage;
    const Context *context;
    Candidate *first;
    Candidate *end;

    /* Filled in by graph_link. Each pointer may be NULL. */
    size_t live_count;
    bool has_asked_unit; /* some number of the student's own has a unit of the right kind */
    bool has_bold;
    const Candidate *first_main;
    const Candidate *last_main;
    const Candidate *last_fit;
    const Candidate *last_result;    /* of the main ones */
    const Candidate *last_concluded; /* likewise */
    const Clause *first_correction;
    const Clause *last_correction;
} Graph;

/* With one live candidate or none there is nothing to choose, and only `live_count` is set. */
void graph_link(Graph *graph);

/* Whether two candidates say the same, to within their rounding. */
bool graph_are_same(const Candidate *a, const Candidate *b);

/* True for a live candidate that is of the right kind, and no operand. */
static inline bool graph_is_fit(const Candidate *candidate) {
    return candidate_is_live(candidate) && candidate->suits != SUITS_NOT && !candidate->is_operand;
}

/* True for a fit one in the main line of the answer: no aside, no given, and no bare number where
 * another has the unit. */
static inline bool graph_is_main(const Graph *graph, const Candidate *candidate) {
    return graph_is_fit(candidate) && !candidate_is_aside(candidate) &&
           (candidate->suits == SUITS_UNIT || !graph->has_asked_unit) &&
           (!candidate->is_given || candidate->source != NULL);
}

/* The candidates within reach of one are [graph_near_first, graph_near_end). */
static inline Candidate *graph_near_first(const Graph *graph, const Candidate *candidate) {
    return graph->first + MAX(candidate - graph->first - GRAPH_REACH, 0);
}

static inline Candidate *graph_near_end(const Graph *graph, const Candidate *candidate) {
    return graph->end - MAX(graph->end - candidate - GRAPH_REACH - 1, 0);
}

#endif
