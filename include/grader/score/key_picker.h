/* Which key an answer is marked against: its student's, or that of the version which a quiz put. */
#ifndef GRADER_SCORE_KEY_PICKER_H
#define GRADER_SCORE_KEY_PICKER_H

#include "answers/mark/key_set.h"
#include "grader/class/class.h"

/* Set the first three fields, and use it only while nothing else draws from the key set. */
typedef struct {
    KeySet *key_set;
    const char *seed;   /* or NULL */
    unsigned options;   /* the MarkOptions that go with its keys */
    const char *chosen; /* the id whose variants the key set is drawing; or NULL */
    unsigned version;   /* if that stands for a version of a quiz */
} KeyPicker;

/* The caller unrefs each key. */

Key *key_picker_for_student(KeyPicker *picker, const Student *student, const Question *question);
/* One of a question's versions in a quiz, counted from 1. Quizzes that were handed out rest on
 * these draws, so they must never change. */
Key *key_picker_for_version(KeyPicker *picker, unsigned version, const Question *question);

/* Work on each of some items that needs keys, and changes nothing but its own item's result. */
typedef struct {
    KeyPicker picker; /* each thread gets one like it */
    size_t count;     /* of items */
    size_t answers;   /* that an item has, roughly */
    void (*work)(gpointer data, KeyPicker *picker, size_t item);
    gpointer data;
} KeyWork;

/* Does it on as many cores as it is worth. */
void key_picker_share(KeyWork work);

#endif
