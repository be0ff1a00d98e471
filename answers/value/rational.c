#include "answers/value/rational.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

G_STATIC_ASSERT(GMP_NUMB_BITS == 64);

static const Rational invalid = {0};

enum { DIGITS_IN_A_LIMB = 19 };

static const uint64_t powers_of_ten[DIGITS_IN_A_LIMB + 1] = {1U,
                                                             10U,
                                                             100U,
                                                             1000U,
                                                             10000U,
                                                             100000U,
                                                             1000000U,
                                                             10000000U,
                                                             100000000U,
                                                             1000000000U,
                                                             10000000000U,
                                                             100000000000U,
                                                             1000000000000U,
                                                             10000000000000U,
                                                             100000000000000U,
                                                             1000000000000000U,
                                                             10000000000000000U,
                                                             100000000000000000U,
                                                             1000000000000000000U,
                                                             10000000000000000000U};

/* Lends GMP the number's own limbs, read-only. */
static mpq_srcptr view(mpq_ptr borrowed, const Rational *number) {
    mpz_roinit_n(mpq_numref(borrowed), number->numerator, number->numerator_size);
    mpz_roinit_n(mpq_denref(borrowed), number->denominator, number->denominator_size);
    return borrowed;
}

static void free_scratch(gpointer result) {
    mpq_clear(result);
    g_free(result);
}

/* Where GMP writes results. It is kept, because allocating it costs more than the arithmetic. */
static mpq_ptr scratch(void) {
    static GPrivate of_this_thread = G_PRIVATE_INIT(free_scratch);
    mpq_ptr result = g_private_get(&of_this_thread);
    if (result == NULL) {
        result = g_malloc(sizeof(mpq_t));
        mpq_init(result);
        g_private_set(&of_this_thread, result);
    }
    return result;
}

static Rational keep(mpq_srcptr result) {
    const size_t above = mpz_size(mpq_numref(result));
    const size_t below = mpz_size(mpq_denref(result));
    if (above > RATIONAL_LIMBS || below > RATIONAL_LIMBS) {
        return invalid;
    }
    Rational number = {.numerator_size = mpq_sgn(result) * (int32_t)above,
                       .denominator_size = (int32_t)below};
    memcpy(number.numerator, mpz_limbs_read(mpq_numref(result)), above * sizeof(mp_limb_t));
    memcpy(number.denominator, mpz_limbs_read(mpq_denref(result)), below * sizeof(mp_limb_t));
    return number;
}

static Rational apply(void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr), const Rational *left,
                      const Rational *right) {
    if (!rational_is_valid(left) || !rational_is_valid(right)) {
        return invalid;
    }
    mpq_t a;
    mpq_t b;
    mpq_ptr result = scratch();
    operation(result, view(a, left), view(b, right));
    return keep(result);
}

/* What `number` has in common with an `odd` one. That is mostly what is left of a power of ten,
 * whose fives are much quicker to take out than a common divisor is to find. */
static uint64_t common_with_odd(uint64_t number, mp_limb_t odd) {
    const uint64_t most_fives = UINT64_C(7450580596923828125); /* 5^27 */
    if (number % odd == 0) {
        return odd;
    }
    if (most_fives % odd != 0) {
        return mpn_gcd_1(&odd, 1, number);
    }
    uint64_t common = 1;
    for (; number % 5 == 0; number /= 5) {
        common *= 5;
    }
    return common;
}

void rational_reduce(uint64_t *numerator, uint64_t *denominator) {
    const int twos = __builtin_ctzll(*numerator | *denominator);
    const uint64_t common =
        common_with_odd(*numerator, *denominator >> __builtin_ctzll(*denominator)) << twos;
    *numerator /= common;
    *denominator /= common;
}

int rational_compare(const Rational *left, const Rational *right) {
    uint64_t across = 0;
    uint64_t back = 0;
    if (rational_is_small(left) && rational_is_small(right) &&
        g_uint64_checked_mul(&across, left->numerator[0], right->denominator[0]) &&
        g_uint64_checked_mul(&back, right->numerator[0], left->denominator[0])) {
        return (across > back) - (across < back);
    }
    mpq_t a;
    mpq_t b;
    return mpq_cmp(view(a, left), view(b, right));
}

double rational_estimate_any(const Rational *number) {
    mpq_t a;
    return rational_is_valid(number) ? mpq_get_d(view(a, number)) : (double)NAN;
}

uint64_t rational_hash(const Rational *number) {
    uint64_t hash = (uint64_t)number->numerator_size * UINT64_C(0xC2B2AE3D27D4EB4F);
    const int above = abs(number->numerator_size);
    for (int i = 0; i < above + number->denominator_size; i++) {
        hash ^= i < above ? number->numerator[i] : number->denominator[i - above];
        hash *= UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 29;
    }
    return hash;
}

/* Whether the numerators of two small numbers over one denominator still fit a limb. */
static bool align(const Rational *left, const Rational *right, uint64_t above[2], uint64_t *below) {
    return rational_is_small(left) && rational_is_small(right) &&
           g_uint64_checked_mul(&above[0], left->numerator[0], right->denominator[0]) &&
           g_uint64_checked_mul(&above[1], right->numerator[0], left->denominator[0]) &&
           g_uint64_checked_mul(below, left->denominator[0], right->denominator[0]);
}

Rational rational_add(const Rational *left, const Rational *right) {
    uint64_t above[2];
    uint64_t below = 0;
    if (rational_is_valid(left) && rational_is_valid(right) && rational_sign(right) == 0) {
        return *left;
    }
    if (align(left, right, above, &below) && g_uint64_checked_add(above, above[0], above[1])) {
        return rational_of(above[0], below);
    }
    return apply(mpq_add, left, right);
}

Rational rational_subtract(const Rational *left, const Rational *right) {
    uint64_t above[2];
    uint64_t below = 0;
    if (align(left, right, above, &below) && above[0] >= above[1]) {
        return rational_of(above[0] - above[1], below);
    }
    return apply(mpq_sub, left, right);
}

static void scale(Rational *number, uint64_t numerator, uint64_t denominator) {
    uint64_t above = 0;
    uint64_t below = 0;
    if (numerator == 1 && denominator == 1) {
        return;
    }
    if (rational_is_small(number) &&
        g_uint64_checked_mul(&above, number->numerator[0], numerator) &&
        g_uint64_checked_mul(&below, number->denominator[0], denominator) && above > 0 &&
        below > 0) {
        if (above > 1 && below > 1) {
            rational_reduce(&above, &below);
        }
        number->numerator[0] = above;
        number->denominator[0] = below;
        return;
    }
    const Rational factor = rational_of(numerator, denominator);
    *number = apply(mpq_mul, number, &factor);
}

Rational rational_scale(const Rational *number, uint64_t numerator, uint64_t denominator) {
    Rational result;
    rational_copy(&result, number);
    scale(&result, numerator, denominator);
    return result;
}

void rational_multiply_by(Rational *left, const Rational *right) {
    if (rational_is_small(right)) {
        scale(left, right->numerator[0], right->denominator[0]);
    } else {
        *left = apply(mpq_mul, left, right);
    }
}

void rational_divide_by(Rational *left, const Rational *right) {
    if (rational_is_small(right)) {
        scale(left, right->denominator[0], right->numerator[0]);
    } else {
        *left = rational_sign(right) == 0 ? invalid : apply(mpq_div, left, right);
    }
}

Rational rational_multiply(const Rational *left, const Rational *right) {
    Rational result;
    rational_copy(&result, left);
    rational_multiply_by(&result, right);
    return result;
}

Rational rational_divide(const Rational *left, const Rational *right) {
    Rational result;
    rational_copy(&result, left);
    rational_divide_by(&result, right);
    return result;
}

void rational_shift_by(Rational *number, long exponent) {
    if (labs(exponent) > DIGITS_IN_A_LIMB) {
        const Rational ten = rational_of(10, 1);
        const Rational factor = rational_power(&ten, exponent);
        rational_multiply_by(number, &factor);
    } else {
        scale(number, powers_of_ten[MAX(exponent, 0)], powers_of_ten[MAX(-exponent, 0)]);
    }
}

Rational rational_shift(const Rational *number, long exponent) {
    Rational result;
    rational_copy(&result, number);
    rational_shift_by(&result, exponent);
    return result;
}

Rational rational_power(const Rational *base, long exponent) {
    if (!rational_is_valid(base) || labs(exponent) > RATIONAL_BITS ||
        (exponent < 0 && rational_sign(base) == 0)) {
        return invalid;
    }
    mpq_t a;
    mpq_ptr result = scratch();
    view(a, base);
    mpz_pow_ui(mpq_numref(result), mpq_numref(a), (unsigned long)labs(exponent));
    mpz_pow_ui(mpq_denref(result), mpq_denref(a), (unsigned long)labs(exponent));
    if (exponent < 0) {
        mpq_inv(result, result);
    }
    return keep(result);
}

Rational rational_negate(const Rational *number) {
    Rational result = *number;
    result.numerator_size = -number->numerator_size;
    return result;
}

Rational rational_abs(const Rational *number) {
    return rational_sign(number) < 0 ? rational_negate(number) : *number;
}

Rational rational_floor(const Rational *number) {
    if (rational_is_small(number)) {
        return rational_of(number->numerator[0] / number->denominator[0], 1);
    }
    if (!rational_is_valid(number)) {
        return invalid;
    }
    mpq_t a;
    mpq_ptr result = scratch();
    view(a, number);
    mpz_fdiv_q(mpq_numref(result), mpq_numref(a), mpq_denref(a));
    mpz_set_ui(mpq_denref(result), 1);
    return keep(result);
}

Rational rational_nearest(const Rational *number) {
    const Rational half = rational_of(1, 2);
    const Rational raised = rational_add(number, &half);
    return rational_floor(&raised);
}

Rational rational_nearest_shifted(const Rational *number, long exponent, bool *is_exact) {
    uint64_t above = 0;
    uint64_t below = 0;
    if (rational_is_small(number) && labs(exponent) <= DIGITS_IN_A_LIMB &&
        g_uint64_checked_mul(&above, number->numerator[0], powers_of_ten[MAX(exponent, 0)]) &&
        g_uint64_checked_mul(&below, number->denominator[0], powers_of_ten[MAX(-exponent, 0)])) {
        const uint64_t rest = above % below;
        *is_exact = rest == 0;
        return rational_of(above / below + (rest >= below - rest), 1);
    }
    Rational shifted = rational_abs(number);
    rational_shift_by(&shifted, exponent);
    *is_exact = rational_is_whole(&shifted);
    return *is_exact ? shifted : rational_nearest(&shifted);
}

static long count_digits(uint64_t whole) {
    long count = 1;
    while (count <= DIGITS_IN_A_LIMB && whole >= powers_of_ten[count]) {
        count++;
    }
    return count;
}

long rational_magnitude(const Rational *number) {
    if (rational_sign(number) == 0) {
        return 0;
    }
    if (rational_is_small(number)) {
        const uint64_t above = number->numerator[0];
        const uint64_t below = number->denominator[0];
        return above >= below ? count_digits(above / below) - 1
                              : -count_digits((below - 1) / above);
    }
    /* The logarithm can be off by one only beside a power of ten, so compare with the nearest. */
    const Rational size = rational_abs(number);
    const Rational one = rational_of(1, 1);
    const long nearest = lround(log10(rational_estimate(&size)));
    const Rational power = rational_shift(&one, nearest);
    const bool reached =
        rational_is_valid(&power) ? rational_compare(&size, &power) >= 0 : nearest < 0;
    return reached ? nearest : nearest - 1;
}

Rational rational_round(const Rational *number, long digits) {
    const long shift = digits - 1 - rational_magnitude(number);
    bool is_exact = false;
    Rational result = rational_nearest_shifted(number, shift, &is_exact);
    rational_shift_by(&result, -shift);
    return rational_sign(number) < 0 ? rational_negate(&result) : result;
}

RationalDigits rational_digits(const Rational *number) {
    RationalDigits digits;
    if (number->numerator_size == 1) {
        uint64_t rest = number->numerator[0];
        long length = count_digits(rest);
        for (digits.text[length] = '\0'; length-- > 0; rest /= 10) {
            digits.text[length] = (char)('0' + rest % 10);
        }
        return digits;
    }
    mpz_t whole;
    mpz_get_str(digits.text, 10,
                mpz_roinit_n(whole, number->numerator, abs(number->numerator_size)));
    return digits;
}

Rational rational_root(const Rational *number, unsigned long degree) {
    if (!rational_is_valid(number) || rational_sign(number) < 0) {
        return invalid;
    }
    mpq_t a;
    mpq_ptr result = scratch();
    view(a, number);
    const bool exact = mpz_root(mpq_numref(result), mpq_numref(a), degree) != 0 &&
                       mpz_root(mpq_denref(result), mpq_denref(a), degree) != 0;
    return exact ? keep(result) : invalid;
}

Rational rational_of_double(double number) {
    if (!isfinite(number)) {
        return invalid;
    }
    mpq_set_d(scratch(), number);
    return keep(scratch());
}

Rational rational_denominator(const Rational *number) {
    Rational result = rational_of(1, 1);
    result.numerator_size = number->denominator_size;
    memcpy(result.numerator, number->denominator,
           (size_t)number->denominator_size * sizeof(mp_limb_t));
    return result;
}
