/* Reading GGUF headers and Hugging Face configs into a Shape. */
#include "answers/model/gguf.h"
#include "answers/model/hf.h"
#include "support/gguf_builder.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

/* `expect` is a part of the outcome: of "error: MESSAGE", or of the figures as `describe` prints
 * them. A row may end in "." to show that no figure follows. */
typedef struct {
    const char *name;
    const char *input;
    const char *expect;
} Case;

/* Rows start from a small model and override its keys. */
#define SMALL_GGUF                                                                                 \
    "general.architecture=llama .block_count=4 .attention.head_count=8 .embedding_length=512 "
#define SMALL_GGUF_KEYS 4
#define GGUF_AS(architecture) SMALL_GGUF "general.architecture=" architecture " "
#define EXPERTS ".expert_count=8 .expert_used_count=2 "

/* ' stands for ". */
#define SMALL_HF "'num_hidden_layers': 4, 'num_attention_heads': 8, 'hidden_size': 512"
#define HF_AS(type, keys) "{" SMALL_HF ", 'model_type': '" type "', " keys "}"
#define HF_MODEL(type, layers, width, heads, kv_heads, inner, vocab, keys)                         \
    "{'model_type': '" type "', 'num_hidden_layers': " #layers ", 'hidden_size': " #width          \
    ", 'num_attention_heads': " #heads ", 'num_key_value_heads': " #kv_heads                       \
    ", 'intermediate_size': " #inner ", 'vocab_size': " #vocab keys "}"
#define SLIDING "'sliding_attention', "
#define FULL "'full_attention'"

/* clang-format off */
static const Case gguf_cases[] = {
    {"no KV head count", SMALL_GGUF, "shape: layers=4 kv_layers=4 heads=8 kv_heads=8 head_dim=64."},
    {"grouped heads", SMALL_GGUF ".attention.head_count_kv=2 .context_length=99",
     "kv_heads=2 head_dim=64 native_context=99."},
    {"stated head size", SMALL_GGUF ".attention.key_length=128 .attention.value_length=128",
     "head_dim=128."},
    {"values of another size", SMALL_GGUF ".attention.key_length=96", "head_dim=96 value_dim=64."},
    {"latent attention", GGUF_AS("deepseek2") ".attention.head_count_kv=1 "
     ".attention.key_length=576 .attention.kv_lora_rank=512 .rope.dimension_count=64",
     "kv_heads=8 latent_dim=576."},
    {"hybrid by head counts", GGUF_AS("jamba") ".attention.head_count_kv=0,2,0,0",
     "layers=4 kv_layers=1 heads=8 kv_heads=2 "},
    {"hybrid by default interval", GGUF_AS("qwen35") ".block_count=64", "layers=64 kv_layers=16 "},
    {"hybrid by interval", GGUF_AS("qwen3next") ".full_attention_interval=2", "kv_layers=2 "},
    {"hybrid by flags", GGUF_AS("qwen35") ".attention.recurrent_layers=1,0,0,0", "kv_layers=3 "},
    {"draft layers", GGUF_AS("glm4moe") ".nextn_predict_layers=1", " layers=3 kv_layers=3 "},
    {"default window", GGUF_AS("gemma2"), "sliding_window=4096 sliding_layers=2."},
    {"five in six slide", GGUF_AS("gemma3") ".block_count=62 .attention.sliding_window=1024",
     "sliding_window=1024 sliding_layers=52."},
    {"all slide", GGUF_AS("phi3") ".attention.sliding_window=2047", "sliding_layers=4."},
    {"window as long as the context",
     GGUF_AS("phi3") ".attention.sliding_window=99 .context_length=99", "=64 native_context=99."},
    {"window period", GGUF_AS("gpt-oss") ".attention.sliding_window_pattern=4", "sliding_layers=3."},
    {"window flags", GGUF_AS("gpt-oss") ".attention.sliding_window_pattern=0,0,1,0",
     "sliding_window=128 sliding_layers=1."},
    {"two head counts", SMALL_GGUF ".attention.head_count_kv=2,2,4,2", "kv_heads=2 head_dim=64 uneven=1."},
    {"two head sizes", GGUF_AS("gemma2") ".attention.key_length_swa=32", " uneven=1."},
    {"shared caches", GGUF_AS("gemma4") ".attention.sliding_window_pattern=1,0,1,0 "
     ".attention.sliding_window=9 .attention.shared_kv_layers=2", " layers=4 kv_layers=2 "},
    {"a fault in the state's size", GGUF_AS("qwen35") ".ssm.state_size=big", "kv_layers=1 "},
    {"tied embedding", SMALL_GGUF "token_embd.weight:8:512x100 output_norm.weight:0:512",
     "shape: params=51712 weight_bytes=56448 "},
    {"separate output", SMALL_GGUF "token_embd.weight:12:512x100 output.weight:14:512x100",
     "params=102400 embedding_params=51200 weight_bytes=70800 "},
    {"experts", SMALL_GGUF EXPERTS "blk.0.ffn_up_exps.weight:39:32x10x8 "
     "blk.0.ffn_up_exps.bias:0:10x8 blk.0.ffn_up_shexp.weight:1:32x10",
     "params=2960 active_params=980 weight_bytes=2320 "},
    {"experts without tensors", SMALL_GGUF EXPERTS, "shape: layers=4 "},
    {"merged parts", SMALL_GGUF "split.count=0 general.type=model", "shape:"},

    {"encoder", GGUF_AS("bert"), "'bert' is an encoder"},
    {"decoder made an encoder", SMALL_GGUF ".attention.causal=0", "'llama' model is an encoder"},
    {"recurrent", GGUF_AS("mamba"), "'mamba' is recurrent"},
    {"unlisted windows", GGUF_AS("gemma4"), "no gemma4.attention.sliding_window_pattern"},
    {"unknown", GGUF_AS("llama9"), "'llama9' is not known"},
    {"unprintable name", GGUF_AS("a\xff\x1b"), "'a?\?' is not known"},
    {"long name", GGUF_AS("aaaaaaaaaabbbbbbbbbbccccccccccddddddddddeeeeeeeeeeffff"), "eeeeeeee...'"},
    {"adapter", "general.architecture=llama general.type=adapter", "'adapter', not a model"},
    {"no cache", GGUF_AS("jamba") ".attention.head_count_kv=0", "no layer of the model keeps"},
    {"unstacked experts", SMALL_GGUF EXPERTS "blk.0.ffn_up.0.weight:0:8", "no _exps tensors"},
    {"unknown tensor type", SMALL_GGUF "a:99:32", "'a' has type 99"},
    {"withdrawn tensor type", SMALL_GGUF "a:4:32", "'a' has type 4"},

    {"no architecture", "general.name=x", "no general.architecture"},
    {"no block count", SMALL_GGUF ".block_count=", "no llama.block_count"},
    {"no layers", SMALL_GGUF ".block_count=0", "has no layers"},
    {"only draft layers", SMALL_GGUF ".nextn_predict_layers=9", "has no layers"},
    {"no latent rank", GGUF_AS("deepseek2"), "no deepseek2.attention.kv_lora_rank"},
    {"negative", SMALL_GGUF ".block_count=-4", "llama.block_count is not a whole number"},
    {"text for a number", SMALL_GGUF ".block_count=four", "is not a whole number"},
    {"list for a number", SMALL_GGUF ".block_count=4,4", "is a list"},
    {"short list", SMALL_GGUF ".attention.head_count=8,8", "has 2 entries for 4 layers"},
    {"long list", SMALL_GGUF ".attention.head_count=8,8,8,8,8", "has 5 entries for 4 layers"},
    {"uneven heads", SMALL_GGUF ".attention.head_count_kv=3", "8 heads cannot share 3"},
    {"uneven width", SMALL_GGUF ".embedding_length=500", "does not divide into 8 heads"},
    {"too many experts used", SMALL_GGUF EXPERTS ".expert_used_count=9 a_exps.b:0:8", "9 of 8"},
    {"uneven experts", SMALL_GGUF EXPERTS "a_exps.b:0:9", "do not divide into 8 experts"},
    {"part of a block", SMALL_GGUF "a:2:16x2", "not whole blocks"},
    {"tensor twice", SMALL_GGUF "a:0:1 a:0:1", "names 'a' twice"},
    {"key twice", SMALL_GGUF "llama.block_count=4", "names 'llama.block_count' twice"},
    {"nameless tensor", SMALL_GGUF ":0:1", "a name is empty"},

    {"most layers", SMALL_GGUF ".block_count=4096", " layers=4096 "},
    {"too many layers", SMALL_GGUF ".block_count=4097", "4097 layers; the limit is 4096"},
    {"largest figure", SMALL_GGUF ".context_length=4294967295", "native_context=4294967295."},
    {"too large a figure", SMALL_GGUF ".context_length=4294967296", "above the limit"},
    {"most dimensions", SMALL_GGUF "a:0:2x2x2x2x2x2x2x2", "params=256 "},
    {"too many dimensions", SMALL_GGUF "a:0:2x2x2x2x2x2x2x2x2", "9 dimensions; the limit is 8"},
    {"most parameters", SMALL_GGUF "a:28:1000000000000000", "weight_bytes=8000000000000000 "},
    {"too many parameters", SMALL_GGUF "a:0:1000000000000000 b:0:1", "more parameters than"},
    {"dimensions that wrap", SMALL_GGUF "a:0:4294967296x4294967296", "more parameters than"},
};

/* The totals of named models are their published ones. */
static const Case hf_cases[] = {
    {"Llama 3.1 8B", HF_MODEL("llama", 32, 4096, 32, 8, 14336, 128256, ""),
     "shape: params=8030261248 embedding_params=525336576 layers=32 kv_layers=32 heads=32 "
     "kv_heads=8 head_dim=128."},
    {"Llama 3.2 1B", HF_MODEL("llama", 16, 2048, 32, 8, 8192, 128256,
     ", 'tie_word_embeddings': true"), "params=1235814400 layers=16 "},
    {"Mistral 7B", HF_MODEL("mistral", 32, 4096, 32, 8, 14336, 32000, ""), "params=7241732096 "},
    {"Mixtral 8x7B", HF_MODEL("mixtral", 32, 4096, 32, 8, 14336, 32000,
     ", 'num_local_experts': 8, 'num_experts_per_tok': 2"),
     "params=46702792704 active_params=12879925248 "},
    {"Qwen2.5 7B", HF_MODEL("qwen2", 28, 3584, 28, 4, 18944, 152064, ""), "params=7615616512 "},
    {"Qwen3 32B", HF_MODEL("qwen3", 64, 5120, 64, 8, 25600, 151936, ""), "params=32762123264 "},
    {"Qwen3 30B-A3B", HF_MODEL("qwen3_moe", 48, 2048, 32, 4, 6144, 151936, ", 'head_dim': 128, "
     "'num_experts': 128, 'num_experts_per_tok': 8, 'moe_intermediate_size': 768"),
     "params=30532122624 active_params=3353032704 "},
    {"Phi-3 Mini", HF_MODEL("phi3", 32, 3072, 32, 32, 8192, 32064, ""), "params=3821079552 "},
    {"Gemma 2 9B", HF_MODEL("gemma2", 42, 3584, 16, 8, 14336, 256000, ""),
     "params=9241705984 layers=42 kv_layers=42 heads=16 kv_heads=8 head_dim=256 "
     "sliding_window=4096 sliding_layers=21."},
    {"Gemma 3 27B", "{'model_type': 'gemma3', 'text_config': " HF_MODEL("gemma3_text", 62, 5376,
     32, 16, 21504, 262208, ", 'head_dim': 128, 'sliding_window': 1024") "}",
     "params=27009346304 layers=62 kv_layers=62 heads=32 kv_heads=16 head_dim=128 "
     "sliding_window=1024 sliding_layers=52 native_context=131072."},
    {"DeepSeek-V3", HF_MODEL("deepseek_v3", 61, 7168, 128, 128, 18432, 129280,
     ", 'kv_lora_rank': 512, 'q_lora_rank': 1536, 'qk_rope_head_dim': 64, 'v_head_dim': 128, "
     "'qk_nope_head_dim': 128, 'first_k_dense_replace': 3, 'n_routed_experts': 256, "
     "'n_shared_experts': 1, 'num_experts_per_tok': 8, 'moe_intermediate_size': 2048"),
     "params=671026419200 active_params=37552297472 embedding_params=926679040 layers=61 "
     "kv_layers=61 heads=128 kv_heads=128 latent_dim=576."},
    {"gpt-oss-20b", HF_MODEL("gpt_oss", 24, 2880, 64, 8, 2880, 201088,
     ", 'num_local_experts': 32, 'experts_per_token': 4"),
     "params=20914757184 active_params=4187440704 "},
    {"DeepSeek-V3.2", HF_MODEL("deepseek_v32", 61, 7168, 128, 128, 18432, 129280,
     ", 'kv_lora_rank': 512, 'q_lora_rank': 1536, 'qk_rope_head_dim': 64, 'v_head_dim': 128, "
     "'qk_nope_head_dim': 128, 'first_k_dense_replace': 3, 'n_routed_experts': 256, "
     "'n_shared_experts': 1, 'num_experts_per_tok': 8, 'moe_intermediate_size': 2048, "
     "'index_n_heads': 64, 'index_head_dim': 128"), "latent_dim=704."},
    /* These two totals are those of the same shapes in tests/llama/models.txt, less rope_freqs and
     * with a scale for each expert. */
    {"Gemma 4 with experts", HF_MODEL("gemma4_text", 12, 2816, 16, 8, 2112, 1024,
     ", 'layer_types': [" SLIDING SLIDING SLIDING SLIDING SLIDING FULL "," SLIDING SLIDING SLIDING
     SLIDING SLIDING FULL "], 'attention_k_eq_v': true, 'num_global_key_value_heads': 2, "
     "'hidden_size_per_layer_input': 0, 'enable_moe_block': true, 'num_experts': 8, "
     "'top_k_experts': 2, 'moe_intermediate_size': 704"), "params=1232562016 "},
    {"Gemma 4 with shared caches", HF_MODEL("gemma4_text", 10, 1536, 8, 1, 6144, 1024,
     ", 'layer_types': [" SLIDING SLIDING FULL "," SLIDING SLIDING FULL "," SLIDING SLIDING SLIDING
     FULL "], 'num_kv_shared_layers': 4, 'hidden_size_per_layer_input': 256, "
     "'vocab_size_per_layer_input': 1024"), "params=387270656 embedding_params=2621440 "},
    /* These three totals are those of the same configs built in transformers. */
    {"linear attention", HF_MODEL("qwen3_next", 13, 192, 6, 2, 5632, 300000,
     ", 'linear_num_key_heads': 16, 'linear_num_value_heads': 32, 'linear_key_head_dim': 128, "
     "'linear_value_head_dim': 128, 'linear_conv_kernel_dim': 4, 'num_experts': 512, "
     "'num_experts_per_tok': 2, 'moe_intermediate_size': 512, 'decoder_sparse_step': 2, "
     "'mlp_only_layers': [3], 'shared_expert_intermediate_size': 512, 'attention_bias': true, "
     "'tie_word_embeddings': true"), "params=875667392 active_params=123641792 "},
    {"interleaved experts", HF_MODEL("llama4_text", 13, 192, 6, 2, 8192, 300000,
     ", 'intermediate_size_mlp': 16384, 'num_local_experts': 16, 'num_experts_per_tok': 2, "
     "'interleave_moe_layer_step': 2, 'attention_bias': true, 'tie_word_embeddings': true"),
     "params=610111232 active_params=213749504 "},
    {"wide norms", HF_MODEL("cohere", 13, 192, 6, 2, 22528, 300000,
     ", 'use_qk_norm': true, 'attention_bias': true, 'tie_word_embeddings': false"), "params=285180288 "},

    {"no sizes, no count", HF_AS("llama", "'head_dim': null"),
     "shape: layers=4 kv_layers=4 heads=8 kv_heads=8 head_dim=64."},
    {"no total without the active count",
     HF_MODEL("mixtral", 4, 512, 8, 8, 64, 100, ", 'num_local_experts': 8"), "shape: layers=4 "},
    {"experts in a dense architecture",
     HF_MODEL("llama", 4, 512, 8, 8, 64, 100, ", 'num_experts': 8"), "shape: layers=4 "},
    {"older spellings", "{'model_type': 'gpt2', 'n_layer': 12, 'n_head': 12, 'n_embd': 768, "
     "'n_positions': 1024}", "kv_heads=12 head_dim=64 native_context=1024."},
    {"defaults left out", "{'model_type': 'gemma3', 'text_config': {'num_hidden_layers': 6}}",
     "heads=8 kv_heads=4 head_dim=256 sliding_window=4096 sliding_layers=5 "},
    {"window switched off", HF_AS("qwen2", "'sliding_window': 9, 'max_window_layers': 0"), "=64."},
    {"window switched on",
     HF_AS("qwen2", "'use_sliding_window': true, 'sliding_window': 9, 'max_window_layers': 3"),
     "sliding_window=9 sliding_layers=1."},
    {"null window", HF_AS("mistral", "'sliding_window': null"), "head_dim=64."},
    {"listed windows", HF_AS("gpt_oss", "'layer_types': ['sliding_attention', 'full_attention', "
     "'full_attention', 'full_attention']"), "sliding_window=128 sliding_layers=1."},
    {"chunks", HF_AS("llama4", "'no_rope_layers': []"), "sliding_window=8192 sliding_layers=3."},
    {"listed chunks", HF_AS("llama4", "'no_rope_layers': [1, 0, 0, 0]"), "sliding_layers=1."},
    {"hybrid by letters", HF_AS("nemotron_h", "'hybrid_override_pattern': 'M*-E', "
     "'attention_head_dim': 32"), "kv_layers=1 heads=8 kv_heads=8 head_dim=32."},
    {"hybrid by numbers", HF_AS("lfm2", "'full_attn_idxs': [1, 3, 99]"), "kv_layers=2 "},
    {"hybrid by offset", HF_AS("jamba", "'num_hidden_layers': 32"), "layers=32 kv_layers=4 "},
    {"a fault in the state's size", HF_AS("jamba", "'num_hidden_layers': 8, 'mamba_d_state': 'auto'"),
     "kv_layers=1 "},
    {"Python's numbers", HF_AS("llama", "'x': [Infinity, -Infinity, NaN, 99999999999999999999]"),
     "shape:"},
    {"byte order mark", "\xEF\xBB\xBF" HF_AS("llama", "'x': 0"), "shape:"},

    {"strings are left alone", "{'x': '\\'', 'model_type': 'NaN'}", "'NaN' is not known"},
    {"encoder config", "{'model_type': 'bert'}", "'bert' is an encoder"},
    {"bidirectional", HF_AS("gemma3_text", "'use_bidirectional_attention': true"), "an encoder"},
    {"encoder-decoder", HF_AS("llama", "'is_encoder_decoder': true"), "an encoder-decoder"},
    {"only as GGUF", "{'text_config': {'model_type': 'gemma3n_text'}}", "'gemma3n' is read only from"},
    {"unknown layer", HF_AS("nemotron_h", "'hybrid_override_pattern': 'M*é'"), "layer type '?'"},
    {"unlisted hybrid", HF_AS("nemotron_h", "'x': 0"), "no layer_types"},

    {"empty", "", "cut short"},
    {"cut short", "{'model_type':\n", "cut short at line 2"},
    {"not JSON", "{\n'a' 1}", "not valid JSON at line 2"},
    {"not UTF-8", "{'\xff': 1}", "not valid JSON"},
    {"not an object", "[]", "not a JSON object"},
    {"no model type", "{}", "no model_type"},
    {"no layer count", "{'model_type': 'llama'}", "num_hidden_layers is missing or 0"},
    {"no heads", HF_AS("llama", "'num_attention_heads': 0"), "num_attention_heads is missing or 0"},
    {"fraction", HF_AS("llama", "'head_dim': 1.5"), "head_dim is not a whole number"},
    {"negative size", HF_AS("llama", "'head_dim': -1"), "head_dim is not a whole number"},
    {"infinite size", HF_AS("llama", "'head_dim': Infinity"), "head_dim is not a whole number"},
    {"bad flag", HF_AS("llama", "'tie_word_embeddings': 1"), "is not true or false"},
    {"bad list", HF_AS("llama", "'layer_types': 4"), "layer_types is not a list"},
    {"short layer list", HF_AS("llama", "'layer_types': ['mlp']"), "1 entries for 4 layers"},
    {"interval of 0", HF_AS("jamba", "'attn_layer_period': 0"), "is missing or 0"},
    {"more experts than there are", HF_MODEL("mixtral", 4, 512, 8, 8, 64, 100,
     ", 'num_experts': 8, 'num_experts_per_tok': 9"), "cannot use 9 of 8 experts"},

    {"deepest config", HF_AS("llama", "'num_hidden_layers': 4096"), " layers=4096 "},
    {"too deep a config", HF_AS("llama", "'num_hidden_layers': 4097"), "the limit is 4096"},
    {"largest number", HF_AS("llama", "'head_dim': 4294967295"), "head_dim=4294967295."},
    {"too large a number", HF_AS("llama", "'head_dim': 4294967296"), "above the limit"},
    /* Each of the 1,000,000 columns holds 7 + 3 x intermediate_size + 2 x vocab_size. */
    {"largest count", HF_MODEL("llama", 1, 1000000, 1, 1, 1, 499999995, ", 'head_dim': 1"),
     "shape: params=1000000000000000 "},
    {"too large a count", HF_MODEL("llama", 1, 1000000, 1, 1, 1, 499999996, ", 'head_dim': 1"),
     "more parameters than"},
};
/* clang-format on */

static char *describe(bool ok, const Shape *shape, const GError *error) {
    if (!ok) {
        assert_true(error != NULL);
        const char *message = error != NULL ? error->message : "";
        assert_true(g_utf8_validate(message, -1, NULL));
        return g_strconcat("error: ", message, NULL);
    }
    assert_null(error);
    const struct {
        const char *name;
        uint64_t value;
    } figures[] = {
        {"params", shape->params},
        {"active_params", shape->active_params},
        {"embedding_params", shape->embedding_params},
        {"weight_bytes", shape->weight_bytes},
        {"layers", shape->layers},
        {"kv_layers", shape->kv_layers},
        {"heads", shape->heads},
        {"kv_heads", shape->kv_heads},
        {"head_dim", shape->head_dim},
        {"value_dim", shape->value_dim},
        {"latent_dim", shape->latent_dim},
        {"sliding_window", shape->sliding_window},
        {"sliding_layers", shape->sliding_layers},
        {"native_context", shape->native_context},
        {"uneven", shape->uneven},
    };
    GString *text = g_string_new("shape:");
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        if (figures[i].value != 0) {
            g_string_append_printf(text, " %s=%" PRIu64, figures[i].name, figures[i].value);
        }
    }
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

static void check(bool ok, const Shape *shape, const GError *error, const char *expect) {
    g_autofree char *outcome = describe(ok, shape, error);
    if (strstr(outcome, expect) == NULL) {
        fail_msg("expected \"%s\" in \"%s\"", expect, outcome);
    }
}

/* Closes `file`. */
static void check_stream(FILE *file, const char *expect) {
    assert_non_null(file);
    Shape shape = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(GgufHeader) header = gguf_header_read(file, NULL, &error);
    const bool ok = header != NULL && gguf_read(header, &shape, &error);
    assert_int_equal(fclose(file), 0);
    check(ok, &shape, error, expect);
}

static void check_gguf(const GByteArray *bytes, const char *expect) {
    check_stream(fmemopen(bytes->data, bytes->len, "r"), expect);
}

static void check_pairs(const GByteArray *pairs, uint64_t count, const char *expect) {
    g_autoptr(GByteArray) bytes = gguf_builder_build_with(SMALL_GGUF, pairs, count);
    check_gguf(bytes, expect);
}

static void check_hf(const char *text, const char *expect) {
    /* Without its terminator, so that a read past the end is caught. */
    const size_t length = strlen(text);
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_autofree char *json = g_memdup2(quoted, length);
    Shape shape = {0};
    g_autoptr(GError) error = NULL;
    const bool ok = hf_read(json, length, &shape, &error);
    check(ok, &shape, error, expect);
}

static void test_gguf_case(void **state) {
    const Case *row = *state;
    g_autoptr(GByteArray) bytes = gguf_builder_build(row->input);
    check_gguf(bytes, row->expect);
}

static void test_hf_case(void **state) {
    const Case *row = *state;
    check_hf(row->input, row->expect);
}

/* Each of these reads a file with `size` of something. */
static void with_keys(size_t size, const char *expect) {
    g_autoptr(GByteArray) pairs = g_byte_array_new();
    for (size_t i = SMALL_GGUF_KEYS; i < size; i++) {
        g_autofree char *key = g_strdup_printf("k%zu", i);
        gguf_builder_key(pairs, key, GGUF_U8);
        gguf_builder_zeros(pairs, 1);
    }
    check_pairs(pairs, size - SMALL_GGUF_KEYS, expect);
}

static void with_tensors(size_t size, const char *expect) {
    g_autoptr(GString) description = g_string_new(SMALL_GGUF);
    for (size_t i = 0; i < size; i++) {
        g_string_append_printf(description, "t%zu:0:1 ", i);
    }
    g_autoptr(GByteArray) bytes = gguf_builder_build(description->str);
    check_gguf(bytes, expect);
}

static void with_tensors_in_parts(size_t size, const char *expect) {
    g_autofree char *later = g_strdup_printf("@1-%zu t:0:1", size - 1);
    g_autoptr(GByteArray) first = gguf_builder_build(SMALL_GGUF "t:0:1");
    g_autoptr(GByteArray) second = gguf_builder_build(later);
    FILE *files[] = {fmemopen(first->data, first->len, "r"),
                     fmemopen(second->data, second->len, "r")};
    Shape shape = {0};
    g_autoptr(GError) error = NULL;
    g_autoptr(GgufHeader) whole = gguf_header_read(files[0], NULL, NULL);
    g_autoptr(GgufHeader) part = gguf_header_read(files[1], whole, &error);
    const bool ok = part != NULL && gguf_read(whole, &shape, &error);
    fclose(files[0]);
    fclose(files[1]);
    check(ok, &shape, error, expect);
}

static void with_name(size_t size, const char *expect) {
    g_autoptr(GByteArray) pairs = g_byte_array_new();
    g_autofree char *key = g_strnfill(size, 'k');
    gguf_builder_key(pairs, key, GGUF_U8);
    gguf_builder_zeros(pairs, 1);
    check_pairs(pairs, 1, expect);
}

static void append_long_string(GByteArray *pairs, const char *key, size_t size) {
    gguf_builder_key(pairs, key, GGUF_STRING);
    gguf_builder_integer(pairs, size, 8);
    gguf_builder_zeros(pairs, size);
}

static void with_string(size_t size, const char *expect) {
    g_autoptr(GByteArray) pairs = g_byte_array_new();
    append_long_string(pairs, "a", size);
    check_pairs(pairs, 1, expect);
}

static void with_header(size_t size, const char *expect) {
    g_autoptr(GByteArray) rest = gguf_builder_build(SMALL_GGUF);
    g_autoptr(GByteArray) pairs = g_byte_array_new();
    append_long_string(pairs, "a", GGUF_MAX_STRING_BYTES);
    const size_t framing = pairs->len - GGUF_MAX_STRING_BYTES;
    append_long_string(pairs, "b", size - rest->len - pairs->len - framing);
    check_pairs(pairs, 2, expect);
}

static void with_array(size_t size, const char *expect) {
    g_autoptr(GByteArray) pairs = g_byte_array_new();
    gguf_builder_key(pairs, "a", GGUF_ARRAY);
    gguf_builder_array(pairs, GGUF_U8, size);
    gguf_builder_zeros(pairs, size);
    check_pairs(pairs, 1, expect);
}

static void with_nested_arrays(size_t size, const char *expect) {
    g_autoptr(GByteArray) pairs = g_byte_array_new();
    gguf_builder_key(pairs, "a", GGUF_ARRAY);
    for (size_t level = 1; level <= size; level++) {
        gguf_builder_array(pairs, level < size ? GGUF_ARRAY : GGUF_STRING, 1);
    }
    gguf_builder_integer(pairs, 0, 8);
    check_pairs(pairs, 1, expect);
}

static void with_json_bytes(size_t size, const char *expect) {
    const char *config = "{'model_type': 'llama', " SMALL_HF "}";
    g_autofree char *padding = g_strnfill(size - strlen(config), ' ');
    g_autofree char *text = g_strconcat(config, padding, NULL);
    check_hf(text, expect);
}

static void with_json_nesting(size_t size, const char *expect) {
    g_autofree char *opening = g_strnfill(size - 1, '[');
    g_autofree char *closing = g_strnfill(size - 1, ']');
    g_autofree char *text = g_strdup_printf(HF_AS("llama", "'x': %s%s"), opening, closing);
    check_hf(text, expect);
}

typedef struct {
    const char *name;
    void (*read)(size_t size, const char *expect);
    size_t limit;
    const char *message;
} Limit;

static const Limit limits[] = {
    {"key limit", with_keys, GGUF_MAX_KEYS, "65537 keys; the limit is 65536"},
    {"tensor limit", with_tensors, GGUF_MAX_TENSORS, "65537 tensors; the limit is 65536"},
    {"tensor limit of all parts", with_tensors_in_parts, GGUF_MAX_TENSORS, "the model has 65537"},
    {"name limit", with_name, GGUF_MAX_NAME_BYTES, "a name has 1025 bytes"},
    {"string limit", with_string, GGUF_MAX_STRING_BYTES, "a string has 67108865 bytes"},
    {"header limit", with_header, GGUF_MAX_HEADER_BYTES, "the header is longer than the limit"},
    {"array limit", with_array, GGUF_MAX_ARRAY_LENGTH, "an array has 16777217 elements"},
    {"array nesting limit", with_nested_arrays, GGUF_MAX_NESTING, "an array has 9 levels"},
    {"config size limit", with_json_bytes, HF_MAX_BYTES, "the config is longer than the limit"},
    {"config nesting limit", with_json_nesting, HF_MAX_NESTING, "nested deeper than the limit"},
};

static void test_limit(void **state) {
    const Limit *row = *state;
    row->read(row->limit, "shape:");
    row->read(row->limit + 1, row->message);
}

typedef struct {
    const char *name;
    size_t offset;
    const char *bytes; /* four of them */
    const char *expect;
} Patch;

static const Patch patches[] = {
    {"version 2", 4, "\2\0\0\0", "shape:"},
    {"version 1", 4, "\1\0\0\0", "version 1 is not supported"},
    {"version 4", 4, "\4\0\0\0", "version 4 is not supported"},
    {"big-endian", 4, "\0\0\0\3", "big-endian"},
    {"another format", 0, "PK\3\4", "not a GGUF file"},
    {"zero byte in a key", 32, "a\0bc", "holds a zero byte"},
    {"unknown value type", 32 + sizeof "llama.attention.head_count" - 1, "\15\0\0\0",
     "13 is not a type of value"},
};

static void test_patch(void **state) {
    const Patch *row = *state;
    g_autoptr(GByteArray) bytes = gguf_builder_build(SMALL_GGUF);
    memcpy(bytes->data + row->offset, row->bytes, 4);
    check_gguf(bytes, row->expect);
}

typedef struct {
    const char *name;
    GgufType type;
    unsigned size;
    const char *expect; /* of a context length whose bits are all set */
} Number;

static const Number numbers[] = {
    {"u8", GGUF_U8, 1, "native_context=255."},
    {"u16", GGUF_U16, 2, "native_context=65535."},
    {"u32", GGUF_U32, 4, "native_context=4294967295."},
    {"u64", GGUF_U64, 8, "above the limit"},
    {"i8", GGUF_I8, 1, "not a whole number"},
    {"i16", GGUF_I16, 2, "not a whole number"},
    {"i32", GGUF_I32, 4, "not a whole number"},
    {"f32", GGUF_F32, 4, "not a whole number"},
    {"f64", GGUF_F64, 8, "not a whole number"},
};

static void test_number(void **state) {
    const Number *row = *state;
    g_autoptr(GByteArray) pairs = g_byte_array_new();
    gguf_builder_key(pairs, "llama.context_length", row->type);
    gguf_builder_integer(pairs, UINT64_MAX, row->size);
    check_pairs(pairs, 1, row->expect);
}

static void test_every_truncation(G_GNUC_UNUSED void **state) {
    g_autoptr(GByteArray) bytes = gguf_builder_build(SMALL_GGUF "list=1,2 a:0:2x2");
    for (size_t length = 1; length < bytes->len; length++) {
        check_stream(fmemopen(bytes->data, length, "r"), "cut short");
    }
}

static void test_tensor_data_is_not_read(G_GNUC_UNUSED void **state) {
    enum { DATA_BYTES = 1 << 22 };
    g_autoptr(GByteArray) bytes = gguf_builder_build(SMALL_GGUF "a:0:1024x1024");
    gguf_builder_zeros(bytes, DATA_BYTES);
    FILE *file = fmemopen(bytes->data, bytes->len, "r");
    g_autoptr(GgufHeader) header = gguf_header_read(file, NULL, NULL);
    assert_true(header != NULL && header->weight_bytes == DATA_BYTES);
    assert_true(ftell(file) < DATA_BYTES / 16);
    assert_int_equal(fclose(file), 0);
}

static void test_unreadable_stream(G_GNUC_UNUSED void **state) {
    char buffer[8];
    check_stream(fmemopen(buffer, sizeof buffer, "w"), "cannot read the file");
}

/* Every row type starts with its name. cmocka wants mutable state, so it gets a copy. */
static void add_rows(GArray *tests, GPtrArray *copies, CMUnitTestFunction function,
                     const void *rows, size_t count, size_t size) {
    char *copy = g_memdup2(rows, count * size);
    g_ptr_array_add(copies, copy);
    for (size_t i = 0; i < count; i++) {
        void *row = copy + i * size;
        const struct CMUnitTest test = {
            .name = *(const char **)row, .test_func = function, .initial_state = row};
        g_array_append_val(tests, test);
    }
}

#define ADD_ROWS(function, rows)                                                                   \
    add_rows(tests, copies, function, rows, G_N_ELEMENTS(rows), sizeof *(rows))

int main(void) {
    const struct CMUnitTest single[] = {
        cmocka_unit_test(test_every_truncation),
        cmocka_unit_test(test_tensor_data_is_not_read),
        cmocka_unit_test(test_unreadable_stream),
    };
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(g_free);
    g_array_append_vals(tests, single, G_N_ELEMENTS(single));
    ADD_ROWS(test_gguf_case, gguf_cases);
    ADD_ROWS(test_patch, patches);
    ADD_ROWS(test_number, numbers);
    ADD_ROWS(test_hf_case, hf_cases);
    ADD_ROWS(test_limit, limits);
    const struct CMUnitTest *all = (const void *)tests->data;
    return _cmocka_run_group_tests("shape", all, tests->len, NULL, NULL) != 0;
}
