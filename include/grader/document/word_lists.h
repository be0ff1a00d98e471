/* The numbers that Word shows in its lists. Lists with one definition share one count, which any of
 * them may set, while pandoc counts each by itself. */
#ifndef GRADER_DOCUMENT_WORD_LISTS_H
#define GRADER_DOCUMENT_WORD_LISTS_H

#include "grader/input/archive.h"

/* Puts ITEM_NUMBER in each item of `body`, the document.xml of `archive`, that goes on with the
 * count of another list. */
void word_lists_number(GString *body, Archive *archive);

#endif
