/* A PDF's page as it looks. That shows what its words do not: the line that strikes one out, the
 * bar of a fraction, and handwriting. */
#ifndef GRADER_DOCUMENT_PAGE_IMAGE_H
#define GRADER_DOCUMENT_PAGE_IMAGE_H

#include "grader/document/run.h"

#include <stdbool.h>
#include <stdint.h>

/* Dots to an inch. A point is a 72nd of one. */
#define PAGE_IMAGE_RESOLUTION 144

typedef struct {
    uint8_t *dots; /* shades of grey, row by row; not owned */
    long width;
    long height;
} PageImage;

/* Takes the PGM image at `*offset` in `images`, and moves past it. False if there is none. */
bool page_image_take(GString *images, size_t *offset, PageImage *image);

/* Whether a thin line runs through the middle of `box`, from one side to the other. */
bool page_image_is_struck(const PageImage *image, Box box);
/* Finds a line between two words, one above the other, that is as long as both. */
bool page_image_find_bar(const PageImage *image, Box upper, Box lower, Box *bar);

void page_image_erase(PageImage *image, Box box);
/* The Boxes of all that is drawn and is more than straight lines, from the top down. */
GArray *page_image_drawings(const PageImage *image);

#endif
