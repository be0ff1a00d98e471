#include "answers/read/verdict.h"

#include "answers/passage/clauses.h"
#include "answers/passage/vocabulary.h"
#include "answers/read/echo.h"

/* A denial reaches the rest of its clause ("I don't think it is plausible"), and so does "too"
 * before "to be" ("too high to be plausible"). A colon or an arrow ends it. */
static bool is_denied(const Passage *passage, const CueMatch *matches, const CueMatch *match) {
    const Clause *clause = clause_of(passage, match->first);
    const bool after_be = passage_word_says(passage, match->first - 1, "be");
    const CueMatch *earliest = match; /* of those that end after the word at hand */
    for (unsigned at = match->first; at-- > clause->first;) {
        const Word *word = &passage->words[at];
        earliest -= earliest > matches && earliest[-1].end > at;
        if (word_is(word, ROLE(COLON)) ||
            (word->kind == WORD_SYMBOL && word_is(word, ROLE(EQUALS)))) {
            break;
        }
        const bool is_in_a_match = earliest->first <= at; /* the "no" of "no way" */
        const bool denies = word_is(word, ROLE(DENIAL) | ROLE(BLANK)) && !is_in_a_match;
        const bool is_too = after_be && word->hash == words_hash("too");
        if (denies || is_too) {
            return true;
        }
    }
    return clause_is_answered_no(passage, clause);
}

static bool is_retracted(const Passage *passage, const Clause *clause) {
    const bool has_next = clause + 1 < passage->clauses + passage->clause_count;
    return has_next && (clause[1].holds & ROLE(RETRACTS)) != 0;
}

/* True for the "long" of "short is faster than the long one" or "short over long". */
static bool is_outdone(const Passage *passage, const CueMatch *match) {
    const unsigned at = match->first - passage_word_is(passage, match->first - 1, ROLE(ARTICLE));
    return at > 0 && vocabulary_lists(LIST_OUTDOING, &passage->words[at - 1]);
}

static bool is_headline(const Passage *passage, const CueMatch *match) {
    const Roles may_precede = PASSAGE_IDLE | PASSAGE_PUNCTUATION | ROLE(ALTERNATIVE);
    const Roles may_follow = PASSAGE_PUNCTUATION | ROLE(COLON) | ROLE(SUPPORTS);
    return passage_has_only(passage, 0, match->first, may_precede) &&
           (match->end == passage->word_count || passage_word_is(passage, match->end, may_follow));
}

/* True if the rest of its clause says something new of an option: "compute is idle", "long is
 * slower", "activations: no". Only a person can tell whether that chooses it or rules it out. What
 * only repeats the question, as "short is faster" may, does not count. */
static bool is_qualified(const Passage *passage, const char *question, const CueMatch *match,
                         const CueMatch *end) {
    if (is_outdone(passage, match)) {
        return true;
    }
    const Roles may_turn_it = ROLE(NO) | ROLE(COMPARES) | ROLE(LACKS);
    const CueMatch *next = match + 1;
    for (unsigned at = match->end; at < clause_of(passage, match->first)->end; at++) {
        const Word *word = &passage->words[at];
        if (word_is(word, ROLE(COLON))) { /* a reason follows, unless it is "no" */
            return passage_word_is(passage, at + 1, ROLE(NO) | ROLE(DENIAL));
        }
        next += next < end && at >= next->end;
        const bool is_in_a_match = next < end && at >= next->first;
        if (word->kind != WORD_LETTERS || word->number >= 0 || word->in_name || is_in_a_match) {
            continue;
        }
        /* "compute not memory", "compute rather than memory" */
        const bool is_two_words = at + 1 < passage->word_count && word[1].in_phrase;
        const bool denies_another = next < end && next->first == at + 1 + is_two_words;
        if (word_is(word, ROLE(DENIAL)) && !denies_another) {
            return true;
        }
        const bool is_new = word_is_unknown(word) || word_is(word, may_turn_it);
        if (is_new && !vocabulary_lists(LIST_AFFIRMING, word) &&
            !echo_is_in(question, passage, word)) {
            return true;
        }
    }
    return false;
}

/* "Possible, but on the high side" may be either of two verdicts. */
static bool has_reservation(const Passage *passage, const ChoiceList *choice_list,
                            const Candidate *candidate) {
    const uint32_t reasoned = choice_list->reasoned;
    const Clause *next = candidate->clause + 1;
    return candidate->is_synonym && reasoned != 0 && (candidate->options & reasoned) == 0 &&
           next < passage->clauses + passage->clause_count && (next->opener & ROLE(CONTRASTS)) != 0;
}

/* True if it is said of something else than the case at hand: "it sounds plausible, but...", "it
 * would only be plausible in int8", "claims above 61 are impossible", "With int8, yes". */
static bool is_of_another_case(const Passage *passage, const Candidate *candidate) {
    const Clause *clause = candidate->clause;
    const Roles before = passage_roles(passage, clause->first, candidate->first);
    const bool is_conceded = (before & ROLE(SEEMS)) != 0 && clause_is_conceded(passage, clause);
    const bool is_of_a_figure =
        !passage_word_is_free(passage, clause->first + (clause->opener != 0));
    const bool is_only_then =
        (before & ROLE(WOULD)) != 0 && ((before & ROLE(LIMITS)) != 0 || is_of_a_figure);
    const bool is_variant = clause > passage->clauses && clause->sentence > 0 &&
                            clause[-1].sentence == clause->sentence &&
                            word_is(&passage->words[clause[-1].first], ROLE(STOP)) &&
                            passage_word_is(passage, clause[-1].first + 1, ROLE(VARIES)) &&
                            !candidate->is_concluded;
    return is_conceded || is_only_then || is_variant || (before & ROLE(GENERIC)) != 0;
}

/* The "real" of "real kernels never get that" describes something of which more is said. That of "a
 * realistic speed for an L4" may well be the verdict. */
static bool describes_a_subject(const Passage *passage, const Candidate *candidate) {
    const unsigned next = candidate->end + 1;
    return next < candidate->clause->end &&
           (candidate->is_modifier ||
            (candidate->is_synonym && passage->words[candidate->end].in_phrase)) &&
           ((candidate->clause->holds & ROLE(DENIAL)) != 0 ||
            !passage_word_is(passage, next, ROLE(PREPOSITION) | PASSAGE_PUNCTUATION));
}

/* The "True" that a program prints answers whatever the program asked. */
static bool is_printed(const Passage *passage, const Candidate *candidate) {
    return candidate->clause->sentence > 0 &&
           vocabulary_lists(LIST_PRINTED, &passage->words[candidate->first]) &&
           !candidate_is_called_answer(candidate) && candidate_stands_alone(passage, candidate);
}

static void describe(const Passage *passage, const CueMatch *matches, const CueMatch *match,
                     Candidate *candidate) {
    candidate_begin(candidate, passage, match->first, match->end);
    candidate->options = match->options;
    candidate->is_denied =
        is_denied(passage, matches, match) || is_retracted(passage, candidate->clause);
    candidate->is_compared = is_outdone(passage, match);
    candidate->is_synonym = !match->is_label;
    /* "Real GPUs" and "a large batch" are about something else. */
    candidate->is_modifier = candidate->is_synonym && !candidate->is_concluded &&
                             match->end < passage->word_count &&
                             word_is_unknown(&passage->words[match->end]);
}

/* Adds a candidate for a clause that says yes or no in other words. */
static bool add_echo(const Passage *passage, const ChoiceList *choice_list, const char *question,
                     const Clause *clause, Candidate *candidate) {
    const char *said = echo_answer(question, passage, clause);
    const int index = said != NULL ? choices_find(choice_list, said) : -1;
    if (index >= 0) {
        candidate_begin(candidate, passage, clause->first, clause->end);
        candidate->options = choice_list->choices[index].siblings;
    }
    return index >= 0;
}

size_t verdict_find(const Passage *passage, const ChoiceList *choice_list, const char *question,
                    const CueMatch *matches, size_t count, Candidate *candidates) {
    Candidate *next = candidates;
    const CueMatch *match = matches;
    const bool is_yes_or_no = choice_list->has_yes;
    const bool names_things = !is_yes_or_no && choice_list->reasoned == 0;
    for (const Clause *clause = passage->clauses; clause < passage->clauses + passage->clause_count;
         clause++) {
        const Candidate *first = next;
        for (; match < matches + count && match->first < clause->end; match++) {
            if (match->options == 0) {
                continue;
            }
            describe(passage, matches, match, next);
            next->is_headline = next == candidates && is_headline(passage, match);
            next->is_qualified =
                (names_things && is_qualified(passage, question, match, matches + count)) ||
                (is_yes_or_no && (is_printed(passage, next) ||
                                  echo_follows_own_question(question, passage, match->first))) ||
                has_reservation(passage, choice_list, next) || is_of_another_case(passage, next) ||
                describes_a_subject(passage, next);
            next++;
        }
        next +=
            is_yes_or_no && next == first && add_echo(passage, choice_list, question, clause, next);
    }
    return (size_t)(next - candidates);
}

bool verdict_is_asserted(const Passage *passage, const Candidate *candidate) {
    const Clause *clause = candidate->clause;
    const bool is_conceded =
        (clause->holds & ROLE(SEEMS)) != 0 && clause_is_conceded(passage, clause);
    const bool is_supposed =
        (clause->within & ROLE(SUPPOSES)) != 0 ||
        (passage_roles(passage, clause->first, candidate->first) & ROLE(WOULD)) != 0;
    return !candidate->is_denied && !candidate->is_modifier && !candidate_is_aside(candidate) &&
           !is_conceded && !is_supposed;
}

/* True if its denial leaves the verb out: "but the cache does not", "but not with the cache". */
static bool denies_the_same(const Passage *passage, const Clause *clause) {
    for (unsigned at = clause->first; at < clause->end; at++) {
        if (word_is(&passage->words[at], ROLE(DENIAL))) {
            return at + 1 == clause->end || passage_word_says(passage, at + 1, "with");
        }
    }
    return false;
}

static bool takes_back(const Clause *clause) {
    return (clause->opener & ROLE(CONTRASTS)) != 0 && (clause->holds & ROLE(DENIAL)) != 0;
}

/* False where a denial may be none: "not sure it is compute", "isn't that compute", and "definitely
 * not it is compute", which may lack a comma. */
static bool is_surely_denied(const Passage *passage, const Candidate *candidate) {
    bool after_no = false;
    for (unsigned at = candidate->clause->first; at < candidate->first; at++) {
        const Word *word = &passage->words[at];
        if (after_no && !word->in_phrase && word_is(word, ROLE(SUBJECT))) {
            return false;
        }
        after_no = word_is(word, ROLE(NO)) || (after_no && word->in_phrase);
    }
    return candidate->is_denied && !passage_word_says(passage, candidate->first - 1, "that") &&
           (candidate->clause->holds & ROLE(BLANK)) == 0;
}

void verdict_follow_denials(const Passage *passage, const ChoiceList *choice_list,
                            Candidate *candidates, size_t count) {
    const uint32_t both = choice_list->count == 2 ? 1U << 0 | 1U << 1 : 0;
    const Clause *end = passage->clauses + passage->clause_count;
    const Clause *but = passage->clauses;
    uint32_t denied = 0;
    bool are_all_denied = true;
    for (Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        denied |= candidate->options;
        are_all_denied &= is_surely_denied(passage, candidate);
        while (but < end && (but <= candidate->clause || !takes_back(but))) {
            but++;
        }
        if (but == end || !candidate->is_synonym || candidate->is_denied) {
            continue;
        }
        const bool is_turned = both != 0 && denies_the_same(passage, but);
        candidate->options ^= is_turned ? both : 0;
        candidate->is_qualified |= !is_turned;
    }
    if (are_all_denied && count > 0 && (both & ~denied) != 0) {
        candidates->options = both & ~denied;
        candidates->is_denied = candidates->is_qualified = false;
    }
}
