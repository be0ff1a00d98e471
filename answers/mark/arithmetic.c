#include "answers/mark/arithmetic.h"

#include <math.h>

/* As shares of a result: what rounded operands may cost it, and the most that a round number may be
 * out by. */
static const double rounded_operands = 0.01;
static const double roundest = 0.05;

enum { LARGEST_PREFIX = 4 };

/* How far a result may be from its sum, as a share of itself. Its last digit may be cut off, and
 * the zeros that end a whole number may stand for other digits. */
static double slack_of(const Shown *result) {
    const double size = fabs(result->typed);
    double place = result->place;
    while (place >= 1 && place < size && fmod(size, 10 * place) == 0) {
        place *= 10;
    }
    const double as_written = result->place < 1 ? result->place / size : 0;
    return MAX(MAX(as_written, rounded_operands), MIN(place / 2 / size, roundest));
}

static bool is_power(double ratio, double base, double slack) {
    return fabs(pow(base, round(log(ratio) / log(base))) / ratio - 1) <= slack;
}

static bool has_binary_unit(const Working *working, const Sum *sum) {
    for (guint i = sum->first; i <= sum->result; i++) {
        if (working_figure(working, i)->value.family == FAMILY_BINARY) {
            return true;
        }
    }
    return false;
}

/* Whether 1024s explain the ratio of a result to its sum. A wrong digit often makes the same few
 * percent, so the result must be just that, or be that to three digits: 13e9 * 2 = 24.2 GB is a
 * size in GiB, but 7 * 2 = 13 GB is a wrong sum. */
static bool is_binary_change(const Working *working, const Sum *sum, double ratio, double base) {
    const double exactly = 0.001;
    const Shown *result = working_figure(working, sum->result);
    const bool is_size = result->value.dimension.bytes != 0;
    const bool is_binary = has_binary_unit(working, sum);
    const double last_digit = result->place / fabs(result->typed);
    const double slack = last_digit <= 0.01 ? MAX(last_digit, exactly) : exactly;
    for (int power = -LARGEST_PREFIX; power <= LARGEST_PREFIX; power++) {
        const double rest = ratio / pow(1024, power);
        const bool may_be_scaled = is_binary || (power < 0 && is_size);
        /* "6.74 / 128 = 55,000 tokens" is in GiB and KiB. */
        const bool is_in_own_units = (is_binary || !is_size) && fabs(rest - 1) <= slack_of(result);
        if (is_in_own_units || (may_be_scaled && is_power(rest, base, slack))) {
            return true;
        }
    }
    return false;
}

static bool is_factor(double ratio, double factor, double base) {
    return is_power(ratio * factor, base, rounded_operands) ||
           is_power(ratio / factor, base, rounded_operands);
}

/* Bits to bytes, or seconds to minutes or hours, for a sum that does not say which it is in. */
static bool is_other_change(const Shown *whole, const Shown *result, double ratio, double base) {
    const Dimension dimension = result->value.dimension;
    if (!quantity_is_plain(&whole->value) ||
        (dimension.bytes == 0 && dimension.money == 0 && dimension.seconds <= 0)) {
        return false;
    }
    return dimension.bytes != 0 ? is_factor(ratio, 8, base)
                                : is_factor(ratio, 60, base) || is_factor(ratio, 3600, base);
}

/* Any power of `base` is taken for a change of unit. */
static bool comes_to(const Working *working, const Sum *sum, const Shown *whole, double base) {
    const Shown *result = working_figure(working, sum->result);
    const bool is_rounded_to_whole = result->place >= 1 && fabs(result->typed - whole->typed) < 1;
    const double ratios[] = {result->amount / whole->amount, result->typed / whole->amount,
                             result->typed / whole->typed};
    for (size_t i = 0; i < G_N_ELEMENTS(ratios); i++) {
        /* The first would take 27 for 25 GiB, which is 26.8e9 bytes. */
        const bool may_be_decimal = i > 0 || result->value.family != FAMILY_BINARY;
        if ((may_be_decimal && is_power(ratios[i], base, slack_of(result))) ||
            is_binary_change(working, sum, ratios[i], base) ||
            is_other_change(whole, result, ratios[i], base)) {
            return true;
        }
    }
    /* "14 GB + 32 GiB = 46 GB" */
    const double to_unmixed = whole->unmixed != 0 ? result->typed / whole->unmixed : 0;
    const bool mixes_families =
        to_unmixed > 0 && (is_power(to_unmixed, base, slack_of(result)) ||
                           is_binary_change(working, sum, to_unmixed, base));
    return is_rounded_to_whole || mixes_families;
}

static bool is_wrong(const Working *working, const Sum *sum, double base) {
    const Shown *whole = working_figure(working, sum->whole);
    const bool is_comparable =
        working_figure(working, sum->result)->typed / whole->typed > 0 && whole->typed != 0;
    /* The result of "5 ms + 4 MB / 400 GB/s = 0.01 ms" is that of its last part. */
    const Shown *last = sum->whole > sum->first ? whole - 1 : whole;
    return is_comparable && !comes_to(working, sum, whole, base) &&
           !(last->as == SHOWN_IMPLIED && comes_to(working, sum, last, base));
}

bool arithmetic_is_wrong(const Working *working, const Sum *sum) {
    return is_wrong(working, sum, 10);
}

bool arithmetic_misplaces_point(const Working *working, const Sum *sum) {
    return is_wrong(working, sum, 1000) && !is_wrong(working, sum, 10);
}

size_t arithmetic_errors(const Working *working, const Sum *sum, double *errors) {
    static const double units[] = {1, 100, 1e3, 1e6, 1e9, 1e12, 0x1p10, 0x1p20, 0x1p30};
    const double largest = 30;
    const Shown *whole = working_figure(working, sum->whole);
    const Shown *result = working_figure(working, sum->result);
    size_t count = 0;
    errors[count++] = result->amount / whole->amount;
    if (quantity_alike(&whole->value, &result->value) && !quantity_is_plain(&whole->value)) {
        return count;
    }
    G_STATIC_ASSERT(2 * G_N_ELEMENTS(units) < ARITHMETIC_MOST_ERRORS);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(units); i++) {
        const double unit = i % 2 == 0 ? units[i / 2] : 1 / units[i / 2];
        errors[count] = result->typed * unit / whole->amount;
        count += errors[count] < largest && errors[count] > 1 / largest;
    }
    return count;
}
