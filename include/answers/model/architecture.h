/* What must be known about an architecture beyond what its files say. A new one is a table row. */
#ifndef ANSWERS_MODEL_ARCHITECTURE_H
#define ANSWERS_MODEL_ARCHITECTURE_H

#include "answers/model/shape.h"

/* Which layers keep a cache, and for how long, where the file does not list them. */
typedef enum {
    PATTERN_FULL,     /* all keep every token */
    PATTERN_SLIDING,  /* all slide, but for the last of each `period` */
    PATTERN_CHUNKED,  /* as sliding, under other keys: a chunk bounds the cache as a window does */
    PATTERN_LATE,     /* those from max_window_layers on slide */
    PATTERN_INTERVAL, /* only the last of each `period` keeps a cache */
    PATTERN_OFFSET,   /* only one of each `period` keeps a cache, at attn_layer_offset */
    PATTERN_LISTED,   /* there is no rule: the file must list them */
} LayerPattern;

/* What a hybrid's layers keep in place of a cache. */
typedef enum {
    STATE_NONE,
    STATE_SSM,         /* as in Mamba, in every layer without a cache */
    STATE_SSM_ALONE,   /* the same, but not in the layers that only feed forward */
    STATE_SSM_BESIDE,  /* the same, beside the cache of every layer */
    STATE_CONVOLUTION, /* the last few inputs */
    STATE_KIMI_DELTA,
} State;

typedef enum {
    TRAIT_LATENT = 1 << 0,        /* caches a compressed vector in place of keys and values */
    TRAIT_WINDOW_SWITCH = 1 << 1, /* the window counts only with use_sliding_window */
    TRAIT_INDEXER = 1 << 2,       /* caches one more key, by which it picks tokens to attend to */
    TRAIT_SHARED_CACHE = 1 << 3,  /* its last layers may read the caches of earlier ones */
    TRAIT_GLOBAL_HEADS =
        1 << 4, /* its full layers have larger heads, whose keys may be values too */
    /* How llama.cpp treats it. */
    TRAIT_WINDOW_CELLS = 1 << 5, /* a sliding layer gets a smaller cache */
    TRAIT_FIXED_WINDOW = 1 << 6, /* any window but 0 is taken for `engine_window` */
    TRAIT_IDLE_DRAFTS = 1 << 7,  /* a draft layer gets no cache */
    TRAIT_IDLE_INDEXER = 1 << 8, /* only later builds cache the indexer's key */
    /* The rest serve only to count parameters from a config. */
    TRAIT_TIED = 1 << 9,           /* tie_word_embeddings defaults to true */
    TRAIT_QKV_BIAS = 1 << 10,      /* attention_bias adds biases to queries, keys and values */
    TRAIT_OUTPUT_BIAS = 1 << 11,   /* and to the attention output */
    TRAIT_BIAS_ON = 1 << 12,       /* attention_bias defaults to true */
    TRAIT_MLP_BIAS = 1 << 13,      /* mlp_bias is honoured */
    TRAIT_HEAD_NORM = 1 << 14,     /* queries and keys are normalised, with one head's weights */
    TRAIT_WIDE_NORM = 1 << 15,     /* the same, with weights for every head */
    TRAIT_NORM_SWITCH = 1 << 16,   /* either, but only with use_qk_norm */
    TRAIT_OUTPUT_GATE = 1 << 17,   /* a gate as large as the query projection */
    TRAIT_SINKS = 1 << 18,         /* one attention sink a head */
    TRAIT_ROUTER_BIAS = 1 << 19,   /* one bias an expert in the router */
    TRAIT_EXPERT_BIAS = 1 << 20,   /* biases inside each expert */
    TRAIT_SHARED_EXPERT = 1 << 21, /* one gated expert that every token passes through */
    TRAIT_FUSED_QKV = 1 << 22,     /* queries, keys and values come from one tensor */
    TRAIT_LAYER_INPUTS = 1 << 23,  /* each layer may have an embedding of its own */
} Trait;

/* How a config spells its feed-forward layers. */
typedef enum {
    MLP_DENSE,
    MLP_MIXTRAL,  /* experts in every layer */
    MLP_QWEN,     /* decoder_sparse_step, mlp_only_layers */
    MLP_DEEPSEEK, /* first_k_dense_replace, n_shared_experts */
    MLP_LLAMA4,   /* interleave_moe_layer_step, and one shared expert */
    MLP_GEMMA4,   /* with enable_moe_block, experts beside each dense layer */
} Mlp;

typedef struct {
    const char *names; /* separated by spaces */
    LayerPattern pattern;
    State state;
    Mlp mlp;
    unsigned traits;
    unsigned norms; /* per layer; 0 where parameters cannot be counted from a config */
    /* What holds when a file leaves the key out; 0 where nothing particular does. */
    unsigned period;
    unsigned window;
    unsigned heads;
    unsigned kv_heads;
    unsigned head_dim;
    unsigned vocab;
    unsigned context;
    unsigned state_size;
    /* What llama.cpp assumes; 0 where it assumes nothing particular. */
    unsigned engine_window;
    unsigned windowed_depth; /* only a model of this many layers has a window */
    unsigned cached_layers;  /* only the first so many keep a cache of their own */
} Architecture;

/* The row for a GGUF file's general.architecture, or NULL with an error that names it. */
const Architecture *architecture_find_gguf(const char *name, GError **error);

/* The row for a config's model_type, with or without "_text"; fails likewise. */
const Architecture *architecture_find_hf(const char *name, GError **error);

/* The window for which llama.cpp sizes the cache of a sliding layer; 0 if it keeps every token. */
uint64_t architecture_engine_window(const Architecture *architecture, uint64_t blocks,
                                    uint64_t stated);

bool architecture_has(const Architecture *architecture, Trait trait);

#endif
