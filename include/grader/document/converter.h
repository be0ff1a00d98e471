/* Running another program on a student's file, so that nothing in the file can harm the run. */
#ifndef GRADER_DOCUMENT_CONVERTER_H
#define GRADER_DOCUMENT_CONVERTER_H

#include <glib.h>

enum {
    CONVERTER_MOST_SECONDS = 15,
    CONVERTER_MOST_GIB = 2,               /* of memory */
    CONVERTER_LARGEST_OUTPUT = 128 << 20, /* bytes */
};

typedef struct {
    const char *package;      /* that has the program */
    const char *const *words; /* its name and arguments, ending with NULL */
    GString *remarks;         /* unless NULL, gets what it writes to standard error */
} Converter;

/* What the program writes when it is given `input`. NULL, with an error that names the cause or the
 * package, if it is missing, fails or goes past a limit. Any thread may call this. */
GString *converter_run(const Converter *converter, const GString *input, GError **error);

#endif
