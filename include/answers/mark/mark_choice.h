/* The part of mark_answer for a key that is a choice. */
#ifndef ANSWERS_MARK_MARK_CHOICE_H
#define ANSWERS_MARK_MARK_CHOICE_H

#include "answers/mark/result.h"

void mark_choice(Key *key, Passage *passage, Mark *mark);

#endif
