/* The question, where an answer begins by copying it. */
#ifndef ANSWERS_KEY_RESTATED_H
#define ANSWERS_KEY_RESTATED_H

#include "answers/key/key.h"

/* What follows the restated question; `text` itself if there is none. The question goes as far as a
 * sentence of the drill's, or a question mark, with mostly the question's words before it. Sets
 * `*has_other_figures` if it has a figure that the key's has not. */
const char *restated_question_end(const char *text, const Key *key, bool *has_other_figures);

#endif
