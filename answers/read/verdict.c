#include "answers/read/verdict.h"

#include "answers/base/text.h"
#include "answers/passage/clauses.h"
#include "answers/passage/vocabulary.h"

typedef enum {
    STANDING_DENIED,
    STANDING_ASIDE,   /* conceded, supposed, compared with, or in brackets */
    STANDING_SYNONYM, /* another word for the option */
    STANDING_STATED,
    STANDING_VERDICT, /* "Verdict: plausible" */
} Standing;

typedef struct {
    const CueMatch *match;
    const Clause *clause;
    Standing standing;
    bool is_headline; /* the answer opens with it */
    bool is_qualified;
} Mention;

/* A denial reaches the rest of its clause ("I don't think it is plausible"), and so does "too"
 * before "to be" ("too high to be plausible"). A colon or an arrow ends it. */
static bool is_denied(const Passage *passage, const CueMatch *matches, const CueMatch *match) {
    const Clause *clause = clause_of(passage, match->first);
    const bool after_be =
        match->first > 0 && passage->words[match->first - 1].hash == words_hash("be");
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
    unsigned at = match->first;
    at -= at > 0 && word_is(&passage->words[at - 1], ROLE(ARTICLE));
    const Word *before = at > 0 ? &passage->words[at - 1] : NULL;
    return before != NULL &&
           (before->hash == words_hash("than") || before->hash == words_hash("over"));
}

static Standing standing_of(const Passage *passage, const CueMatch *matches,
                            const CueMatch *match) {
    const Clause *clause = clause_of(passage, match->first);
    const Roles before = passage_roles(passage, clause->first, match->first);
    if (is_denied(passage, matches, match) || is_retracted(passage, clause)) {
        return STANDING_DENIED;
    }
    const bool is_conceded =
        (clause->holds & ROLE(SEEMS)) != 0 && clause_is_conceded(passage, clause);
    if (is_conceded || (before & ROLE(WOULD)) != 0 || is_outdone(passage, match) ||
        (clause->within & (ROLE(OPEN) | ROLE(SUPPOSES) | ROLE(REMARKS))) != 0) {
        return STANDING_ASIDE;
    }
    if ((before & ROLE(ANSWER)) != 0) {
        return STANDING_VERDICT;
    }
    if (match->is_label || (clause->opener & ROLE(CONCLUDES)) != 0) {
        return STANDING_STATED;
    }
    /* "Real GPUs" and "a large batch" are about something else. */
    const Word *next = match->end < passage->word_count ? &passage->words[match->end] : NULL;
    const bool is_adjective = next != NULL && next->kind == WORD_LETTERS && next->roles == 0;
    return is_adjective ? STANDING_ASIDE : STANDING_SYNONYM;
}

static bool is_headline(const Passage *passage, const CueMatch *match) {
    for (unsigned at = 0; at < match->first; at++) {
        if (!word_is(&passage->words[at], PASSAGE_IDLE | PASSAGE_PUNCTUATION | ROLE(ALTERNATIVE))) {
            return false;
        }
    }
    const Word *next = match->end < passage->word_count ? &passage->words[match->end] : NULL;
    return next == NULL || word_is(next, PASSAGE_PUNCTUATION | ROLE(COLON) | ROLE(SUPPORTS));
}

/* Whether a text has a word that starts as this one does: "limits" for "limit". */
static bool has_word_like(const char *text, const char *word, size_t length) {
    enum { STEM = 4 };
    for (const char *at = text; *at != '\0'; at += MAX(text_name_length(at), 1)) {
        if (MIN(text_name_length(at), STEM) == MIN(length, STEM) &&
            g_ascii_strncasecmp(at, word, MIN(length, STEM)) == 0) {
            return true;
        }
    }
    return false;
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
        const bool denies_another = next < end && next->first == at + 1; /* "compute not memory" */
        if (word_is(word, ROLE(DENIAL)) && !denies_another) {
            return true;
        }
        const bool is_new = word->roles == 0 || word_is(word, may_turn_it);
        if (is_new && phrases_find(vocabulary_get()->affirming, word) == NULL &&
            !has_word_like(question, passage->text->str + word->span.start, word_length(word))) {
            return true;
        }
    }
    return false;
}

/* Whether the options are names of things, unlike "yes" or a verdict with its reasons. */
static bool names_things(const ChoiceList *choice_list) {
    return choices_with_reasons(choice_list) == 0 && choices_find(choice_list, "yes") < 0;
}

/* True if the option is all that its clause says: "but optimistic". */
static bool stands_alone(const Passage *passage, const Mention *mention) {
    for (unsigned at = mention->clause->first; at < mention->clause->end; at++) {
        const bool is_own = at >= mention->match->first && at < mention->match->end;
        if (!is_own && !word_is(&passage->words[at], PASSAGE_IDLE | mention->clause->opener)) {
            return false;
        }
    }
    return true;
}

static bool is_conditional(const Passage *passage, const Mention *mention) {
    return passage_word_is(passage, mention->match->end, ROLE(SUPPOSES));
}

/* Which of two mentions of different options stands. NULL if only a person can choose. */
static const Mention *weigh(const Passage *passage, const Mention *current, const Mention *next) {
    const Roles between = clause_openers_between(current->clause, next->clause);
    const bool is_alone = stands_alone(passage, next);
    if ((between & ROLE(CORRECTS)) != 0 && next->standing >= STANDING_SYNONYM) {
        return next;
    }
    if ((next->clause->opener & (ROLE(ALTERNATIVE) | ROLE(JOINS))) != 0 && is_alone) {
        return NULL;
    }
    if (is_conditional(passage, current) && is_conditional(passage, next) &&
        (next->clause->holds & ROLE(WOULD)) == 0) {
        return NULL;
    }
    const bool is_concluded = (next->clause->opener & ROLE(CONCLUDES)) != 0;
    /* "Memory bound, with spare compute" opens with its answer, though not in the option's word. */
    const bool is_only_mentioned = next->standing == STANDING_STATED && !is_alone &&
                                   !is_concluded && (between & ROLE(CONTRASTS)) == 0;
    if (current->is_headline && current->standing == STANDING_SYNONYM && is_only_mentioned) {
        return NULL;
    }
    if (next->standing != current->standing) {
        return next->standing > current->standing ? next : current;
    }
    if (current->is_headline && !is_alone) {
        return is_concluded ? NULL : current;
    }
    return is_concluded || (between & ROLE(CONTRASTS)) != 0 ? next : NULL;
}

/* Of two mentions of one option; the first may be empty. If either is plain, the option is
 * chosen. */
static Mention stronger(Mention current, Mention next) {
    if (current.match == NULL) {
        return next;
    }
    Mention both = next.standing > current.standing ? next : current;
    both.is_qualified = current.is_qualified && next.is_qualified;
    return both;
}

/* The clause that takes a word back, as in "the weights fit, but the cache does not"; or NULL. */
static const Clause *taking_back(const Passage *passage, const Mention *mention) {
    const Clause *end = passage->clauses + passage->clause_count;
    for (const Clause *later = mention->clause + 1; !mention->match->is_label && later < end;
         later++) {
        if ((later->opener & ROLE(CONTRASTS)) != 0 && (later->holds & ROLE(DENIAL)) != 0) {
            return later;
        }
    }
    return NULL;
}

/* True if its denial leaves the verb out: "but the cache does not", "but not with the cache". */
static bool denies_the_same(const Passage *passage, const Clause *clause) {
    for (unsigned at = clause->first; at < clause->end; at++) {
        if (word_is(&passage->words[at], ROLE(DENIAL))) {
            return at + 1 == clause->end || passage->words[at + 1].hash == words_hash("with");
        }
    }
    return false;
}

static bool is_one_option(const ChoiceList *choice_list, uint32_t set) {
    return set != 0 && set == choice_list->choices[g_bit_nth_lsf(set, -1)].siblings;
}

/* Of two options, to deny one is to choose the other. With more, it chooses none. */
static uint32_t other_of_two(const ChoiceList *choice_list, uint32_t denied) {
    const uint32_t both = 1U << 0 | 1U << 1;
    return choice_list->count == 2 && denied != 0 ? both & ~denied : 0;
}

Verdict verdict_find(const Passage *passage, const ChoiceList *choice_list, const char *question,
                     const CueMatch *matches, size_t count) {
    Verdict verdict = {0};
    Mention current = {0};
    uint32_t denied = 0;
    bool in_conflict = false;
    const bool may_be_qualified = names_things(choice_list);
    for (const CueMatch *match = matches; match < matches + count; match++) {
        if (match->options == 0) {
            continue;
        }
        const Mention next = {match, clause_of(passage, match->first),
                              standing_of(passage, matches, match), is_headline(passage, match),
                              may_be_qualified &&
                                  is_qualified(passage, question, match, matches + count)};
        if (next.standing == STANDING_DENIED) {
            denied |= match->options;
            continue;
        }
        verdict.asserted |= next.standing > STANDING_ASIDE ? match->options : 0;
        verdict.is_qualified |= next.standing > STANDING_ASIDE && next.is_qualified;
        if (current.match == NULL || current.match->options == match->options) {
            current = stronger(current, next);
            continue;
        }
        const Mention *winner = weigh(passage, &current, &next);
        in_conflict = winner == NULL || (in_conflict && winner == &current);
        current = winner != &current ? next : current;
    }
    const Clause *but = current.match != NULL ? taking_back(passage, &current) : NULL;
    if (current.match == NULL) {
        verdict.chosen = other_of_two(choice_list, denied);
    } else if (but != NULL && denies_the_same(passage, but)) {
        verdict.chosen = other_of_two(choice_list, current.match->options);
    } else if (but == NULL && !in_conflict && !current.is_qualified) {
        verdict.chosen = current.match->options;
    }
    verdict.chosen = is_one_option(choice_list, verdict.chosen) ? verdict.chosen : 0;
    verdict.rivals = verdict.asserted & ~verdict.chosen;
    return verdict;
}
