#include "grader/class/digest.h"

#include "answers/base/file.h"
#include "grader/class/doubts.h"

#include <string.h>

enum { CHECKSUM_DIGITS = 16, START_OF_LARGE_FILE = 1 << 20 };

static void add_text(GChecksum *checksum, const char *text) {
    text = text != NULL ? text : "";
    g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

static uint64_t size_of(const InputFile *file) {
    struct stat status;
    if (file->archive != NULL) {
        return archive_size(file->archive, file->member);
    }
    return stat(file->path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

/* A file that is too large to be read is known by its size and its start. */
static char *checksum_file(const InputFile *file) {
    const uint64_t size = size_of(file);
    g_autoptr(GString) bytes =
        files_peek(file, size <= ARCHIVE_LARGEST_MEMBER ? (size_t)size : START_OF_LARGE_FILE);
    g_string_append_printf(bytes, " %" G_GUINT64_FORMAT, (guint64)size);
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)bytes->str, bytes->len);
}

/* Many papers may share a file, so each is read once. */
static void add_file(GChecksum *checksum, const Class *class, const char *path) {
    const InputFile *file = class_file(class, path);
    if (file == NULL) {
        return;
    }
    if (!g_hash_table_contains(class->checksums, file->path)) {
        g_hash_table_insert(class->checksums, file->path, checksum_file(file));
    }
    add_text(checksum, g_hash_table_lookup(class->checksums, file->path));
}

char *digest_paper(const Class *class, const Student *student, const char *seed) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(checksum, seed);
    for (guint i = 0; student->answers != NULL && i < class->drill->questions->len; i++) {
        if (student->answers[i].text != NULL) {
            add_text(checksum, drill_question(class->drill, i)->id);
            add_text(checksum, student->answers[i].text);
        }
    }
    bool has[DOUBT_KINDS] = {false};
    for (const Doubt *doubt = student->doubts; doubt != NULL; doubt = doubt->next) {
        has[doubt->kind] = true;
        if (doubt_rows[doubt->kind].hides_answers) {
            add_file(checksum, class, doubt->origin.file);
        } else if (doubt_rows[doubt->kind].is_of_absent) {
            add_text(checksum, doubt->reason);
        }
    }
    GString *digest = g_string_new_len(g_checksum_get_string(checksum), CHECKSUM_DIGITS);
    for (DoubtKind kind = 0; kind < DOUBT_KINDS; kind++) {
        if (has[kind]) {
            g_string_append_printf(digest, " %s", doubt_rows[kind].name);
        }
    }
    return g_string_free(digest, FALSE);
}

bool digest_covers(const char *then, const char *now) {
    g_auto(GStrv) seen = g_strsplit(then, " ", -1);
    g_auto(GStrv) words = g_strsplit(now, " ", -1);
    for (char **word = words; *word != NULL; word++) {
        if (!g_strv_contains((const char *const *)seen, *word)) {
            return false;
        }
    }
    return true;
}
