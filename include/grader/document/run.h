/* Text at its place on a page. */
#ifndef GRADER_DOCUMENT_RUN_H
#define GRADER_DOCUMENT_RUN_H

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* In points, from the top left corner of the page. */
typedef struct {
    double left, top, right, bottom;
} Box;

static inline double box_width(Box box) {
    return box.right - box.left;
}
static inline double box_height(Box box) {
    return box.bottom - box.top;
}
static inline double box_middle(Box box) {
    return (box.top + box.bottom) / 2;
}
static inline Box box_around(Box a, Box b) {
    return (Box){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                 MAX(a.bottom, b.bottom)};
}

/* A word, or a line of them. */
typedef struct {
    const char *text;
    Box box;
    double size; /* the height of its ordinary letters */
} Run;

static inline bool run_has_alnum(const Run *run) {
    return strpbrk(run->text, G_CSET_DIGITS G_CSET_a_2_z G_CSET_A_2_Z) != NULL;
}

#endif
