/* The shape of the model that a Hugging Face config.json describes. */
#ifndef ANSWERS_MODEL_HF_H
#define ANSWERS_MODEL_HF_H

#include "answers/model/hf_config.h"

/* `json` need not end in a zero byte. The parameter counts are exact, of the text decoder alone, or
 * else all 0; `weight_bytes` is always 0. `shape` must start as zeros. On failure it is of no use,
 * and `error` does not name the file. */
bool hf_read(const char *json, size_t length, Shape *shape, GError **error);

#endif
