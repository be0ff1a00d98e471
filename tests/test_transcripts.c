/* Runs the examples in the manual and in tests/transcripts/, each page in a folder of its own.
 *
 * A fenced block whose opening names a file ("```yaml laptop.yaml") is written there. In a
 * "```console" block, a line that starts with "$ " is run (a final backslash continues it), and
 * what follows must be its output. With UPDATE=1 the pages are rewritten instead, to be
 * reviewed. */
#include "support/testing.h"

#include <glob.h>
#include <string.h>

static bool is_fence(const char *line) {
    return line == NULL || g_str_has_prefix(line, "```");
}

static char **copy_file(char **line, const char *folder, GString *page) {
    g_autofree char *path = g_build_filename(folder, strchr(*line, ' ') + 1, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autoptr(GString) text = g_string_new("");
    while (!is_fence(*++line)) {
        g_string_append_printf(text, "%s\n", *line);
    }
    g_mkdir_with_parents(parent, 0777);
    assert_true(g_file_set_contents(path, text->str, -1, NULL));
    g_string_append(page, text->str);
    return line;
}

static char **run_commands(char **line, const char *folder, GString *page) {
    while (!is_fence(*++line)) {
        if (!g_str_has_prefix(*line, "$ ")) {
            continue;
        }
        g_autoptr(GString) command = g_string_new(*line + 2);
        while (g_str_has_suffix(command->str, "\\")) {
            g_string_append_printf(command, "\n%s", *++line);
        }
        g_autofree char *output = testing_shell(folder, command->str);
        g_string_append_printf(page, "$ %s\n%s%s", command->str, output,
                               output[0] != '\0' && !g_str_has_suffix(output, "\n") ? "\n" : "");
    }
    return line;
}

static void compare(const char *path, char **written, const char *actual) {
    g_auto(GStrv) lines = g_strsplit(actual, "\n", -1);
    for (size_t i = 0; written[i] != NULL || lines[i] != NULL; i++) {
        if (written[i] == NULL || lines[i] == NULL ||
            strcmp(g_strchomp(written[i]), g_strchomp(lines[i])) != 0) {
            fail_msg("%s:%zu:\n  expected: %s\n  but got:  %s", path, i + 1, written[i], lines[i]);
        }
    }
}

static void page_is_true(void **state) {
    const char *path = *state;
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) page = g_string_new("");
    char *folder = testing_folder();
    g_free(testing_shell(folder, "ln -s \"$ROOT/docs\" docs"));
    for (char **line = lines; *line != NULL; line++) {
        g_string_append_printf(page, "%s%s", *line, line[1] != NULL ? "\n" : "");
        if (is_fence(*line) && (strcmp(*line, "```console") == 0 || strchr(*line, ' ') != NULL)) {
            line = (strchr(*line, ' ') != NULL ? copy_file : run_commands)(line, folder, page);
            assert_non_null(*line);
            g_string_append_printf(page, "%s\n", *line);
        }
    }
    testing_remove(folder);
    if (g_getenv("UPDATE") != NULL) {
        assert_true(g_file_set_contents(path, page->str, -1, NULL));
    } else {
        compare(path, lines, page->str);
    }
}

/* Arguments name the pages to run, if not all. */
int main(int count, char **words) {
    glob_t pages;
    glob("README.md", 0, NULL, &pages);
    glob("docs/*.md", GLOB_APPEND, NULL, &pages);
    glob("tests/transcripts/*.md", GLOB_APPEND, NULL, &pages);
    g_autoptr(GArray) tests = g_array_new(FALSE, TRUE, sizeof(struct CMUnitTest));
    for (size_t i = 0; i < pages.gl_pathc; i++) {
        g_autofree char *text = NULL;
        const struct CMUnitTest test = {.name = pages.gl_pathv[i],
                                        .test_func = page_is_true,
                                        .initial_state = pages.gl_pathv[i]};
        const bool is_wanted = count == 1 || g_strv_contains((const char *const *)words, test.name);
        if (is_wanted && g_file_get_contents(test.name, &text, NULL, NULL) &&
            strstr(text, "\n```console\n") != NULL) {
            g_array_append_val(tests, test);
        }
    }
    const int failures =
        _cmocka_run_group_tests("transcripts", (const void *)tests->data, tests->len, NULL, NULL);
    globfree(&pages);
    return failures > 0;
}
