#include "answers/model/model_file.h"

#include "answers/base/file.h"
#include "answers/model/gguf.h"
#include "answers/model/gguf_parts.h"
#include "answers/model/hf.h"
#include "answers/model/hf_checkpoint.h"

#include <string.h>

bool model_file_is_path(const char *text) {
    return strchr(text, '/') != NULL || file_has_ending(text, ".gguf") ||
           file_has_ending(text, ".json") || g_file_test(text, G_FILE_TEST_EXISTS);
}

/* NVIDIA's tools, and early ones for GPTQ and AWQ, leave config.json as it was and state the type
 * in a file beside it. */
static bool read_type_beside(const char *config, ShapeCheckpoint *checkpoint, GError **error) {
    static const char *const names[] = {"hf_quant_config.json", "quantize_config.json",
                                        "quant_config.json"};
    const bool states_quantisation =
        checkpoint->bits > 0 && checkpoint->bits < checkpoint->plain_bits;
    if (states_quantisation || !g_str_has_suffix(config, "config.json")) {
        return true;
    }
    g_autofree char *stem = g_strndup(config, strlen(config) - strlen("config.json"));
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_strconcat(stem, names[i], NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_autoptr(GString) json = file_read(path, HF_MAX_BYTES, error);
            const bool is_read = json != NULL && hf_checkpoint_amend(checkpoint, json, error);
            g_prefix_error(error, "%s beside it: ", names[i]);
            return is_read;
        }
    }
    return true;
}

static bool read_shape(const char *path, Shape *shape, GError **error) {
    g_autofree char *config = g_build_filename(path, "config.json", NULL);
    path = g_file_test(path, G_FILE_TEST_IS_DIR) ? config : path;
    if (file_has_ending(path, ".json")) {
        g_autoptr(GString) json = file_read(path, HF_MAX_BYTES, error);
        return json != NULL && hf_read(json->str, json->len, shape, error) &&
               read_type_beside(path, &shape->checkpoint, error);
    }
    g_autoptr(GgufHeader) header = gguf_parts_read(path, error);
    return header != NULL && gguf_read(header, shape, error);
}

Shape *model_file_shape(const char *path, GError **error) {
    g_autofree Shape *shape = g_new0(Shape, 1);
    return read_shape(path, shape, error) ? g_steal_pointer(&shape) : NULL;
}

char **model_file_read(const char *path, GError **error) {
    g_autofree Shape *shape = model_file_shape(path, error);
    return shape != NULL ? shape_givens(shape) : NULL;
}
