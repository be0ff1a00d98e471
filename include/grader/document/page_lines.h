/* From the words on a PDF's page to its lines, with their powers and fractions. */
#ifndef GRADER_DOCUMENT_PAGE_LINES_H
#define GRADER_DOCUMENT_PAGE_LINES_H

#include "grader/document/page_image.h"

/* The Runs that are lines, in the order in which they are read, from the Runs that are `words`, in
 * the order in which they were drawn. Words that are struck out are left out, and anything that is
 * drawn by hand is a line that says PROSE_PICTURE. The words are erased from the image. The lines'
 * texts are kept in `strings`. */
GArray *page_lines_find(const GArray *words, PageImage *image, GStringChunk *strings);

#endif
