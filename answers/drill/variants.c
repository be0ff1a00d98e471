#include "answers/drill/variants.h"

#include "answers/base/text.h"

#include <string.h>

enum { ROUNDS_PER_GIVEN = 6 };

struct Draws {
    char *seed;
    char *student;
    GChecksum *checksum;
    GHashTable *made; /* by Vary: a byte for each round, which is 0 or one more than its draw */
};

uint64_t variants_count(const Question *question) {
    uint64_t count = 1;
    for (guint i = 0; i < question->varies->len; i++) {
        count *= ((const Vary *)question->varies->pdata[i])->options->len;
    }
    return count;
}

uint64_t variants_sample(const Question *question, uint64_t sample) {
    const uint64_t stride = 1000003; /* a prime above any list's length */
    return sample * stride % variants_count(question);
}

GPtrArray *variants_givens(const Question *question, uint64_t number) {
    GPtrArray *drawn = g_ptr_array_new();
    for (guint i = 0; i < question->varies->len; i++) {
        const GPtrArray *options = ((const Vary *)question->varies->pdata[i])->options;
        g_ptr_array_add(drawn, options->pdata[number % options->len]);
        number /= options->len;
    }
    return drawn;
}

Draws *variants_draws_new(const char *seed, const char *student) {
    Draws *draws = g_new(Draws, 1);
    *draws = (Draws){g_strdup(seed), text_fold(student), g_checksum_new(G_CHECKSUM_SHA256),
                     g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return draws;
}

void variants_draws_free(Draws *draws) {
    g_free(draws->seed);
    g_free(draws->student);
    g_checksum_free(draws->checksum);
    g_hash_table_unref(draws->made);
    g_free(draws);
}

/* The first 8 bytes of SHA-256 over the seed, student, name, written value and round, each ended
 * by a zero byte, taken as a big-endian number. */
static guint hash_draw(const Draws *draws, const Vary *vary, unsigned round) {
    const Rational whole = rational_of(round, 1);
    const RationalDigits count = rational_digits(&whole);
    const char *const parts[] = {draws->seed, draws->student, vary->name, vary->written,
                                 count.text};
    GChecksum *checksum = draws->checksum;
    g_checksum_reset(checksum);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_checksum_update(checksum, (const guchar *)parts[i], (gssize)strlen(parts[i]) + 1);
    }
    guint8 digest[32];
    gsize length = sizeof digest;
    g_checksum_get_digest(checksum, digest, &length);
    uint64_t number = 0;
    memcpy(&number, digest, sizeof number);
    return (guint)(GUINT64_FROM_BE(number) % vary->options->len);
}

/* Questions that share a given share its draws. */
static guint draw(Draws *draws, Vary *vary, unsigned round) {
    G_STATIC_ASSERT(QUESTION_MOST_OPTIONS < UINT8_MAX);
    uint8_t *made = g_hash_table_lookup(draws->made, vary);
    if (made == NULL) {
        made = g_malloc0(VARIANTS_MOST_ROUNDS);
        g_hash_table_insert(draws->made, vary, made);
    }
    if (made[round] == 0) {
        made[round] = (uint8_t)(hash_draw(draws, vary, round) + 1);
    }
    return made[round] - 1U;
}

/* A later round draws the last given again, then the last two, and so on: the first ones, which
 * other questions are likely to share, stay as they were for as long as can be. */
uint64_t variants_draw(Draws *draws, const Question *question, unsigned round) {
    const guint count = question->varies->len;
    const guint redrawn = (round + ROUNDS_PER_GIVEN - 1) / ROUNDS_PER_GIVEN;
    uint64_t number = 0;
    for (guint i = count; i-- > 0;) {
        Vary *vary = question->varies->pdata[i];
        number = number * vary->options->len + draw(draws, vary, i + redrawn >= count ? round : 0);
    }
    return number;
}
