#include "answers/model/hf_config.h"

#include <inttypes.h>
#include <string.h>

static const struct {
    const char *key;
    const char *other;
} spellings[] = {
    {"num_hidden_layers", "n_layer"},
    {"num_attention_heads", "n_head"},
    {"hidden_size", "n_embd"},
    {"max_position_embeddings", "n_positions"},
    {"head_dim", "attention_head_dim"},
    {"layer_types", "layers_block_type"},
    {"sliding_window_pattern", "_sliding_window_pattern"},
    {"attention_bias", "qkv_bias"},
    {"num_experts", "num_local_experts"},
    {"num_experts", "n_routed_experts"},
    {"num_experts_per_tok", "experts_per_token"},
    {"num_experts_per_tok", "top_k_experts"},
    {"moe_intermediate_size", "expert_intermediate_size"},
    {"num_nextn_predict_layers", "mtp_num_hidden_layers"},
    {"torch_dtype", "dtype"},
    {"quantization_config", "quantization"},
    /* The sizes of a hybrid's state. */
    {"conv_kernel", "mamba_d_conv"},
    {"conv_kernel", "linear_conv_kernel_dim"},
    {"conv_kernel", "conv_L_cache"},
    {"ssm_state_size", "mamba_d_state"},
    {"ssm_state_size", "mamba_state_dim"},
    {"ssm_state_size", "linear_key_head_dim"},
    {"n_groups", "mamba_n_groups"},
    {"n_groups", "mamba_num_groups"},
    {"n_groups", "linear_num_key_heads"},
    {"mamba_num_heads", "linear_num_value_heads"},
    {"mamba_head_dim", "linear_value_head_dim"},
};

/* Overwrites Infinity or NaN at `text` with "{}" and spaces. Columns in messages stay right, and a
 * key that needs a number still refuses it. */
static void mask_non_finite(char *text) {
    static const char *const words[] = {"-Infinity", "Infinity", "NaN"};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        const size_t length = strlen(words[i]);
        if (*text == *words[i] && strncmp(text, words[i], length) == 0) {
            memset(text, ' ', length);
            text[0] = '{';
            text[1] = '}';
        }
    }
}

/* Rewrites what Python allows and jansson does not, and measures the nesting on the way. */
static bool prepare(char *text, size_t length, GError **error) {
    bool in_string = false;
    size_t depth = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '"') {
            in_string = !in_string;
        } else if (in_string) {
            i += text[i] == '\\' ? 1 : 0;
        } else {
            mask_non_finite(text + i);
            depth += text[i] == '{' || text[i] == '[' ? 1 : 0;
            depth -= (text[i] == '}' || text[i] == ']') && depth > 0 ? 1 : 0;
        }
        if (depth > HF_MAX_NESTING) {
            return shape_fail(error, "the config is nested deeper than the limit of %d levels",
                              HF_MAX_NESTING);
        }
    }
    return true;
}

static bool fail_to_parse(const json_error_t *problem, GError **error) {
    if (json_error_code(problem) == json_error_premature_end_of_input) {
        return shape_fail(error, "the config is cut short at line %d", problem->line);
    }
    g_autofree char *quoted = shape_quote(problem->text);
    return shape_fail(error, "not valid JSON at line %d, column %d: %s", problem->line,
                      problem->column, quoted);
}

bool hf_config_parse(HfConfig *config, const char *json, size_t length) {
    *config = (HfConfig){0};
    if (length > HF_MAX_BYTES) {
        return shape_fail(&config->error, "the config is longer than the limit of %d bytes",
                          HF_MAX_BYTES);
    }
    g_autoptr(GString) text = g_string_new_len(json, (gssize)length);
    if (g_str_has_prefix(text->str, "\xEF\xBB\xBF")) {
        g_string_erase(text, 0, 3);
    }
    if (!prepare(text->str, text->len, &config->error)) {
        return false;
    }
    /* As reals, so that a huge integer under some unrelated key is no error. */
    json_error_t problem;
    config->root =
        json_loadb(text->str, text->len, JSON_DECODE_INT_AS_REAL | JSON_DECODE_ANY, &problem);
    if (config->root == NULL) {
        return fail_to_parse(&problem, &config->error);
    }
    if (!json_is_object(config->root)) {
        return shape_fail(&config->error, "the config is not a JSON object");
    }
    const json_t *nested = json_object_get(config->root, "text_config");
    config->decoder = json_object_size(nested) > 0 ? nested : config->root;
    return true;
}

void hf_config_clear(HfConfig *config) {
    json_decref(config->root);
    g_clear_error(&config->error);
    *config = (HfConfig){0};
}

static bool is_unset(const json_t *value) {
    return value == NULL || json_is_null(value);
}

static const json_t *find_in(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings) && is_unset(value); i++) {
        if (strcmp(spellings[i].key, key) == 0) {
            const json_t *other = json_object_get(object, spellings[i].other);
            value = other != NULL ? other : value;
        }
    }
    return value;
}

const json_t *hf_config_find(const HfConfig *config, const char *key) {
    return find_in(config->decoder, key);
}

const json_t *hf_config_find_anywhere(const HfConfig *config, const char *key) {
    const json_t *value = find_in(config->decoder, key);
    value = is_unset(value) ? find_in(config->root, key) : value;
    return is_unset(value) ? NULL : value;
}

static uint64_t whole_number(HfConfig *config, const char *key, const json_t *value) {
    const double number = json_is_number(value) ? json_number_value(value) : -1;
    if (number > (double)SHAPE_MAX_FIGURE) {
        shape_fail(&config->error, "%s is above the limit of %" PRIu64, key, SHAPE_MAX_FIGURE);
        return 0;
    }
    if (number < 0 || (double)(uint64_t)number != number) {
        shape_fail(&config->error, "%s is not a whole number of 0 or more", key);
        return 0;
    }
    return (uint64_t)number;
}

uint64_t hf_config_figure(HfConfig *config, const char *key, uint64_t fallback) {
    const json_t *value = hf_config_find(config, key);
    if (value == NULL) {
        return fallback;
    }
    return json_is_null(value) ? 0 : whole_number(config, key, value);
}

uint64_t hf_config_require(HfConfig *config, const char *key, uint64_t fallback) {
    const uint64_t figure = hf_config_figure(config, key, fallback);
    if (figure == 0) {
        shape_fail(&config->error, "%s is missing or 0", key);
    }
    return figure;
}

uint64_t hf_config_hint(const HfConfig *config, const char *key, uint64_t fallback) {
    HfConfig trial = {.root = config->root, .decoder = config->decoder};
    const uint64_t figure = hf_config_figure(&trial, key, fallback);
    const bool sound = trial.error == NULL;
    g_clear_error(&trial.error);
    return sound ? figure : fallback;
}

bool hf_config_flag(HfConfig *config, const char *key, bool fallback) {
    const json_t *value = hf_config_find_anywhere(config, key);
    if (value == NULL) {
        return fallback;
    }
    if (!json_is_boolean(value)) {
        return shape_fail(&config->error, "%s is not true or false", key);
    }
    return json_is_true(value);
}

const json_t *hf_config_list(HfConfig *config, const char *key) {
    const json_t *value = hf_config_find(config, key);
    if (!is_unset(value) && !json_is_array(value)) {
        shape_fail(&config->error, "%s is not a list", key);
    }
    return json_is_array(value) ? value : NULL;
}

bool hf_config_mark_layers(HfConfig *config, const char *key, uint64_t layers, bool *listed) {
    const json_t *list = hf_config_list(config, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const uint64_t layer = whole_number(config, key, json_array_get(list, i));
        if (layer < layers) {
            listed[layer] = true;
        }
    }
    return list != NULL;
}
