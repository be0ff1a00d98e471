/* Users' text: comparing names, measuring it, and making it safe to show. */
#ifndef ANSWERS_BASE_TEXT_H
#define ANSWERS_BASE_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { TEXT_LONGEST_NAME = 1000 };

/* The character after the one at `at`, in valid UTF-8. GLib's macro casts const away. */
static inline const char *text_next(const char *at) {
    return at + g_utf8_skip[(guchar)*at];
}

/* The length in bytes of the space that `text` starts with, of any kind; 0 if there is none. */
size_t text_wide_space(const char *text);
static inline size_t text_space(const char *text) {
    if ((guchar)text[0] >= 0x80) {
        return text_wide_space(text);
    }
    return g_ascii_isspace(text[0]) ? 1 : 0;
}

/* How many letters, digits and underscores `text` starts with. */
static inline size_t text_name_length(const char *text) {
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

/* g_ascii_tolower, without the cost of a call. */
static inline char text_lower(char c) {
    return (char)(g_ascii_isupper(c) ? c + ('a' - 'A') : c);
}
/* Whether two short texts, such as ids, are the same. For those it is quicker than strcmp. */
static inline bool text_is_same(const char *one, const char *other) {
    while (*one == *other && *one != '\0') {
        one++;
        other++;
    }
    return *one == *other;
}
/* Narrows [*start, *end) to leave out spaces at both ends. */
void text_trim(const char **start, const char **end);
/* The one lasting copy of `text`, so that equal names are equal pointers; NULL for NULL. GLib's
 * g_intern_string takes memory that grows with the square of the number of names. */
const char *text_intern(const char *text);
/* Valid UTF-8 in a normal form. GLib takes time that grows with the square of a run of accents, so
 * it is given a short piece at a time. The caller frees it. */
char *text_normalize(const char *text, GNormalizeMode mode);
/* A name in the form in which names are compared: trimmed, normalised and in one case. A text of
 * more than TEXT_LONGEST_NAME bytes is no name, and only has its ASCII letters put in one case. */
char *text_fold(const char *name);
/* `text` as valid UTF-8 with control characters spelled out, so that it cannot steer a terminal.
 * Line breaks are kept only if `keep_lines`. */
char *text_safe(const char *text, bool keep_lines);
/* True if that would change nothing. */
bool text_is_safe(const char *text, bool keep_lines);
/* As text_safe on one line, cut to at most `width` characters. */
char *text_brief(const char *text, long width);
/* Terminal columns taken by the first `length` bytes of valid UTF-8. */
size_t text_width(const char *text, size_t length);

/* g_string_append_len, without the cost of a call while there is room. */
static inline void text_add(GString *text, const char *more, size_t length) {
    if (text->len + length < text->allocated_len) {
        memcpy(text->str + text->len, more, length);
        text->len += length;
        text->str[text->len] = '\0';
    } else {
        g_string_append_len(text, more, (gssize)length);
    }
}
/* Appends strings up to a NULL. It takes a fifth of the time of g_string_append_printf. */
void text_append(GString *text, ...) G_GNUC_NULL_TERMINATED;

/* Whether `word` stands in `text` with no letter or digit next to it. */
bool text_has_word(const char *text, const char *word);

/* The strings as "a, b or c", with `last` before the last one. */
char *text_join(const GPtrArray *strings, const char *last);
/* "a, b and 3 more", from the first two of five. */
char *text_join_first(const GPtrArray *first, size_t count);

/* Whether the `length` bytes of `typed` are `word` but for one slip after the first letter: one
 * letter wrong, missing or added, or two swapped. Letter case makes no difference. */
bool text_is_one_slip(const char *typed, size_t length, const char *word);

/* Finds the candidate that a misspelt word most resembles. */
typedef struct {
    const char *word;
    const char *best; /* NULL while nothing is close */
    size_t distance;
} Suggestion;

void text_consider(Suggestion *guess, const char *candidate);
/* "; did you mean 'x'?", or nothing. The caller frees it. */
char *text_suggestion(const Suggestion *guess);

#endif
