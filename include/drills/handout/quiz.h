/* A drill as a quiz for a service to import. The service only collects text, so it gets no key. */
#ifndef DRILLS_HANDOUT_QUIZ_H
#define DRILLS_HANDOUT_QUIZ_H

#include "grader/score/key_picker.h"

#include <stdio.h>

enum { QUIZ_USUAL_VERSIONS = 10, QUIZ_MOST_VERSIONS = 100 };

typedef struct {
    KeyPicker picker;
    const GPtrArray *questions;
    unsigned versions;  /* of each question; 1 without a seed */
    GHashTable *recent; /* the NewFigures of each version; NULL at first */
} Quiz;

void quiz_clear(Quiz *quiz);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Quiz, quiz_clear)

/* The HTML of each version of a question. They differ as far as the question allows. Ask for the
 * questions in the quiz's order. */
GPtrArray *quiz_texts(Quiz *quiz, const Question *question);
/* The drill's title, as XML can hold it. The caller frees it. */
char *quiz_title(const Quiz *quiz);

/* Moodle XML, with a category for each question's versions. */
bool quiz_write_moodle(FILE *out, Quiz *quiz);
/* A zip of QTI 1.2 as Canvas imports it, with a group for each question's versions. */
bool quiz_write_qti(FILE *out, Quiz *quiz);

#endif
