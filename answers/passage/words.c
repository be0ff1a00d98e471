#include "answers/passage/words.h"

#include "answers/base/text.h"

static gunichar char_at(const char *at) {
    return (guchar)*at < 0x80 ? (gunichar)*at : g_utf8_get_char(at);
}

static inline bool is_letter(gunichar c) {
    return c < 0x80 ? g_ascii_isalpha(c) : g_unichar_isalpha(c) || g_unichar_ismark(c);
}

static bool is_apostrophe(gunichar c) {
    return c == '\'' || c == 0x2019;
}

static bool is_quote(gunichar c) {
    return is_apostrophe(c) || c == '"' || c == 0x2018 || c == 0x201C || c == 0x201D;
}

/* letters = letter (letter | digit | apostrophe letter)* */
static const char *take_letters(const char *at, Word *word) {
    for (;; at = text_next(at)) {
        uint64_t hash = word->hash;
        for (; g_ascii_islower(*at); at++) {
            hash = words_add_to_hash(hash, (gunichar)*at);
        }
        word->hash = hash;
        const gunichar c = char_at(at);
        if (g_ascii_isdigit(*at)) {
            word->in_name = true;
        } else if (is_apostrophe(c) && is_letter(char_at(text_next(at)))) {
            continue;
        } else if (!is_letter(c)) {
            return at;
        }
        word->hash = words_add_to_hash(word->hash,
                                       c < 0x80 ? (gunichar)text_lower(*at) : g_unichar_tolower(c));
    }
}

/* digits = digit+ (("." | ",") digit+)* */
static const char *take_digits(const char *at, Word *word) {
    for (; g_ascii_isdigit(*at) || ((*at == '.' || *at == ',') && g_ascii_isdigit(at[1])); at++) {
        word->hash = words_add_to_hash(word->hash, (gunichar)*at);
    }
    return at;
}

static const char *take_word(const char *at, Word *word) {
    const gunichar c = char_at(at);
    if (g_ascii_isdigit(*at)) {
        word->kind = WORD_DIGITS;
        return take_digits(at, word);
    }
    if (is_letter(c)) {
        word->kind = WORD_LETTERS;
        return take_letters(at, word);
    }
    word->kind = WORD_SYMBOL;
    word->hash = words_add_to_hash(word->hash, c);
    return text_next(at);
}

/* The hyphen of "near-peak", "16-bit" or "Llama-3", but not that of "20-22". */
static bool is_joining(const char *at, const Word *previous) {
    if ((*at != '-' && *at != '_') || previous == NULL || previous->kind == WORD_SYMBOL) {
        return false;
    }
    const bool after_name = previous->kind == WORD_LETTERS || previous->in_name;
    return is_letter(char_at(at + 1)) || (after_name && g_ascii_isdigit(at[1]));
}

/* True for a space or a quote. A line break is a word. */
static bool is_gap(const char *at) {
    return !g_ascii_isalnum(*at) && ((*at != '\n' && text_space(at) > 0) || is_quote(char_at(at)));
}

size_t words_split(const char *text, Word *words, size_t room) {
    size_t count = 0;
    const Word *previous = NULL; /* if it touches the next */
    bool hyphenated = false;
    for (const char *at = text; *at != '\0' && count < room;) {
        if (*at == ' ') {
            previous = NULL;
            at++;
        } else if (is_gap(at)) {
            previous = NULL;
            at = text_next(at);
        } else if (is_joining(at, previous)) {
            hyphenated = true;
            at++;
        } else {
            Word *word = &words[count++];
            *word = (Word){.hash = WORDS_EMPTY_HASH,
                           .span.start = (uint32_t)(at - text),
                           .attached = previous != NULL,
                           .hyphenated = hyphenated,
                           .number = -1};
            at = take_word(at, word);
            word->span.end = (uint32_t)(at - text);
            word->in_name |= hyphenated && word->kind == WORD_DIGITS;
            hyphenated = false;
            previous = word;
        }
    }
    return count;
}
