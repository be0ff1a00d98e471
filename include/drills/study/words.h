/* Words for a student: explained when asked about, and introduced before they are first used. */
#ifndef DRILLS_STUDY_WORDS_H
#define DRILLS_STUDY_WORDS_H

#include "answers/drill/explanation.h"
#include "answers/key/key.h"
#include "drills/study/progress.h"

enum { WORDS_MOST_AT_ONCE = 2 };

/* Drops the punctuation at both ends: "'hint'!" becomes "hint". The caller frees the result. */
char *words_without_marks(const char *text);

/* The number that a text starts with, such as "3,350" or "1/2". */
double words_number(const char *text);
void words_print(const Explanation *explanation);
/* Gives a line to each basic word, and to each of the drill's own. */
void words_list(const Subject *subject);
/* Where the words of a question are looked up. */
Subject words_subject(const Key *key);
/* The names of the terms in a text of that question, in order. The caller frees the list. */
GPtrArray *words_in(const Key *key, const char *text);

/* A line for each new word of the drill's own on a question's screen, and for a few built-in ones;
 * the rest wait until they come again. The course's lessons explain their own words. Built-in words
 * are left out if the key is on another subject. The caller frees the text. */
char *words_introduce(Progress *progress, const Key *key, const char *lesson, const char *text);

#endif
