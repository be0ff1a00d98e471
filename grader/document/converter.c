#include "grader/document/converter.h"

#include "answers/base/fault.h"
#include "answers/base/file.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* The program's standard streams are files without a name: nobody else can open them, nothing is
 * left if we are killed, and neither side ever waits for the other. */
enum { INPUT, OUTPUT, REMARKS, STREAMS };

static void set_limit(int resource, rlim_t most) {
    setrlimit(resource, &(struct rlimit){most, most});
}

/* Runs in the new process. The limits and the alarm outlast its exec. */
static void confine(G_GNUC_UNUSED gpointer data) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    set_limit(RLIMIT_AS, (rlim_t)CONVERTER_MOST_GIB << 30);
    set_limit(RLIMIT_FSIZE, CONVERTER_LARGEST_OUTPUT);
    set_limit(RLIMIT_CORE, 0);
    alarm(CONVERTER_MOST_SECONDS);
}

static GString *read_back(FILE *stream) {
    const size_t length = (size_t)MAX(lseek(fileno(stream), 0, SEEK_END), 0);
    GString *text = g_string_set_size(g_string_sized_new(length), length);
    rewind(stream);
    return g_string_truncate(text, fread(text->str, 1, length, stream));
}

static void explain(int status, const char *remarks, GError **error) {
    const int ended_by = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (ended_by == SIGALRM) {
        g_set_error(error, FAULT_ERROR, 0, "it takes more than %d seconds to read",
                    CONVERTER_MOST_SECONDS);
    } else if (ended_by == SIGXFSZ || strstr(remarks, "ut of memory") != NULL) {
        g_set_error(error, FAULT_ERROR, 0,
                    "it is too large: reading it takes more than %d GiB of memory, or yields more "
                    "than %d MiB",
                    CONVERTER_MOST_GIB, CONVERTER_LARGEST_OUTPUT >> 20);
    } else if (strstr(remarks, "Unknown option --sandbox") != NULL) {
        g_set_error_literal(error, FAULT_ERROR, 0, "reading it needs pandoc 2.15 or later");
    } else if (strstr(remarks, "password") != NULL) {
        g_set_error_literal(error, FAULT_ERROR, 0, "it is locked with a password");
    } else {
        g_set_error_literal(error, FAULT_ERROR, 0,
                            "it is damaged, locked, or not what its name says");
    }
}

static bool start(const char *package, const char *const *words, FILE *const *streams, GPid *child,
                  GError **error) {
    g_autoptr(GError) failure = NULL;
    if (g_spawn_async_with_pipes_and_fds(
            NULL, words, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, confine, NULL,
            fileno(streams[INPUT]), fileno(streams[OUTPUT]), fileno(streams[REMARKS]), NULL, NULL,
            0, child, NULL, NULL, NULL, &failure)) {
        return true;
    }
    if (g_error_matches(failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT)) {
        g_set_error(error, FAULT_ERROR, 0, "reading it needs %s; install the package %s", words[0],
                    package);
    } else {
        g_set_error_literal(error, FAULT_ERROR, 0, failure->message);
    }
    return false;
}

/* Waits for the program. False if it failed. */
static bool finish(GPid child, FILE *const *streams, GString *remarks, GError **error) {
    int status = -1;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    g_autoptr(GString) said = read_back(streams[REMARKS]);
    if (status != 0) {
        explain(status, said->str, error);
    } else if (remarks != NULL) {
        g_string_assign(remarks, said->str);
    }
    rewind(streams[OUTPUT]);
    return status == 0;
}

FILE *converter_open(const char *package, const char *const *words, const GString *input,
                     GString *remarks, GError **error) {
    FILE *streams[STREAMS] = {tmpfile(), tmpfile(), tmpfile()};
    const bool ready =
        streams[INPUT] != NULL && streams[OUTPUT] != NULL && streams[REMARKS] != NULL &&
        fwrite(input->str, 1, input->len, streams[INPUT]) == input->len &&
        fflush(streams[INPUT]) == 0 && lseek(fileno(streams[INPUT]), 0, SEEK_SET) == 0;
    GPid child = 0;
    const bool runs = ready ? start(package, words, streams, &child, error) : file_fail(error);
    FILE *output =
        runs && finish(child, streams, remarks, error) ? g_steal_pointer(&streams[OUTPUT]) : NULL;
    for (size_t i = 0; i < STREAMS; i++) {
        g_clear_pointer(&streams[i], fclose);
    }
    return output;
}

GString *converter_run(const char *package, const char *const *words, const GString *input,
                       GString *remarks, GError **error) {
    g_autoptr(FILE) output = converter_open(package, words, input, remarks, error);
    return output != NULL ? read_back(output) : NULL;
}
