/* A number, an n/a or an option that could be the conclusion of an answer, with the part that it
 * plays there. */
#ifndef ANSWERS_READ_CANDIDATE_H
#define ANSWERS_READ_CANDIDATE_H

#include "answers/read/context.h"

#include <math.h>

/* How well a number suits the question. */
typedef enum {
    SUITS_NOT,  /* another kind of quantity, or a count of something else */
    SUITS_BARE, /* it has no unit */
    SUITS_UNIT,
} Suits;

typedef struct Candidate Candidate;
struct Candidate {
    const Number *number; /* NULL for n/a, "does not fit" or an option */
    const Clause *clause;
    unsigned first; /* its words are [first, end) */
    unsigned end;
    uint32_t options; /* of an option: see CueMatch; else 0 */
    Suits suits;
    Span unit;        /* stated apart, as in "14 (GB)"; or empty */
    const Word *noun; /* an unknown word after it, as in "80 GB card"; or NULL */
    Roles lead;       /* of the words just before it: "so it is about" */
    Roles label;      /* of all those back to the start of its clause, or to the number before */
    Roles scope;      /* EACH or TOTAL, if it is said to be one */
    const Candidate *source; /* for a result: what stands on the left of its "=" or "→" */
    const Candidate *head;   /* the first of its chain: the 70/2 of "70/2 = 35 GB" */

    bool is_operand;      /* of arithmetic with words in it: "12 apples - 7 apples" */
    bool is_arithmetic;   /* a sum, or an operand */
    bool has_result;      /* it is the source of another */
    bool is_computed;     /* it comes out of arithmetic that is shown */
    bool is_denied;       /* "not 14 GB", or taken back later */
    bool is_given;        /* a figure of the question */
    bool is_headline;     /* the answer opens with it, and it has a clause to itself */
    bool is_compared;     /* "less than 24 GB", or the 70 of "70 < 80" */
    bool is_modifier;     /* the 80 GB of "on a single 80 GB card" */
    bool is_concluded;    /* "so 14 GB" */
    bool is_cap;          /* "but the model supports only 131,072" */
    bool has_other_scope; /* a total where each is asked for, or the reverse */
    bool names_asked;     /* its clause names what is asked */
    bool names_other;     /* its clause names another step, type or card instead */
    bool names_given;     /* its clause names the question's own type, model or card */
    bool says_no_fit;     /* and not just "n/a" */
    bool is_synonym;      /* another word for an option */
    bool is_qualified;    /* something is said of an option that may take it back */

    /* Filled in by graph_link: */
    uint32_t links;          /* a set of Links */
    const Candidate *origin; /* what it converts, rounds or says more coarsely; or NULL */

    double weight; /* from weights_share: the share of belief that it is the conclusion */
};

enum { CANDIDATES_MOST = PASSAGE_MOST_WORDS }; /* each takes a word or more */

/* Makes a candidate of the words [first, end), with what its place in the sentence says of it. */
void candidate_begin(Candidate *candidate, const Passage *passage, unsigned first, unsigned end);

/* True if it is all that its clause says: "but optimistic". */
bool candidate_stands_alone(const Passage *passage, const Candidate *candidate);

static inline bool candidate_is_na(const Candidate *candidate) {
    return candidate->number == NULL && candidate->options == 0;
}

/* False if it is denied, or is working that has a result. */
static inline bool candidate_is_live(const Candidate *candidate) {
    return !candidate->is_denied && !(candidate->has_result && candidate->is_arithmetic);
}

/* True if it stands in brackets or in a remark, or is only compared with. */
static inline bool candidate_is_aside(const Candidate *candidate) {
    return (candidate->clause->within & (ROLE(OPEN) | ROLE(REMARKS))) != 0 ||
           candidate->is_compared;
}

/* "Answer: 14 GB", "the result is 70/2 = 35 GB". */
static inline bool candidate_is_called_answer(const Candidate *candidate) {
    return ((candidate->lead | candidate->head->lead) & ROLE(ANSWER)) != 0 &&
           !candidate->has_result;
}

/* True if it ends its sentence, after a colon or "is": "we take the larger: 131,072." */
static inline bool candidate_is_stated(const Passage *passage, const Candidate *candidate) {
    return (candidate->lead & (ROLE(COLON) | ROLE(IS))) != 0 &&
           (candidate->end == passage->word_count ||
            passage_word_is(passage, candidate->end, ROLE(STOP)));
}

static inline Span candidate_span(const Passage *passage, const Candidate *candidate) {
    return (Span){passage->words[candidate->first].span.start,
                  passage->words[candidate->end - 1].span.end};
}

/* Whether two numbers differ by no more than this share of the larger. */
static inline bool candidates_are_within(double a, double b, double share) {
    return fabs(a - b) <= share * MAX(fabs(a), fabs(b));
}

/* Whether two numbers are equal but for rounding to three digits. */
static inline bool candidates_are_near(double a, double b) {
    const double rounding = 0.006;
    return candidates_are_within(a, b, rounding);
}

#endif
