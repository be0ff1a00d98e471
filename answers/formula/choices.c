#include "answers/formula/choices.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"

#include <string.h>

enum { MOST_CUES = 1000, LONGEST_CUE = 400 };

ChoiceList *choices_new(const ChoiceList *base) {
    ChoiceList *choice_list = base != NULL ? g_memdup2(base, sizeof *base) : g_new0(ChoiceList, 1);
    choice_list->cues =
        base != NULL ? g_array_copy(base->cues) : g_array_new(FALSE, FALSE, sizeof(Cue));
    choice_list->matcher = NULL;
    return choice_list;
}

void choices_free(ChoiceList *choice_list) {
    if (choice_list != NULL) {
        g_clear_pointer(&choice_list->matcher, choice_list->free_matcher);
        g_array_unref(choice_list->cues);
        g_free(choice_list);
    }
}

int choices_find(const ChoiceList *choice_list, const char *label) {
    for (unsigned i = 0; i < choice_list->count; i++) {
        if (g_ascii_strcasecmp(choice_list->choices[i].label, label) == 0) {
            return (int)i;
        }
    }
    return -1;
}

/* "Keeps up" and "keeps-up" are both "keeps up". */
static const char *fold(const char *text) {
    g_autofree char *folded = text_fold(text);
    for (char *at = folded; *at != '\0'; at++) {
        if ((*at == '-' || *at == '_') && at > folded && g_ascii_isalpha(at[-1])) {
            *at = ' ';
        }
    }
    return text_intern(folded);
}

static void add_cue(ChoiceList *choice_list, const char *text, CueKind kind, unsigned choice,
                    Place place, Faults *faults) {
    if (text[strspn(text, " \"'")] == '\0' || strlen(text) > LONGEST_CUE ||
        choice_list->cues->len == MOST_CUES) {
        faults_add(faults, place, "a question has at most %d phrases, each of 1 to %d bytes",
                   MOST_CUES, LONGEST_CUE);
        return;
    }
    const Cue cue = {text_intern(text), kind <= CUE_SYNONYM ? fold(text) : NULL, kind, choice};
    for (guint i = 0; cue.folded != NULL && i < choice_list->cues->len; i++) {
        const Cue *other = &g_array_index(choice_list->cues, Cue, i);
        if (other->folded != cue.folded) {
            continue;
        }
        if ((choice_list->choices[choice].siblings & 1U << other->choice) == 0) {
            faults_add(faults, place, "'%s' would also name the option '%s'", text,
                       choice_list->choices[other->choice].option);
        }
        return;
    }
    g_array_append_val(choice_list->cues, cue);
}

int choices_add(ChoiceList *choice_list, const char *label, Place place, Faults *faults) {
    const int found = choices_find(choice_list, label);
    if (found >= 0) {
        return found;
    }
    if (choice_list->count == CHOICE_MOST) {
        faults_add(faults, place, "a question has at most %d choices", CHOICE_MOST);
        return -1;
    }
    const unsigned index = choice_list->count++;
    g_auto(GStrv) halves = g_strsplit(label[0] != '\0' ? label : " ", ": ", 2);
    Choice *choice = &choice_list->choices[index];
    *choice = (Choice){text_intern(label), text_intern(halves[0]), text_intern(halves[1]), 0};
    for (unsigned i = 0; i <= index; i++) {
        if (choice_list->choices[i].option == choice->option) {
            choice_list->choices[i].siblings |= 1U << index;
            choice->siblings |= 1U << i;
        }
    }
    add_cue(choice_list, choice->option, CUE_OPTION, index, place, faults);
    choice_list->has_yes |= g_ascii_strcasecmp(label, "yes") == 0;
    if (choice->reason != NULL) {
        choice_list->reasoned |= 1U << index;
        add_cue(choice_list, choice->reason, CUE_REASON, index, place, faults);
    }
    return (int)index;
}

static void load_cues(ChoiceList *choice_list, const YamlItem *item, CueKind kind, unsigned choice,
                      Faults *faults) {
    g_autofree const char **texts = yaml_texts(item, faults);
    for (size_t i = 0; texts[i] != NULL; i++) {
        add_cue(choice_list, texts[i], kind, choice, yaml_at(item, i)->place, faults);
    }
}

int choices_load(ChoiceList *choice_list, const YamlItem *item, Faults *faults) {
    const YamlItem *label = item;
    if (item->kind == YAML_MAP) {
        yaml_check_keys(
            item, (const char *const[]){"option", "when", "also", "cues", "against", NULL}, faults);
        if ((label = yaml_get(item, "option")) == NULL) {
            faults_add(faults, item->place, "a choice needs an 'option'");
        }
    }
    const char *text = yaml_text(label, faults);
    const int index = text != NULL ? choices_add(choice_list, text, label->place, faults) : -1;
    if (index >= 0) {
        load_cues(choice_list, yaml_get(item, "also"), CUE_SYNONYM, (unsigned)index, faults);
        load_cues(choice_list, yaml_get(item, "cues"), CUE_REASON, (unsigned)index, faults);
        load_cues(choice_list, yaml_get(item, "against"), CUE_AGAINST, (unsigned)index, faults);
    }
    return index;
}

void choices_load_neutral(ChoiceList *choice_list, const YamlItem *phrases, Faults *faults) {
    load_cues(choice_list, phrases, CUE_NEUTRAL, 0, faults);
}

static char *join(const ChoiceList *choice_list, uint32_t set, bool reasons, const char *last) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (unsigned i = 0; i < choice_list->count; i++) {
        const char *word =
            reasons ? choice_list->choices[i].reason : choice_list->choices[i].option;
        if ((set & 1U << i) != 0 && word != NULL &&
            !g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL)) {
            g_ptr_array_add(words, lent(word));
        }
    }
    return text_join(words, last);
}

char *choices_list(const ChoiceList *choice_list, uint32_t set, bool reasons) {
    return join(choice_list, set, reasons, "or");
}

char *choices_list_all(const ChoiceList *choice_list, uint32_t set) {
    return join(choice_list, set, false, "and");
}
