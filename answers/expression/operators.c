#include "answers/expression/operators.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_DIMENSION_POWER = 9 };

static const Span nowhere = {0, 0};

static Counted combine_counted(Counted left, Counted right, int sign) {
    const int power = right.power * sign;
    if (left.noun == right.noun) {
        const int sum =
            CLAMP(left.power + power, -LARGEST_DIMENSION_POWER, LARGEST_DIMENSION_POWER);
        return (Counted){sum != 0 ? left.noun : NOUN_NONE, (int8_t)sum};
    }
    return left.power == 0 || (left.power < 0 && power > 0) ? (Counted){right.noun, (int8_t)power}
                                                            : left;
}

/* False if a power gets too large. */
static bool add_powers(Dimension *sum, const Dimension *other, int sign) {
    if (dimension_is_none(*other)) {
        return true;
    }
    if (sign > 0 && dimension_is_none(*sum)) {
        *sum = *other;
        return true;
    }
    Dimension result = *sum;
    Dimension excess;
    for (size_t i = 0; i < G_N_ELEMENTS(result.powers); i++) {
        const int8_t power = (int8_t)(result.powers[i] + other->powers[i] * (int8_t)sign);
        result.powers[i] = power;
        excess.powers[i] =
            (int8_t)((power < -LARGEST_DIMENSION_POWER) | (power > LARGEST_DIMENSION_POWER));
    }
    *sum = result;
    return dimension_is_none(excess);
}

/* Gives `left` the dimension of its product with `right`, or, if `sign` is -1, of its quotient. */
static bool combine_dimensions(Value *left, const Value *right, int sign, ExpressionError *error) {
    const bool had_bytes = left->dimension.bytes == 1;
    const bool fits = add_powers(&left->dimension, &right->dimension, sign);
    left->units = left->units != NULL ? left->units : right->units;
    left->counted = combine_counted(left->counted, right->counted, sign);
    if (left->dimension.bytes != 1 || !had_bytes) {
        const bool from_right = left->dimension.bytes == 1 && right->dimension.bytes == 1;
        left->family = from_right ? right->family : FAMILY_NONE;
        left->prefix = from_right ? right->prefix : 0;
    }
    return fits || error_set(error, nowhere, "too many units are multiplied together");
}

static bool raise_dimension(Value *base, double exponent, ExpressionError *error) {
    for (size_t i = 0; i < G_N_ELEMENTS(base->dimension.powers); i++) {
        const double power = base->dimension.powers[i] * exponent;
        if (fabs(power) > LARGEST_DIMENSION_POWER) {
            return error_set(error, nowhere, "too many units are multiplied together");
        }
        if (fabs(power - round(power)) > 1e-9) {
            return error_set(error, nowhere, "%s has no such root", quantity_kind(base));
        }
        base->dimension.powers[i] = (int8_t)lround(power);
    }
    if (exponent != 1) {
        base->family = FAMILY_NONE;
        base->prefix = 0;
        base->counted =
            exponent == -1 ? combine_counted((Counted){0, 0}, base->counted, -1) : (Counted){0, 0};
    }
    return true;
}

static long clamped(const Rational *whole) {
    const double size = rational_estimate(whole);
    return (long)CLAMP(size, -RATIONAL_BITS - 1, RATIONAL_BITS + 1);
}

/* Exact if the result is a fraction; otherwise to the 15 digits of a double. */
static bool take_power(Value *base, const Value *exponent, ExpressionError *error) {
    if (!quantity_is_plain(exponent)) {
        return error_set(error, nowhere, "a power must be a plain number");
    }
    const Rational *power = &exponent->amount;
    if (rational_sign(power) < 0 && rational_sign(&base->amount) == 0) {
        return error_set(error, nowhere, "this divides by zero");
    }
    if (rational_is_whole(power)) {
        base->amount = rational_power(&base->amount, clamped(power));
    } else if (rational_sign(&base->amount) < 0) {
        return error_set(error, nowhere, "a negative number has no root here");
    } else {
        const Rational degree = rational_denominator(power);
        const Rational times = rational_multiply(power, &degree);
        const Rational root = rational_root(&base->amount, (unsigned long)clamped(&degree));
        base->amount = rational_is_valid(&root)
                           ? rational_power(&root, clamped(&times))
                           : rational_of_double(
                                 pow(rational_estimate(&base->amount), rational_estimate(power)));
    }
    return raise_dimension(base, rational_estimate(power), error);
}

/* Exact for a whole power of the base. */
static bool take_logarithm(Operator op, Value *number, ExpressionError *error) {
    if (!quantity_is_plain(number) || rational_sign(&number->amount) <= 0) {
        return error_set(error, nowhere, "a logarithm takes a plain number above zero");
    }
    const double estimate = rational_estimate(&number->amount);
    if (op == OP_LN) {
        *number = quantity_plain(rational_of_double(log(estimate)));
        return true;
    }
    const double result = op == OP_LOG2 ? log2(estimate) : log10(estimate);
    const Rational base = rational_of(op == OP_LOG2 ? 2 : 10, 1);
    const Rational nearest = rational_power(&base, lround(result));
    const int order = rational_is_valid(&nearest) ? rational_compare(&number->amount, &nearest) : 1;
    /* The logarithm of 2^60 + 1 must not come out as just 60. */
    const double nudged = result == round(result) ? result + order * 1e-13 : result;
    *number = quantity_plain(rational_of_double(order == 0 ? round(result) : nudged));
    return true;
}

static bool is_plain_zero(const Value *value) {
    return quantity_is_plain(value) && rational_sign(&value->amount) == 0;
}

static bool holds(Operator op, int order) {
    return (order < 0 && (op == OP_LESS || op == OP_AT_MOST || op == OP_UNEQUAL)) ||
           (order > 0 && (op == OP_GREATER || op == OP_AT_LEAST || op == OP_UNEQUAL)) ||
           (order == 0 && (op == OP_AT_MOST || op == OP_AT_LEAST || op == OP_EQUAL));
}

static const char *verb_for(Operator op) {
    if (op == OP_ADD) {
        return "added to";
    }
    return op == OP_SUBTRACT ? "taken from" : "compared with";
}

/* Sums and comparisons: both sides must be of one kind, though a plain 0 is of any. */
static bool apply_to_alike(Operator op, Value *left, const Value *right, ExpressionError *error) {
    if (is_plain_zero(left)) {
        left->dimension = right->dimension;
        left->units = right->units;
    } else if (!quantity_alike(left, right) && !is_plain_zero(right)) {
        return error_set(error, nowhere, "%s cannot be %s %s", quantity_kind(right), verb_for(op),
                         quantity_kind(left));
    }
    if (op == OP_ADD || op == OP_SUBTRACT) {
        left->amount =
            (op == OP_ADD ? rational_add : rational_subtract)(&left->amount, &right->amount);
        left->prefix =
            left->prefix == right->prefix && left->family == right->family ? left->prefix : 0;
        left->family = left->family != FAMILY_NONE ? left->family : right->family;
        return true;
    }
    const int order = rational_compare(&left->amount, &right->amount);
    if (op != OP_MIN && op != OP_MAX) {
        *left = quantity_boolean(holds(op, order));
    } else if (op == OP_MIN ? order > 0 : order < 0) {
        const Dimension dimension = left->dimension;
        const Units *units = left->units;
        *left = *right;
        left->dimension = dimension;
        left->units = units;
    }
    return true;
}

static bool round_to_digits(Value *number, const Value *digits, ExpressionError *error) {
    enum { MOST_DIGITS = 30 };
    const double count = rational_estimate(&digits->amount);
    if (!quantity_is_plain(digits) || !rational_is_whole(&digits->amount) || count < 1 ||
        count > MOST_DIGITS) {
        return error_set(error, nowhere, "round takes from 1 to %d significant digits",
                         MOST_DIGITS);
    }
    number->amount = rational_round(&number->amount, (long)count);
    return true;
}

static bool round_to_whole(Operator op, Value *number, ExpressionError *error) {
    if (!quantity_is_plain(number)) {
        return error_set(error, nowhere, "only a plain number can be made whole, and this is %s",
                         quantity_kind(number));
    }
    Rational *amount = &number->amount;
    if (op == OP_CEIL) {
        *amount = rational_negate(amount);
    }
    *amount = rational_floor(amount);
    if (op == OP_CEIL) {
        *amount = rational_negate(amount);
    } else if (op == OP_POWER_OF_TWO) {
        const Rational limit = *amount;
        *amount = rational_of(0, 1);
        for (Rational power = rational_of(1, 1);
             rational_is_valid(&power) && rational_compare(&power, &limit) <= 0;
             power = rational_scale(&power, 2, 1)) {
            *amount = power;
        }
    }
    return true;
}

static bool apply_to_numbers(Operator op, Value *left, const Value *right, ExpressionError *error) {
    switch (op) {
    case OP_MULTIPLY:
        rational_multiply_by(&left->amount, &right->amount);
        return combine_dimensions(left, right, 1, error);
    case OP_DIVIDE:
        if (rational_sign(&right->amount) == 0) {
            return error_set(error, nowhere, "this divides by zero");
        }
        rational_divide_by(&left->amount, &right->amount);
        return combine_dimensions(left, right, -1, error);
    case OP_POWER:
        return take_power(left, right, error);
    case OP_SQRT:
        return take_power(left, &(Value){.amount = rational_of(1, 2)}, error);
    case OP_LOG2:
    case OP_LOG10:
    case OP_LN:
        return take_logarithm(op, left, error);
    case OP_EXP:
        left->amount = rational_of_double(exp(rational_estimate(&left->amount)));
        return quantity_is_plain(left) || error_set(error, nowhere, "exp takes a plain number");
    case OP_ROUND:
        return round_to_digits(left, right, error);
    case OP_NEGATE:
    case OP_ABS:
        left->amount = (op == OP_ABS ? rational_abs : rational_negate)(&left->amount);
        return true;
    case OP_FLOOR:
    case OP_CEIL:
    case OP_POWER_OF_TWO:
        return round_to_whole(op, left, error);
    default:
        return apply_to_alike(op, left, right, error);
    }
}

bool operator_apply(Operator op, Value *left, const Value *right, ExpressionError *error) {
    right = operator_is_unary(op) ? left : right;
    const bool logical = op == OP_AND || op == OP_OR || op == OP_NOT;
    if (!logical && left->kind == VALUE_NUMBER && right->kind == VALUE_NUMBER) {
        return apply_to_numbers(op, left, right, error) &&
               (rational_is_valid(&left->amount) ||
                error_set(error, nowhere, "the result is too large or has too many digits"));
    }
    if (left->kind == VALUE_NA || right->kind == VALUE_NA) {
        *left = quantity_na();
        return true;
    }
    if ((op == OP_EQUAL || op == OP_UNEQUAL) && left->kind == right->kind) {
        const bool same =
            left->label == right->label && quantity_is_true(left) == quantity_is_true(right);
        *left = quantity_boolean(same == (op == OP_EQUAL));
        return true;
    }
    const ValueKind needed = logical ? VALUE_BOOLEAN : VALUE_NUMBER;
    if (left->kind != needed || right->kind != needed) {
        return error_set(error, nowhere, "%s is needed here, not %s",
                         logical ? "yes or no" : "a number",
                         quantity_kind(left->kind != needed ? left : right));
    }
    const bool a = quantity_is_true(left);
    const bool b = quantity_is_true(right);
    const bool joined = op == OP_AND ? a && b : a || b;
    *left = quantity_boolean(op == OP_NOT ? !a : joined);
    return true;
}

bool operator_near_edge(Operator op, const Value *left, const Value *right) {
    const double margin = 0.03;
    const double large_count = 1000; /* beyond it, one more or less is within any tolerance */
    const bool compares = op >= OP_LESS && op <= OP_AT_LEAST && right->kind == VALUE_NUMBER;
    if (left->kind != VALUE_NUMBER ||
        !(compares || op == OP_FLOOR || op == OP_CEIL || op == OP_POWER_OF_TWO)) {
        return false;
    }
    const double a = rational_estimate(&left->amount);
    if (op == OP_FLOOR || op == OP_CEIL) {
        return a < large_count && fabs(a - round(a)) < 0.1;
    }
    if (op == OP_POWER_OF_TWO) {
        return a >= 1 && fabs(a / exp2(round(log2(a))) - 1) < margin;
    }
    /* Two small counts, as in batch > 1, are never rounded. */
    const double b = rational_estimate(&right->amount);
    const bool counts = quantity_is_plain(left) && rational_is_whole(&left->amount) &&
                        rational_is_whole(&right->amount) && a < large_count;
    return !counts && fabs(a - b) < margin * MAX(fabs(a), fabs(b));
}
