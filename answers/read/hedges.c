#include "answers/read/hedges.h"

#include "answers/passage/passage.h"
#include "answers/passage/vocabulary.h"

static bool is_used(const Candidate *candidate) {
    return (candidate->links & LINK_USED) != 0;
}

static bool is_coarser_than(const Candidate *coarse, const Candidate *fine) {
    return (coarse->links & LINK_COARSER) != 0 && graph_are_same(coarse->origin, fine);
}

static bool agree(const Candidate *a, const Candidate *b) {
    return graph_are_same(a, b) || is_coarser_than(a, b) || is_coarser_than(b, a);
}

/* "14 or 28", "14. Or maybe it is 28". */
static bool is_alternative(const Graph *graph, const Candidate *first, const Candidate *second) {
    const Clause *clause = second->head->clause;
    if (second->options != 0) {
        return (clause->opener & (ROLE(ALTERNATIVE) | ROLE(JOINS))) != 0 &&
               candidate_stands_alone(graph->passage, second);
    }
    const bool is_remark = (clause->within & ROLE(REMARKS)) != 0 ||
                           ((clause->within & ROLE(OPEN)) != 0 && clause->has_prose);
    const bool opens_clause = (clause->opener & ROLE(ALTERNATIVE)) != 0 &&
                              clause != first->clause && second->suits >= first->suits;
    return ((second->head->lead & ROLE(ALTERNATIVE)) != 0 || opens_clause) && !is_remark &&
           !(is_used(first) && second->is_computed);
}

/* True if only fillers, punctuation, "and" or "but" stand between the two. */
static bool are_only_parted(const Passage *passage, const Candidate *first,
                            const Candidate *second) {
    const Roles parting = PASSAGE_IDLE | PASSAGE_PUNCTUATION | ROLE(JOINS) | ROLE(CONTRASTS);
    const Roles telling =
        ROLE(CONCLUDES) | ROLE(CORRECTS) | ROLE(LIMITS) | ROLE(OPEN) | ROLE(ADJUSTS);
    for (unsigned at = first->end; at < second->first; at++) {
        const Word *word = &passage->words[at];
        const bool is_label = word_is(word, ROLE(COLON))
                                  ? word->attached
                                  : word->kind == WORD_LETTERS && first->suits != second->suits;
        if (word->number >= 0 || !word_is(word, parting) || word_is(word, telling) || is_label) {
            return false;
        }
    }
    return true;
}

/* "14, 28", "13 to 15", "It is 14. It is 28". */
static bool is_list(const Graph *graph, const Candidate *first, const Candidate *second) {
    if (!are_only_parted(graph->passage, first, second)) {
        return false;
    }
    if (second->options != 0) {
        return !first->is_synonym && !second->is_synonym &&
               candidate_stands_alone(graph->passage, first) &&
               candidate_stands_alone(graph->passage, second);
    }
    const bool is_below_sum =
        first->is_arithmetic && first->clause->sentence != second->clause->sentence;
    const bool is_working = is_below_sum || second->is_computed || second->has_result ||
                            second->is_arithmetic || (second->links & LINK_CONVERTS) != 0 ||
                            is_used(first);
    const bool is_apart = first->is_given || (second->lead & ROLE(IS)) != 0 ||
                          (first->clause->sentence != second->clause->sentence &&
                           (second->links & (LINK_DERIVES | LINK_SUMS | LINK_REPEATS)) != 0);
    const bool is_labelled = first->clause->has_prose || (first->lead & ROLE(COLON)) != 0;
    const bool is_explained = (second->clause->has_prose && second->clause != first->clause) ||
                              (is_labelled && is_apart) || first->scope != second->scope ||
                              first->is_compared || second->is_compared ||
                              (first->lead & ROLE(FROM)) != 0;
    return first->suits != SUITS_NOT && second->suits != SUITS_NOT && !is_working && !is_explained;
}

/* The last word before a number that says anything, if that is in its clause; else NULL. */
static const Word *word_before(const Passage *passage, const Candidate *candidate) {
    const Roles passed_over = PASSAGE_IDLE | ROLE(PREPOSITION) | ROLE(EQUALS);
    for (unsigned at = candidate->first;
         at-- > candidate->clause->first && passage->words[at].number < 0;) {
        if (!word_is(&passage->words[at], passed_over)) {
            return &passage->words[at];
        }
    }
    return NULL;
}

/* The same thing is said of both, and no more: "The time is 2 ms. The time is 8 ms", or "It may be
 * 14. It may well be 28". */
static bool is_parallel(const Graph *graph, const Candidate *first, const Candidate *second) {
    const Word *one = word_before(graph->passage, first);
    const Word *other = word_before(graph->passage, second);
    const bool are_alike = one != NULL && other != NULL && one->hash == other->hash &&
                           word_is_unknown(one) && first->end == first->clause->end &&
                           second->end == second->clause->end &&
                           first->clause->within == second->clause->within;
    const bool are_possible = (first->clause->holds & second->clause->holds & ROLE(COULD)) != 0;
    return (are_alike || are_possible) && first->number != NULL && second->number != NULL &&
           first->suits == second->suits && !first->is_computed && !second->is_computed &&
           !is_used(first) && !first->is_given && !second->is_concluded;
}

/* "Between 7 and 14 GB", "14 GB and 28 GB are both possible". */
static bool is_joined(const Graph *graph, const Candidate *first, const Candidate *second) {
    const bool is_range = (first->lead & ROLE(ALTERNATIVE)) != 0;
    return second->first == first->end + 1 &&
           passage_word_is(graph->passage, first->end, ROLE(JOINS)) && first->number != NULL &&
           second->number != NULL && !second->is_arithmetic &&
           (is_range || (first->is_headline && first->suits == second->suits));
}

/* "n/a / 21.4" */
static bool is_slashed(const Graph *graph, const Candidate *first, const Candidate *second) {
    return second->first == first->end + 1 && passage_has_sign(graph->passage, first->end, '/');
}

/* Whether it could be one side of a hedge. The 7 of "14 or 7" can, though it is a figure of the
 * question. The "too big" of "17 GiB too big" cannot, unless the answer may be n/a. */
static bool may_be_offered(const Graph *graph, const Candidate *candidate) {
    const bool is_bare_given = candidate_is_live(candidate) && candidate->is_given &&
                               !candidate->is_operand && !candidate->number->has_unit &&
                               candidate->noun == NULL;
    const bool is_supposition = passage_word_is(graph->passage, candidate->first, ROLE(SUPPOSES));
    return (graph_is_fit(candidate) || is_bare_given) &&
           !(candidate->is_modifier && candidate->noun != NULL) &&
           (!candidate->says_no_fit || (graph->context->may_be_na && !is_supposition));
}

/* Whether the answer goes on to choose between two neighbours. A correction does, as do "so 28" and
 * any further prose; "14, 28. 28" does not. */
static bool is_settled(const Graph *graph, const Candidate *second, const Candidate *chosen) {
    const bool is_corrected = graph->last_correction != NULL &&
                              graph->last_correction >= second->clause &&
                              graph->last_correction <= chosen->clause;
    if (is_corrected || chosen <= second) {
        return is_corrected;
    }
    const Clause *clause = chosen->clause;
    while (clause > second->clause && !clause->has_prose && chosen->clause - clause < GRAPH_REACH) {
        clause--;
    }
    return chosen->is_concluded || candidate_is_called_answer(chosen) ||
           (clause->has_prose && (clause > second->clause || clause == chosen->clause));
}

static const Candidate *find_neighbours(const Graph *graph, const Candidate *chosen) {
    const Candidate *first = NULL;
    for (const Candidate *second = graph->first; second < graph->end; second++) {
        if (!may_be_offered(graph, second)) {
            continue;
        }
        const bool is_in_question =
            first != NULL && second->source != first && !agree(first, second) &&
            (graph_are_same(first, chosen) || graph_are_same(second, chosen)) &&
            !is_settled(graph, second, chosen);
        if (is_in_question &&
            (is_alternative(graph, first, second) || is_list(graph, first, second) ||
             is_joined(graph, first, second) || is_slashed(graph, first, second) ||
             is_parallel(graph, first, second))) {
            return second;
        }
        first = second;
    }
    return NULL;
}

static bool is_conditional(const Graph *graph, const Candidate *candidate) {
    const Clause *clause = candidate->clause;
    return (candidate->links & LINK_CARRIES_ON) == 0 &&
           ((clause->within & ROLE(SUPPOSES)) != 0 ||
            passage_word_is(graph->passage, candidate->end, ROLE(SUPPOSES))) &&
           (clause->holds & ROLE(WOULD)) == 0;
}

static bool is_worked_out(const Graph *graph, const Candidate *chosen) {
    for (const Candidate *other = graph->first; other < graph->end; other++) {
        if (other->is_computed && graph_are_same(other, chosen)) {
            return true;
        }
    }
    return false;
}

/* "Too big, 4.3 tok/s": n/a and a number in one breath, where either could be the answer. */
static bool is_na_beside_number(const Graph *graph, const Candidate *chosen,
                                const Candidate *other) {
    const Candidate *later = MAX(chosen, other);
    if (!graph->context->may_be_na || candidate_is_na(chosen) == candidate_is_na(other) ||
        chosen->clause->sentence != other->clause->sentence ||
        (other->clause->within & (ROLE(SUPPOSES) | ROLE(REMARKS))) != 0 ||
        (candidate_is_na(other) && (other->clause->within & ROLE(SUPPORTS)) != 0 &&
         candidate_is_aside(other))) {
        return false;
    }
    if (candidate_is_na(other) && !other->clause->has_prose &&
        (other->clause->holds & ROLE(WOULD)) == 0) {
        return true;
    }
    return !chosen->is_computed && !other->is_given && (other->clause->holds & ROLE(WOULD)) == 0 &&
           (later->clause->opener & (ROLE(CONTRASTS) | ROLE(CONCLUDES))) == 0 &&
           !(candidate_is_na(chosen) && !chosen->says_no_fit && chosen->is_headline);
}

/* Whether another candidate could be offered in place of the chosen one. */
static bool competes(const Candidate *other, const Candidate *chosen) {
    return graph_is_fit(other) && !agree(other, chosen) && !is_used(other) &&
           (other->suits >= chosen->suits || other->is_headline) &&
           !(other->is_given && other->noun != NULL) && other != chosen->origin;
}

/* "14 GB if it is bf16, 7 if not" */
static bool are_both_conditional(const Graph *graph, const Candidate *chosen,
                                 const Candidate *other) {
    const bool is_offered =
        competes(other, chosen) ||
        (may_be_offered(graph, other) &&
         passage_word_is(graph->passage, other->end, ROLE(SUPPOSES)) && !agree(other, chosen));
    return is_offered && !other->is_compared && is_conditional(graph, chosen) &&
           is_conditional(graph, other);
}

/* "Either n/a or a few hundred tokens", whose other half has no number. */
static bool is_half_of_a_pair(const Graph *graph, const Candidate *chosen) {
    const bool is_last = chosen + 1 == graph->end;
    return is_last && chosen->options == 0 && chosen->end + 1 < graph->passage->word_count &&
           passage_word_says(graph->passage, chosen->end, "or") &&
           passage_word_is(graph->passage, chosen->end, ROLE(ALTERNATIVE)) &&
           (candidate_is_na(chosen) || (chosen->lead & ROLE(ALTERNATIVE)) != 0);
}

/* Whether the last number is put in the chosen one's place: "3.2 GiB, minus the reserve leaves 2",
 * or "21.4, but in practice 15, which is my answer". */
static bool is_overtaken(const Graph *graph, const Candidate *chosen) {
    const Candidate *last = graph->last_fit;
    if (last == NULL || last <= chosen || last->number == NULL || last->suits < chosen->suits ||
        agree(last, chosen) || candidate_is_called_answer(chosen)) {
        return false;
    }
    const Passage *passage = graph->passage;
    const Word *words = passage->words;
    const bool is_next_step =
        (last->lead & ROLE(EQUALS)) != 0 && !candidate_is_aside(last) &&
        last->clause->sentence <= chosen->clause->sentence + 1 &&
        vocabulary_finds(LIST_FURTHER_STEPS, words + chosen->end, words + chosen[1].first);
    unsigned end = last->end;
    while (passage_word_is_free(passage, end) && !word_is(&words[end], ROLE(STOP))) {
        end++;
    }
    return is_next_step || vocabulary_finds(LIST_OWN_ANSWER, words + last->end, words + end);
}

/* "0.30 when busy, 0.50 with the idle time": one number for each of two cases, where nothing shows
 * that the first is the question's. Gives the second, or NULL. */
static const Candidate *find_second_case(const Graph *graph, const Candidate *chosen) {
    const Passage *passage = graph->passage;
    const Candidate *second = graph->last_fit;
    if (!chosen->is_headline && !(chosen == graph->first && chosen->first == 0)) {
        return NULL;
    }
    const bool is_settled =
        chosen->names_given || chosen->names_asked || (chosen->scope & graph->context->scope) != 0;
    const bool has_case =
        passage_word_is(passage, chosen->end, ROLE(PREPOSITION) | ROLE(SUPPORTS) | ROLE(TOTAL));
    if (is_settled || !has_case || second == NULL || second->number == NULL ||
        !competes(second, chosen) || second->is_given || candidate_is_aside(second)) {
        return NULL;
    }
    const bool is_parallel = second->clause->sentence == chosen->clause->sentence &&
                             passage_has_sign(passage, second->first - 1, ',') &&
                             passage_word_is_free(passage, second->end) &&
                             passage->words[second->end].kind == WORD_LETTERS;
    return is_parallel ? second : NULL;
}

const Candidate *hedges_find(const Graph *graph, const Candidate *chosen) {
    if (is_half_of_a_pair(graph, chosen)) {
        return chosen;
    }
    if (graph->live_count < 2) {
        return NULL;
    }
    if (is_overtaken(graph, chosen)) {
        return graph->last_fit;
    }
    const Candidate *neighbour = find_neighbours(graph, chosen);
    neighbour = neighbour != NULL ? neighbour : find_second_case(graph, chosen);
    if (neighbour != NULL) {
        return neighbour;
    }
    const bool is_correction =
        graph->first_correction != NULL && graph->first_correction <= chosen->clause;
    const bool is_doubted = passage_holds(graph->passage, ROLE(DOUBTS)) && chosen->options == 0;
    const bool is_backed = is_doubted && is_worked_out(graph, chosen);
    for (const Candidate *other = graph->first; other < graph->end; other++) {
        if (are_both_conditional(graph, chosen, other)) {
            return MAX(chosen, other);
        }
        if (!competes(other, chosen) || (other->is_compared && (!is_doubted || is_backed))) {
            continue;
        }
        const bool are_answers = candidate_is_called_answer(chosen) &&
                                 candidate_is_called_answer(other) && !is_correction;
        if ((is_doubted && (!is_backed || other->is_computed)) || are_answers ||
            (chosen->options == 0 && is_na_beside_number(graph, chosen, other))) {
            return MAX(chosen, other);
        }
    }
    return NULL;
}
