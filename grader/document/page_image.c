#include "grader/document/page_image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DOTS_TO_A_POINT = PAGE_IMAGE_RESOLUTION / 72,
    PAPER = 255,
    LIGHTEST_INK = 190,
    SHORTEST_DRAWING = 6 * DOTS_TO_A_POINT,
};

/* image = "P5" width height "255" space dots */
bool page_image_take(GString *images, size_t *offset, PageImage *image) {
    char *at = images->str + *offset;
    if (!g_str_has_prefix(at, "P5")) {
        return false;
    }
    const long width = strtol(at + 2, &at, 10);
    const long height = strtol(at, &at, 10);
    const bool is_grey = strtol(at, &at, 10) == PAPER && *at++ != '\0';
    const size_t start = (size_t)(at - images->str);
    if (!is_grey || width < 1 || height < 1 ||
        (images->len - start) / (size_t)width < (size_t)height) {
        return false;
    }
    *image = (PageImage){(uint8_t *)at, width, height};
    *offset = start + (size_t)(width * height);
    return true;
}

/* The dot that a place falls on, kept to a range of `count`. */
static long dot(double points, long count) {
    return (long)CLAMP(floor(points * DOTS_TO_A_POINT), 0, (double)(count - 1));
}

static double points(long dots) {
    return (double)dots / DOTS_TO_A_POINT;
}

static bool is_ink(const PageImage *image, long x, long y) {
    return image->dots[y * image->width + x] <= LIGHTEST_INK;
}

static bool is_line(const PageImage *image, long y, long first, long last) {
    while (first <= last && is_ink(image, first, y)) {
        first++;
    }
    return first > last;
}

bool page_image_is_struck(const PageImage *image, Box box) {
    const double edge = points(1); /* where a line may just fall short */
    const long first = dot(box.left + edge, image->width);
    const long last = dot(box.right - edge, image->width);
    const double height = box_height(box);
    if (last <= first || is_line(image, dot(box.top + 0.25 * height, image->height), first, last)) {
        return false; /* light letters on a dark ground */
    }
    const long end = dot(box.top + 0.66 * height, image->height);
    for (long y = dot(box.top + 0.38 * height, image->height); y <= end; y++) {
        if (is_line(image, y, first, last)) {
            return true;
        }
    }
    return false;
}

bool page_image_find_bar(const PageImage *image, Box upper, Box lower, Box *bar) {
    const Box both = box_around(upper, lower);
    const double edge = points(2);
    const long end = dot(lower.top + 0.3 * box_height(lower), image->height);
    for (long y = dot(upper.bottom - 0.2 * box_height(upper), image->height); y <= end; y++) {
        long first = dot(both.left + edge, image->width);
        long last = dot(both.right - edge, image->width);
        if (first < last && is_line(image, y, first, last)) {
            while (first > 0 && is_ink(image, first - 1, y)) {
                first--;
            }
            while (last + 1 < image->width && is_ink(image, last + 1, y)) {
                last++;
            }
            *bar = (Box){points(first), points(y), points(last + 1), points(y + 1)};
            return true;
        }
    }
    return false;
}

void page_image_erase(PageImage *image, Box box) {
    const double margin = 1;
    const long first = dot(box.left - margin, image->width);
    const long last = dot(box.right + margin, image->width);
    const long end = dot(box.bottom + margin, image->height);
    for (long y = dot(box.top - margin, image->height); y <= end && first <= last; y++) {
        memset(image->dots + y * image->width + first, PAPER, (size_t)(last - first + 1));
    }
}

/* Where a row's ink differs from that of the row above; false if nowhere. */
static bool find_change(const PageImage *image, long y, Box *change) {
    const uint8_t *row = image->dots + y * image->width;
    if (memcmp(row, row - image->width, (size_t)image->width) == 0) {
        return false;
    }
    long first = 0;
    long last = image->width - 1;
    while (first <= last && is_ink(image, first, y) == is_ink(image, first, y - 1)) {
        first++;
    }
    while (last > first && is_ink(image, last, y) == is_ink(image, last, y - 1)) {
        last--;
    }
    *change = (Box){points(first), points(y), points(last + 1), points(y + 1)};
    return first <= last;
}

/* Rules and frames change from one row to the next only where they end. Writing and photographs
 * change in nearly every row. */
GArray *page_image_drawings(const PageImage *image) {
    enum { LONGEST_PAUSE = 2 };
    GArray *drawings = g_array_new(FALSE, FALSE, sizeof(Box));
    Box drawing = {0};
    long changes = 0;
    for (long y = 1, pause = 0; y < image->height + LONGEST_PAUSE + 1; y++) {
        Box change;
        if (y < image->height && find_change(image, y, &change)) {
            drawing = changes++ > 0 ? box_around(drawing, change) : change;
            pause = 0;
        } else if (++pause > LONGEST_PAUSE) {
            g_array_append_vals(drawings, &drawing, changes >= SHORTEST_DRAWING);
            changes = 0;
        }
    }
    return drawings;
}
