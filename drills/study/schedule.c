#include "drills/study/schedule.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MINUTE = 60, DAY = 24 * 60 * MINUTE, HIGHEST_IN_ONE_SITTING = 3, TURNS_AFTER_A_MISS = 2 };

/* By level: how long a skill rests, in time and in other questions. */
static const struct {
    int64_t seconds;
    unsigned turns;
} rests[SCHEDULE_TOP_LEVEL + 1] = {{0, 3},    {(int64_t)10 * MINUTE, 6}, {(int64_t)60 * MINUTE, 12},
                                   {DAY, 24}, {(int64_t)4 * DAY, 48},    {(int64_t)14 * DAY, 96}};

static void free_skill(gpointer skill) {
    g_hash_table_unref(((Skill *)skill)->mistakes);
    g_free(skill);
}

Schedule *schedule_new(void) {
    Schedule *schedule = g_new(Schedule, 1);
    *schedule = (Schedule){.skills = g_ptr_array_new_with_free_func(free_skill),
                           .by_name = g_hash_table_new(g_str_hash, g_str_equal)};
    return schedule;
}

void schedule_free(Schedule *schedule) {
    g_hash_table_unref(schedule->by_name);
    g_ptr_array_unref(schedule->skills);
    g_free(schedule);
}

const Skill *schedule_find(const Schedule *schedule, const char *name) {
    return g_hash_table_lookup(schedule->by_name, name);
}

unsigned schedule_times_made(const Schedule *schedule, const char *id) {
    unsigned times = 0;
    for (guint i = 0; i < schedule->skills->len; i++) {
        const Made *made =
            g_hash_table_lookup(((const Skill *)schedule->skills->pdata[i])->mistakes, id);
        times += made != NULL ? made->times : 0;
    }
    return times;
}

bool schedule_is_stuck(const Skill *skill) {
    return skill != NULL && skill->misses > 0 && skill->misses % SCHEDULE_MISSES_TO_GO_BACK == 0;
}

int64_t schedule_due(const Skill *skill) {
    return skill->since + (skill->missed ? 0 : rests[skill->level].seconds);
}

static void record_miss(Skill *skill, const Record *record) {
    g_auto(GStrv) ids = g_strsplit(record->mistakes, " ", 2); /* the likeliest comes first */
    if (ids[0] != NULL) {
        const Made *before = g_hash_table_lookup(skill->mistakes, ids[0]);
        const Made made = {before != NULL ? before->times + 1 : 1, text_intern(record->drill),
                           text_intern(record->question)};
        g_hash_table_insert(skill->mistakes, g_strdup(ids[0]), g_memdup2(&made, sizeof made));
        skill->mistake = text_intern(ids[0]);
    }
    skill->level /= 2;
    skill->missed = true;
    skill->since = record->at;
}

static void record_success(Skill *skill, const Record *record) {
    /* The top levels are for what is still known after a rest. */
    if (skill->level < HIGHEST_IN_ONE_SITTING || record->at >= schedule_due(skill)) {
        skill->level = MIN(skill->level + 1, SCHEDULE_TOP_LEVEL);
        skill->since = record->at;
    }
    skill->missed = false;
    skill->mistake = NULL;
}

void schedule_record(const Record *record, Schedule *schedule) {
    Skill *skill = g_hash_table_lookup(schedule->by_name, record->skill);
    schedule->turns++;
    if (skill == NULL) {
        skill = g_new(Skill, 1);
        *skill =
            (Skill){.name = text_intern(record->skill),
                    .since = record->at,
                    .mistakes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
        g_ptr_array_add(schedule->skills, skill);
        g_hash_table_insert(schedule->by_name, lent(skill->name), skill);
        schedule->last_new_turn = schedule->turns;
    }
    skill->attempts++;
    skill->last_turn = schedule->turns;
    if (strcmp(record->status, "blank") != 0) {
        skill->seconds[skill->timed++ % SCHEDULE_RECENT] = record->seconds;
    }
    const bool is_right = progress_is_right(record);
    skill->misses = is_right ? 0 : skill->misses + 1;
    skill->successes = is_right && !record->hinted ? skill->successes + 1 : 0;
    if (!is_right) {
        record_miss(skill, record);
    } else if (!record->hinted) {
        record_success(skill, record);
    }
}

static int by_size(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double schedule_pace(const Skill *skill) {
    const size_t count = MIN(skill->timed, SCHEDULE_RECENT);
    double sorted[SCHEDULE_RECENT];
    memcpy(sorted, skill->seconds, sizeof sorted);
    qsort(sorted, count, sizeof *sorted, by_size);
    return count > 0 ? (sorted[(count - 1) / 2] + sorted[count / 2]) / 2 : 0;
}

/* How much a skill needs asking; `skill` is NULL for a new one. A known skill reaches 1 when its
 * rest is over, and stays below `most`. A new one starts just under 1, and rises with each question
 * since the last new one. A missed one waits for two other questions, and then comes before all. */
static double urgency(const Schedule *schedule, const Skill *skill, int64_t now) {
    const double most = 3.5;
    const size_t last_turn = skill != NULL ? skill->last_turn : schedule->last_new_turn;
    const double waited = (double)(schedule->turns - last_turn);
    if (skill == NULL) {
        return MIN(0.9 + waited / 4, most - 0.1);
    }
    if (skill->missed) {
        return waited >= TURNS_AFTER_A_MISS ? most + waited : waited / TURNS_AFTER_A_MISS;
    }
    const bool is_due = waited > 0 && now >= schedule_due(skill);
    const double rested = waited / rests[skill->level].turns + (is_due ? 1 : 0);
    return most * rested / (rested + most - 1); /* rises from 0, through 1, towards `most` */
}

const char *schedule_pick(const Schedule *schedule, const GPtrArray *names, int64_t now) {
    const char *best = NULL;
    double highest = -1;
    for (guint i = 0; i < names->len; i++) {
        const double score = urgency(schedule, schedule_find(schedule, names->pdata[i]), now);
        if (score > highest) {
            highest = score;
            best = names->pdata[i];
        }
    }
    return best;
}
