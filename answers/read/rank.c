#include "answers/read/rank.h"

#include "answers/passage/clauses.h"

/* The "80 GB" of "on a single 80 GB card". */
static bool is_modifier(const Candidate *candidate) {
    const bool has_unit = candidate->number != NULL && candidate->number->has_unit;
    if (candidate->source != NULL || candidate->is_arithmetic) {
        return false;
    }
    if (has_unit && candidate->noun != NULL && (candidate->lead & ROLE(ARTICLE)) != 0) {
        return true;
    }
    const bool after_preposition = (candidate->lead & ROLE(PREPOSITION)) != 0;
    return after_preposition &&
           (candidate->noun != NULL || !has_unit || (candidate->clause->holds & ROLE(NO_FIT)) != 0);
}

static bool is_aside(const Passage *passage, const Context *context, const Candidate *candidate) {
    const Clause *clause = candidate->clause;
    const bool is_first_thought = (clause->holds & (ROLE(SEEMS) | ROLE(WOULD))) != 0 &&
                                  candidate->source == NULL && clause_is_conceded(passage, clause);
    return (clause->within & (ROLE(OPEN) | ROLE(REMARKS))) != 0 || is_first_thought ||
           candidate->is_compared || (candidate->says_no_fit && !context->may_be_na);
}

static bool is_weak(const Candidate *candidate) {
    const Roles within = candidate->clause->within;
    if (candidate->number == NULL) {
        return (within & ROLE(SUPPORTS)) != 0;
    }
    /* The "two" of "the total that the two have". */
    const bool is_mere_word = candidate->number->spelled && candidate->suits == SUITS_BARE &&
                              !candidate->is_headline && !candidate->is_concluded;
    return (within & (ROLE(SUPPORTS) | ROLE(SUPPOSES))) != 0 || is_mere_word ||
           is_modifier(candidate) || candidate->has_other_scope;
}

static Rank rank_of(const Passage *passage, const Context *context, const Candidate *candidate) {
    const bool aside = is_aside(passage, context, candidate);
    if (candidate->is_denied || (candidate->has_result && candidate->is_arithmetic)) {
        return RANK_NONE;
    }
    if (candidate->suits == SUITS_NOT) {
        const bool is_only_mentioned = candidate->is_given || aside || is_modifier(candidate);
        return is_only_mentioned ? RANK_STRAY : RANK_OTHER_KIND;
    }
    if (aside) {
        return RANK_ASIDE;
    }
    if ((candidate->head->lead & ROLE(ANSWER)) != 0) {
        return RANK_ANSWER;
    }
    if (candidate->is_given && candidate->source == NULL) {
        const bool is_stated_as_answer =
            candidate->is_cap || (candidate->is_concluded && candidate->noun == NULL);
        return is_stated_as_answer ? RANK_MAIN : RANK_GIVEN;
    }
    return is_weak(candidate) ? RANK_WEAK : RANK_MAIN;
}

static void describe(const Passage *passage, const Context *context, Candidate *candidate) {
    const Candidate *source = candidate->source;
    const Clause *clause = candidate->clause;
    const Roles may_cap = ROLE(CONTRASTS) | ROLE(CONCLUDES) | ROLE(JOINS) | ROLE(PAUSE);
    const bool is_na = candidate->number == NULL;
    candidate->head = source != NULL ? source->head : candidate;
    candidate->is_arithmetic = !is_na && (candidate->is_operand || !candidate->number->written);
    candidate->is_computed = source != NULL && (source->is_arithmetic || source->is_computed);
    candidate->is_concluded = (is_na && (candidate->lead & ROLE(EQUALS)) != 0) ||
                              ((clause->opener & ROLE(CONCLUDES)) != 0 && !is_modifier(candidate));
    candidate->is_cap = (clause->holds & ROLE(LIMITS)) != 0 && (clause->opener & may_cap) != 0 &&
                        candidate->noun == NULL;
    candidate->has_other_scope =
        context->scope != 0 && candidate->scope != 0 && (candidate->scope & context->scope) == 0;
    candidate->says_no_fit = is_na && word_is(&passage->words[candidate->first], ROLE(NO_FIT));
}

void rank_candidates(const Passage *passage, const Context *context, Candidate *candidates,
                     size_t count) {
    for (Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        describe(passage, context, candidate);
        candidate->rank = rank_of(passage, context, candidate);
    }
}
