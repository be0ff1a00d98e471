/* Whether a line is drawn through one word of a PDF, or through a part of it. */
#ifndef GRADER_DOCUMENT_WORD_FATE_H
#define GRADER_DOCUMENT_WORD_FATE_H

#include "grader/document/page_image.h"

typedef enum { FATE_STANDS, FATE_STRUCK, FATE_DOUBTFUL } Fate;

/* A word that is struck in part stands if it is sure what is left, and its text becomes that, kept
 * in `strings`. Unless it stands, `stroke` is the whole of the line through it. */
Fate word_fate_find(Run *word, const PageImage *image, GStringChunk *strings, Box *stroke);

#endif
