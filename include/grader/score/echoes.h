/* In a write-up, a student may copy each question before its answer, or fill in the printed sheet.
 */
#ifndef GRADER_SCORE_ECHOES_H
#define GRADER_SCORE_ECHOES_H

#include "grader/score/key_picker.h"

/* Removes the restated question, and the drill's closing words, from each answer in a student's
 * write-ups. It may be shortened or reworded, but if its figures are others, the answer is in
 * doubt. */
void echoes_remove(Class *class, KeyPicker *picker, Student *student);
/* What that would leave of one answer, whatever figures it quotes. The class keeps the text. */
const char *echoes_own_words(const Class *class, KeyPicker *picker, const Student *student,
                             const Question *question, const Answer *answer);

/* What is left of text without the lines that repeat the drill's introductions, or the questions
 * from `first` on that may share a statement. The caller frees it. */
char *echoes_own_lines(const char *text, KeyPicker *picker, const Student *student,
                       const Question *first);

#endif
