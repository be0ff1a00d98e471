#include "answers/passage/passage.h"

#include "answers/passage/clauses.h"
#include "answers/passage/markup.h"
#include "answers/passage/numbers.h"
#include "answers/passage/rewriter.h"

#include <string.h>

static void split(Passage *passage) {
    passage->word_count =
        (unsigned)words_split(passage->text->str, passage->words, G_N_ELEMENTS(passage->words));
}

/* `rewritten` may be NULL, for no change. */
static void replace_text(Passage *passage, GString *rewritten) {
    if (rewritten != NULL) {
        g_string_free(passage->text, TRUE);
        passage->text = rewritten;
        split(passage);
    }
}

static void make_plain(Passage *passage, const char *answer) {
    passage->text = g_string_sized_new(strlen(answer));
    markup_strip(answer, passage->text);
    split(passage);
    replace_text(passage, spelling_rewrite(passage));
    replace_text(passage, amounts_rewrite(passage));
}

/* Gives all that it has found. */
static Roles find_roles(Passage *passage) {
    Roles found = 0;
    const Phrases *roles = vocabulary_get()->roles;
    for (size_t at = 0, length = 0; at < passage->word_count; at += MAX(length, 1)) {
        Word *word = &passage->words[at];
        const Phrase *phrase = phrases_match(roles, word, passage->word_count - at, &length);
        word->roles = phrase != NULL ? phrase->tags : 0;
        found |= word->roles;
        for (size_t i = 1; i < length; i++) {
            word[i].roles = ROLE(FILLER);
            word[i].in_phrase = true;
        }
    }
    return found;
}

/* The first word after `at` that is not idle or in a number; NULL if there is none. */
static const Word *next_content_word(const Passage *passage, unsigned at, Roles also_idle) {
    while (++at < passage->word_count) {
        const Word *word = &passage->words[at];
        const bool is_idle =
            word_is(word, PASSAGE_IDLE | also_idle) && !word_is(word, ROLE(LACKS) | ROLE(MEMORY));
        if (word->number < 0 && !word->in_name && !is_idle) {
            return word;
        }
    }
    return NULL;
}

/* Gives the role NO_FIT to "not enough VRAM", "the memory is too small" and "exceeds the 24 GB of
 * memory". */
static void find_lack_of_memory(Passage *passage) {
    for (unsigned i = 0; i < passage->word_count; i++) {
        Word *word = &passage->words[i];
        const bool is_denied = i > 0 && word_is(word - 1, ROLE(DENIAL));
        if (is_denied || !word_is(word, ROLE(MEMORY) | ROLE(LACKS) | ROLE(EXCEEDS))) {
            continue;
        }
        const bool memory_first = word_is(word, ROLE(MEMORY));
        const Word *next = next_content_word(passage, i, memory_first ? 0 : ROLE(PREPOSITION));
        if (next != NULL && word_is(next, memory_first ? ROLE(LACKS) : ROLE(MEMORY))) {
            word->roles |= ROLE(NO_FIT);
        }
    }
}

/* In "min(229037, 131072)" the bracket and the comma are arithmetic, and not punctuation. */
static void find_calls(Passage *passage) {
    bool in_call = false;
    for (unsigned i = 1; i < passage->word_count; i++) {
        Word *word = &passage->words[i];
        const bool opens_call =
            word->attached && word_is(word, ROLE(OPEN)) && word_is(word - 1, ROLE(FUNCTION));
        in_call = opens_call || (in_call && !word_is(word, ROLE(CLOSE) | ROLE(STOP)));
        if (in_call && word->number < 0 && word_is(word, ROLE(OPEN) | ROLE(PAUSE))) {
            word->roles = ROLE(OPERATOR);
        }
    }
}

bool passage_read(Passage *passage, const char *answer, const Syntax *syntax,
                  ExpressionError *error) {
    passage->written = answer;
    passage->text = NULL;
    passage->syntax = syntax != NULL ? *syntax : (Syntax){0};
    passage->word_count = passage->number_count = passage->term_count = passage->clause_count = 0;
    if (strlen(answer) > PASSAGE_LONGEST) {
        return error_set(error, (Span){0, 0}, "it is longer than the limit of 8,000 bytes");
    }
    make_plain(passage, answer);
    const Roles found = find_roles(passage);
    if (passage->word_count > PASSAGE_MOST_WORDS || !numbers_find(passage)) {
        return error_set(error, (Span){0, 0},
                         "it is past the limit of 4,000 words and signs, or of %d numbers",
                         PASSAGE_MOST_NUMBERS);
    }
    if ((found & ROLE(FUNCTION)) != 0) {
        find_calls(passage);
    }
    if ((found & ROLE(MEMORY)) != 0) {
        find_lack_of_memory(passage);
    }
    clauses_find(passage);
    return true;
}

void passage_clear(Passage *passage) {
    if (passage->text != NULL) {
        g_string_free(g_steal_pointer(&passage->text), TRUE);
    }
    while (passage->number_count > 0) {
        g_free(passage->numbers[--passage->number_count].tree.nodes);
    }
}

char *passage_plain_text(const char *answer, const Syntax *syntax) {
    Passage passage;
    passage.syntax = syntax != NULL ? *syntax : (Syntax){0};
    make_plain(&passage, answer);
    return g_string_free(passage.text, FALSE);
}

bool passage_holds(const Passage *passage, Roles roles) {
    for (unsigned i = 0; i < passage->clause_count; i++) {
        if ((passage->clauses[i].holds & roles) != 0) {
            return true;
        }
    }
    return false;
}

bool passage_is_blank(const Passage *passage) {
    const Roles beside_blank = ROLE(BLANK) | PASSAGE_IDLE | PASSAGE_PUNCTUATION;
    const Roles allowed =
        passage_holds(passage, ROLE(BLANK)) ? beside_blank : ROLE(STOP) | ROLE(PAUSE);
    return passage_has_only(passage, 0, passage->word_count, allowed);
}

bool passage_gives_up(const Passage *passage) {
    return passage_holds(passage, ROLE(BLANK)) || passage_is_blank(passage);
}

bool passage_text_is_blank(const char *answer) {
    if (answer[0] == '\0' || strpbrk(answer, G_CSET_DIGITS) != NULL) {
        return answer[0] == '\0';
    }
    Passage passage;
    ExpressionError error;
    const bool blank = passage_read(&passage, answer, NULL, &error) && passage_is_blank(&passage);
    passage_clear(&passage);
    return blank;
}
