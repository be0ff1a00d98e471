#include "drills/commands/review_files.h"

#include "answers/base/text.h"
#include "drills/terminal/terminal.h"

#include <glib/gstdio.h>
#include <string.h>

struct Copies {
    const Class *class;
    char *folder;      /* NULL until it is needed */
    GHashTable *paths; /* of the copies, by their InputFile's */
};

static void remove_copy(gpointer path) {
    g_unlink(path);
    g_free(path);
}

Copies *copies_new(const Class *class) {
    Copies *copies = g_new(Copies, 1);
    *copies =
        (Copies){class, NULL, g_hash_table_new_full(g_str_hash, g_str_equal, NULL, remove_copy)};
    return copies;
}

void copies_free(Copies *copies) {
    g_hash_table_unref(copies->paths);
    if (copies->folder != NULL) {
        g_rmdir(copies->folder);
    }
    g_free(copies->folder);
    g_free(copies);
}

/* The name keeps its ending, by which a viewer is chosen, and is safe to paste into a shell. */
static char *name_copy(const Copies *copies, const InputFile *file) {
    enum { LONGEST_NAME = 40 };
    g_autofree char *name = g_path_get_basename(file->path);
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-", '_');
    return g_strdup_printf("%s/%u-%s", copies->folder, g_hash_table_size(copies->paths) + 1,
                           name + strlen(name) - MIN(strlen(name), LONGEST_NAME));
}

static bool make_copy(Copies *copies, const InputFile *file, GError **error) {
    g_autoptr(GString) bytes = archive_read(file->archive, file->member, SIZE_MAX, error);
    if (bytes != NULL && copies->folder == NULL) {
        copies->folder = g_dir_make_tmp("floordrill-XXXXXX", error);
    }
    if (bytes == NULL || copies->folder == NULL) {
        return false;
    }
    char *path = name_copy(copies, file);
    if (!g_file_set_contents_full(path, bytes->str, (gssize)bytes->len, G_FILE_SET_CONTENTS_NONE,
                                  0600, error)) {
        remove_copy(path);
        return false;
    }
    g_hash_table_insert(copies->paths, file->path, path);
    return true;
}

void copies_offer(Copies *copies, const char *path) {
    const InputFile *file = class_file(copies->class, path);
    if (file == NULL || file->archive == NULL) {
        return;
    }
    g_autoptr(GError) error = NULL;
    if (!g_hash_table_contains(copies->paths, file->path) && !make_copy(copies, file, &error)) {
        terminal_say(STYLE_NOTICE, "It cannot be taken out of its zip: %s.", error->message);
        return;
    }
    terminal_put(STYLE_PLAIN, "Open this copy: ");
    terminal_put(STYLE_ACCENT, g_hash_table_lookup(copies->paths, file->path));
    putchar('\n');
}

bool review_quote(const char *text, unsigned most) {
    bool whole = true;
    for (unsigned shown = 0; *(text += strspn(text, " \t\r\n\f")) != '\0'; shown++) {
        if (shown == most) {
            return false;
        }
        const size_t length = strcspn(text, "\r\n\f");
        g_autofree char *line = g_strndup(text, length);
        g_autofree char *safe = text_safe(line, false);
        g_autofree char *brief = terminal_brief(safe, terminal_width() - strlen("| "));
        whole &= most == G_MAXUINT || strcmp(brief, safe) == 0;
        terminal_lead(STYLE_DIM, "|", most == G_MAXUINT ? safe : brief);
        text += length;
    }
    return whole;
}
