/* Answers in text or Markdown: "A1: 14 GB", with any working on the lines below. */
#ifndef GRADER_SERVICE_LIST_H
#define GRADER_SERVICE_LIST_H

#include "answers/drill/drill.h"
#include "grader/input/table.h"

/* Both give NULL if the text has nothing of their kind. The name must outlive the table. */

/* The lines with bars between their cells. */
Table *list_read_table(const char *name, const GString *text, Messages *messages);
/* The items, as rows under `student,question,answer`; with those in tables only if `tables_too`. */
Table *list_read(const char *name, const GString *text, const Drill *drill, bool tables_too,
                 Messages *messages);

/* Whether some line is an id with a figure after it. */
bool list_has_answer(const Drill *drill, const char *text);

#endif
