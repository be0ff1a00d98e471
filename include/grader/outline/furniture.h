/* What a paper has around its answers: a title, running heads, closing remarks. */
#ifndef GRADER_OUTLINE_FURNITURE_H
#define GRADER_OUTLINE_FURNITURE_H

#include "grader/outline/blocks.h"

typedef enum {
    FURNITURE_NONE,
    FURNITURE_TITLE,
    FURNITURE_SECTION, /* a heading that starts something else than the answer at hand */
    FURNITURE_REMARK,
    FURNITURE_LIKELY_REMARK,
} Furniture;

/* What a block is, if no label claims it. One with a result in it is never furniture. */
Furniture furniture_of(const Blocks *blocks, const Block *block);
/* False for a block that is neither a heading nor near a page's edge, and so is no title. */
bool furniture_may_be_title(const Blocks *blocks, const Block *block);

/* What follows `heading` and a colon in a block such as "Student: s1", up to the next field of the
 * line; NULL if it is no such block. The caller frees it. */
char *furniture_field(const Block *block, const char *heading);

#endif
