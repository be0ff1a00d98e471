#include "answers/base/text.h"
#include "answers/key/wording.h"
#include "drills/bank/bank.h"
#include "drills/commands/command.h"
#include "drills/plan/trial.h"
#include "grader/report/report.h"

#include <string.h>

enum { NAME_WIDTH = 20, MOST_FIGURES = 4 };

/* What to show of each kind of preset. */
static const struct {
    const char *kind;
    struct {
        const char *heading;
        const char *name;
    } figures[MOST_FIGURES];
} kinds[] = {
    {"model",
     {{"parameters", "params"},
      {"active", "active_params"},
      {"cache/token", "kv_bytes_per_token"},
      {"context", "native_context"}}},
    {"device",
     {{"memory", "memory"},
      {"GPU share", "gpu_share"},
      {"bandwidth", "bandwidth"},
      {"16-bit compute", "flops"}}},
    {"dtype", {{"per weight", "bits_per_weight"}}},
    {"kv_dtype", {{"per value", "kv_bits"}}},
};

static void print_row(Style style, GString *row) {
    terminal_put(style, g_strchomp(row->str));
    putchar('\n');
}

static void list_preset(Formulary *formulary, size_t kind, const Preset *preset, bool with_source) {
    g_autoptr(Trial) trial = trial_new(formulary, g_ptr_array_new());
    g_autoptr(GString) row = g_string_new("");
    g_string_printf(row, "  %-*s", NAME_WIDTH, preset->name);
    trial_give(trial, "%s=%s", kinds[kind].kind, preset->name);
    for (size_t i = 0; i < MOST_FIGURES && kinds[kind].figures[i].name != NULL; i++) {
        g_autofree char *figure = trial_text(trial, kinds[kind].figures[i].name);
        g_string_append_printf(row, "%-14s", figure != NULL ? figure : "-");
    }
    print_row(STYLE_PLAIN, row);
    if (with_source && preset->source != NULL) {
        terminal_say(STYLE_DIM, "      %s", preset->source);
    }
}

static void list_catalogue(Formulary *formulary, bool with_sources) {
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        const GPtrArray *presets = formulas_find(formulary, text_intern(kinds[kind].kind))->presets;
        g_autoptr(GString) row = g_string_new("");
        g_string_printf(row, "  %s%-*s", kinds[kind].kind,
                        NAME_WIDTH - (int)strlen(kinds[kind].kind), "=");
        for (size_t i = 0; i < MOST_FIGURES && kinds[kind].figures[i].name != NULL; i++) {
            g_string_append_printf(row, "%-14s", kinds[kind].figures[i].heading);
        }
        putchar('\n');
        print_row(STYLE_BOLD, row);
        for (guint i = 0; i < presets->len; i++) {
            list_preset(formulary, kind, presets->pdata[i], with_sources);
        }
    }
}

static void list_names(const Formulary *formulary, const char *heading, bool with_formula) {
    g_autoptr(GString) names = g_string_new(" ");
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < formulary->documents->len; i++) {
        const YamlItem *formulas =
            yaml_get(yaml_file_root(formulary->documents->pdata[i]), "formulas");
        for (size_t j = 0; j < yaml_count(formulas); j++) {
            Definition *definition =
                formulas_find(formulary, text_intern(yaml_key(formulas, j)->text));
            if ((definition->cases->len > 0) == with_formula &&
                g_hash_table_add(listed, definition)) {
                g_string_append_printf(names, " %s", definition->name);
            }
        }
    }
    terminal_say(STYLE_BOLD, "\n%s", heading);
    terminal_say(STYLE_PLAIN, "%s", names->str);
}

/* Takes the text over. It may be NULL. */
static void list_question(const char *id, char *text) {
    if (text != NULL) {
        terminal_say(STYLE_PLAIN, "  %-4s %.*s", id, (int)strcspn(text, "\n"), text);
    }
    g_free(text);
}

static Exit list_questions(const char *name) {
    g_autoptr(KeySet) key_set = bank_open(name);
    if (key_set == NULL) {
        return EXIT_NOTHING;
    }
    const Drill *drill = key_set_drill(key_set);
    terminal_say(STYLE_BOLD, "%s", report_title(drill));
    for (guint i = 0; i < drill->questions->len; i++) {
        const Question *question = drill_question(drill, i);
        const Part *part = question->part;
        if ((i == 0 || drill_question(drill, i - 1)->part != part) && part->id[0] != '\0') {
            terminal_say(STYLE_BOLD, "\nPart %s%s%s", part->id, part->title != NULL ? ": " : "",
                         part->title != NULL ? part->title : "");
        }
        const Key *key = key_set_written(key_set, question);
        if (question->problem != NULL && question->problem->index == i) {
            list_question(question->problem->id, wording_statement(key, NULL));
        }
        list_question(question->id, wording_below_statement(key));
    }
    return EXIT_DONE;
}

static Exit run(const Call *call) {
    if (call->count > 0) {
        return list_questions(call->words[0]);
    }
    terminal_say(STYLE_BOLD, "Drills, in the order of the course");
    for (const Embedded *built_in = embedded_bank; built_in->name != NULL; built_in++) {
        g_autoptr(KeySet) key_set = bank_open(built_in->name);
        const Drill *drill = key_set_drill(key_set);
        terminal_say(STYLE_PLAIN, "  %-*s%2u questions  %s", NAME_WIDTH, drill->name,
                     drill->questions->len, report_title(drill));
    }
    g_autoptr(Formulary) formulary = formulary_new();
    formulary_add_layer(formulary, "catalogue");
    formulary_add_layer(formulary, "serving");
    list_catalogue(formulary, call_option(call, "sources") != NULL);
    list_names(formulary, "Names to give", false);
    list_names(formulary, "Names with a formula", true);
    return EXIT_DONE;
}

const Command command_list = {
    .name = "list",
    .usage = "[DRILL]",
    .summary = "see the drills, models, devices and types, or a drill's questions",
    .most_words = 1,
    .options = {{"sources", NULL, "say where each figure comes from", 0}},
    .run = run,
};
