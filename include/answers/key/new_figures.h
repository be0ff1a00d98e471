/* Questions that share a given and its list get the same value, until one of them is drawn again
 * alone. A student who has just worked with a batch of 139 must then be told that it is 96 now. */
#ifndef ANSWERS_KEY_NEW_FIGURES_H
#define ANSWERS_KEY_NEW_FIGURES_H

#include "answers/key/key.h"

/* The questions that one student was asked last. */
typedef struct NewFigures NewFigures;

NewFigures *new_figures_new(void);
void new_figures_free(NewFigures *recent);

/* Takes `key` over as the student's next question, and gives the key to put to them, which the
 * caller unrefs. If a figure has changed since a question last used it, that is a copy whose
 * wording says so. */
Key *new_figures_next(NewFigures *recent, Key *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NewFigures, new_figures_free)

#endif
