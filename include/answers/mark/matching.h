/* The mistakes and slips that lead to a wrong number. */
#ifndef ANSWERS_MARK_MATCHING_H
#define ANSWERS_MARK_MATCHING_H

#include "answers/key/key.h"
#include "answers/mark/diagnosis.h"

typedef struct {
    const Figure *typed;    /* as it was read */
    Value value;            /* what it stands for, once a missing unit is supplied */
    const Passage *working; /* or NULL */
} WrongAnswer;

/* A search for them. */
typedef struct {
    Key *key;
    const WrongAnswer *answer;
    const Clues *clues; /* NULL if there is no working, or it is not to be looked at */
    GArray *suspects;   /* that have been found */
} Matching;

/* Adds one Suspect, with what the working says of it. `distractor` may be NULL. */
void matching_add(const Matching *matching, const Mistake *mistake, const Distractor *distractor,
                  Prior prior);
/* Adds the known mistakes that give the number, and says whether there was one. Another kind of
 * quantity is added too, but is not counted as one. */
bool matching_add_known(const Matching *matching);
/* Adds the slips that the working speaks for. If there is nothing else, adds those whose match is
 * too close to be chance. */
void matching_add_slips(const Matching *matching);
/* Finds a known mistake and a slip that together give the number. There are many such pairs, so
 * this takes four digits. */
bool matching_find_pair(const Matching *matching, Diagnosis *diagnosis);

/* Whether the answer is `result` but for rounding, in it or on the way to it. */
bool matching_is_about(const WrongAnswer *answer, const Value *result);

/* The known mistake that a right answer is exactly the result of, or NULL: 14 GB is near enough to
 * 14.07 GB, but leaves the cache out. */
const Distractor *matching_of_right_answer(Key *key, const Value *value);

#endif
