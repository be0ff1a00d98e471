/* A parsed config.json, and typed access to the keys of its text decoder.
 *
 * A value of the wrong type records an error in the config and reads as 0, false or NULL, so a
 * caller checks `error` once, after many reads. Keys are also found under their other spellings. */
#ifndef ANSWERS_MODEL_HF_CONFIG_H
#define ANSWERS_MODEL_HF_CONFIG_H

#include "answers/model/shape.h"

#include <jansson.h>

#define HF_MAX_BYTES 16777216 /* 16 MiB */
#define HF_MAX_NESTING 64

typedef struct {
    json_t *root;
    const json_t *decoder; /* text_config if there is one, or else the root */
    GError *error;         /* the first problem */
} HfConfig;

/* Parses JSON as Python writes it, Infinity and NaN included. Clear `config` whatever the
 * result. */
bool hf_config_parse(HfConfig *config, const char *json, size_t length);

void hf_config_clear(HfConfig *config);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HfConfig, hf_config_clear)

/* The value under `key`, or NULL. Valid until the config is cleared, like the lists below. */
const json_t *hf_config_find(const HfConfig *config, const char *key);

/* A whole number up to SHAPE_MAX_FIGURE: `fallback` if the key is absent, and 0 if it is null. */
uint64_t hf_config_figure(HfConfig *config, const char *key, uint64_t fallback);

/* As above, but a result of 0 is an error. */
uint64_t hf_config_require(HfConfig *config, const char *key, uint64_t fallback);

/* For a key that only a plan needs, so that a fault in it does not refuse the config: `fallback`
 * unless it is a whole number within the limit. */
uint64_t hf_config_hint(const HfConfig *config, const char *key, uint64_t fallback);

/* The value under `key` in the decoder, or else in the root; NULL if absent or null in both. */
const json_t *hf_config_find_anywhere(const HfConfig *config, const char *key);

/* Looks in the decoder, then in the root: `fallback` if the key is absent or null in both. */
bool hf_config_flag(HfConfig *config, const char *key, bool fallback);

/* The list under `key`, or NULL if it is absent or null. */
const json_t *hf_config_list(HfConfig *config, const char *key);

/* Sets `listed[i]` for each i under `key`, a list of layer numbers; those from `layers` on are
 * ignored. False if there is no such list. */
bool hf_config_mark_layers(HfConfig *config, const char *key, uint64_t layers, bool *listed);

#endif
