/* What a student typed into a service's editor, as plain text. */
#ifndef GRADER_INPUT_HTML_IN_H
#define GRADER_INPUT_HTML_IN_H

#include <glib.h>

/* Each block is a line. A superscript follows "^", MathML is written as a sum is typed, and
 * headings, tables and struck-out text are as in Markdown. The caller frees it. */
GString *html_in_text(const char *html);
/* The same for a cell of an export; NULL if that holds no HTML. */
char *html_in_cell(const char *cell);

#endif
