/* The one notation that every document, page and typed list is read in. It is Markdown as people
 * type it: "#" starts a heading, bars part the cells of a row, "~~" surrounds what is struck out,
 * an item of a list starts with its number, and "^" raises a power. Converters add these: */
#ifndef GRADER_INPUT_PROSE_H
#define GRADER_INPUT_PROSE_H

#include <string.h>

/* In place of what only a person can read. */
#define PROSE_PICTURE "[picture]"
#define PROSE_OTHER_FILE "[another file]"
/* After what is only anchored where it stands, and may be drawn beside another question. */
#define PROSE_FLOATING "[floating shape]"

/* A line of its own, which ends a page or a notebook's cell. */
#define PROSE_BREAK "\f"
/* Opens the fence around code whose output, if it has any, follows the fence. */
#define PROSE_CODE "```code cell"
/* Between the lines of a table's cell. */
#define PROSE_CELL_BREAK "<br>"

/* The start of the line after the one that `at` is in, or the end of the text. */
static inline const char *prose_next_line(const char *at) {
    at += strcspn(at, "\r\n");
    at += *at == '\r';
    return at + (*at == '\n');
}

/* What a line of such a text is. */
typedef enum {
    PROSE_PARAGRAPHS,
    PROSE_WRAPPED,  /* a long sentence may go on in the next */
    PROSE_MARKDOWN, /* the same, and a list may number every item 1 */
} ProseLines;

#endif
