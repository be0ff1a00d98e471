#include "gguf_builder.h"

#include <string.h>

void gguf_builder_integer(GByteArray *bytes, uint64_t integer, unsigned size) {
    const uint64_t little = GUINT64_TO_LE(integer);
    g_byte_array_append(bytes, (const uint8_t *)&little, size);
}

static void append_string(GByteArray *bytes, const char *text) {
    gguf_builder_integer(bytes, strlen(text), 8);
    g_byte_array_append(bytes, (const uint8_t *)text, (unsigned)strlen(text));
}

void gguf_builder_key(GByteArray *bytes, const char *key, GgufType type) {
    append_string(bytes, key);
    gguf_builder_integer(bytes, type, 4);
}

void gguf_builder_array(GByteArray *bytes, GgufType type, uint64_t count) {
    gguf_builder_integer(bytes, type, 4);
    gguf_builder_integer(bytes, count, 8);
}

void gguf_builder_zeros(GByteArray *bytes, size_t count) {
    const unsigned start = bytes->len;
    g_byte_array_set_size(bytes, start + (unsigned)count);
    memset(bytes->data + start, 0, count);
}

static void append_numbers(GByteArray *bytes, char *const *numbers) {
    for (; *numbers != NULL; numbers++) {
        gguf_builder_integer(bytes, (uint64_t)g_ascii_strtoll(*numbers, NULL, 10), 8);
    }
}

static void append_pair(GByteArray *bytes, const char *key, const char *value) {
    if (!g_ascii_isdigit(*value) && *value != '-') {
        gguf_builder_key(bytes, key, GGUF_STRING);
        append_string(bytes, value);
        return;
    }
    g_auto(GStrv) numbers = g_strsplit(value, ",", -1);
    const unsigned count = g_strv_length(numbers);
    gguf_builder_key(bytes, key, count > 1 ? GGUF_ARRAY : GGUF_I64);
    if (count > 1) {
        gguf_builder_array(bytes, GGUF_I64, count);
    }
    append_numbers(bytes, numbers);
}

static void append_tensor(GByteArray *bytes, const char *word) {
    g_auto(GStrv) parts = g_strsplit(word, ":", 3);
    g_auto(GStrv) dimensions = g_strsplit(parts[2], "x", -1);
    append_string(bytes, parts[0]);
    gguf_builder_integer(bytes, g_strv_length(dimensions), 4);
    append_numbers(bytes, dimensions);
    gguf_builder_integer(bytes, g_ascii_strtoull(parts[1], NULL, 10), 4);
    gguf_builder_integer(bytes, 0, 8);
}

static uint64_t append_pairs(GByteArray *bytes, GTree *values) {
    const char *architecture = g_tree_lookup(values, "general.architecture");
    uint64_t count = 0;
    for (GTreeNode *node = g_tree_node_first(values); node != NULL; node = g_tree_node_next(node)) {
        const char *key = g_tree_node_key(node);
        const char *value = g_tree_node_value(node);
        if (*value != '\0') {
            g_autofree char *full =
                g_strconcat(*key == '.' && architecture != NULL ? architecture : "", key, NULL);
            append_pair(bytes, full, value);
            count++;
        }
    }
    return count;
}

static int compare_keys(const void *left, const void *right) {
    return strcmp(left, right);
}

GByteArray *gguf_builder_build_with(const char *description, const GByteArray *pairs,
                                    uint64_t more_keys) {
    g_auto(GStrv) words = g_strsplit_set(description, " ", -1);
    g_autoptr(GTree) values = g_tree_new(compare_keys);
    g_autoptr(GByteArray) keys = g_byte_array_new();
    g_autoptr(GByteArray) tensors = g_byte_array_new();
    uint64_t tensor_count = 0;
    for (char **word = words; *word != NULL; word++) {
        char *equals = strchr(*word, '=');
        if (equals != NULL) {
            *equals = '\0';
            g_tree_insert(values, *word, equals + 1);
        } else if (**word != '\0') {
            append_tensor(tensors, *word);
            tensor_count++;
        }
    }
    const uint64_t key_count = append_pairs(keys, values);

    GByteArray *bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const uint8_t *)"GGUF", 4);
    gguf_builder_integer(bytes, 3, 4);
    gguf_builder_integer(bytes, tensor_count, 8);
    gguf_builder_integer(bytes, key_count + more_keys, 8);
    if (pairs != NULL) {
        g_byte_array_append(bytes, pairs->data, pairs->len);
    }
    g_byte_array_append(bytes, keys->data, keys->len);
    return g_byte_array_append(bytes, tensors->data, tensors->len);
}

GByteArray *gguf_builder_build(const char *description) {
    return gguf_builder_build_with(description, NULL, 0);
}
