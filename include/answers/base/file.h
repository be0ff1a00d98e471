/* Reading users' files. Errors give the cause alone; the caller names the file. */
#ifndef ANSWERS_BASE_FILE_H
#define ANSWERS_BASE_FILE_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/stat.h>

FILE *file_open(const char *path, GError **error);
/* The whole file, or NULL if it cannot be read or is longer than `limit`, a number of MiB. */
GString *file_read(const char *path, size_t limit, GError **error);
/* Compares without regard to letter case. */
bool file_has_ending(const char *path, const char *ending);
/* The file's name without its folder and ending. The caller frees it. */
char *file_stem(const char *path);
/* Text that is equal for two paths only if they lead to the same file. The caller frees it. */
char *file_identity(const struct stat *status);
/* The same for a path; NULL if that is NULL, or leads to a folder or to nothing. */
char *file_identity_at(const char *path);
/* Sets `error` from errno and returns false. */
bool file_fail(GError **error);

/* A stream that writes to `*text`, as open_memstream has it; and its end. Like any
 * allocation here, they end the program if there is no memory left. */
FILE *file_open_memory(char **text, size_t *length);
void file_close_memory(FILE *stream);

#endif
