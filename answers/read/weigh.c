#include "answers/read/weigh.h"

#include "answers/passage/clauses.h"

#include <math.h>

bool weigh_are_same(const Candidate *a, const Candidate *b) {
    const Number *left = a->number;
    const Number *right = b->number;
    if (left == NULL || right == NULL) { /* "0 tok/s, it does not fit" */
        const Number *other = left != NULL ? left : right;
        return other == NULL || (!other->broken && other->value <= 0);
    }
    if (left->broken || right->broken) {
        return false;
    }
    if (left->has_unit && right->has_unit && dimension_equal(left->dimension, right->dimension)) {
        return candidates_are_near(left->value, right->value);
    }
    return candidates_are_near(left->typed, right->typed) ||
           candidates_are_near(left->value, right->value);
}

/* Both say the same, as in "14 GB = 13.04 GiB". Prefers a number to a sum, and the question's unit
 * to another. */
static Decision choose_form(const Reading *reading, const Candidate *current,
                            const Candidate *next) {
    if (current->number == NULL || next->number == NULL) {
        return next->number == NULL ? REPLACE : KEEP;
    }
    const double unit = rational_estimate(&reading->context->unit.size.amount);
    const bool has_asked_unit =
        current->number->written &&
        candidates_are_near(current->number->typed * unit, current->number->value);
    const bool is_converted = next->number->has_unit &&
                              !candidates_are_near(next->number->typed * unit, next->number->value);
    if (!next->number->written || (has_asked_unit && is_converted)) {
        return KEEP;
    }
    const bool is_restated =
        next->source == current || next->is_concluded || !current->number->written;
    return is_restated || next->rank > current->rank ? REPLACE_BUT_RIVAL : KEEP_BUT_RIVAL;
}

static bool follows_in_chain(const Candidate *current, const Candidate *next) {
    return next->source != NULL &&
           (next->source == current || follows_in_chain(current, next->source));
}

/* `next` is what `current` comes to. After "=" it replaces it. After an arrow and before more
 * words, as in "21 tok/s -> 17 in practice", it may be only a remark, so `current` stays a
 * rival. */
static Decision weigh_in_chain(const Reading *reading, const Candidate *current,
                               const Candidate *next) {
    if (next->is_arithmetic && current->number->written) {
        return KEEP_BUT_RIVAL;
    }
    const char *sign =
        reading->passage->text->str + reading->passage->words[next->first - 1].span.end - 1;
    return *sign == '=' || next->end == next->clause->end ? REPLACE : REPLACE_BUT_RIVAL;
}

/* True if the two are merely listed, with no word of weight between them: "14, 28", "13 to 15". */
static bool is_listed(const Reading *reading, const Candidate *current, const Candidate *next) {
    const Roles parting = (PASSAGE_IDLE | PASSAGE_PUNCTUATION | ROLE(JOINS) | ROLE(CONTRASTS)) &
                          ~(ROLE(IS) | ROLE(OPEN));
    for (unsigned at = current->end; at < next->first; at++) {
        const Word *word = &reading->passage->words[at];
        if (word->number < 0 && (!word_is(word, parting) || word_is(word, ROLE(CONCLUDES)))) {
            return false;
        }
    }
    return !next->is_computed && !next->has_result && !next->is_operand && !current->is_used &&
           !(current->is_given && current->clause->has_prose) &&
           (!next->clause->has_prose || next->clause == current->clause) &&
           next->scope == current->scope;
}

static bool is_conditional(const Reading *reading, const Candidate *candidate) {
    return passage_word_is(reading->passage, candidate->end, ROLE(SUPPOSES));
}

/* "14 or 28", or "14 if it is bf16, 28 if not". */
static bool is_alternative(const Reading *reading, const Candidate *current,
                           const Candidate *next) {
    if (is_conditional(reading, current) && is_conditional(reading, next)) {
        return true;
    }
    const Clause *clause = next->clause;
    const bool is_remark = (clause->within & ROLE(REMARKS)) != 0 ||
                           ((clause->within & ROLE(OPEN)) != 0 && clause->has_prose);
    return (next->head->lead & ROLE(ALTERNATIVE)) != 0 && !is_remark &&
           !(current->is_used && next->is_computed);
}

/* True for the 48 of "14 GB of weights, 34 GB of cache, 48 GB a step". */
static bool is_derived(const Reading *reading, const Candidate *current, const Candidate *next) {
    for (const Candidate *other = reading->candidates;
         current->number != NULL && next->number != NULL && other < next; other++) {
        const double a = current->number->typed;
        const double b =
            other->number != NULL && other != current ? other->number->typed : (double)NAN;
        const double results[] = {a + b, a * b, a / b, b / a};
        for (size_t i = 0; i < G_N_ELEMENTS(results); i++) {
            if (candidates_are_near(results[i], next->number->typed)) {
                return true;
            }
        }
    }
    return false;
}

/* True for the end of "14 GB. Twice that: 28 GB". */
static bool reads_as_final(const Reading *reading, const Candidate *candidate) {
    const bool is_last =
        candidate->clause + 2 >= reading->passage->clauses + reading->passage->clause_count;
    return is_last && (candidate->lead & (ROLE(COLON) | ROLE(PAUSE) | ROLE(EQUALS))) != 0 &&
           candidate->noun == NULL && !candidate->names_other;
}

/* Two statements of equal rank, of which neither follows from the other. */
static Decision weigh_unlinked(const Reading *reading, const Candidate *current,
                               const Candidate *next) {
    if (current->number == NULL || next->number == NULL) {
        const bool is_explained =
            current->number == NULL && !current->says_no_fit && current->is_headline;
        return is_explained ? KEEP_BUT_RIVAL : CONFLICT;
    }
    if (next->clause == current->clause && !next->is_computed &&
        (current->source != NULL || (next->lead & ROLE(PREPOSITION)) != 0)) {
        return KEEP_BUT_RIVAL;
    }
    const bool is_total = (next->scope & ROLE(TOTAL)) != 0 && (current->scope & ROLE(TOTAL)) == 0;
    if (is_total || (next->names_asked && !current->names_asked && !current->is_headline)) {
        return REPLACE_BUT_RIVAL;
    }
    if (next->names_other != current->names_other) {
        return next->names_other ? KEEP_BUT_RIVAL : REPLACE_BUT_RIVAL;
    }
    if (current->is_headline) {
        return reads_as_final(reading, next) ? CONFLICT : KEEP_BUT_RIVAL;
    }
    if (next->is_computed || next->is_arithmetic || is_derived(reading, current, next)) {
        return REPLACE_BUT_RIVAL;
    }
    if ((next->clause->holds & ROLE(WOULD)) != 0 && (current->clause->holds & ROLE(WOULD)) == 0 &&
        !reading->context->ignores_units) {
        return KEEP_BUT_RIVAL;
    }
    if (next->suits != current->suits && current->source == NULL) {
        return next->suits > current->suits ? REPLACE_BUT_RIVAL : KEEP_BUT_RIVAL;
    }
    /* "42 on the GPU, 38 on the CPU" */
    const bool is_about_something_else =
        current->first == 0 && !current->names_other && next->end < next->clause->end;
    return is_about_something_else ? KEEP_BUT_RIVAL : CONFLICT;
}

/* A lesser candidate is a rival unless it is plainly there for another purpose. */
static bool is_fair_reading(const Candidate *candidate) {
    const Rank rank = candidate->rank;
    if (rank == RANK_ASIDE) {
        const Clause *clause = candidate->clause;
        return !clause->has_prose || candidate->is_computed || (clause->within & ROLE(OPEN)) == 0;
    }
    return rank > RANK_ASIDE && !candidate->is_used;
}

static Decision weigh_by_rank(const Candidate *current, const Candidate *next) {
    if (next->rank > current->rank) {
        return is_fair_reading(current) ? REPLACE_BUT_RIVAL : REPLACE;
    }
    return is_fair_reading(next) ? KEEP_BUT_RIVAL : KEEP;
}

/* True if `next` only comments on the opening number: the 4,000 of "18,000 tokens, 4,000 more than
 * before", or the "too big" of "17 GiB too big" where the answer cannot be n/a. */
static bool only_comments(const Reading *reading, const Candidate *current, const Candidate *next) {
    const Passage *passage = reading->passage;
    const bool is_difference = next->number != NULL &&
                               passage_word_is(passage, next->end, ROLE(COMPARES)) &&
                               (next->lead & ROLE(ALTERNATIVE)) == 0;
    return current->is_headline &&
           (is_difference ||
            (next->says_no_fit && next->first == current->end && !reading->context->may_be_na));
}

/* Both are of the kind asked for, and they differ. */
static Decision weigh_different(const Reading *reading, const Candidate *current,
                                const Candidate *next) {
    const Rank had = current->rank;
    const Rank has = next->rank;
    const bool is_correction =
        (clause_openers_between(current->clause, next->clause) & ROLE(CORRECTS)) != 0;
    const bool is_na_in_brackets = next->number == NULL && has == RANK_ASIDE &&
                                   !next->clause->has_prose &&
                                   (reading->context->may_be_na || !next->says_no_fit);
    if (is_correction && has >= RANK_GIVEN) {
        return REPLACE_BUT_RIVAL;
    }
    if (only_comments(reading, current, next)) {
        return KEEP_BUT_RIVAL;
    }
    if (had > RANK_ASIDE && (is_alternative(reading, current, next) || is_na_in_brackets ||
                             is_listed(reading, current, next))) {
        return CONFLICT;
    }
    if (follows_in_chain(current, next)) {
        return weigh_in_chain(reading, current, next);
    }
    if (has <= RANK_GIVEN || had == RANK_ANSWER || has == RANK_ANSWER || next->has_other_scope) {
        return had == has ? weigh_unlinked(reading, current, next) : weigh_by_rank(current, next);
    }
    const bool is_its_reason =
        has == RANK_WEAK &&
        (next->clause->sentence == current->clause->sentence || current->is_headline);
    if (current->is_used && !is_its_reason) {
        return current->is_headline || current->is_concluded ? REPLACE_BUT_RIVAL : REPLACE;
    }
    if (has == RANK_WEAK && had == RANK_MAIN && !is_its_reason && next->is_computed) {
        return (next->clause->within & ROLE(SUPPOSES)) != 0 ? CONFLICT : REPLACE_BUT_RIVAL;
    }
    if (had != has) {
        return weigh_by_rank(current, next);
    }
    const bool is_new_statement =
        next->clause != current->clause && (next->is_concluded || (next->is_given && next->is_cap));
    return is_new_statement ? REPLACE_BUT_RIVAL : weigh_unlinked(reading, current, next);
}

/* "14 or 7" is two guesses, even if one of them is a figure of the question. */
static bool is_hedge(const Candidate *current, const Candidate *next) {
    if (current->number == NULL || next->number == NULL || next->first != current->end + 1 ||
        (next->lead & ROLE(ALTERNATIVE)) == 0 || next->is_operand) {
        return false;
    }
    const bool one_is_bare = !current->number->has_unit || !next->number->has_unit;
    return one_is_bare && (current->suits == SUITS_NOT) != (next->suits == SUITS_NOT) &&
           (current->suits == SUITS_NOT ? current : next)->is_given &&
           !weigh_are_same(current, next);
}

Decision weigh_candidates(const Reading *reading, const Candidate *current, const Candidate *next) {
    if (is_hedge(current, next)) {
        return CONFLICT;
    }
    if (current->suits == SUITS_NOT && next->suits == SUITS_NOT) {
        return next->rank >= current->rank ? REPLACE_BUT_RIVAL : KEEP_BUT_RIVAL;
    }
    if (current->suits == SUITS_NOT || next->suits == SUITS_NOT) {
        return next->suits == SUITS_NOT ? KEEP : REPLACE;
    }
    return weigh_are_same(current, next) ? choose_form(reading, current, next)
                                         : weigh_different(reading, current, next);
}
