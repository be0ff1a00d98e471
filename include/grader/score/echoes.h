/* In a list, a student may copy each question before its answer, or fill in the printed sheet. */
#ifndef GRADER_SCORE_ECHOES_H
#define GRADER_SCORE_ECHOES_H

#include "grader/score/key_picker.h"

/* Removes the copied question, and the drill's closing words, from each answer in a student's list.
 * An answer that quotes its question with other words or figures becomes unclear. A list with
 * nothing but the questions holds the paper. */
void echoes_remove(Class *class, KeyPicker picker, Student *student);

#endif
