#include "drills/plan/remedies.h"

#include "answers/base/text.h"

#include <inttypes.h>
#include <stdarg.h>

G_GNUC_PRINTF(2, 3) static void add(GPtrArray *remedies, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(remedies, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

/* Of the presets of `kind` for which `is_real` holds, the one with the most `bits` that fits; or
 * NULL. Each is tried in place of any `bits` that the user gave. */
static const Preset *best_type(const Plan *plan, const char *kind, const char *bits,
                               const char *is_real) {
    const GPtrArray *presets = formulas_find(plan->planned->formulary, text_intern(kind))->presets;
    const Preset *best = NULL;
    double most = 0;
    for (guint i = 0; i < presets->len; i++) {
        const Preset *preset = presets->pdata[i];
        g_autoptr(Trial) tried = trial_with(plan->planned, "%s=%s", kind, preset->name);
        const bool had_bits = g_ptr_array_remove(tried->givens, trial_given(tried, bits));
        if (had_bits && trial_given(tried, "bits_per_weight") == NULL) {
            /* The planner set this for the sake of the user's bits_per_weight. */
            g_ptr_array_remove(tried->givens, trial_given(tried, "weight_sizing"));
        }
        const double size = trial_number(tried, bits);
        if (size > most && trial_holds(tried, is_real) && planner_fits(plan, tried)) {
            best = preset;
            most = size;
        }
    }
    return best;
}

static void add_types(GPtrArray *remedies, const Plan *plan) {
    const Preset *type = best_type(plan, "dtype", "bits_per_weight", "given(mix_bits)");
    const Preset *cache = best_type(plan, "kv_dtype", "kv_bits", "given(nominal_kv_bits)");
    if (type != NULL) {
        add(remedies, "a smaller type: dtype=%s is the best that fits", type->name);
    } else {
        add(remedies, "no smaller type is enough by itself");
    }
    if (cache != NULL) {
        add(remedies, "a quantised cache: kv_dtype=%s is the best that fits", cache->name);
    } else if (plan->has_cache) {
        add(remedies, "no quantised cache is enough by itself");
    }
}

static void add_hardware(GPtrArray *remedies, const Plan *plan, const Trial *answers) {
    const Trial *planned = plan->planned;
    const bool shares_memory = trial_holds(planned, "given(gpu_share)");
    const uint64_t layers = planner_gpu_layers(plan);
    g_autoptr(Trial) layered = trial_with(planned, "split=layers");
    if (planner_fits(plan, layered)) {
        add(remedies, "no copies of the cache: split=layers");
    } else if (layers > 0) {
        const bool on_disk = shares_memory && trial_holds(planned, "total_allocated > memory");
        add(remedies,
            "partial offload: %" PRIu64 " of %" PRIu64 " layers on the GPU (--n-gpu-layers %" PRIu64
            "), and the rest, much slower, %s",
            layers, trial_count(planned, "layers"), plan->gpu_units,
            on_disk ? "read from disk at every step" : "in system memory");
    }
    const uint64_t cards = trial_count(answers, "cards_needed");
    if (cards > 0 && !shares_memory) {
        add(remedies, "more cards: cards=%" PRIu64, cards);
    }
}

GPtrArray *remedies_find(const Plan *plan, const Trial *answers) {
    GPtrArray *remedies = g_ptr_array_new_with_free_func(g_free);
    const uint64_t native = trial_count(plan->planned, "native_context");
    if (plan->longest > 0) {
        add(remedies, "a shorter context: context=%" PRIu64,
            native > 0 ? MIN(plan->longest, native) : plan->longest);
    }
    const uint64_t batch =
        planner_most(plan, plan->planned, "batch", 1, trial_count(plan->planned, "batch - 1"));
    if (batch > 0) {
        add(remedies, "fewer sequences: batch=%" PRIu64, batch);
    }
    add_types(remedies, plan);
    add_hardware(remedies, plan, answers);
    return remedies;
}
