/* The benchmark; docs/performance.md has its method. Usage: bench PROGRAM FOLDER [WORD], where the
 * word picks the rows whose name holds it. */
#include "bench/class_maker.h"
#include "support/pty.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RUNS = 3, STARTS = 41, QUESTIONS = 40, CLASS = 2500 };

typedef struct {
    double seconds;
    double mebibytes;
} Cost;

typedef enum { INPUT_CLASS, INPUT_LONG_DRILL, INPUT_ROSTER, INPUT_HISTORY } Input;

/* One way to use the program. Its command runs in a folder where the input is called "in". */
typedef struct {
    const char *name;
    size_t size; /* the usual one: students, questions of a long drill, or answers on record */
    const char *arguments;
    Input input;
    ClassPlan plan;
} Path;

// clang-format off
static const Path paths[] = {
    {"gradebook",     CLASS, "grade in.csv --format gradebook", .plan = {.form = FORM_CSV}},
    {"in sentences",  CLASS, "grade in.csv --format gradebook", .plan = {.in_sentences = true}},
    {"table",         CLASS, "grade in.csv", .plan = {.form = FORM_CSV}},
    {"details",       CLASS, "grade in.csv --format details", .plan = {.form = FORM_CSV}},
    {"working",       1000,  "grade in.csv --format details", .plan = {.with_working = true}},
    {"json",          CLASS, "grade in.csv --format json", .plan = {.form = FORM_CSV}},
    {"--seed",        CLASS, "grade in.csv --format gradebook --seed s", .plan = {.seed = "s"}},
    {"--seed, details", 1000, "grade in.csv --format details --seed s", .plan = {.seed = "s"}},
    {"--feedback",    1000,  "grade in.csv --format gradebook --feedback out", .plan = {.form = FORM_CSV}},
    {"a file each",   1000,  "grade in --format gradebook", .plan = {.form = FORM_FOLDER}},
    {"write-ups",     1000,  "grade in --format gradebook", .plan = {.form = FORM_WRITE_UPS, .in_sentences = true, .with_working = true}},
    {"zip",           1000,  "grade in.zip --format gradebook", .plan = {.form = FORM_ZIP}},
    {"xlsx",          1000,  "grade in.xlsx --format gradebook", .plan = {.form = FORM_WORKBOOK}},
    {"review",        CLASS, "review in.csv --overrides out.csv", .plan = {.some_unclear = true}},
    {"sheet",         1000,  "sheet --seed s --roster in.txt --key -o out", INPUT_ROSTER, {0}},
    {"a long drill",  1000,  "grade in.csv --format gradebook --drill in.yaml", INPUT_LONG_DRILL, {0}},
    {"check",         1000,  "check in.yaml", INPUT_LONG_DRILL, {0}},
    {"practice",      10000, "practice", INPUT_HISTORY, {0}},
};
// clang-format on

static const char *program;

static double now(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static void shell(const char *command) {
    if (system(command) != 0) {
        g_error("this failed: %s", command);
    }
}

/* The best of some runs of a shell command, under GNU time for its peak memory. */
static Cost measure(const char *command) {
    Cost best = {1e9, 0};
    g_autofree char *timed =
        g_strconcat("/usr/bin/time -f %M -o peak ", command, " >/dev/null", NULL);
    for (int i = 0; i < RUNS; i++) {
        shell("rm -rf out out.csv");
        const double start = now();
        shell(timed);
        best.seconds = MIN(best.seconds, now() - start);
    }
    g_autofree char *peak = NULL;
    g_file_get_contents("peak", &peak, NULL, NULL);
    best.mebibytes = g_ascii_strtod(peak, NULL) / 1024;
    return best;
}

/* Gives the number of answers or questions in the input. */
static size_t make_input(const Path *path, size_t size) {
    enum { FEW_STUDENTS = 20 };
    ClassPlan plan = path->plan;
    shell("rm -rf in in.* floordrill");
    plan.drill = path->input == INPUT_LONG_DRILL ? "in.yaml" : "decode-floor";
    plan.students = path->input == INPUT_LONG_DRILL ? FEW_STUDENTS : size;
    if (path->input == INPUT_HISTORY) {
        class_maker_history(size);
        return size;
    }
    if (path->input == INPUT_LONG_DRILL) {
        class_maker_drill(plan.drill, size);
    }
    if (path->input == INPUT_ROSTER) {
        class_maker_roster("in.txt", size);
    } else {
        class_maker_write(plan);
    }
    if (path->input == INPUT_LONG_DRILL) {
        return g_str_has_prefix(path->arguments, "grade") ? size * FEW_STUDENTS : size;
    }
    return size * QUESTIONS;
}

/* A class with a held paper or a doubted question would time something other than grading. */
static void insist_on_no_doubts(const Path *path) {
    g_autofree char *errors = NULL;
    if (g_file_get_contents("errors", &errors, NULL, NULL) &&
        (strstr(errors, " held") != NULL || strstr(errors, "unclear") != NULL)) {
        g_error("'%s' was not graded in full:\n%s", path->name, errors);
    }
}

static void time_path(const Path *path, double units_rate) {
    g_autofree char *command =
        g_strdup_printf("'%s' %s </dev/null 2>errors", program, path->arguments);
    printf("%-16s", path->name);
    for (size_t size = path->size; size <= 10 * path->size; size *= 10) {
        const size_t count = make_input(path, size);
        const Cost cost = measure(command);
        insist_on_no_doubts(path);
        printf("  %9zu %6.3f s %5.1fx %4.0f MiB", count, cost.seconds,
               (double)count / cost.seconds / units_rate, cost.mebibytes);
    }
    putchar('\n');
    fflush(stdout);
}

static double time_units(void) {
    const size_t numbers = class_maker_write(
        (ClassPlan){.drill = "decode-floor", .students = CLASS, .units_path = "units.txt"});
    g_file_set_contents("tokens.units", "tok 1\n", -1, NULL);
    return (double)numbers / measure("units -f '' -f tokens.units -t <units.txt").seconds;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void time_start(void) {
    g_autofree char *earlier = g_strdup_printf(
        "rm -rf floordrill; echo 14 | '%s' decode-floor --restart >/dev/null", program);
    g_autofree char *data = g_strconcat("XDG_DATA_HOME=", g_getenv("XDG_DATA_HOME"), NULL);
    double times[STARTS];
    shell(earlier); /* so that there is progress to look up */
    for (int i = 0; i < STARTS; i++) {
        const double start = now();
        g_autoptr(Pty) pty = pty_start((const char *const[]){program, "decode-floor", NULL},
                                       (const char *const[]){data, "TERM=xterm", NULL}, 80);
        pty_expect(pty, "A2>");
        times[i] = now() - start;
    }
    qsort(times, STARTS, sizeof *times, by_size);
    printf("first question after %.1f ms (the median of %d starts)\n", 1000 * times[STARTS / 2],
           STARTS);
}

int main(int count, char **arguments) {
    g_assert(count == 3 || count == 4);
    g_autofree char *path = g_canonicalize_filename(arguments[1], NULL);
    g_autofree char *folder = g_canonicalize_filename(arguments[2], NULL);
    program = path;
    if (g_mkdir_with_parents(folder, 0777) != 0 || chdir(folder) != 0) {
        g_error("cannot work in %s", folder);
    }
    g_setenv("XDG_DATA_HOME", folder, TRUE);
    time_start();
    const double units_rate = time_units();
    printf("GNU units converts %.0f answers a second; %u cores\n\n", units_rate,
           g_get_num_processors());
    printf("%-16s  %-34s  %s\n", "", "the usual size", "ten times that");
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        if (count == 3 || strstr(paths[i].name, arguments[3]) != NULL) {
            time_path(&paths[i], units_rate);
        }
    }
    return 0;
}
