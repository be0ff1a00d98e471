/* Counts are doubles so that no product can overflow. They are still exact: each is built from
 * whole numbers, and a total within SHAPE_MAX_PARAMS keeps every term of it below 2^53. */
#include "answers/model/hf_params.h"

#include <inttypes.h>

G_STATIC_ASSERT(SHAPE_MAX_PARAMS < UINT64_C(1) << 53);

typedef struct {
    HfConfig *config;
    const Architecture *architecture;
    const Shape *shape;
    double width;
    double idle; /* parameters of the experts that a token does not visit */
    ShapeTensors tensors;
    bool exact;
} Count;

static bool has(const Count *count, Trait trait) {
    return architecture_has(count->architecture, trait);
}

/* A figure that must be stated for the count to be exact, though it may be 0 or null. */
static double stated(Count *count, const char *key) {
    count->exact = count->exact && hf_config_find(count->config, key) != NULL;
    return (double)hf_config_figure(count->config, key, 0);
}

/* The same, for a figure that cannot be 0. */
static double size(Count *count, const char *key) {
    const double figure = stated(count, key);
    count->exact = count->exact && figure > 0;
    return figure;
}

/* Notes parameters that are never quantised, and gives them back. */
static double floats(Count *count, double params) {
    count->tensors.floats += params;
    return params;
}

static double query_key_norms(const Count *count, double head, double all_heads) {
    if (has(count, TRAIT_NORM_SWITCH) && !hf_config_flag(count->config, "use_qk_norm", false)) {
        return 0;
    }
    if (has(count, TRAIT_HEAD_NORM)) {
        return 2 * head;
    }
    return has(count, TRAIT_WIDE_NORM) ? all_heads : 0;
}

static double attention(Count *count, const ShapeBlock *block) {
    const double head = (double)block->key_size;
    const double queries = (double)block->heads * head;
    const double gated = queries * (has(count, TRAIT_OUTPUT_GATE) ? 2 : 1);
    const double keys = shape_has_cache(block) ? (double)block->kv_heads * head : 0;
    const bool keys_are_values = has(count, TRAIT_GLOBAL_HEADS) && !block->windowed &&
                                 hf_config_flag(count->config, "attention_k_eq_v", false);
    const double projected = gated + keys * (keys_are_values ? 1 : 2);
    const double unfused = has(count, TRAIT_FUSED_QKV) ? 0 : gated + keys;
    count->tensors.query_key += count->width * unfused;
    count->tensors.value += count->width * (projected - unfused);
    count->tensors.attention_output += count->width * queries;

    double small = query_key_norms(count, keys > 0 ? head : head / 2, queries + keys);
    if (hf_config_flag(count->config, "attention_bias", has(count, TRAIT_BIAS_ON))) {
        small += has(count, TRAIT_QKV_BIAS) ? projected : 0;
        small += has(count, TRAIT_OUTPUT_BIAS) ? count->width : 0;
    }
    small += has(count, TRAIT_SINKS) ? (double)block->heads : 0;
    return count->width * (projected + queries) + floats(count, small);
}

/* Its queries, its one key with a norm, and a weight for each head. */
static double indexer(Count *count, double query_rank) {
    const double heads = size(count, "index_n_heads");
    const double head = size(count, "index_head_dim");
    return query_rank * heads * head + count->width * (head + heads) + floats(count, 2 * head);
}

/* Each low-rank step is a projection down, a norm, and a projection up. */
static double latent_attention(Count *count) {
    const double heads = (double)count->shape->heads;
    const double rotary = size(count, "qk_rope_head_dim");
    const double plain = size(count, "qk_nope_head_dim");
    const double value = size(count, "v_head_dim");
    const double rank = size(count, "kv_lora_rank");
    const double query_rank = stated(count, "q_lora_rank");
    const double queries = heads * (plain + rotary);
    count->exact = count->exact && !hf_config_flag(count->config, "attention_bias", false);

    const double query =
        query_rank > 0 ? query_rank * (count->width + 1 + queries) : count->width * queries;
    const double key_value = rank * (count->width + 1 + heads * (plain + value));
    count->tensors.attention_output += count->width * heads * value;
    return query + key_value + count->width * (rotary + heads * value) +
           (has(count, TRAIT_INDEXER) ? indexer(count, query_rank) : 0);
}

/* Qwen's gated delta rule, which stands in for attention in the layers without a cache. */
static double linear_attention(Count *count) {
    const double value_heads = size(count, "linear_num_value_heads");
    const double value_head = size(count, "linear_value_head_dim");
    const double key_heads = size(count, "linear_num_key_heads");
    const double values = value_heads * value_head;
    const double mixed = 2 * key_heads * size(count, "linear_key_head_dim") + values;

    const double projections = count->width * (mixed + 2 * values + 2 * value_heads);
    const double convolution = mixed * size(count, "linear_conv_kernel_dim");
    const double decay_and_norm = 2 * value_heads + value_head;
    count->tensors.value += count->width * mixed;
    return projections + floats(count, convolution + decay_and_norm);
}

/* Gate, up and down projections, `copies` times over. */
static double mlps(Count *count, double copies, double inner, bool biased) {
    count->tensors.down += copies * count->width * inner;
    return copies * 3 * count->width * inner +
           floats(count, biased ? copies * (2 * inner + count->width) : 0);
}

static double dense_mlp(Count *count, const ShapeBlock *block) {
    const Mlp kind = count->architecture->mlp;
    const char *key = kind == MLP_LLAMA4 ? "intermediate_size_mlp" : "intermediate_size";
    const bool biased =
        has(count, TRAIT_MLP_BIAS) && hf_config_flag(count->config, "mlp_bias", false);
    const bool doubled = kind == MLP_GEMMA4 && !shape_has_cache(block) &&
                         hf_config_flag(count->config, "use_double_wide_mlp", false);
    return mlps(count, 1, size(count, key) * (doubled ? 2 : 1), biased);
}

/* What every token passes through in a layer with experts of the size `inner`. */
static double shared_experts(Count *count, const ShapeBlock *block, double inner, double experts) {
    enum { GEMMA_NORMS = 4 }; /* three around the experts, and one in the router */
    if (has(count, TRAIT_SHARED_EXPERT)) {
        return mlps(count, 1, size(count, "shared_expert_intermediate_size"), false) + count->width;
    }
    switch (count->architecture->mlp) {
    case MLP_DEEPSEEK:
        return mlps(count, stated(count, "n_shared_experts"), inner, false);
    case MLP_LLAMA4:
        return mlps(count, 1, inner, false);
    case MLP_GEMMA4:
        return dense_mlp(count, block) + floats(count, GEMMA_NORMS * count->width + experts);
    default:
        return 0;
    }
}

static double sparse_mlp(Count *count, ShapeBlock *block) {
    const Mlp kind = count->architecture->mlp;
    const double inner =
        size(count, kind == MLP_MIXTRAL || kind == MLP_LLAMA4 ? "intermediate_size"
                                                              : "moe_intermediate_size");
    const double experts = size(count, "num_experts");
    const double used = size(count, "num_experts_per_tok");
    if (count->exact && used > experts) {
        shape_fail(&count->config->error, "the model cannot use %.0f of %.0f experts", used,
                   experts);
        count->exact = false;
    }
    const double routed = mlps(count, experts, inner, has(count, TRAIT_EXPERT_BIAS));
    const double router = experts * (count->width + (has(count, TRAIT_ROUTER_BIAS) ? 1 : 0));
    count->idle += count->exact ? routed / experts * (experts - used) : 0;
    block->expert_weight = experts * 3 * count->width * inner;
    count->tensors.experts += block->expert_weight;
    return floats(count, router) + routed + shared_experts(count, block, inner, experts);
}

/* `listed` says whether the config's list of exceptions, if it has one, names this layer. */
static bool is_sparse(Count *count, uint64_t layer, bool listed) {
    HfConfig *config = count->config;
    const json_t *type = json_array_get(hf_config_list(config, "mlp_layer_types"), (size_t)layer);
    switch (count->architecture->mlp) {
    case MLP_DENSE:
        return false;
    case MLP_MIXTRAL:
        return true;
    case MLP_QWEN:
        return !listed &&
               shape_ends_period(layer, hf_config_figure(config, "decoder_sparse_step", 1));
    case MLP_DEEPSEEK:
        if (type != NULL) {
            return g_strcmp0(json_string_value(type), "sparse") == 0;
        }
        /* Implementations disagree on what any other frequency means. */
        count->exact = count->exact && hf_config_figure(config, "moe_layer_freq", 1) == 1;
        return (double)layer >= stated(count, "first_k_dense_replace");
    case MLP_LLAMA4:
        if (hf_config_list(config, "moe_layers") != NULL) {
            return listed;
        }
        return shape_ends_period(layer, hf_config_figure(config, "interleave_moe_layer_step", 1));
    case MLP_GEMMA4:
        return hf_config_flag(config, "enable_moe_block", false);
    }
    return false;
}

/* The width of the embedding that Gemma 4 may give each layer for itself. */
static double own_input_width(Count *count) {
    return has(count, TRAIT_LAYER_INPUTS) ? stated(count, "hidden_size_per_layer_input") : 0;
}

/* Attention, or what stands in for it. */
static double mixer(Count *count, const ShapeBlock *block) {
    if (block->heads == 0) {
        return linear_attention(count);
    }
    return has(count, TRAIT_LATENT) ? latent_attention(count) : attention(count, block);
}

/* Also sets the weight of each block. */
static double all_layers(Count *count, ShapeBlock *blocks) {
    const uint64_t layers = count->shape->layers;
    bool listed[SHAPE_MAX_LAYERS] = {false};
    const char *key = count->architecture->mlp == MLP_LLAMA4 ? "moe_layers" : "mlp_only_layers";
    hf_config_mark_layers(count->config, key, layers, listed);
    /* Experts under a dense architecture's name mean code of the model's own. */
    if (count->architecture->mlp == MLP_DENSE &&
        hf_config_figure(count->config, "num_experts", 0) > 1) {
        count->exact = false;
    }
    const double own_input = own_input_width(count);
    const double norms = count->architecture->norms + (own_input > 0 ? 1 : 0);
    double total = 0;
    for (uint64_t layer = 0; layer < layers; layer++) {
        ShapeBlock *block = &blocks[layer];
        block->weight = mixer(count, block) + floats(count, norms * count->width);
        block->weight += 3 * count->width * own_input;
        block->weight += is_sparse(count, layer, listed[layer]) ? sparse_mlp(count, block)
                                                                : dense_mlp(count, block);
        total += block->weight;
    }
    return total;
}

/* What can be told even where the layers cannot be counted. */
static ShapeTensors outline(const HfConfig *config, const Architecture *architecture) {
    const uint64_t width = hf_config_hint(config, "hidden_size", 0);
    const uint64_t expert_row = hf_config_hint(config, "moe_intermediate_size", 0);
    const double embedding =
        (double)width * (double)hf_config_hint(config, "vocab_size", architecture->vocab);
    const json_t *flag = hf_config_find_anywhere(config, "tie_word_embeddings");
    const bool tied =
        flag != NULL ? json_is_true(flag) : architecture_has(architecture, TRAIT_TIED);
    return (ShapeTensors){
        .input = tied ? 0 : embedding,
        .output = embedding,
        .row = width,
        .down_row = expert_row != 0 ? expert_row : hf_config_hint(config, "intermediate_size", 0),
    };
}

void hf_params_count(HfConfig *config, const Architecture *architecture, Shape *shape) {
    shape->tensors = outline(config, architecture);
    if (architecture->norms == 0) {
        return;
    }
    Count count = {.config = config,
                   .architecture = architecture,
                   .shape = shape,
                   .tensors = shape->tensors,
                   .exact = true};
    count.width = size(&count, "hidden_size");
    /* `outline` passes over a fault in either key, and an exact count must not. */
    hf_config_figure(config, "vocab_size", 0);
    hf_config_flag(config, "tie_word_embeddings", false);
    const double own_input = own_input_width(&count);
    if (own_input > 0) {
        count.tensors.input_as_output = count.tensors.input == 0;
        count.tensors.input +=
            (double)shape->layers * own_input * size(&count, "vocab_size_per_layer_input");
    }
    const double total = count.tensors.input + count.tensors.output + count.width + own_input +
                         all_layers(&count, shape->blocks);
    if (!count.exact || count.tensors.output == 0) {
        return;
    }
    if (total > (double)SHAPE_MAX_PARAMS) {
        shape_fail(&config->error, "the model has more parameters than the limit of %" PRIu64,
                   SHAPE_MAX_PARAMS);
        return;
    }
    const bool is_dense = architecture->mlp == MLP_DENSE ||
                          (architecture->mlp == MLP_GEMMA4 && count.tensors.experts == 0);
    shape->params = (uint64_t)total;
    shape->active_params = is_dense ? 0 : (uint64_t)(total - count.idle);
    shape->embedding_params = (uint64_t)count.tensors.input;
    shape->tensors = count.tensors;
}
