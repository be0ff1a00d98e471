#include "grader/document/page_lines.h"

#include "grader/document/strikes.h"
#include "grader/document/typeset.h"
#include "grader/input/prose.h"

#include <string.h>

static bool is_below(const Run *line, const Run *other) {
    return line->box.top > box_middle(other->box);
}

/* Puts a line after the last that stands above it in its column, but not before index `least`.
 * Gives the index after it. */
static guint insert_line(GArray *lines, guint least, const Run *line) {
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

/* Lines are read in the order in which they were drawn, which follows columns and the cells of a
 * table. One that was added to a finished page, as an answer on a form is, goes where it stands. */
static GArray *in_reading_order(const GArray *drawn) {
    GArray *lines = g_array_sized_new(FALSE, FALSE, sizeof(Run), drawn->len);
    bool is_added = false;
    guint next = 0;
    for (guint i = 0; i < drawn->len; i++) {
        const Run *line = &g_array_index(drawn, Run, i);
        if (i > 0 && is_below(line - 1, line)) {
            is_added = goes_among(lines, line);
            next = 0;
        }
        next = insert_line(lines, is_added ? next : lines->len, line);
    }
    return lines;
}

/* The parts of a picture that have no text between them are one. */
static void insert_drawing(GArray *lines, Box drawing) {
    const guint at = insert_line(lines, 0, &(Run){PROSE_PICTURE, drawing, 0}) - 1;
    Run *before = at > 0 ? &g_array_index(lines, Run, at - 1) : NULL;
    if (before != NULL && strcmp(before->text, PROSE_PICTURE) == 0) {
        before->box = box_around(before->box, drawing);
        g_array_remove_index(lines, at);
    }
}

/* A label may stand beside any part of its picture, as TeX's does at the foot. */
static void give_to_labels(GArray *lines, Box drawing, GStringChunk *strings) {
    enum { LONGEST_LABEL = 20 };
    for (guint i = 0; i < lines->len; i++) {
        Run *line = &g_array_index(lines, Run, i);
        const bool is_beside = line->box.top > drawing.top &&
                               box_middle(line->box) < drawing.bottom &&
                               line->box.right < drawing.right;
        if (is_beside && strlen(line->text) <= LONGEST_LABEL &&
            strstr(line->text, PROSE_PICTURE) == NULL) {
            g_autofree char *both = g_strconcat(line->text, " " PROSE_PICTURE, NULL);
            line->text = g_string_chunk_insert(strings, both);
        }
    }
}

GArray *page_lines_find(const GArray *words, PageImage *image, GStringChunk *strings) {
    g_autoptr(GArray) standing = strikes_apply(words, image, strings);
    g_autoptr(GArray) drawn = typeset_lines(standing, image, strings);
    GArray *lines = in_reading_order(drawn);
    for (guint i = 0; i < words->len; i++) {
        page_image_erase(image, g_array_index(words, Run, i).box);
    }
    for (guint i = 0; i < lines->len; i++) {
        const Run *line = &g_array_index(lines, Run, i);
        if (box_height(line->box) > 1.5 * line->size) { /* it may have tall brackets */
            page_image_erase(image, line->box);
        }
    }
    g_autoptr(GArray) drawings = page_image_drawings(image);
    for (guint i = 0; i < drawings->len; i++) {
        give_to_labels(lines, g_array_index(drawings, Box, i), strings);
        insert_drawing(lines, g_array_index(drawings, Box, i));
    }
    return lines;
}
