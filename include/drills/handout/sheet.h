/* One student's sheet: on paper, or as a file to fill in. */
#ifndef DRILLS_HANDOUT_SHEET_H
#define DRILLS_HANDOUT_SHEET_H

#include "answers/key/key.h"
#include "grader/class/sheet_code.h"

#include <stdio.h>

#define SHEET_CSV_HEADER "student,drill,variant,question,text,answer\n"
/* Follows the code on a sheet. */
#define SHEET_CODE_ADVICE "If you answer in a file of your own, copy this into it."

typedef struct {
    const Drill *drill;
    const char *student; /* empty if it is for anyone */
    const GPtrArray *keys;
    bool with_key;
    SheetCodeText code; /* CSV has none, since each of its rows names the drill and the variant */
} Sheet;

/* The part that question `index` opens, if it has something to say; else NULL. */
const Part *sheet_opened_part(const Sheet *sheet, guint index);

void sheet_write_text(FILE *out, const Sheet *sheet);
/* Several sheets may follow one header. */
void sheet_begin_csv(FILE *out, const Sheet *first);
void sheet_write_csv(FILE *out, const Sheet *sheet);

#endif
