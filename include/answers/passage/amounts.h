/* Amounts that people write in several pieces, as arithmetic that the parser reads. */
#ifndef ANSWERS_PASSAGE_AMOUNTS_H
#define ANSWERS_PASSAGE_AMOUNTS_H

#include "answers/expression/lex.h"
#include "answers/passage/words.h"

/* `text`, which has been through spelling_rewrite, with "2 1/2" as "(2 + 1/2)", "2 h 30 min" in
 * seconds and, if the syntax has a `rate_question`, "25 an hour" as "25 per hour". NULL if there is
 * nothing to change. */
GString *amounts_rewrite(const char *text, const Word *words, size_t count, const Syntax *syntax);

#endif
