/* Making a question of another kind from a key. The result is an ordinary question with an ordinary
 * key, and counts toward the original's skill. */
#ifndef DRILLS_STUDY_REMAKE_H
#define DRILLS_STUDY_REMAKE_H

#include "answers/key/key.h"

typedef struct {
    Recast recast; /* first, so that its functions can find the rest; at first the original's */
    Key *original;
    Key *key;          /* that owns it, once there is one */
    Question question; /* at first the original's */
    GPtrArray *givens; /* that it owns, and has in place of the original's */
    bool is_telling;   /* it holds a surprise, or a mistake of the subject and not of arithmetic */
    bool is_unchanged; /* it is a what-if whose answer stays as it was */
} Remake;

/* NULL for a key that was not made from another. */
static inline const Remake *remake_of(const Key *key) {
    return (const Remake *)key->recast;
}

/* `title` names the kind in the question's heading. A figure that was drawn as a formula, such as a
 * claim at 95% of the ceiling, is fixed at its value. */
Remake *remake_new(Key *original, const char *title);
/* Gives the question this hint and explanation, which are plain text and may be NULL. */
void remake_help(Remake *remake, const char *hint, const char *explanation);
/* Stops listing the size of a type that the text names, if the name has it: bf16, not q4_k_m. */
void remake_hide_what_is_known(Remake *remake);
/* As key_with, but for a changed copy of the original's question, which must outlive the key. */
Key *remake_key_of(const Question *copy, const Key *original, GPtrArray *givens);
/* Its key, which takes it over; NULL if that cannot be computed. */
Key *remake_finish(Remake *remake);

/* A given that the remake owns, to stand for `step` with another value. */
Given *remake_figure(Remake *remake, const Step *step, const Value *value);
/* Whether `value` would be right for the key, be that a number or not. */
bool remake_is_key(const Key *key, const Value *value);
/* Whether a student is told of the step: it is no default, and no fine print. */
bool remake_is_stated(const Step *step);
/* What the first group of a regular expression matches in `text`, for the caller to free; or NULL.
 */
char *remake_match(const char *pattern, const char *text);
/* Whether the key is a number that an estimate would already earn the marks for. */
bool remake_is_loose(const Key *key);

/* A what-if's `restate`: "28 GB" for "it doubles", "x2" or "up 100%", if the answer was 14 GB. A
 * change is taken only if every word of it is known, and is otherwise asked for again. */
char *remake_restate_change(const Recast *recast, const char *answer, const char **doubt);

/* Each of these gives NULL if the question does not lend itself to the kind. */

/* The same question, roughly, without the figures that should be known by heart. */
Key *remake_as_estimate(Key *original, GRand *random);
/* One figure is doubled or halved: what becomes of the answer? */
Key *remake_as_what_if(Key *original, GRand *random);
/* A working with one mistake: which step has it? */
Key *remake_as_find_the_slip(Key *original, GRand *random);

#endif
