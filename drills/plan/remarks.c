#include "drills/plan/remarks.h"

#include "answers/base/text.h"
#include "answers/drill/template.h"
#include "answers/evaluate/solution.h"
#include "answers/formula/catalogue.h"
#include "drills/terminal/terminal.h"

static bool applies(const YamlItem *remark, const Trial *trial, const Trial *typed) {
    const YamlItem *when = yaml_get(remark, "when");
    const YamlItem *unless = yaml_get(remark, "unless_typed");
    return (unless == NULL || trial_given(typed, unless->text) == NULL) &&
           (when == NULL || trial_holds(trial, when->text));
}

void remarks_add(GString *lines, const char *list, const Trial *trial, const Trial *typed) {
    const YamlItem *remarks =
        yaml_get(yaml_get(yaml_file_root(catalogue_file("engines")), "remarks"), list);
    g_autoptr(Faults) ignored = faults_new_silent();
    g_autoptr(Evaluation) evaluation = evaluation_new(trial->formulary, trial->givens, (Place){0});
    for (size_t i = 0; i < yaml_count(remarks); i++) {
        if (applies(yaml_at(remarks, i), trial, typed)) {
            Template *template =
                template_load(trial->formulary, yaml_get(yaml_at(remarks, i), "say"), ignored);
            g_autofree char *sentence = template_fill(template, evaluation, NULL, ignored);
            g_string_append_printf(lines, "%s\n", sentence);
            template_free(template);
        }
    }
}

void remarks_add_unused(GString *lines, const Trial *trial, const Trial *typed,
                        const char *const *names) {
    g_autoptr(Evaluation) evaluation = evaluation_new(trial->formulary, trial->givens, (Place){0});
    for (; *names != NULL; names++) {
        evaluation_name(evaluation, text_intern(*names), NULL);
    }
    g_autoptr(GPtrArray) unused = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < typed->givens->len; i++) {
        const Given *given = typed->givens->pdata[i];
        if (!g_ptr_array_find(evaluation->touched, given, NULL)) {
            g_ptr_array_add(unused, g_strconcat(given->name, "=", given->written, NULL));
        }
    }
    if (unused->len > 0) {
        g_autofree char *list = text_join(unused, "and");
        g_string_append_printf(lines, "Not used: %s\n", list);
    }
}

void remarks_say(GString *lines) {
    if (lines->len > 0) {
        terminal_say(STYLE_DIM, "%s", g_strchomp(lines->str));
    }
}

static void say_steps(const Trial *trial, const char *name, GHashTable *said) {
    g_autoptr(Calculation) sum = trial_ask(trial, name);
    g_autoptr(GArray) lines = sum != NULL ? solution_lines(sum->evaluation, NULL) : NULL;
    for (guint i = 0; lines != NULL && i < lines->len; i++) {
        g_autofree char *line = solution_line_text(&g_array_index(lines, SolutionLine, i), true);
        if (g_hash_table_add(said, g_strdup(line))) {
            terminal_say(STYLE_PLAIN, "%u. %s", g_hash_table_size(said), line);
        }
    }
}

void remarks_say_working(const Trial *sized, const char *size, const Trial *timed,
                         const char *speed) {
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    terminal_say(STYLE_BOLD, "\nWorking");
    say_steps(sized, size, said);
    say_steps(timed, speed, said);
}
