#include "answers/mark/variant_cache.h"

#include "answers/drill/variants.h"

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

struct VariantCache {
    GHashTable *variants;
    size_t room_for_keys;
    size_t room_for_outlines;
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
    *cache = (VariantCache){g_hash_table_new_full(hash_variant, same_variant, free_variant, NULL),
                            ROOM_FOR_KEYS, ROOM_FOR_OUTLINES};
    return cache;
}

void variant_cache_free(VariantCache *cache) {
    g_hash_table_unref(cache->variants);
    g_free(cache);
}

void variant_cache_limit(VariantCache *cache, unsigned count) {
    cache->room_for_keys = MIN(cache->room_for_keys, ROOM_FOR_KEYS / count);
    cache->room_for_outlines = MIN(cache->room_for_outlines, ROOM_FOR_OUTLINES / count);
}

bool variant_cache_find(const VariantCache *cache, const Question *question, uint64_t number,
                        Key **key) {
    const Variant *kept = g_hash_table_lookup(cache->variants, &(Variant){question, number, NULL});
    *key = NULL;
    if (kept != NULL && kept->key != NULL) {
        *key = kept->key->evaluation != NULL ? key_ref(kept->key) : key_outline(kept->key);
    }
    return kept != NULL;
}

static bool take_room(size_t *room, size_t size) {
    const bool fits = size <= *room;
    *room -= fits ? size : 0;
    return fits;
}

static bool has_room_for_whole(VariantCache *cache, const Key *key, KeyNeed need) {
    const size_t each = need == KEY_FOR_SCORES ? BYTES_A_STEP : BYTES_A_STEP_WITH_SLIPS;
    return (need != KEY_FOR_SHEETS || key->formula != NULL) &&
           variants_count(key->question) <= FEW_VARIANTS &&
           take_room(&cache->room_for_keys, key->evaluation->steps->len * each);
}

/* Whatever the need, an outline can tell that a variant is near an edge, and so is drawn again. */
static bool has_room_for_outline(VariantCache *cache, const Key *key, KeyNeed need) {
    const size_t words =
        need == KEY_FOR_SHEETS ? key->evaluation->steps->len * BYTES_A_STEP_IN_WORDS : 0;
    return key->formula == NULL && (need != KEY_FOR_ANYTHING || key->is_near_edge) &&
           take_room(&cache->room_for_outlines, 2 * sizeof(Variant) + sizeof *key * 5 / 4 + words);
}

static void add(const VariantCache *cache, Variant variant) {
    g_hash_table_add(cache->variants, g_memdup2(&variant, sizeof variant));
}

bool variant_cache_keep(VariantCache *cache, const Question *question, uint64_t number, Key *key,
                        KeyNeed need) {
    if (key == NULL) {
        if (take_room(&cache->room_for_outlines, 2 * sizeof(Variant))) {
            add(cache, (Variant){question, number, NULL});
        }
        return false;
    }
    if (has_room_for_whole(cache, key, need)) {
        add(cache, (Variant){question, number, key_ref(key)});
        return true;
    }
    if (has_room_for_outline(cache, key, need)) {
        add(cache, (Variant){question, number, key_outline(key)});
    }
    return false;
}
