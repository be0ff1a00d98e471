/* Choosing the next practice question. */
#ifndef DRILLS_STUDY_NEXT_QUESTION_H
#define DRILLS_STUDY_NEXT_QUESTION_H

#include "drills/study/schedule.h"
#include "drills/study/shelf.h"

/* While there are others, a question comes at most twice in the first 20 of a run, three times in
 * the first 40, and so on. */
enum { NEXT_QUESTION_MOST_TIMES = 2, NEXT_QUESTION_ONCE_MORE_AFTER = 20 };

typedef struct NextQuestion NextQuestion;

/* One run's choices. The same seed and history give the same questions. */
NextQuestion *next_question_new(const char *seed);
void next_question_free(NextQuestion *picker);

/* A fresh variant, which the caller unrefs, for the most urgent skill in `pool`, an array of
 * Shelved that is not empty. If that skill was missed through a known mistake, the variant is one
 * in which the same mistake would show. */
Key *next_question_pick(NextQuestion *picker, const GArray *pool, const Schedule *schedule,
                        int64_t now);
/* The same, but NULL in place of a question that has come too often or has no new wording left. */
Key *next_question_pick_fresh(NextQuestion *picker, const GArray *pool, const Schedule *schedule,
                              int64_t now);

/* The next of the seed's random numbers, from 0 to `count` - 1. */
guint next_question_random(NextQuestion *picker, guint count);

/* Whether the mistake called `id` can be told from the right answer in this question. */
bool next_question_exposes(Key *key, const char *id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NextQuestion, next_question_free)

#endif
