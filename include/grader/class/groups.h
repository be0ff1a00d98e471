/* Papers that several students hand in together.
 *
 * While files are read, it is only noted whom each paper names. groups_settle then puts a group's
 * answers in the record of one member, its holder, where they are checked like anyone's. Last,
 * groups_share gives them to the others. */
#ifndef GRADER_CLASS_GROUPS_H
#define GRADER_CLASS_GROUPS_H

#include "grader/class/class.h"

enum { GROUPS_MOST_NAMED = 20 };

/* Notes that the paper of `student`, who may be NULL, says that it is by `names`, such as "s1, s2".
 * The origin's file must last as long as the class, here and below. */
void groups_name(Class *class, Student *student, const char *names, Origin origin);
/* Notes the service's word that the paper is by the `member` too. Names in it then count for
 * nothing. */
void groups_declare(Class *class, Student *student, Student *member, Origin origin);
/* Notes that the paper may be a group's, which the service calls `group`. Unless its members are
 * named, whoever handed in nothing is held. */
void groups_suspect(Class *class, Student *student, const char *group, Origin origin);

/* Once all files are read, and before repeats_settle. Papers that name the same students become
 * one. A student who handed in other work keeps that, and one whom two groups name is held. */
void groups_settle(Class *class);
/* Whether a paper is kept in this student's record: their own, or their group's. */
bool groups_holds_paper(const Student *student);
/* Gives each member the answers, the numbers and the doubts of their holder. */
void groups_share(Class *class);

#endif
