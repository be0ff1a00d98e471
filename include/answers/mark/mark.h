/* The check of one answer. */
#ifndef ANSWERS_MARK_MARK_H
#define ANSWERS_MARK_MARK_H

#include "answers/mark/submission.h"

/* "correct", "carried"... */
const char *mark_status_name(Status status);

/* Marks `answer`, which must be valid UTF-8, under a set of MarkOptions. `carry` holds the
 * student's earlier slips, and may be NULL. The mark refers to the key, which must outlive it. */
void mark_answer(Key *key, const char *answer, unsigned options, const Carry *carry, Mark *mark);

/* The same, and then shows `viewer` how the answer was read. */
typedef void MarkViewer(const Submission *submission, void *data);
void mark_in_view(Key *key, const char *answer, unsigned options, const Carry *carry, Mark *mark,
                  MarkViewer *viewer, void *data);

/* Adds a marked answer to the student's slips, if it gives a number that is not right. It may be
 * unclear: if a later answer follows from the number that was read, that was the one meant. */
void mark_carry_on(Key *key, const Mark *mark, Carry *carry);

/* Makes `mark` unclear, for a reason that lies outside the answer's text. */
void mark_unclear(Mark *mark, const char *why);

#endif
