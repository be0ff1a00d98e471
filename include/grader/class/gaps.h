/* What was left out of one table. A student of that table who has no row or cell for a question may
 * have answered it there, so that answer is unclear, and not blank. */
#ifndef GRADER_CLASS_GAPS_H
#define GRADER_CLASS_GAPS_H

#include "grader/class/class.h"

typedef struct Gaps Gaps;

Gaps *gaps_new(Class *class);
void gaps_free(Gaps *gaps);

/* Notes text that was not used, unless it is blank. `ids` stand for whose it is, and are empty if
 * it may be anyone's. `question` is NULL if it may answer any. */
void gaps_add(Gaps *gaps, const char *ids, const Question *question, const char *text,
              uint32_t line);
/* Notes that rows or columns were left out without being read. */
void gaps_add_unseen(Gaps *gaps, uint32_t line);

/* Once the table is read. `students` are its Students by their `ids`. */
void gaps_fill(const Gaps *gaps, const GPtrArray *graded, GHashTable *students,
               const Source *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gaps, gaps_free)

#endif
