#include "drills/terminal/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <stdint.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A temporary's name has the number of its process between these. */
#define PREFIX ".floordrill-"
#define SUFFIX "-XXXXXX"

static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU};

/* Paths, in the order of their making. It changes only while signals are held. */
static GPtrArray *made;
static unsigned holds;
static sigset_t mask_before;

static sigset_t ending_signals(void) {
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        sigaddset(&set, endings[i]);
    }
    return set;
}

void scratch_hold(void) {
    if (holds++ == 0) {
        const sigset_t set = ending_signals();
        sigprocmask(SIG_BLOCK, &set, &mask_before);
    }
}

void scratch_release(void) {
    const int cause = errno;
    if (--holds == 0) {
        sigprocmask(SIG_SETMASK, &mask_before, NULL);
    }
    errno = cause;
}

static void remove_all(void) {
    for (guint i = made->len; i-- > 0;) {
        if (unlink(made->pdata[i]) != 0) {
            rmdir(made->pdata[i]);
        }
    }
}

static void on_ending(int number) {
    remove_all();
    signal(number, SIG_DFL);
    raise(number);
}

static void remember(char *path) {
    if (made == NULL) {
        made = g_ptr_array_new_with_free_func(g_free);
        const struct sigaction action = {.sa_handler = on_ending, .sa_mask = ending_signals()};
        for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
            struct sigaction before;
            if (sigaction(endings[i], NULL, &before) == 0 && before.sa_handler == SIG_DFL) {
                sigaction(endings[i], &action, NULL); /* but not under nohup, which ignores one */
            }
        }
    }
    g_ptr_array_add(made, path);
}

/* Whether this is the name of a temporary whose process has ended: ".floordrill-4711-Ab3xYz". */
static bool is_abandoned(const char *name) {
    if (!g_pattern_match_simple(PREFIX "*-??????", name)) {
        return false;
    }
    g_autofree char *number =
        g_strndup(name + strlen(PREFIX), strlen(name) - strlen(PREFIX SUFFIX));
    guint64 process = 0;
    return g_ascii_string_to_unsigned(number, 10, 1, INT32_MAX, &process, NULL) &&
           kill((pid_t)process, 0) != 0 && errno == ESRCH;
}

/* Removes what runs that were killed outright have left, the first time that a folder is used. */
static void sweep(const char *folder) {
    static GHashTable *swept = NULL;
    if (swept == NULL) {
        swept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    }
    g_autoptr(GDir) names =
        g_hash_table_add(swept, g_strdup(folder)) ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name = NULL; names != NULL && (name = g_dir_read_name(names)) != NULL;) {
        if (is_abandoned(name)) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            unlink(path);
        }
    }
}

int scratch_file(const char *folder, int mode, const char **path) {
    sweep(folder);
    g_autofree char *name = g_strdup_printf("%s/" PREFIX "%ld" SUFFIX, folder, (long)getpid());
    scratch_hold();
    const int descriptor = g_mkstemp_full(name, O_WRONLY, mode);
    if (descriptor >= 0) {
        *path = name;
        remember(g_steal_pointer(&name));
    }
    scratch_release();
    return descriptor;
}

bool scratch_folder(const char *folder) {
    g_autofree char *parent = g_path_get_dirname(folder);
    if (!g_file_test(parent, G_FILE_TEST_EXISTS) && g_strcmp0(parent, folder) != 0 &&
        !scratch_folder(parent)) {
        return false;
    }
    if (g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        return true;
    }
    scratch_hold();
    const bool ok = mkdir(folder, 0777) == 0;
    if (ok) {
        remember(g_strdup(folder));
    }
    scratch_release();
    return ok;
}

void scratch_clear(bool keep) {
    if (made == NULL) {
        return;
    }
    scratch_hold();
    if (!keep) {
        remove_all();
    }
    g_ptr_array_set_size(made, 0);
    scratch_release();
}
