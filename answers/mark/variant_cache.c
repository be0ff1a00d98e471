#include "answers/mark/variant_cache.h"

#include "answers/drill/variants.h"

#include <pthread.h>

/* In bytes, over all threads. The sizes of steps are estimates. */
enum {
    ROOM_FOR_KEYS = 40 << 20,
    ROOM_FOR_OUTLINES = 60 << 20,
    BYTES_A_STEP = 700,
    BYTES_A_STEP_IN_WORDS = 40,
    BYTES_A_STEP_WITH_SLIPS = 2100,
};

/* A question with more variants than this is kept only in outline. */
enum { FEW_VARIANTS = 400 };

typedef struct {
    const Question *question;
    uint64_t number;
    Key *key; /* NULL if the variant is not allowed */
} Variant;

/* Variants, which stay for as long as the store does. */
typedef struct {
    GHashTable *variants;
    size_t room;
    pthread_mutex_t lock;
} Store;

struct VariantCache {
    Store *whole;
    Store *outlines;
    bool is_full; /* a whole key has found no room */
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

static Store *store_new(size_t room) {
    Store *store = g_rc_box_new(Store);
    *store = (Store){g_hash_table_new_full(hash_variant, same_variant, free_variant, NULL), room,
                     PTHREAD_MUTEX_INITIALIZER};
    return store;
}

static void clear_store(gpointer store) {
    g_hash_table_unref(((Store *)store)->variants);
}

static const Variant *store_find(Store *store, const Variant *wanted) {
    pthread_mutex_lock(&store->lock);
    const Variant *kept = g_hash_table_lookup(store->variants, wanted);
    pthread_mutex_unlock(&store->lock);
    return kept;
}

/* Takes the variant's key over. False if there is no room, or another thread was quicker. */
static bool store_add(Store *store, Variant variant, size_t size) {
    pthread_mutex_lock(&store->lock);
    const bool is_added = size <= store->room && !g_hash_table_contains(store->variants, &variant);
    if (is_added) {
        store->room -= size;
        g_hash_table_add(store->variants, g_memdup2(&variant, sizeof variant));
    }
    pthread_mutex_unlock(&store->lock);
    if (!is_added) {
        g_clear_pointer(&variant.key, key_unref);
    }
    return is_added;
}

VariantCache *variant_cache_new(void) {
    const VariantCache cache = {store_new(ROOM_FOR_KEYS), store_new(ROOM_FOR_OUTLINES), false};
    return g_memdup2(&cache, sizeof cache);
}

VariantCache *variant_cache_share(VariantCache *cache, unsigned threads) {
    const size_t room = ROOM_FOR_KEYS / threads;
    cache->whole->room = MIN(cache->whole->room, room);
    const VariantCache other = {store_new(room), g_rc_box_acquire(cache->outlines), false};
    return g_memdup2(&other, sizeof other);
}

void variant_cache_free(VariantCache *cache) {
    g_rc_box_release_full(cache->whole, clear_store);
    g_rc_box_release_full(cache->outlines, clear_store);
    g_free(cache);
}

static bool is_worth_keeping_whole(const Key *key, KeyNeed need) {
    return (need != KEY_FOR_SHEETS || key->formula != NULL) &&
           variants_count(key->question) <= FEW_VARIANTS;
}

bool variant_cache_find(const VariantCache *cache, const Question *question, uint64_t number,
                        KeyNeed need, Key **key) {
    const Variant wanted = {question, number, NULL};
    const Variant *kept = store_find(cache->whole, &wanted);
    if (kept != NULL) {
        *key = key_ref(kept->key);
        return true;
    }
    kept = store_find(cache->outlines, &wanted);
    if (kept == NULL ||
        (kept->key != NULL && !cache->is_full && is_worth_keeping_whole(kept->key, need))) {
        return false;
    }
    *key = kept->key != NULL ? key_outline(kept->key) : NULL;
    return true;
}

/* Whatever the need, an outline can tell that a variant is near an edge, and so is drawn again. */
static bool is_worth_an_outline(const Key *key, KeyNeed need) {
    return key->formula == NULL && (need != KEY_FOR_ANYTHING || key->is_near_edge);
}

bool variant_cache_keep(VariantCache *cache, const Question *question, uint64_t number, Key *key,
                        KeyNeed need) {
    const size_t entry = 2 * sizeof(Variant);
    if (key == NULL) {
        store_add(cache->outlines, (Variant){question, number, NULL}, entry);
        return false;
    }
    const size_t steps = key->evaluation->steps->len;
    const size_t whole = steps * (need == KEY_FOR_SCORES ? BYTES_A_STEP : BYTES_A_STEP_WITH_SLIPS);
    if (is_worth_keeping_whole(key, need)) {
        if (store_add(cache->whole, (Variant){question, number, key_ref(key)}, whole)) {
            return true;
        }
        cache->is_full = true;
    }
    if (is_worth_an_outline(key, need)) {
        const size_t words = need == KEY_FOR_SHEETS ? steps * BYTES_A_STEP_IN_WORDS : 0;
        store_add(cache->outlines, (Variant){question, number, key_outline(key)},
                  entry + sizeof *key * 5 / 4 + words);
    }
    return false;
}
