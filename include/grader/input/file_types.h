/* What a file's ending says of how to read it. */
#ifndef GRADER_INPUT_FILE_TYPES_H
#define GRADER_INPUT_FILE_TYPES_H

#include "grader/input/table.h"

/* Why a file with this name cannot be read as a table, or NULL. One with an unknown ending is read
 * only if it was `named` on the command line. */
const char *file_types_refusal(const char *path, bool named);
bool file_types_is_workbook(const char *path);
/* Takes over `bytes`, which are in `encoding` if they are text and that is not NULL. NULL, with a
 * problem, on failure or if it has more than `most_lines` lines or, as a workbook, cells. The name
 * must outlive the table. */
Table *file_types_read(const char *name, GString *bytes, const char *encoding, size_t most_lines,
                       Messages *messages);

#endif
