/* An answer and a key as plain numbers, so that those of a whole class can be compared quickly.
 * Nothing here decides a mark. */
#ifndef GRADER_SCORE_READING_H
#define GRADER_SCORE_READING_H

#include "grader/score/score.h"

#include <math.h>

typedef enum {
    FIT_NONE,    /* the answer is blank or unclear */
    FIT_RIGHT,   /* or a right verdict without its reason */
    FIT_CARRIED, /* it follows from an earlier slip */
    FIT_MISTAKE, /* a known mistake explains it */
    FIT_STRAY,   /* nothing does */
} Fit;

/* An amount is in base units. A choice, a formula or n/a has a code in its place. */
typedef struct {
    float key;
    float answer;
    float slack; /* the share of an amount that its rounding leaves open; 0 for a code */
    Fit fit;
    bool is_habit; /* see reading_find_habits */
} Reading;

float reading_of_key(const Key *key);
Reading reading_of_mark(const Key *key, const Mark *mark);
/* Marks one answer of a student's on its own, with nothing carried into it. */
Reading reading_take(KeyPicker *picker, const Student *student, const Question *question);

/* Sets `is_habit` on the readings of one paper that a habit explains: a known mistake that is made
 * again, or a choice that is most of the wrong ones, as when a student always says "plausible" if
 * unsure. */
void reading_find_habits(Reading *readings, size_t count);

/* Whether the answer, which must not be blank, would be right under this key. */
static inline bool reading_fits(const Reading *reading, float key) {
    return reading->answer == key ||
           fabsf(reading->answer - key) <= reading->slack * fabsf(reading->answer);
}
static inline bool reading_misses(const Reading *reading) {
    return reading->fit > FIT_RIGHT;
}

/* Whether the student has written anything for the question that can be marked. */
bool reading_has_text(const Student *student, const Question *question);
/* A scorer for all of a drill's questions, without overrides. */
Scorer *reading_scorer(const ScoringOptions *rules);

#endif
