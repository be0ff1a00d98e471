/* The sheets of a workbook, here called tabs: which of them are read, and whose answers they are.
 */
#ifndef GRADER_CLASS_TABS_H
#define GRADER_CLASS_TABS_H

#include "grader/class/intake.h"

/* Reads every tab that has a header and rows below it, and gives their number. Adds to
 * `*submissions` how many of those held answers rather than marks. */
size_t tabs_read(const Course *course, Table *table, const Sender *sender, size_t *submissions);

#endif
