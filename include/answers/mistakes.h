/* Where known mistakes lead, and which of them explain an answer. */
#ifndef ANSWERS_MISTAKES_H
#define ANSWERS_MISTAKES_H

#include "answers/replay.h"
#include "answers/target.h"

enum { MISTAKES_MOST_NAMED = 4 };

/* One way of making a mistake in one question. */
typedef struct {
    const Mistake *mistake;
    Swap swap; /* the first step that goes wrong; NULL if it is the result itself */
    Value result;
    double estimate;
} Misstep;

typedef struct {
    const Mistake *mistake;
    const Misstep *misstep; /* or NULL */
} Finding;

typedef struct {
    Finding findings[MISTAKES_MOST_NAMED];
    unsigned count;
} Diagnosis;

/* The mistakes that code finds; the rest are data in the sheet. */
extern const Mistake mistake_gb_gib;
extern const Mistake mistake_bits_bytes;
extern const Mistake mistake_inverted;
extern const Mistake mistake_dimension;
extern const Mistake mistake_ignored_fit;

/* What a mistake is, said of `subject` ("You", "They") where its wording allows. The caller frees
 * it. */
char *mistakes_retell(const Mistake *mistake, const char *subject);

/* The Missteps of a solved evaluation whose result is a number, but for those that still hit
 * `right`. A replacement of the wrong dimension is a fault. */
GArray *mistakes_prepare(Evaluation *evaluation, const Target *right, Faults *faults);

/* Adds to `diagnosis` what explains a wrong answer. `typed` is the figure as it was read, and
 * `value` what it stands for once a missing unit is supplied. */
void mistakes_diagnose(const GArray *missteps, const Target *right, const Figure *typed,
                       const Value *value, Diagnosis *diagnosis);

#endif
