#include "grader/document/documents.h"

#include "answers/base/fault.h"
#include "answers/base/relay.h"
#include "answers/base/text.h"
#include "grader/document/notebook.h"
#include "grader/document/pandoc.h"
#include "grader/document/pdf.h"
#include "grader/document/private_use.h"
#include "grader/document/rtf.h"
#include "grader/document/text_cache.h"
#include "grader/input/prose.h"

#include <pthread.h>
#include <string.h>

typedef struct {
    GPtrArray *documents;    /* InputFiles */
    pthread_mutex_t reading; /* a zip can be read by one thread at a time */
    void (*progress)(const char *what, size_t done, size_t all);
    size_t done;
    size_t cached;
} Job;

static GString *convert(const char *format, const GString *bytes, GError **error) {
    g_autoptr(GString) text = NULL;
    if (strcmp(format, "pdf") == 0) {
        text = pdf_read(bytes, error);
    } else if (strcmp(format, "ipynb") == 0) {
        text = notebook_read(bytes, error);
    } else if (strcmp(format, "rtf") == 0) {
        text = rtf_read(bytes, DOCUMENTS_LONGEST_TEXT, error);
    } else {
        text = pandoc_read(format, bytes, error);
    }
    if (text == NULL) {
        return NULL;
    }
    if (text->len > DOCUMENTS_LONGEST_TEXT) {
        g_set_error(error, FAULT_ERROR, 0, "it has more than %d MiB of text",
                    DOCUMENTS_LONGEST_TEXT >> 20);
        return NULL;
    }
    private_use_replace(text);
    return g_steal_pointer(&text);
}

/* Whether it has no more text than a scanner may add, such as its own name. */
static bool has_only_pictures(const GString *text) {
    enum { MOST_LETTERS = 40 };
    size_t letters = 0;
    for (const char *at = text->str; *at != '\0' && letters <= MOST_LETTERS; at++) {
        at += g_str_has_prefix(at, PROSE_PICTURE) ? strlen(PROSE_PICTURE) - 1 : 0;
        letters += g_ascii_isdigit(*at) ? MOST_LETTERS + 1 : g_ascii_isalpha(*at);
    }
    return letters <= MOST_LETTERS && strstr(text->str, PROSE_PICTURE) != NULL;
}

/* Gives a file its text or its refusal. The result is NULL unless the text was added to the cache.
 */
static gpointer read_document(gpointer data, G_GNUC_UNUSED gpointer worker, size_t index,
                              G_GNUC_UNUSED size_t end) {
    Job *job = data;
    InputFile *file = job->documents->pdata[index];
    const char *format = file_types_find(file->path)->format;
    g_autoptr(GError) error = NULL;
    pthread_mutex_lock(&job->reading);
    g_autoptr(GString) bytes = files_bytes(file, DOCUMENTS_LARGEST, &error);
    pthread_mutex_unlock(&job->reading);
    g_autofree char *path = bytes != NULL ? text_cache_path(format, bytes) : NULL;
    file->text = bytes != NULL ? text_cache_find(path) : NULL;
    const bool is_new = bytes != NULL && file->text == NULL;
    file->text = is_new ? convert(format, bytes, &error) : file->text;
    if (file->text == NULL) {
        file->refusal = text_intern(error->message);
        return NULL;
    }
    if (has_only_pictures(file->text)) {
        file->role = FILE_PICTURE;
        file->refusal = "it is a scan, or holds only pictures";
    }
    return is_new && text_cache_keep(path, file->text) ? file : NULL;
}

static bool count_document(gpointer data, gpointer cached) {
    Job *job = data;
    job->cached += cached != NULL;
    job->progress("converting document", ++job->done, job->documents->len);
    return true;
}

size_t documents_convert(const GPtrArray *files,
                         void (*progress)(const char *what, size_t done, size_t all)) {
    g_autoptr(GPtrArray) documents = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++) {
        const InputFile *file = files->pdata[i];
        if (file->refusal == NULL && file->role == FILE_DOCUMENT) {
            g_ptr_array_add(documents, files->pdata[i]);
        }
    }
    Job job = {documents, PTHREAD_MUTEX_INITIALIZER, progress, 0, 0};
    /* A worker often waits, for the disk or for those before it, so each core has a spare one. */
    const unsigned cores = relay_workers(documents->len, 1);
    g_autoptr(GPtrArray) workers = g_ptr_array_new();
    g_ptr_array_set_size(workers, cores > 1 ? 2 * (gint)cores : 1);
    relay_run(&(Relay){documents->len, 1, read_document, NULL, count_document, NULL, &job},
              workers);
    if (job.cached > 0) {
        text_cache_sweep();
    }
    return job.cached;
}
