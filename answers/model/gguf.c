#include "answers/model/gguf.h"

#include "answers/model/architecture.h"
#include "answers/model/gguf_tensors.h"

#include <inttypes.h>
#include <string.h>

/* A bad key records an error and reads as 0, so a step checks `error` once, at its end. */
typedef struct {
    const GgufHeader *header;
    const char *name; /* the architecture's, which starts each of its keys */
    const Architecture *architecture;
    uint64_t blocks;
    GError *error;
} Model;

static const GgufValue *find(const Model *model, const char *key) {
    g_autofree char *full = g_strconcat(model->name, ".", key, NULL);
    return gguf_header_find(model->header, full);
}

static uint64_t element(Model *model, const char *key, const GgufValue *value, uint64_t index) {
    uint64_t integer = 0;
    if (!gguf_header_integer(value, index, &integer)) {
        shape_fail(&model->error, "%s.%s is not a whole number of 0 or more", model->name, key);
    } else if (integer > SHAPE_MAX_FIGURE) {
        shape_fail(&model->error, "%s.%s is above the limit of %" PRIu64, model->name, key,
                   SHAPE_MAX_FIGURE);
    }
    return model->error == NULL ? integer : 0;
}

static uint64_t figure(Model *model, const char *key, uint64_t fallback) {
    const GgufValue *value = find(model, key);
    if (value != NULL && value->is_array) {
        shape_fail(&model->error, "%s.%s is a list, not one number", model->name, key);
        return 0;
    }
    return value != NULL ? element(model, key, value, 0) : fallback;
}

/* For a key that holds one number, or one for each layer. */
static uint64_t layer_figure(Model *model, const char *key, uint64_t layer, uint64_t fallback) {
    const GgufValue *value = find(model, key);
    if (value == NULL || !value->is_array) {
        return figure(model, key, fallback);
    }
    /* Writers differ on whether a list covers the draft layers at the end. */
    if (layer >= value->count || value->count > model->blocks) {
        shape_fail(&model->error, "%s.%s has %" PRIu64 " entries for %" PRIu64 " layers",
                   model->name, key, value->count, model->blocks);
        return 0;
    }
    return element(model, key, value, layer);
}

static void require(Model *model, const char *key) {
    if (find(model, key) == NULL) {
        shape_fail(&model->error, "the file has no %s.%s", model->name, key);
    }
}

/* For a key that only a plan needs, so that a fault in it does not refuse the file: 0 if it is
 * absent or faulty. */
static uint64_t hint(const Model *model, const char *key, uint64_t layer) {
    const GgufValue *value = find(model, key);
    uint64_t integer = 0;
    const bool sound =
        value != NULL && gguf_header_integer(value, value->is_array ? layer : 0, &integer);
    return sound && integer <= SHAPE_MAX_FIGURE ? integer : 0;
}

static bool has(const Model *model, Trait trait) {
    return architecture_has(model->architecture, trait);
}

static const char *const pattern_key = "attention.sliding_window_pattern";

/* As a list, the pattern flags the layers that slide; as one number it is the period. */
static bool slides(Model *model, uint64_t layer) {
    const Architecture *architecture = model->architecture;
    const GgufValue *pattern = find(model, pattern_key);
    if (architecture->pattern == PATTERN_LISTED) {
        require(model, pattern_key);
    } else if (architecture->pattern != PATTERN_SLIDING) {
        return false;
    } else if (pattern == NULL || !pattern->is_array) {
        return !shape_ends_period(layer, figure(model, pattern_key, architecture->period));
    }
    return layer_figure(model, pattern_key, layer, 0) != 0;
}

/* llama.cpp reads a list only where the architecture has no period. */
static bool slides_in_engine(const Model *model, uint64_t layer) {
    const GgufValue *pattern = find(model, pattern_key);
    if (model->architecture->pattern == PATTERN_LISTED) {
        return hint(model, pattern_key, layer) != 0;
    }
    const bool has_period = pattern != NULL && !pattern->is_array;
    return !shape_ends_period(layer, has_period ? hint(model, pattern_key, 0)
                                                : model->architecture->period);
}

static bool is_recurrent(Model *model, uint64_t layer) {
    if (model->architecture->pattern != PATTERN_INTERVAL) {
        return false;
    }
    const uint64_t period = figure(model, "full_attention_interval", model->architecture->period);
    return layer_figure(model, "attention.recurrent_layers", layer,
                        !shape_ends_period(layer, period)) != 0;
}

static bool borrows_cache(Model *model, uint64_t layer) {
    if (has(model, TRAIT_SHARED_CACHE)) {
        return layer + figure(model, "attention.shared_kv_layers", 0) >= model->blocks;
    }
    return model->architecture->cached_layers != 0 && layer >= model->architecture->cached_layers;
}

static bool keeps_state(const Model *model, uint64_t layer, bool attends) {
    switch (model->architecture->state) {
    case STATE_NONE:
        return false;
    case STATE_SSM_BESIDE:
        return true;
    case STATE_SSM_ALONE:
        return !attends && hint(model, "feed_forward_length", layer) == 0;
    default:
        return !attends;
    }
}

/* 0 if the file does not give the sizes. */
static double state_values(const Model *model) {
    const uint64_t kernel = hint(model, "ssm.conv_kernel", 0);
    if (model->architecture->state == STATE_CONVOLUTION) {
        const uint64_t inputs = MAX(hint(model, "shortconv.l_cache", 0), 1) - 1;
        return (double)inputs * (double)hint(model, "embedding_length", 0);
    }
    if (model->architecture->state == STATE_KIMI_DELTA) {
        const uint64_t heads = hint(model, "attention.head_count", 0);
        const uint64_t size = hint(model, "kda.head_dim", 0);
        return shape_ssm_values(kernel, heads * size, heads, size);
    }
    return shape_ssm_values(kernel, hint(model, "ssm.inner_size", 0),
                            hint(model, "ssm.group_count", 0), hint(model, "ssm.state_size", 0));
}

static void read_latent_size(Model *model, Shape *shape) {
    const uint64_t rank = figure(model, "attention.kv_lora_rank", 0);
    if (rank == 0) {
        shape_fail(&model->error, "the file has no %s.attention.kv_lora_rank", model->name);
    }
    require(model, "rope.dimension_count");
    shape->latent_dim = rank + figure(model, "rope.dimension_count", 0);
    shape_note_head_size(shape, find(model, "attention.key_length_mla") != NULL ? rank : 0);
    if (has(model, TRAIT_INDEXER)) {
        require(model, "attention.indexer.key_length");
        const uint64_t index = figure(model, "attention.indexer.key_length", 0);
        shape->latent_dim += index;
        shape->idle_index = has(model, TRAIT_IDLE_INDEXER) ? index : 0;
    }
}

/* A file without key_length_mla is older than llama.cpp's latent cache, and gets whole keys and
 * values. */
static void read_latent_cache(const Model *model, Shape *shape, ShapeBlock *block) {
    const uint64_t key = hint(model, "attention.key_length", 0);
    const uint64_t value = hint(model, "attention.value_length", 0);
    if (find(model, "attention.key_length_mla") == NULL && key != 0 && value != 0) {
        shape_set_head_size(shape, block, key, value, 0, NULL);
    } else {
        block->cached_heads = 1;
        block->cached_values = (double)(shape->latent_dim - shape->idle_index);
        shape_note_head_size(shape, shape->latent_dim);
    }
    /* As a config describes it, whatever the file's age. */
    block->kv_heads = block->heads;
    block->key_size = block->value_size = 0;
}

static void read_head_size(Model *model, Shape *shape, ShapeBlock *block) {
    uint64_t key = figure(model, "attention.key_length", 0);
    uint64_t value = figure(model, "attention.value_length", 0);
    if (block->kind == SHAPE_LAYER_SLIDING) {
        key = figure(model, "attention.key_length_swa", key);
        value = figure(model, "attention.value_length_swa", value);
    }
    shape_set_head_size(shape, block, key, value, figure(model, "embedding_length", 0),
                        &model->error);
}

static void read_layer(Model *model, uint64_t layer, Shape *shape) {
    ShapeBlock *block = &shape->blocks[layer];
    block->heads = layer_figure(model, "attention.head_count", layer, 0);
    block->kv_heads = layer_figure(model, "attention.head_count_kv", layer, block->heads);
    const bool attends = block->heads != 0 && block->kv_heads != 0 && !is_recurrent(model, layer);
    if (keeps_state(model, layer, attends)) {
        block->kind = SHAPE_LAYER_STATE;
        block->state_values = state_values(model);
        shape->unknown_state = block->state_values == 0;
    }
    if (!attends || borrows_cache(model, layer)) {
        return;
    }
    block->kind = slides(model, layer) ? SHAPE_LAYER_SLIDING : SHAPE_LAYER_FULL;
    block->windowed = shape->engine_window != 0 && slides_in_engine(model, layer);
    if (has(model, TRAIT_LATENT)) {
        read_latent_cache(model, shape, block);
    } else {
        read_head_size(model, shape, block);
    }
}

static void read_window(Model *model, Shape *shape) {
    const Architecture *architecture = model->architecture;
    const char *key = "attention.sliding_window";
    shape->sliding_window = figure(model, key, architecture->window);
    const uint64_t assumed = MAX(architecture->window, architecture->engine_window);
    shape->engine_window =
        architecture_engine_window(architecture, model->blocks, figure(model, key, assumed));
}

static bool read_layers(Model *model, Shape *shape) {
    require(model, "block_count");
    require(model, "attention.head_count");
    model->blocks = figure(model, "block_count", 0);
    shape->drafts = MIN(figure(model, "nextn_predict_layers", 0), model->blocks);
    shape->layers = model->blocks - shape->drafts;
    shape_check_layers(model->blocks, &model->error);
    shape_check_layers(shape->layers, &model->error);
    shape->native_context = figure(model, "context_length", 0);
    read_window(model, shape);
    if (has(model, TRAIT_LATENT)) {
        read_latent_size(model, shape);
    }
    for (uint64_t layer = 0; layer < shape->layers && model->error == NULL; layer++) {
        read_layer(model, layer, shape);
    }
    /* Where llama.cpp does not tell a draft layer from the others, it gets a cache like the last.
     */
    const bool drafts_cache = model->error == NULL && !has(model, TRAIT_IDLE_DRAFTS);
    for (uint64_t i = shape->layers; drafts_cache && i < model->blocks; i++) {
        shape->blocks[i] = shape->blocks[shape->layers - 1];
        shape->blocks[i].windowed = shape->engine_window != 0 && slides_in_engine(model, i);
    }
    return model->error == NULL;
}

static bool identify(Model *model) {
    const char *type = gguf_header_text(model->header, "general.type");
    if (type != NULL && strcmp(type, "model") != 0) {
        g_autofree char *quoted = shape_quote(type);
        return shape_fail(&model->error, "the file is of type '%s', not a model", quoted);
    }
    model->name = gguf_header_text(model->header, "general.architecture");
    if (model->name == NULL) {
        return shape_fail(&model->error, "the file has no general.architecture");
    }
    model->architecture = architecture_find_gguf(model->name, &model->error);
    if (model->architecture != NULL && figure(model, "attention.causal", 1) == 0) {
        shape_fail(&model->error,
                   "this '%s' model is an encoder: it generates no tokens and keeps no KV cache",
                   model->name);
    }
    return model->error == NULL;
}

bool gguf_read(const GgufHeader *header, Shape *shape, GError **error) {
    Model model = {.header = header};
    if (identify(&model) && read_layers(&model, shape) && shape_finish(shape, &model.error)) {
        const uint64_t experts = figure(&model, "expert_count", 0);
        const uint64_t used = figure(&model, "expert_used_count", 0);
        gguf_tensors_count(header, experts, used, shape, &model.error);
    }
    if (model.error != NULL) {
        g_propagate_error(error, model.error);
        return false;
    }
    return true;
}
