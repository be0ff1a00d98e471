/* What may follow a number: a multiplier, then a unit. */
#ifndef ANSWERS_SUFFIX_H
#define ANSWERS_SUFFIX_H

#include "answers/lex.h"
#include "answers/units.h"

/* Takes a multiplier such as "%", "k" or "million", if one is at hand. */
bool suffix_multiplier(Lexer *lexer, Value *factor);
/* Takes a unit such as "GB/s", and sets `*kind` to WORD_UNKNOWN if none is at hand. False, with the
 * lexer's flaw set, if it is faulty. */
bool suffix_unit(Lexer *lexer, Value *unit, WordKind *kind);

/* Reads `part` of `text` as a unit alone, and gives the size of one. */
bool suffix_parse_unit(const char *text, Span part, Value *size, Flaw *flaw);

#endif
