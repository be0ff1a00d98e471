/* The parts that passage_read cuts an answer into: words, numbers and clauses. */
#ifndef ANSWERS_PASSAGE_PARTS_H
#define ANSWERS_PASSAGE_PARTS_H

#include "answers/passage/figure.h"
#include "answers/passage/words.h"

enum {
    PASSAGE_LONGEST = 8000, /* bytes of an answer */
    PASSAGE_MOST_WORDS = 4000,
    PASSAGE_MOST_NUMBERS = 400,
};

/* A number with its unit, or a whole sum of them: "14 GB", "300/14 tok/s". */
typedef struct {
    Span span;
    unsigned first; /* its words are [first, end) */
    unsigned end;
    Tree tree;    /* as it was parsed; the passage owns its nodes */
    double value; /* in base units */
    double typed; /* without its unit: 14 for "14 GB" */
    double slack; /* half of its last digit, as a share of it; 0 for one digit, or a sum */
    Dimension dimension;
    bool has_dimension;
    bool may_be_rate; /* its "flops" may be a count, or so many a second */
    bool has_unit;    /* which may be a thing counted, or percent */
    bool written;     /* one number, not a sum */
    bool is_whole;    /* as it was typed */
    bool spelled;     /* in words */
    bool broken;      /* it cannot be computed, and its value means nothing */
} Number;

/* One of the numbers that a Number is made of, without its unit. */
typedef struct {
    double typed;
    Span span;
    unsigned number; /* an index */
} Term;

/* The words from one comma, bracket, full stop or conjunction to the next. */
typedef struct {
    unsigned first; /* its words are [first, end) */
    unsigned end;
    unsigned sentence;
    Roles opener; /* of the words that start it: ", so" */
    Roles holds;  /* of all its words */
    /* SUPPORTS, SUPPOSES or REMARKS if it is inside such a part of its sentence; OPEN if it is in
     * brackets. */
    Roles within;
    bool has_prose; /* a word that is no number, n/a, filler or punctuation */
} Clause;

/* It is large, and meant for the stack. */
typedef struct {
    const char *written; /* the answer as it came, with its markup */
    GString *text;
    Syntax syntax; /* of its numbers */
    unsigned word_count;
    unsigned number_count;
    unsigned term_count;
    unsigned clause_count;
    Word words[PASSAGE_MOST_WORDS + 1]; /* the last shows that there are too many */
    Number numbers[PASSAGE_MOST_NUMBERS];
    Term terms[PASSAGE_MOST_NUMBERS];
    Clause clauses[PASSAGE_MOST_WORDS];
} Passage;

/* All the roles of the words [first, end). */
static inline Roles passage_roles(const Passage *passage, unsigned first, unsigned end) {
    Roles roles = 0;
    for (unsigned at = first; at < end; at++) {
        roles |= passage->words[at].roles;
    }
    return roles;
}

/* Whether each of the words [first, end) has one of these roles. */
static inline bool passage_has_only(const Passage *passage, unsigned first, unsigned end,
                                    Roles roles) {
    while (first < end && word_is(&passage->words[first], roles)) {
        first++;
    }
    return first >= end;
}

/* Whether there is a word at `at`, and it has one of these roles. Here and below, `at` may be the
 * place before the first word, 0U - 1. */
static inline bool passage_word_is(const Passage *passage, unsigned at, Roles roles) {
    return at < passage->word_count && word_is(&passage->words[at], roles);
}

/* Whether there is a word at `at`, and it is `word`, which is in small letters. */
static inline bool passage_word_says(const Passage *passage, unsigned at, const char *word) {
    return at < passage->word_count && passage->words[at].hash == words_hash(word);
}

/* The text from a word on. */
static inline const char *passage_text(const Passage *passage, const Word *word) {
    return passage->text->str + word->span.start;
}

/* Whether there is a word at `at`, and it is this sign. */
static inline bool passage_has_sign(const Passage *passage, unsigned at, char sign) {
    return at < passage->word_count && *passage_text(passage, &passage->words[at]) == sign;
}

/* Whether there is a word at `at`, and it is no part of a number. */
static inline bool passage_word_is_free(const Passage *passage, unsigned at) {
    return at < passage->word_count && passage->words[at].number < 0;
}

/* The roles of words that say nothing by themselves. */
#define PASSAGE_IDLE (ROLE(FILLER) | ROLE(ADVERB) | ROLE(IS) | ROLE(COLON))
#define PASSAGE_PUNCTUATION (ROLE(STOP) | ROLE(PAUSE) | ROLE(OPEN) | ROLE(CLOSE))

#endif
