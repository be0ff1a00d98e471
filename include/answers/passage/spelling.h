/* One spelling for what people write in many ways. */
#ifndef ANSWERS_PASSAGE_SPELLING_H
#define ANSWERS_PASSAGE_SPELLING_H

#include "answers/expression/lex.h"
#include "answers/passage/words.h"

/* Follows the digits of a number that was written in words. It is a space of no width. */
#define SPELLING_WAS_WORDS "\u200B"

/* `text`, whose words these are, with number words as digits, contractions written out, "divided
 * by" as "/", and a slip of the keyboard in a unit's word mended. NULL if there is nothing to
 * change. */
GString *spelling_rewrite(const char *text, const Word *words, size_t count, const Syntax *syntax);

#endif
