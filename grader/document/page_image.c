#include "grader/document/page_image.h"

#include "grader/document/converter.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    DOTS_TO_A_POINT = PAGE_IMAGE_RESOLUTION / 72,
    PAPER = 255,
    LIGHTEST_INK = 190,
    SHORTEST_DRAWING = 6 * DOTS_TO_A_POINT,
};

/* The bits for eight shades of grey. */
static uint8_t ink_of(const uint8_t *shades) {
    static const uint8_t blank[CHAR_BIT] = {PAPER, PAPER, PAPER, PAPER, PAPER, PAPER, PAPER, PAPER};
    if (memcmp(shades, blank, CHAR_BIT) == 0) {
        return 0;
    }
    unsigned bits = 0;
    for (unsigned i = 0; i < CHAR_BIT; i++) {
        bits |= (unsigned)(shades[i] <= LIGHTEST_INK) << i;
    }
    return (uint8_t)bits;
}

/* header = "P5" "\n" width " " height "\n" "255" "\n" */
static bool read_header(FILE *images, long *width, long *height) {
    char lines[3][sizeof "2147483647 2147483647\n"];
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        if (fgets(lines[i], sizeof lines[i], images) == NULL) {
            return false;
        }
    }
    char *rest = NULL;
    *width = strtol(lines[1], &rest, 10);
    *height = strtol(rest, NULL, 10);
    return strcmp(lines[0], "P5\n") == 0 && strcmp(lines[2], "255\n") == 0 && *width > 0 &&
           *height > 0 && *height <= CONVERTER_LARGEST_OUTPUT / *width;
}

PageImage *page_image_read(FILE *images) {
    long width = 0;
    long height = 0;
    if (!read_header(images, &width, &height)) {
        return NULL;
    }
    const long row_size = (width + CHAR_BIT - 1) / CHAR_BIT;
    g_autofree PageImage *image = g_malloc(sizeof *image + (size_t)(row_size * height));
    *image = (PageImage){width, height, row_size};
    g_autofree uint8_t *shades = g_malloc((size_t)row_size * CHAR_BIT);
    memset(shades, PAPER, (size_t)row_size * CHAR_BIT);
    for (long y = 0; y < height; y++) {
        if (fread(shades, (size_t)width, 1, images) != 1) {
            return NULL;
        }
        for (long i = 0; i < row_size; i++) {
            image->ink[y * row_size + i] = ink_of(shades + i * CHAR_BIT);
        }
    }
    return g_steal_pointer(&image);
}

/* The dot that a place falls on, kept to a range of `count`. */
static long dot(double points, long count) {
    return (long)CLAMP(floor(points * DOTS_TO_A_POINT), 0, (double)(count - 1));
}

static double points(long dots) {
    return (double)dots / DOTS_TO_A_POINT;
}

static bool is_ink(const PageImage *image, long x, long y) {
    return (image->ink[y * image->row_size + x / CHAR_BIT] >> x % CHAR_BIT & 1) != 0;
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
        uint8_t *row = image->ink + y * image->row_size;
        for (long i = first / CHAR_BIT; i <= last / CHAR_BIT; i++) {
            const unsigned from_first = 0xFFU << MAX(first - i * CHAR_BIT, 0);
            const unsigned up_to_last = 0xFFU >> MAX((i + 1) * CHAR_BIT - 1 - last, 0);
            row[i] &= (uint8_t) ~(from_first & up_to_last);
        }
    }
}

/* Where a row's ink differs from that of the row above; false if nowhere. */
static bool find_change(const PageImage *image, long y, Box *change) {
    const uint8_t *row = image->ink + y * image->row_size;
    if (memcmp(row, row - image->row_size, (size_t)image->row_size) == 0) {
        return false;
    }
    long first = 0;
    long last = image->width - 1;
    while (is_ink(image, first, y) == is_ink(image, first, y - 1)) {
        first++;
    }
    while (is_ink(image, last, y) == is_ink(image, last, y - 1)) {
        last--;
    }
    *change = (Box){points(first), points(y), points(last + 1), points(y + 1)};
    return true;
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
