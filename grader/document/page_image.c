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
    LEAST_SLANT = 4,     /* in dots, over the width of a word */
    NARROWEST_WORD = 11, /* in dots; across fewer, any ink looks like a line */
    TALLEST_WORD = 40,   /* in points; a taller one is a title or a watermark */
    SHORTEST_DRAWING = 6 * DOTS_TO_A_POINT,
};

/* `options` are pdftoppm's, parted by spaces. */
static FILE *draw(const GString *pdf, const char *options, GError **error) {
    g_autofree char *line = g_strconcat("pdftoppm -gray -aa no -aaVector no ", options, " -", NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    return converter_open("poppler-utils", (const char *const *)words, pdf, NULL, error);
}

FILE *page_image_draw(const GString *pdf, GError **error) {
    return draw(pdf, "-r " G_STRINGIFY(PAGE_IMAGE_RESOLUTION), error);
}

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
    *image = (PageImage){width, height, row_size, NULL};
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

bool page_image_find_line(const PageImage *image, Box area, Box *line) {
    long first = dot(area.left, image->width);
    long last = dot(area.right, image->width);
    const long end = dot(area.bottom, image->height);
    long y = dot(area.top, image->height);
    while (y <= end && !is_line(image, y, first, last)) {
        y++;
    }
    if (y > end || last <= first) {
        return false;
    }
    long below = y + 1;
    while (below < image->height && is_line(image, below, first, last)) {
        below++;
    }
    while (first > 0 && is_ink(image, first - 1, y)) {
        first--;
    }
    while (last + 1 < image->width && is_ink(image, last + 1, y)) {
        last++;
    }
    *line = (Box){points(first), points(y), points(last + 1), points(below)};
    return true;
}

static bool has_ink(const PageImage *image, long y, long first, long last) {
    while (first <= last && !is_ink(image, first, y)) {
        first++;
    }
    return first <= last;
}

bool page_image_inks_every_row(const PageImage *image, Box area) {
    const long first = dot(area.left, image->width);
    const long last = dot(area.right, image->width);
    const long end = dot(area.bottom, image->height);
    long y = dot(area.top, image->height);
    while (y <= end && has_ink(image, y, first, last)) {
        y++;
    }
    return y > end;
}

/* Whether a word is in light letters on a dark ground, so that most of its box is ink, or
 * a whole row high up in it. */
static bool is_on_ink(const PageImage *image, Box word) {
    const long first = dot(word.left, image->width);
    const long last = dot(word.right, image->width);
    const long end = dot(word.bottom, image->height);
    long balance = 0;
    for (long y = dot(word.top, image->height); y <= end; y++) {
        for (long x = first; x <= last; x++) {
            balance += is_ink(image, x, y) ? 1 : -1;
        }
    }
    const long high_row = dot(word.top + 0.25 * box_height(word), image->height);
    return balance > 0 || is_line(image, high_row, first + 1, last - 1);
}

bool page_image_find_strike(const PageImage *image, Box word, Box *strike) {
    const double edge = points(1); /* where a line may just fall short */
    const double height = box_height(word);
    const Box middle = {word.left + edge, word.top + 0.38 * height, word.right - edge,
                        word.top + 0.66 * height};
    return page_image_find_line(image, middle, strike) && !is_on_ink(image, word);
}

/* Just `area` of a page, with many dots to a point; NULL on failure. */
static PageImage *draw_closely(const PageSource *source, Box area) {
    enum { DOTS = 24 };
    g_autofree char *options = g_strdup_printf(
        "-r %d -f %u -l %u -x %ld -y %ld -W %ld -H %ld", 72 * DOTS, source->page, source->page,
        lround(area.left * DOTS), lround(area.top * DOTS), MAX(lround(box_width(area) * DOTS), 1),
        MAX(lround(box_height(area) * DOTS), 1));
    g_autoptr(FILE) file = draw(source->bytes, options, NULL);
    return file != NULL ? page_image_read(file) : NULL;
}

bool page_image_find_full_strike(const PageImage *image, Box word, Box *strike) {
    const double edge = 0.075; /* in points; a bold "4" leaves little more beside it */
    const double height = box_height(word);
    const Box middle = {word.left + edge, word.top + 0.3 * height, word.right - edge,
                        word.top + 0.66 * height};
    const double blur = points(1) / 2;
    const Box inner = {middle.left + blur, middle.top, middle.right - blur, middle.bottom};
    if (!page_image_find_line(image, inner, strike) || is_on_ink(image, word)) {
        return false;
    }
    PageSource *source = image->source;
    const bool may_look = source != NULL && source->close_looks++ < PAGE_IMAGE_MOST_CLOSE_LOOKS;
    g_autofree PageImage *part = may_look ? draw_closely(source, middle) : NULL;
    Box line;
    return part == NULL || page_image_find_line(
                               part, (Box){0, 0, points(part->width), points(part->height)}, &line);
}

/* A straight line, in dots. */
typedef struct {
    long x, y;
    double slope;
} Slant;

static double slant_y(Slant slant, long x) {
    return (double)slant.y + slant.slope * (double)(x - slant.x);
}

/* Whether a column has ink within a dot of a slant. */
static bool is_inked_at(const PageImage *image, Slant slant, long x) {
    const long y = lround(slant_y(slant, x));
    return x >= 0 && x < image->width && y > 0 && y + 1 < image->height &&
           (is_ink(image, x, y) || is_ink(image, x, y - 1) || is_ink(image, x, y + 1));
}

/* The last column that a slant's ink reaches, in the direction of `step`. Its slope is only known
 * to a dot or so, and is corrected on the way. */
static long follow(const PageImage *image, Slant *slant, long x, long step) {
    for (; is_inked_at(image, *slant, x + step); x += step) {
        const long y = lround(slant_y(*slant, x + step));
        if (!is_ink(image, x + step, y)) {
            slant->y += is_ink(image, x + step, y + 1) ? 1 : -1;
        }
    }
    return x;
}

static bool is_drawn(const PageImage *image, Slant slant, long last) {
    long x = slant.x;
    while (x <= last && is_inked_at(image, slant, x)) {
        x++;
    }
    return x > last;
}

static Box box_of_slant(const PageImage *image, Slant slant, long last) {
    Slant onward = slant;
    const long left = follow(image, &slant, slant.x, -1);
    const long right = follow(image, &onward, last, 1);
    const double ends[] = {slant_y(slant, left) / DOTS_TO_A_POINT,
                           slant_y(onward, right) / DOTS_TO_A_POINT};
    return (Box){points(left), MIN(ends[0], ends[1]), points(right + 1), MAX(ends[0], ends[1])};
}

/* Each dot of ink just before the word is tried with each just after it. There is seldom any. */
bool page_image_find_slash(const PageImage *image, Box word, Box *slash) {
    const double height = box_height(word);
    const long first = dot(word.left - points(1), image->width);
    const long last = dot(word.right + points(1), image->width);
    const long top = dot(word.top - height, image->height);
    const long end = dot(word.bottom + height, image->height);
    if (last - first < NARROWEST_WORD || height > TALLEST_WORD) {
        return false;
    }
    for (long from = top; from <= end; from++) {
        for (long to = top; to <= end && is_ink(image, first, from); to++) {
            const Slant slant = {first, from, (double)(to - from) / (double)(last - first)};
            const bool cuts_letters = points(MIN(from, to)) < word.top + 0.7 * height &&
                                      points(MAX(from, to)) > word.top + 0.2 * height;
            if (labs(to - from) >= LEAST_SLANT && cuts_letters && is_ink(image, last, to) &&
                is_drawn(image, slant, last)) {
                *slash = box_of_slant(image, slant, last);
                return !is_on_ink(image, word);
            }
        }
    }
    return false;
}

bool page_image_find_bar(const PageImage *image, Box upper, Box lower, Box *bar) {
    const Box both = box_around(upper, lower);
    const double edge = points(2);
    Box between = {both.left + edge, upper.bottom - 0.2 * box_height(upper), both.right - edge,
                   lower.top + 0.3 * box_height(lower)};
    while (page_image_find_line(image, between, bar)) {
        const bool is_in_character = box_width(*bar) < box_width(both) - points(1) &&
                                     box_width(*bar) < 0.6 * box_height(upper);
        if (!is_in_character) {
            return true;
        }
        if (bar->bottom > MIN(between.bottom, points(image->height - 1))) {
            break;
        }
        between.top = bar->bottom;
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
