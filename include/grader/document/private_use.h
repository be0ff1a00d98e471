/* Characters of Unicode's private-use areas, whose meaning depends on their font. */
#ifndef GRADER_DOCUMENT_PRIVATE_USE_H
#define GRADER_DOCUMENT_PRIVATE_USE_H

#include <glib.h>

/* Gives those of the Symbol font their usual form: U+F0B4 becomes "×". Any other becomes U+FFFD,
 * which makes an answer unclear. */
void private_use_replace(GString *text);

#endif
