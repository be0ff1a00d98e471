/* What the operators and functions of the expression language do to values. */
#ifndef ANSWERS_EXPRESSION_OPERATORS_H
#define ANSWERS_EXPRESSION_OPERATORS_H

#include "answers/expression/error.h"
#include "answers/value/quantity.h"

typedef enum {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_POWER,
    OP_MIN,
    OP_MAX,
    OP_ROUND, /* to so many significant digits */
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AND,
    OP_OR,
    /* The rest take one operand. */
    OP_NOT,
    OP_NEGATE,
    OP_ABS,
    OP_SQRT,
    OP_LOG2,
    OP_LOG10,
    OP_LN,
    OP_EXP,
    OP_FLOOR,
    OP_CEIL,
    OP_POWER_OF_TWO, /* the largest that is not above the operand */
} Operator;

static inline bool operator_is_unary(Operator op) {
    return op >= OP_NOT;
}

/* Replaces `left` with the result. `right` is ignored by a unary operator. n/a propagates. On
 * failure the error has a message, and the caller knows the span. */
bool operator_apply(Operator op, Value *left, const Value *right, ExpressionError *error);

/* True when rounding the operands as a person would could turn the result another way. */
bool operator_near_edge(Operator op, const Value *left, const Value *right);

#endif
