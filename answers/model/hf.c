#include "answers/model/hf.h"

#include "answers/model/architecture.h"
#include "answers/model/hf_checkpoint.h"
#include "answers/model/hf_config.h"
#include "answers/model/hf_params.h"

#include <inttypes.h>
#include <string.h>

static const struct {
    const char *name;
    ShapeLayer kind;
} layer_types[] = {
    {"full_attention", SHAPE_LAYER_FULL},
    {"attention", SHAPE_LAYER_FULL},
    {"sliding_attention", SHAPE_LAYER_SLIDING},
    {"chunked_attention", SHAPE_LAYER_SLIDING},
    {"linear_attention", SHAPE_LAYER_STATE},
    {"mamba", SHAPE_LAYER_STATE},
    {"conv", SHAPE_LAYER_STATE},
    {"mlp", SHAPE_LAYER_NO_CACHE},
    {"moe", SHAPE_LAYER_NO_CACHE},
    /* The letters of hybrid_override_pattern. */
    {"*", SHAPE_LAYER_FULL},
    {"M", SHAPE_LAYER_STATE},
    {"E", SHAPE_LAYER_NO_CACHE},
    {"-", SHAPE_LAYER_NO_CACHE},
};

static const Architecture *identify(HfConfig *config) {
    const char *name = json_string_value(hf_config_find(config, "model_type"));
    if (name == NULL) {
        name = json_string_value(json_object_get(config->root, "model_type"));
    }
    if (name == NULL) {
        shape_fail(&config->error, "there is no model_type, so this is not a model's config.json");
        return NULL;
    }
    const Architecture *architecture = architecture_find_hf(name, &config->error);
    if (json_is_true(hf_config_find(config, "use_bidirectional_attention")) ||
        !hf_config_flag(config, "is_causal", true)) {
        shape_fail(&config->error,
                   "this '%s' model is an encoder: it generates no tokens and keeps no KV cache",
                   name);
    }
    if (json_is_true(json_object_get(config->root, "is_encoder_decoder"))) {
        shape_fail(
            &config->error,
            "this '%s' model is an encoder-decoder, whose two caches one shape cannot describe",
            name);
    }
    return config->error == NULL ? architecture : NULL;
}

static ShapeLayer named_kind(HfConfig *config, const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(layer_types); i++) {
        if (g_strcmp0(layer_types[i].name, name) == 0) {
            return layer_types[i].kind;
        }
    }
    g_autofree char *quoted = shape_quote(name != NULL ? name : "");
    shape_fail(&config->error, "the layer type '%s' is not known", quoted);
    return SHAPE_LAYER_FULL;
}

/* Gives the layers their kinds by name, by letter or by number. False if the config lists none. */
static bool read_listed_kinds(HfConfig *config, Shape *shape) {
    const json_t *names = hf_config_list(config, "layer_types");
    const char *key = names != NULL ? "layer_types" : "hybrid_override_pattern";
    const char *letters = json_string_value(hf_config_find(config, key));
    if (names == NULL && letters == NULL) {
        bool attends[SHAPE_MAX_LAYERS] = {false};
        const bool is_numbered =
            hf_config_mark_layers(config, "full_attn_idxs", shape->layers, attends);
        for (size_t i = 0; is_numbered && i < shape->layers; i++) {
            shape->blocks[i].kind = attends[i] ? SHAPE_LAYER_FULL : SHAPE_LAYER_STATE;
        }
        return is_numbered;
    }
    const size_t entries = names != NULL ? json_array_size(names) : strlen(letters);
    if (entries != shape->layers) {
        shape_fail(&config->error, "%s has %zu entries for %" PRIu64 " layers", key, entries,
                   shape->layers);
    }
    for (size_t i = 0; i < MIN(entries, shape->layers); i++) {
        shape->blocks[i].kind =
            named_kind(config, names != NULL ? json_string_value(json_array_get(names, i))
                                             : (const char[]){letters[i], '\0'});
    }
    return true;
}

static bool is_chunked(HfConfig *config, const Architecture *architecture, uint64_t layer) {
    /* Despite the name, 1 marks a layer that has rotary positions, and those are the chunked. */
    const json_t *flag = json_array_get(hf_config_list(config, "no_rope_layers"), (size_t)layer);
    if (flag != NULL) {
        return json_number_value(flag) != 0;
    }
    return !shape_ends_period(
        layer, hf_config_figure(config, "no_rope_layer_interval", architecture->period));
}

/* A layer's kind by the architecture's pattern, for a config that does not list its layers. */
static ShapeLayer ruled_kind(HfConfig *config, const Architecture *architecture, uint64_t layer) {
    uint64_t period = architecture->period;
    switch (architecture->pattern) {
    case PATTERN_FULL:
        break;
    case PATTERN_SLIDING:
        period = hf_config_figure(config, "sliding_window_pattern", period);
        return shape_ends_period(layer, period) ? SHAPE_LAYER_FULL : SHAPE_LAYER_SLIDING;
    case PATTERN_CHUNKED:
        return is_chunked(config, architecture, layer) ? SHAPE_LAYER_SLIDING : SHAPE_LAYER_FULL;
    case PATTERN_LATE:
        return layer < hf_config_figure(config, "max_window_layers", 28) ? SHAPE_LAYER_FULL
                                                                         : SHAPE_LAYER_SLIDING;
    case PATTERN_INTERVAL:
        period = hf_config_require(config, "full_attention_interval", period);
        return shape_ends_period(layer, period) ? SHAPE_LAYER_FULL : SHAPE_LAYER_STATE;
    case PATTERN_OFFSET:
        period = hf_config_require(config, "attn_layer_period", period);
        return period != 0 && layer % period == hf_config_figure(config, "attn_layer_offset", 4)
                   ? SHAPE_LAYER_FULL
                   : SHAPE_LAYER_STATE;
    case PATTERN_LISTED:
        shape_fail(
            &config->error,
            "the layers of this architecture differ, and there is no layer_types to say how");
        break;
    }
    return SHAPE_LAYER_FULL;
}

static bool read_layers(HfConfig *config, const Architecture *architecture, Shape *shape) {
    const size_t listed = json_array_size(hf_config_list(config, "layer_types"));
    const uint64_t layers = hf_config_require(config, "num_hidden_layers", listed);
    if (!shape_check_layers(layers, &config->error)) {
        return false;
    }
    shape->layers = layers;
    shape->drafts =
        MIN(hf_config_hint(config, "num_nextn_predict_layers", 0), SHAPE_MAX_LAYERS - layers);
    const bool switched_off = architecture_has(architecture, TRAIT_WINDOW_SWITCH) &&
                              !hf_config_flag(config, "use_sliding_window", false);
    const char *window =
        architecture->pattern == PATTERN_CHUNKED ? "attention_chunk_size" : "sliding_window";
    shape->sliding_window =
        switched_off ? 0 : hf_config_figure(config, window, architecture->window);
    shape->engine_window = architecture_engine_window(architecture, layers, shape->sliding_window);
    shape->native_context =
        hf_config_figure(config, "max_position_embeddings", architecture->context);
    if (!read_listed_kinds(config, shape)) {
        for (uint64_t i = 0; i < layers; i++) {
            shape->blocks[i].kind =
                switched_off ? SHAPE_LAYER_FULL : ruled_kind(config, architecture, i);
        }
    }
    return config->error == NULL;
}

/* 0 if the config does not give the sizes. */
static double state_values(const HfConfig *config, const Architecture *architecture) {
    const uint64_t width = hf_config_hint(config, "hidden_size", 0);
    if (architecture->state == STATE_CONVOLUTION) {
        return (double)(MAX(hf_config_hint(config, "conv_kernel", 3), 1) - 1) * (double)width;
    }
    const uint64_t by_heads =
        hf_config_hint(config, "mamba_num_heads", 0) * hf_config_hint(config, "mamba_head_dim", 0);
    const uint64_t inner =
        by_heads != 0 ? by_heads : hf_config_hint(config, "mamba_expand", 2) * width;
    return shape_ssm_values(hf_config_hint(config, "conv_kernel", 4), inner,
                            hf_config_hint(config, "n_groups", 0),
                            hf_config_hint(config, "ssm_state_size", architecture->state_size));
}

static void read_latent_size(HfConfig *config, const Architecture *architecture, Shape *shape) {
    const uint64_t rank = hf_config_require(config, "kv_lora_rank", 0);
    shape->latent_dim = rank + hf_config_require(config, "qk_rope_head_dim", 0);
    shape_note_head_size(shape, rank);
    shape_note_head_size(shape, shape->latent_dim);
    if (architecture_has(architecture, TRAIT_INDEXER)) {
        shape->idle_index = hf_config_require(config, "index_head_dim", 0);
        shape->latent_dim += shape->idle_index;
    }
}

static void read_heads(HfConfig *config, const Architecture *architecture, Shape *shape,
                       ShapeBlock *block) {
    block->heads = hf_config_require(config, "num_attention_heads", architecture->heads);
    uint64_t kv_heads = hf_config_figure(config, "num_key_value_heads", architecture->kv_heads);
    block->kv_heads = kv_heads != 0 ? kv_heads : block->heads;
    block->windowed = shape->engine_window != 0 && block->kind == SHAPE_LAYER_SLIDING;
    if (shape->latent_dim != 0) {
        block->cached_heads = 1;
        block->cached_values = (double)(shape->latent_dim - shape->idle_index);
        return;
    }
    uint64_t size = hf_config_figure(config, "head_dim", architecture->head_dim);
    /* Gemma 4's full layers have larger heads, and fewer where keys double as values. */
    if (architecture_has(architecture, TRAIT_GLOBAL_HEADS) && block->kind == SHAPE_LAYER_FULL) {
        size = hf_config_require(config, "global_head_dim", 2 * size);
        kv_heads = hf_config_figure(config, "num_global_key_value_heads", 0);
        if (kv_heads != 0 && hf_config_flag(config, "attention_k_eq_v", false)) {
            block->kv_heads = kv_heads;
        }
    }
    shape_set_head_size(shape, block, size, size, hf_config_figure(config, "hidden_size", 0),
                        &config->error);
}

static bool read_caches(HfConfig *config, const Architecture *architecture, Shape *shape) {
    const uint64_t borrowers = architecture_has(architecture, TRAIT_SHARED_CACHE)
                                   ? hf_config_figure(config, "num_kv_shared_layers", 0)
                                   : 0;
    if (architecture_has(architecture, TRAIT_LATENT)) {
        read_latent_size(config, architecture, shape);
    }
    for (uint64_t i = 0; i < shape->layers && config->error == NULL; i++) {
        ShapeBlock *block = &shape->blocks[i];
        if (block->kind == SHAPE_LAYER_STATE) {
            block->state_values = state_values(config, architecture);
            shape->unknown_state = block->state_values == 0;
        } else if (shape_has_cache(block)) {
            read_heads(config, architecture, shape, block);
        }
        if (i + borrowers >= shape->layers) {
            block->kind = SHAPE_LAYER_NO_CACHE;
            block->cached_values = 0;
        }
    }
    return config->error == NULL;
}

bool hf_read(const char *json, size_t length, Shape *shape, GError **error) {
    g_auto(HfConfig) config = {0};
    const Architecture *architecture =
        hf_config_parse(&config, json, length) ? identify(&config) : NULL;
    if (architecture != NULL && read_layers(&config, architecture, shape) &&
        read_caches(&config, architecture, shape) && shape_finish(shape, &config.error)) {
        hf_params_count(&config, architecture, shape);
        const uint64_t experts = hf_config_figure(&config, "num_experts", 0);
        shape->uncounted_experts = shape->params == 0 && experts > 1 ? experts : 0;
        shape->tensors.expert_count = experts;
        shape->checkpoint = hf_checkpoint_read(&config);
        shape->has_vision = hf_config_find_anywhere(&config, "vision_config") != NULL;
    }
    if (config.error != NULL) {
        g_propagate_error(error, g_steal_pointer(&config.error));
        return false;
    }
    return true;
}
