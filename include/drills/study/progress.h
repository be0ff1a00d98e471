/* The student's stored attempts, in SQLite in the XDG data folder. If the store cannot be used,
 * that is said once on standard error, and from then on every function here does nothing. */
#ifndef DRILLS_STUDY_PROGRESS_H
#define DRILLS_STUDY_PROGRESS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum { PROGRESS_SCHEMA = 1 };
/* The `try` of a repeat that was passed over, which is neither right nor wrong. */
enum { PROGRESS_PASSED_OVER = -1 };

typedef struct {
    int64_t at;        /* Unix time */
    const char *drill; /* a built-in name, or a file's full path */
    const char *question;
    const char *variant;
    const char *key;
    const char *skill;
    int try; /* 1 for the attempt that counts, 2 for the next, 0 for an unclear one */
    const char *answer;
    const char *status;
    const char *mistakes;
    bool hinted;
    double seconds;
    bool resumable; /* part of a drill that has been begun and not finished */
} Record;

/* Whether an attempt earned full marks. */
bool progress_is_right(const Record *record);

typedef struct Progress Progress;

/* Nothing is created until there is something to store. */
Progress *progress_open(void);
void progress_close(Progress *progress);
bool progress_failed(const Progress *progress);

/* On return, the attempt is on disk. */
void progress_add(Progress *progress, const Record *record);

/* Calls `visit` for each attempt that counts or was passed over, oldest first: all of them, or, if
 * `drill` is not NULL, the resumable ones of that drill. The record is valid only during the call.
 */
void progress_each(Progress *progress, const char *drill,
                   void (*visit)(const Record *record, void *context), void *context);

/* Marks the attempts at these Questions as not resumable, so that the drill starts afresh. */
void progress_finish(Progress *progress, const char *drill, const GPtrArray *questions);

/* Whether the student has met something: a word that was explained, or the end of a drill. */
bool progress_has_met(const Progress *progress, const char *word);
/* Notes it as met, and tells whether it was new. Only progress_keep_words stores it. */
bool progress_meet(Progress *progress, const char *word);
void progress_keep_words(Progress *progress);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Progress, progress_close)

#endif
