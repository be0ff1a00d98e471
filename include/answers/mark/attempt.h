/* The number that an answer concludes with, read exactly, and held against the key. */
#ifndef ANSWERS_MARK_ATTEMPT_H
#define ANSWERS_MARK_ATTEMPT_H

#include "answers/mark/result.h"
#include "answers/read/conclusion.h"

enum { ATTEMPT_EITHER_K = NOTATION_SMALL_K | NOTATION_CAPITAL_K, ATTEMPT_MOST_FIGURES = 16 };

typedef struct {
    Key *key;
    unsigned options; /* a set of MarkOptions */
    const char *text;
    const Graph *graph; /* NULL for an answer that is only a number, as is the next */
    const Candidate *candidate;
    Statement statement;
    unsigned met;                         /* the Notations that mattered in reading it */
    Figure figures[ATTEMPT_MOST_FIGURES]; /* under each convention, the usual one first */
    size_t count;
    Carried carried[CARRY_MOST_RESULTS];
    size_t carried_count;
} Attempt;

/* Fills in the figures from the statement. If there are none, the error says why. */
void attempt_read(Attempt *attempt, ExpressionError *error);
/* Reads any part of the text, with the Notations in `flips` taken the other way. */
bool attempt_read_as(Attempt *attempt, const Statement *statement, unsigned flips, Figure *figure,
                     ExpressionError *error);
/* The Notations it uses that are right either way, as "8k" is for a context of 8,000 or 8,192. */
unsigned attempt_conventions(const Attempt *attempt);

/* True for "21", and for "21 tokens" in answer to how many tokens a second. */
bool attempt_lacks_unit(const Key *key, const Figure *figure);
/* 14 for "14 GB". */
Value attempt_without_unit(const Figure *figure);
/* A number without a unit is taken in the question's, or in base units if that is nearer `aim`. */
Value attempt_with_unit(const Key *key, const Figure *figure, double aim);
/* False only for a conversion, which must be written out in the question's unit. */
bool attempt_has_asked_form(const Attempt *attempt, const Figure *figure);

/* Whether the figure is within `band`, or which carried result it is. Each sets `*value` to the
 * figure with its unit. */
bool attempt_hits(const Attempt *attempt, const ToleranceBand *band, const Figure *figure,
                  Value *value);
const Carried *attempt_hits_carried(const Attempt *attempt, const Figure *figure, Value *value);

/* How many times larger one is than the other. */
static inline double attempt_gap(double a, double b) {
    return a == b ? 1 : MAX(fabs(a), fabs(b)) / MIN(fabs(a), fabs(b));
}

#endif
