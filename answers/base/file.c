#include "answers/base/file.h"

#include "answers/base/fault.h"

#include <errno.h>
#include <string.h>

bool file_fail(GError **error) {
    g_set_error_literal(error, FAULT_ERROR, 0, g_strerror(errno));
    return false;
}

FILE *file_open(const char *path, GError **error) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        file_fail(error);
    }
    return file;
}

GString *file_read(const char *path, size_t limit, GError **error) {
    enum { BLOCK = 1 << 16 };
    FILE *file = file_open(path, error);
    if (file == NULL) {
        return NULL;
    }
    struct stat status;
    const size_t stated = fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
    g_autoptr(GString) text = g_string_new("");
    /* A pipe states no size, and a file may grow. */
    for (size_t wanted = stated + 1;
         MAX(stated, text->len) <= limit && !feof(file) && !ferror(file); wanted = BLOCK) {
        const size_t before = text->len;
        g_string_set_size(text, before + wanted);
        g_string_truncate(text, before + fread(text->str + before, 1, wanted, file));
    }
    bool ok = ferror(file) == 0 || file_fail(error);
    if (ok && MAX(stated, text->len) > limit) {
        g_set_error(error, FAULT_ERROR, 0, "the file is larger than %zu MiB", limit >> 20);
        ok = false;
    }
    fclose(file);
    return ok ? g_steal_pointer(&text) : NULL;
}

bool file_has_ending(const char *path, const char *ending) {
    const size_t length = strlen(path);
    return length >= strlen(ending) &&
           g_ascii_strcasecmp(path + length - strlen(ending), ending) == 0;
}

char *file_identity(const struct stat *status) {
    return g_strdup_printf("%ju:%ju", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino);
}

char *file_identity_at(const char *path) {
    struct stat status;
    const bool is_file = path != NULL && stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
    return is_file ? file_identity(&status) : NULL;
}

char *file_stem(const char *path) {
    char *name = g_path_get_basename(path);
    char *point = strrchr(name, '.');
    if (point != NULL && point != name) {
        *point = '\0';
    }
    return name;
}

FILE *file_open_memory(char **text, size_t *length) {
    FILE *stream = open_memstream(text, length);
    if (stream == NULL) {
        g_error("out of memory");
    }
    return stream;
}

void file_close_memory(FILE *stream) {
    if (ferror(stream) != 0 || fclose(stream) != 0) {
        g_error("out of memory");
    }
}
