#include "drills/terminal/output.h"

#include "answers/base/file.h"
#include "answers/base/text.h"
#include "drills/terminal/ledger.h"
#include "drills/terminal/scratch.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Syncing takes milliseconds, so past this many files it is done for all at once. */
enum { MOST_SYNCED_SINGLY = 16 };

struct Output {
    bool syncs_later;
    char *path;   /* NULL for standard output */
    char *target; /* absolute, with links followed; NULL for standard output or a device */
    const FileKind *kind;
    int mode; /* that of the file that it replaces, or a private one; -1 for the usual */
    const char *temporary;
    FILE *stream;
    char *digest; /* once it is written, if it has a kind */
};

struct Outputs {
    bool force;
    GPtrArray *planned;
    GHashTable *inputs;  /* file identities */
    GHashTable *targets; /* of the planned files */
    GHashTable *stems;   /* of students' files, folded, each with the last number put after it */
    GPtrArray *retired;
    char *ledger_path; /* NULL for the user's own */
    Ledger *ledger;    /* NULL until it is needed */
    void (*on_pipe_before)(int);
};

static volatile sig_atomic_t pipe_closed;

static void on_closed_pipe(int number) {
    (void)number;
    pipe_closed = 1;
}

static bool cannot_write(const char *path) {
    terminal_fail("cannot write %s: %s", path, g_strerror(errno));
    return false;
}

static void free_output(gpointer data) {
    Output *output = data;
    if (output->stream != NULL && output->stream != stdout) {
        fclose(output->stream);
    }
    g_free(output->path);
    g_free(output->target);
    g_free(output->digest);
    g_free(output);
}

static GHashTable *new_set(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

Outputs *outputs_new(bool force, bool any_files) {
    struct sigaction before;
    sigaction(SIGPIPE, any_files ? &(struct sigaction){.sa_handler = on_closed_pipe} : NULL,
              &before);
    Outputs *outputs = g_new(Outputs, 1);
    *outputs = (Outputs){.force = force,
                         .planned = g_ptr_array_new_with_free_func(free_output),
                         .retired = g_ptr_array_new_with_free_func(free),
                         .inputs = new_set(),
                         .targets = new_set(),
                         .stems = new_set(),
                         .on_pipe_before = before.sa_handler};
    return outputs;
}

void outputs_free(Outputs *outputs) {
    g_ptr_array_unref(outputs->planned);
    scratch_clear(false);
    g_ptr_array_unref(outputs->retired);
    g_free(outputs->ledger_path);
    g_hash_table_unref(outputs->inputs);
    g_hash_table_unref(outputs->targets);
    g_hash_table_unref(outputs->stems);
    g_clear_pointer(&outputs->ledger, ledger_close);
    signal(SIGPIPE, outputs->on_pipe_before);
    g_free(outputs);
    if (pipe_closed) {
        raise(SIGPIPE);
    }
}

void outputs_keep_digests_in(Outputs *outputs, const char *folder) {
    outputs->ledger_path = g_build_filename(folder, "digests.sqlite", NULL);
}

void outputs_add_input(Outputs *outputs, const char *path) {
    char *identity = file_identity_at(path);
    if (identity != NULL) {
        g_hash_table_add(outputs->inputs, identity);
    }
}

bool outputs_make_folder(const char *folder) {
    return scratch_folder(folder) || cannot_write(folder);
}

static Ledger *ledger_of(Outputs *outputs) {
    if (outputs->ledger == NULL) {
        outputs->ledger = ledger_open(outputs->ledger_path);
    }
    return outputs->ledger;
}

const char *outputs_earlier_kind(Outputs *outputs, const char *path) {
    return ledger_kind(ledger_of(outputs), path);
}

/* The one place that decides whether a file may be replaced. */
static bool may_replace(Outputs *outputs, const Output *output, const struct stat *old) {
    g_autofree char *identity = file_identity(old);
    if (g_hash_table_contains(outputs->inputs, identity)) {
        terminal_fail("%s is one of the inputs, so it will not be written over", output->path);
        return false;
    }
    if (outputs->force || old->st_size == 0) {
        return true;
    }
    if (output->kind == NULL) {
        terminal_fail("%s already exists, and was left as it is", output->path);
        return false;
    }
    if (g_strcmp0(outputs_earlier_kind(outputs, output->target), output->kind->name) != 0) {
        terminal_fail("%s has been changed since it was written, or is not %s from an earlier run, "
                      "so it was kept; %s",
                      output->path, output->kind->name,
                      outputs->ledger_path != NULL ? "move it away, and run this again"
                                                   : "choose another name, or give --force");
        return false;
    }
    return true;
}

/* The absolute path, with links followed. NULL, with errno set, if the file's folder is not
 * there. */
static char *resolve(const char *path, bool exists) {
    if (exists) {
        return realpath(path, NULL);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *resolved = realpath(folder, NULL);
    return resolved != NULL ? g_build_filename(resolved, name, NULL) : NULL;
}

static bool plan_file(Outputs *outputs, Output *output) {
    struct stat old;
    const bool exists = stat(output->path, &old) == 0;
    if (exists && S_ISDIR(old.st_mode)) {
        errno = EISDIR;
        return cannot_write(output->path);
    }
    if (exists && !S_ISREG(old.st_mode)) { /* a device or a pipe is written to directly */
        return true;
    }
    output->target = resolve(output->path, exists);
    if (output->target == NULL || (exists && access(output->target, W_OK) != 0)) {
        return cannot_write(output->path);
    }
    if (!g_hash_table_add(outputs->targets, g_strdup(output->target))) {
        terminal_fail("%s would be written twice; choose another name", output->path);
        return false;
    }
    const bool is_private = output->kind != NULL && output->kind->is_private;
    output->mode = exists ? (int)(old.st_mode & 0777) : is_private ? 0600 : -1;
    return !exists || may_replace(outputs, output, &old);
}

Output *outputs_plan(Outputs *outputs, const char *path, const FileKind *kind) {
    Output *output = g_new(Output, 1);
    *output = (Output){.path = g_strcmp0(path, "-") != 0 ? g_strdup(path) : NULL, .kind = kind};
    output->syncs_later = outputs->planned->len >= MOST_SYNCED_SINGLY;
    g_ptr_array_add(outputs->planned, output);
    return output->path == NULL || plan_file(outputs, output) ? output : NULL;
}

GString *output_stem(const char *student, char filler) {
    enum { LONGEST_STEM = 120 };
    g_autofree char *valid = g_utf8_make_valid(student, -1);
    GString *stem = g_string_new("");
    for (const char *at = valid; *at != '\0' && stem->len < LONGEST_STEM; at = text_next(at)) {
        const gunichar c = g_utf8_get_char(at);
        const bool is_safe_inside =
            stem->len > 0 && (g_unichar_ismark(c) || (c < 0x80 && strchr(".-@+ ", (int)c) != NULL));
        g_string_append_unichar(stem,
                                g_unichar_isalnum(c) || is_safe_inside ? c : (gunichar)filler);
    }
    return stem;
}

Output *outputs_plan_for(Outputs *outputs, const char *folder, const char *student,
                         const char *ending, const FileKind *kind) {
    GHashTable *taken = outputs->stems;
    g_autoptr(GString) stem = output_stem(student, '_');
    /* Names that differ only in case are one file on some disks. Each stem remembers its last
     * number, so that many namesakes do not try the same ones again. */
    g_autofree char *base = text_fold(stem->str);
    const size_t length = stem->len;
    for (size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(taken, base)) + 1;; number++) {
        g_string_truncate(stem, length);
        if (number > 1) {
            g_string_append_printf(stem, "-%zu", number);
        }
        g_autofree char *name = g_strconcat(stem->str, ending, NULL);
        g_autofree char *folded = text_fold(stem->str);
        g_autofree char *path = g_build_filename(folder, name, NULL);
        /* A link there could lead out of the folder. */
        if (!g_hash_table_contains(taken, folded) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            g_hash_table_insert(taken, g_steal_pointer(&folded), GSIZE_TO_POINTER(1));
            g_hash_table_insert(taken, g_steal_pointer(&base), GSIZE_TO_POINTER(number));
            return outputs_plan(outputs, path, kind);
        }
    }
}

static FILE *open_temporary(Output *output) {
    g_autofree char *folder = g_path_get_dirname(output->target);
    const int descriptor =
        scratch_file(folder, output->mode >= 0 ? 0600 : 0666, &output->temporary);
    if (descriptor >= 0 && output->mode >= 0) {
        fchmod(descriptor, (mode_t)output->mode);
    }
    return descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
}

FILE *output_open(Output *output) {
    if (output == NULL) {
        return NULL;
    }
    if (output->path == NULL) {
        output->stream = stdout;
        return stdout;
    }
    output->stream = output->target != NULL ? open_temporary(output) : fopen(output->path, "w");
    if (output->stream == NULL) {
        cannot_write(output->path);
    }
    return output->stream;
}

bool output_close(Output *output) {
    FILE *stream = output->stream;
    const bool flushed = fflush(stream) == 0 && ferror(stream) == 0;
    if (output->target == NULL && pipe_closed) { /* as by `| head`, which is no failure */
        return true;
    }
    if (stream == stdout) { /* main says what went wrong, last of all */
        return flushed;
    }
    const bool syncs_now = output->target != NULL && !output->syncs_later;
    if (!flushed || (syncs_now && fsync(fileno(stream)) != 0) ||
        fclose(g_steal_pointer(&output->stream)) != 0) {
        return cannot_write(output->path);
    }
    if (output->temporary != NULL && output->kind != NULL) {
        output->digest = ledger_digest(output->temporary);
    }
    return true;
}

bool outputs_put(Outputs *outputs, const char *path, const GString *text, const FileKind *kind) {
    Output *output = outputs_plan(outputs, path, kind);
    FILE *stream = output_open(output);
    if (stream != NULL) {
        fwrite(text->str, 1, text->len, stream);
    }
    return stream != NULL && output_close(output);
}

bool outputs_retire(Outputs *outputs, const char *path) {
    char *target = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : realpath(path, NULL);
    const bool goes = target != NULL && !g_hash_table_contains(outputs->targets, target) &&
                      ledger_wrote(ledger_of(outputs), target);
    if (goes) {
        g_ptr_array_add(outputs->retired, g_steal_pointer(&target));
    }
    free(target);
    return goes;
}

void outputs_retire_all(Outputs *outputs, const char *folder) {
    g_autoptr(GDir) names = g_dir_open(folder, 0, NULL);
    for (const char *name = NULL; names != NULL && (name = g_dir_read_name(names)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        const bool is_temporary = name[0] == '.'; /* as no output is */
        if (!is_temporary && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            outputs_retire(outputs, path);
        }
    }
}

/* Done before any file is in place, so that a run that is killed leaves none that is unknown. */
static void record_digests(Outputs *outputs) {
    for (guint i = 0; i < outputs->planned->len; i++) {
        const Output *output = outputs->planned->pdata[i];
        if (output->digest != NULL) {
            ledger_add(ledger_of(outputs), output->digest, output->target, output->kind->name);
        }
    }
    g_clear_pointer(&outputs->ledger, ledger_close);
}

Exit outputs_commit(Outputs *outputs) {
    record_digests(outputs);
    if (outputs->planned->len > MOST_SYNCED_SINGLY) {
        sync();
    }
    Exit result = EXIT_DONE;
    size_t placed = 0;
    scratch_hold();
    for (guint i = 0; result == EXIT_DONE && i < outputs->planned->len; i++) {
        const Output *output = outputs->planned->pdata[i];
        if (output->temporary == NULL) {
            continue;
        }
        if (rename(output->temporary, output->target) != 0) {
            cannot_write(output->path);
            result = placed > 0 ? EXIT_PARTLY : EXIT_NOTHING;
        }
        placed++;
    }
    for (guint i = 0; result == EXIT_DONE && i < outputs->retired->len; i++) {
        unlink(outputs->retired->pdata[i]);
    }
    scratch_clear(result == EXIT_DONE);
    scratch_release();
    return result;
}
