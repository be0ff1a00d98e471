#include "grader/outline/restating.h"

#include "answers/base/text.h"

#include <string.h>

enum {
    MOST_PAIRS = 80,  /* of a passage or a question */
    FEWEST_PAIRS = 4, /* that show a question without its question mark */
};

/* A question's pairs, of which those in [asking, end) are of the sentence that asks. */
typedef struct {
    GArray *pairs;
    guint asking;
    guint end;
} Wording;

struct Restating {
    GArray *wordings;  /* for each question, its own and that of any problem that it opens */
    GHashTable *pairs; /* of all the questions */
    uint8_t most_asked[WORD_PAIRS_BITS]; /* by bit: the most of one asking sentence's pairs on it */
};

static bool is_letter(char c) {
    return g_ascii_isalpha(c) || (guchar)c >= 0x80;
}

/* Moves to the end of the next word, and gives its hash; 0 at one of the `stops` or at the end. A
 * single letter, or a word with a digit in it, is passed over: it may be a label or a figure. */
static uint32_t next_word(const char **at, const char *stops) {
    const char *text = *at;
    for (;; text++) {
        const char *start = text;
        uint32_t hash = 0;
        for (; is_letter(*text); text++) {
            hash = hash * 31 + (guchar)text_lower(*text);
        }
        if (text - start > 1 && !g_ascii_isdigit(*text)) {
            *at = text;
            return hash | 1U << 31;
        }
        while (g_ascii_isdigit(*text) || is_letter(*text)) {
            text++;
        }
        if (*text != ' ' && strchr(stops, *text) != NULL) {
            *at = text;
            return 0;
        }
    }
}

static uint32_t pair_of(uint32_t first, uint32_t second) {
    return (first * 2654435761U ^ second) * 2246822519U;
}

static unsigned bit_of(uint32_t pair) {
    return pair / (UINT32_MAX / WORD_PAIRS_BITS + 1);
}

static bool has_pair(const WordPairs *pairs, uint32_t pair) {
    return (pairs->bits[bit_of(pair) / 64] >> bit_of(pair) % 64 & 1) != 0;
}

static void count_asking(Restating *restating, const Wording *wording) {
    const uint32_t *pairs = (const uint32_t *)(const void *)wording->pairs->data;
    for (guint i = wording->asking; i < wording->end; i++) {
        guint count = 0;
        for (guint j = i; j < wording->end; j++) {
            count += bit_of(pairs[j]) == bit_of(pairs[i]);
        }
        uint8_t *most = &restating->most_asked[bit_of(pairs[i])];
        *most = (uint8_t)MAX(*most, count);
    }
}

static Wording read_wording(const char *at, GHashTable *all) {
    Wording wording = {g_array_new(FALSE, FALSE, sizeof(uint32_t)), 0, 0};
    guint sentence = 0;
    bool has_asked = false;
    for (uint32_t last = 0; wording.pairs->len < MOST_PAIRS;) {
        const uint32_t word = next_word(&at, "{.?");
        const uint32_t pair = pair_of(last, word);
        if (word != 0 && last != 0) {
            g_array_append_val(wording.pairs, pair);
            g_hash_table_add(all, GUINT_TO_POINTER(pair));
        }
        last = word;
        if (word != 0) {
            continue;
        }
        if (*at != '{' && !has_asked && wording.pairs->len > sentence) {
            wording.asking = sentence;
            wording.end = wording.pairs->len;
            has_asked = *at == '?';
        }
        sentence = *at == '{' ? sentence : wording.pairs->len;
        at += *at == '{' ? strcspn(at, "}") : 0;
        if (*at++ == '\0') {
            break;
        }
    }
    return wording;
}

static void clear_wording(gpointer data) {
    g_array_unref(((Wording *)data)->pairs);
}

Restating *restating_new(const Drill *drill) {
    Restating *restating = g_new(Restating, 1);
    *restating =
        (Restating){g_array_new(FALSE, FALSE, sizeof(Wording)), g_hash_table_new(NULL, NULL), {0}};
    g_array_set_clear_func(restating->wordings, clear_wording);
    for (guint i = 0; i < drill->questions->len; i++) {
        const Question *question = drill_question(drill, i);
        const bool opens_problem = question->problem != NULL && question->problem->index == i;
        const Wording both[] = {
            read_wording(question->written_text, restating->pairs),
            read_wording(opens_problem ? question->problem->written_text : "", restating->pairs)};
        count_asking(restating, &both[0]);
        count_asking(restating, &both[1]);
        g_array_append_vals(restating->wordings, both, G_N_ELEMENTS(both));
    }
    return restating;
}

void restating_free(Restating *restating) {
    g_array_unref(restating->wordings);
    g_hash_table_unref(restating->pairs);
    g_free(restating);
}

bool restating_add(const Restating *restating, WordPairs *pairs, const char *text) {
    for (uint32_t word = 0; pairs->count < MOST_PAIRS && (word = next_word(&text, "?")) != 0;) {
        const uint32_t pair = pair_of(pairs->last, word);
        if (pairs->last != 0) {
            pairs->bits[bit_of(pair) / 64] |= UINT64_C(1) << bit_of(pair) % 64;
            pairs->most_shared += restating->most_asked[bit_of(pair)];
            pairs->first = pairs->count++ == 0 ? pair : pairs->first;
        }
        pairs->last = word;
    }
    pairs->asks = *text == '?';
    return !pairs->asks && pairs->count < MOST_PAIRS;
}

bool restating_may_open(const Restating *restating, const char *text) {
    const uint32_t first = next_word(&text, "=");
    return g_hash_table_contains(restating->pairs,
                                 GUINT_TO_POINTER(pair_of(first, next_word(&text, "="))));
}

static const Wording *wording_at(const Restating *restating, const Path *path) {
    const size_t index = path->question != NULL ? 2 * path->question->index : 2 * path->first + 1;
    return &g_array_index(restating->wordings, Wording, index);
}

static guint fewest_pairs(const WordPairs *pairs) {
    return pairs->asks ? 2 : FEWEST_PAIRS;
}

bool restating_may_have(const WordPairs *pairs) {
    return pairs->count >= 2 && 4 * pairs->most_shared >= 3 * fewest_pairs(pairs);
}

bool restating_has(const Restating *restating, const WordPairs *pairs, const Path *path) {
    const Wording *wording = wording_at(restating, path);
    const guint count = wording->end - wording->asking;
    if (count < fewest_pairs(pairs) || 4 * MIN(pairs->count, pairs->most_shared) < 3 * count) {
        return false;
    }
    guint missing = 0;
    for (guint i = wording->asking; i < wording->end && 4 * missing <= count; i++) {
        missing += !has_pair(pairs, g_array_index(wording->pairs, uint32_t, i));
    }
    return 4 * missing <= count;
}

bool restating_opens(const Restating *restating, const WordPairs *pairs, const Path *path) {
    const GArray *own = wording_at(restating, path)->pairs;
    guint at = 0;
    while (at < own->len && g_array_index(own, uint32_t, at) != pairs->first) {
        at++;
    }
    return at < own->len && restating_has(restating, pairs, path);
}
