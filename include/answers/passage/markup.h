/* Taking Markdown and LaTeX out of an answer. */
#ifndef ANSWERS_PASSAGE_MARKUP_H
#define ANSWERS_PASSAGE_MARKUP_H

#include <glib.h>

/* Appends what `answer`, which is valid UTF-8, would look like on a page: `**14** \text{GB}` is
 * "14 GB", and `\frac{14}{300}` is "((14)/(300))". Bullets, text that is struck out, tags for
 * emphasis and a terminal's colour codes are dropped, and full-width characters become the usual
 * ones. */
void markup_strip(const char *answer, GString *plain);

#endif
