/* Temporary files and new folders that go away again, also when a signal ends the program. */
#ifndef DRILLS_TERMINAL_SCRATCH_H
#define DRILLS_TERMINAL_SCRATCH_H

#include <stdbool.h>

/* Holds back the signals that end the program, until as many calls of scratch_release. */
void scratch_hold(void);
void scratch_release(void);

/* Creates a hidden file in `folder`, and gives its descriptor and path; -1 on failure. The path
 * lasts until scratch_clear. Such files that a killed run left there are removed. */
int scratch_file(const char *folder, int mode, const char **path);
/* Creates a folder and any missing ones above it. False, with errno set, on failure. */
bool scratch_folder(const char *folder);

/* Forgets all that was created. Unless `keep`, removes it first. */
void scratch_clear(bool keep);

#endif
