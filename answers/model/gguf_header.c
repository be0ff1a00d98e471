#include "answers/model/gguf_header.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

/* 0 for the types of no fixed size. */
static const uint8_t value_sizes[GGUF_TYPE_COUNT] = {
    [GGUF_U8] = 1,  [GGUF_I8] = 1,   [GGUF_U16] = 2, [GGUF_I16] = 2, [GGUF_U32] = 4, [GGUF_I32] = 4,
    [GGUF_F32] = 4, [GGUF_BOOL] = 1, [GGUF_U64] = 8, [GGUF_I64] = 8, [GGUF_F64] = 8,
};

/* Indexed by ggml's type number; the gaps are types that it has withdrawn. */
static const struct {
    uint16_t elements;
    uint16_t bytes;
} blocks[] = {
    [0] = {1, 4},      /* f32 */
    [1] = {1, 2},      /* f16 */
    [2] = {32, 18},    /* q4_0 */
    [3] = {32, 20},    /* q4_1 */
    [6] = {32, 22},    /* q5_0 */
    [7] = {32, 24},    /* q5_1 */
    [8] = {32, 34},    /* q8_0 */
    [9] = {32, 36},    /* q8_1 */
    [10] = {256, 84},  /* q2_k */
    [11] = {256, 110}, /* q3_k */
    [12] = {256, 144}, /* q4_k */
    [13] = {256, 176}, /* q5_k */
    [14] = {256, 210}, /* q6_k */
    [15] = {256, 292}, /* q8_k */
    [16] = {256, 66},  /* iq2_xxs */
    [17] = {256, 74},  /* iq2_xs */
    [18] = {256, 98},  /* iq3_xxs */
    [19] = {256, 50},  /* iq1_s */
    [20] = {32, 18},   /* iq4_nl */
    [21] = {256, 110}, /* iq3_s */
    [22] = {256, 82},  /* iq2_s */
    [23] = {256, 136}, /* iq4_xs */
    [24] = {1, 1},     /* i8 */
    [25] = {1, 2},     /* i16 */
    [26] = {1, 4},     /* i32 */
    [27] = {1, 8},     /* i64 */
    [28] = {1, 8},     /* f64 */
    [29] = {256, 56},  /* iq1_m */
    [30] = {1, 2},     /* bf16 */
    [34] = {256, 54},  /* tq1_0 */
    [35] = {256, 66},  /* tq2_0 */
    [39] = {32, 17},   /* mxfp4 */
    [40] = {64, 36},   /* nvfp4 */
    [41] = {128, 18},  /* q1_0 */
    [42] = {64, 18},   /* q2_0 */
};

/* After the first error every read gives zeros, so callers check once per loop, not per read. */
typedef struct {
    FILE *file;
    GError *error;
    uint64_t position;
    size_t next;
    size_t filled;
    /* A vocabulary is some 500,000 tiny strings, too many for a stdio call each. */
    uint8_t buffer[16384];
} Reader;

static bool within(Reader *reader, uint64_t count, uint64_t limit, const char *holder,
                   const char *things) {
    if (count > limit) {
        shape_fail(&reader->error, "%s has %" PRIu64 " %s; the limit is %" PRIu64, holder, count,
                   things, limit);
    }
    return reader->error == NULL;
}

static void refill(Reader *reader) {
    reader->next = 0;
    reader->filled = fread(reader->buffer, 1, sizeof reader->buffer, reader->file);
    if (reader->filled == 0 && ferror(reader->file)) {
        shape_fail(&reader->error, "cannot read the file: %s", g_strerror(errno));
    } else if (reader->filled == 0) {
        shape_fail(&reader->error,
                   "the file is cut short: it ends inside its header, after %" PRIu64 " bytes",
                   reader->position);
    }
}

/* Skips the bytes if `into` is NULL. */
static void read_bytes(Reader *reader, uint8_t *into, uint64_t count) {
    if (count > GGUF_MAX_HEADER_BYTES - reader->position) {
        shape_fail(&reader->error, "the header is longer than the limit of %d bytes",
                   GGUF_MAX_HEADER_BYTES);
    }
    while (count > 0 && reader->error == NULL) {
        if (reader->next == reader->filled) {
            refill(reader);
        }
        const size_t step = (size_t)MIN(count, reader->filled - reader->next);
        if (into != NULL) {
            memcpy(into, reader->buffer + reader->next, step);
            into += step;
        }
        reader->next += step;
        reader->position += step;
        count -= step;
    }
}

static uint64_t little_endian(const uint8_t *bytes, size_t size) {
    uint64_t integer = 0;
    memcpy(&integer, bytes, size);
    return GUINT64_FROM_LE(integer);
}

static uint64_t read_integer(Reader *reader, size_t size) {
    uint8_t bytes[8] = {0};
    read_bytes(reader, bytes, size);
    return reader->error == NULL ? little_endian(bytes, sizeof bytes) : 0;
}

static GgufType read_type(Reader *reader) {
    const uint64_t type = read_integer(reader, 4);
    if (type >= GGUF_TYPE_COUNT) {
        shape_fail(&reader->error, "the header is damaged: %" PRIu64 " is not a type of value",
                   type);
        return GGUF_U8;
    }
    return (GgufType)type;
}

/* string = u64:length byte*
 * Only the start is kept, and nothing if `kept` is NULL. */
static void read_string(Reader *reader, uint8_t **kept) {
    uint64_t length = read_integer(reader, 8);
    if (within(reader, length, GGUF_MAX_STRING_BYTES, "a string", "bytes") && kept != NULL) {
        const size_t start = (size_t)MIN(length, GGUF_MAX_NAME_BYTES);
        *kept = g_malloc0(start + 1);
        read_bytes(reader, *kept, start);
        length -= start;
    }
    read_bytes(reader, NULL, length);
}

/* name = string
 * NULL on error. `seen` holds the names before it. */
static char *read_name(Reader *reader, GTree *seen) {
    const uint64_t length = read_integer(reader, 8);
    if (!within(reader, length, GGUF_MAX_NAME_BYTES, "a name", "bytes")) {
        return NULL;
    }
    g_autofree char *name = g_malloc0((size_t)length + 1);
    read_bytes(reader, (uint8_t *)name, length);
    if (length == 0 || strlen(name) != length) {
        shape_fail(&reader->error, "the header is damaged: a name is empty or holds a zero byte");
    } else if (g_tree_lookup_node(seen, name) != NULL) {
        g_autofree char *quoted = shape_quote(name);
        shape_fail(&reader->error, "the header names '%s' twice", quoted);
    }
    return reader->error == NULL ? g_steal_pointer(&name) : NULL;
}

/* value = number | string | u32:type u64:count value*
 * `depth` counts the arrays around it; only a value outside them all keeps its bytes. */
static GgufValue read_value(Reader *reader, GgufType type, unsigned depth) {
    GgufValue value = {.type = type, .is_array = type == GGUF_ARRAY, .count = 1};
    if (type == GGUF_STRING) {
        read_string(reader, depth == 0 ? &value.bytes : NULL);
        return value;
    }
    if (value.is_array) {
        value.type = read_type(reader);
        value.count = read_integer(reader, 8);
        if (!within(reader, depth + 1, GGUF_MAX_NESTING, "an array", "levels") ||
            !within(reader, value.count, GGUF_MAX_ARRAY_LENGTH, "an array", "elements")) {
            return value;
        }
    }
    const size_t size = value_sizes[value.type];
    if (size == 0) {
        for (uint64_t i = 0; i < value.count && reader->error == NULL; i++) {
            read_value(reader, value.type, depth + 1);
        }
        return value;
    }
    if (depth == 0 && value.count <= SHAPE_MAX_LAYERS) {
        value.bytes = g_malloc0((size_t)value.count * size);
    }
    read_bytes(reader, value.bytes, value.count * size);
    return value;
}

static bool is_known_type(uint64_t type) {
    return type < G_N_ELEMENTS(blocks) && blocks[type].elements != 0;
}

uint64_t gguf_header_tensor_bytes(uint64_t type, uint64_t elements) {
    return is_known_type(type) ? elements / blocks[type].elements * blocks[type].bytes : 0;
}

static void count_tensor(Reader *reader, GgufHeader *header, const char *name, uint64_t type,
                         GgufTensor *tensor) {
    g_autofree char *quoted = shape_quote(name);
    if (!is_known_type(type)) {
        shape_fail(&reader->error, "the tensor '%s' has type %" PRIu64 ", whose size is not known",
                   quoted, type);
    } else if (tensor->elements > SHAPE_MAX_PARAMS - header->params) {
        shape_fail(&reader->error, "the model has more parameters than the limit of %" PRIu64,
                   SHAPE_MAX_PARAMS);
    } else if (tensor->row % blocks[type].elements != 0) {
        shape_fail(&reader->error, "the rows of the tensor '%s' are not whole blocks of its type",
                   quoted);
    } else {
        tensor->bytes = gguf_header_tensor_bytes(type, tensor->elements);
        header->params += tensor->elements;
        header->weight_bytes += tensor->bytes;
    }
}

/* tensor = name u32:rank u64:dimension* u32:type u64:offset */
static void read_tensor(Reader *reader, GgufHeader *header) {
    char *name = read_name(reader, header->tensors);
    if (name == NULL) {
        return;
    }
    GgufTensor *tensor = g_new(GgufTensor, 1);
    *tensor = (GgufTensor){.rank = read_integer(reader, 4), .row = 1};
    g_tree_insert(header->tensors, name, tensor);
    if (!within(reader, tensor->rank, GGUF_MAX_DIMENSIONS, "a tensor", "dimensions")) {
        return;
    }
    guint64 elements = 1;
    for (uint64_t i = 0; i < tensor->rank; i++) {
        const uint64_t dimension = read_integer(reader, 8);
        tensor->row = i == 0 ? dimension : tensor->row;
        if (!g_uint64_checked_mul(&elements, elements, dimension)) {
            elements = UINT64_MAX;
        }
    }
    tensor->elements = elements;
    const uint64_t type = read_integer(reader, 4);
    read_bytes(reader, NULL, 8);
    count_tensor(reader, header, name, type, tensor);
}

/* preamble = "GGUF" u32:version */
static void read_preamble(Reader *reader) {
    uint8_t magic[4] = {0};
    read_bytes(reader, magic, sizeof magic);
    if (memcmp(magic, "GGUF", sizeof magic) != 0) {
        shape_fail(&reader->error, "this is not a GGUF file");
    }
    const uint64_t version = read_integer(reader, 4);
    if (version == UINT64_C(2) << 24 || version == UINT64_C(3) << 24) {
        shape_fail(&reader->error, "big-endian GGUF is not supported");
    } else if (version != 2 && version != 3) {
        shape_fail(&reader->error, "GGUF version %" PRIu64 " is not supported, only 2 and 3",
                   version);
    }
}

static int compare_names(const void *left, const void *right, G_GNUC_UNUSED void *data) {
    return strcmp(left, right);
}

static void free_value(void *data) {
    GgufValue *value = data;
    g_free(value->bytes);
    g_free(value);
}

/* header = preamble u64:tensors u64:pairs (name u32:type value)* tensor* */
GgufHeader *gguf_header_read(FILE *file, GgufHeader *first, GError **error) {
    Reader reader = {.file = file};
    g_autoptr(GgufHeader) header = g_new0(GgufHeader, 1);
    /* Trees, because a file can choose names that all collide in a hash table. */
    header->values = g_tree_new_full(compare_names, NULL, g_free, free_value);
    header->tensors = g_tree_new_full(compare_names, NULL, g_free, g_free);
    GgufHeader *whole = first != NULL ? first : header;

    read_preamble(&reader);
    const uint64_t tensors = read_integer(&reader, 8);
    const uint64_t pairs = read_integer(&reader, 8);
    within(&reader, tensors, GGUF_MAX_TENSORS, "the file", "tensors");
    within(&reader, tensors + (uint64_t)g_tree_nnodes(whole->tensors), GGUF_MAX_TENSORS,
           "the model", "tensors");
    within(&reader, pairs, GGUF_MAX_KEYS, "the file", "keys");
    for (uint64_t i = 0; i < pairs && reader.error == NULL; i++) {
        char *key = read_name(&reader, header->values);
        if (key != NULL) {
            const GgufValue value = read_value(&reader, read_type(&reader), 0);
            g_tree_insert(header->values, key, g_memdup2(&value, sizeof value));
        }
    }
    for (uint64_t i = 0; i < tensors && reader.error == NULL; i++) {
        read_tensor(&reader, whole);
    }
    if (reader.error != NULL) {
        g_propagate_error(error, reader.error);
        return NULL;
    }
    return g_steal_pointer(&header);
}

void gguf_header_free(GgufHeader *header) {
    g_tree_unref(header->values);
    g_tree_unref(header->tensors);
    g_free(header);
}

const GgufValue *gguf_header_find(const GgufHeader *header, const char *key) {
    return g_tree_lookup(header->values, key);
}

const char *gguf_header_text(const GgufHeader *header, const char *key) {
    const GgufValue *value = gguf_header_find(header, key);
    return value != NULL && value->type == GGUF_STRING ? (const char *)value->bytes : NULL;
}

bool gguf_header_integer(const GgufValue *value, uint64_t index, uint64_t *integer) {
    const GgufType type = value->type;
    const size_t size = value_sizes[type];
    if (size == 0 || type == GGUF_F32 || type == GGUF_F64 || value->bytes == NULL ||
        index >= value->count) {
        return false;
    }
    const bool is_signed =
        type == GGUF_I8 || type == GGUF_I16 || type == GGUF_I32 || type == GGUF_I64;
    *integer = little_endian(value->bytes + index * size, size);
    return !is_signed || *integer >> (size * 8 - 1) == 0;
}
