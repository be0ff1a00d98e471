/* The text of documents that have been converted, by their content. It is students' work, so only
 * the user can read it. If it cannot be used, it acts as an empty one. Any thread may use it. */
#ifndef GRADER_DOCUMENT_TEXT_CACHE_H
#define GRADER_DOCUMENT_TEXT_CACHE_H

#include <glib.h>
#include <stdbool.h>

enum { TEXT_CACHE_DAYS = 180 };

/* The caller frees each of the first three. */

char *text_cache_folder(void);
/* Where the text of a document is kept, or would be. */
char *text_cache_path(const char *format, const GString *bytes);
/* NULL if nothing is kept there. */
GString *text_cache_find(const char *path);
bool text_cache_keep(const char *path, const GString *text);
/* Removes what was kept more than TEXT_CACHE_DAYS ago. */
void text_cache_sweep(void);

#endif
