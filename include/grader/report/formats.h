/* The list of the formats that marks come out in. */
#ifndef GRADER_REPORT_FORMATS_H
#define GRADER_REPORT_FORMATS_H

#include "grader/report/report.h"

/* All of them, ending with NULL; the first is the default. */
const ReportFormat *const *formats_all(void);
/* The kind of report or feedback that a file with this start is; NULL if it is none. */
const FileKind *formats_kind_shown(const char *start);

#endif
