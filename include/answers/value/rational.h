/* Exact fractions of bounded size. GMP does the arithmetic, but the digits live in the struct, so
 * a Rational is copied and dropped like a double. A result that is too large to hold, or a
 * division by zero, is invalid, and so is whatever is computed from it. */
#ifndef ANSWERS_VALUE_RATIONAL_H
#define ANSWERS_VALUE_RATIONAL_H

#include <gmp.h>
#include <stdbool.h>
#include <stdint.h>

/* Numerator and denominator each hold about 115 decimal digits. */
enum { RATIONAL_BITS = 384, RATIONAL_LIMBS = RATIONAL_BITS / GMP_NUMB_BITS };

typedef struct {
    int32_t numerator_size;   /* in limbs; negative for a negative number */
    int32_t denominator_size; /* 0 when invalid */
    mp_limb_t numerator[RATIONAL_LIMBS];
    mp_limb_t denominator[RATIONAL_LIMBS];
} Rational;

/* Brings a fraction of two numbers above zero to its lowest terms. */
void rational_reduce(uint64_t *numerator, uint64_t *denominator);

static inline Rational rational_of(uint64_t numerator, uint64_t denominator) {
    if (numerator > 1 && denominator > 1) {
        rational_reduce(&numerator, &denominator);
    }
    Rational number; /* limbs past the sizes are never read, and clearing them is slow */
    number.numerator_size = numerator != 0 && denominator != 0;
    number.denominator_size = denominator != 0;
    number.numerator[0] = numerator;
    number.denominator[0] = numerator != 0 ? denominator : 1;
    return number;
}

static inline bool rational_is_valid(const Rational *number) {
    return number->denominator_size != 0;
}

/* Nearly every number in a drill is positive and fits one limb above and one below the line. */
static inline bool rational_is_small(const Rational *number) {
    return number->numerator_size == 1 && number->denominator_size == 1;
}

/* `*to = *from`, but quicker for a small number that has just been written. */
static inline void rational_copy(Rational *to, const Rational *from) {
    if (rational_is_small(from)) {
        to->numerator_size = to->denominator_size = 1;
        to->numerator[0] = from->numerator[0];
        to->denominator[0] = from->denominator[0];
    } else {
        *to = *from;
    }
}

static inline bool rational_is_whole(const Rational *number) {
    return number->denominator_size == 1 && number->denominator[0] == 1;
}

static inline int rational_sign(const Rational *number) {
    return (number->numerator_size > 0) - (number->numerator_size < 0);
}

/* Negative, zero or positive, as for strcmp. Both must be valid. */
int rational_compare(const Rational *left, const Rational *right);
/* rational_estimate, for a number of any size. */
double rational_estimate_any(const Rational *number);
/* Near the number, for estimates that decide no mark on their own. */
static inline double rational_estimate(const Rational *number) {
    return rational_is_small(number) ? (double)number->numerator[0] / (double)number->denominator[0]
                                     : rational_estimate_any(number);
}
uint64_t rational_hash(const Rational *number);

Rational rational_add(const Rational *left, const Rational *right);
Rational rational_subtract(const Rational *left, const Rational *right);
Rational rational_multiply(const Rational *left, const Rational *right);
Rational rational_divide(const Rational *left, const Rational *right);
/* The same two, with the result in place of `left`. */
void rational_multiply_by(Rational *left, const Rational *right);
void rational_divide_by(Rational *left, const Rational *right);
/* number x numerator / denominator */
Rational rational_scale(const Rational *number, uint64_t numerator, uint64_t denominator);
/* number x 10^exponent */
Rational rational_shift(const Rational *number, long exponent);
void rational_shift_by(Rational *number, long exponent);
Rational rational_power(const Rational *base, long exponent);
Rational rational_negate(const Rational *number);
Rational rational_abs(const Rational *number);
Rational rational_floor(const Rational *number);
/* Rounded half up to a whole number. */
Rational rational_nearest(const Rational *number);
/* The same for |number| x 10^exponent. `*is_exact` says whether that was whole already. */
Rational rational_nearest_shifted(const Rational *number, long exponent, bool *is_exact);
/* Rounded to `digits` significant digits, halves away from zero. */
Rational rational_round(const Rational *number, long digits);
/* The e for which 10^e <= |number| < 10^(e+1); 0 for zero. */
long rational_magnitude(const Rational *number);
/* The decimal digits of the numerator, without its sign. */
typedef struct {
    char text[RATIONAL_BITS / 3];
} RationalDigits;

RationalDigits rational_digits(const Rational *number);

/* The `degree`th root of a number that is not negative; invalid unless that is a fraction. */
Rational rational_root(const Rational *number, unsigned long degree);
/* Exactly this double; invalid if it is not finite, or too large. */
Rational rational_of_double(double number);
/* Of the number in its lowest terms. */
Rational rational_denominator(const Rational *number);

#endif
