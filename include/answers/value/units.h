/* The words and symbols that can follow a number: the built-in ones, and a drill's own. */
#ifndef ANSWERS_VALUE_UNITS_H
#define ANSWERS_VALUE_UNITS_H

#include "answers/value/quantity.h"

#include <glib.h>

enum { UNITS_LARGEST_PREFIX = 6, UNITS_LONGEST_WORD = 24, UNITS_MOST_OWN = 200 };

/* How else people use a spelling. */
typedef enum {
    DOUBT_NONE,
    DOUBT_SMALL_B,  /* Gb is bits, but is often meant as bytes */
    DOUBT_BPS,      /* so is gbps, though never by the author of a drill */
    DOUBT_FLOPS,    /* "flops" is a rate and "FLOPs" a count, but each is used for the other */
    DOUBT_PER_MANY, /* "$2/Mtok" may answer a question on a million tokens, or on one */
} UnitDoubt;

typedef struct {
    const char *text; /* of a drill's own unit, interned; else NULL */
    Value size;
    UnitDoubt doubt;
} UnitWord;

/* A drill's own units. */
struct Units {
    GHashTable *by_text;
    GPtrArray *words;                 /* in the order in which they were declared */
    const char *bases[DIMENSION_OWN]; /* the first unit of each new dimension; then NULL */
};

Units *units_new(void);
void units_free(Units *units);
/* Declares a unit of that size, or, if `size` is NULL, of a new dimension. False if there is no
 * room for another. */
bool units_declare(Units *units, const char *text, const Value *size);

/* Looks a word up in `own`, which may be NULL, and then among the built-in units; else NULL. */
const UnitWord *units_find(const Units *own, const char *word, size_t length);
/* Looks up a word such as "million". */
bool units_find_multiplier(const char *word, size_t length, Value *factor);

/* The unit of one base dimension: "B", "s"... */
const char *units_base_symbol(const Units *own, size_t dimension);
/* "tokens", "words"... */
const char *units_noun(Noun noun);
/* "GB", "KiB"... and their sizes in bytes. A prefix of 0 is the byte. */
const char *units_size_symbol(Family family, uint8_t prefix);
uint64_t units_size_bytes(Family family, uint8_t prefix);

#endif
