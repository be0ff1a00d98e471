#include "answers/read/cues.h"

#include "answers/base/text.h"
#include "answers/passage/clauses.h"
#include "answers/passage/passage.h"
#include "answers/passage/vocabulary.h"

#include <string.h>

/* A Phrase's `tags` hold its options, and above them its reasons. Its `more_tags` are these. */
enum { REASONS_SHIFT = 32, IS_LABEL = 1, IS_NEUTRAL = 2, SHORTEST_MENDED = 6 };

typedef struct {
    Phrases *phrases;
    Phrases *against;        /* their `tags` are the choices; they may overlap the others */
    uint32_t against_no_fit; /* the choices that have "does not fit" among those */
    /* A choice called "yes" is named by every word with the role YES, and so on up to NO_FIT. */
    const Phrase *by_role[ROLE_COUNT];
    GPtrArray *long_words;   /* of the cues: those whose misspellings are mended */
    GHashTable *long_hashes; /* of those words, which need no mending */
} Matcher;

static void free_matcher(gpointer data) {
    Matcher *matcher = data;
    phrases_free(matcher->phrases);
    phrases_free(matcher->against);
    g_ptr_array_unref(matcher->long_words);
    g_hash_table_unref(matcher->long_hashes);
    g_free(matcher);
}

static void add_phrase(Matcher *matcher, const ChoiceList *choice_list, const Cue *cue,
                       const Word *words, size_t count) {
    size_t length = 0;
    const Phrase *known = phrases_match(vocabulary_get()->roles, words, count, &length);
    const unsigned role = known != NULL && length == count ? known->more_tags : 0;
    if (cue->kind == CUE_AGAINST) {
        phrases_add(matcher->against, words, count)->tags |= UINT64_C(1) << cue->choice;
        matcher->against_no_fit |= role == ROLE_NO_FIT ? 1U << cue->choice : 0;
        return;
    }
    Phrase *phrase = phrases_add(matcher->phrases, words, count);
    phrase->tags |= cue->kind <= CUE_SYNONYM ? choice_list->choices[cue->choice].siblings : 0;
    phrase->tags |= cue->kind == CUE_REASON ? UINT64_C(1) << (cue->choice + REASONS_SHIFT) : 0;
    phrase->more_tags |= cue->kind == CUE_OPTION ? IS_LABEL : 0;
    phrase->more_tags |= cue->kind == CUE_NEUTRAL ? IS_NEUTRAL : 0;
    if (role != 0) {
        matcher->by_role[role] = phrase;
    }
}

/* A cue is read as an answer would be, so that "doesn't" and "does not" meet. */
static void add_cue(Matcher *matcher, const ChoiceList *choice_list, const Cue *cue) {
    g_autofree char *text = passage_plain_text(cue->text, NULL);
    Word words[PHRASE_MOST_WORDS];
    Word without_pauses[PHRASE_MOST_WORDS];
    const size_t count = words_split(text, words, PHRASE_MOST_WORDS);
    size_t kept = 0;
    for (const Word *word = words; word < words + count; word++) {
        if (strchr(",.;:!?()", text[word->span.start]) == NULL) {
            without_pauses[kept++] = *word;
        }
        if (word->kind == WORD_LETTERS && !word->in_name && word_length(word) >= SHORTEST_MENDED) {
            g_ptr_array_add(matcher->long_words,
                            g_strndup(text + word->span.start, word_length(word)));
            g_hash_table_add(matcher->long_hashes, GSIZE_TO_POINTER(word->hash));
        }
    }
    if (count > 0) {
        add_phrase(matcher, choice_list, cue, words, count);
    }
    if (kept > 0) {
        add_phrase(matcher, choice_list, cue, without_pauses, kept);
    }
}

/* Made when it is first needed. If two threads make it at once, the first to finish wins. */
static const Matcher *matcher_of(ChoiceList *choice_list) {
    Matcher *matcher = g_atomic_pointer_get(&choice_list->matcher);
    if (matcher != NULL) {
        return matcher;
    }
    matcher = g_new(Matcher, 1);
    *matcher = (Matcher){.phrases = phrases_new(vocabulary_get()->adverbs),
                         .against = phrases_new(vocabulary_get()->adverbs),
                         .long_words = g_ptr_array_new_with_free_func(g_free),
                         .long_hashes = g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < choice_list->cues->len; i++) {
        add_cue(matcher, choice_list, &g_array_index(choice_list->cues, Cue, i));
    }
    if (g_atomic_pointer_compare_and_exchange(&choice_list->matcher, NULL, matcher)) {
        choice_list->free_matcher = free_matcher;
    } else {
        free_matcher(matcher);
    }
    return g_atomic_pointer_get(&choice_list->matcher);
}

/* Takes "imposible" for "impossible", unless it is as near to another word of the cues. */
static void mend(const Matcher *matcher, const char *text, Word *word) {
    const size_t length = word_length(word);
    const char *meant = NULL;
    for (guint i = 0; i < matcher->long_words->len; i++) {
        const char *known = matcher->long_words->pdata[i];
        if (text_lower(*text) != text_lower(*known)) {
            continue;
        }
        const size_t same = MIN(length, strlen(known));
        const bool is_other_form = g_ascii_strncasecmp(text, known, same) == 0 && length > same &&
                                   strchr("dry", text[same]) != NULL; /* "computed" */
        if (!is_other_form && text_is_one_slip(text, length, known)) {
            if (meant != NULL && g_ascii_strcasecmp(meant, known) != 0) {
                return;
            }
            meant = known;
        }
    }
    Word mended;
    if (meant != NULL && words_split(meant, &mended, 1) == 1) {
        word->hash = mended.hash;
    }
}

/* True for the sign of "2D^2" or "2D²". */
static bool is_formula_sign(const Passage *passage, unsigned at) {
    const Word *word = &passage->words[at];
    return word->kind == WORD_SYMBOL && !word_is(word, ROLE(PAUSE)) &&
           (word_is(word, ROLE(OPERATOR)) ||
            g_unichar_type(g_utf8_get_char(passage_text(passage, word))) == G_UNICODE_OTHER_NUMBER);
}

/* True if the word at `at` starts the "- 1" of "2D-1" or "2D - 1", but not the "- 14" of "B - 14
 * GB". */
static bool takes_away_a_number(const Passage *passage, unsigned at) {
    const Word *word = &passage->words[at];
    return word->hyphenated ? word->kind == WORD_DIGITS
                            : at + 2 == passage->word_count && word_is(word, ROLE(OPERATOR)) &&
                                  word[1].kind == WORD_DIGITS;
}

/* True for the "2D" of "2D^2" and the "D" of "2D": each is only a part of a formula. */
static bool is_part_of_formula(const Passage *passage, unsigned first, unsigned end) {
    enum { LONGEST_SYMBOL = 3 };
    const Word *words = passage->words;
    const bool is_symbolic =
        words[first].kind != WORD_LETTERS || word_length(&words[first]) < LONGEST_SYMBOL;
    const bool glued_before = first > 0 && words[first].attached && !words[first].hyphenated &&
                              (words[first - 1].number >= 0 || is_formula_sign(passage, first - 1));
    const bool minus_after = end < passage->word_count && takes_away_a_number(passage, end);
    const bool operator_after =
        minus_after || (end < passage->word_count && is_formula_sign(passage, end) &&
                        (words[end].attached || end + 1 < passage->word_count));
    return is_symbolic && (glued_before || operator_after);
}

/* True for the "no" of "no room" or "no idea", and for the start of "definitely not 300". In "no,
 * it is not" and "no 2 GB short" it names an option. */
static bool is_denial(const Passage *passage, unsigned first, unsigned end) {
    enum { LONGEST_DENIAL = 2 };
    if (end == passage->word_count) {
        return false;
    }
    const Word *word = &passage->words[first];
    const Word *next = &passage->words[end];
    if (!word_is(word, ROLE(NO))) { /* it has the role of a longer phrase that it starts */
        return next == word + 1 && word->roles != 0 && next->in_phrase &&
               word_length(word) <= LONGEST_DENIAL;
    }
    const Roles links =
        ROLE(SUPPORTS) | ROLE(SUPPOSES) | ROLE(CONTRASTS) | ROLE(JOINS) | ROLE(ALTERNATIVE);
    if (next == word + 1) {
        return next->kind == WORD_LETTERS && !word_is(next, links | ROLE(SUBJECT));
    }
    return next->number >= 0 || word_is(next, ROLE(COMPARES) | ROLE(FILLER)) ||
           (next->kind == WORD_LETTERS && !word_is(next, links));
}

static const Phrase *match_at(const Matcher *matcher, const Passage *passage, unsigned at,
                              size_t *length) {
    const Word *word = &passage->words[at];
    const Phrase *phrase = phrases_match(matcher->phrases, word, passage->word_count - at, length);
    size_t role_length = 1;
    while (at + role_length < passage->word_count && word[role_length].in_phrase) {
        role_length++;
    }
    if (word_is(word, ROLE(BLANK)) && role_length > *length) { /* "impossible to say" */
        *length = role_length;
        return NULL;
    }
    for (Role role = ROLE_YES; role <= ROLE_NO_FIT && role_length > *length; role++) {
        if (word_is(word, UINT64_C(1) << role) && matcher->by_role[role] != NULL) {
            *length = role_length;
            return matcher->by_role[role];
        }
    }
    return phrase;
}

size_t cues_find(ChoiceList *choice_list, Passage *passage, CueMatch *matches) {
    const Matcher *matcher = matcher_of(choice_list);
    for (Word *word = passage->words; word < passage->words + passage->word_count; word++) {
        if (word_is_unknown(word) && word_length(word) + 1 >= SHORTEST_MENDED &&
            !g_hash_table_contains(matcher->long_hashes, GSIZE_TO_POINTER(word->hash))) {
            mend(matcher, passage_text(passage, word), word);
        }
    }
    size_t count = 0;
    size_t length = 0;
    for (unsigned at = 0; at < passage->word_count; at += (unsigned)MAX(length, 1)) {
        const Phrase *phrase = match_at(matcher, passage, at, &length);
        const unsigned end = at + (unsigned)length;
        if (phrase == NULL) {
            continue;
        }
        const bool names_option = (uint32_t)phrase->tags != 0 &&
                                  !is_part_of_formula(passage, at, end) &&
                                  !is_denial(passage, at, end);
        const CueMatch match = {.first = at,
                                .end = end,
                                .options = names_option ? (uint32_t)phrase->tags : 0,
                                .reasons = (uint32_t)(phrase->tags >> REASONS_SHIFT),
                                .is_label = (phrase->more_tags & IS_LABEL) != 0,
                                .is_neutral = (phrase->more_tags & IS_NEUTRAL) != 0};
        if (match.options != 0 || match.reasons != 0 || match.is_neutral) {
            matches[count++] = match;
        }
    }
    return count;
}

uint32_t cues_find_against(ChoiceList *choice_list, const Passage *passage, unsigned first) {
    const Matcher *matcher = matcher_of(choice_list);
    const Roles not_asserted = ROLE(DENIAL) | ROLE(SUPPOSES) | ROLE(WOULD) | ROLE(GENERIC);
    uint32_t choices = 0;
    size_t length = 0;
    for (unsigned at = first; at < passage->word_count; at++) {
        const Word *word = &passage->words[at];
        const Phrase *phrase =
            phrases_match(matcher->against, word, passage->word_count - at, &length);
        const uint32_t found = (phrase != NULL ? (uint32_t)phrase->tags : 0) |
                               (word_is(word, ROLE(NO_FIT)) ? matcher->against_no_fit : 0);
        if ((found & ~choices) != 0 &&
            (passage_roles(passage, clause_of(passage, at)->first, at) & not_asserted) == 0) {
            choices |= found;
        }
    }
    return choices;
}
