/* Reading a zip file. Nothing is ever unpacked to the disk. Errors give the cause alone. */
#ifndef GRADER_INPUT_ARCHIVE_H
#define GRADER_INPUT_ARCHIVE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    ARCHIVE_LARGEST = 512 << 20,          /* bytes, as are the next two */
    ARCHIVE_LARGEST_DIRECTORY = 16 << 20, /* its list of members */
    ARCHIVE_LARGEST_MEMBER = 64 << 20,    /* unpacked */
    ARCHIVE_MOST_MEMBERS = 50000,
};

typedef struct Archive Archive;

/* Both give NULL, with an error, for a zip that is damaged or past a limit. */
Archive *archive_open(const char *path, GError **error);
/* Takes over `bytes`. */
Archive *archive_from_bytes(GString *bytes, GError **error);
Archive *archive_ref(Archive *archive);
void archive_unref(Archive *archive);

size_t archive_count(const Archive *archive);
/* A member's name, in UTF-8. */
const char *archive_name(const Archive *archive, size_t member);
/* The size that a member is said to have. One that turns out to have another cannot be read. */
uint64_t archive_size(const Archive *archive, size_t member);
/* Letter case matters only between names that differ in nothing else. */
bool archive_find(const Archive *archive, const char *name, size_t *member);

/* A member, or its first `most` bytes. NULL on failure. */
GString *archive_read(Archive *archive, size_t member, size_t most, GError **error);
/* The whole member of this name; empty if there is none, or it cannot be read. */
GString *archive_read_optional(Archive *archive, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_unref)

#endif
