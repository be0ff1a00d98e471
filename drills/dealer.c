#include "drills/dealer.h"

#include <string.h>

enum { MOST_DRAWS = 60 };

typedef struct {
    Keyring *keyring;
    const Question *question;
} Card;

struct Dealer {
    char *seed;
    size_t draws;
    GPtrArray *skills;    /* names */
    GHashTable *by_skill; /* GArrays of Cards */
    GHashTable *dealt;    /* so that no variant comes twice while there are others */
};

Dealer *dealer_new(const GPtrArray *keyrings, const char *seed) {
    Dealer *dealer = g_new(Dealer, 1);
    *dealer = (Dealer){
        g_strdup(seed), 0, g_ptr_array_new(),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    for (guint i = 0; i < keyrings->len; i++) {
        const Drill *drill = keyring_drill(keyrings->pdata[i]);
        for (guint j = 0; j < drill->questions->len; j++) {
            const Card card = {keyrings->pdata[i], drill_question(drill, j)};
            GArray *cards = g_hash_table_lookup(dealer->by_skill, card.question->skill);
            if (cards == NULL) {
                char *name = g_strdup(card.question->skill);
                cards = g_array_new(FALSE, FALSE, sizeof(Card));
                g_hash_table_insert(dealer->by_skill, name, cards);
                g_ptr_array_add(dealer->skills, name);
            }
            g_array_append_val(cards, card);
        }
    }
    return dealer;
}

void dealer_free(Dealer *dealer) {
    g_free(dealer->seed);
    g_ptr_array_unref(dealer->skills);
    g_hash_table_unref(dealer->by_skill);
    g_hash_table_unref(dealer->dealt);
    g_free(dealer);
}

bool dealer_exposes(const Key *key, const char *id) {
    if (!key->is_number) {
        return key->menu == NULL && strcmp(id, mistake_ignored_fit.id) == 0;
    }
    for (guint i = 0; i < key_missteps(key)->len; i++) {
        if (strcmp(g_array_index(key_missteps(key), Misstep, i).mistake->id, id) == 0) {
            return true;
        }
    }
    return strcmp(id, mistake_dimension.id) == 0 ||
           (strcmp(id, mistake_inverted.id) == 0 && key->right.value.dimension.seconds != 0);
}

static Key *draw(Dealer *dealer, const GArray *cards) {
    g_autofree char *turn = g_strdup_printf("%zu %s", dealer->draws++, dealer->seed);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, turn, -1);
    digest[8] = '\0';
    const Card *card = &g_array_index(cards, Card, g_ascii_strtoull(digest, NULL, 16) % cards->len);
    keyring_deal(card->keyring, dealer->seed, digest);
    return keyring_draw(card->keyring, card->question);
}

static char *name_of(const Key *key) {
    return g_strdup_printf("%s %s %s", key->question->skill, key->variant, key->text);
}

Key *dealer_next(Dealer *dealer, const Schedule *schedule, int64_t now) {
    enum { FRESH = 1, EXPOSING = 2 };
    const char *name = schedule_pick(schedule, dealer->skills, now);
    const Skill *skill = schedule_find(schedule, name);
    Key *best = NULL;
    int highest = -1;
    for (int i = 0; i < MOST_DRAWS && highest < FRESH + EXPOSING; i++) {
        g_autoptr(Key) key = draw(dealer, g_hash_table_lookup(dealer->by_skill, name));
        g_autofree char *id = name_of(key);
        const int merit =
            (g_hash_table_contains(dealer->dealt, id) ? 0 : FRESH) +
            (skill == NULL || skill->mistake == NULL || dealer_exposes(key, skill->mistake)
                 ? EXPOSING
                 : 0);
        if (merit > highest) {
            g_clear_pointer(&best, key_unref);
            best = g_steal_pointer(&key);
            highest = merit;
        }
    }
    g_hash_table_add(dealer->dealt, name_of(best));
    return best;
}
