/* Cutting an answer into clauses, and finding which are asides. */
#ifndef ANSWERS_PASSAGE_CLAUSES_H
#define ANSWERS_PASSAGE_CLAUSES_H

#include "answers/passage/parts.h"

/* Fills in the clauses of a passage whose numbers have been found. */
void clauses_find(Passage *passage);

static inline const Clause *clause_of(const Passage *passage, unsigned word) {
    return &passage->clauses[passage->words[word].clause];
}

/* The roles that open the clauses after `from`, up to and with `to`. */
static inline Roles clause_openers_between(const Clause *from, const Clause *to) {
    Roles roles = 0;
    for (const Clause *clause = from + 1; clause <= to; clause++) {
        roles |= clause->opener;
    }
    return roles;
}

/* True if a "but" follows, in this sentence or at the start of the next: the first clause of
 * "It looks impossible, but it is not". */
bool clause_is_conceded(const Passage *passage, const Clause *clause);

/* True for the first clause of "Plausible? No." */
bool clause_is_answered_no(const Passage *passage, const Clause *clause);

#endif
