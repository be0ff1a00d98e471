#include "drills/plan/planner.h"

#include <inttypes.h>
#include <math.h>

enum {
    CELL_BLOCK = 256,
    MODEST_CONTEXT = 4096, /* planned for when none is asked for, and none fits */
    CARDS_TRIED = 64,
};

/* What a plan says of itself, when the condition holds. */
static const struct {
    const char *when;
    const char *note;
} remarks[] = {
    {"context > native_context",
     "The context asked for is past the one that the model was trained for."},
    {"sliding_layers > 0 and sliding_window < context_cells and engine_window_share == 0",
     "The model has a window, but llama.cpp keeps its whole cache."},
    {"given(engine_cached_values) and given(latent_dim) and engine_full_heads > 1",
     "This file is older than llama.cpp's latent cache, so whole keys and values are kept. A newer "
     "conversion needs far less."},
    {"cache_type_bits == 16 bits and bytes_per_value <= 8.5 bits",
     "With heads of this size llama.cpp cannot quantise the cache, so this plans for f16."},
    {"cache_type_bits != bytes_per_value and (cache_type_bits != 16 bits or bytes_per_value > 8.5 "
     "bits)",
     "No cache type of llama.cpp has that size, so this plans for its nearest."},
    {"full_copies > 1 or window_copies > 1",
     "In a tensor split the cards hold copies of the cache; with split=layers they do not."},
    {"cards > 1 and not given(split) and given(bandwidth)",
     "The ceiling is for a tensor split; llama.cpp's usual split=layers adds no speed."},
    {"weight_sizing == \"average\" and given(dtype) and tensor_output_params == 0",
     "The size of the embeddings is not known, so the weights are sized by the type's average, "
     "which may be far too little for a small model."},
    {"checkpoint_vision_params >= 0 and vision_allocated == 0",
     "This is for text alone: the model's image encoder is not counted."},
};

/* A copy of the trial with `fullest_card` given, if several cards share the model by layers. */
static Trial *placed(const Plan *plan, const Trial *trial) {
    Trial *copy = trial_copy(trial);
    g_ptr_array_remove(copy->givens, trial_given(copy, "fullest_card"));
    if (plan->placement != NULL &&
        trial_holds(copy, "cards > 1 and not (given(split) and split == \"tensor\")")) {
        trial_give(copy, "fullest_card=%.0f B", ceil(placement_fullest(plan->placement, copy)));
    }
    return copy;
}

bool planner_fits(const Plan *plan, const Trial *trial) {
    g_autoptr(Trial) full = placed(plan, trial);
    return trial_holds(full, "allocation_fits");
}

uint64_t planner_most(const Plan *plan, const Trial *trial, const char *name, uint64_t step,
                      uint64_t most) {
    uint64_t low = 0; /* in steps; it fits, or is 0 */
    uint64_t high = most / step;
    while (low < high) {
        const uint64_t middle = high - (high - low) / 2;
        g_autoptr(Trial) tried = trial_with(trial, "%s=%" PRIu64, name, middle * step);
        if (planner_fits(plan, tried)) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low * step;
}

static uint64_t longest_context(const Plan *plan, const Trial *trial) {
    /* With a window, more tokens may fit than there is room for whole cells. */
    const char *bound = trial_holds(trial, "engine_window_share < 1")
                            ? "room / (batch * cell_bytes * (1 - engine_window_share))"
                            : "2 ^ 31";
    g_autoptr(Trial) empty = trial_with(trial, "context=0");
    return planner_most(plan, trial, "context", CELL_BLOCK, trial_count(empty, bound));
}

/* Sets `longest` and `by_layers`, and gives the context to plan for; 0 if one is asked for. */
static uint64_t choose_context(Plan *plan) {
    const uint64_t stated = trial_count(plan->asked, "native_context");
    const uint64_t native = stated > 0 ? stated : UINT64_MAX;
    plan->longest = longest_context(plan, plan->asked);
    uint64_t by_layers = plan->longest;
    if (trial_holds(plan->asked, "cards > 1 and given(split) and split == \"tensor\"")) {
        g_autoptr(Trial) layered = trial_with(plan->asked, "split=layers");
        by_layers = planner_most(plan, layered, "context", CELL_BLOCK, plan->longest);
    }
    plan->by_layers = MIN(by_layers, native);
    if (trial_holds(plan->asked, "context > 0")) {
        return 0;
    }
    if (plan->longest > 0) {
        return by_layers > 0 ? plan->by_layers : MIN(plan->longest, native);
    }
    const uint64_t modest = MIN(native, MODEST_CONTEXT);
    trial_give(plan->asked, "context=%" PRIu64, modest);
    g_string_append_printf(
        plan->notes, "No context was given, and none fits, so this plans for %" PRIu64 " tokens.\n",
        modest);
    return modest;
}

static void add_notes(Plan *plan, bool usual_reserve) {
    if (usual_reserve) {
        g_string_append_printf(plan->notes,
                               "The reserve is the default, %.3g GiB a card; reserve= sets "
                               "another.\n",
                               trial_number(plan->planned, "reserve / (1 GiB)"));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(remarks); i++) {
        if (trial_holds(plan->planned, remarks[i].when)) {
            g_string_append_printf(plan->notes, "%s\n", remarks[i].note);
        }
    }
}

/* Sets `has_shape` and `has_cache`. False, with faults, if the fit cannot be computed even so. */
static bool check_givens(Plan *plan, Faults *faults) {
    Trial *asked = plan->asked;
    if (trial_given(asked, "bits_per_weight") != NULL &&
        trial_given(asked, "weight_sizing") == NULL) {
        /* The formulas cannot tell the user's bits_per_weight from one that a dtype brings. */
        trial_give(asked, "weight_sizing=average");
    }
    const bool cache_is_given =
        trial_holds(asked, "given(kv_bytes) or given(live_tokens) or given(cache_allocated)");
    plan->has_shape = !cache_is_given && trial_holds(asked, "kv_bytes_per_token > 0");
    plan->has_cache = cache_is_given || plan->has_shape || trial_holds(asked, "context > 0");
    if (!plan->has_cache) {
        trial_give(asked, "total_allocated=weights_allocated");
    }
    g_autoptr(Calculation) proof =
        calculator_solve(asked->formulary, asked->givens, "allocation_fits", faults);
    return proof != NULL;
}

Plan *planner_plan(Formulary *formulary, GPtrArray *givens, GString *notes, Faults *faults) {
    g_autoptr(Plan) plan = g_new(Plan, 1);
    *plan = (Plan){.asked = trial_new(formulary, givens), .notes = notes};
    const bool usual_reserve = trial_given(plan->asked, "reserve") == NULL;
    if (usual_reserve) {
        trial_give(plan->asked, "reserve=usual_reserve");
    }
    if (!check_givens(plan, faults)) {
        return NULL;
    }
    plan->placement = plan->has_shape ? placement_new(plan->asked) : NULL;
    const uint64_t context = plan->has_shape ? choose_context(plan) : 0;
    g_autoptr(Trial) in_context = trial_copy(plan->asked);
    if (context > 0) {
        trial_give(in_context, "context=%" PRIu64, context);
    }
    plan->planned = placed(plan, in_context);
    plan->fits = trial_holds(plan->planned, "allocation_fits");
    if (plan->placement != NULL) {
        plan->gpu_units = plan->fits ? placement_units(plan->placement)
                                     : placement_most_units(plan->placement, plan->planned);
    }
    add_notes(plan, usual_reserve);
    return g_steal_pointer(&plan);
}

void planner_free(Plan *plan) {
    placement_free(plan->placement);
    trial_free(plan->asked);
    trial_free(plan->planned);
    g_string_free(plan->notes, TRUE);
    g_free(plan);
}

uint64_t planner_cards(const Plan *plan) {
    g_autoptr(Trial) alone = trial_with(plan->planned, "cards=1");
    const uint64_t least = MAX(trial_count(alone, "round_up(total_allocated / card_room)"),
                               trial_count(plan->planned, "cards + 1"));
    for (uint64_t cards = least; cards < least + CARDS_TRIED; cards++) {
        g_autoptr(Trial) tried = trial_with(plan->planned, "cards=%" PRIu64, cards);
        if (planner_fits(plan, tried)) {
            return cards;
        }
    }
    return 0;
}

uint64_t planner_gpu_layers(const Plan *plan) {
    const uint64_t others = trial_count(plan->planned, "engine_draft_layers") + 1;
    return plan->gpu_units > others ? plan->gpu_units - others : 0;
}

static void give_count(Trial *trial, const char *name, uint64_t count) {
    if (count > 0) {
        trial_give(trial, "%s=%" PRIu64, name, count);
    } else {
        trial_give(trial, "%s=n/a", name);
    }
}

Trial *planner_answers(const Plan *plan) {
    const Trial *planned = plan->planned;
    Trial *answers = trial_with(plan->asked, "fits=%s", plan->fits ? "yes" : "no");
    trial_give(answers, "needed_bytes=%.6f B", trial_number(planned, "room_needed"));
    trial_give(answers, "free_bytes=room - weights_allocated");
    if (trial_holds(planned, "reserve != reserve(context=0)")) {
        trial_give(answers, "reserve=%.6f B", trial_number(planned, "reserve"));
    }
    if (plan->has_shape) {
        give_count(answers, "max_context", plan->longest);
    }
    if (plan->placement != NULL) {
        trial_give(answers, "gpu_layers=%" PRIu64, planner_gpu_layers(plan));
    }
    if (!plan->fits) {
        give_count(answers, "cards_needed", planner_cards(plan));
    }
    return answers;
}
