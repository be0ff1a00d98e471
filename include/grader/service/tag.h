/* The tag in a quiz's question that says which version it is: "A1. [v3-9f2c41aa] How much?" */
#ifndef GRADER_SERVICE_TAG_H
#define GRADER_SERVICE_TAG_H

#include <stdbool.h>

enum { TAG_LAST_VERSION = 9999 };

typedef struct {
    unsigned version; /* 0 in a quiz without a seed */
    char variant[10]; /* as in its Key */
    const char *rest; /* the text after it */
} Tag;

/* The caller frees it. */
char *tag_text(unsigned version, const char *variant);
/* False if the text has none. */
bool tag_find(const char *text, Tag *tag);

#endif
