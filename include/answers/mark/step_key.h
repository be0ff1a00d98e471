/* The steps of a question's working, each as a small question with a key of its own. It is marked
 * and diagnosed like any other. */
#ifndef ANSWERS_MARK_STEP_KEY_H
#define ANSWERS_MARK_STEP_KEY_H

#include "answers/key/key.h"

typedef struct {
    Key *key;
    char *task;    /* "floor = weight bytes / bandwidth. What is that, in ms?" */
    char *hint;    /* the same with its figures, or how two units compare; or NULL */
    char *working; /* and with its result; NULL if that would give the question's key away */
    Question question;
} StepKey;

/* The StepKeys of all steps but the last, which is the question itself. They end early at a test
 * that settles it, such as a failed fit. `key` must outlive them. */
GPtrArray *step_keys_new(Key *key);

/* What is left to do after those: "ceiling = 1 / floor", or "compare the claim with the ceiling".
 * NULL if there is nothing to say. The caller frees it. */
char *step_keys_last(Key *key);

#endif
