#include "answers/words.h"

#include "answers/text.h"

#include <string.h>

/* Each list has a space on both sides of every word. */
static const char denials[] = " not never hardly neither nor non unlikely doubt ";
/* A word that denies what follows, if another came before it in its clause: "too good to be". */
static const char *const denying_pairs[][2] = {
    {" too ", " be "}, {" far ", " from "}, {" less ", " than "}};
static const char fillers[] =
    " a an the it its is s be this that i think say would very really quite "
    "just claim clearly definitely simply totally verdict answer even ";
static const char joiners[] = " but so because since therefore hence thus and though although ";
/* "No" answers a question before these; before another word it denies it, as in "no idea". */
static const char after_no[] = " it its the this that at only not kv cache because since as ";
static const char contractions[] = " cannot cant wont dont doesnt isnt wouldnt couldnt didnt ";

typedef struct {
    Word *words;
    size_t count;
    size_t room;
    bool starts_clause;
    bool after_no;
    unsigned pairs_begun;
} Splitter;

static void add_word(Splitter *splitter, const char *text, size_t length) {
    enum { LONGEST_LISTED = 10 };
    if (splitter->count == splitter->room) {
        return;
    }
    char spaced[LONGEST_LISTED + 3] = " ? ";
    if (length <= LONGEST_LISTED) {
        memcpy(spaced + 1, text, length);
        memcpy(spaced + 1 + length, " ", 2);
    }
    Word word = {UINT64_C(0xCBF29CE484222325), WORD_OTHER, false, splitter->starts_clause};
    for (size_t i = 0; i < length; i++) {
        word.hash = (word.hash ^ (guchar)text[i]) * UINT64_C(0x100000001B3);
    }
    if (strstr(joiners, spaced) != NULL) {
        word.kind = WORD_FILLER;
        word.starts_clause = true;
    } else if (strstr(fillers, spaced) != NULL) {
        word.kind = WORD_FILLER;
    } else if (strstr(denials, spaced) != NULL) {
        word.kind = WORD_DENIAL;
    }
    splitter->pairs_begun = word.starts_clause ? 0 : splitter->pairs_begun;
    for (size_t i = 0; i < G_N_ELEMENTS(denying_pairs); i++) {
        splitter->pairs_begun |= strcmp(spaced, denying_pairs[i][0]) == 0 ? 1U << i : 0;
        if ((splitter->pairs_begun & 1U << i) != 0 && strcmp(spaced, denying_pairs[i][1]) == 0) {
            word.kind = WORD_DENIAL;
        }
    }
    if (splitter->after_no && !word.starts_clause && g_ascii_isalpha(text[0]) &&
        strstr(after_no, spaced) == NULL) {
        splitter->words[splitter->count - 1].kind = WORD_DENIAL;
    }
    splitter->after_no = strcmp(spaced, " no ") == 0;
    word.is_no = splitter->after_no;
    splitter->starts_clause = false;
    splitter->words[splitter->count++] = word;
}

/* Adds a word, or two for a contraction with "not". */
static void add_spoken(Splitter *splitter, const char *text, size_t length) {
    char spaced[12] = "";
    if (length > 3 && length + 3 <= sizeof spaced && text[length - 1] == 't' &&
        strchr("no", text[length - 2]) != NULL) {
        g_snprintf(spaced, sizeof spaced, " %.*s ", (int)length, text);
    }
    if (spaced[0] == '\0' || strstr(contractions, spaced) == NULL) {
        add_word(splitter, text, length);
        return;
    }
    const char *whole = text[0] == 'c' && text[1] == 'a' ? "can"
                        : strcmp(spaced, " wont ") == 0  ? "will"
                                                         : NULL;
    add_word(splitter, whole != NULL ? whole : text, whole != NULL ? strlen(whole) : length - 2);
    add_word(splitter, "not", 3);
}

static bool is_letter(const char *at) {
    return (guchar)*at < 0x80 ? g_ascii_isalnum(*at) : g_unichar_isalnum(g_utf8_get_char(at));
}

/* Copies the word at `at` into `word` without its apostrophes, and gives its end. */
static const char *take_word(const char *at, char *word, size_t room, size_t *length) {
    for (*length = 0; *at != '\0'; at = text_next(at)) {
        const char *next = text_next(at);
        const bool apostrophe = *at == '\'' || strncmp(at, "’", strlen("’")) == 0;
        const bool joins = apostrophe || *at == '/' ||
                           ((*at == '.' || *at == ',') && *length > 0 && g_ascii_isdigit(at[-1]) &&
                            g_ascii_isdigit(*next));
        const bool unit_starts = *length > 0 && g_ascii_isdigit(word[*length - 1]) &&
                                 g_ascii_isalpha(*at); /* 5GiB is 5 GiB */
        if (unit_starts || (*length > 0 && !is_letter(at) && !(joins && is_letter(next)))) {
            break;
        }
        if (!apostrophe && *length + (size_t)(next - at) <= room) {
            memcpy(word + *length, at, (size_t)(next - at));
            *length += (size_t)(next - at);
        }
    }
    return at;
}

size_t words_split(const char *text, Word *words, size_t room) {
    g_autofree char *folded = text_fold(text);
    Splitter splitter = {.words = words, .room = room};
    for (const char *at = folded; *at != '\0';) {
        const char *next = text_next(at);
        if (is_letter(at) ||
            (*at == '-' && g_ascii_isdigit(*next) && (at == folded || at[-1] == ' '))) {
            char word[64];
            size_t length = 0;
            next = take_word(at, word, sizeof word, &length);
            add_spoken(&splitter, word, length);
        } else if (strchr("%<>=+", *at) != NULL) {
            add_word(&splitter, at, 1);
        } else if (strchr(" _\"'*", *at) == NULL && !(*at == '-' && is_letter(next))) {
            splitter.starts_clause = true;
        }
        at = next;
    }
    return splitter.count;
}
