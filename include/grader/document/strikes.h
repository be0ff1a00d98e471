/* What is struck out or crossed out on a PDF's page. */
#ifndef GRADER_DOCUMENT_STRIKES_H
#define GRADER_DOCUMENT_STRIKES_H

#include "grader/document/page_image.h"

/* The Runs that still stand, of the Runs that are `words`, in the order in which they were drawn.
 * What a level line runs through is left out: "147" with a line through "14" gives "7". A word says
 * PROSE_PICTURE if it is crossed out in another way, or if it is not sure where the line ends. New
 * texts are kept in `strings`. */
GArray *strikes_apply(const GArray *words, const PageImage *image, GStringChunk *strings);

#endif
