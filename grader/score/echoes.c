#include "grader/score/echoes.h"

#include "answers/base/text.h"
#include "answers/key/wording.h"
#include "answers/passage/parts.h"
#include "grader/outline/phrasing.h"

#include <string.h>

/* A word or a figure, such as "13B" or "2,000". */
typedef struct {
    const char *end;
    guint hash; /* whatever its case and its commas */
    bool is_figure;
    char stop; /* the "." or "?" that ends its sentence after it; or 0 */
} Lexeme;

static bool is_letter_or_digit(const char *at) {
    return (guchar)*at < 0x80 ? g_ascii_isalnum(*at) : g_unichar_isalnum(g_utf8_get_char(at));
}

static const char *read_token(const char *at, Lexeme *token) {
    *token = (Lexeme){.is_figure = g_ascii_isdigit(*at)};
    for (; is_letter_or_digit(at) ||
           (token->is_figure && strchr(".,", *at) != NULL && *at != '\0' && g_ascii_isdigit(at[1]));
         at = text_next(at)) {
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
                ((token - same)->is_figure && (last - same)->is_figure))) {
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
    for (guint i = 0; key->variant[0] != '\0' && i < key->question->varies->len; i++) {
        const Given *given =
            givens_find(key->givens, ((const Vary *)key->question->varies->pdata[i])->name);
        g_autofree char *figure = given != NULL ? wording_figure(key, given) : NULL;
        text_append(wording, figure != NULL ? ". " WORDING_NEW_FIGURES " " : NULL, figure, ". ",
                    figure, NULL);
    }
    return wording;
}

/* What follows the restated question. That goes as far as a sentence of the drill's, or a question
 * mark, with mostly the question's words before it. */
static const char *after_question(const char *text, const Key *key, bool *has_other_figures) {
    enum { MOST_TOKENS = 400 };
    g_autoptr(GString) wording = full_wording(key);
    g_autoptr(GArray) own = tokens_of(wording->str, MOST_TOKENS);
    g_autoptr(GArray) tokens = tokens_of(text, 2 * own->len);
    const char *rest = text;
    guint count = 0;
    guint strange = 0;
    guint figures = 0;
    bool has_asked = false;
    for (guint i = 0; i < tokens->len; i++) {
        const Lexeme *token = &g_array_index(tokens, Lexeme, i);
        const bool is_known = has_token(own, token);
        count++;
        strange += !is_known && !token->is_figure;
        figures += !is_known && token->is_figure;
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

/* Adds only a text's letters and digits. It may be NULL. */
static void add_essence(GString *essence, const char *text, size_t length) {
    for (size_t i = 0; text != NULL && i < length && text[i] != '\0'; i++) {
        if (g_ascii_isalnum(text[i]) || (guchar)text[i] >= 0x80) {
            g_string_append_c(essence, text_lower(text[i]));
        }
    }
}

/* The lines of `text` that are not in `essence`. A short one must go on from the line before. */
static char *lines_not_in(const char *text, const GString *essence) {
    enum { FEWEST_LETTERS = 10 };
    GString *left = g_string_new("");
    g_autoptr(GString) line = g_string_new("");
    const char *next = ""; /* in the essence */
    for (size_t length = 0; *text != '\0'; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        add_essence(g_string_truncate(line, 0), text, length);
        const char *found = line->len >= FEWEST_LETTERS ? strstr(essence->str, line->str) : NULL;
        found = line->len > 0 && g_str_has_prefix(next, line->str) ? next : found;
        next = found != NULL ? found + line->len : "";
        if (found == NULL) {
            g_string_append_len(g_string_append(left, left->len > 0 ? "\n" : ""), text,
                                (gssize)length);
        }
    }
    return g_string_free(left, FALSE);
}

char *echoes_own_lines(const char *text, KeyPicker *picker, const Student *student,
                       const Question *first) {
    enum { MOST_PARTS = 4 };
    const Drill *drill = key_set_drill(picker->key_set);
    g_autoptr(GString) essence = g_string_new("");
    add_essence(essence, drill->intro, SIZE_MAX);
    add_essence(essence, drill->closing, SIZE_MAX);
    for (size_t i = first->index; i < MIN(first->index + MOST_PARTS, drill->questions->len); i++) {
        const Question *question = drill_question(drill, i);
        g_autoptr(Key) key = key_picker_for_student(picker, student, question);
        g_autofree char *wording = wording_question(key, NULL);
        add_essence(essence, question->part->intro, SIZE_MAX);
        add_essence(essence, wording, SIZE_MAX);
    }
    return lines_not_in(text, essence);
}

static void remove_question(const Key *key, Answer *answer) {
    bool has_other_figures = false;
    const char *rest = after_question(answer->text, key, &has_other_figures);
    rest = phrasing_is(PHRASING_LEAD_IN, rest) ? "" : rest;
    if (has_other_figures && rest[0] == '\0') {
        answer->trouble = TROUBLE_MISQUOTED;
        return;
    }
    answer->text = rest;
    answer->found->caveat =
        MAX(answer->found->caveat, has_other_figures ? CAVEAT_MISQUOTED : CAVEAT_NONE);
}

static void remove_closing(const Class *class, Answer *answer) {
    g_autoptr(GString) essence = g_string_new("");
    add_essence(essence, class->drill->closing, SIZE_MAX);
    g_autofree char *left = lines_not_in(answer->text, essence);
    answer->text = class_keep(class, left);
}

static void trim(const Class *class, KeyPicker *picker, const Student *student,
                 const Question *question, Answer *answer) {
    /* One that is too long was cut off when it was read, so it must stay too long to be marked. */
    if (answer->found == NULL || answer->trouble != TROUBLE_NONE ||
        strlen(answer->text) > PASSAGE_LONGEST) {
        return;
    }
    if (answer->found->may_restate) {
        g_autoptr(Key) key = key_picker_for_student(picker, student, question);
        remove_question(key, answer);
    }
    if (answer->found->is_last && class->drill->closing != NULL) {
        remove_closing(class, answer);
    }
}

void echoes_remove(Class *class, KeyPicker *picker, Student *student) {
    for (guint i = 0; i < class->drill->questions->len; i++) {
        trim(class, picker, student, drill_question(class->drill, i), &student->answers[i]);
    }
}

const char *echoes_own_words(const Class *class, KeyPicker *picker, const Student *student,
                             const Question *question, const Answer *answer) {
    if (answer->found == NULL) {
        return answer->text;
    }
    Found found = *answer->found;
    Answer copy = *answer;
    copy.found = &found;
    trim(class, picker, student, question, &copy);
    return copy.trouble == TROUBLE_MISQUOTED ? "" : copy.text;
}
