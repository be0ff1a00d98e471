/* Finding the words of a question's options and reasons in an answer. */
#ifndef ANSWERS_READ_CUES_H
#define ANSWERS_READ_CUES_H

#include "answers/formula/choices.h"
#include "answers/passage/parts.h"

/* A phrase that was found. Sets of choices have a bit for each index. */
typedef struct {
    unsigned first; /* its words are [first, end) */
    unsigned end;
    uint32_t options; /* every choice of the options that it names */
    uint32_t reasons;
    bool is_label; /* the option itself, not another word for it */
    bool is_neutral;
} CueMatch;

enum { CUES_MOST_MATCHES = PASSAGE_MOST_WORDS }; /* each takes a word or more */

/* Fills in the matches in the order of the text, and gives their number. A misspelt word of a
 * phrase, such as "imposible", is mended in the passage. */
size_t cues_find(ChoiceList *choice_list, Passage *passage, CueMatch *matches);
/* The set of choices that some phrase under `against` speaks against, from the word `first` on,
 * unless it is denied or only supposed. */
uint32_t cues_find_against(ChoiceList *choice_list, const Passage *passage, unsigned first);

#endif
