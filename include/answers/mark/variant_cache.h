/* The keys of variants that have been drawn, since a class draws many of them again. It has a fixed
 * amount of room, and keeps no more once that is full. */
#ifndef ANSWERS_MARK_VARIANT_CACHE_H
#define ANSWERS_MARK_VARIANT_CACHE_H

#include "answers/key/key.h"

/* What a key is wanted for. The last two can mostly do with an outline: see key_outline. */
typedef enum { KEY_FOR_ANYTHING, KEY_FOR_SCORES, KEY_FOR_SHEETS } KeyNeed;

typedef struct VariantCache VariantCache;

VariantCache *variant_cache_new(void);
/* A cache for another thread, one of `threads` in all. Whole keys belong to one thread, so the room
 * for those is divided. Outlines never change, and are shared. */
VariantCache *variant_cache_share(VariantCache *cache, unsigned threads);
void variant_cache_free(VariantCache *cache);

/* False if nothing is kept, or only an outline where the whole key is worth keeping. Otherwise the
 * caller gets a key or an outline to unref, or NULL for a variant that has no key. */
bool variant_cache_find(const VariantCache *cache, const Question *question, uint64_t number,
                        KeyNeed need, Key **key);
/* Keeps as much of `key`, which may be NULL, as is of use and has room. True if that is all of
 * it. */
bool variant_cache_keep(VariantCache *cache, const Question *question, uint64_t number, Key *key,
                        KeyNeed need);

#endif
