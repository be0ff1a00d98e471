/* Pictures, scans and what a program leaves beside a student's work. Beside a complete set of
 * answers they make no student and hold nobody back; otherwise a person must look at them. */
#ifndef GRADER_CLASS_EXTRAS_H
#define GRADER_CLASS_EXTRAS_H

#include "grader/class/intake.h"

/* Whether a sender's file is one, and so is not for submission_read. */
bool extras_is_one(const Sender *sender);
/* Once the other Senders' files are read, holds the paper of whoever each extra is from. */
void extras_hold(const Intake *intake, const GPtrArray *senders);
/* Once all answers are known, lets those papers go that answer every one of the `graded`
 * Questions. */
void extras_release(Class *class, const GPtrArray *graded);

#endif
