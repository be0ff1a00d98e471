#include "answers/model/gguf_parts.h"

#include "answers/base/file.h"

#include <inttypes.h>
#include <string.h>

static GgufHeader *read_file(const char *path, GgufHeader *first, GError **error) {
    FILE *file = file_open(path, error);
    if (file == NULL) {
        return NULL;
    }
    GgufHeader *header = gguf_header_read(file, first, error);
    fclose(file);
    return header;
}

/* Leaves `figure` as it is if there is no such key. */
static bool read_figure(const GgufHeader *header, const char *key, uint64_t *figure,
                        GError **error) {
    const GgufValue *value = gguf_header_find(header, key);
    return value == NULL || gguf_header_integer(value, 0, figure) ||
           shape_fail(error, "%s is not a whole number of 0 or more", key);
}

/* The end of a part's name: "-00002-of-00003.gguf" for the `index` 1 of 3 `parts`. */
static char *ending_of(uint64_t index, uint64_t parts) {
    return g_strdup_printf("-%05" PRIu64 "-of-%05" PRIu64 ".gguf", index + 1, parts);
}

static bool check_place(const GgufHeader *part, uint64_t index, uint64_t parts, GError **error) {
    uint64_t its_index = index;
    uint64_t its_parts = 0;
    if (!read_figure(part, "split.no", &its_index, error) ||
        !read_figure(part, "split.count", &its_parts, error)) {
        return false;
    }
    return (its_index == index && its_parts == parts) ||
           shape_fail(error, "it is not the part that its name says");
}

static GgufHeader *read_part(const char *stem, uint64_t index, uint64_t parts, GgufHeader *first,
                             GError **error) {
    g_autofree char *ending = ending_of(index, parts);
    g_autofree char *path = g_strconcat(stem, ending, NULL);
    g_autoptr(GgufHeader) part = read_file(path, first, error);
    if (part == NULL || !check_place(part, index, parts, error)) {
        g_autofree char *name = g_path_get_basename(path);
        g_prefix_error(error, "the model is split over %" PRIu64 " files, and needs %s: ", parts,
                       name);
        return NULL;
    }
    return g_steal_pointer(&part);
}

static bool check_tensors(const GgufHeader *whole, GError **error) {
    const uint64_t found = (uint64_t)g_tree_nnodes(whole->tensors);
    uint64_t stated = found;
    return read_figure(whole, "split.tensors.count", &stated, error) &&
           (stated == found ||
            shape_fail(error, "the parts hold %" PRIu64 " tensors, but the model has %" PRIu64,
                       found, stated));
}

static GgufHeader *read_all_parts(const char *stem, uint64_t parts, GError **error) {
    g_autoptr(GgufHeader) first = read_part(stem, 0, parts, NULL, error);
    bool is_read = first != NULL;
    for (uint64_t index = 1; is_read && index < parts; index++) {
        g_autoptr(GgufHeader) part = read_part(stem, index, parts, first, error);
        is_read = part != NULL;
    }
    return is_read && check_tensors(first, error) ? g_steal_pointer(&first) : NULL;
}

GgufHeader *gguf_parts_read(const char *path, GError **error) {
    g_autoptr(GgufHeader) header = read_file(path, NULL, error);
    uint64_t parts = 0;
    uint64_t index = 0;
    if (header == NULL || !read_figure(header, "split.count", &parts, error)) {
        return NULL;
    }
    if (parts <= 1) {
        return g_steal_pointer(&header);
    }
    if (!read_figure(header, "split.no", &index, error)) {
        return NULL;
    }
    g_autofree char *ending = ending_of(index, parts);
    if (!g_str_has_suffix(path, ending)) {
        shape_fail(error,
                   "this is one part of a model split over %" PRIu64
                   " files; its name must end in %s for the others to be found",
                   parts, ending);
        return NULL;
    }
    g_autofree char *stem = g_strndup(path, strlen(path) - strlen(ending));
    return read_all_parts(stem, parts, error);
}
