/* Whether a number is near enough to another, decided exactly. */
#ifndef ANSWERS_TARGET_H
#define ANSWERS_TARGET_H

#include "answers/drill.h"
#include "answers/reading.h"

typedef struct {
    Value value;
    Rational low; /* both edges are inside */
    Rational high;
    double estimate;
    bool rounding; /* the value correctly rounded also hits */
} Target;

/* The answers that are right if `value` is the key. An absolute tolerance is in base units. */
Target target_right(const Value *value, const Tolerance *tolerance);
/* The answers that show a mistake which leads to `value`. */
Target target_mistaken(const Value *value);

/* `digits` are those of a Figure; 0 for a value that is not a typed, rounded number. */
bool target_hit(const Target *target, const Value *value, uint64_t digits);

#endif
