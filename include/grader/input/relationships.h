/* Where the parts of an Office file are: each part has a list of those that it uses. */
#ifndef GRADER_INPUT_RELATIONSHIPS_H
#define GRADER_INPUT_RELATIONSHIPS_H

#include "grader/input/xml_in.h"

/* The names of the parts that `part` uses, or the whole package if that is "". Each is under the id
 * of its relationship, and under the end of its type, such as "/styles". Empty if there is no list;
 * NULL, with an error, if it is damaged. */
GHashTable *relationships_read(XmlPackage *package, const char *part, GError **error);

#endif
