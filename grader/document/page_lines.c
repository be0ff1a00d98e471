#include "grader/document/page_lines.h"

#include "grader/document/page_order.h"
#include "grader/document/typeset.h"
#include "grader/input/prose.h"

#include <string.h>

/* A dash or an arrow is such a line itself, and so is the bar of a "4" or an "H". */
static bool is_struck(const Run *word, const PageImage *image) {
    const bool has_gaps =
        strpbrk(word->text, "012356789abcdghijklmnopqrsuvwxyBCDGIJKLMNOPQRSTUVWXY");
    const double beyond = has_gaps ? 0 : 0.15 * word->size;
    Box leftward = word->box;
    Box rightward = word->box;
    leftward.left -= beyond;
    rightward.right += beyond;
    return page_image_is_struck(image, leftward) ||
           (!has_gaps && page_image_is_struck(image, rightward));
}

static GArray *standing_words(const GArray *words, const PageImage *image) {
    GArray *standing = g_array_sized_new(FALSE, FALSE, sizeof(Run), words->len);
    for (guint i = 0; i < words->len; i++) {
        const Run *word = &g_array_index(words, Run, i);
        if (!is_struck(word, image)) {
            g_array_append_val(standing, *word);
        }
    }
    return standing;
}

GArray *page_lines_find(const GArray *words, PageImage *image, GStringChunk *strings) {
    g_autoptr(GArray) standing = standing_words(words, image);
    g_autoptr(GArray) drawn = typeset_lines(standing, image, strings);
    GArray *lines = page_order_lines(drawn);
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
        page_order_insert(lines, 0, &(Run){PROSE_PICTURE, g_array_index(drawings, Box, i), 0});
    }
    return lines;
}
