/* Word, OpenDocument and LaTeX files, read by pandoc. */
#ifndef GRADER_DOCUMENT_PANDOC_H
#define GRADER_DOCUMENT_PANDOC_H

#include <glib.h>

/* LaTeX commands that pandoc does not know, one inside another. */
enum { PANDOC_DEEPEST_UNKNOWN = 3 };

/* The text of a file in pandoc's `format`, as prose.h has it. NULL, with an error, on failure. */
GString *pandoc_read(const char *format, const GString *bytes, GError **error);

#endif
