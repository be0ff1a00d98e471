/* answers/data/vocabulary.yaml, ready to look words up in. */
#ifndef ANSWERS_PASSAGE_VOCABULARY_H
#define ANSWERS_PASSAGE_VOCABULARY_H

#include "answers/base/yaml.h"
#include "answers/passage/phrases.h"

/* Why a phrase is written out again before it is read. */
typedef enum {
    REWRITE_SPELLING = 1, /* as its `text` */
    REWRITE_OPERATOR,     /* the same, but only before a number */
    REWRITE_QUESTION,     /* the same, but only at the start of a question */
    REWRITE_NUMBER,       /* as digits; its `text` is its value */
    REWRITE_NUMBER_LINK,  /* "and", "point" or "half" inside a number; its `text` says which */
} Rewrite;

/* Its plain lists of words and phrases. */
typedef enum {
    LIST_RATE_LINKS,
    LIST_ONES,
    LIST_AFFIRMING,
    LIST_OUTDOING,
    LIST_PRINTED,
    LIST_PARTS,
    LIST_SCALINGS,
    LIST_ROUNDINGS,
    LIST_OWN_ANSWER,
    LIST_FURTHER_STEPS,
    LIST_ONE_MORE,
    LIST_BOUNDS,
    LIST_COUNT
} WordList;

typedef struct {
    /* `tags` are the Roles. "Yes", "no", "n/a" and "does not fit" also have their one Role in
     * `more_tags`: as a question's choice, "yes" stands for "yep" and every other word of that
     * role. */
    const Phrases *roles;
    const Phrases *adverbs;  /* the words that may stand inside any phrase */
    const Phrases *rewrites; /* `tags` is the Rewrite */
    const Phrases *lists[LIST_COUNT];
    const YamlItem *unit_words;
    const YamlItem *latex;
    const YamlFile *file; /* that holds those two */
} Vocabulary;

/* It is loaded when it is first needed, and lasts until the program ends. */
const Vocabulary *vocabulary_get(void);
/* Whether a list has this word as an entry by itself. */
bool vocabulary_lists(WordList list, const Word *word);
/* Whether some entry of a list stands among the words [first, end). */
bool vocabulary_finds(WordList list, const Word *first, const Word *end);

#endif
