/* The benchmark; docs/performance.md has its method. Usage: bench PROGRAM FOLDER */
#include "bench/class_maker.h"
#include "support/pty.h"

#include <csv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { RUNS = 5, STARTS = 41, ANSWERS = 1000000, QUESTIONS = 40 };

typedef struct {
    double seconds;
    double mebibytes;
} Cost;

static const char *program;

static double now(void) {
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

/* The best of some runs of a shell command, under GNU time for its peak memory. */
static Cost measure(const char *command, int runs) {
    Cost best = {1e9, 0};
    g_autofree char *timed =
        g_strconcat("/usr/bin/time -f %M -o peak ", command, " >/dev/null", NULL);
    for (int i = 0; i < runs; i++) {
        const double start = now();
        if (system(timed) != 0) {
            g_error("this failed: %s", command);
        }
        best.seconds = MIN(best.seconds, now() - start);
    }
    g_autofree char *peak = NULL;
    g_file_get_contents("peak", &peak, NULL, NULL);
    best.mebibytes = g_ascii_strtod(peak, NULL) / 1024;
    return best;
}

static Cost grade(ClassPlan plan) {
    g_autofree char *command = g_strdup_printf(
        "'%s' grade %s --format gradebook --drill %s %s%s", program, plan.path, plan.drill,
        plan.seed != NULL ? "--seed " : "", plan.seed != NULL ? plan.seed : "");
    return measure(command, plan.seed != NULL && plan.students > 5000 ? 2 : RUNS);
}

static double parse_only(const char *path) {
    double best = 1e9;
    for (int i = 0; i < RUNS; i++) {
        const double start = now();
        g_autofree char *text = NULL;
        size_t length = 0;
        struct csv_parser parser;
        g_file_get_contents(path, &text, &length, NULL);
        csv_init(&parser, 0);
        csv_parse(&parser, text, length, NULL, NULL, NULL);
        csv_free(&parser);
        best = MIN(best, now() - start);
    }
    return best;
}

static void compare_rates(void) {
    const ClassPlan plan = {"decode-floor", NULL,  ANSWERS / QUESTIONS,
                            "class.csv",    false, "units.txt"};
    const size_t numbers = class_maker_write(plan);
    g_file_set_contents("tokens.units", "tok 1\n", -1, NULL);
    const Cost ours = grade(plan);
    const double theirs =
        (double)numbers / measure("units -f '' -f tokens.units -t <units.txt", 1).seconds;
    printf("floordrill  %9.0f answers/s  %.2f s for a million, %.0f MiB\n", ANSWERS / ours.seconds,
           ours.seconds, ours.mebibytes);
    printf("GNU units   %9.0f answers/s  floordrill is %.1f times as fast\n", theirs,
           ANSWERS / ours.seconds / theirs);
    printf("libcsv      %9.0f rows/s\n\n", ANSWERS / parse_only(plan.path));
}

static void compare_sizes(const char *what, size_t small, const char *seed) {
    Cost costs[2];
    for (int i = 0; i < 2; i++) {
        const size_t size = i == 0 ? small : 10 * small;
        g_autofree char *path = g_strdup_printf("%s-%zu", what, size);
        ClassPlan plan = {"decode-floor",
                          seed,
                          strcmp(what, "rows") == 0 ? size / QUESTIONS : size,
                          path,
                          strcmp(what, "files") == 0,
                          NULL};
        if (strcmp(what, "questions") == 0) {
            class_maker_drill("long.yaml", size);
            plan.drill = "long.yaml";
            plan.students = 20;
        }
        class_maker_write(plan);
        costs[i] = grade(plan);
    }
    printf("%7zu %-9s %-6s  %.3f s; ten times as many: %.3f s (%.1f times), %.0f MiB\n", small,
           what, seed != NULL ? "--seed" : "", costs[0].seconds, costs[1].seconds,
           costs[1].seconds / costs[0].seconds, costs[1].mebibytes);
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void time_start(void) {
    g_autofree char *here = g_get_current_dir();
    g_autofree char *data = g_strconcat("XDG_DATA_HOME=", here, NULL);
    g_autofree char *earlier =
        g_strdup_printf("echo 14 | XDG_DATA_HOME='%s' '%s' --restart >/dev/null", here, program);
    double times[STARTS];
    if (system(earlier) != 0) { /* so that there is progress to look up */
        g_error("this failed: %s", earlier);
    }
    for (int i = 0; i < STARTS; i++) {
        const double start = now();
        g_autoptr(Pty) pty = pty_start((const char *const[]){program, NULL},
                                       (const char *const[]){data, "TERM=xterm", NULL}, 80);
        pty_expect(pty, "A2>");
        times[i] = now() - start;
    }
    qsort(times, STARTS, sizeof *times, by_size);
    printf("first question after %.1f ms (the median of %d starts)\n\n", 1000 * times[STARTS / 2],
           STARTS);
}

int main(int count, char **arguments) {
    g_assert(count == 3);
    g_autofree char *path = g_canonicalize_filename(arguments[1], NULL);
    program = path;
    if (g_mkdir_with_parents(arguments[2], 0777) != 0 || chdir(arguments[2]) != 0) {
        g_error("cannot work in %s", arguments[2]);
    }
    time_start();
    compare_rates();
    for (int seeded = 0; seeded < 2; seeded++) {
        compare_sizes("rows", ANSWERS / 10, seeded ? "s" : NULL);
        compare_sizes("files", 1000, seeded ? "s" : NULL);
        compare_sizes("questions", 1000, seeded ? "s" : NULL);
    }
    return 0;
}
