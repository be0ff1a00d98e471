#include "answers/key/tolerance.h"

#include <math.h>

static ToleranceBand between(const Value *value, Rational one, Rational other, bool rounding) {
    if (!rational_is_valid(&one) || !rational_is_valid(&other)) {
        one = other = value->amount;
    }
    const bool ordered = !rational_is_valid(&one) || rational_compare(&one, &other) <= 0;
    return (ToleranceBand){.value = *value,
                           .low = ordered ? one : other,
                           .high = ordered ? other : one,
                           .estimate = rational_estimate(&value->amount),
                           .rounding = rounding};
}

static ToleranceBand within(const Value *value, uint64_t thousandths) {
    return between(value, rational_scale(&value->amount, 1000 - thousandths, 1000),
                   rational_scale(&value->amount, 1000 + thousandths, 1000), true);
}

ToleranceBand tolerance_right(const Value *value, const Tolerance *tolerance) {
    if (tolerance->kind == TOLERANCE_USUAL) {
        return within(value, TOLERANCE_RIGHT_WITHIN);
    }
    const Rational *amount = &tolerance->amount.amount;
    if (tolerance->kind == TOLERANCE_FACTOR) {
        return between(value, rational_divide(&value->amount, amount),
                       rational_multiply(&value->amount, amount), false);
    }
    const Rational slack =
        tolerance->kind == TOLERANCE_SHARE ? rational_multiply(&value->amount, amount) : *amount;
    return between(value, rational_subtract(&value->amount, &slack),
                   rational_add(&value->amount, &slack), false);
}

/* Whether the key rounds to a number whose significant digits are `digits`. A tie goes either
 * way. */
static bool rounds_to(const ToleranceBand *band, const Value *value, uint64_t digits) {
    const double widest = 0.06; /* two digits are at most 5% from what they round */
    if (fabs(rational_estimate(&value->amount) - band->estimate) > widest * fabs(band->estimate) ||
        digits > UINT64_MAX / 32 ||
        rational_sign(&value->amount) != rational_sign(&band->value.amount)) {
        return false;
    }
    /* Below 10, 100... the digits are ten times as fine: 96 is not 100 to two digits. */
    uint64_t leading = digits;
    while (leading % 10 == 0) {
        leading /= 10;
    }
    const Rational size = rational_abs(&value->amount);
    const Rational key = rational_abs(&band->value.amount);
    const Rational low = rational_scale(&size, 20 * digits - (leading == 1 ? 1 : 10), 20 * digits);
    const Rational high = rational_scale(&size, 2 * digits + 1, 2 * digits);
    return rational_is_valid(&low) && rational_is_valid(&high) &&
           rational_compare(&low, &key) <= 0 && rational_compare(&key, &high) <= 0;
}

/* 163.84 kB does round to 160 kB, but whoever gives that for 160 KiB has mixed the families up. */
static bool is_family_slip(const ToleranceBand *band, const Value *value) {
    if (value->prefix == 0) {
        return false;
    }
    const Value swapped = quantity_swap_family(value);
    return rational_is_valid(&swapped.amount) &&
           rational_compare(&swapped.amount, &band->value.amount) == 0;
}

bool tolerance_accepts(const ToleranceBand *band, const Value *value, uint64_t digits) {
    if (!quantity_alike(value, &band->value) || !rational_is_valid(&value->amount) ||
        !rational_is_valid(&band->value.amount)) {
        return false;
    }
    if (rational_compare(&band->low, &value->amount) <= 0 &&
        rational_compare(&value->amount, &band->high) <= 0) {
        return true;
    }
    return band->rounding && digits != 0 && rounds_to(band, value, digits) &&
           !is_family_slip(band, value);
}

bool tolerance_shows_mistake(const Value *mistaken, const Value *value, uint64_t digits) {
    const double well_inside = 0.9 * TOLERANCE_MISTAKEN_WITHIN / 1000;
    const double share = rational_estimate(&value->amount) / rational_estimate(&mistaken->amount);
    if (fabs(share - 1) < well_inside) {
        return quantity_alike(value, mistaken);
    }
    const ToleranceBand band = within(mistaken, TOLERANCE_MISTAKEN_WITHIN);
    return tolerance_accepts(&band, value, digits);
}
