#include "answers/model/gguf_tensors.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    Shape *shape;
    bool tied;           /* the input embedding is the output matrix too */
    double expert_share; /* of the experts, those that a token visits */
    uint64_t stacked;    /* parameters of the tensors that hold all of a layer's experts */
    uint64_t largest_down;
} Tally;

static bool is_part(const char *name, const char *part) {
    return strstr(name, part) != NULL;
}

/* llama-quantize leaves these as they are. */
static bool stays_float(const char *name, const GgufTensor *tensor) {
    static const char *const parts[] = {"_norm.", "ffn_gate_inp.", "conv1d",         ".conv.",
                                        "altup",  "laurel",        "per_layer_model"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (is_part(name, parts[i])) {
            return true;
        }
    }
    return tensor->rank < 2 || !g_str_has_suffix(name, "weight");
}

static void count_by_kind(Tally *tally, const char *name, const GgufTensor *tensor) {
    ShapeTensors *tensors = &tally->shape->tensors;
    const double elements = (double)tensor->elements;
    if (stays_float(name, tensor)) {
        tensors->floats += elements;
        return;
    }
    tensors->experts += is_part(name, "_exps.") ? elements : 0;
    if (is_part(name, "attn_q.") || is_part(name, "attn_k.")) {
        tensors->query_key += elements;
    } else if (is_part(name, "attn_v.") || is_part(name, "attn_qkv.") ||
               is_part(name, "attn_kv_b.")) {
        tensors->value += elements;
    } else if (is_part(name, "attn_output.")) {
        tensors->attention_output += elements;
    } else if (is_part(name, "ffn_down")) {
        tensors->down += elements;
        if (tensor->elements > tally->largest_down) {
            tally->largest_down = tensor->elements;
            tensors->down_row = tensor->row;
        }
    }
}

/* The block that "blk.7.attn_q.weight" belongs to, or NULL. */
static ShapeBlock *block_of(Shape *shape, const char *name) {
    if (!g_str_has_prefix(name, "blk.")) {
        return NULL;
    }
    const uint64_t index = g_ascii_strtoull(name + strlen("blk."), NULL, 10);
    return index < shape->layers + shape->drafts ? &shape->blocks[index] : NULL;
}

static gboolean count_tensor(gpointer key, gpointer value, gpointer data) {
    const char *name = key;
    const GgufTensor *tensor = value;
    Tally *tally = data;
    Shape *shape = tally->shape;
    const bool is_embedding = strcmp(name, "token_embd.weight") == 0;
    if ((is_embedding && !tally->tied) || strcmp(name, "per_layer_token_embd.weight") == 0) {
        shape->embedding_params += tensor->elements;
        return FALSE;
    }
    if (is_embedding || strcmp(name, "output.weight") == 0) {
        shape->tensors.output += (double)tensor->elements;
        shape->tensors.row = tensor->row;
    } else {
        count_by_kind(tally, name, tensor);
    }
    const double bytes = (double)tensor->bytes;
    const bool is_stacked = is_part(name, "_exps.");
    ShapeBlock *block = block_of(shape, name);
    if (block != NULL) {
        block->weight += bytes;
        block->expert_weight += is_stacked ? bytes : 0;
        shape->block_bytes += bytes;
    } else {
        shape->output_bytes += bytes;
    }
    tally->stacked += is_stacked ? tensor->elements : 0;
    if (block == NULL || block < shape->blocks + shape->layers) {
        shape->step_bytes += is_stacked ? bytes * tally->expert_share : bytes;
    }
    return FALSE;
}

static bool count_active(uint64_t stacked, uint64_t experts, uint64_t used, Shape *shape,
                         GError **error) {
    if (used == 0 || used > experts) {
        return shape_fail(error, "the model cannot use %" PRIu64 " of %" PRIu64 " experts", used,
                          experts);
    }
    if (stacked == 0) {
        return shape_fail(
            error,
            "the model has experts but no _exps tensors; convert it again with a newer tool");
    }
    if (stacked % experts != 0) {
        return shape_fail(error, "the _exps tensors do not divide into %" PRIu64 " experts",
                          experts);
    }
    shape->active_params = shape->params - stacked / experts * (experts - used);
    return true;
}

bool gguf_tensors_count(const GgufHeader *header, uint64_t experts, uint64_t used, Shape *shape,
                        GError **error) {
    Tally tally = {
        .shape = shape,
        .tied = g_tree_lookup(header->tensors, "output.weight") == NULL,
        .expert_share = experts > 0 ? (double)used / (double)experts : 1,
    };
    g_tree_foreach(header->tensors, count_tensor, &tally);
    shape->params = header->params;
    shape->weight_bytes = header->weight_bytes;
    shape->tensors.input = (double)shape->embedding_params;
    shape->tensors.input_as_output = tally.tied && shape->embedding_params > 0;
    shape->tensors.expert_count = experts;
    shape->uncounted_experts = shape->params == 0 && experts > 1 ? experts : 0;
    const bool is_dense = experts <= 1 && tally.stacked == 0;
    return shape->params == 0 || is_dense ||
           count_active(tally.stacked, experts, used, shape, error);
}
