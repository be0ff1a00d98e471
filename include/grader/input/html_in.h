/* A web page, or what a student typed into a service's editor, as plain text. */
#ifndef GRADER_INPUT_HTML_IN_H
#define GRADER_INPUT_HTML_IN_H

#include <glib.h>

/* The text as prose.h has it, with a line for each block. MathML is written as a sum is typed. The
 * caller frees it. */
GString *html_in_text(const char *html);
/* The same for a cell of an export, without the numbers of its lists; NULL if that holds no HTML.
 */
char *html_in_cell(const char *cell);

#endif
