/* What a student sees at the end of a drill or of practice. */
#ifndef DRILLS_STUDY_SUMMARY_H
#define DRILLS_STUDY_SUMMARY_H

#include "drills/study/session.h"

/* The score by part (or by skill, in practice) and the mistakes to work on, from the Outcomes. */
void summary_scores(Session *session, bool by_skill);
/* A line that names the part which teaches a mistake made in `where`, if any does. */
void summary_lesson(Shelf *shelf, Shelved where, const char *id);

#endif
