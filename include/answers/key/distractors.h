/* Where the known mistakes lead in one question: those of the formulary, GB for GiB, and bits
 * for bytes. */
#ifndef ANSWERS_KEY_DISTRACTORS_H
#define ANSWERS_KEY_DISTRACTORS_H

#include "answers/evaluate/replay.h"
#include "answers/key/mistakes.h"
#include "answers/key/tolerance.h"

/* A wrong answer that one mistake leads to. */
typedef struct {
    const Mistake *mistake;
    Substitution substitution; /* the first step that goes wrong; NULL if it is the result itself */
    const char *owner;         /* whose figure was taken, such as "H100"; or NULL */
    const Step *operand;       /* what was left out of that step, or taken in its place; or NULL */
    Value result;
    double estimate;
    bool is_borrowed; /* its figure is from another question, which the student may not have seen */
    bool passes;      /* it is near enough to the key to be marked right */
} Distractor;

/* A search for Distractors. */
typedef struct {
    Evaluation *evaluation;
    const ToleranceBand *right; /* NULL if the key is a choice */
    GArray *found;
} DistractorSearch;

/* The Distractors of a solved evaluation, from the question's `own` Mistakes (or NULL) and the
 * formulary's. If the key is a choice, `right` is NULL and each result is another choice. A
 * replacement of the wrong dimension is a fault. */
GArray *distractors_find(Evaluation *evaluation, const GPtrArray *own, const ToleranceBand *right,
                         Faults *faults);
/* For a choice, just the one of those that comes of taking the model to fit, if there is one. */
GArray *distractors_ignore_fit(Evaluation *evaluation);

/* Adds `distractor`, whose `result` is set, unless that is the key itself. */
void distractors_add(const DistractorSearch *search, Distractor distractor);
/* The same, with the result that follows from the substitutions. */
void distractors_add_replayed(const DistractorSearch *search, Distractor distractor,
                              const Substitution *substitutions, size_t count);

#endif
