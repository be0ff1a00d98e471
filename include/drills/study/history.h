/* What the stored attempts say about a student. */
#ifndef DRILLS_STUDY_HISTORY_H
#define DRILLS_STUDY_HISTORY_H

#include "drills/study/schedule.h"
#include "drills/study/shelf.h"

typedef struct {
    Shelf *shelf;
    Schedule *schedule;
    GHashTable *begun;  /* the names of drills */
    GHashTable *tried;  /* Questions */
    GHashTable *missed; /* the Questions that were missed, and not since got right without a hint */
    GPtrArray *key_sets; /* of the drills begun, as far as they can still be opened */
} History;

/* Reads the store. An attempt counts toward the skill that its question has today, whatever name it
 * was stored under. */
History *history_load(Progress *progress, Shelf *shelf);
void history_free(History *history);
/* Adds a first try that is newer than all so far. */
void history_add(History *history, const Record *record);

/* The questions of `pool` that the student is ready for: those tried before, and of the others the
 * first in each skill. Drills go from easy to hard, so nobody meets a hard one first. Both arrays
 * are of Shelved. */
GArray *history_within_reach(const History *history, const GArray *pool);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(History, history_free)

#endif
