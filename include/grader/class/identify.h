/* Whose answers a row holds: the service says first, then the roster, then what was typed. */
#ifndef GRADER_CLASS_IDENTIFY_H
#define GRADER_CLASS_IDENTIFY_H

#include "grader/class/class.h"
#include "grader/class/senders.h"

/* The student that a row with these ids belongs to; the file's sender if it has none. Evidence that
 * conflicts is a problem, and never lets one account's answers count for another. NULL if nothing
 * names anyone, or, with a problem, past a limit. A group's answers go to a record of their own:
 * see groups.h. */
Student *identify(Class *class, Identity identity, const Sender *sender, Origin origin);

/* Once every student has their paper: holds those that the roster itself speaks against. */
void identify_check_roster(Class *class);

#endif
