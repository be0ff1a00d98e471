/* Whether a number is near enough to another, decided exactly. */
#ifndef ANSWERS_KEY_TOLERANCE_H
#define ANSWERS_KEY_TOLERANCE_H

#include "answers/drill/question.h"

/* In thousandths. The first must stay below the least gap between the families, 2.34%. */
enum { TOLERANCE_RIGHT_WITHIN = 20, TOLERANCE_MISTAKEN_WITHIN = 5 };

typedef struct {
    Value value;
    Rational low; /* both edges are inside */
    Rational high;
    double estimate;
    bool rounding; /* the value correctly rounded also hits */
} ToleranceBand;

/* The answers that are right if `value` is the key. An absolute tolerance is in base units. */
ToleranceBand tolerance_right(const Value *value, const Tolerance *tolerance);
/* The answers that show a mistake which leads to `value`. */
ToleranceBand tolerance_mistaken(const Value *value);

/* `digits` are those of a Figure; 0 for a value that is not a typed, rounded number. */
bool tolerance_accepts(const ToleranceBand *band, const Value *value, uint64_t digits);

#endif
