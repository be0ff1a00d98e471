/* Spreadsheets' own files. Each reader fills a grid with all the tabs, and gives false, with an
 * error, if it cannot. */
#ifndef GRADER_INPUT_WORKBOOK_H
#define GRADER_INPUT_WORKBOOK_H

#include "grader/input/grid.h"
#include "grader/input/xml_in.h"

bool workbook_read_xlsx(XmlPackage *package, Grid *grid, GError **error);
bool workbook_read_ods(XmlPackage *package, Grid *grid, GError **error);

#endif
