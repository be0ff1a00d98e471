/* PDF files, read by poppler's programs. */
#ifndef GRADER_DOCUMENT_PDF_H
#define GRADER_DOCUMENT_PDF_H

#include <glib.h>

enum { PDF_MOST_PAGES = 50, PDF_MOST_WORDS = 5000 /* on a page */ };

/* The text as prose.h has it. A page that is a scan says only PROSE_PICTURE, even if a program has
 * guessed at its words. NULL, with an error, on failure. */
GString *pdf_read(const GString *bytes, GError **error);

#endif
