/* Questions answered in words: which options there are, and which of them an answer names. */
#ifndef ANSWERS_CHOICE_H
#define ANSWERS_CHOICE_H

#include "answers/document.h"

enum { CHOICE_MOST = 32 };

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
    GArray *phrases;
} Menu;

/* What an answer says. Sets of choices have a bit for each index. */
typedef struct {
    uint32_t named;   /* choices whose option it names */
    uint32_t cued;    /* choices whose reason it gives */
    bool other_words; /* it says more, which was not understood */
} Chosen;

/* An empty menu, or a copy of `base`. */
Menu *menu_new(const Menu *base);
void menu_free(Menu *menu);
/* The index of the choice called `label`, in any letter case, or -1. */
int menu_find(const Menu *menu, const char *label);
/* Adds a choice unless it is there, and gives its index; -1 with a fault on failure. */
int menu_add(Menu *menu, const char *label, Place place, Faults *faults);
/* The same from a file: a label, or a map with `option` and perhaps `also` and `cues`. */
int menu_load(Menu *menu, const Item *item, Faults *faults);
/* Phrases that keep the clause they stand in from giving any reason. */
void menu_load_neutral(Menu *menu, const Item *phrases, Faults *faults);

/* A cue that two reasons of one option share counts for the `favoured` one, else for the first. */
Chosen menu_read(const Menu *menu, const char *answer, uint32_t favoured);
/* The options of a set of choices as "a, b or c", or else their reasons. */
char *menu_list(const Menu *menu, uint32_t set, bool reasons);

#endif
