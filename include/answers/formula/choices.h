/* Questions answered in words: their options and reasons. */
#ifndef ANSWERS_FORMULA_CHOICES_H
#define ANSWERS_FORMULA_CHOICES_H

#include "answers/base/yaml.h"

enum { CHOICE_MOST = 32 };

typedef enum {
    CUE_OPTION,  /* the option itself */
    CUE_SYNONYM, /* from `also` */
    CUE_REASON,
    CUE_AGAINST, /* gives another reason, though it may share words or figures with this one */
    CUE_NEUTRAL, /* keeps its clause from giving a reason */
} CueKind;

/* Words that an answer may hold. */
typedef struct {
    const char *text;   /* interned */
    const char *folded; /* for an option or synonym: the form in which two are the same */
    CueKind kind;
    unsigned choice;
} Cue;

/* "impossible: fit" is the option "impossible" with the reason "fit". */
typedef struct {
    const char *label; /* interned, as are the next two */
    const char *option;
    const char *reason; /* or NULL */
    uint32_t siblings;  /* the set of choices with this option, itself included */
} Choice;

typedef struct {
    Choice choices[CHOICE_MOST];
    unsigned count;
    uint32_t reasoned; /* the set of those that have a reason */
    bool has_yes;
    GArray *cues;
    /* What the reader makes of the cues when it first needs them, and how to free that. */
    gpointer matcher;
    GDestroyNotify free_matcher;
} ChoiceList;

/* An empty list, or a copy of `base`. */
ChoiceList *choices_new(const ChoiceList *base);
void choices_free(ChoiceList *choice_list);
/* The index of the choice called `label`, in any letter case, or -1. */
int choices_find(const ChoiceList *choice_list, const char *label);
/* Adds a choice unless it is there, and gives its index; -1 with a fault on failure. */
int choices_add(ChoiceList *choice_list, const char *label, Place place, Faults *faults);
/* As choices_add, from a file: a label, or a map with `option` and perhaps `also`, `cues` and
 * `against`. */
int choices_load(ChoiceList *choice_list, const YamlItem *item, Faults *faults);
/* Phrases that keep the clause they stand in from giving any reason. */
void choices_load_neutral(ChoiceList *choice_list, const YamlItem *phrases, Faults *faults);

/* The options of a set of choices as "a, b or c", or else their reasons. */
char *choices_list(const ChoiceList *choice_list, uint32_t set, bool reasons);

/* The options of a set as "a, b and c". */
char *choices_list_all(const ChoiceList *choice_list, uint32_t set);

#endif
