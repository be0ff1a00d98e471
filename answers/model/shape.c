#include "answers/model/shape.h"

#include "answers/base/fault.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

bool shape_fail(GError **error, const char *format, ...) {
    if (error != NULL && *error == NULL) {
        va_list arguments;
        va_start(arguments, format);
        *error = g_error_new_valist(FAULT_ERROR, 0, format, arguments);
        va_end(arguments);
    }
    return false;
}

char *shape_quote(const char *text) {
    char *quoted = g_strdup_printf("%.*s%s", SHAPE_QUOTE_LENGTH, text,
                                   strlen(text) > SHAPE_QUOTE_LENGTH ? "..." : "");
    for (char *at = quoted; *at != '\0'; at++) {
        *at = g_ascii_isprint(*at) ? *at : '?';
    }
    return quoted;
}

bool shape_check_layers(uint64_t layers, GError **error) {
    if (layers == 0) {
        return shape_fail(error, "the model has no layers");
    }
    return layers <= SHAPE_MAX_LAYERS ||
           shape_fail(error, "the model has %" PRIu64 " layers; the limit is %d", layers,
                      SHAPE_MAX_LAYERS);
}

bool shape_ends_period(uint64_t index, uint64_t period) {
    return period != 0 && index % period == period - 1;
}

bool shape_has_cache(const ShapeBlock *block) {
    return block->kind == SHAPE_LAYER_FULL || block->kind == SHAPE_LAYER_SLIDING;
}

/* Euclid's algorithm, for the greatest common divisor. */
void shape_note_head_size(Shape *shape, uint64_t size) {
    while (size != 0) {
        const uint64_t rest = shape->head_divisor % size;
        shape->head_divisor = size;
        size = rest;
    }
}

bool shape_set_head_size(Shape *shape, ShapeBlock *block, uint64_t key, uint64_t value,
                         uint64_t width, GError **error) {
    if (key == 0 || value == 0) {
        if (block->heads == 0 || width == 0 || width % block->heads != 0) {
            return shape_fail(error,
                              "no head size is given, and a width of %" PRIu64
                              " does not divide into %" PRIu64 " heads",
                              width, block->heads);
        }
        key = key != 0 ? key : width / block->heads;
        value = value != 0 ? value : width / block->heads;
    }
    block->key_size = key;
    block->value_size = value;
    block->cached_heads = block->kv_heads;
    block->cached_values = (double)block->kv_heads * (double)(key + value);
    shape_note_head_size(shape, key);
    shape_note_head_size(shape, value);
    return true;
}

double shape_ssm_values(uint64_t kernel, uint64_t inner, uint64_t groups, uint64_t state) {
    if (kernel == 0 || inner == 0 || state == 0) {
        return 0;
    }
    const double convolved = (double)inner + 2 * (double)groups * (double)state;
    return (double)(kernel - 1) * convolved + (double)state * (double)inner;
}

static bool are_alike(const ShapeBlock *one, const ShapeBlock *other) {
    return one->kv_heads == other->kv_heads && one->key_size == other->key_size &&
           one->value_size == other->value_size;
}

bool shape_finish(Shape *shape, GError **error) {
    const bool window_matters =
        shape->sliding_window != 0 &&
        (shape->native_context == 0 || shape->sliding_window < shape->native_context);
    const ShapeBlock *first = NULL;
    for (ShapeBlock *block = shape->blocks; block < shape->blocks + shape->layers; block++) {
        if (!shape_has_cache(block)) {
            continue;
        }
        if (block->heads == 0 || block->kv_heads == 0 || block->heads % block->kv_heads != 0) {
            return shape_fail(error, "%" PRIu64 " heads cannot share %" PRIu64 " KV heads evenly",
                              block->heads, block->kv_heads);
        }
        first = first != NULL ? first : block;
        block->kind = window_matters ? block->kind : SHAPE_LAYER_FULL;
        shape->kv_layers++;
        shape->sliding_layers += block->kind == SHAPE_LAYER_SLIDING ? 1 : 0;
        shape->uneven = shape->uneven || !are_alike(first, block);
    }
    if (first == NULL) {
        return shape_fail(error, "no layer of the model keeps a KV cache");
    }
    shape->heads = first->heads;
    shape->kv_heads = first->kv_heads;
    shape->head_dim = first->key_size;
    shape->value_dim = first->value_size != first->key_size ? first->value_size : 0;
    shape->sliding_window = shape->sliding_layers > 0 ? shape->sliding_window : 0;
    return true;
}
