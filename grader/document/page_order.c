#include "grader/document/page_order.h"

#include <stdbool.h>

static bool is_below(const Run *line, const Run *other) {
    return line->box.top > box_middle(other->box);
}

guint page_order_insert(GArray *lines, guint least, const Run *line) {
    guint at = lines->len;
    for (; at > least; at--) {
        const Run *before = &g_array_index(lines, Run, at - 1);
        if (!is_below(before, line) && before->box.left < line->box.right) {
            break;
        }
    }
    g_array_insert_vals(lines, at, line, 1);
    return at + 1;
}

/* Whether a line goes back up in among earlier ones. A new column or cell goes up beside them. */
static bool goes_among(const GArray *lines, const Run *line) {
    for (guint i = 0; i < lines->len; i++) {
        const Run *other = &g_array_index(lines, Run, i);
        if (is_below(other, line) && other->box.left < line->box.right &&
            line->box.left < other->box.right) {
            return true;
        }
    }
    return false;
}

GArray *page_order_lines(const GArray *drawn) {
    GArray *lines = g_array_sized_new(FALSE, FALSE, sizeof(Run), drawn->len);
    bool is_added = false;
    guint next = 0;
    for (guint i = 0; i < drawn->len; i++) {
        const Run *line = &g_array_index(drawn, Run, i);
        if (i > 0 && is_below(line - 1, line)) {
            is_added = goes_among(lines, line);
            next = 0;
        }
        next = page_order_insert(lines, is_added ? next : lines->len, line);
    }
    return lines;
}
