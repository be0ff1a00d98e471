/* What the answers of a whole class say against a question. While such a doubt is open, the marks
 * that it bears on are unclear, so their papers are provisional. */
#ifndef GRADER_SCORE_QUESTION_DOUBTS_H
#define GRADER_SCORE_QUESTION_DOUBTS_H

#include "grader/class/class.h"

typedef enum {
    QUESTION_AGREED,     /* the class agrees on another answer than the key */
    QUESTION_UNANSWERED, /* nobody answered its part, which may not have been set */
    QUESTION_STRAYS,     /* hardly any answer in the run fits anything */
    QUESTION_DOUBT_KINDS,
} QuestionDoubtKind;

typedef struct {
    const char *stands; /* what a row of overrides `means` to settle it, so it never changes */
    const char *remedy; /* other than that */
    const char *feedback;
    bool is_about_blanks; /* and not about the answers that were given */
} QuestionDoubtRow;

extern const QuestionDoubtRow question_doubt_rows[QUESTION_DOUBT_KINDS];

/* Each question of the drill has one, at its index. */
typedef struct {
    QuestionDoubtKind kind;
    const char *reason; /* NULL if there is no doubt; one pointer for questions that share it */
    Student *const *students; /* whose answers raised it */
    size_t count;             /* of those */
    bool settled;
} QuestionDoubt;

static inline bool question_doubt_is_open(const QuestionDoubt *doubt) {
    return doubt->reason != NULL && !doubt->settled;
}

/* Says each open one, with its remedies, as a note. */
void question_doubts_say(const Class *class, const QuestionDoubt *doubts);

#endif
