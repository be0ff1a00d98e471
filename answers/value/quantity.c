#include "answers/value/quantity.h"

#include "answers/base/text.h"

#include <glib.h>

static const struct {
    Dimension dimension;
    const char *words;
} kinds[] = {
    {{.bytes = 0}, "a plain number"},
    {{.bytes = 1}, "a size"},
    {{.seconds = 1}, "a time"},
    {{.seconds = -1}, "a rate"},
    {{.bytes = 1, .seconds = -1}, "a bandwidth"},
    {{.flop = 1}, "an amount of compute"},
    {{.flop = 1, .seconds = -1}, "a compute rate"},
    {{.flop = 1, .bytes = -1}, "compute per byte"},
    {{.money = 1}, "money"},
    {{.money = 1, .seconds = -1}, "money per time"},
    {{.energy = 1}, "an energy"},
    {{.energy = 1, .seconds = -1}, "a power"},
};

Value quantity_label(const char *label) {
    return (Value){.kind = VALUE_LABEL, .label = text_intern(label)};
}

Value quantity_na(void) {
    return (Value){.kind = VALUE_NA};
}

bool quantity_inverse(const Value *left, const Value *right) {
    Dimension product;
    for (size_t i = 0; i < G_N_ELEMENTS(product.powers); i++) {
        product.powers[i] = (int8_t)(left->dimension.powers[i] + right->dimension.powers[i]);
    }
    return !quantity_is_plain(left) && dimension_is_none(product);
}

Value quantity_swap_family(const Value *size) {
    uint64_t decimal = 1;
    uint64_t binary = 1;
    for (uint8_t i = 0; i < size->prefix; i++) {
        decimal *= 125; /* 1000 : 1024 */
        binary *= 128;
    }
    Value other = *size;
    const bool to_binary = size->family == FAMILY_DECIMAL;
    other.family = to_binary ? FAMILY_BINARY : FAMILY_DECIMAL;
    other.amount = to_binary ? rational_scale(&size->amount, binary, decimal)
                             : rational_scale(&size->amount, decimal, binary);
    return other;
}

const char *quantity_kind(const Value *value) {
    static const char *const others[] = {
        [VALUE_BOOLEAN] = "yes or no", [VALUE_LABEL] = "a word", [VALUE_NA] = "n/a"};
    if (value->kind != VALUE_NUMBER) {
        return others[value->kind];
    }
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (dimension_equal(kinds[i].dimension, value->dimension)) {
            return kinds[i].words;
        }
    }
    return "a quantity of another kind";
}

uint64_t quantity_hash(const Value *value) {
    const uint64_t *halves = value->dimension.halves;
    const uint64_t kind = (halves[0] * 31 + halves[1]) * 31 + value->kind;
    return (rational_hash(&value->amount) ^ (uintptr_t)value->label) + kind;
}
