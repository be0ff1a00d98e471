/* A Shape as names and values for the formulary. */
#include "answers/model/shape.h"

#include <stdarg.h>

/* Sums over the blocks. Values are those of one token. */
typedef struct {
    double values;         /* that the model needs */
    double sliding_values; /* those of them in sliding layers */
    double cached;         /* that llama.cpp allocates */
    double windowed;       /* those of them with cells only for the window */
    double state;
    double experts;        /* their weight, which is not for one token */
    uint64_t full_heads;   /* the fewest of any block that is not windowed; 0 if there is none */
    uint64_t window_heads; /* the same of those that are */
} Totals;

G_GNUC_PRINTF(3, 4) static void give(GPtrArray *givens, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(givens, g_strdup(name));
    g_ptr_array_add(givens, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

/* Gives nothing for 0. */
static void give_count(GPtrArray *givens, const char *name, double count) {
    if (count != 0) {
        give(givens, name, "%.0f", count);
    }
}

/* As an exact fraction. */
static void give_share(GPtrArray *givens, const char *name, double part, double whole) {
    give(givens, name, "%.0f / %.0f", part, whole);
}

static Totals sum_blocks(const Shape *shape) {
    Totals totals = {0};
    for (uint64_t i = 0; i < shape->layers + shape->drafts; i++) {
        const ShapeBlock *block = &shape->blocks[i];
        if (i < shape->layers && shape_has_cache(block)) {
            const double heads =
                (double)block->kv_heads * (double)(block->key_size + block->value_size);
            const double values = shape->latent_dim != 0 ? (double)shape->latent_dim : heads;
            totals.values += values;
            totals.sliding_values += block->kind == SHAPE_LAYER_SLIDING ? values : 0;
        }
        totals.cached += block->cached_values;
        totals.windowed += block->windowed ? block->cached_values : 0;
        totals.experts += block->expert_weight;
        totals.state += block->state_values;
        uint64_t *fewest = block->windowed ? &totals.window_heads : &totals.full_heads;
        if (block->cached_values > 0 && (*fewest == 0 || block->cached_heads < *fewest)) {
            *fewest = block->cached_heads;
        }
    }
    return totals;
}

static void give_model(GPtrArray *givens, const Shape *shape) {
    give_count(givens, "params", (double)shape->params);
    give_count(givens, "active_params", (double)shape->active_params);
    if (shape->uncounted_experts != 0) { /* or it would pass for dense once `params` is given */
        give(givens, "active_params", "?");
    }
    give_count(givens, "embedding_params", (double)shape->embedding_params);
    give_count(givens, "layers", (double)shape->layers);
    give_count(givens, "kv_layers", (double)shape->kv_layers);
    give_count(givens, "heads", (double)shape->heads);
    give_count(givens, "latent_dim", (double)shape->latent_dim);
    give_count(givens, "sliding_window", (double)shape->sliding_window);
    give_count(givens, "sliding_layers", (double)shape->sliding_layers);
    give_count(givens, "native_context", (double)shape->native_context);
    if (shape->weight_bytes != 0 && shape->params != 0) {
        /* As an exact share of each weight, so that a dtype given beside the file still counts. */
        give(givens, "bits_per_weight", "%" G_GUINT64_FORMAT " bytes / %" G_GUINT64_FORMAT,
             shape->weight_bytes, shape->params);
    }
}

/* No one head count and size describe uneven layers; answers/data/models.yaml has their sums. */
static void give_heads(GPtrArray *givens, const Shape *shape, const Totals *totals) {
    if (!shape->uneven) {
        give_count(givens, "kv_heads", (double)shape->kv_heads);
        give_count(givens, "head_dim", (double)shape->head_dim);
        give_count(givens, "value_dim", (double)shape->value_dim);
        return;
    }
    give(givens, "kv_heads", "?");
    give(givens, "kv_bytes_per_token", "%.0f * bytes_per_value", totals->values);
    if (shape->sliding_layers > 0 && shape->sliding_layers < shape->kv_layers) {
        give_share(givens, "uneven_sliding_share", totals->sliding_values, totals->values);
        give(givens, "cached_tokens", "uneven_cached_tokens");
        give(givens, "max_context", "uneven_max_context");
    }
}

/* Only where llama.cpp departs from what the model's own figures imply, so that a user can still
 * override those. */
static void give_engine(GPtrArray *givens, const Shape *shape, const Totals *totals) {
    if (totals->cached != totals->values) {
        give_count(givens, "engine_cached_values", totals->cached);
    }
    /* The formula counts the sliding layers only if some other layer is full. */
    const bool some_are_full = shape->sliding_layers < shape->kv_layers;
    const double implied = some_are_full ? (double)shape->sliding_layers : 0;
    if (totals->windowed * (double)shape->kv_layers != totals->cached * implied) {
        give_share(givens, "engine_window_share", totals->windowed, totals->cached);
    }
    if (shape->engine_window != shape->sliding_window) {
        give_count(givens, "engine_window", (double)shape->engine_window);
    }
    if (shape->uneven || shape->latent_dim != 0) {
        give_count(givens, "engine_head_divisor", (double)shape->head_divisor);
        give_count(givens, "engine_full_heads",
                   (double)(totals->full_heads != 0 ? totals->full_heads : totals->window_heads));
        give_count(givens, "engine_window_heads", (double)totals->window_heads);
    }
    if (shape->unknown_state) {
        give(givens, "engine_state_values", "?");
    } else if (totals->state > 0 || shape->kv_layers < shape->layers) {
        give(givens, "engine_state_values", "%.0f", totals->state);
    }
    give_count(givens, "engine_index_values", (double)shape->idle_index * (double)shape->kv_layers);
    give_count(givens, "engine_draft_layers", (double)shape->drafts);
}

static void give_tensors(GPtrArray *givens, const Shape *shape) {
    const ShapeTensors *tensors = &shape->tensors;
    const double in_layers = (double)shape->params - tensors->input - tensors->output;
    give_count(givens, "tensor_input_params", tensors->input);
    give_count(givens, "tensor_output_params", tensors->output);
    give_count(givens, "tensor_input_as_output", tensors->input_as_output);
    give_count(givens, "tensor_row", (double)tensors->row);
    give_count(givens, "tensor_down_row", (double)tensors->down_row);
    give_count(givens, "tensor_experts", (double)tensors->expert_count);
    if (in_layers > 0) {
        give_share(givens, "tensor_qk_share", tensors->query_key, in_layers);
        give_share(givens, "tensor_v_share", tensors->value, in_layers);
        give_share(givens, "tensor_o_share", tensors->attention_output, in_layers);
        give_share(givens, "tensor_down_share", tensors->down, in_layers);
        give_share(givens, "tensor_expert_share", tensors->experts, in_layers);
        give_share(givens, "tensor_float_share", tensors->floats, in_layers);
    }
}

static void give_storage(GPtrArray *givens, const Shape *shape, const Totals *totals) {
    const double per_bit = 1 << 12; /* so that the fraction is written in whole numbers */
    if (shape->weight_bytes != 0) {
        const double whole = (double)shape->weight_bytes;
        give_count(givens, "gguf_active_params",
                   (double)(shape->active_params != 0 ? shape->active_params : shape->params));
        give_share(givens, "gguf_step_share", shape->step_bytes, whole);
        give_share(givens, "gguf_output_share", shape->output_bytes, whole);
        give_share(givens, "gguf_layers_share", shape->block_bytes, whole);
        give_share(givens, "gguf_experts_share", totals->experts, whole);
    }
    if (shape->has_vision) {
        give(givens, "checkpoint_vision_params", "%.0f", shape->checkpoint.vision_params);
    }
    if (shape->checkpoint.bits > 0) {
        give(givens, "checkpoint_stated_bits", "%.0f bits / %.0f", shape->checkpoint.bits * per_bit,
             per_bit);
        give(givens, "checkpoint_stated_plain_bits", "%.0f bits", shape->checkpoint.plain_bits);
        give_count(givens, "checkpoint_is_fp8", shape->checkpoint.is_fp8);
        give_count(givens, "checkpoint_skips_attention", shape->checkpoint.skips_attention);
    }
}

char **shape_givens(const Shape *shape) {
    const Totals totals = sum_blocks(shape);
    GPtrArray *givens = g_ptr_array_new();
    give_model(givens, shape);
    give_heads(givens, shape, &totals);
    give_engine(givens, shape, &totals);
    give_tensors(givens, shape);
    give_storage(givens, shape, &totals);
    g_ptr_array_add(givens, NULL);
    return (char **)g_ptr_array_free(givens, FALSE);
}
