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

typedef struct {
    long width;
    long height;
    long row_size; /* in bytes */
    uint8_t ink[]; /* a bit for each dot, row by row */
} PageImage;

/* Reads the next of a file's PGM images. NULL if there is none. The caller frees it with g_free. */
PageImage *page_image_read(FILE *images);

/* Whether something runs through `area` from top to bottom, as the stem of a letter may. */
bool page_image_inks_every_row(const PageImage *image, Box area);
/* Finds the highest level line that crosses `area` from side to side. Here and below, the box that
 * is given is that of the whole line, however far it goes on. */
bool page_image_find_line(const PageImage *image, Box area, Box *line);
/* Finds a thin, level line through the middle of a word, from one side to the other. */
bool page_image_find_strike(const PageImage *image, Box word, Box *strike);
/* Finds a straight line that slants through a word, and comes out at both sides. */
bool page_image_find_slash(const PageImage *image, Box word, Box *slash);
/* Finds a line between two words, one above the other, that is as long as both. */
bool page_image_find_bar(const PageImage *image, Box upper, Box lower, Box *bar);

void page_image_erase(PageImage *image, Box box);
/* The Boxes of all that is drawn and is more than straight lines, from the top down. */
GArray *page_image_drawings(const PageImage *image);

#endif
