#include "answers/base/text.h"
#include "answers/evaluate/solution.h"
#include "drills/commands/command.h"
#include "drills/plan/budget.h"
#include "drills/plan/llama_options.h"
#include "drills/plan/local_gpu.h"
#include "drills/plan/remedies.h"
#include "grader/report/json_out.h"

#include <string.h>

static char *figure(const Trial *trial, const char *expression) {
    g_autoptr(Calculation) sum = trial_ask(trial, expression);
    return sum != NULL ? solution_value(sum->evaluation->result) : NULL;
}

static void say_contexts(const Trial *answers) {
    g_autofree char *longest = figure(answers, "max_context");
    g_autofree char *native = figure(answers, "native_context");
    g_autofree char *wizard = figure(answers, "wizard_context");
    g_autofree char *aside =
        native != NULL ? g_strdup_printf(" (the native one is %s)", native) : g_strdup("");
    terminal_say(STYLE_PLAIN, "Longest context  %s%s", longest != NULL ? longest : "n/a", aside);
    if (wizard != NULL) {
        terminal_say(
            STYLE_PLAIN, "Wizard's pick    %s%s", wizard,
            trial_holds(answers, "wizard_context <= max_context") ? "" : ", which does not fit");
    }
}

static void say_ceiling(const Plan *plan, const Trial *answers) {
    g_autofree char *ceiling = figure(answers, "ceiling");
    if (ceiling == NULL && !plan->fits) {
        terminal_say(STYLE_PLAIN, "Decode ceiling   n/a");
        return;
    }
    if (ceiling == NULL) {
        const char *missing = trial_holds(answers, "bandwidth > 0") ? "active_params" : "bandwidth";
        terminal_say(STYLE_PLAIN, "Decode ceiling   unknown without %s=", missing);
        return;
    }
    g_autoptr(Trial) filled =
        trial_with(answers, "context=%.0f", trial_number(plan->planned, "context"));
    g_autofree char *when_full = figure(filled, "ceiling");
    if (when_full != NULL && strcmp(when_full, ceiling) != 0) {
        terminal_say(STYLE_PLAIN, "Decode ceiling   %s, falling to %s as the context fills",
                     ceiling, when_full);
    } else {
        terminal_say(STYLE_PLAIN, "Decode ceiling   %s", ceiling);
    }
}

static void say_options(const Plan *plan) {
    const LlamaOptions options = llama_options_choose(plan);
    if (!plan->has_cache) {
        terminal_say(STYLE_PLAIN, "A context cannot be planned without the model's shape: give "
                                  "model=, or layers=, kv_heads= and head_dim=.");
        return;
    }
    if (options.problem != NULL) {
        terminal_say(STYLE_PLAIN, "llama.cpp        no options: %s", options.problem);
        return;
    }
    g_autofree char *text = llama_options_text(&options);
    g_autofree char *line = g_strconcat("llama.cpp        ", text, NULL);
    terminal_put(STYLE_BOLD, line); /* on one line, to be copied */
    putchar('\n');
    if (!plan->fits) {
        terminal_say(STYLE_PLAIN, "                 for %s",
                     plan->by_layers > 0 ? "a shorter context" : "partial offload");
    }
}

/* The steps behind a figure, but for those that are `said` already. */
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

static void say_headline(const Plan *plan) {
    g_autofree char *shortfall =
        budget_size_text(trial_number(plan->planned, "room_needed - room"));
    const double over = trial_number(plan->planned, "weights_allocated - room");
    g_autofree char *without_cache = budget_size_text(over);
    if (plan->fits && plan->has_cache) {
        terminal_say(STYLE_GOOD, "It fits.");
    } else if (plan->fits) {
        terminal_say(STYLE_NOTICE, "The weights fit, but the cache cannot be computed.");
    } else if (!plan->has_cache) {
        terminal_say(STYLE_BAD, "It does not fit: it is %s short for the weights alone.",
                     shortfall);
    } else if (over > 0) {
        terminal_say(STYLE_BAD, "It does not fit: it is %s short, and %s for the weights alone.",
                     shortfall, without_cache);
    } else {
        terminal_say(STYLE_BAD, "It does not fit: it is %s short.", shortfall);
    }
}

static void print_text(const Plan *plan, const Trial *answers) {
    say_headline(plan);
    if (plan->notes->len > 0) {
        terminal_say(STYLE_DIM, "%s", plan->notes->str);
    }
    budget_draw(plan);
    if (plan->has_shape) {
        say_contexts(answers);
    }
    say_ceiling(plan, answers);
    say_options(plan);
    if (!plan->fits) {
        g_autoptr(GPtrArray) remedies = remedies_find(plan, answers);
        terminal_say(STYLE_BOLD, "\nWhat would fit");
        for (guint i = 0; i < remedies->len; i++) {
            terminal_say(STYLE_PLAIN, "  %s", (const char *)remedies->pdata[i]);
        }
    }
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    terminal_say(STYLE_BOLD, "\nWorking");
    say_steps(plan->planned, "allocation_fits", said);
    say_steps(answers, "ceiling", said);
}

/* Adds every name that can be computed. Those of engines.yaml are for the planned context, and the
 * others for the one that the user gave, if any. */
static void add_names(json_t *object, const Plan *plan, const Trial *answers) {
    Formulary *formulary = answers->formulary;
    const Place engines = formulas_find(formulary, text_intern("cache_allocated"))->place;
    g_autoptr(GList) definitions = g_hash_table_get_values(formulary->definitions);
    for (const GList *item = definitions; item != NULL; item = item->next) {
        const Definition *definition = item->data;
        const bool is_engines = definition->place.file == engines.file &&
                                strcmp(definition->name, "strict_ceiling") != 0;
        const Trial *trial = is_engines ? plan->planned : answers;
        g_autoptr(Calculation) sum =
            calculator_solve(formulary, trial->givens, definition->name, NULL);
        if (sum != NULL) {
            json_object_set_new(object, definition->name, calculator_json(sum->value));
        }
    }
}

static void print_json(const Plan *plan, const Trial *answers) {
    const LlamaOptions options = llama_options_choose(plan);
    const bool runs = options.problem == NULL;
    json_t *object = json_pack("{sn}", "cache_allocated");
    add_names(object, plan, answers);
    json_object_set_new(object, "ctx_size",
                        runs ? json_out_number((double)(options.context * options.batch))
                             : json_null());
    json_object_set_new(object, "n_gpu_layers",
                        runs ? json_out_number((double)options.gpu_units) : json_null());
    json_object_set_new(object, "options",
                        runs ? json_out_taken(llama_options_text(&options)) : json_null());
    json_object_set_new(object, "why_no_options", json_out_text(options.problem));
    json_object_set_new(object, "cache_type", json_out_text(options.cache_type));
    json_object_set_new(object, "notes", json_out_text(plan->notes->str));
    json_out_write(stdout, object, JSON_INDENT(2) | JSON_SORT_KEYS);
    putchar('\n');
}

static void use_local_cards(Formulary *formulary, GPtrArray *givens, GString *notes,
                            Faults *faults) {
    g_autofree char *found = local_gpu_give(formulary, givens, faults);
    if (found == NULL) {
        faults_add(faults, (Place){0},
                   "nvidia-smi found no card here, so name a device or give its memory");
        return;
    }
    g_string_append_printf(notes, "%s\n", found);
}

static Exit run(const Call *call) {
    g_autoptr(Formulary) formulary = formulary_new_with_engines();
    g_autoptr(Faults) faults = faults_new();
    g_autoptr(GPtrArray) givens = g_ptr_array_new();
    g_autoptr(GString) rest = g_string_new("");
    calculator_read(formulary, call->words, givens, rest, faults);
    if (rest->len > 0 || givens->len == 0) {
        return terminal_fail("fit takes givens, such as model=llama-3.1-8b dtype=q4_k_m "
                             "device=rtx-4090; see 'floordrill fit --help'");
    }
    GString *notes = g_string_new("");
    if (givens_find(givens, text_intern("device")) == NULL &&
        givens_find(givens, text_intern("memory")) == NULL) {
        use_local_cards(formulary, givens, notes, faults);
    }
    g_autoptr(Plan) plan = planner_plan(formulary, g_steal_pointer(&givens), notes, faults);
    if (plan == NULL) {
        terminal_faults(faults);
        return EXIT_NOTHING;
    }
    g_autoptr(Trial) answers = planner_answers(plan);
    if (call_option(call, "json") != NULL) {
        print_json(plan, answers);
    } else {
        print_text(plan, answers);
    }
    return EXIT_DONE;
}

static void more_help(void) {
    puts("Give model= (a name, a GGUF file or a config.json), dtype=, and device= or\n"
         "memory=; without those two, nvidia-smi is asked. You may add context=,\n"
         "kv_dtype=, batch=, cards= and reserve= (1.2 GiB). For example:\n"
         "  floordrill fit model=qwen3-32b dtype=q4_k_m device=rtx-4090");
}

const Command command_fit = {
    .name = "fit",
    .usage = "[name=value...] [--json]",
    .summary = "plan the memory, context and speed of a model on a device",
    .most_words = SIZE_MAX,
    .options = {{"json", NULL, "every figure, in base units", 0}},
    .run = run,
    .more_help = more_help,
};
