/* Writing CSV that is safe to open in a spreadsheet or print on a terminal. */
#ifndef GRADER_REPORT_CSV_OUT_H
#define GRADER_REPORT_CSV_OUT_H

#include <stddef.h>
#include <stdio.h>

/* Writes one cell and then `after`, a comma or a line break. Control characters are spelled out,
 * and text that a spreadsheet would run as a formula gets an apostrophe before it. */
void csv_out_cell(FILE *out, const char *text, char after);
/* The same for a cell that goes back to where it came from: its lines stay, and so does a lone
 * "-". */
void csv_out_returned(FILE *out, const char *text, char after);
/* Writes a whole row. */
void csv_out_row(FILE *out, const char *const *cells, size_t count);

#endif
