/* An answer that uses the question's own words. */
#ifndef ANSWERS_READ_ECHO_H
#define ANSWERS_READ_ECHO_H

#include "answers/passage/parts.h"

/* Whether the question has a word that starts as this one does: "limits" for "limit". */
bool echo_is_in(const char *question, const Passage *passage, const Word *word);

/* "yes" or "no", if a clause says so in other words: "it would not", "so they fit". Else NULL. */
const char *echo_answer(const char *question, const Passage *passage, const Clause *clause);

/* True if a question of the student's own ends just before the word `at`: "Is 26 > 24? Yes". */
bool echo_follows_own_question(const char *question, const Passage *passage, unsigned at);

#endif
