#include "answers/choice.h"

#include "answers/words.h"

#include "answers/text.h"

#include <string.h>

enum { LONGEST_PHRASE = 24, MOST_PHRASES = 1000 };

typedef enum { ROLE_OPTION, ROLE_REASON, ROLE_NEUTRAL } Role;

typedef struct {
    size_t length;
    Role role;
    unsigned choice;
    uint64_t words[LONGEST_PHRASE];
} Phrase;

static const char *const synonyms[][6] = {
    {"yes", "y", "yep", "yeah", "true", NULL},
    {"no", "n", "nope", "not really", "false", NULL},
};

Menu *menu_new(const Menu *base) {
    Menu *menu = base != NULL ? g_memdup2(base, sizeof *base) : g_new0(Menu, 1);
    menu->phrases =
        base != NULL ? g_array_copy(base->phrases) : g_array_new(FALSE, FALSE, sizeof(Phrase));
    return menu;
}

void menu_free(Menu *menu) {
    if (menu != NULL) {
        g_array_unref(menu->phrases);
        g_free(menu);
    }
}

int menu_find(const Menu *menu, const char *label) {
    for (unsigned i = 0; i < menu->count; i++) {
        if (g_ascii_strcasecmp(menu->choices[i].label, label) == 0) {
            return (int)i;
        }
    }
    return -1;
}

static bool phrase_at(const Phrase *phrase, const Word *words, size_t count) {
    for (size_t i = 0; i < phrase->length; i++) {
        if (i >= count || words[i].hash != phrase->words[i]) {
            return false;
        }
    }
    return true;
}

static void add_phrase(Menu *menu, const char *text, Role role, unsigned choice, Place place,
                       Faults *faults) {
    Word words[LONGEST_PHRASE + 1];
    Phrase phrase = {words_split(text, words, G_N_ELEMENTS(words)), role, choice, {0}};
    if (phrase.length == 0 || phrase.length > LONGEST_PHRASE ||
        menu->phrases->len == MOST_PHRASES) {
        faults_add(faults, place, "a question has at most %d phrases, each of 1 to %d words",
                   MOST_PHRASES, LONGEST_PHRASE);
        return;
    }
    for (size_t i = 0; i < phrase.length; i++) {
        phrase.words[i] = words[i].hash;
    }
    for (guint i = 0; role == ROLE_OPTION && i < menu->phrases->len; i++) {
        const Phrase *other = &g_array_index(menu->phrases, Phrase, i);
        if (other->role == role && other->length == phrase.length &&
            phrase_at(other, words, phrase.length)) {
            if ((menu->choices[choice].siblings & 1U << other->choice) == 0) {
                faults_add(faults, place, "'%s' would also name the option '%s'", text,
                           menu->choices[other->choice].option);
            }
            return;
        }
    }
    g_array_append_val(menu->phrases, phrase);
}

int menu_add(Menu *menu, const char *label, Place place, Faults *faults) {
    const int found = menu_find(menu, label);
    if (found >= 0 || menu->count == CHOICE_MOST) {
        if (found < 0) {
            faults_add(faults, place, "a question has at most %d choices", CHOICE_MOST);
        }
        return found;
    }
    const unsigned index = menu->count++;
    g_auto(GStrv) halves = g_strsplit(label[0] != '\0' ? label : " ", ": ", 2);
    Choice *choice = &menu->choices[index];
    *choice = (Choice){text_intern(label), text_intern(halves[0]), text_intern(halves[1]), 0};
    for (unsigned i = 0; i <= index; i++) {
        if (menu->choices[i].option == choice->option) {
            menu->choices[i].siblings |= 1U << index;
            choice->siblings |= 1U << i;
        }
    }
    add_phrase(menu, choice->option, ROLE_OPTION, index, place, faults);
    if (choice->reason != NULL) {
        add_phrase(menu, choice->reason, ROLE_REASON, index, place, faults);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++) {
        for (size_t j = 1; strcmp(synonyms[i][0], choice->option) == 0 && synonyms[i][j] != NULL;
             j++) {
            add_phrase(menu, synonyms[i][j], ROLE_OPTION, index, place, faults);
        }
    }
    return (int)index;
}

static void load_phrases(Menu *menu, const Item *item, Role role, unsigned choice, Faults *faults) {
    g_autofree const char **texts = item_texts(item, faults);
    for (size_t i = 0; texts[i] != NULL; i++) {
        add_phrase(menu, texts[i], role, choice, item_at(item, i)->place, faults);
    }
}

int menu_load(Menu *menu, const Item *item, Faults *faults) {
    const Item *label = item;
    if (item->kind == ITEM_MAP) {
        item_check_keys(item, (const char *const[]){"option", "when", "also", "cues", NULL},
                        faults);
        if ((label = item_get(item, "option")) == NULL) {
            faults_add(faults, item->place, "a choice needs an 'option'");
        }
    }
    const char *text = item_text(label, faults);
    const int index = text != NULL ? menu_add(menu, text, label->place, faults) : -1;
    if (index >= 0) {
        load_phrases(menu, item_get(item, "also"), ROLE_OPTION, (unsigned)index, faults);
        load_phrases(menu, item_get(item, "cues"), ROLE_REASON, (unsigned)index, faults);
    }
    return index;
}

void menu_load_neutral(Menu *menu, const Item *phrases, Faults *faults) {
    load_phrases(menu, phrases, ROLE_NEUTRAL, 0, faults);
}

/* Sets `*found` to what the longest phrases at the start of `words` say, and gives their length. */
static size_t match(const Menu *menu, const Word *words, size_t count, uint32_t favoured,
                    Chosen *found) {
    size_t longest = 0;
    for (guint i = 0; i < menu->phrases->len; i++) {
        const Phrase *phrase = &g_array_index(menu->phrases, Phrase, i);
        if (phrase->words[0] != words[0].hash || phrase->length < longest ||
            !phrase_at(phrase, words, count)) {
            continue;
        }
        if (phrase->length > longest) {
            *found = (Chosen){0};
            longest = phrase->length;
        }
        found->named |= phrase->role == ROLE_OPTION ? menu->choices[phrase->choice].siblings : 0;
        const uint32_t rivals = found->cued & menu->choices[phrase->choice].siblings;
        if (phrase->role == ROLE_REASON &&
            (rivals == 0 || (favoured & 1U << phrase->choice) != 0)) {
            found->cued = (found->cued & ~rivals) | 1U << phrase->choice;
        }
        found->other_words |= phrase->role == ROLE_NEUTRAL;
    }
    return longest;
}

Chosen menu_read(const Menu *menu, const char *answer, uint32_t favoured) {
    Word words[WORDS_MOST];
    const size_t count = words_split(answer, words, WORDS_MOST);
    Chosen chosen = {0};
    /* A negation reaches every option in the rest of its clause, but only the reason just after
     * it: "can't beat the ceiling" does give the ceiling as its reason. */
    bool clause_negated = false;
    bool next_negated = false;
    /* A neutral phrase disarms its whole clause: "it fits in VRAM" does not blame the VRAM. */
    uint32_t earlier_cues = 0;
    bool disarmed = false;
    for (size_t at = 0; at < count;) {
        const Word *word = &words[at];
        Chosen found = {0};
        size_t length = match(menu, word, count - at, favoured, &found);
        length = length == 1 && word->is_no && word->kind == WORD_DENIAL ? 0 : length;
        if (word->starts_clause) {
            clause_negated = next_negated = disarmed = false;
            earlier_cues = chosen.cued;
        }
        if (length > 0) {
            chosen.named |= clause_negated ? 0 : found.named;
            disarmed |= found.other_words;
            chosen.cued = disarmed ? earlier_cues : chosen.cued | (next_negated ? 0 : found.cued);
        } else if (at + 1 == count && word->starts_clause &&
                   (word->is_no || word->kind == WORD_DENIAL)) {
            chosen.named = 0; /* "Plausible? No." */
        }
        chosen.other_words |=
            length > 0 ? found.other_words || next_negated : word->kind == WORD_OTHER;
        next_negated = length == 0 &&
                       (word->kind == WORD_DENIAL || (next_negated && word->kind == WORD_FILLER));
        clause_negated |= next_negated;
        at += MAX(length, 1);
    }
    return chosen;
}

char *menu_list(const Menu *menu, uint32_t set, bool reasons) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (unsigned i = 0; i < menu->count; i++) {
        const char *word = reasons ? menu->choices[i].reason : menu->choices[i].option;
        if ((set & 1U << i) != 0 && word != NULL &&
            !g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL)) {
            g_ptr_array_add(words, g_strdup(word));
        }
    }
    return text_join(words, "or");
}
