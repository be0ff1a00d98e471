/* From the lines on a PDF's pages to one text. */
#ifndef GRADER_DOCUMENT_PAGES_H
#define GRADER_DOCUMENT_PAGES_H

#include "grader/document/run.h"

typedef struct {
    GArray *lines; /* Runs, in the order in which they are read */
    double width;
    double height;
} PdfPage;

/* The text of an array of PdfPages, as prose.h has it. Page numbers and the numbers of equations
 * are left out, a running head stands only once, and footnotes come last. */
GString *pages_text(const GArray *pages);

#endif
