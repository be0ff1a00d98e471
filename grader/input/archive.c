#include "grader/input/archive.h"

#include "answers/base/fault.h"
#include "answers/base/file.h"

#include <errno.h>
#include <zip.h>

/* libzip reads through `serve`, for two reasons. It would load a directory of any size, so it may
 * read only so much while it opens the zip. And a class has more zips than a process may keep open,
 * so the file is closed between calls. */
struct Archive {
    char *path;     /* or NULL */
    GString *bytes; /* or NULL */
    FILE *stream;   /* NULL between calls */
    uint64_t size;
    uint64_t position;
    uint64_t allowance; /* bytes that libzip may still read */
    zip_error_t failure;
    zip_t *zip;
};

static zip_int64_t serve_bytes(Archive *archive, void *data, zip_uint64_t length) {
    if (archive->stream == NULL) {
        archive->stream = archive->bytes != NULL
                              ? fmemopen(archive->bytes->str, archive->bytes->len, "rb")
                              : fopen(archive->path, "rb");
    }
    archive->allowance -= MIN(archive->allowance, length);
    if (archive->allowance == 0 || archive->stream == NULL ||
        fseeko(archive->stream, (off_t)archive->position, SEEK_SET) != 0) {
        zip_error_set(&archive->failure, ZIP_ER_READ, errno);
        return -1;
    }
    const size_t count = fread(data, 1, length, archive->stream);
    archive->position += count;
    return (zip_int64_t)count;
}

static zip_int64_t serve(void *context, void *data, zip_uint64_t length, zip_source_cmd_t command) {
    Archive *archive = context;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_READ:
        return serve_bytes(archive, data, length);
    case ZIP_SOURCE_SEEK: {
        const zip_int64_t position = zip_source_seek_compute_offset(
            archive->position, archive->size, data, length, &archive->failure);
        archive->position = position >= 0 ? (uint64_t)position : archive->position;
        return MIN(position, 0);
    }
    case ZIP_SOURCE_TELL:
        return (zip_int64_t)archive->position;
    case ZIP_SOURCE_STAT:
        *(zip_stat_t *)data = (zip_stat_t){.valid = ZIP_STAT_SIZE, .size = archive->size};
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&archive->failure, data, length);
    default:
        return 0;
    }
}

static void clear(gpointer data) {
    Archive *archive = data;
    g_clear_pointer(&archive->zip, zip_discard);
    g_free(archive->path);
    if (archive->bytes != NULL) {
        g_string_free(archive->bytes, TRUE);
    }
}

static Archive *load(Archive start, GError **error) {
    g_autoptr(Archive) archive = g_rc_box_dup(sizeof start, &start);
    if (archive->size > ARCHIVE_LARGEST) {
        g_set_error(error, FAULT_ERROR, 0, "this zip is larger than %d MiB; unpack it first",
                    ARCHIVE_LARGEST >> 20);
        return NULL;
    }
    archive->allowance = ARCHIVE_LARGEST_DIRECTORY;
    zip_source_t *source = zip_source_function_create(serve, archive, NULL);
    archive->zip = archive->size > 0 ? zip_open_from_source(source, ZIP_RDONLY, NULL) : NULL;
    g_clear_pointer(&archive->stream, fclose);
    if (archive->zip == NULL) {
        zip_source_free(source);
    }
    if (archive->allowance == 0 ||
        (archive->zip != NULL && archive_count(archive) > ARCHIVE_MOST_MEMBERS)) {
        g_set_error(error, FAULT_ERROR, 0,
                    "it holds more than %d files, or their list is longer than %d MiB",
                    ARCHIVE_MOST_MEMBERS, ARCHIVE_LARGEST_DIRECTORY >> 20);
        return NULL;
    }
    if (archive->zip == NULL) {
        g_set_error(error, FAULT_ERROR, 0,
                    "it is damaged, locked with a password, or not what its name says");
        return NULL;
    }
    archive->allowance = UINT64_MAX;
    return g_steal_pointer(&archive);
}

Archive *archive_open(const char *path, GError **error) {
    FILE *stream = file_open(path, error);
    if (stream == NULL) {
        return NULL;
    }
    struct stat status;
    const uint64_t size = fstat(fileno(stream), &status) == 0 ? (uint64_t)status.st_size : 0;
    fclose(stream);
    return load((Archive){.path = g_strdup(path), .size = size}, error);
}

Archive *archive_from_bytes(GString *bytes, GError **error) {
    return load((Archive){.bytes = bytes, .size = bytes->len}, error);
}

Archive *archive_ref(Archive *archive) {
    return g_rc_box_acquire(archive);
}

void archive_unref(Archive *archive) {
    g_rc_box_release_full(archive, clear);
}

size_t archive_count(const Archive *archive) {
    return (size_t)zip_get_num_entries(archive->zip, 0);
}

const char *archive_name(const Archive *archive, size_t member) {
    const char *name = zip_get_name(archive->zip, member, 0);
    return name != NULL ? name : "";
}

uint64_t archive_size(const Archive *archive, size_t member) {
    zip_stat_t status;
    return zip_stat_index(archive->zip, member, 0, &status) == 0 ? status.size : 0;
}

bool archive_find(const Archive *archive, const char *name, size_t *member) {
    zip_int64_t found = zip_name_locate(archive->zip, name, 0);
    found = found >= 0 ? found : zip_name_locate(archive->zip, name, ZIP_FL_NOCASE);
    *member = (size_t)found;
    return found >= 0;
}

/* Fills `bytes` from a member. Gives NULL, or the reason why it could not. libzip tests the
 * checksum only on a read past the end, so that is tried for a `whole` member. */
static const char *unpack(const Archive *archive, size_t member, GString *bytes, bool whole) {
    zip_file_t *file = zip_fopen_index(archive->zip, member, 0);
    if (file == NULL) {
        return zip_error_code_zip(zip_get_error(archive->zip)) == ZIP_ER_NOPASSWD
                   ? "it is locked with a password"
                   : "it is damaged, or packed in an unknown way";
    }
    char beyond = 0;
    const bool ok = zip_fread(file, bytes->str, bytes->len) == (zip_int64_t)bytes->len &&
                    (!whole || zip_fread(file, &beyond, 1) == 0);
    zip_fclose(file);
    return ok ? NULL : "it is damaged";
}

GString *archive_read(Archive *archive, size_t member, size_t most, GError **error) {
    const uint64_t size = archive_size(archive, member);
    if (size > ARCHIVE_LARGEST_MEMBER) {
        g_set_error(error, FAULT_ERROR, 0, "it unpacks to more than %d MiB",
                    ARCHIVE_LARGEST_MEMBER >> 20);
        return NULL;
    }
    g_autoptr(GString) bytes = g_string_set_size(g_string_new(""), MIN(size, most));
    const char *fault = unpack(archive, member, bytes, size <= most);
    g_clear_pointer(&archive->stream, fclose);
    if (fault != NULL) {
        g_set_error_literal(error, FAULT_ERROR, 0, fault);
        return NULL;
    }
    return g_steal_pointer(&bytes);
}

GString *archive_read_optional(Archive *archive, const char *name) {
    size_t member = 0;
    GString *bytes =
        archive_find(archive, name, &member) ? archive_read(archive, member, SIZE_MAX, NULL) : NULL;
    return bytes != NULL ? bytes : g_string_new("");
}
