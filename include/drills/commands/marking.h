/* Marks a whole class, on as many threads as are worth it. The output is the same on any number. */
#ifndef DRILLS_COMMANDS_MARKING_H
#define DRILLS_COMMANDS_MARKING_H

#include "drills/commands/grading.h"
#include "drills/terminal/hand_back.h"
#include "grader/report/report.h"

/* Adds each paper to the statistics, the report and the feedback, unless they are NULL.
 * False, having said why, if feedback could not be written. */
bool marking_run(const Grading *grading, Statistics *statistics, const Report *report,
                 HandBack *feedback);

#endif
