/* The options that an answer states, denies, concedes or supposes. */
#ifndef ANSWERS_READ_VERDICT_H
#define ANSWERS_READ_VERDICT_H

#include "answers/read/candidate.h"
#include "answers/read/cues.h"

/* Makes a candidate of each match that names an option, and gives their number. `question` is the
 * text that was asked. */
size_t verdict_find(const Passage *passage, const ChoiceList *choice_list, const char *question,
                    const CueMatch *matches, size_t count, Candidate *candidates);

/* Reads what "but not" says of each candidate: "the weights fit, but the cache does not". Of two
 * options, an answer that only denies one then chooses the other. */
void verdict_follow_denials(const Passage *passage, const ChoiceList *choice_list,
                            Candidate *candidates, size_t count);

/* True if the option is stated, and not just supposed, conceded or compared with. */
bool verdict_is_asserted(const Passage *passage, const Candidate *candidate);

#endif
