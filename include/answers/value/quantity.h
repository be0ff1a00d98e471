/* Values: exact quantities that know their dimension, and the few things that are not numbers. */
#ifndef ANSWERS_VALUE_QUANTITY_H
#define ANSWERS_VALUE_QUANTITY_H

#include "answers/value/rational.h"

#include <string.h>

enum { DIMENSION_BUILT_IN = 5, DIMENSION_OWN = 11 };

/* Exponents of the base units. Tokens and parameters are plain counts. */
typedef union {
    struct {
        int8_t bytes;
        int8_t flop;
        int8_t money;
        int8_t energy;
        int8_t seconds;
        int8_t own[DIMENSION_OWN]; /* those that a drill declares */
    };
    int8_t powers[DIMENSION_BUILT_IN + DIMENSION_OWN];
    uint64_t halves[2]; /* to compare them all at once */
} Dimension;

typedef enum {
    NOUN_NONE,
    NOUN_TOKEN,
    NOUN_WORD,
    NOUN_PARAMETER,
    NOUN_VALUE,
    NOUN_LAYER,
    NOUN_HEAD,
    NOUN_CARD,
    NOUN_STEP,
    NOUN_REQUEST
} Noun;

/* What a number counts, as far as that is known: tokens to the power 1 for tok/s, and -1 for
 * ms/token. It never makes arithmetic fail; it tells tok/s from words/s. */
typedef struct {
    uint8_t noun; /* a Noun */
    int8_t power;
} Counted;

typedef struct Units Units;

/* Whether a size is shown in powers of 1000 or of 1024. It never changes the amount. */
typedef enum { FAMILY_NONE, FAMILY_DECIMAL, FAMILY_BINARY } Family;

typedef enum { VALUE_NUMBER, VALUE_BOOLEAN, VALUE_LABEL, VALUE_NA } ValueKind;

typedef struct {
    Rational amount;    /* in base units; 0 or 1 for a boolean */
    const char *label;  /* interned */
    const Units *units; /* that name its own dimensions; NULL if it has never had one */
    ValueKind kind;
    Family family;
    Dimension dimension;
    Counted counted;
    uint8_t prefix; /* of a size as written or shown: 1 for kB and KiB, 2 for MB and MiB... */
} Value;

Value quantity_label(const char *label);
Value quantity_na(void);

/* True for a time and a rate, or any other pair whose product is plain. */
bool quantity_inverse(const Value *left, const Value *right);
/* The size with the same number in the other family: 14 GiB for 14 GB. Needs a prefix. */
Value quantity_swap_family(const Value *size);
/* "a size", "a time", "yes or no"... */
const char *quantity_kind(const Value *value);
uint64_t quantity_hash(const Value *value);

static inline bool dimension_equal(Dimension a, Dimension b) {
    return ((a.halves[0] ^ b.halves[0]) | (a.halves[1] ^ b.halves[1])) == 0;
}

static inline bool dimension_is_none(Dimension dimension) {
    return (dimension.halves[0] | dimension.halves[1]) == 0;
}

/* The thing that it counts, as in tok or tok/s; NOUN_NONE for ms/token. */
static inline Noun quantity_noun(const Value *value) {
    return value->counted.power > 0 ? (Noun)value->counted.noun : NOUN_NONE;
}

/* Makes `*value` a plain number. An initialiser would first clear the amount, which is slow. */
static inline void quantity_set_plain(Value *value, const Rational *amount) {
    rational_copy(&value->amount, amount);
    value->label = NULL;
    value->units = NULL;
    value->kind = VALUE_NUMBER;
    value->family = FAMILY_NONE;
    value->dimension = (Dimension){.bytes = 0};
    value->counted = (Counted){NOUN_NONE, 0};
    value->prefix = 0;
}

static inline Value quantity_plain(Rational amount) {
    Value value;
    quantity_set_plain(&value, &amount);
    return value;
}

static inline Value quantity_boolean(bool truth) {
    static const Value truths[] = {{.amount = {0, 1, {0}, {1}}, .kind = VALUE_BOOLEAN},
                                   {.amount = {1, 1, {1}, {1}}, .kind = VALUE_BOOLEAN}};
    return truths[truth];
}

static inline bool quantity_is_true(const Value *value) {
    return value->kind == VALUE_BOOLEAN && rational_sign(&value->amount) != 0;
}

/* True for a number without a dimension. */
static inline bool quantity_is_plain(const Value *value) {
    return value->kind == VALUE_NUMBER && dimension_is_none(value->dimension);
}

/* True when both are numbers of one dimension. */
static inline bool quantity_alike(const Value *left, const Value *right) {
    return left->kind == VALUE_NUMBER && right->kind == VALUE_NUMBER &&
           dimension_equal(left->dimension, right->dimension);
}

#endif
