/* Answers in a write-up that seem to stand under the wrong labels, as when a student skips a
 * question and numbers on. They may be right for other questions, so only a person can mark them.
 */
#ifndef GRADER_SCORE_MISPLACED_H
#define GRADER_SCORE_MISPLACED_H

#include "answers/mark/mark.h"
#include "grader/class/answer.h"

/* What a paper has under one question's label; all zero if the question was not marked. */
typedef struct {
    Key *key;          /* borrowed; NULL unless the question is graded */
    const char *text;  /* NULL if it is empty, or is not from a write-up */
    double amount;     /* that was read, or the last of several; in base units */
    double shown;      /* the same in the question's unit */
    uint32_t position; /* as in Found */
    Status status;
    bool has_amount;
    bool is_repeated;  /* as in Found */
    bool is_misplaced; /* it may be another question's answer, or its own may be elsewhere */
} Placing;

/* `mark` is that of `text`, which is the student's own part of `answer`. */
Placing misplaced_note(Key *key, const Answer *answer, const char *text, const Mark *mark);
/* Sets `is_misplaced` for a paper's questions, which are in the drill's order. `options` are
 * MarkOptions. */
void misplaced_find(Placing *placings, size_t count, unsigned options);

#endif
