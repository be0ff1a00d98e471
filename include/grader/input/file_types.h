/* What a file's ending says of how to read it. */
#ifndef GRADER_INPUT_FILE_TYPES_H
#define GRADER_INPUT_FILE_TYPES_H

#include "grader/input/prose.h"
#include "grader/input/table.h"

typedef enum {
    FILE_TABLE, /* or text, which may be a list; or something unknown */
    FILE_DOCUMENT,
    FILE_PICTURE,
    FILE_BY_PRODUCT, /* of a program, as "Thumbs.db" and "hw.aux" are */
} FileRole;

FileRole file_types_role(const char *path);
/* What converters call a document's format; NULL for any other file. */
const char *file_types_document(const char *path);
ProseLines file_types_lines(const char *path);
/* What says where in the file something is: "line", "page" or "cell"; NULL if nothing does. */
const char *file_types_place(const char *path);
/* Why a file with this name cannot be read, or NULL. One with an unknown ending is read
 * only if it was `named` on the command line. */
const char *file_types_refusal(const char *path, bool named);
bool file_types_is_workbook(const char *path);
/* Takes over `bytes`, which are in `encoding` if they are text and that is not NULL. NULL, with a
 * problem, on failure or if it has more than `most_lines` lines or, as a workbook, cells. The name
 * must outlive the table. */
Table *file_types_read(const char *name, GString *bytes, const char *encoding, size_t most_lines,
                       Messages *messages);

#endif
