/* The mistakes that explain a wrong answer, and how the likeliest are chosen. */
#ifndef ANSWERS_MARK_DIAGNOSIS_H
#define ANSWERS_MARK_DIAGNOSIS_H

#include "answers/key/key.h"
#include "answers/mark/departure.h"

enum { DIAGNOSIS_MOST = 2 };

typedef struct {
    const Mistake *mistake;
    const Distractor *distractor; /* or NULL */
} Finding;

typedef struct {
    Finding findings[DIAGNOSIS_MOST]; /* the likelier first */
    unsigned count;
    bool is_known; /* its number is that of a known mistake, whatever the working says */
    bool together; /* both were made, not one or the other */
} Diagnosis;

/* How likely a kind of explanation is, where the working does not decide. */
typedef enum { PRIOR_SLIP, PRIOR_KNOWN, PRIOR_ROUNDING } Prior;

/* A mistake that would lead to the answer. */
typedef struct {
    Finding finding;
    Support support;
    Prior prior;
    double credit;
} Suspect;

/* An empty array of Suspects. It is the key's, which has one for all its answers. */
GArray *diagnosis_begin(Key *key);

/* The likeliest two of some Suspects, which are put in order; between equals, the one that earns
 * more is first. One that the working contradicts is never named, nor one that explains less of it
 * than another does. `departure` takes the first place if it explains more than any, and else is
 * cleared. */
Diagnosis diagnosis_choose(GArray *suspects, Departure *departure);

/* How many of the findings to count as made: a second one is only another explanation, unless the
 * two were made together. */
static inline unsigned diagnosis_made(const Diagnosis *diagnosis) {
    return diagnosis->together ? diagnosis->count : MIN(diagnosis->count, 1);
}

#endif
