#include "answers/value/units.h"

#include "answers/base/lent.h"
#include "answers/base/pool.h"
#include "answers/base/text.h"

#include <pthread.h>
#include <string.h>

typedef struct {
    /* Both are separated by spaces, and may be written in any letter case. A symbol takes a prefix
     * as a letter (GB), and a word as a word (gigabyte). Three or more letters may take an s. */
    const char *symbols;
    const char *words;
    Dimension dimension;
    uint64_t numerator;
    uint64_t denominator;
    const char *prefixes; /* the first letters of those that it takes */
    Noun noun;
    UnitDoubt doubt;
    bool exact_case; /* its symbols count only as they are written here */
} Row;

#define BYTES                                                                                      \
    { .bytes = 1 }
#define BYTES_A_SECOND                                                                             \
    { .bytes = 1, .seconds = -1 }
#define SECONDS                                                                                    \
    { .seconds = 1 }
#define RATE                                                                                       \
    { .seconds = -1 }
#define FLOP                                                                                       \
    { .flop = 1 }
#define FLOP_A_SECOND                                                                              \
    { .flop = 1, .seconds = -1 }
#define MONEY                                                                                      \
    { .money = 1 }
#define ENERGY                                                                                     \
    { .energy = 1 }
#define POWER                                                                                      \
    { .energy = 1, .seconds = -1 }
#define COUNT {.bytes = 0}, 1, 1, ""

/* Where two rows have one spelling, the earlier has it. */
// clang-format off
static const Row rows[] = {
    {"B",       "byte",           BYTES,          1, 1,        "kMGTPEZY", .doubt = DOUBT_NONE},
    {"bit",     "bit",            BYTES,          1, 8,        "kMGTPEZY", .doubt = DOUBT_NONE},
    {"b",       "",               BYTES,          1, 8,        "KMGTPEZY", .doubt = DOUBT_SMALL_B, .exact_case = true},
    {"Bps",     "",               BYTES_A_SECOND, 1, 1,        "kKMGTP", .exact_case = true},
    {"bps",     "",               BYTES_A_SECOND, 1, 8,        "kMGTP",  .doubt = DOUBT_BPS},

    {"s sec",   "second sec",     SECONDS,        1, 1,        "mun",    .doubt = DOUBT_NONE},
    {"min",     "minute",         SECONDS,        60, 1,       "",       .doubt = DOUBT_NONE},
    {"h hr hrs", "hour",          SECONDS,        3600, 1,     "",       .doubt = DOUBT_NONE},
    {"",        "day",            SECONDS,        86400, 1,    "",       .doubt = DOUBT_NONE},
    {"",        "week",           SECONDS,        604800, 1,   "",       .doubt = DOUBT_NONE},
    {"",        "month",          SECONDS,        2628000, 1,  "",       .doubt = DOUBT_NONE},
    {"yr yrs",  "year",           SECONDS,        31536000, 1, "",       .doubt = DOUBT_NONE},
    {"Hz",      "hertz",          RATE,           1, 1,        "kMGT",   .doubt = DOUBT_NONE},
    {"tps",     "",               RATE,           1, 1,        "",       .noun = NOUN_TOKEN},
    {"rps qps", "",               RATE,           1, 1,        "",       .noun = NOUN_REQUEST},

    {"FLOPS",   "flops",          FLOP_A_SECOND,  1, 1,        "kMGTPEZY", .doubt = DOUBT_FLOPS},
    {"FLOPs OPs", "ops",          FLOP,           1, 1,        "kMGTPEZY", .doubt = DOUBT_FLOPS, .exact_case = true},
    {"OPS",     "",               FLOP_A_SECOND,  1, 1,        "kMGTPEZY", .doubt = DOUBT_FLOPS, .exact_case = true},
    {"FLOP",    "flop",           FLOP,           1, 1,        "kMGTPEZY", .doubt = DOUBT_NONE},
    {"OP",      "op operation",   FLOP,           1, 1,        "kMGTPEZY", .exact_case = true},

    {"USD",     "dollar",         MONEY,          1, 1,        "",       .doubt = DOUBT_NONE},
    {"",        "cent",           MONEY,          1, 100,      "",       .doubt = DOUBT_NONE},
    {"J",       "joule",          ENERGY,         1, 1,        "pnumkMGTPEZY", .exact_case = true},
    {"Wh",      "",               ENERGY,         3600, 1,     "kMGT",   .doubt = DOUBT_NONE},
    {"W",       "watt",           POWER,          1, 1,        "kMGT",   .doubt = DOUBT_NONE},
    {"W",       "watt",           POWER,          1, 1,        "um",     .exact_case = true},

    {"tok t tk tkn", "token",     COUNT, .noun = NOUN_TOKEN},
    {"tok",     "",               {.bytes = 0},   1, 1,        "kM",     .noun = NOUN_TOKEN, .doubt = DOUBT_PER_MANY},
    {"",        "word",           COUNT, .noun = NOUN_WORD},
    {"param",   "parameter weight", COUNT, .noun = NOUN_PARAMETER},
    {"",        "value",          COUNT, .noun = NOUN_VALUE},
    {"",        "layer",          COUNT, .noun = NOUN_LAYER},
    {"",        "head",           COUNT, .noun = NOUN_HEAD},
    {"GPU TPU", "card chip",      COUNT, .noun = NOUN_CARD},
    {"",        "step",           COUNT, .noun = NOUN_STEP},
    {"seq req", "sequence user stream request", COUNT, .noun = NOUN_REQUEST},
    {"",        "percent",        {.bytes = 0},   1, 100,      "",       .doubt = DOUBT_NONE},
};

static const struct {
    const char *symbols;
    const char *word;
    const char *binary_word; /* for bytes and bits */
    long exponent;
} prefixes[] = {
    {"k", "kilo", "kibi", 3},  {"K", "kilo", "kibi", 3},  {"M", "mega", "mebi", 6},
    {"G", "giga", "gibi", 9},  {"T", "tera", "tebi", 12}, {"P", "peta", "pebi", 15},
    {"E", "exa", "exbi", 18},  {"Z", "zetta", "zebi", 21}, {"Y", "yotta", "yobi", 24},
    {"m", "milli", NULL, -3},  {"u µ μ", "micro", NULL, -6}, {"n", "nano", NULL, -9},
    {"p", "pico", NULL, -12},
};

static const struct {
    const char *word;
    size_t length;
    uint64_t factor;
} multipliers[] = {
    {"thousand", 8, 1000}, {"million", 7, 1000000}, {"billion", 7, 1000000000},
    {"bn", 2, 1000000000}, {"trillion", 8, 1000000000000},
};
// clang-format on

enum { SLOT_BITS = 12, SLOTS = 1 << SLOT_BITS }; /* at least twice the number of spellings */

typedef struct {
    uint64_t hash;
    const UnitWord *unit; /* NULL while the slot is empty */
} Slot;

/* Every spelling of every row, by its hash. No two have the same, and nor in practice has any other
 * word. Nearly every answer looks a unit up, and this is quicker than a GHashTable. */
static Slot spellings[SLOTS];

/* The slot that a word has or would have: as it is written, or for any letter case. */
static inline Slot *slot_for(const char *word, size_t length, bool any_case, uint64_t *found) {
    uint64_t hash = UINT64_C(0xCBF29CE484222325) * (any_case ? 3 : 1); /* FNV-1a */
    for (size_t i = 0; i < length; i++) {
        hash =
            (hash ^ (guchar)(any_case ? text_lower(word[i]) : word[i])) * UINT64_C(0x100000001B3);
    }
    size_t at = (size_t)(hash * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SLOT_BITS));
    while (spellings[at].unit != NULL && spellings[at].hash != hash) {
        at = (at + 1) % SLOTS;
    }
    *found = hash;
    return &spellings[at];
}

static void add_if_new(const char *text, bool any_case, const UnitWord *unit) {
    static size_t count = 0;
    uint64_t hash = 0;
    Slot *slot = slot_for(text, strlen(text), any_case, &hash);
    if (slot->unit == NULL) {
        *slot = (Slot){hash, unit};
        count++;
    }
    g_assert(count <= SLOTS / 2);
}

static void add_spelling(const char *text, const UnitWord *unit, bool any_case) {
    add_if_new(text, false, unit);
    if (any_case) {
        add_if_new(text, true, unit);
    }
}

/* Each of the `heads`, then `middle`, then each of the `tails`; both lists are parted by spaces. */
static void add_spellings(const char *heads, const char *middle, const char *tails,
                          const UnitWord *unit, bool any_case) {
    const char *head = heads;
    do {
        const size_t head_length = strcspn(head, " ");
        for (const char *tail = tails; *tail != '\0'; tail += strspn(tail, " ")) {
            const size_t length = strcspn(tail, " ");
            char text[UNITS_LONGEST_WORD + 1];
            char *end = g_stpcpy((char *)memcpy(text, head, head_length) + head_length, middle);
            end = (char *)memcpy(end, tail, length) + length;
            *end = '\0';
            add_spelling(text, unit, any_case);
            if (length >= 3 && any_case && text_lower(end[-1]) != 's' &&
                unit->size.dimension.flop == 0) {
                memcpy(end, "s", 2);
                add_spelling(text, unit, any_case);
            }
            tail += length;
        }
        head += head_length + (head[head_length] == ' ');
    } while (*head != '\0');
}

static void add_unit(const Row *row, const char *symbols, const char *word, Family family,
                     long exponent) {
    const long steps = row->dimension.bytes != 0 ? exponent / 3 : 0;
    const uint8_t rank = (uint8_t)MIN(steps, UNITS_LARGEST_PREFIX); /* a ZB is shown in EB */
    Rational size = rational_of(row->numerator, row->denominator);
    size = family == FAMILY_BINARY ? size : rational_shift(&size, exponent);
    for (long step = 0; family == FAMILY_BINARY && step < steps; step++) {
        size = rational_scale(&size, 1024, 1);
    }
    static Pool *pool = NULL;
    pool = pool != NULL ? pool : pool_new();
    UnitWord *unit = pool_take(pool, sizeof *unit);
    *unit = (UnitWord){.doubt = row->doubt};
    unit->size = quantity_plain(size);
    unit->size.dimension = row->dimension;
    unit->size.family = rank != 0 ? family : FAMILY_NONE;
    unit->size.prefix = rank;
    unit->size.counted = (Counted){(uint8_t)row->noun, (int8_t)(row->noun != NOUN_NONE)};
    add_spellings(symbols, family == FAMILY_BINARY ? "i" : "", row->symbols, unit,
                  !row->exact_case);
    add_spellings(word, "", row->words, unit, true);
}

static void spell_out(void) {
    for (const Row *row = rows; row < rows + G_N_ELEMENTS(rows); row++) {
        add_unit(row, "", "", FAMILY_DECIMAL, 0);
        for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++) {
            if (strchr(row->prefixes, prefixes[i].symbols[0]) == NULL) {
                continue;
            }
            add_unit(row, prefixes[i].symbols, prefixes[i].word, FAMILY_DECIMAL,
                     prefixes[i].exponent);
            if (row->dimension.bytes != 0) {
                add_unit(row, prefixes[i].symbols, prefixes[i].binary_word, FAMILY_BINARY,
                         prefixes[i].exponent);
            }
        }
    }
}

static const UnitWord *find_own(const Units *own, const char *word, size_t length) {
    char text[UNITS_LONGEST_WORD + 1];
    memcpy(text, word, length);
    text[length] = '\0';
    const UnitWord *unit = g_hash_table_lookup(own->by_text, text);
    if (unit == NULL && length > 3 && text[length - 1] == 's') {
        text[length - 1] = '\0';
        unit = g_hash_table_lookup(own->by_text, text);
        text[length - 1] = 's';
    }
    if (unit == NULL && length >= 3) {
        g_autofree char *plural = g_strconcat(text, "s", NULL);
        unit = g_hash_table_lookup(own->by_text, plural);
    }
    return unit;
}

const UnitWord *units_find(const Units *own, const char *word, size_t length) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, spell_out);
    if (length == 0 || length > UNITS_LONGEST_WORD) {
        return NULL;
    }
    const UnitWord *unit = own != NULL && own->words->len > 0 ? find_own(own, word, length) : NULL;
    uint64_t hash = 0;
    if (unit == NULL) {
        unit = slot_for(word, length, false, &hash)->unit;
    }
    return unit != NULL ? unit : slot_for(word, length, true, &hash)->unit;
}

bool units_find_multiplier(const char *word, size_t length, Value *factor) {
    for (size_t i = 0; i < G_N_ELEMENTS(multipliers); i++) {
        if (multipliers[i].length == length && multipliers[i].word[0] == text_lower(word[0]) &&
            g_ascii_strncasecmp(word, multipliers[i].word, length) == 0) {
            *factor = quantity_plain(rational_of(multipliers[i].factor, 1));
            return true;
        }
    }
    return false;
}

Units *units_new(void) {
    Units *units = g_new(Units, 1);
    *units = (Units){.by_text = g_hash_table_new(g_str_hash, g_str_equal),
                     .words = g_ptr_array_new_with_free_func(g_free)};
    return units;
}

void units_free(Units *units) {
    g_hash_table_unref(units->by_text);
    g_ptr_array_unref(units->words);
    g_free(units);
}

bool units_declare(Units *units, const char *text, const Value *size) {
    size_t slot = 0;
    while (slot < DIMENSION_OWN && units->bases[slot] != NULL) {
        slot++;
    }
    if (units->words->len == UNITS_MOST_OWN || (size == NULL && slot == DIMENSION_OWN)) {
        return false;
    }
    UnitWord *unit = g_new(UnitWord, 1);
    *unit = (UnitWord){text_intern(text), size != NULL ? *size : quantity_plain(rational_of(1, 1)),
                       DOUBT_NONE};
    if (size == NULL) {
        units->bases[slot] = unit->text;
        unit->size.dimension.own[slot] = 1;
        unit->size.units = units;
    }
    unit->size.family = FAMILY_NONE;
    unit->size.prefix = 0;
    g_ptr_array_add(units->words, unit);
    g_hash_table_insert(units->by_text, lent(unit->text), unit);
    return true;
}

const char *units_base_symbol(const Units *own, size_t dimension) {
    static const char *const symbols[DIMENSION_BUILT_IN] = {"B", "FLOP", "USD", "J", "s"};
    return dimension < DIMENSION_BUILT_IN ? symbols[dimension]
                                          : own->bases[dimension - DIMENSION_BUILT_IN];
}

const char *units_noun(Noun noun) {
    static const char *const plurals[] = {"",       "tokens", "words", "parameters", "values",
                                          "layers", "heads",  "cards", "steps",      "requests"};
    return plurals[noun];
}

const char *units_size_symbol(Family family, uint8_t prefix) {
    static const char *const symbols[2][UNITS_LARGEST_PREFIX + 1] = {
        {"B", "kB", "MB", "GB", "TB", "PB", "EB"}, {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}};
    return symbols[family == FAMILY_BINARY][prefix];
}

uint64_t units_size_bytes(Family family, uint8_t prefix) {
    static const uint64_t decimal[UNITS_LARGEST_PREFIX + 1] = {
        1, 1000, 1000000, 1000000000, 1000000000000, 1000000000000000, 1000000000000000000};
    return family == FAMILY_BINARY ? UINT64_C(1) << 10 * prefix : decimal[prefix];
}
