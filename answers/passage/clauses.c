#include "answers/passage/clauses.h"

static const Roles openers = PASSAGE_PUNCTUATION | ROLE(JOINS) | ROLE(CONCLUDES) | ROLE(SUPPORTS) |
                             ROLE(CONTRASTS) | ROLE(CORRECTS) | ROLE(ALTERNATIVE) | ROLE(REMARKS) |
                             ROLE(SUPPOSES);
static const Roles subordinating = ROLE(SUPPORTS) | ROLE(SUPPOSES);

/* Where the reading of a sentence has got to. */
typedef struct {
    unsigned sentence;
    unsigned brackets;
    Roles within;
    Roles before_brackets;
    bool is_fronted; /* the subordinate part came first, so a comma ends it: "Since ..., " */
    bool has_begun;  /* the sentence has more than conjunctions so far */
} Scope;

static void follow_brackets(Scope *scope, Roles roles) {
    if ((roles & ROLE(OPEN)) != 0 && scope->brackets++ == 0) {
        scope->before_brackets = scope->within;
        scope->within |= ROLE(OPEN);
    } else if ((roles & ROLE(CLOSE)) != 0 && scope->brackets > 0 && --scope->brackets == 0) {
        scope->within = scope->before_brackets;
    }
}

static void follow(Scope *scope, Roles roles, bool is_line_break) {
    follow_brackets(scope, roles);
    if ((roles & ROLE(STOP)) != 0 && (scope->brackets == 0 || is_line_break)) {
        *scope = (Scope){.sentence = scope->sentence + 1};
    }
    if ((roles & (ROLE(CONCLUDES) | ROLE(CONTRASTS))) != 0 ||
        ((roles & ROLE(PAUSE)) != 0 && scope->is_fronted)) {
        scope->within &= ~subordinating;
    }
    if ((roles & ROLE(CORRECTS)) != 0) {
        scope->within &= ROLE(OPEN);
    }
    if ((roles & subordinating) != 0) {
        scope->is_fronted = !scope->has_begun;
    }
    scope->within |= roles & (subordinating | ROLE(REMARKS));
}

/* A line break ends nothing in "Answer:\n14 GB" or "7e9 * 2\n= 14 GB". */
static bool line_goes_on(const Passage *passage, unsigned at) {
    const Word *word = &passage->words[at];
    const bool after_link = at > 0 && word[-1].number < 0 &&
                            word_is(&word[-1], ROLE(COLON) | ROLE(EQUALS) | ROLE(ANSWER));
    const bool before_sign =
        at + 1 < passage->word_count && word[1].kind == WORD_SYMBOL && word[1].number < 0 &&
        word_is(&word[1], ROLE(EQUALS) | ROLE(OPERATOR)) && !word_is(&word[1], ROLE(PAUSE));
    return after_link || before_sign;
}

static Clause closed(Clause clause, const Scope *scope, unsigned end) {
    clause.end = end;
    clause.sentence = scope->sentence;
    clause.within = scope->within;
    return clause;
}

void clauses_find(Passage *passage) {
    Scope scope = {0};
    Clause clause = {.first = 0};
    unsigned count = 0;
    bool has_body = false;
    bool has_number = false;
    for (unsigned at = 0; at < passage->word_count; at++) {
        Word *word = &passage->words[at];
        const bool is_line_break = word->hash == words_hash("\n");
        if (is_line_break && line_goes_on(passage, at)) {
            word->roles = ROLE(FILLER);
        }
        /* "Ceiling: 21" is one clause, and "21: that is 300/14" is two. */
        if (word_is(word, ROLE(COLON)) && has_number) {
            word->roles |= ROLE(PAUSE);
        }
        if (word->number < 0 && word_is(word, openers)) {
            if (has_body) {
                passage->clauses[count++] = closed(clause, &scope, at);
                clause = (Clause){.first = at};
                has_body = has_number = false;
            }
            follow(&scope, word->roles & openers, is_line_break);
            clause.opener |= word->roles & openers;
        } else {
            has_body |= !word->in_phrase;
            has_number |= word->number >= 0;
            scope.has_begun |= has_body && !word_is(word, PASSAGE_IDLE);
            clause.has_prose |=
                word->number < 0 && !word_is(word, PASSAGE_IDLE | ROLE(NO_NUMBER) | ROLE(NO_FIT));
        }
        word->clause = count;
        clause.holds |= word->number < 0 ? word->roles : word->roles & (ROLE(EACH) | ROLE(TOTAL));
    }
    passage->clauses[count] = closed(clause, &scope, passage->word_count);
    passage->clause_count = count + (passage->word_count > 0);
}

bool clause_is_conceded(const Passage *passage, const Clause *clause) {
    const Clause *end = passage->clauses + passage->clause_count;
    for (const Clause *next = clause + 1; next < end; next++) {
        if ((next->opener & (ROLE(CONTRASTS) | ROLE(CORRECTS))) != 0) {
            return true;
        }
        if (next->sentence != clause->sentence) {
            break;
        }
    }
    return false;
}

bool clause_is_answered_no(const Passage *passage, const Clause *clause) {
    if (!passage_has_sign(passage, clause->end, '?')) {
        return false;
    }
    const unsigned after = clause->end + 2;
    const bool says_no = passage_word_is(passage, clause->end + 1, ROLE(NO)) &&
                         (after == passage->word_count || passage->words[after].in_phrase ||
                          passage_word_is(passage, after, PASSAGE_PUNCTUATION | ROLE(SUBJECT)));
    const Clause *next = clause + 1;
    const bool only_denies = /* "I doubt it" */
        (next->holds & ROLE(DENIAL)) != 0 &&
        passage_has_only(passage, next->first, next->end,
                         PASSAGE_IDLE | PASSAGE_PUNCTUATION | ROLE(DENIAL));
    return says_no || only_denies;
}
