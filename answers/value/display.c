#include "answers/value/display.h"

#include "answers/base/text.h"
#include "answers/value/units.h"

#include <float.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { EXACT_DIGITS = 6, MOST_WHOLE_DIGITS = 15, MOST_LEADING_ZEROS = 6 };

/* A unit to show values in by default, from `least` of it up. */
typedef struct {
    const char *unit;
    const char *per; /* or NULL */
    uint64_t least;
} Rung;

/* Within a dimension, from the largest down. Sizes go by their family instead. */
// clang-format off
static const Rung ladder[] = {
    {"years", NULL, 2}, {"days", NULL, 2}, {"h", NULL, 2}, {"min", NULL, 10}, {"s", NULL, 1},
    {"ms", NULL, 1}, {"µs", NULL, 1}, {"ns", NULL, 0},
    {"FLOP", NULL, UINT64_MAX}, {"EFLOP", NULL, 1}, {"PFLOP", NULL, 10}, {"TFLOP", NULL, 1},
    {"GFLOP", NULL, 1}, {"FLOP", NULL, 0},
    {"EFLOP", "s", 1}, {"PFLOP", "s", 10}, {"TFLOP", "s", 1}, {"GFLOP", "s", 0},
    {"FLOP", "byte", 0},
    {"GW", NULL, 1}, {"MW", NULL, 1}, {"kW", NULL, 1}, {"W", NULL, 1}, {"mW", NULL, 0},
    {"GWh", NULL, 1}, {"MWh", NULL, 1}, {"kWh", NULL, 1}, {"kJ", NULL, 1}, {"J", NULL, 1},
    {"mJ", NULL, 1}, {"µJ", NULL, 1}, {"nJ", NULL, 1}, {"pJ", NULL, 0},
    {"USD", "h", 0}, {"USD", "kWh", 0},
};
// clang-format on

static bool is_size_or_bandwidth(const Value *value) {
    static const Dimension kinds[] = {{.bytes = 1}, {.bytes = 1, .seconds = -1}};
    return value->kind == VALUE_NUMBER && value->dimension.bytes == 1 &&
           dimension_equal(value->dimension, kinds[value->dimension.seconds != 0]);
}

static bool applies(const Unit *usual, const Value *value) {
    return usual != NULL && usual->text != NULL && quantity_alike(&usual->size, value);
}

void display_settle(Value *value, const Unit *usual) {
    if (!is_size_or_bandwidth(value) || value->prefix != 0) {
        return;
    }
    if (applies(usual, value) && usual->size.prefix == 0) {
        return;
    }
    if (value->family == FAMILY_NONE) {
        value->family = applies(usual, value) ? usual->size.family : FAMILY_DECIMAL;
    }
    const double bytes = fabs(rational_estimate(&value->amount));
    while (value->prefix < UNITS_LARGEST_PREFIX &&
           bytes >= (double)units_size_bytes(value->family, (uint8_t)(value->prefix + 1))) {
        value->prefix++;
    }
    if (value->prefix == 0) {
        value->family = FAMILY_NONE;
    }
}

/* Base units with their powers, for a dimension that has no name: "B^2/s". */
static const char *base_units(const Value *value) {
    const int8_t *powers = value->dimension.powers;
    const bool is_rate = dimension_equal(value->dimension, (Dimension){.seconds = -1});
    const Noun noun = is_rate ? quantity_noun(value) : NOUN_NONE;
    g_autoptr(GString) text = g_string_new(noun == NOUN_TOKEN ? "tok" : units_noun(noun));
    for (int sign = 1; sign >= -1; sign -= 2) {
        for (size_t i = 0; i < G_N_ELEMENTS(value->dimension.powers); i++) {
            if (powers[i] * sign > 0) {
                const char *times = text->len > 0 ? " × 1 " : "";
                g_string_append(text, sign < 0 ? "/" : times);
                g_string_append(text, units_base_symbol(value->units, i));
            }
            if (powers[i] * sign > 1) {
                g_string_append_printf(text, "^%d", abs(powers[i]));
            }
        }
    }
    return text_intern(text->str);
}

static Unit rungs[G_N_ELEMENTS(ladder)];

static void measure_ladder(void) {
    for (size_t i = 0; i < G_N_ELEMENTS(ladder); i++) {
        const Rung *rung = &ladder[i];
        g_autofree char *text = g_strjoin("/", rung->unit, rung->per, NULL);
        Value *size = &rungs[i].size;
        rungs[i] =
            (Unit){text_intern(text), units_find(NULL, rung->unit, strlen(rung->unit))->size};
        const Value *per =
            rung->per != NULL ? &units_find(NULL, rung->per, strlen(rung->per))->size : NULL;
        for (size_t j = 0; per != NULL && j < DIMENSION_BUILT_IN; j++) {
            size->dimension.powers[j] =
                (int8_t)(size->dimension.powers[j] - per->dimension.powers[j]);
        }
        size->amount = per != NULL ? rational_divide(&size->amount, &per->amount) : size->amount;
    }
}

/* The rung for the value's size; NULL if its dimension has none. Zero takes the one of size 1. */
static const Unit *find_rung(const Value *value) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, measure_ladder);
    const double size =
        rational_sign(&value->amount) != 0 ? fabs(rational_estimate(&value->amount)) : 1;
    for (size_t i = 0; i < G_N_ELEMENTS(ladder); i++) {
        if (quantity_alike(&rungs[i].size, value) &&
            size >= (double)ladder[i].least * rational_estimate(&rungs[i].size.amount)) {
            return &rungs[i];
        }
    }
    return NULL;
}

/* The largest of a drill's own units that is not above the value, else its smallest; or NULL. */
static const UnitWord *find_own_unit(const Value *value) {
    const double size = fabs(rational_estimate(&value->amount));
    const UnitWord *best = NULL;
    double least = HUGE_VAL;
    for (guint i = 0; value->units != NULL && i < value->units->words->len; i++) {
        const UnitWord *unit = value->units->words->pdata[i];
        const double number = size / rational_estimate(&unit->size.amount);
        const double awkwardness = number >= 1 ? log(number) : 1000 - log(number + DBL_MIN);
        if (quantity_alike(&unit->size, value) && awkwardness < least) {
            best = unit;
            least = awkwardness;
        }
    }
    return best;
}

static const char *size_texts[2][UNITS_LARGEST_PREFIX + 1][2];

static void spell_sizes(void) {
    for (int binary = 0; binary < 2; binary++) {
        for (int prefix = 0; prefix <= UNITS_LARGEST_PREFIX; prefix++) {
            const char *symbol =
                prefix == 0
                    ? "bytes"
                    : units_size_symbol(binary ? FAMILY_BINARY : FAMILY_DECIMAL, (uint8_t)prefix);
            g_autofree char *rate = g_strconcat(symbol, "/s", NULL);
            size_texts[binary][prefix][0] = text_intern(symbol);
            size_texts[binary][prefix][1] = text_intern(rate);
        }
    }
}

static const char *size_text(const Value *size) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, spell_sizes);
    return size_texts[size->family == FAMILY_BINARY][size->prefix][size->dimension.seconds != 0];
}

Unit display_unit(const Value *value, const Unit *usual) {
    Unit unit = {.size = *value};
    display_settle(&unit.size, usual);
    if (applies(usual, value) && unit.size.prefix == 0 && usual->size.prefix == 0) {
        return *usual;
    }
    if (is_size_or_bandwidth(value)) {
        unit.text = size_text(&unit.size);
        unit.size.amount = rational_of(units_size_bytes(unit.size.family, unit.size.prefix), 1);
        return unit;
    }
    if (quantity_is_plain(value)) {
        return (Unit){NULL, quantity_plain(rational_of(1, 1))};
    }
    const Unit *rung = find_rung(value);
    const UnitWord *own = find_own_unit(value);
    if (rung != NULL || own != NULL) {
        return rung != NULL ? *rung : (Unit){own->text, own->size};
    }
    unit.text = base_units(value);
    unit.size.amount = rational_of(1, 1);
    return unit;
}

/* Writes digits x 10^-decimals, with commas in the whole part and no zeros ending the rest. Gives
 * the end. */
static char *write_digits(char *at, const char *digits, long decimals) {
    long length = (long)strlen(digits);
    const long whole = length - decimals;
    for (long i = 0; i < whole; i++) {
        if (i > 0 && (whole - i) % 3 == 0) {
            *at++ = ',';
        }
        *at++ = digits[i];
    }
    if (whole <= 0) {
        *at++ = '0';
    }
    while (length > MAX(whole, 0) && digits[length - 1] == '0') {
        length--;
    }
    if (length > MAX(whole, 0)) {
        *at++ = '.';
    }
    for (long i = whole; i < length && length > 0; i++) {
        *at++ = (char)(i < 0 ? '0' : digits[i]);
    }
    *at = '\0';
    return at;
}

static void append_number(GString *text, const Rational *number, long digits) {
    const long magnitude = rational_magnitude(number);
    const bool scientific = magnitude >= MOST_WHOLE_DIGITS || magnitude < -MOST_LEADING_ZEROS;
    bool is_exact = false;
    rational_nearest_shifted(number, EXACT_DIGITS - 1 - magnitude, &is_exact);
    digits = is_exact ? MAX(digits, EXACT_DIGITS) : digits;
    const long decimals = scientific ? digits - 1 : MAX(0, digits - 1 - magnitude);
    const Rational shown =
        rational_nearest_shifted(number, scientific ? decimals - magnitude : decimals, &is_exact);
    char written[200]; /* room for any Rational, with its commas */
    if (!rational_is_valid(&shown)) {
        /* At the very edge of what a Rational holds there is no room left to round in. */
        g_string_append(
            text, g_ascii_formatd(written, sizeof written, "%.4g", rational_estimate(number)));
        return;
    }
    const RationalDigits figures = rational_digits(&shown);
    const bool carries = scientific && (long)strlen(figures.text) > digits; /* 1e21, not 10e20 */
    written[0] = '-';
    const char *end =
        write_digits(written + (rational_sign(number) < 0), figures.text, decimals + carries);
    text_add(text, written, (size_t)(end - written));
    if (scientific) {
        g_string_append_printf(text, "e%ld", magnitude + carries);
    }
}

static const char *word_for(const Value *value) {
    if (value->kind == VALUE_BOOLEAN) {
        return quantity_is_true(value) ? "yes" : "no";
    }
    return value->kind == VALUE_LABEL ? value->label : "n/a";
}

void display_append_in(GString *text, const Value *value, const Unit *unit, long digits) {
    if (value->kind != VALUE_NUMBER) {
        text_append(text, word_for(value), NULL);
        return;
    }
    Rational number = rational_divide(&value->amount, &unit->size.amount);
    const char *suffix = unit->text != NULL ? unit->text : "";
    if (!rational_is_valid(&number)) {
        number = value->amount;
        suffix = base_units(value);
    }
    bool attached = suffix[0] == '\0' || suffix[0] == '%';
    if (strcmp(suffix, "params") == 0 && rational_magnitude(&number) >= 6 &&
        digits < DISPLAY_ALL_DIGITS) {
        /* Models are known by their size in billions: 7B. */
        const bool billions = rational_magnitude(&number) >= 9;
        rational_shift_by(&number, billions ? -9 : -6);
        suffix = billions ? "B" : "M";
        attached = true;
    }
    const size_t start = text->len;
    append_number(text, &number, digits);
    const bool is_singular = text->len == start + 1 && text->str[start] == '1' &&
                             (strcmp(suffix, "bytes") == 0 || strcmp(suffix, "bits") == 0);
    text_add(text, " ", !attached);
    text_add(text, suffix, strlen(suffix) - is_singular);
}

char *display_in(const Value *value, const Unit *unit, long digits) {
    GString *text = g_string_new("");
    display_append_in(text, value, unit, digits);
    return g_string_free(text, FALSE);
}

void display_append(GString *text, const Value *value, const Unit *usual) {
    const Unit unit = value->kind == VALUE_NUMBER ? display_unit(value, usual) : (Unit){0};
    /* 16,383.6 tokens must not be shown as 16,384, or the next step, 16,383, looks wrong. */
    long digits = DISPLAY_DIGITS;
    if (quantity_is_plain(value) && !rational_is_whole(&value->amount) &&
        g_strcmp0(unit.text, "tok") == 0) {
        for (Rational shown = rational_round(&value->amount, digits);
             digits < MOST_WHOLE_DIGITS && rational_is_whole(&shown);) {
            shown = rational_round(&value->amount, ++digits);
        }
    }
    display_append_in(text, value, &unit, digits);
}

char *display_value(const Value *value, const Unit *usual) {
    GString *text = g_string_new("");
    display_append(text, value, usual);
    return g_string_free(text, FALSE);
}

Rational display_unit_size(const Value *value, const Unit *usual) {
    const Unit unit = display_unit(value, usual);
    if (g_strcmp0(unit.text, "params") == 0 && rational_magnitude(&value->amount) >= 9) {
        return rational_of(1000000000, 1);
    }
    return quantity_is_plain(value) ? rational_of(1, 1) : unit.size.amount;
}

Rational display_number(const Value *value, const Unit *usual) {
    const Rational size = display_unit_size(value, usual);
    return rational_divide(&value->amount, &size);
}

Value display_rounded(const Value *value, const Unit *unit) {
    const bool is_model =
        g_strcmp0(unit->text, "params") == 0 && rational_magnitude(&value->amount) >= 6;
    const Rational number = rational_divide(&value->amount, &unit->size.amount);
    const Rational exact = rational_round(&number, EXACT_DIGITS);
    const bool is_short = rational_is_valid(&exact) && rational_compare(&exact, &number) == 0;
    const long whole_digits = is_model ? 0 : rational_magnitude(&number) + 1;
    Value shown = *value;
    shown.amount = is_short ? number
                            : rational_round(&number, whole_digits > MOST_WHOLE_DIGITS
                                                          ? DISPLAY_DIGITS
                                                          : MAX(DISPLAY_DIGITS, whole_digits));
    shown.amount = rational_multiply(&shown.amount, &unit->size.amount);
    return shown;
}

char *display_exactly(const Value *value, const Unit *unit) {
    const Rational number = rational_divide(&value->amount, &unit->size.amount);
    const Rational rounded = rational_round(&number, DISPLAY_ALL_DIGITS);
    if (!rational_is_valid(&rounded) || rational_compare(&rounded, &number) != 0) {
        return NULL;
    }
    const Value usual = display_rounded(value, unit);
    return display_in(value, unit,
                      quantity_hash(&usual) == quantity_hash(value) ? DISPLAY_DIGITS
                                                                    : DISPLAY_ALL_DIGITS);
}

char *display_fraction(const Value *value, const Unit *unit) {
    const Rational number = rational_divide(&value->amount, &unit->size.amount);
    if (!rational_is_valid(&number)) {
        return display_value(value, NULL);
    }
    const Rational denominator = rational_denominator(&number);
    const RationalDigits above = rational_digits(&number);
    const RationalDigits below = rational_digits(&denominator);
    return g_strchomp(g_strdup_printf("%s%s/%s %s", rational_sign(&number) < 0 ? "-" : "",
                                      above.text, below.text,
                                      unit->text != NULL ? unit->text : ""));
}
