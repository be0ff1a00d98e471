/* Definitions for the LaTeX commands that pandoc does not know. It skips such a command together
 * with any number, brackets and braces that follow, so that "\hfill 14" would be nothing. */
#ifndef GRADER_DOCUMENT_LATEX_H
#define GRADER_DOCUMENT_LATEX_H

#include <glib.h>

/* What the commands that break a line or a page give. */
#define LATEX_LINE_BREAK "\u2028"

/* Adds definitions of the common commands to a file: layout, struck-out text and units. */
void latex_define_common(GString *source);

/* Definitions that bring back the text that pandoc's `remarks` say it skipped. A course's own
 * package is never read, so "\answer{26 GB}" is made to give "answer 26 GB". Empty if no text was
 * lost. NULL, with an error, if it cannot be brought back. */
GString *latex_define_skipped(const char *remarks, GError **error);

#endif
