/* No silent blank: "blank" means that the student wrote nothing, never that it was not found. */
#ifndef GRADER_SCORE_STRAYS_H
#define GRADER_SCORE_STRAYS_H

#include "grader/score/key_picker.h"

/* Makes each unanswered question of a write-up unclear if text without a label could answer it, and
 * gives it that text, which never earns marks by itself. A write-up with no answer at all is held.
 */
void strays_open_questions(Class *class, KeyPicker *picker, Student *student);

#endif
