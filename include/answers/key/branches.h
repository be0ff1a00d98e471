/* The numbers that a verdict, or whether there is a number at all, rests on. Mistakes are made in
 * working those out, so each has the distractors that it would have as a question of its own. */
#ifndef ANSWERS_KEY_BRANCHES_H
#define ANSWERS_KEY_BRANCHES_H

#include "answers/key/slips.h"

enum { BRANCHES_MOST = 12 };

typedef struct {
    Evaluation *evaluation; /* its result is the number, worked out as if everything fitted */
    GArray *distractors;    /* of the known mistakes, and then of the slips */
    guint known;            /* how many are of the first kind */
} Branch;

/* The Branches of a question's solved evaluation. `is_variant` is as for slips_find. */
GArray *branches_find(const Drill *drill, const Question *question, const Evaluation *evaluation,
                      bool is_variant);

#endif
