/* One student's sheet: on paper, or as a file to fill in. */
#ifndef DRILLS_HANDOUT_WORKSHEET_H
#define DRILLS_HANDOUT_WORKSHEET_H

#include "answers/key/key.h"
#include "grader/class/sheet_code.h"

#include <stdio.h>

#define WORKSHEET_CSV_HEADER "student,drill,variant,question,text,answer\n"
/* Follows the code on a sheet. */
#define WORKSHEET_CODE_ADVICE "If you answer in a file of your own, copy this into it."

typedef struct {
    const Drill *drill;
    const char *student; /* empty if it is for anyone */
    const GPtrArray *keys;
    bool with_key;
    SheetCodeText code; /* CSV has none, since each of its rows names the drill and the variant */
} Worksheet;

/* The part that question `index` opens, if it has something to say; else NULL. */
const Part *worksheet_opened_part(const Worksheet *worksheet, guint index);

void worksheet_write_text(FILE *out, const Worksheet *worksheet);
/* Several sheets may follow one header. */
void worksheet_begin_csv(FILE *out, const Worksheet *first);
void worksheet_write_csv(FILE *out, const Worksheet *worksheet);

#endif
