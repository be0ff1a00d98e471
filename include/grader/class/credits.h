/* Files that count toward a student because of an id inside them, and not their own name. */
#ifndef GRADER_CLASS_CREDITS_H
#define GRADER_CLASS_CREDITS_H

#include "grader/class/class.h"
#include "grader/class/senders.h"

/* Notes that the sender's file has answers for `student`. */
void credits_add(Class *class, Student *student, const Sender *sender);

/* Once all files are read: reports each file that seems to be one student's and counts toward
 * another, and holds the papers that it leaves in doubt. */
void credits_check(Class *class);

#endif
