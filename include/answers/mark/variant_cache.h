/* The keys of variants that have been drawn, since a class draws many of them again. A cache
 * belongs to one thread. It has a fixed amount of room, and drops a key that outgrows it. */
#ifndef ANSWERS_MARK_VARIANT_CACHE_H
#define ANSWERS_MARK_VARIANT_CACHE_H

#include "answers/key/key.h"

typedef struct VariantCache VariantCache;

VariantCache *variant_cache_new(size_t questions);
/* Leaves it only its share of the room, as one of `count` caches. */
void variant_cache_divide(VariantCache *cache, unsigned count);
void variant_cache_free(VariantCache *cache);

/* False if nothing is kept. Otherwise the caller gets a key to unref, or NULL for a variant that
 * has none. */
bool variant_cache_find(VariantCache *cache, const Question *question, uint64_t number, Key **key);
/* Keeps `key`, which may be NULL, if it is likely to be drawn again and there is room. */
void variant_cache_keep(VariantCache *cache, const Question *question, uint64_t number, Key *key);

#endif
