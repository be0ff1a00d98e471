/* Spaced repetition over skills, worked out from the history of attempts. */
#ifndef DRILLS_STUDY_SCHEDULE_H
#define DRILLS_STUDY_SCHEDULE_H

#include "drills/study/progress.h"

enum { SCHEDULE_TOP_LEVEL = 5, SCHEDULE_RECENT = 10 };
/* So many in a row show that a student has a skill, or is stuck on it. */
enum { SCHEDULE_SUCCESSES_TO_SHOW = 3, SCHEDULE_MISSES_TO_GO_BACK = 2 };

/* A mistake that is made this often is a recurring one. */
enum { SCHEDULE_RECURRING = 2 };

/* How often a mistake was the likeliest cause of a miss, and where it last was. */
typedef struct {
    unsigned times;
    const char *drill;
    const char *question;
} Made;

typedef struct {
    const char *name;
    unsigned level;      /* of mastery */
    bool missed;         /* and not yet answered right without a hint since */
    const char *mistake; /* the one made then, or NULL */
    unsigned attempts;
    unsigned misses;                 /* in a row, up to now */
    unsigned successes;              /* likewise, without a hint */
    size_t last_turn;                /* the count of all attempts at its last one */
    int64_t since;                   /* when it reached its level */
    double seconds[SCHEDULE_RECENT]; /* of the latest answers, in no order */
    unsigned timed;
    GHashTable *mistakes; /* Made, by id */
} Skill;

typedef struct {
    GPtrArray *skills; /* those attempted, in the order in which they were first met */
    GHashTable *by_name;
    size_t turns;
    size_t last_new_turn;
} Schedule;

Schedule *schedule_new(void);
void schedule_free(Schedule *schedule);

/* Adds an attempt. They must come oldest first. */
void schedule_record(const Record *record, Schedule *schedule);
const Skill *schedule_find(const Schedule *schedule, const char *name);

/* How often the mistake `id` was made, in any skill. */
unsigned schedule_times_made(const Schedule *schedule, const char *id);
/* True after every second miss in a row; false for NULL. */
bool schedule_is_stuck(const Skill *skill);

/* The Unix time. */
static inline int64_t schedule_now(void) {
    return g_get_real_time() / G_USEC_PER_SEC;
}
/* The Unix time from which a skill is due. */
int64_t schedule_due(const Skill *skill);
/* The median time of its latest answers; 0 if there are none. */
double schedule_pace(const Skill *skill);

/* Which of the skill names in `names` to ask next. New skills come in the order of the list. */
const char *schedule_pick(const Schedule *schedule, const GPtrArray *names, int64_t now);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Schedule, schedule_free)

#endif
