/* A first look at one sheet of a workbook, here called a tab, before any answer is taken from it.
 */
#ifndef GRADER_CLASS_TAB_SURVEY_H
#define GRADER_CLASS_TAB_SURVEY_H

#include "grader/service/layout.h"

typedef struct {
    unsigned view;
    const char *title;
    Origin origin;
    bool has_common_title; /* that no student goes by: "Sheet1", "Part A", "Q3" or "final" */
    bool hidden;
    bool is_table;       /* it has a header, and rows below that */
    bool holds_marks;    /* and so no answers */
    bool names_students; /* in some row */
    GArray *listed;      /* the index of each question that it has a place for, perhaps repeated */
    GArray *answered;    /* of those that it seems to answer, even if it is no table */
    bool has_answers;    /* perhaps to questions that only a quiz's text tells */
} Tab;

/* A Tab for each view of the table, the hidden ones last. `graded` is as for layout_read. */
GArray *tab_survey(Table *table, const Drill *drill, const GPtrArray *graded);

#endif
