/* A set of phrases, in which the longest one at some place in a text is found quickly. */
#ifndef ANSWERS_PASSAGE_PHRASES_H
#define ANSWERS_PASSAGE_PHRASES_H

#include "answers/passage/words.h"

enum { PHRASE_MOST_WORDS = 48 };

typedef struct Phrase Phrase;
struct Phrase {
    /* What it means is up to whoever adds it. All of these start as zero. */
    uint64_t tags;
    unsigned more_tags;
    const char *text;

    Phrase *next; /* with the same first word, and no longer */
    size_t length;
    uint64_t words[];
};

enum { PHRASES_SIEVE = 4096 };

typedef struct PhraseStart PhraseStart;

typedef struct Phrases Phrases;
struct Phrases {
    uint64_t sieve[PHRASES_SIEVE / 64]; /* a bit for each first word */
    PhraseStart *starts;                /* a hash table, by first word */
    size_t room;                        /* a power of two */
    size_t count;
    const Phrases *skippable;
};

/* A word in `skippable`, which may be NULL, may stand in the middle of a phrase in the text. */
Phrases *phrases_new(const Phrases *skippable);
void phrases_free(Phrases *phrases);

/* The phrase made of these words, one or more, which is added if it is new. */
Phrase *phrases_add(Phrases *phrases, const Word *words, size_t count);
/* The same for a text; NULL if it has no word. */
Phrase *phrases_add_text(Phrases *phrases, const char *text);

/* False for nearly every word that starts none of them. */
static inline bool phrases_may_start(const Phrases *phrases, const Word *word) {
    return (phrases->sieve[word->hash % PHRASES_SIEVE / 64] >> word->hash % 64 & 1) != 0;
}

/* The longest phrase that the `count` words start with, or NULL. Sets `*length` to the number of
 * words that it takes. */
const Phrase *phrases_match(const Phrases *phrases, const Word *words, size_t count,
                            size_t *length);
/* The phrase that is just this word, or NULL. */
const Phrase *phrases_find(const Phrases *phrases, const Word *word);

#endif
