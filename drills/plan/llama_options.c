#include "drills/plan/llama_options.h"

#include <inttypes.h>

enum { MOST_SEQUENCES = 256, MOST_CARDS = 16, MOST_CELLS = INT32_MAX };

/* The first that holds is the type. */
static const struct {
    const char *when;
    const char *name;
} cache_types[] = {
    {"cache_type_bits == 32 bits", "f32"},
    {"cache_type_bits == 16 bits and kv_dtype == \"bf16\"", "bf16"},
    {"cache_type_bits == 16 bits", NULL},
    {"cache_type_bits == 8.5 bits", "q8_0"},
    {"cache_type_bits == 6 bits", "q5_1"},
    {"cache_type_bits == 5.5 bits", "q5_0"},
    {"cache_type_bits == 5 bits", "q4_1"},
    {"kv_dtype == \"iq4_nl\"", "iq4_nl"},
    {"cache_type_bits == 4.5 bits", "q4_0"},
};

static const char *cache_type(const Trial *trial) {
    for (size_t i = 0; i < G_N_ELEMENTS(cache_types); i++) {
        if (trial_holds(trial, cache_types[i].when)) {
            return cache_types[i].name;
        }
    }
    return NULL;
}

static const char *find_problem(const Plan *plan, const LlamaOptions *options) {
    if (!plan->has_shape) {
        return "they need the model's shape, and not the size of its cache";
    }
    if (plan->placement == NULL) {
        return "they need layers=, of at most 4096";
    }
    if (options->batch > MOST_SEQUENCES) {
        return "it runs at most 256 sequences";
    }
    if (trial_count(plan->planned, "cards") > MOST_CARDS) {
        return "it uses at most 16 cards";
    }
    if (options->context > MOST_CELLS / options->batch) {
        return "it holds at most 2,147,483,647 tokens";
    }
    g_autoptr(Trial) layered = trial_with(plan->planned, "split=layers");
    if (plan->fits && !planner_meets(plan, layered)) {
        return "it splits by layers, and then this does not fit; plan with split=layers";
    }
    return NULL;
}

LlamaOptions llama_options_choose(const Plan *plan) {
    LlamaOptions options = {
        .context = trial_count(plan->planned, "context"),
        .batch = trial_count(plan->planned, "batch"),
        .gpu_units = plan->gpu_units,
        .cache_type = cache_type(plan->planned),
    };
    if (trial_holds(plan->planned, "given(has_no_gpu)")) {
        options.gpu_units = 0;
    } else if (!plan->fits && plan->by_layers > 0 && plan->placement != NULL) {
        options.context = plan->by_layers;
        options.gpu_units = placement_units(plan->placement);
    } else if (plan->cpu_experts > 0) {
        options.gpu_units = placement_units(plan->placement);
        options.cpu_experts = plan->cpu_experts;
    }
    options.problem = find_problem(plan, &options);
    return options;
}

char *llama_options_text(const LlamaOptions *options) {
    /* llama.cpp shares the context among the sequences, and without --parallel there are four. */
    GString *text = g_string_new("");
    g_string_printf(text, "--ctx-size %" PRIu64 " --n-gpu-layers %" PRIu64 " --parallel %" PRIu64,
                    options->context * options->batch, options->gpu_units, options->batch);
    if (options->cpu_experts > 0) {
        g_string_append_printf(text, " --n-cpu-moe %" PRIu64, options->cpu_experts);
    }
    if (options->cache_type != NULL) {
        g_string_append_printf(text, " --cache-type-k %s --cache-type-v %s", options->cache_type,
                               options->cache_type);
    }
    return g_string_free(text, FALSE);
}
