/* The order in which a page's lines are read. That is the order in which they were drawn, which
 * follows columns and the cells of a table, except for what was added to a finished page. */
#ifndef GRADER_DOCUMENT_PAGE_ORDER_H
#define GRADER_DOCUMENT_PAGE_ORDER_H

#include "grader/document/run.h"

/* A new array of the same Runs. */
GArray *page_order_lines(const GArray *drawn);
/* Puts a line after the last that stands above it in its column, but not before index `least`.
 * Gives the index after it. */
guint page_order_insert(GArray *lines, guint least, const Run *line);

#endif
