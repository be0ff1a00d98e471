#include "answers/base/text.h"

#include "answers/base/lent.h"

#include <pthread.h>
#include <stdint.h>
#include <string.h>

size_t text_wide_space(const char *text) {
    const gunichar c = g_utf8_get_char_validated(text, -1);
    const bool invisible = c == 0x200B || c == 0xFEFF;
    return invisible || (g_unichar_validate(c) && g_unichar_isspace(c))
               ? (size_t)g_unichar_to_utf8(c, NULL)
               : 0;
}

void text_trim(const char **start, const char **end) {
    for (size_t length = 0; *start < *end && (length = text_space(*start)) > 0;) {
        *start += length;
    }
    while (*start < *end) {
        const char *last = *end - 1;
        while (last > *start && ((guchar)*last & 0xC0) == 0x80) {
            last--;
        }
        if (text_space(last) == 0) {
            break;
        }
        *end = last;
    }
}

const char *text_intern(const char *text) {
    static GStringChunk *names = NULL;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    names = names != NULL ? names : g_string_chunk_new(4096);
    const char *interned = text != NULL ? g_string_chunk_insert_const(names, text) : NULL;
    pthread_mutex_unlock(&lock);
    return interned;
}

/* Nothing joins with the character before an ASCII one, so a piece ends there if it can. */
static const char *end_of_piece(const char *text) {
    enum { SHORTEST_PIECE = 64, LONGEST_PIECE = 256 }; /* bytes */
    const char *end = text;
    while (*end != '\0' && end - text < LONGEST_PIECE &&
           (end - text < SHORTEST_PIECE || (guchar)*end >= 0x80)) {
        end = text_next(end);
    }
    return end;
}

char *text_normalize(const char *text, GNormalizeMode mode) {
    GString *normal = g_string_new("");
    while (*text != '\0') {
        const char *end = end_of_piece(text);
        g_autofree char *piece = g_utf8_normalize(text, end - text, mode);
        g_string_append(normal, piece);
        text = end;
    }
    return g_string_free(normal, FALSE);
}

char *text_fold(const char *name) {
    const char *end = name + strlen(name);
    text_trim(&name, &end);
    if (g_str_is_ascii(name)) {
        return g_ascii_strdown(name, end - name);
    }
    g_autofree char *valid = g_utf8_make_valid(name, end - name);
    if (end - name > TEXT_LONGEST_NAME) {
        return g_ascii_strdown(valid, -1);
    }
    g_autofree char *normal = text_normalize(valid, G_NORMALIZE_NFKC);
    return g_utf8_casefold(normal, -1);
}

static bool is_printable_ascii(char c) {
    return c >= ' ' && c <= '~';
}

/* The first byte in [at, end) that is not printable ASCII; else `end`. The compiler tests a whole
 * block at once. */
static const char *skip_printable_ascii(const char *at, const char *end) {
    enum { BLOCK = 16 };
    for (; end - at >= BLOCK; at += BLOCK) {
        uint8_t others = 0;
        for (size_t i = 0; i < BLOCK; i++) {
            others |= !is_printable_ascii(at[i]);
        }
        if (others != 0) {
            break;
        }
    }
    while (at < end && is_printable_ascii(*at)) {
        at++;
    }
    return at;
}

/* Whether a character could steer a terminal, or is none at all. */
static bool steers(gunichar c) {
    const bool reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return !g_unichar_validate(c) || g_unichar_iscntrl(c) || reorders;
}

bool text_is_safe(const char *text, bool keep_lines) {
    const char *end = text + strlen(text);
    for (const char *at = text; (at = skip_printable_ascii(at, end)) < end; at = text_next(at)) {
        if (*at == '\n' ? !keep_lines : steers(g_utf8_get_char_validated(at, -1))) {
            return false;
        }
    }
    return true;
}

char *text_safe(const char *text, bool keep_lines) {
    if (text_is_safe(text, keep_lines)) {
        return g_strdup(text);
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_sized_new(strlen(valid));
    for (const char *at = valid; *at != '\0'; at = text_next(at)) {
        const gunichar c = g_utf8_get_char(at);
        if (c == '\n' || c == '\t' || c == '\r') {
            g_string_append_c(safe, c == '\n' && keep_lines ? '\n' : ' ');
        } else if (steers(c)) {
            g_string_append_printf(safe, "<U+%04X>", c);
        } else {
            g_string_append_unichar(safe, c);
        }
    }
    return g_string_free(safe, FALSE);
}

char *text_brief(const char *text, long width) {
    enum { LONGEST_CHARACTER = 4 };
    g_autofree char *head = g_strndup(text, (size_t)(width + 1) * LONGEST_CHARACTER);
    g_autofree char *safe = text_safe(head, false);
    if (g_utf8_strlen(safe, -1) <= width) {
        return g_steal_pointer(&safe);
    }
    *g_utf8_offset_to_pointer(safe, width - 1) = '\0';
    return g_strconcat(safe, "…", NULL);
}

static size_t character_width(gunichar c) {
    if (g_unichar_iszerowidth(c)) {
        return 0;
    }
    return g_unichar_iswide(c) ? 2 : 1;
}

size_t text_width(const char *text, size_t length) {
    const char *end = text + length;
    size_t width = length;
    for (const char *at = text; (at = skip_printable_ascii(at, end)) < end; at = text_next(at)) {
        width += character_width(g_utf8_get_char(at));
        width -= (size_t)(MIN(text_next(at), end) - at);
    }
    return width;
}

bool text_has_word(const char *text, const char *word) {
    for (const char *at = text; word[0] != '\0' && (at = strstr(at, word)) != NULL; at++) {
        if ((at == text || !g_ascii_isalnum(at[-1])) && !g_ascii_isalnum(at[strlen(word)])) {
            return true;
        }
    }
    return false;
}

char *text_join(const GPtrArray *strings, const char *last) {
    GString *text = g_string_new("");
    for (guint i = 0; i < strings->len; i++) {
        if (i > 0 && i + 1 == strings->len) {
            g_string_append_printf(text, " %s ", last);
        } else if (i > 0) {
            g_string_append(text, ", ");
        }
        g_string_append(text, strings->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

char *text_join_first(const GPtrArray *first, size_t count) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_autofree char *more = g_strdup_printf("%zu more", count - first->len);
    g_ptr_array_extend(all, lent(first), NULL, NULL);
    if (count > first->len) {
        g_ptr_array_add(all, more);
    }
    return text_join(all, "and");
}

enum { LONGEST_GUESS = 48 };

static bool same_letter(char a, char b) {
    return text_lower(a) == text_lower(b);
}

/* Edits between two short words; swapping neighbours is one edit. */
static size_t edit_distance(const char *a, size_t rows, const char *b, size_t columns) {
    size_t cost[LONGEST_GUESS + 1][LONGEST_GUESS + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const size_t change = same_letter(a[i - 1], b[j - 1]) ? 0 : 1;
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + change);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[rows][columns];
}

bool text_is_one_slip(const char *typed, size_t length, const char *word) {
    if (!same_letter(*typed, *word)) {
        return false;
    }
    size_t other = strlen(word);
    for (; length > 0 && other > 0 && same_letter(*typed, *word); length--, other--) {
        typed++;
        word++;
    }
    for (; length > 0 && other > 0 && same_letter(typed[length - 1], word[other - 1]); length--) {
        other--;
    }
    return MAX(length, other) == 1 ||
           (length == 2 && other == 2 && same_letter(typed[0], word[1]) &&
            same_letter(typed[1], word[0]));
}

void text_consider(Suggestion *guess, const char *candidate) {
    const size_t length = strlen(guess->word);
    const size_t other = strlen(candidate);
    if (length > LONGEST_GUESS || other > LONGEST_GUESS || strcmp(guess->word, candidate) == 0) {
        return;
    }
    const size_t distance = edit_distance(guess->word, length, candidate, other);
    const bool close =
        distance <= (length + 2) / 3 || (length > 2 && strstr(candidate, guess->word) != NULL);
    if (close && (guess->best == NULL || distance < guess->distance ||
                  (distance == guess->distance && strcmp(candidate, guess->best) < 0))) {
        guess->best = candidate;
        guess->distance = distance;
    }
}

char *text_suggestion(const Suggestion *guess) {
    return guess->best != NULL ? g_strdup_printf("; did you mean '%s'?", guess->best)
                               : g_strdup("");
}

void text_append(GString *text, ...) {
    va_list pieces;
    va_start(pieces, text);
    for (const char *piece = NULL; (piece = va_arg(pieces, const char *)) != NULL;) {
        if (*piece != '\0') {
            text_add(text, piece, strlen(piece));
        }
    }
    va_end(pieces);
}
