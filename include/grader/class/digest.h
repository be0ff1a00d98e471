/* What ties a decision about a held paper to that paper, as the instructor saw it. */
#ifndef GRADER_CLASS_DIGEST_H
#define GRADER_CLASS_DIGEST_H

#include "grader/class/class.h"

/* Text such as "3f9c0a1b2d4e5f60 unread": a checksum of the seed, which may be NULL, the student's
 * answers and the files of theirs that were not read in full; then the kinds of their doubts. No
 * path goes into it, so files may be moved. The caller frees it. */
char *digest_paper(const Class *class, const Student *student, const char *seed);
/* Whether a decision that was made at the digest `then` still holds: the checksum is the same, and
 * no new kind of doubt has arisen. */
bool digest_covers(const char *then, const char *now);

#endif
