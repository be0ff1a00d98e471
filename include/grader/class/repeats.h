/* Which of a student's answers to one question counts. */
#ifndef GRADER_CLASS_REPEATS_H
#define GRADER_CLASS_REPEATS_H

#include "grader/class/class.h"

/* Gives the student an answer. If they have one already, it is held until repeats_settle. */
void repeats_add(Class *class, Student *student, const Question *question, const Answer *answer);
/* Passes all a student's answers to their `holder`. */
void repeats_move(Class *class, Student *student);

/* Whether two answers of a student, in different words, come to the same. */
typedef bool SameResult(const Student *student, const Question *question, const Answer *a,
                        const Answer *b, void *context);

/* Once all is read, keeps the last of each student's answers: by upload, attempt number, state,
 * timestamp and, within a file, row. Where that leaves answers with different results, they become
 * one that is unclear. A paper is held if an answer that counts was never submitted. */
void repeats_settle(Class *class, SameResult *same_result, void *context);

#endif
