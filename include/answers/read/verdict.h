/* Which option an answer settles on, among those that it denies, concedes or supposes. */
#ifndef ANSWERS_READ_VERDICT_H
#define ANSWERS_READ_VERDICT_H

#include "answers/read/cues.h"

/* Sets of choices, with every choice of an option in them. */
typedef struct {
    uint32_t chosen;   /* one option; 0 if there is none, or only a person could choose */
    uint32_t asserted; /* all that it states without denying them */
    bool is_qualified; /* something is said of an option that may take it back */
    uint32_t rivals;   /* other fair readings: see Conclusion */
} Verdict;

/* `question` is the text that was asked. */
Verdict verdict_find(const Passage *passage, const ChoiceList *choice_list, const char *question,
                     const CueMatch *matches, size_t count);

#endif
