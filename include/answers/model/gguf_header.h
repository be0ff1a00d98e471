/* The GGUF container: its keys and its list of tensors. It knows nothing of architectures. */
#ifndef ANSWERS_MODEL_GGUF_HEADER_H
#define ANSWERS_MODEL_GGUF_HEADER_H

#include "answers/model/shape.h"

#include <stdio.h>

#define GGUF_MAX_HEADER_BYTES 134217728 /* 128 MiB */
#define GGUF_MAX_KEYS 65536
#define GGUF_MAX_TENSORS 65536
#define GGUF_MAX_NAME_BYTES 1024       /* of a key or a tensor */
#define GGUF_MAX_STRING_BYTES 67108864 /* 64 MiB: a whole tokenizer may be one value */
#define GGUF_MAX_ARRAY_LENGTH 16777216
#define GGUF_MAX_NESTING 8
#define GGUF_MAX_DIMENSIONS 8

/* In the format's own order. */
typedef enum {
    GGUF_U8,
    GGUF_I8,
    GGUF_U16,
    GGUF_I16,
    GGUF_U32,
    GGUF_I32,
    GGUF_F32,
    GGUF_BOOL,
    GGUF_STRING,
    GGUF_ARRAY,
    GGUF_U64,
    GGUF_I64,
    GGUF_F64,
    GGUF_TYPE_COUNT,
} GgufType;

typedef struct {
    GgufType type; /* of the elements, for an array */
    bool is_array;
    uint64_t count; /* 1 unless it is an array */
    uint8_t *bytes; /* as in the file; NULL for an array too long to be one number a layer */
} GgufValue;

typedef struct {
    uint64_t rank;
    uint64_t row; /* the first dimension */
    uint64_t elements;
    uint64_t bytes;
} GgufTensor;

typedef struct {
    GTree *values;  /* key -> GgufValue */
    GTree *tensors; /* name -> GgufTensor */
    uint64_t params;
    uint64_t weight_bytes;
} GgufHeader;

/* Reads from the stream's position to the end of the tensor list, never seeking. NULL on error.
 * `first` is NULL except for a later part of a split model. That part's tensors are then added to
 * those of `first`, and the result holds only its keys. */
GgufHeader *gguf_header_read(FILE *file, GgufHeader *first, GError **error);

void gguf_header_free(GgufHeader *header);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GgufHeader, gguf_header_free)

/* The value under `key`, or NULL. Valid until the header is freed. */
const GgufValue *gguf_header_find(const GgufHeader *header, const char *key);

/* The first GGUF_MAX_NAME_BYTES of the string under `key`, or NULL if there is no such string. */
const char *gguf_header_text(const GgufHeader *header, const char *key);

/* Element `index` of an integer or boolean value. False if it is anything else, or negative. */
bool gguf_header_integer(const GgufValue *value, uint64_t index, uint64_t *integer);

/* The size of `elements` of a ggml type; 0 if the type is not known. */
uint64_t gguf_header_tensor_bytes(uint64_t type, uint64_t elements);

#endif
