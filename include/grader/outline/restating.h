/* Whether a passage restates a question. Only the words of the drill's own texts are compared, and
 * never their figures, so this holds for every variant and needs no key. */
#ifndef GRADER_OUTLINE_RESTATING_H
#define GRADER_OUTLINE_RESTATING_H

#include "grader/outline/paths.h"

typedef struct Restating Restating;

Restating *restating_new(const Drill *drill);
void restating_free(Restating *restating);

enum { WORD_PAIRS_BITS = 4096 };

/* The pairs of neighbouring words in a passage. It starts as all zero. */
typedef struct {
    uint64_t bits[WORD_PAIRS_BITS / 64];
    uint32_t first; /* pair */
    uint32_t last;  /* word */
    unsigned count;
    unsigned most_shared; /* it has no more than so many of any one question's pairs */
    bool asks;            /* it has come to a question mark */
} WordPairs;

/* Adds the words of `text`, up to any question mark. False once there are enough. */
bool restating_add(const Restating *restating, WordPairs *pairs, const char *text);

/* Whether `text` starts with two words that stand together in some question. */
bool restating_may_open(const Restating *restating, const char *text);
/* False if the passage restates no question at all. */
bool restating_may_have(const WordPairs *pairs);
/* Whether the passage has most of the sentence that asks the question; and whether it also starts
 * with words of that question. For a path above a problem's parts, that is the statement. */
bool restating_has(const Restating *restating, const WordPairs *pairs, const Path *path);
bool restating_opens(const Restating *restating, const WordPairs *pairs, const Path *path);

#endif
