/* A PDF's page as it looks. That shows what its words do not: the line that strikes one out, the
 * bar of a fraction, and handwriting. */
#ifndef GRADER_DOCUMENT_PAGE_IMAGE_H
#define GRADER_DOCUMENT_PAGE_IMAGE_H

#include "grader/document/run.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Dots to an inch. A point is a 72nd of one. */
#define PAGE_IMAGE_RESOLUTION 144

enum { PAGE_IMAGE_MOST_CLOSE_LOOKS = 40 }; /* at one PDF */

/* The PDF that an image is of. */
typedef struct {
    const GString *bytes;
    bool is_by_tex;
    unsigned page;        /* from 1 */
    unsigned close_looks; /* so far */
} PageSource;

typedef struct {
    long width;
    long height;
    long row_size;      /* in bytes */
    PageSource *source; /* NULL until whoever reads the image sets it */
    uint8_t ink[];      /* a bit for each dot, row by row */
} PageImage;

/* A file with a PGM image of each page. NULL, with an error, on failure. The caller closes it. */
FILE *page_image_draw(const GString *pdf, GError **error);
/* Reads the next of a file's PGM images. NULL if there is none. The caller frees it with g_free. */
PageImage *page_image_read(FILE *images);

/* Whether something runs through `area` from top to bottom, as the stem of a letter may. */
bool page_image_inks_every_row(const PageImage *image, Box area);
/* Finds the highest level line that crosses `area` from side to side. Here and below, the box that
 * is given is that of the whole line, however far it goes on. */
bool page_image_find_line(const PageImage *image, Box area, Box *line);
/* Finds a thin, level line through the middle of a word, from one side to the other. */
bool page_image_find_strike(const PageImage *image, Box word, Box *strike);
/* The same, but the line must reach both sides to a tenth of a point. If it seems to, the word is
 * drawn again, larger. If that fails, or is one close look too many, the line is taken to reach. */
bool page_image_find_full_strike(const PageImage *image, Box word, Box *strike);
/* Finds a straight line that slants through a word, and comes out at both sides. */
bool page_image_find_slash(const PageImage *image, Box word, Box *slash);
/* Finds a line between two words, one above the other, that is as long as both. */
bool page_image_find_bar(const PageImage *image, Box upper, Box lower, Box *bar);

void page_image_erase(PageImage *image, Box box);
/* The Boxes of all that is drawn and is more than straight lines, from the top down. */
GArray *page_image_drawings(const PageImage *image);

#endif
