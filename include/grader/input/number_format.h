/* What a spreadsheet's number stands for: all the digits that are stored, with the unit that is
 * shown. 13.6, shown as "14 GB", is "13.6 GB". 0.89 may be "89%", and a count of days "2027-01-02".
 */
#ifndef GRADER_INPUT_NUMBER_FORMAT_H
#define GRADER_INPUT_NUMBER_FORMAT_H

#include "grader/input/format_code.h"
#include "grader/input/table.h"

/* These two replace the stored number in `value`, and give CELL_UNSURE if they cannot tell. */

/* By its code, which is NULL if it could not be read. */
CellKind number_format_by_code(const FormatCode *code, bool from_1904, GString *value);
/* By the text that shows it. `may_scale` if its format may show thousands or millions. */
CellKind number_format_by_shown(const char *shown, bool is_percent, bool may_scale, GString *value);

/* Adds what a code such as `@" GB"` shows around a text. `code` may be NULL. */
void number_format_text(const FormatCode *code, GString *text);

#endif
