#include "answers/mark/variant_cache.h"

#include "answers/drill/variants.h"

enum { ROOM = 80 << 20 }; /* bytes, over all threads */

/* To keep a key costs about as much as to compute it, so it must be likely to serve twice. That is
 * so once its question has been drawn this many times for each variant that it has. */
enum { DRAWS_TO_A_VARIANT = 4 };

typedef struct {
    const Question *question;
    uint64_t number;
    Key *key;    /* NULL if the variant is not allowed */
    size_t size; /* when it was last measured */
} Variant;

struct VariantCache {
    GHashTable *variants;
    uint64_t *draws; /* by question */
    size_t room;
    size_t used;
    Variant *latest; /* that was handed out, and so may have grown; or NULL */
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

VariantCache *variant_cache_new(size_t questions) {
    VariantCache *cache = g_new0(VariantCache, 1);
    cache->variants = g_hash_table_new_full(hash_variant, same_variant, free_variant, NULL);
    cache->draws = g_new0(uint64_t, questions);
    cache->room = ROOM;
    return cache;
}

void variant_cache_divide(VariantCache *cache, unsigned count) {
    cache->room = MIN(cache->room, ROOM / count);
}

void variant_cache_free(VariantCache *cache) {
    g_hash_table_unref(cache->variants);
    g_free(cache->draws);
    g_free(cache);
}

/* Counts what has been added to the latest key, and drops that if there is no room for it. */
static void measure_latest(VariantCache *cache) {
    Variant *variant = g_steal_pointer(&cache->latest);
    if (variant == NULL) {
        return;
    }
    cache->used -= variant->size;
    variant->size = 2 * sizeof *variant + (variant->key != NULL ? key_size(variant->key) : 0);
    if (cache->used + variant->size <= cache->room) {
        cache->used += variant->size;
    } else {
        g_hash_table_remove(cache->variants, variant);
    }
}

bool variant_cache_find(VariantCache *cache, const Question *question, uint64_t number, Key **key) {
    measure_latest(cache);
    cache->draws[question->index]++;
    const Variant *kept = cache->latest =
        g_hash_table_lookup(cache->variants, &(Variant){question, number, NULL, 0});
    if (kept != NULL) {
        *key = kept->key != NULL ? key_ref(kept->key) : NULL;
    }
    return kept != NULL;
}

void variant_cache_keep(VariantCache *cache, const Question *question, uint64_t number, Key *key) {
    if (cache->draws[question->index] / DRAWS_TO_A_VARIANT >= variants_count(question)) {
        const Variant variant = {question, number, key != NULL ? key_ref(key) : NULL, 0};
        cache->latest = g_memdup2(&variant, sizeof variant);
        g_hash_table_add(cache->variants, cache->latest);
    }
}
