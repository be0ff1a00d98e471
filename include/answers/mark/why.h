/* How an answer was read, in words: what `floordrill mark --why` shows. */
#ifndef ANSWERS_MARK_WHY_H
#define ANSWERS_MARK_WHY_H

#include "answers/mark/submission.h"

/* One number, n/a or option of the answer. */
typedef struct {
    char *text;          /* "28 GB" */
    char *part;          /* "is denied or taken back." */
    GPtrArray *features; /* "+2.5 it is called the answer", the weightiest first */
} Why;

/* A Why for each candidate, in the order of the text. The array owns them. */
GArray *why_list(const Submission *submission);

#endif
