#include "grader/outline/labels.h"

#include "answers/base/text.h"

#include <string.h>

#define EMPHASIS "*_`"

static inline const char *skip_spaces(const char *at) {
    for (size_t length = 0; (length = text_space(at)) > 0;) {
        at += length;
    }
    return at;
}

/* Skips any of the `characters`, which are punctuation, and spaces of any kind. */
static inline const char *skip(const char *at, const char *characters) {
    at = skip_spaces(at);
    while (g_ascii_ispunct(*at) && strchr(characters, *at) != NULL) {
        at = skip_spaces(at + 1);
    }
    return at;
}

/* The length of whichever of the `signs` `at` starts with; 0 for none. None starts like a word. */
static inline size_t sign_length(const char *at, const char *const *signs) {
    for (; !g_ascii_isalnum(*at) && *signs != NULL; signs++) {
        if (*at == **signs && strncmp(at, *signs, strlen(*signs)) == 0) {
            return strlen(*signs);
        }
    }
    return 0;
}

/* Whether a sentence or a sum goes on at `at`, or a unit: "was 14", "* 7", "GB". */
static bool goes_on(const char *at) {
    static const char *const signs[] = {"* ", "/", "+", "×", "·", "÷", "^",
                                        "≈",  "%", ",", "<", ">", NULL};
    const bool is_unit =
        g_ascii_isupper(at[0]) && (g_ascii_isupper(at[1]) || (at[1] == 'i' && at[2] == 'B'));
    return g_ascii_islower(*at) || is_unit || sign_length(at, signs) > 0;
}

/* The length of the mark that closes a label at `at`, where `is_tight` says that no space is before
 * it. After a number, "." and "-" may instead go on with a figure: "2.5", "2 - 1". */
static size_t mark_length(const char *at, bool is_tight, bool is_number) {
    static const char *const marks[] = {":", "：", ")", "]", ";", "->", "=>", "→", "–", "—", NULL};
    const size_t length = sign_length(at, marks);
    if (length > 0 || (*at != '.' && *at != '-')) {
        return length;
    }
    const char *next = *at == '-' ? skip_spaces(at + 1) : at + 1;
    if (is_number && g_ascii_isdigit(*next)) {
        return 0;
    }
    return is_tight || !g_ascii_isdigit(at[1]);
}

/* Finds how a label would end after a word. Gives the last byte of its mark, or 0. */
static char read_ending(LabelWord *word, bool is_number) {
    const char *after = word->piece.text + word->piece.length;
    const char *closed = after + strspn(after, EMPHASIS);
    const char *at = skip_spaces(closed);
    const size_t length = mark_length(at, at == closed, is_number);
    const bool is_glued = g_ascii_isalnum(*after) || (*after == '_' && g_ascii_isalnum(after[1]));
    word->end = length > 0 ? at + length : after;
    at += length > 0 ? length + (at[length] == ':' || (*at == ')' && at[length] == '.')) : 0;
    /* The stars close the label's emphasis in "**A1:** 14", and open the answer's in "A1:**14**".
     */
    const char *stars = at + strspn(at, EMPHASIS);
    word->rest = skip_spaces(length > 0 && (text_space(stars) > 0 || *stars == '\0') ? stars : at);
    const size_t points = phrasing_points(word->rest);
    word->rest = points > 0 ? skip(word->rest + points, EMPHASIS ".:") : word->rest;
    const bool runs_on = at == after && points == 0 && *at != '\0' && strchr("=(", *at) == NULL;
    if (is_glued || runs_on) {
        word->ending = ENDING_NONE;
    } else if (length > 0 || points > 0) {
        word->ending = ENDING_MARK;
    } else if (*at == '\0') {
        word->ending = ENDING_LINE;
    } else if (*at == '=') {
        word->ending = ENDING_EQUALS;
        word->rest = skip_spaces(at + 1);
    } else {
        word->ending = goes_on(at) ? ENDING_PROSE : ENDING_SPACE;
    }
    return (char)(length > 0 ? word->end[-1] : '\0');
}

/* noun = ("Problem" | "Q" | "part" ...) ["."] ["#"] | "#" */
static const char *read_noun(const Paths *paths, const char *at, LabelWord *word) {
    if (*at == '#') {
        word->noun = NOUN_OF_PROBLEM;
        return at + 1;
    }
    LabelNoun noun = 0;
    for (size_t length = 0; (length = phrasing_noun(at, &noun)) > 0;) {
        const char *next = skip(at + length + (at[length] == '.'), "#" EMPHASIS);
        if (paths_have(paths, paths_piece(at)) || (length == 1 && !g_ascii_isdigit(*next))) {
            break;
        }
        word->noun = (uint8_t)noun;
        at = next;
    }
    return at;
}

static uint32_t style_of(const LabelWord *word, bool is_bracketed, char mark) {
    const char first = word->piece.text[0];
    const uint32_t kind =
        g_ascii_isdigit(first) ? 1U + word->is_joined : 3U + g_ascii_isupper(first);
    const uint32_t frame =
        word->noun != 0 ? word->noun : (uint32_t)(guchar)mark << 3 | (uint32_t)is_bracketed << 2;
    return frame << 3 | kind;
}

static bool is_joint(char c) {
    return c == '.' || c == '_' || c == '-';
}

/* word = [noun] ["(" | "["] piece ending. Gives where the next would start, or NULL if this is
 * none. */
static const char *read_word(const Paths *paths, const char *at, Label *label) {
    LabelWord *word = &label->words[label->count];
    const LabelWord *before = label->count > 0 ? word - 1 : NULL;
    *word = (LabelWord){.noun = 0};
    at = read_noun(paths, at, word);
    const bool is_bracketed = *at == '(' || *at == '[';
    word->piece = paths_piece(is_bracketed ? skip(at + 1, EMPHASIS) : at);
    if (word->piece.length == 0 || (word->piece.value == 0 && !paths_have(paths, word->piece))) {
        return NULL;
    }
    const char *after = word->piece.text + word->piece.length;
    const ptrdiff_t distance =
        before != NULL ? at - (before->piece.text + before->piece.length) : PTRDIFF_MAX;
    word->is_joined = distance == 0 || (distance == 1 && is_joint(at[-1]));
    const bool is_number = g_ascii_isdigit(*word->piece.text) && word->noun == 0 &&
                           (!word->is_joined || g_ascii_isdigit(*before->piece.text));
    const char mark = read_ending(word, is_number || (word->noun != 0 && *after == '.'));
    word->style = style_of(word, is_bracketed, mark);
    label->count++;
    if (is_joint(*after) && g_ascii_isalnum(after[1])) {
        return after + 1;
    }
    return word->ending == ENDING_EQUALS
               ? NULL
               : skip(word->ending == ENDING_NONE ? after : word->rest, "," EMPHASIS);
}

/* label = decoration word {[","] word} */
void labels_read(const Paths *paths, const char *text, Label *label) {
    static const char *const bullets[] = {"•",   "·",  "◦",   "▪",    "–", "[ ]",
                                          "[x]", "# ", "## ", "### ", NULL};
    const char *at = skip(text, "+-");
    at = skip_spaces(at + sign_length(at, bullets));
    at += at[0] == '*' && at[1] == ' ' ? 2 : 0;
    label->is_emphasised = *at == '*' || *at == '_';
    label->count = 0;
    for (at = skip(at, EMPHASIS); at != NULL && label->count < LABEL_MOST_WORDS;) {
        at = read_word(paths, at, label);
    }
}

bool labels_may_start(const char *text) {
    const bool is_operator = *text == '=' || *text == '/' || strncmp(text, "×", strlen("×")) == 0;
    if (is_operator) {
        return false;
    }
    const char *end = text;
    while (g_ascii_isalpha(*end)) {
        end++;
    }
    LabelNoun noun = NOUN_OF_PROBLEM;
    const bool is_plain_word =
        (*end == ' ' && end[1] != '(' && end[1] != '=') || *end == ',' || *end == '\0';
    return !is_plain_word || phrasing_noun(text, &noun) > 0;
}
