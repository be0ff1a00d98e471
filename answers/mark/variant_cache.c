#include "answers/mark/variant_cache.h"

#include "answers/drill/variants.h"

/* In bytes, over all threads. The size of a step is an estimate, with its slips. */
enum { ROOM = 80 << 20, BYTES_A_STEP = 2100 };

/* A variant of a question that has more than this is seldom drawn again. */
enum { FEW_VARIANTS = 400 };

typedef struct {
    const Question *question;
    uint64_t number;
    Key *key; /* NULL if the variant is not allowed */
} Variant;

struct VariantCache {
    GHashTable *variants;
    size_t room;
};

static guint hash_variant(gconstpointer data) {
    const Variant *variant = data;
    return (guint)(variant->number * DRILL_MOST_QUESTIONS + variant->question->index);
}

static gboolean same_variant(gconstpointer a, gconstpointer b) {
    return ((const Variant *)a)->question == ((const Variant *)b)->question &&
           ((const Variant *)a)->number == ((const Variant *)b)->number;
}

static void free_variant(gpointer data) {
    g_clear_pointer(&((Variant *)data)->key, key_unref);
    g_free(data);
}

VariantCache *variant_cache_new(void) {
    VariantCache *cache = g_new(VariantCache, 1);
    cache->variants = g_hash_table_new_full(hash_variant, same_variant, free_variant, NULL);
    cache->room = ROOM;
    return cache;
}

void variant_cache_divide(VariantCache *cache, unsigned count) {
    cache->room = MIN(cache->room, ROOM / count);
}

void variant_cache_free(VariantCache *cache) {
    g_hash_table_unref(cache->variants);
    g_free(cache);
}

bool variant_cache_find(const VariantCache *cache, const Question *question, uint64_t number,
                        Key **key) {
    const Variant *kept = g_hash_table_lookup(cache->variants, &(Variant){question, number, NULL});
    if (kept != NULL) {
        *key = kept->key != NULL ? key_ref(kept->key) : NULL;
    }
    return kept != NULL;
}

void variant_cache_keep(VariantCache *cache, const Question *question, uint64_t number, Key *key) {
    const size_t steps = key != NULL ? key->evaluation->steps->len : 0;
    const size_t size = 2 * sizeof(Variant) + steps * BYTES_A_STEP;
    if (size > cache->room || variants_count(question) > FEW_VARIANTS) {
        return;
    }
    const Variant variant = {question, number, key != NULL ? key_ref(key) : NULL};
    g_hash_table_add(cache->variants, g_memdup2(&variant, sizeof variant));
    cache->room -= size;
}
