/* The numbers of an answer, and its ways of saying n/a, each with the part that it plays. */
#ifndef ANSWERS_READ_CANDIDATES_H
#define ANSWERS_READ_CANDIDATES_H

#include "answers/read/context.h"

/* How well a number suits the question. */
typedef enum {
    SUITS_NOT,  /* another kind of quantity, or a count of something else */
    SUITS_BARE, /* it has no unit */
    SUITS_UNIT,
} Suits;

/* How strong a claim a candidate has to be the conclusion, before order is looked at. */
typedef enum {
    RANK_NONE,       /* denied, or working that has a result */
    RANK_STRAY,      /* of another kind than is asked, and only mentioned */
    RANK_OTHER_KIND, /* of another kind, and stated */
    RANK_ASIDE,      /* in a remark, in brackets, or compared with */
    RANK_GIVEN,      /* restated from the question */
    RANK_WEAK,       /* in a reason or a supposition, or said of something else */
    RANK_MAIN,
    RANK_ANSWER, /* "Answer: 14 GB" */
} Rank;

typedef struct Candidate Candidate;
struct Candidate {
    const Number *number; /* NULL for "n/a" or "does not fit" */
    const Clause *clause;
    unsigned first; /* its words are [first, end) */
    unsigned end;
    Span unit;        /* stated apart, as in "14 (GB)"; or empty */
    const Word *noun; /* an unknown word after it, as in "80 GB card"; or NULL */
    Roles lead;       /* of the words just before it: "so it is about" in "so it is about 14" */
    Roles scope;      /* EACH or TOTAL, if it is said to be one */
    const Candidate *source; /* for a result: what stands on the left of its "=" or "→" */
    Suits suits;

    bool is_operand;  /* of arithmetic with words in it: "12 apples - 7 apples" */
    bool has_result;  /* it is the source of another */
    bool is_used;     /* later arithmetic takes it up */
    bool is_denied;   /* "not 14 GB", or taken back later */
    bool is_given;    /* a figure of the question */
    bool is_headline; /* the answer opens with it, and it has a clause to itself */
    bool is_compared; /* "less than 24 GB", or the 70 of "70 < 80" */
    bool names_asked; /* its clause names what is asked */
    bool names_other; /* its clause names another step, type or card instead */

    /* Filled in by rank_candidates: */
    bool is_arithmetic;   /* a sum, or an operand */
    bool is_computed;     /* it comes out of arithmetic that is shown */
    bool is_concluded;    /* "so 14 GB" */
    bool is_cap;          /* "but the model supports only 131,072" */
    bool has_other_scope; /* a total where each is asked for, or the reverse */
    bool says_no_fit;     /* and not just "n/a" */
    Rank rank;
    const Candidate *head; /* the first of its chain: the 70/2 of "70/2 = 35 GB" */
};

enum { CANDIDATES_MOST = PASSAGE_MOST_WORDS }; /* each takes a word or more */

/* Fills in the candidates in the order of the text, and gives their number. */
size_t candidates_find(const Passage *passage, const Context *context, Candidate *candidates);

/* Whether two numbers are equal but for rounding to three digits. */
bool candidates_are_near(double a, double b);

#endif
