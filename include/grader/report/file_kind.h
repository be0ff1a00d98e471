/* How to know a file that floordrill writes, by its form alone. */
#ifndef GRADER_REPORT_FILE_KIND_H
#define GRADER_REPORT_FILE_KIND_H

#include "grader/input/table.h"

enum { FILE_KIND_OPENING = 8192 /* bytes, within which a kind shows */ };

/* One cell as csv_out writes it. */
#define FILE_KIND_CELL "(?:(?:\"[^\"\\n]*+\")++|[^,\"\\n]*+)"

/* The patterns are regular expressions over bytes. */
typedef struct {
    const char *name;    /* "a gradebook" */
    const char *opening; /* matches at the start of such a file; NULL if nothing shows its kind */
    /* Matches only where someone has added to the file by hand. NULL if that would not show. */
    const char *addition;
    bool (*adds_up)(Table *table); /* a further check of its rows as CSV, or NULL */
} FileKind;

bool file_kind_opens(const FileKind *kind, const char *text);
/* For a text that opens as it should: whether it shows no sign of having been added to. */
bool file_kind_is_untouched(const FileKind *kind, const GString *text);

#endif
