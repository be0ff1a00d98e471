/* The shape of the model in a GGUF file. */
#ifndef ANSWERS_MODEL_GGUF_H
#define ANSWERS_MODEL_GGUF_H

#include "answers/model/gguf_header.h"

/* The parameter counts and `weight_bytes` are 0 if the file lists no tensors. `shape` must start
 * as zeros. On failure it is of no use, and `error` does not name the
 * file. */
bool gguf_read(const GgufHeader *header, Shape *shape, GError **error);

#endif
