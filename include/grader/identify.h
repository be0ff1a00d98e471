/* Whose answers a row holds. */
#ifndef GRADER_IDENTIFY_H
#define GRADER_IDENTIFY_H

#include "grader/class.h"

/* What a file's name says about who handed it in. Any of these may be NULL. */
typedef struct {
    char *student;     /* stands in where a row names nobody */
    char *other;       /* another name to look for on the roster: its folder's, or its own */
    char *canvas_id;   /* from a bulk download */
    char *canvas_name; /* likewise */
} Sender;

/* The student that a row belongs to, ready to take answers. The id that a service vouches for wins
 * over a typed one that contradicts it, with a problem. NULL if nothing names anyone, or, with a
 * problem, past a limit. */
Student *identify(Class *class, Identity identity, const Sender *sender, Origin origin);

#endif
