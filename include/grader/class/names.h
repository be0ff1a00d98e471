/* Students' names, as people and services write them. */
#ifndef GRADER_CLASS_NAMES_H
#define GRADER_CLASS_NAMES_H

#include "grader/class/class.h"

enum { NAMES_LONGEST_LIST = 2000 }; /* bytes */

/* The strings in a list such as "s1, s2 and s3", "Doe, Jane; Roe, Bob" or "Jane Doe (s1) & s2".
 * Where it can be cut in several ways, the ids that the class knows decide. Empty if the list is
 * too long. */
GPtrArray *names_split(const Class *class, const char *list);
/* Whether a typed id, which may be NULL, is really such a list of students on the roster. */
bool names_are_several(const Class *class, const char *typed);

/* Whether the name in a download's path is the one that the service's roster has: "doejane" and
 * "Jane Doe" are "Doe, Jane", but "Team Doe" is not. */
bool names_agree(const char *in_path, const char *on_roster);
/* A far weaker test: whether a typed id starts an address, or has three letters in a row in common
 * with a name. `other` may be NULL. */
bool names_resemble(const char *typed, const char *other);

#endif
