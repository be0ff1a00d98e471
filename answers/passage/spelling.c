#include "answers/passage/spelling.h"

#include "answers/base/text.h"
#include "answers/expression/parse_unit.h"
#include "answers/passage/vocabulary.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const Vocabulary *vocabulary;
    const Syntax *syntax;
    const char *text;
    const Word *words;
    size_t count;
    GString *result; /* NULL until something changes */
    uint32_t copied; /* how much of the text it covers */
} Rewriter;

static void replace(Rewriter *rewriter, size_t at, size_t length, const char *replacement) {
    if (rewriter->result == NULL) {
        rewriter->result = g_string_new("");
    }
    g_string_append_len(rewriter->result, rewriter->text + rewriter->copied,
                        rewriter->words[at].span.start - rewriter->copied);
    g_string_append(rewriter->result, replacement);
    rewriter->copied = rewriter->words[at + length - 1].span.end;
}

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

static bool unit_at(const Rewriter *rewriter, size_t at, Value *size) {
    ExpressionError error;
    return at < rewriter->count && rewriter->words[at].kind == WORD_LETTERS &&
           parse_unit_text(rewriter->text, rewriter->words[at].span, rewriter->syntax->units, size,
                           &error);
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
    return is_pointed_at || (!stands_alone && !unit_at(rewriter, at + 1, &size));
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
    replace(rewriter, at, end - at, g_string_append(digits, SPELLING_WAS_WORDS)->str);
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
    const char *before = rewriter->text + word[-1].span.start;
    return word[-1].kind == WORD_DIGITS || *before == '/' ||
           g_ascii_strncasecmp(before, "per ", 4) == 0;
}

static bool is_known_word(const Rewriter *rewriter, size_t at) {
    const Word *word = &rewriter->words[at];
    Value size;
    return unit_at(rewriter, at, &size) ||
           units_find_multiplier(rewriter->text + word->span.start, word_length(word), &size) ||
           phrases_find(rewriter->vocabulary->roles, word) != NULL;
}

static void mend_unit(Rewriter *rewriter, size_t at) {
    const Word *word = &rewriter->words[at];
    Value size;
    const bool times_unit = rewriter->syntax->symbols == NULL && at > 0 &&
                            rewriter->text[word->span.start] == '*' && word[-1].kind == WORD_DIGITS;
    if (times_unit && unit_at(rewriter, at + 1, &size) && !quantity_is_plain(&size)) { /* 14*GB */
        replace(rewriter, at, 1, " ");
    } else if (may_be_a_unit(rewriter, at) && !is_known_word(rewriter, at)) {
        const char *unit = unit_meant(rewriter, word);
        if (unit != NULL) {
            replace(rewriter, at, 1, unit);
        }
    }
}

static bool starts_number(const Rewriter *rewriter, size_t at) {
    return at < rewriter->count &&
           (rewriter->words[at].kind == WORD_DIGITS || value_at(rewriter, at) != UINT64_MAX);
}

/* Gives the number of words replaced. */
static size_t rewrite_at(Rewriter *rewriter, size_t at) {
    size_t length = 0;
    const Phrase *phrase = phrases_match(rewriter->vocabulary->rewrites, rewriter->words + at,
                                         rewriter->count - at, &length);
    if (phrase == NULL) {
        mend_unit(rewriter, at);
        return 0;
    }
    if (phrase->tags == REWRITE_NUMBER) {
        return rewrite_number(rewriter, at);
    }
    if (phrase->tags == REWRITE_SPELLING ||
        (phrase->tags == REWRITE_OPERATOR && starts_number(rewriter, at + length))) {
        replace(rewriter, at, length, phrase->text);
        return length;
    }
    return 0;
}

/* Whether `word` is "times" or, perhaps but for an s, a word of the question. */
static bool names_what_is_counted(const Rewriter *rewriter, const Word *word) {
    const char *noun = rewriter->text + word->span.start;
    const size_t length = word_length(word) - (text_lower(noun[word_length(word) - 1]) == 's');
    const char *question = rewriter->syntax->rate_question;
    for (const char *at = question; length > 1 && *at != '\0'; at += MAX(text_name_length(at), 1)) {
        const size_t other = text_name_length(at);
        const bool is_as_long = other == length || (other == length + 1 && at[length] == 's');
        if (is_as_long && g_ascii_strncasecmp(at, noun, length) == 0) {
            return true;
        }
    }
    return word->hash == words_hash("times");
}

static bool is_multiplier(const Rewriter *rewriter, size_t at) {
    const Word *word = &rewriter->words[at];
    Value factor;
    return word->kind == WORD_LETTERS &&
           ((word_length(word) == 1 && strchr("kKMGB", rewriter->text[word->span.start]) != NULL) ||
            units_find_multiplier(rewriter->text + word->span.start, word_length(word), &factor));
}

/* The parts of a rate in words, as indices of words. */
typedef struct {
    size_t noun; /* or the link, if there is no noun that is to be dropped */
    size_t link;
    size_t below; /* the digits before the time; or the time, if there are none */
    size_t time;
    bool is_counted; /* it has a unit or a noun */
} Rate;

/* rate = amount multiplier? (unit | noun)? link digits? time */
static bool find_rate(const Rewriter *rewriter, size_t amount, Rate *rate) {
    const Word *words = rewriter->words;
    const Phrases *links = rewriter->vocabulary->rate_links;
    const size_t at = amount + 1 + is_multiplier(rewriter, amount + 1);
    Value size;
    const bool has_unit = unit_at(rewriter, at, &size);
    const bool has_noun = !has_unit && words[at].kind == WORD_LETTERS &&
                          phrases_find(links, &words[at]) == NULL &&
                          names_what_is_counted(rewriter, &words[at]);
    rate->is_counted = has_unit || has_noun;
    rate->link = at + rate->is_counted;
    rate->noun = has_noun ? at : rate->link;
    size_t length = 0;
    if (rate->link == rewriter->count || (has_unit && size.dimension.seconds != 0) ||
        phrases_match(links, &words[rate->link], rewriter->count - rate->link, &length) == NULL) {
        return false;
    }
    rate->below = rate->link + length;
    rate->time =
        rate->below + (rate->below < rewriter->count && words[rate->below].kind == WORD_DIGITS);
    return unit_at(rewriter, rate->time, &size) && size.dimension.seconds == 1;
}

/* False for what the parser reads as it is, such as "21 tok/s", and for what only looks like a
 * rate: "21.4 in seconds", "at batch 8 in 7 ms". */
static bool needs_rewriting(const Rewriter *rewriter, const Rate *rate) {
    const Word *link = &rewriter->words[rate->link];
    if (link->kind == WORD_SYMBOL) {
        return rate->noun < rate->link;
    }
    if (rate->below < rate->time) {
        return rate->is_counted;
    }
    return link->hash != words_hash("in") || rate->below > rate->link + 1;
}

static bool means_one(const Word *word) {
    return word->hash == words_hash("one") || word->hash == words_hash("a") ||
           word->hash == words_hash("an");
}

/* Writes "25 cars an hour" as "25 per hour", and "a token every 47 ms" as "1 token / (47 ms)".
 * Gives the number of words that it took. */
static size_t rewrite_rate(Rewriter *rewriter, size_t amount) {
    enum { LONGEST_ONE = 3 };
    const Word *words = rewriter->words;
    const bool is_digits = words[amount].kind == WORD_DIGITS && !words[amount].in_name;
    const bool is_one =
        !is_digits && word_length(&words[amount]) <= LONGEST_ONE && means_one(&words[amount]);
    Rate rate;
    if (!(is_digits || is_one) || amount + 2 >= rewriter->count ||
        !find_rate(rewriter, amount, &rate) || !needs_rewriting(rewriter, &rate) ||
        (is_one && rate.below == rate.time)) {
        return 0;
    }
    if (is_one) {
        replace(rewriter, amount, 1, "1");
    }
    const uint32_t start = words[rate.below].span.start;
    g_autofree char *divisor =
        g_strdup_printf(rate.below < rate.time ? "/ (%.*s)" : "per %.*s",
                        (int)(words[rate.time].span.end - start), rewriter->text + start);
    replace(rewriter, rate.noun, rate.time + 1 - rate.noun, divisor);
    return rate.time + 1 - amount;
}

static GString *rewrite_all(size_t (*rewrite)(Rewriter *, size_t), Rewriter rewriter) {
    rewriter.vocabulary = vocabulary_get();
    for (size_t at = 0; at < rewriter.count;) {
        const size_t replaced = rewrite(&rewriter, at);
        at += MAX(replaced, 1);
    }
    return rewriter.result != NULL
               ? g_string_append(rewriter.result, rewriter.text + rewriter.copied)
               : NULL;
}

GString *spelling_rewrite(const char *text, const Word *words, size_t count, const Syntax *syntax) {
    return rewrite_all(rewrite_at,
                       (Rewriter){.text = text, .syntax = syntax, .words = words, .count = count});
}

GString *spelling_rewrite_rates(const char *text, const Word *words, size_t count,
                                const Syntax *syntax) {
    return rewrite_all(rewrite_rate,
                       (Rewriter){.text = text, .syntax = syntax, .words = words, .count = count});
}
