/* The names that HTML 4 has for characters. */
#ifndef GRADER_INPUT_HTML_ENTITIES_H
#define GRADER_INPUT_HTML_ENTITIES_H

#include <glib.h>

/* The character for a name such as "times"; 0 if there is none. */
gunichar html_entities_find(const char *name);

#endif
