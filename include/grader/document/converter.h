/* Running another program on a student's file, so that nothing in the file can harm the run. */
#ifndef GRADER_DOCUMENT_CONVERTER_H
#define GRADER_DOCUMENT_CONVERTER_H

#include <glib.h>
#include <stdio.h>

enum {
    CONVERTER_MOST_SECONDS = 15,
    CONVERTER_MOST_GIB = 2,               /* of memory */
    CONVERTER_LARGEST_OUTPUT = 128 << 20, /* bytes */
};

/* What a program of this `package` writes when it is given `input`. `words` are its name and
 * arguments, ending with NULL. `remarks`, unless NULL, gets what it writes to standard error. NULL,
 * with an error, if it is missing, fails or goes past a limit. Any thread may call this. */
GString *converter_run(const char *package, const char *const *words, const GString *input,
                       GString *remarks, GError **error);
/* The same as a file, for output that is too long to hold at once. The caller closes it. */
FILE *converter_open(const char *package, const char *const *words, const GString *input,
                     GString *remarks, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

#endif
