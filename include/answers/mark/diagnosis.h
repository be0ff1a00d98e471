/* Which mistakes explain a wrong number. */
#ifndef ANSWERS_MARK_DIAGNOSIS_H
#define ANSWERS_MARK_DIAGNOSIS_H

#include "answers/key/key.h"

enum { DIAGNOSIS_MOST = 2 };

typedef struct {
    const Mistake *mistake;
    const Distractor *distractor; /* or NULL */
} Finding;

typedef struct {
    Finding findings[DIAGNOSIS_MOST]; /* the likelier first */
    unsigned count;
    bool is_known; /* by a known mistake, and not only by a slip; such an answer may be carried */
    bool together; /* both were made, not one or the other */
    double credit;
} Diagnosis;

/* A wrong answer. */
typedef struct {
    const Figure *typed;    /* as it was read */
    Value value;            /* what it stands for, once a missing unit is supplied */
    const Passage *working; /* or NULL */
    Span conclusion;        /* where it stands in the working */
} WrongAnswer;

/* The known mistakes that explain it. A count that both GB for GiB and rounding the other way would
 * give is put down to rounding, and earns no credit, unless its working shows the mix-up. */
Diagnosis diagnosis_find(Key *key, const WrongAnswer *answer);
/* Adds the slips that explain it, if its digits make it unlikely that they do so by chance. After a
 * known mistake, a slip is added only if the working shows it. Slips earn no credit. */
void diagnosis_add_slips(Key *key, const WrongAnswer *answer, Diagnosis *diagnosis);

/* The known mistake that a right answer is exactly the result of, or NULL: 14 GB is near enough to
 * 14.07 GB, but leaves the cache out. */
const Distractor *diagnosis_of_right_answer(Key *key, const Value *value);

/* Adds a finding, unless there is no room or it has that mistake already. */
void diagnosis_add(Diagnosis *diagnosis, const Mistake *mistake, const Distractor *distractor);

/* How many of the findings to count as made: a second one is only another explanation, unless the
 * two were made together. */
static inline unsigned diagnosis_made(const Diagnosis *diagnosis) {
    return diagnosis->together ? diagnosis->count : MIN(diagnosis->count, 1);
}

#endif
