/* What an answer concludes, if a number or n/a is asked for. The key has no say in it, so listing
 * many numbers wins nothing. */
#ifndef ANSWERS_READ_CONCLUSION_H
#define ANSWERS_READ_CONCLUSION_H

#include "answers/read/graph.h"

/* A number or n/a, as figure_read takes it from the passage's text. */
typedef struct {
    bool is_na;
    Span sum;
    Span unit;
} Statement;

/* False, with an error, for a question or a date, whatever numbers it has. */
bool conclusion_may_be_in(const Passage *passage, ExpressionError *error);

/* True if the answer gives up, and has no better candidate than `heaviest`, which may be NULL: "No
 * idea, I got as far as the 7B". */
bool conclusion_is_blank(const Graph *graph, const Candidate *heaviest);

/* What a candidate says, if it is the conclusion. False, with an error, if that is no answer. */
bool conclusion_state(const Graph *graph, const Candidate *candidate, Statement *statement,
                      ExpressionError *error);

/* True if the sentence stops short of its result: "4 KiB per layer", "32.5 ms, then doubled",
 * "14 GB halved". */
bool conclusion_is_unfinished(const Graph *graph, const Candidate *chosen);

/* True if the number may be one of two equal parts, which are left to the reader to add: "80 KiB
 * for K, and the same for V", "80 KiB each for K and V", or "K: 80 KiB, V: 80 KiB". */
bool conclusion_may_be_half(const Passage *passage, const Number *number);

#endif
