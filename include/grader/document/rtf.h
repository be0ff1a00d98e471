/* Rich Text Format. pandoc is no help here: it loses fields, equations, pictures, a font's
 * character set and some of the characters after a "\u", and does not say so. */
#ifndef GRADER_DOCUMENT_RTF_H
#define GRADER_DOCUMENT_RTF_H

#include <glib.h>

/* Groups, one inside another. */
enum { RTF_DEEPEST = 200 };

/* The text of an RTF file, as prose.h has it. NULL, with an error, if it is damaged, too deep, or
 * has more than `longest` bytes of text, which is a whole number of MiB. */
GString *rtf_read(const GString *bytes, size_t longest, GError **error);

#endif
