#include "answers/mark/carry.h"

typedef struct {
    const Question *question;
    Value value;
    guint earlier; /* one more than the index of the slip before it for the same step; or 0 */
} Slip;

struct Carry {
    GArray *slips;
    uint64_t seen;      /* a bit for each identity there, which rules most others out at once */
    GHashTable *latest; /* by a step's identity: one more than the index of its last slip */
};

G_STATIC_ASSERT(sizeof(gpointer) >= sizeof(uint64_t));

Carry *carry_new(void) {
    Carry *carry = g_new(Carry, 1);
    *carry = (Carry){g_array_new(FALSE, FALSE, sizeof(Slip)), 0, g_hash_table_new(NULL, NULL)};
    return carry;
}

void carry_free(Carry *carry) {
    g_array_unref(carry->slips);
    g_hash_table_unref(carry->latest);
    g_free(carry);
}

void carry_clear(Carry *carry) {
    g_array_set_size(carry->slips, 0);
    carry->seen = 0;
    g_hash_table_remove_all(carry->latest);
}

static uint64_t bit_of(const Step *step) {
    return UINT64_C(1) << step->identity % 64;
}

static guint latest(const Carry *carry, const Step *step) {
    if ((carry->seen & bit_of(step)) == 0) {
        return 0;
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(carry->latest, GSIZE_TO_POINTER(step->identity)));
}

void carry_add(Carry *carry, const Key *key, const Value *value) {
    const Slip slip = {key->question, *value, latest(carry, key->asked)};
    g_array_append_val(carry->slips, slip);
    carry->seen |= bit_of(key->asked);
    g_hash_table_insert(carry->latest, GSIZE_TO_POINTER(key->asked->identity),
                        GUINT_TO_POINTER(carry->slips->len));
}

size_t carry_results(const Carry *carry, Key *key, const Passage *working, Carried *results) {
    (void)working;
    const GPtrArray *path = key->evaluation->path;
    Substitution substitutions[CARRY_MOST];
    const Question *from[CARRY_MOST];
    unsigned count = 0;
    /* From the result back, and for each step from the latest answer back. */
    for (guint slot = path->len; carry->slips->len > 0 && slot-- > 0;) {
        const Step *step = path->pdata[slot];
        for (guint next = latest(carry, step); next != 0 && count < CARRY_MOST;) {
            const Slip *slip = &g_array_index(carry->slips, Slip, next - 1);
            if (slip->question->index < key->question->index) {
                substitutions[count] = (Substitution){step, slip->value};
                from[count++] = slip->question;
            }
            next = slip->earlier;
        }
    }
    size_t found = 0;
    if (count > 1) {
        Substitution together[CARRY_MOST];
        results->count = 0;
        for (unsigned i = 0; i < count; i++) {
            if (i == 0 || substitutions[i].step != substitutions[i - 1].step) {
                together[results->count] = substitutions[i];
                results->from[results->count++] = from[i];
            }
        }
        found += replay(key->evaluation, together, results->count, &results->value);
    }
    for (unsigned i = 0; i < count; i++) {
        results[found].from[0] = from[i];
        results[found].count = 1;
        found += replay(key->evaluation, &substitutions[i], 1, &results[found].value);
    }
    return found;
}
