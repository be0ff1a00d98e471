#include "grader/score/echoes.h"

#include "answers/base/text.h"
#include "answers/key/wording.h"
#include "answers/passage/parts.h"
#include "grader/class/doubts.h"

#include <string.h>

/* An answer that starts with so many of its question's letters and digits is quoting it. */
enum { FEWEST_QUOTED = 30 };

static bool is_letter_or_digit(const char *at) {
    return (guchar)*at < 0x80 ? g_ascii_isalnum(*at) : g_unichar_isalnum(g_utf8_get_char(at));
}

static bool is_same_letter(const char *a, const char *b) {
    if ((guchar)*a < 0x80) {
        return text_lower(*a) == text_lower(*b);
    }
    return g_unichar_tolower(g_utf8_get_char(a)) == g_unichar_tolower(g_utf8_get_char(b));
}

/* What follows `words` at the start of `text`, going by letters and digits alone; NULL if it starts
 * otherwise. `*matched` counts those that were the same. */
static const char *after(const char *text, const char *words, size_t length, size_t *matched) {
    *matched = 0;
    const char *tail = words; /* the signs after the last letter */
    for (const char *at = words; at < words + length; at = text_next(at)) {
        if (!is_letter_or_digit(at)) {
            continue;
        }
        while (*text != '\0' && !is_letter_or_digit(text)) {
            text = text_next(text);
        }
        if (!is_same_letter(text, at)) {
            return NULL;
        }
        text = text_next(text);
        tail = text_next(at);
        ++*matched;
    }
    if (*matched == 0 || is_letter_or_digit(text)) {
        return NULL;
    }
    while (tail < words + length && g_utf8_get_char(text) == g_utf8_get_char(tail)) {
        text = text_next(text);
        tail = text_next(tail);
    }
    text += strspn(text, "*_");
    return text + strspn(text, " \n");
}

/* What follows the line that announces new figures, which only some sheets have. */
static const char *after_new_figures(const char *text, const Key *key) {
    size_t matched = 0;
    const char *rest = after(text, WORDING_NEW_FIGURES, strlen(WORDING_NEW_FIGURES), &matched);
    for (guint i = 0; rest != NULL && i < key->question->varies->len; i++) {
        const Vary *vary = key->question->varies->pdata[i];
        const Given *given = givens_find(key->givens, vary->name);
        g_autofree char *figure = given != NULL ? wording_figure(key, given) : NULL;
        g_autofree char *ended = figure != NULL ? g_strconcat(figure, ".", NULL) : NULL;
        const char *next = ended != NULL ? after(rest, ended, strlen(ended), &matched) : NULL;
        text = rest = next != NULL ? next : rest;
    }
    return text;
}

/* What follows as many of the question's lines as were copied. */
static const char *after_question(const char *text, const Key *key, bool *differs) {
    g_autofree char *wording = wording_question(key, NULL);
    for (const char *line = wording; *line != '\0'; line += *line == '\n') {
        const size_t length = strcspn(line, "\n");
        size_t matched = 0;
        const char *rest = after(text, line, length, &matched);
        if (rest == NULL) {
            *differs = line == wording && matched >= FEWEST_QUOTED;
            break;
        }
        text = rest;
        line += length;
    }
    return after_new_figures(text, key);
}

/* The length of `text` before the drill's closing words. */
static size_t before_closing(const char *text, const Drill *drill) {
    const char *at = text;
    size_t matched = 0;
    while (*at != '\0' && (drill->closing == NULL ||
                           after(at, drill->closing, strlen(drill->closing), &matched) == NULL)) {
        at += 1 + strcspn(at + 1, "\n");
    }
    return (size_t)(at - text);
}

static void remove_echo(Class *class, const Key *key, Answer *answer) {
    bool differs = false;
    const char *rest = after_question(answer->text, key, &differs);
    const size_t length = before_closing(rest, class->drill);
    answer->text = rest[length] == '\0'
                       ? rest
                       : g_string_chunk_insert_len(class->strings, rest, (gssize)length);
    if (differs) {
        answer->trouble = TROUBLE_MISQUOTED;
    }
}

/* A short answer is all the student's own. One that is too long was cut off when it was read, so it
 * must stay too long to be marked. */
static bool may_hold_a_copy(const char *text) {
    const size_t length = strlen(text);
    return length > strlen("14,000 MB") && length <= PASSAGE_LONGEST && strchr(text, ' ') != NULL;
}

void echoes_remove(Class *class, KeyPicker picker, Student *student) {
    const Source *list = NULL;
    bool any = false;
    for (guint i = 0; i < class->drill->questions->len; i++) {
        Answer *answer = &student->answers[i];
        const bool listed = answer->text != NULL && answer->attempt->source->is_list;
        if (listed && answer->trouble == TROUBLE_NONE && may_hold_a_copy(answer->text)) {
            g_autoptr(Key) key =
                key_picker_for_student(&picker, student, drill_question(class->drill, i));
            remove_echo(class, key, answer);
        }
        list = listed ? answer->attempt->source : list;
        any |= answer->text != NULL && (!listed || answer->text[0] != '\0');
    }
    if (list != NULL && !any) {
        doubts_raise(class, student, (Doubt){.kind = DOUBT_UNREAD, .origin = {list->path, 0}},
                     "it has the questions, but no answers");
        student->answers = NULL;
    }
}
