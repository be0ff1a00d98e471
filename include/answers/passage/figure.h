/* The exact value of a number or sum in an answer. */
#ifndef ANSWERS_PASSAGE_FIGURE_H
#define ANSWERS_PASSAGE_FIGURE_H

#include "answers/expression/expression.h"

typedef struct {
    Value value;
    Rational unit;   /* the size of the unit that it was written in; 1 if it has none */
    uint64_t digits; /* its significant digits, if it was written out with two or more; else 0 */
    /* The first number of a sum, else empty. In "14 GB / 13 GiB" or "14 GB - 2 bytes each" the sign
     * may be only punctuation. */
    Span first;
    bool written;  /* written out, not left as arithmetic */
    bool counted;  /* stated in tokens, params, percent or the like */
    bool is_range; /* "20-22" never means -2 */
} Figure;

/* Computes a parsed sum. On failure the error says why. */
bool figure_of_tree(const Tree *tree, Figure *figure, ExpressionError *error);

/* Parses and computes `sum` and adds the Notations that mattered to `*met`. If
 * the sum has no unit, it takes the one at `unit`, unless that is empty. */
bool figure_read(const char *text, Span sum, Span unit, const Syntax *syntax, Figure *figure,
                 unsigned *met, ExpressionError *error);

/* Whether `number` is `value` in some usual unit, to within the share `tolerance`: 14, 13.04 and
 * 14e9 are all 14 GB. */
bool figure_is_in_some_unit(double number, const Value *value, double tolerance);
/* The same for 2 and 2 USD/h, or 0.03 and 108 s. */
bool figure_is_in_hours(double number, const Value *value, double tolerance);

/* A quick test that rules out most numbers for those two. The ratios of a value to a number are
 * sorted into cells by their leading bits, and a cell is set if it is within 4% of some unit. */
typedef struct {
    bool cells[1 << 11];
} FigureSieve;

const FigureSieve *figure_sieve(void);

static inline size_t figure_cell(double ratio) {
    enum { DROPPED_BITS = 47 }; /* leaves 32 cells to each doubling */
    uint64_t bits;
    memcpy(&bits, &ratio, sizeof bits);
    return (bits >> DROPPED_BITS) % sizeof(FigureSieve);
}

#endif
