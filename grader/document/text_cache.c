#include "grader/document/text_cache.h"

#include "answers/base/file.h"
#include "grader/input/table.h"

#include <glib/gstdio.h>
#include <time.h>

char *text_cache_folder(void) {
    return g_build_filename(g_get_user_cache_dir(), "floordrill", "documents", NULL);
}

/* Another release may read the same file better, so the name says which wrote it. Between releases,
 * raise EDITION whenever a document's text changes. */
#define EDITION "5"

char *text_cache_path(const char *format, const GString *bytes) {
    g_autofree char *folder = text_cache_folder();
    g_autofree char *digest =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, bytes->str, (gssize)bytes->len);
    return g_strdup_printf("%s/%s-%s-" FLOORDRILL_VERSION "-" EDITION ".txt", folder, digest,
                           format);
}

GString *text_cache_find(const char *path) {
    return file_read(path, TABLE_LARGEST_PROSE, NULL);
}

bool text_cache_keep(const char *path, const GString *text) {
    g_autofree char *folder = text_cache_folder();
    return g_mkdir_with_parents(folder, 0700) == 0 &&
           g_file_set_contents_full(path, text->str, (gssize)text->len,
                                    G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

void text_cache_sweep(void) {
    const time_t oldest = time(NULL) - (time_t)TEXT_CACHE_DAYS * 24 * 60 * 60;
    g_autofree char *folder = text_cache_folder();
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; files != NULL && (name = g_dir_read_name(files)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        struct stat status;
        if (lstat(path, &status) == 0 && status.st_mtime < oldest) {
            g_unlink(path);
        }
    }
}
