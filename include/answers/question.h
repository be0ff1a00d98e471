/* Reading one question of a drill file. */
#ifndef ANSWERS_QUESTION_H
#define ANSWERS_QUESTION_H

#include "answers/drill.h"

/* Reads all but the id and the part, which `question` already has. */
void question_load(Drill *drill, Question *question, Faults *faults);
void question_free(Question *question);

#endif
