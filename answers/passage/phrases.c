#include "answers/passage/phrases.h"

/* The phrases that have one first word. */
struct PhraseStart {
    uint64_t hash;
    uint64_t seconds; /* a bit for each of their second words */
    Phrase *longest;  /* NULL in a free place of the table */
    Phrase *alone;    /* the one that has no second word; or NULL */
};

Phrases *phrases_new(const Phrases *skippable) {
    enum { FIRST_ROOM = 16 };
    Phrases *phrases = g_new(Phrases, 1);
    *phrases = (Phrases){
        .starts = g_new0(PhraseStart, FIRST_ROOM), .room = FIRST_ROOM, .skippable = skippable};
    return phrases;
}

void phrases_free(Phrases *phrases) {
    for (PhraseStart *start = phrases->starts; start < phrases->starts + phrases->room; start++) {
        while (start->longest != NULL) {
            Phrase *next = start->longest->next;
            g_free(start->longest);
            start->longest = next;
        }
    }
    g_free(phrases->starts);
    g_free(phrases);
}

/* The place in the table that has this first word, or else is free for it. */
static inline PhraseStart *place_of(const Phrases *phrases, uint64_t hash) {
    for (uint64_t at = hash;; at++) {
        PhraseStart *start = &phrases->starts[at & (phrases->room - 1)];
        if (start->hash == hash || start->longest == NULL) {
            return start;
        }
    }
}

static void double_room(Phrases *phrases) {
    g_autofree PhraseStart *old = phrases->starts;
    const PhraseStart *end = old + phrases->room;
    phrases->room *= 2;
    phrases->starts = g_new0(PhraseStart, phrases->room);
    for (const PhraseStart *start = old; start < end; start++) {
        if (start->longest != NULL) {
            *place_of(phrases, start->hash) = *start;
        }
    }
}

static uint64_t bit_of(const Word *word) {
    return UINT64_C(1) << word->hash % 64;
}

static inline bool may_skip(const Phrases *skippable, const Word *word) {
    return skippable != NULL && phrases_may_start(skippable, word) &&
           place_of(skippable, word->hash)->alone != NULL;
}

/* How many of the words the phrase takes; 0 if they do not start with it. */
static inline size_t length_taken(const Phrase *phrase, const Phrases *skippable, const Word *words,
                                  size_t count) {
    enum { MOST_SKIPPED = 3 };
    size_t at = 1;
    for (size_t matched = 1; matched < phrase->length; at++) {
        if (at == count) {
            return 0;
        }
        if (words[at].hash == phrase->words[matched]) {
            matched++;
        } else if (at - matched == MOST_SKIPPED || !may_skip(skippable, &words[at])) {
            return 0;
        }
    }
    return at;
}

Phrase *phrases_add(Phrases *phrases, const Word *words, size_t count) {
    if (4 * phrases->count >= phrases->room) {
        double_room(phrases);
    }
    PhraseStart *start = place_of(phrases, words->hash);
    phrases->count += start->longest == NULL;
    Phrase **link = &start->longest;
    for (; *link != NULL && (*link)->length >= count; link = &(*link)->next) {
        if (length_taken(*link, NULL, words, count) == count) {
            return *link;
        }
    }
    Phrase *phrase = g_malloc0(sizeof *phrase + count * sizeof *phrase->words);
    phrase->length = count;
    for (size_t i = 0; i < count; i++) {
        phrase->words[i] = words[i].hash;
    }
    phrase->next = *link;
    *link = phrase;
    start->hash = words->hash;
    start->seconds |= count > 1 ? bit_of(words + 1) : 0;
    start->alone = count == 1 ? phrase : start->alone;
    phrases->sieve[words->hash % PHRASES_SIEVE / 64] |= bit_of(words);
    return phrase;
}

Phrase *phrases_add_text(Phrases *phrases, const char *text) {
    Word words[PHRASE_MOST_WORDS];
    const size_t count = words_split(text, words, PHRASE_MOST_WORDS);
    return count > 0 ? phrases_add(phrases, words, count) : NULL;
}

const Phrase *phrases_match(const Phrases *phrases, const Word *words, size_t count,
                            size_t *length) {
    const PhraseStart *start = place_of(phrases, words->hash);
    const bool may_go_on = count > 1 && ((start->seconds & bit_of(words + 1)) != 0 ||
                                         may_skip(phrases->skippable, words + 1));
    for (const Phrase *phrase = start->longest; may_go_on && phrase != start->alone;
         phrase = phrase->next) {
        *length = length_taken(phrase, phrases->skippable, words, count);
        if (*length > 0) {
            return phrase;
        }
    }
    *length = start->alone != NULL;
    return start->alone;
}

const Phrase *phrases_find(const Phrases *phrases, const Word *word) {
    return place_of(phrases, word->hash)->alone;
}
