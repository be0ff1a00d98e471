/* What several assignments, in their order, show of each student and of the class. */
#ifndef GRADER_TERM_TERM_H
#define GRADER_TERM_TERM_H

#include "grader/score/score.h"

/* A student whose mastery of a skill is less needs help with it. */
static const double term_least_mastery = 0.6;

typedef enum {
    WORK_NOT_SET, /* they are not on its roster, or nothing has come in yet */
    WORK_EXCUSED,
    WORK_MISSING,
    WORK_FINAL,
    WORK_PROVISIONAL,
    WORK_HELD,
} WorkState;

/* One student's work on one assignment. */
typedef struct {
    WorkState state;
    double score;
    bool late;
} Work;

typedef struct {
    char *name;
    double points;
    WorkState of_unlisted; /* a student whom it does not know */
    unsigned marked;       /* papers that were handed in, and are not held */
    double total;          /* of their scores */
    unsigned not_final;
} Homework;

/* The points on a skill's settled answers. Each assignment that has the skill halves the earlier
 * ones, so that what a student can do now counts most. */
typedef struct {
    double earned;
    double possible;
    guint latest; /* assignment */
} Mastery;

typedef struct {
    const char *id; /* interned, as is the next */
    const char *title;
    unsigned total;
    int students[]; /* by assignment, how many made it; -1 where it could not be made */
} Habit;

typedef struct {
    char *id;
    char *name;        /* or NULL */
    Work *works;       /* by assignment */
    GArray *masteries; /* by skill; shorter if they lack the last ones */
    GArray *lapses;    /* see term.c */
} Learner;

typedef struct {
    guint count;
    Homework *homeworks;
    GPtrArray *learners; /* once finished, in order of id */
    GPtrArray *skills;   /* their names */
    GPtrArray *habits;   /* once finished, those that were made, the commonest first */
    guint begun;
    GHashTable *learners_by_id;
    GHashTable *habits_by_title;
    GArray *skill_indices; /* by question of the assignment at hand */
} TermRecord;

TermRecord *term_new(guint count);
void term_free(TermRecord *term);
/* Begins the next assignment. It counts for nobody, unless the next function gets it ready for
 * papers. */
void term_begin(TermRecord *term, const char *name, const GPtrArray *questions);
void term_expect(TermRecord *term, const ScoringOptions *rules, const Class *class,
                 WorkState of_unlisted);
/* `state` takes the place of the paper's own, unless it is WORK_FINAL. */
void term_add(TermRecord *term, const Paper *paper, WorkState state);
void term_finish(TermRecord *term);

/* "not set", "excused", "missing", "final", "provisional" or "held". */
const char *term_state_name(WorkState state);

/* Over the assignments that were set for a student. Those that are held are left out. */
typedef struct {
    double score;
    double points;
    bool is_final;
} TermTotal;

TermTotal term_total(const TermRecord *term, const Learner *learner);
/* From 0 to 1; NAN if they have no settled answer in that skill. */
double term_mastery(const Learner *learner, guint skill);
/* The mean of those. `*weak` is set to the Learners who need help, the weakest first; the caller
 * unrefs it. */
double term_class_mastery(const TermRecord *term, guint skill, GPtrArray **weak);
/* The Habits that the student showed in more than one assignment. The caller unrefs the array. */
GPtrArray *term_recurring(const Learner *learner);
/* "faded" if the share of the class that last made it is at most half the highest before, and else
 * "persists"; "new" or "not asked again" if there has been no later chance to make it. */
const char *term_trend(const TermRecord *term, const Habit *habit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TermRecord, term_free)

#endif
