/* The words and symbols that can follow a number. */
#ifndef ANSWERS_UNITS_H
#define ANSWERS_UNITS_H

#include "answers/quantity.h"

#include <stddef.h>

enum { UNITS_LARGEST_PREFIX = 5 };

typedef enum {
    WORD_UNKNOWN,
    WORD_UNIT,  /* GB, ms, tps */
    WORD_COUNT, /* tokens, params: a unit without a dimension */

} WordKind;

/* Looks a word up and sets `size` to one of it. `Gb` is bits unless `b_is_bytes`; where that
 * choice mattered, `*met_small_b` becomes true. */
WordKind units_find(const char *word, size_t length, bool b_is_bytes, Value *size,
                    bool *met_small_b);

/* Looks up a word such as "million". */
bool units_find_multiplier(const char *word, size_t length, Value *factor);

/* "GB", "KiB"... and their sizes in bytes. A prefix of 0 is the byte. */
const char *units_size_symbol(Family family, uint8_t prefix);
uint64_t units_size_bytes(Family family, uint8_t prefix);

#endif
