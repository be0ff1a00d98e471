/* Sheets as one HTML page. Without the key, it has boxes to type in and saves a sheet in CSV. */
#ifndef DRILLS_HANDOUT_PAGE_H
#define DRILLS_HANDOUT_PAGE_H

#include "drills/handout/sheet.h"

void page_begin(FILE *out, const Sheet *first);
void page_write(FILE *out, const Sheet *sheet);
void page_end(FILE *out, const Sheet *last);

#endif
