#include "support/testing.h"

#include "grader/input/files.h"

#include <string.h>
#include <sys/wait.h>

int testing_rows(const char *path, CMUnitTestFunction test) {
    enum { MOST_CELLS = 8 };
    g_autoptr(Messages) messages = messages_new(NULL);
    g_autoptr(Table) table = files_open(path, NULL, messages);
    g_autoptr(GArray) tests = g_array_new(FALSE, TRUE, sizeof(struct CMUnitTest));
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (const Row *row = table_next(table); row != NULL; row = table_next(table)) {
        char **cells = g_new0(char *, MOST_CELLS + 2);
        for (int i = 0; i < MOST_CELLS; i++) {
            cells[i] = g_strdup(row_cell(row, i));
        }
        cells[MOST_CELLS] = g_strdup_printf("%s:%u", path, row->origin.line);
        g_ptr_array_add(rows, cells);
        const struct CMUnitTest one = {
            .name = cells[MOST_CELLS], .test_func = test, .initial_state = cells};
        g_array_append_vals(tests, &one, row->origin.line > 2 ? 1 : 0);
    }
    g_assert(tests->len > 0 && messages->count == 0);
    return _cmocka_run_group_tests(path, (const void *)tests->data, tests->len, NULL, NULL);
}

KeySet *testing_drill(const char *name) {
    static KeySet *loaded[16];
    const size_t index = (size_t)(bank_find(name) - embedded_bank);
    loaded[index] = loaded[index] != NULL ? loaded[index] : bank_open(name);
    return loaded[index];
}

Key *testing_key(const char *drill, const char *id) {
    const KeySet *key_set = testing_drill(drill);
    const Question *question = drill_find(key_set_drill(key_set), id);
    assert_non_null(question);
    return key_set_written(key_set, question);
}

Status testing_status(Key *key, const char *answer) {
    Mark mark;
    mark_answer(key, answer, false, NULL, &mark);
    return mark.status;
}

const char *testing_program(void) {
    const char *program = g_getenv("FLOORDRILL");
    g_assert(program != NULL);
    return program;
}

char *testing_folder(void) {
    return g_dir_make_tmp("floordrill-XXXXXX", NULL);
}

void testing_remove(char *folder) {
    g_free(testing_shell(folder, "rm -rf \"$PWD\""));
    g_free(folder);
}

char *testing_shell(const char *folder, const char *command) {
    g_autofree char *root = g_get_current_dir();
    g_autofree char *bin = g_path_get_dirname(testing_program());
    g_autofree char *path = g_strconcat("PATH=", folder, "/bin:", bin, ":", g_getenv("PATH"), NULL);
    g_autofree char *data = g_strconcat("XDG_DATA_HOME=", folder, "/.data", NULL);
    g_autofree char *tree = g_strconcat("ROOT=", root, NULL);
    g_autofree char *script = g_strconcat("exec 2>&1\n", command, NULL);
    g_autofree char *cache = g_strconcat("XDG_CACHE_HOME=", folder, "/.cache", NULL);
    const char *const environment[] = {path, data, cache, tree, "LC_ALL=C", "G_SLICE=always-malloc",
                                       NULL};
    const char *const arguments[] = {"/bin/sh", "-c", script, NULL};
    g_autofree char *output = NULL;
    int status = 0;
    assert_true(g_spawn_sync(folder, (char **)arguments, (char **)environment, G_SPAWN_DEFAULT,
                             NULL, NULL, &output, NULL, &status, NULL));
    return status == 0 ? g_steal_pointer(&output)
                       : g_strdup_printf("%s[exit %d]\n", output,
                                         WIFEXITED(status) ? WEXITSTATUS(status) : -1);
}
