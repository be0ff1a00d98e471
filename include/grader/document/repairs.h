/* What pandoc would lose or misread in a file, put in a form that it reads rightly. */
#ifndef GRADER_DOCUMENT_REPAIRS_H
#define GRADER_DOCUMENT_REPAIRS_H

#include <glib.h>

/* Starts an item of a list that has a label of its own, so that its number is not to be shown. */
#define REPAIRS_OWN_LABEL "\u2063"
/* Stands beside text that may not count, and makes its answer unclear. */
#define REPAIRS_UNREAD "\uFFFD"
/* Is not shown, so a number goes on across it. */
#define REPAIRS_SOFT_HYPHEN "\u00AD"

/* A repaired copy of a file in pandoc's `format`. NULL, with an error, if it is damaged or past a
 * limit. */
GString *repairs_apply(const char *format, const GString *bytes, GError **error);

#endif
