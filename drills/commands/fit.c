#include "answers/base/text.h"
#include "drills/commands/command.h"
#include "drills/plan/budget.h"
#include "drills/plan/llama_options.h"
#include "drills/plan/remarks.h"
#include "drills/plan/remedies.h"
#include "drills/plan/setup.h"
#include "grader/report/json_out.h"

#include <string.h>

static void say_contexts(const Trial *answers) {
    g_autofree char *longest = trial_text(answers, "max_context");
    g_autofree char *native = trial_text(answers, "native_context");
    g_autofree char *wizard = trial_text(answers, "wizard_context");
    g_autofree char *aside =
        native != NULL ? g_strdup_printf(" (the native one is %s)", native) : g_strdup("");
    terminal_say(STYLE_PLAIN, "Longest context  %s%s", longest != NULL ? longest : "n/a", aside);
    if (wizard != NULL) {
        terminal_say(
            STYLE_PLAIN, "Wizard's pick    %s%s", wizard,
            trial_holds(answers, "wizard_context <= max_context") ? "" : ", which does not fit");
    }
}

/* For one conversation, as `claim` has it. */
static const char *ceiling_of(const Plan *plan) {
    return plan->fits && trial_holds(plan->typed, "run_by_tensors") ? "tokens_per_step / run_floor"
                                                                    : "ceiling";
}

static void say_ceiling(const Plan *plan, const Trial *answers) {
    g_autofree char *ceiling = trial_text(answers, ceiling_of(plan));
    if (ceiling == NULL && !plan->fits) {
        g_autofree char *offloaded = trial_text(plan->typed, "run_ceiling / batch");
        terminal_say(STYLE_PLAIN, "Decode ceiling   n/a%s%s%s",
                     trial_holds(plan->planned, "given(has_no_gpu)") ? "" : " on the GPU alone",
                     offloaded != NULL ? "; with offloading, at most " : "",
                     offloaded != NULL ? offloaded : "");
        return;
    }
    if (ceiling == NULL) {
        const char *missing = trial_holds(answers, "bandwidth > 0") ? "active_params" : "bandwidth";
        terminal_say(STYLE_PLAIN, "Decode ceiling   unknown without %s=", missing);
        return;
    }
    g_autoptr(Trial) filled =
        trial_with(answers, "context=%.0f", trial_number(plan->planned, "context"));
    g_autofree char *when_full = trial_text(filled, ceiling_of(plan));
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
    if (!plan->fits && plan->by_layers > 0) {
        terminal_say(STYLE_PLAIN, "                 for a shorter context");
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

/* Whether it may all pass 24 lines. Then the notes go first, and only they scroll away. */
static bool is_crowded(const GString *notes, const GPtrArray *remedies) {
    enum { SPARE_LINES = 7 };
    g_auto(GStrv) lines = g_strsplit(notes->str, "\n", -1);
    return remedies != NULL && g_strv_length(lines) + remedies->len > SPARE_LINES + 1;
}

static void print_text(const Plan *plan, const Trial *answers) {
    g_autoptr(GPtrArray) remedies = plan->fits ? NULL : remedies_for_fit(plan, answers);
    const char *speed = plan->fits ? "tokens_per_step" : "run_ceiling";
    const char *const shown[] = {
        "allocation_fits", "wizard_context", "layers", "read_time", speed, "claim", NULL};
    remarks_add_unused(plan->notes, plan->asked, plan->typed, shown);
    if (is_crowded(plan->notes, remedies)) {
        remarks_say(plan->notes);
        say_headline(plan);
    } else {
        say_headline(plan);
        remarks_say(plan->notes);
    }
    budget_draw(plan);
    if (plan->has_shape) {
        say_contexts(answers);
    }
    say_ceiling(plan, answers);
    say_options(plan);
    if (remedies != NULL) {
        remedies_say("What would fit", remedies);
    }
}

/* The names of a claim are for the user's givens alone, as in `claim`. Those of engines.yaml are
 * for the planned context, and the others for the one that the user gave, if any. */
static const Trial *trial_for(const Definition *definition, const Plan *plan,
                              const Trial *answers) {
    const Place engines = formulas_find(answers->formulary, text_intern("cache_allocated"))->place;
    if (g_str_has_prefix(definition->name, "run_")) {
        return plan->typed;
    }
    const bool is_engines =
        definition->place.file == engines.file && strcmp(definition->name, "strict_ceiling") != 0;
    return is_engines ? plan->planned : answers;
}

/* Adds every name that can be computed. */
static void add_names(json_t *object, const Plan *plan, const Trial *answers) {
    Formulary *formulary = answers->formulary;
    g_autoptr(GList) definitions = g_hash_table_get_values(formulary->definitions);
    for (const GList *item = definitions; item != NULL; item = item->next) {
        const Definition *definition = item->data;
        const Trial *trial = trial_for(definition, plan, answers);
        g_autoptr(Calculation) sum =
            calculator_solve(formulary, trial->givens, definition->name, NULL);
        if (sum != NULL) {
            json_object_set_new(object, definition->name, calculator_json(sum->value));
        }
    }
}

static void print_json(const Plan *plan, const Trial *answers) {
    const LlamaOptions options = llama_options_choose(plan);
    json_t *object = json_pack("{sn sn sn sn sn}", "cache_allocated", "ctx_size", "n_gpu_layers",
                               "n_cpu_moe", "options");
    add_names(object, plan, answers);
    if (options.problem == NULL) {
        json_object_set_new(object, "ctx_size",
                            json_out_number((double)(options.context * options.batch)));
        json_object_set_new(object, "n_gpu_layers", json_out_number((double)options.gpu_units));
        json_object_set_new(object, "n_cpu_moe", json_out_number((double)options.cpu_experts));
        json_object_set_new(object, "options", json_out_taken(llama_options_text(&options)));
    }
    json_object_set_new(object, "why_no_options", json_out_text(options.problem));
    json_object_set_new(object, "cache_type", json_out_text(options.cache_type));
    json_object_set_new(object, "notes", json_out_text(plan->notes->str));
    json_out_write(stdout, object, JSON_INDENT(2) | JSON_SORT_KEYS);
    putchar('\n');
}

static Exit run(const Call *call) {
    g_autoptr(Formulary) formulary = formulary_new_with_engines();
    g_autoptr(Faults) faults = faults_new();
    g_autoptr(GString) rest = g_string_new("");
    g_autoptr(GString) notes = g_string_new("");
    g_autoptr(Trial) typed = setup_read(formulary, call->words, rest, notes, faults);
    if (rest->len > 0 || typed->givens->len == 0) {
        return terminal_fail("fit takes givens, such as model=llama-3.1-8b dtype=q4_k_m "
                             "device=rtx-4090; see 'floordrill fit --help'");
    }
    g_autoptr(Plan) plan =
        setup_complete(typed, notes, faults) ? planner_plan(typed, notes, faults) : NULL;
    if (plan == NULL) {
        terminal_faults(faults);
        return EXIT_NOTHING;
    }
    g_autoptr(Trial) answers = planner_answers(plan);
    if (call_option(call, "json") != NULL) {
        print_json(plan, answers);
        return EXIT_DONE;
    }
    print_text(plan, answers);
    if (call_option(call, "working") != NULL) {
        remarks_say_working(plan->planned, "allocation_fits", answers, ceiling_of(plan));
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
    .usage = "[name=value...] [--working] [--json]",
    .summary = "plan the memory, context and speed of a model on a device",
    .most_words = SIZE_MAX,
    .options = {{"working", NULL, "show the steps behind the figures", 0},
                {"json", NULL, "every figure, in base units", 0}},
    .run = run,
    .more_help = more_help,
};
