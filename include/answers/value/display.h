/* Values as text. Whatever is written here reads back as the same value, to the digits shown. */
#ifndef ANSWERS_VALUE_DISPLAY_H
#define ANSWERS_VALUE_DISPLAY_H

#include "answers/value/quantity.h"

#include <glib.h>

/* A unit to show values in. `text` is NULL when there is none. */
typedef struct {
    const char *text; /* interned */
    Value size;
} Unit;

enum { DISPLAY_DIGITS = 4, DISPLAY_ALL_DIGITS = 20 };

/* Fixes the family and prefix that a size will be shown with. Its own family wins over that of
 * `usual`, which may be NULL; the prefix is chosen to suit the amount. */
void display_settle(Value *value, const Unit *usual);

/* The unit that suits a number: `usual` (which may be NULL) unless the number is a size with a
 * prefix, or of another dimension. */
Unit display_unit(const Value *value, const Unit *usual);

/* The value in the unit that suits it. The caller frees the text, as for those below. */
char *display_value(const Value *value, const Unit *usual);

/* The value in exactly this unit, to `digits` significant digits. Digits before the point are
 * never rounded away, and a short exact number is given whole. */
char *display_in(const Value *value, const Unit *unit, long digits);

/* The same two, at the end of `text`. */
void display_append(GString *text, const Value *value, const Unit *usual);
void display_append_in(GString *text, const Value *value, const Unit *unit, long digits);

/* The size of the unit that a number is shown in, 1e9 for 14 GB or for 7B parameters; and the
 * number that is then seen, 14 or 7. */
Rational display_unit_size(const Value *value, const Unit *usual);
Rational display_number(const Value *value, const Unit *usual);

/* The value that is seen when this one is shown in `unit` to the usual digits. */
Value display_rounded(const Value *value, const Unit *unit);
/* The value in `unit` with all its digits; NULL if it has too many, as a third has. */
char *display_exactly(const Value *value, const Unit *unit);

/* The exact value in `unit` as a fraction: "140/3 ms". */
char *display_fraction(const Value *value, const Unit *unit);

#endif
