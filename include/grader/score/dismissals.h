/* The rows of overrides that dismiss a doubt, and change no mark: that a paper is to be marked as
 * it is, or that a question stands. */
#ifndef GRADER_SCORE_DISMISSALS_H
#define GRADER_SCORE_DISMISSALS_H

#include "grader/score/key_picker.h"
#include "grader/score/question_doubts.h"

/* What a row `means` if a held paper, or one answer of it, is to be marked as it was read. */
#define DISMISSALS_AS_IT_IS "as it is"

typedef struct Dismissals Dismissals;

Dismissals *dismissals_new(const Class *class, KeyPicker picker);
void dismissals_free(Dismissals *dismissals);

/* True if there is no more to do with the row: it is such a row, or it has lapsed, since its
 * `digest` does not cover the student's paper. */
bool dismissals_take(Dismissals *dismissals, const Columns *columns, const Row *row);
/* Once all rows are taken: notes each student whose only decisions about a paper have lapsed. */
void dismissals_note_lapsed(const Dismissals *dismissals);

/* Whether this answer of a paper, or the whole paper, is to be marked as it is. */
bool dismissals_keep(const Dismissals *dismissals, const Student *student,
                     const Question *question);
/* Whether the question, with the key that it has now, stands against such a doubt. */
bool dismissals_let_stand(const Dismissals *dismissals, const Question *question,
                          QuestionDoubtKind kind);

#endif
