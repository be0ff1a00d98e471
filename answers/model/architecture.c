#include "answers/model/architecture.h"

#include <string.h>

enum { BIASES = TRAIT_QKV_BIAS | TRAIT_OUTPUT_BIAS };

/* Hybrids other than Qwen's need no pattern: their files give 0 KV heads to the other layers. */
/* clang-format off */
static const Architecture gguf_architectures[] = {
    {.names = "llama mistral3 qwen2 qwen2moe qwen2vl qwen3 qwen3moe qwen3vl qwen3vlmoe gemma phi2 "
              "command-r granite granitemoe olmo olmoe smollm3 chatglm minimax-m2 seed_oss "
              "ernie4_5 ernie4_5-moe hunyuan-dense hunyuan-moe internlm2 exaone nemotron deci "
              "deepseek dbrx dots1 arcee openelm stablelm starcoder starcoder2 falcon gpt2 "
              "gptneox bloom mpt"},
    {.names = "glm4 glm4moe bailingmoe2", .traits = TRAIT_IDLE_DRAFTS},

    {.names = "phi3 phimoe", .pattern = PATTERN_SLIDING},
    {.names = "gemma2", .pattern = PATTERN_SLIDING, .traits = TRAIT_WINDOW_CELLS,
     .period = 2, .window = 4096},
    {.names = "gemma3", .pattern = PATTERN_SLIDING, .traits = TRAIT_WINDOW_CELLS, .period = 6},
    {.names = "gemma3n", .pattern = PATTERN_SLIDING, .traits = TRAIT_WINDOW_CELLS,
     .period = 5, .cached_layers = 20},
    {.names = "gemma4", .pattern = PATTERN_LISTED,
     .traits = TRAIT_WINDOW_CELLS | TRAIT_SHARED_CACHE},
    {.names = "mimo2", .pattern = PATTERN_LISTED, .traits = TRAIT_WINDOW_CELLS | TRAIT_IDLE_DRAFTS},
    {.names = "step35", .pattern = PATTERN_LISTED, .traits = TRAIT_WINDOW_CELLS},
    {.names = "gpt-oss", .pattern = PATTERN_SLIDING, .traits = TRAIT_WINDOW_CELLS,
     .period = 2, .window = 128},
    {.names = "cohere2 olmo2 afmoe exaone-moe", .pattern = PATTERN_SLIDING,
     .traits = TRAIT_WINDOW_CELLS, .period = 4},
    {.names = "exaone4", .pattern = PATTERN_SLIDING, .traits = TRAIT_WINDOW_CELLS,
     .period = 4, .engine_window = 4096, .windowed_depth = 64},
    {.names = "llama4", .pattern = PATTERN_SLIDING,
     .traits = TRAIT_WINDOW_CELLS | TRAIT_FIXED_WINDOW,
     .period = 4, .window = 8192, .engine_window = 8192},

    {.names = "qwen3next", .pattern = PATTERN_INTERVAL, .state = STATE_SSM, .period = 4},
    {.names = "qwen35 qwen35moe", .pattern = PATTERN_INTERVAL, .state = STATE_SSM,
     .traits = TRAIT_IDLE_DRAFTS, .period = 4},
    {.names = "jamba granitehybrid", .state = STATE_SSM},
    {.names = "nemotron_h nemotron_h_moe", .state = STATE_SSM_ALONE},
    {.names = "falcon-h1", .state = STATE_SSM_BESIDE},
    {.names = "lfm2", .state = STATE_CONVOLUTION, .traits = TRAIT_WINDOW_CELLS},
    {.names = "lfm2moe", .state = STATE_CONVOLUTION},
    {.names = "kimi-linear", .state = STATE_KIMI_DELTA, .traits = TRAIT_LATENT},

    {.names = "deepseek2 mistral4", .traits = TRAIT_LATENT},
    {.names = "deepseek32", .traits = TRAIT_LATENT | TRAIT_INDEXER | TRAIT_IDLE_DRAFTS},
    {.names = "glm-dsa",
     .traits = TRAIT_LATENT | TRAIT_INDEXER | TRAIT_IDLE_DRAFTS | TRAIT_IDLE_INDEXER},
};

/* The defaults are those of the configuration classes in transformers. */
static const Architecture hf_architectures[] = {
    {.names = "llama granite", .norms = 2, .traits = BIASES | TRAIT_MLP_BIAS},
    {.names = "llama4", .norms = 2, .mlp = MLP_LLAMA4,
     .traits = BIASES | TRAIT_WINDOW_CELLS | TRAIT_FIXED_WINDOW, .engine_window = 8192,
     .pattern = PATTERN_CHUNKED, .period = 4, .window = 8192, .kv_heads = 8, .head_dim = 128},
    {.names = "mistral ministral", .norms = 2,
     .pattern = PATTERN_SLIDING, .window = 4096, .kv_heads = 8},
    {.names = "ministral3", .norms = 2, .pattern = PATTERN_SLIDING, .kv_heads = 8, .head_dim = 128},
    {.names = "mixtral", .norms = 2, .mlp = MLP_MIXTRAL, .pattern = PATTERN_SLIDING, .kv_heads = 8},

    {.names = "qwen2 qwen2_vl qwen2_5_vl", .norms = 2,
     .traits = TRAIT_QKV_BIAS | TRAIT_BIAS_ON | TRAIT_WINDOW_SWITCH,
     .pattern = PATTERN_LATE, .window = 4096},
    {.names = "qwen2_moe", .norms = 2, .mlp = MLP_QWEN,
     .traits = TRAIT_QKV_BIAS | TRAIT_BIAS_ON | TRAIT_WINDOW_SWITCH | TRAIT_SHARED_EXPERT,
     .pattern = PATTERN_LISTED, .window = 4096, .kv_heads = 16},
    {.names = "qwen3 qwen3_vl", .norms = 2,
     .traits = BIASES | TRAIT_HEAD_NORM | TRAIT_WINDOW_SWITCH,
     .pattern = PATTERN_LATE, .window = 4096, .head_dim = 128},
    {.names = "qwen3_moe qwen3_vl_moe", .norms = 2, .mlp = MLP_QWEN,
     .traits = BIASES | TRAIT_HEAD_NORM | TRAIT_WINDOW_SWITCH,
     .pattern = PATTERN_SLIDING, .window = 4096, .kv_heads = 4},
    {.names = "qwen3_5", .norms = 2, .traits = BIASES | TRAIT_HEAD_NORM | TRAIT_OUTPUT_GATE,
     .pattern = PATTERN_INTERVAL, .state = STATE_SSM, .period = 4, .kv_heads = 4, .head_dim = 256},
    {.names = "qwen3_next qwen3_5_moe", .norms = 2, .mlp = MLP_QWEN,
     .traits = BIASES | TRAIT_HEAD_NORM | TRAIT_OUTPUT_GATE | TRAIT_SHARED_EXPERT,
     .pattern = PATTERN_INTERVAL, .state = STATE_SSM, .period = 4, .kv_heads = 2, .head_dim = 256},

    {.names = "gemma", .norms = 2, .traits = BIASES | TRAIT_TIED, .kv_heads = 16, .head_dim = 256},
    {.names = "gemma2", .norms = 4, .traits = BIASES | TRAIT_TIED | TRAIT_WINDOW_CELLS,
     .pattern = PATTERN_SLIDING, .period = 2, .window = 4096, .kv_heads = 4, .head_dim = 256},
    /* Published Gemma 3 configs leave out whatever equals the default. */
    {.names = "gemma3", .norms = 4, .traits = BIASES | TRAIT_TIED | TRAIT_HEAD_NORM | TRAIT_WINDOW_CELLS,
     .pattern = PATTERN_SLIDING, .period = 6, .window = 4096,
     .heads = 8, .kv_heads = 4, .head_dim = 256, .vocab = 262208, .context = 131072},
    {.names = "gemma4", .norms = 4, .mlp = MLP_GEMMA4,
     .traits = BIASES | TRAIT_TIED | TRAIT_HEAD_NORM | TRAIT_WINDOW_CELLS | TRAIT_SHARED_CACHE |
               TRAIT_GLOBAL_HEADS | TRAIT_LAYER_INPUTS,
     .pattern = PATTERN_LISTED, .window = 512, .kv_heads = 4, .head_dim = 256},

    {.names = "deepseek_v2", .norms = 2, .mlp = MLP_DEEPSEEK, .traits = TRAIT_LATENT},
    {.names = "deepseek_v3 kimi_k2 glm4_moe_lite", .norms = 2, .mlp = MLP_DEEPSEEK,
     .traits = TRAIT_LATENT | TRAIT_ROUTER_BIAS},
    {.names = "deepseek_v32 glm_moe_dsa", .norms = 2, .mlp = MLP_DEEPSEEK,
     .traits = TRAIT_LATENT | TRAIT_ROUTER_BIAS | TRAIT_INDEXER | TRAIT_IDLE_INDEXER},
    {.names = "glm4", .norms = 4, .traits = TRAIT_QKV_BIAS | TRAIT_BIAS_ON,
     .kv_heads = 2, .head_dim = 128},
    {.names = "glm4_moe", .norms = 2, .mlp = MLP_DEEPSEEK, .kv_heads = 8,
     .traits = TRAIT_QKV_BIAS | TRAIT_HEAD_NORM | TRAIT_NORM_SWITCH | TRAIT_ROUTER_BIAS},
    {.names = "gpt_oss", .norms = 2, .mlp = MLP_MIXTRAL,
     .traits = BIASES | TRAIT_BIAS_ON | TRAIT_SINKS | TRAIT_ROUTER_BIAS | TRAIT_EXPERT_BIAS |
               TRAIT_WINDOW_CELLS,
     .pattern = PATTERN_SLIDING, .period = 2, .window = 128, .kv_heads = 8, .head_dim = 64},
    {.names = "minimax_m2", .norms = 2, .mlp = MLP_MIXTRAL,
     .traits = TRAIT_WIDE_NORM | TRAIT_ROUTER_BIAS, .kv_heads = 8, .head_dim = 128},
    {.names = "phi3", .norms = 2, .traits = TRAIT_FUSED_QKV, .pattern = PATTERN_SLIDING},
    {.names = "granitemoe", .norms = 2, .mlp = MLP_MIXTRAL, .traits = BIASES},
    {.names = "olmo2", .norms = 2, .traits = BIASES | TRAIT_WIDE_NORM},
    {.names = "olmo3", .norms = 2, .traits = BIASES | TRAIT_WIDE_NORM | TRAIT_WINDOW_CELLS,
     .pattern = PATTERN_SLIDING, .period = 4, .window = 4096},
    {.names = "olmoe", .norms = 2, .mlp = MLP_MIXTRAL, .traits = BIASES | TRAIT_WIDE_NORM},
    {.names = "smollm3", .norms = 2,
     .traits = BIASES | TRAIT_MLP_BIAS | TRAIT_TIED | TRAIT_WINDOW_SWITCH,
     .pattern = PATTERN_LISTED, .kv_heads = 4},
    {.names = "cohere", .norms = 1,
     .traits = BIASES | TRAIT_TIED | TRAIT_WIDE_NORM | TRAIT_NORM_SWITCH},
    {.names = "cohere2", .norms = 1, .traits = BIASES | TRAIT_TIED | TRAIT_WINDOW_CELLS,
     .pattern = PATTERN_SLIDING, .period = 4, .window = 4096},
    {.names = "exaone4", .norms = 2, .traits = TRAIT_HEAD_NORM | TRAIT_WINDOW_CELLS,
     .windowed_depth = 64,
     .pattern = PATTERN_SLIDING, .period = 4, .window = 4096},

    /* The cache alone: these have blocks whose parameters are not counted. */
    {.names = "gpt2 gpt_neox phi"},
    {.names = "seed_oss", .kv_heads = 8, .head_dim = 128},
    {.names = "starcoder2", .pattern = PATTERN_SLIDING, .kv_heads = 2},
    {.names = "phimoe", .pattern = PATTERN_SLIDING, .kv_heads = 8},
    {.names = "jamba", .pattern = PATTERN_OFFSET, .state = STATE_SSM, .period = 8, .kv_heads = 8,
     .state_size = 16},
    {.names = "nemotron_h", .pattern = PATTERN_LISTED, .state = STATE_SSM,
     .kv_heads = 8, .head_dim = 128},
    {.names = "lfm2 lfm2_moe", .pattern = PATTERN_LISTED, .state = STATE_CONVOLUTION,
     .traits = TRAIT_TIED, .kv_heads = 8},
    {.names = "granitemoehybrid", .pattern = PATTERN_LISTED, .state = STATE_SSM},
};
/* clang-format on */

/* Names from both formats that deserve a better answer than "not known". */
static const struct {
    const char *names;
    const char *reason;
} refusals[] = {
    {"bert roberta xlm-roberta distilbert deberta-v2 mpnet modernbert modern-bert nomic_bert "
     "nomic-bert nomic-bert-moe neo-bert jina-bert-v2 jina-bert-v3 eurobert t5encoder "
     "gemma-embedding llama-embed",
     "is an encoder: it generates no tokens and keeps no KV cache"},
    {"clip clip_text_model siglip siglip_text_model vit",
     "is an image encoder, not a language model"},
    {"t5 mt5 bart whisper", "is an encoder-decoder, whose two caches one shape cannot describe"},
    {"mamba mamba2 falcon_mamba rwkv rwkv6 rwkv7", "is recurrent: it keeps no KV cache"},
    {"gemma3n nemotron-nas openelm kimi_linear mimo_v2_flash step3p5",
     "is read only from a GGUF file, not from a config"},
};

static bool is_listed(const char *names, const char *name) {
    g_auto(GStrv) list = g_strsplit(names, " ", -1);
    return g_strv_contains((const char *const *)list, name);
}

static const Architecture *find(const Architecture *table, size_t count, const char *name,
                                GError **error) {
    for (size_t i = 0; i < count; i++) {
        if (is_listed(table[i].names, name)) {
            return &table[i];
        }
    }
    const char *reason = "is not known, so the size of its cache would be a guess";
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        if (is_listed(refusals[i].names, name)) {
            reason = refusals[i].reason;
        }
    }
    g_autofree char *quoted = shape_quote(name);
    shape_fail(error, "the architecture '%s' %s", quoted, reason);
    return NULL;
}

const Architecture *architecture_find_gguf(const char *name, GError **error) {
    return find(gguf_architectures, G_N_ELEMENTS(gguf_architectures), name, error);
}

const Architecture *architecture_find_hf(const char *name, GError **error) {
    const size_t suffix = g_str_has_suffix(name, "_text") ? strlen("_text") : 0;
    g_autofree char *stem = g_strndup(name, strlen(name) - suffix);
    return find(hf_architectures, G_N_ELEMENTS(hf_architectures), stem, error);
}

uint64_t architecture_engine_window(const Architecture *architecture, uint64_t blocks,
                                    uint64_t stated) {
    const bool has_window =
        architecture_has(architecture, TRAIT_WINDOW_CELLS) &&
        (architecture->windowed_depth == 0 || architecture->windowed_depth == blocks);
    if (!has_window || stated == 0) {
        return 0;
    }
    return architecture_has(architecture, TRAIT_FIXED_WINDOW) ? architecture->engine_window
                                                              : stated;
}

bool architecture_has(const Architecture *architecture, Trait trait) {
    return (architecture->traits & (unsigned)trait) != 0;
}
