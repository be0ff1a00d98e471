/* Showing the instructor what a student handed in. */
#ifndef DRILLS_COMMANDS_REVIEW_FILES_H
#define DRILLS_COMMANDS_REVIEW_FILES_H

#include "grader/class/class.h"

/* Files that were taken out of zips, in a temporary folder that only the user can open. */
typedef struct Copies Copies;

Copies *copies_new(const Class *class);
/* Removes them from the disk too. */
void copies_free(Copies *copies);
/* If the class's file at `path` is inside a zip, says where a copy of it can be opened. */
void copies_offer(Copies *copies, const char *path);

/* Quotes the starts of up to `most` lines of a student's text, or with G_MAXUINT all of it. False
 * if some was left out. */
bool review_quote(const char *text, unsigned most);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Copies, copies_free)

#endif
