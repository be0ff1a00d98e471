/* Finding the submitted files, and whose each is by its name. */
#ifndef GRADER_SUBMISSIONS_H
#define GRADER_SUBMISSIONS_H

#include "grader/identify.h"

typedef struct {
    char *path;
    const char *refusal; /* why it cannot be graded, or NULL */
    bool named;          /* on the command line, not found in a folder */
    Sender sender;
    char *order; /* files are read in this order, so that a later upload comes later */
} Submission;

/* The Submissions at the NULL-terminated `paths`, folders searched through. Hidden files and
 * `__MACOSX` are passed over, and so are the `skipped` files where a folder holds them; any of
 * those may be NULL. */
GPtrArray *submissions_find(const char *const *paths, const char *const *skipped, size_t count,
                            Messages *messages);

#endif
