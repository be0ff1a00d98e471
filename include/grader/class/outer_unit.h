/* A unit that stands outside an answer's cell, as in the heading "A1 (MB)". */
#ifndef GRADER_CLASS_OUTER_UNIT_H
#define GRADER_CLASS_OUTER_UNIT_H

#include "answers/drill/drill.h"

/* The unit that a heading or a question's cell ends with, interned; or NULL. It may stand in
 * brackets, after "in", or alone after the first word: "A1 [MB]", "Answer in MB", "A1_MB". */
const char *outer_unit_of_heading(const Drill *drill, const char *heading);
/* The same for a cell that holds nothing else: "MB", "(MB)" or "in MB". */
const char *outer_unit_of_cell(const Drill *drill, const char *cell);
/* The same for what is left of the label "A1 (MB):" before an answer, which is moved past it. */
const char *outer_unit_in_front(const Drill *drill, const char **answer);

typedef enum {
    OUTER_UNIT_IDLE,  /* the answer has its own unit or no number, or the question asks for this one
                       */
    OUTER_UNIT_JOINS, /* it goes after the answer */
    OUTER_UNIT_UNSURE,
} OuterUnitRole;

/* What one of those units, or NULL, does to an answer. */
OuterUnitRole outer_unit_role(const Drill *drill, const Question *question, const char *unit,
                              const char *typed);

#endif
