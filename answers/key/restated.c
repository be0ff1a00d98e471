#include "answers/key/restated.h"

#include "answers/base/text.h"
#include "answers/key/wording.h"

#include <string.h>

/* A word or a figure, such as "13B" or "2,000". */
typedef struct {
    const char *end;
    guint hash; /* whatever its case and its commas */
    bool is_figure;
    bool has_digit; /* as "int8" and "H100" have too */
    char stop;      /* the "." or "?" that ends its sentence after it; or 0 */
} Lexeme;

static bool is_letter_or_digit(const char *at) {
    return (guchar)*at < 0x80 ? g_ascii_isalnum(*at) : g_unichar_isalnum(g_utf8_get_char(at));
}

static const char *read_token(const char *at, Lexeme *token) {
    *token = (Lexeme){.is_figure = g_ascii_isdigit(*at)};
    for (; is_letter_or_digit(at) ||
           (token->is_figure && strchr(".,", *at) != NULL && *at != '\0' && g_ascii_isdigit(at[1]));
         at = text_next(at)) {
        token->has_digit |= g_ascii_isdigit(*at);
        token->hash =
            *at == ',' ? token->hash : token->hash * 31 + g_unichar_tolower(g_utf8_get_char(at));
    }
    const char *stop = at + strspn(at, ")]%\"'*_");
    const bool stops = *stop == '?' || (*stop == '.' && !g_ascii_isalnum(stop[1]));
    token->stop = (char)(stops ? *stop : '\0');
    return token->end = stops ? stop + 1 : at;
}

static GArray *tokens_of(const char *at, guint most) {
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Lexeme));
    while (*at != '\0' && tokens->len < most) {
        Lexeme token;
        const bool starts = is_letter_or_digit(at);
        at = starts ? read_token(at, &token) : text_next(at);
        g_array_append_vals(tokens, &token, starts);
    }
    return tokens;
}

static bool has_token(const GArray *tokens, const Lexeme *token) {
    for (guint i = 0; i < tokens->len; i++) {
        if (g_array_index(tokens, Lexeme, i).hash == token->hash) {
            return true;
        }
    }
    return false;
}

/* Whether the `count` tokens up to `last` end with a whole sentence of the question, in which any
 * figure may stand for any other. */
static bool ends_in_sentence(const Lexeme *last, guint count, const GArray *own) {
    enum { FEWEST_WORDS = 3 };
    guint start = 0;
    for (guint end = 0; end < own->len; end++) {
        const Lexeme *token = &g_array_index(own, Lexeme, end);
        if (token->stop == '\0' && end + 1 < own->len) {
            continue;
        }
        const guint length = end + 1 - start;
        guint same = 0;
        while (same < MIN(length, count) &&
               ((token - same)->hash == (last - same)->hash ||
                ((token - same)->has_digit && (last - same)->has_digit))) {
            same++;
        }
        if (same == length &&
            (length >= FEWEST_WORDS || length == own->len || token->stop == '?')) {
            return true;
        }
        start = end + 1;
    }
    return false;
}

/* All that a sheet may say of a question. Only some have the line that announces new figures. */
static GString *full_wording(const Key *key) {
    g_autofree char *question = wording_question(key, NULL);
    GString *wording = g_string_new(question);
    /* A step of a variant is asked as a question in which nothing varies. */
    const bool is_drawn = key->drawn != NULL && key->question->varies != NULL;
    for (guint i = 0; is_drawn && i < key->question->varies->len; i++) {
        const Given *given =
            givens_find(key->givens, ((const Vary *)key->question->varies->pdata[i])->name);
        g_autofree char *figure = given != NULL ? wording_figure(key, given) : NULL;
        text_append(wording, figure != NULL ? ". " WORDING_NEW_FIGURES " " : NULL, figure, ". ",
                    figure, NULL);
    }
    return wording;
}

/* Whether the word after `before` stands in the place of a given that the text leaves out: "oak" in
 * "a beam of oak", where the question has "a beam of steel". */
static bool replaces_a_given(const Key *key, const GArray *own, const GArray *tokens,
                             const Lexeme *before) {
    for (guint i = 0; i < key->givens->len; i++) {
        const Given *given = key->givens->pdata[i];
        const bool has_title = given->preset != NULL && given->preset->title != NULL;
        Lexeme word;
        read_token(has_title ? given->preset->title : given->written, &word);
        for (guint j = 1; !word.is_figure && j < own->len; j++) {
            const Lexeme *token = &g_array_index(own, Lexeme, j);
            if (token->hash == word.hash && token[-1].hash == before->hash &&
                !has_token(tokens, &word)) {
                return true;
            }
        }
    }
    return false;
}

const char *restated_question_end(const char *text, const Key *key, bool *has_other_figures) {
    enum { MOST_TOKENS = 400 };
    g_autoptr(GString) wording = full_wording(key);
    g_autoptr(GArray) own = tokens_of(wording->str, MOST_TOKENS);
    g_autoptr(GArray) tokens = tokens_of(text, 2 * own->len);
    const char *rest = text;
    guint count = 0;
    guint strange = 0;
    guint figures = 0;
    bool has_asked = false;
    bool has_begun = false; /* so a word with a digit is no label, as "Q3" is */
    for (guint i = 0; i < tokens->len; i++) {
        const Lexeme *token = &g_array_index(tokens, Lexeme, i);
        const bool is_known = has_token(own, token);
        count++;
        const bool is_other_figure =
            !is_known &&
            (token->is_figure ||
             (has_begun && (token->has_digit || replaces_a_given(key, own, tokens, token - 1))));
        has_begun |= is_known;
        strange += !is_known && !is_other_figure;
        figures += is_other_figure;
        const bool asks = token->stop == '?' && !has_asked && count > 3 &&
                          memchr(rest, '=', (size_t)(token->end - rest)) == NULL;
        if (2 * strange + figures <= count && (asks || ends_in_sentence(token, count, own))) {
            rest = token->end;
            *has_other_figures |= figures > 0;
            has_asked |= token->stop == '?';
            count = strange = figures = 0;
        }
    }
    rest += rest > text ? strspn(rest, "*_") : 0;
    return rest + strspn(rest, " \n");
}
