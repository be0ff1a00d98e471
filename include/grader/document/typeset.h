/* Mathematics as it is set on a page, put back as it is typed: "10^9", "((26)/(2000))". */
#ifndef GRADER_DOCUMENT_TYPESET_H
#define GRADER_DOCUMENT_TYPESET_H

#include "grader/document/page_image.h"

/* Joins Runs that are words into Runs that are lines, both in the order in which they were drawn. A
 * wide gap becomes a bar, as between cells, and a fraction that cannot be read for sure says
 * PROSE_PICTURE. The lines' texts are kept in `strings`. */
GArray *typeset_lines(const GArray *words, const PageImage *image, GStringChunk *strings);

#endif
