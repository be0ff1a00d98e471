/* One spelling for what people write in many ways. */
#include "answers/base/text.h"
#include "answers/passage/rewriter.h"

#include <inttypes.h>
#include <string.h>

static const char *word_as(const Rewriter *rewriter, size_t at, Rewrite rewrite) {
    const Phrase *phrase = at < rewriter->count
                               ? phrases_find(rewriter->vocabulary->rewrites, &rewriter->words[at])
                               : NULL;
    return phrase != NULL && phrase->tags == rewrite ? phrase->text : NULL;
}

/* The value of a number word, or UINT64_MAX. */
static uint64_t value_at(const Rewriter *rewriter, size_t at) {
    const char *digits = word_as(rewriter, at, REWRITE_NUMBER);
    return digits != NULL ? g_ascii_strtoull(digits, NULL, 10) : UINT64_MAX;
}

/* How many words `link` takes here; 0 if it is not here. */
static size_t link_length(const Rewriter *rewriter, size_t at, const char *link) {
    if (at >= rewriter->count) {
        return 0;
    }
    size_t length = 0;
    const Phrase *phrase = phrases_match(rewriter->vocabulary->rewrites, rewriter->words + at,
                                         rewriter->count - at, &length);
    const bool is_link =
        phrase != NULL && phrase->tags == REWRITE_NUMBER_LINK && strcmp(phrase->text, link) == 0;
    return is_link ? length : 0;
}

/* Reads "one hundred and forty" or "twenty-one thousand", and gives the index of the next word. */
static size_t read_whole_number(const Rewriter *rewriter, size_t at, uint64_t *number) {
    /* In "a hundred" the "a" is 1; in "14 billion" the word is left for the parser. */
    const bool implies_one =
        value_at(rewriter, at) >= 100 && at > 0 && rewriter->words[at - 1].hash == words_hash("a");
    uint64_t group = implies_one ? 1 : 0; /* the part below the last "thousand" or "million" */
    uint64_t room = 100;              /* the next word must be less than this, or else multiply */
    uint64_t last_scale = UINT64_MAX; /* the last "thousand" or "million" */
    for (*number = 0;; at++) {
        const bool after_scale = room == 100 && *number + group > 0;
        at += after_scale && link_length(rewriter, at, "and") > 0 &&
              value_at(rewriter, at + 1) < room;
        const uint64_t value = value_at(rewriter, at);
        if (value < room) {
            group += value;
            room = value >= 20 ? 10 : 0;
        } else if (value == 100 && group > 0 && group < 100) {
            group *= value;
            room = 100;
        } else if (value > 100 && value < last_scale && group > 0) {
            *number += group * value;
            last_scale = value;
            group = 0;
            room = 100;
        } else {
            *number += group;
            return at;
        }
    }
}

/* "One" is a number in "one GiB" and in "just one", but not in "this one is real". */
static bool is_pronoun(const Rewriter *rewriter, size_t at) {
    enum { SHORT_ANSWER = 2 };
    Value size;
    const bool stands_alone = at < SHORT_ANSWER && (at + 1 == rewriter->count ||
                                                    rewriter->words[at + 1].kind == WORD_SYMBOL);
    const Phrase *before =
        at > 0 ? phrases_find(rewriter->vocabulary->roles, &rewriter->words[at - 1]) : NULL;
    const bool is_pointed_at =
        before != NULL && (before->tags & (ROLE(SUBJECT) | ROLE(DENIAL))) != 0;
    return is_pointed_at || (!stands_alone && !rewriter_unit_at(rewriter, at + 1, &size));
}

/* Writes "three and a half" as 3.5. Gives the number of words replaced. */
static size_t rewrite_number(Rewriter *rewriter, size_t at) {
    uint64_t number = 0;
    size_t end = read_whole_number(rewriter, at, &number);
    g_autoptr(GString) digits = g_string_new("");
    g_string_printf(digits, "%" PRIu64, number);
    if (link_length(rewriter, end, "half") > 0) {
        g_string_append(digits, ".5");
        end += link_length(rewriter, end, "half");
    } else if (link_length(rewriter, end, "point") > 0 && value_at(rewriter, end + 1) < 100) {
        g_string_append_c(digits, '.');
        for (end++; value_at(rewriter, end) < 10 || digits->str[digits->len - 1] == '.'; end++) {
            g_string_append(digits, word_as(rewriter, end, REWRITE_NUMBER));
        }
    }
    if (end == at || (end == at + 1 && number == 1 && is_pronoun(rewriter, at))) {
        return 0;
    }
    rewriter_replace(rewriter, at, end - at, g_string_append(digits, SPELLING_WAS_WORDS)->str);
    return end - at;
}

/* The unit that a misspelt word must mean. NULL for "gigibytes", which could be either family. */
static const char *unit_meant(const Rewriter *rewriter, const Word *word) {
    const YamlItem *units = rewriter->vocabulary->unit_words;
    const char *meant = NULL;
    for (size_t i = 0; i < yaml_count(units); i++) {
        const char *unit = yaml_at(units, i)->text;
        if (!text_is_one_slip(rewriter->text + word->span.start, word_length(word), unit)) {
            continue;
        }
        if (meant != NULL && strncmp(meant, unit, MIN(strlen(meant), strlen(unit)) - 1) != 0) {
            return NULL;
        }
        meant = unit;
    }
    return meant;
}

static bool may_be_a_unit(const Rewriter *rewriter, size_t at) {
    enum { SHORTEST = 4 };
    const Word *word = &rewriter->words[at];
    if (at == 0 || word->kind != WORD_LETTERS || word_length(word) < SHORTEST) {
        return false;
    }
    return word[-1].kind == WORD_DIGITS || word[-1].hash == words_hash("/") ||
           (word[-1].hash == words_hash("per") && rewriter->text[word[-1].span.end] == ' ');
}

static bool is_known_word(const Rewriter *rewriter, size_t at) {
    const Word *word = &rewriter->words[at];
    Value size;
    return phrases_find(rewriter->vocabulary->roles, word) != NULL ||
           units_find_multiplier(rewriter->text + word->span.start, word_length(word), &size) ||
           units_find(rewriter->syntax->units, rewriter->text + word->span.start,
                      word_length(word)) != NULL;
}

static void mend_unit(Rewriter *rewriter, size_t at) {
    const Word *word = &rewriter->words[at];
    Value size;
    const bool times_unit = word->hash == words_hash("*") && rewriter->syntax->symbols == NULL &&
                            at > 0 && word[-1].kind == WORD_DIGITS;
    if (times_unit && rewriter_unit_at(rewriter, at + 1, &size) &&
        !quantity_is_plain(&size)) { /* 14*GB */
        rewriter_replace(rewriter, at, 1, " ");
    } else if (may_be_a_unit(rewriter, at) && !is_known_word(rewriter, at)) {
        const char *unit = unit_meant(rewriter, word);
        if (unit != NULL) {
            rewriter_replace(rewriter, at, 1, unit);
        }
    }
}

static bool starts_number(const Rewriter *rewriter, size_t at) {
    return at < rewriter->count &&
           (rewriter->words[at].kind == WORD_DIGITS || value_at(rewriter, at) != UINT64_MAX);
}

/* True for "so isn't that plausible?". With a subject before it, or without its question mark,
 * "isn't that plausible" means that it is not very plausible. */
static bool starts_question(const Rewriter *rewriter, size_t at) {
    const Word *word = &rewriter->words[at];
    const Roles may_precede = PASSAGE_PUNCTUATION | ROLE(COLON) | ROLE(JOINS) | ROLE(CONCLUDES) |
                              ROLE(CONTRASTS) | ROLE(CORRECTS);
    const Phrase *before = at > 0 ? phrases_find(rewriter->vocabulary->roles, word - 1) : NULL;
    const bool opens_clause = at == 0 || (before != NULL && (before->tags & may_precede) != 0);
    return opens_clause && strchr(rewriter->text + word->span.end, '?') != NULL;
}

static size_t rewrite_phrase(Rewriter *rewriter, size_t at) {
    const Phrases *rewrites = rewriter->vocabulary->rewrites;
    const Word *word = &rewriter->words[at];
    size_t length = 0;
    const Phrase *phrase = phrases_may_start(rewrites, word)
                               ? phrases_match(rewrites, word, rewriter->count - at, &length)
                               : NULL;
    if (phrase != NULL && phrase->tags == REWRITE_QUESTION && !starts_question(rewriter, at)) {
        phrase = phrases_match(rewrites, word, 1, &length);
    }
    if (phrase == NULL) {
        mend_unit(rewriter, at);
        return 0;
    }
    if (phrase->tags == REWRITE_NUMBER) {
        return rewrite_number(rewriter, at);
    }
    if (phrase->tags == REWRITE_SPELLING || phrase->tags == REWRITE_QUESTION ||
        (phrase->tags == REWRITE_OPERATOR && starts_number(rewriter, at + length))) {
        rewriter_replace(rewriter, at, length, phrase->text);
        return length;
    }
    return 0;
}

GString *spelling_rewrite(const Passage *passage) {
    return rewriter_run(rewrite_phrase, passage);
}
