#include "drills/study/course.h"

#include "answers/base/lent.h"
#include "drills/study/lesson.h"
#include "drills/study/screen.h"
#include "drills/study/turn.h"
#include "grader/report/report.h"

#include <string.h>

/* A question that has been met. Its names are interned. */
typedef struct {
    const char *drill;
    const char *id;
    const char *skill; /* as it was last stored */
    bool is_worked;
} Met;

struct Course {
    Progress *progress;
    Shelf *shelf;
    Schedule *schedule;
    GPtrArray *met;
    GHashTable *met_by_name; /* "drill question" */
};

static void note(const Record *record, void *context) {
    Course *course = context;
    g_autofree char *name = g_strconcat(record->drill, " ", record->question, NULL);
    Met *met = g_hash_table_lookup(course->met_by_name, name);
    if (met == NULL) {
        met = g_new(Met, 1);
        *met = (Met){.drill = text_intern(record->drill), .id = text_intern(record->question)};
        g_ptr_array_add(course->met, met);
        g_hash_table_insert(course->met_by_name, g_steal_pointer(&name), met);
    }
    met->skill = text_intern(record->skill);
    met->is_worked |= record->variant[0] == '\0';
    if (record->try != PROGRESS_PASSED_OVER) {
        schedule_record(record, course->schedule);
    }
}

Course *course_load(Progress *progress, Shelf *shelf) {
    Course *course = g_new(Course, 1);
    *course = (Course){progress, shelf, schedule_new(), g_ptr_array_new_with_free_func(g_free),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    progress_each(progress, NULL, note, course);
    return course;
}

void course_free(Course *course) {
    schedule_free(course->schedule);
    g_ptr_array_unref(course->met);
    g_hash_table_unref(course->met_by_name);
    g_free(course);
}

GHashTable *course_worked(const Course *course, const Drill *drill) {
    GHashTable *worked = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < course->met->len; i++) {
        const Met *met = course->met->pdata[i];
        const bool is_its = met->is_worked && strcmp(met->drill, drill->name) == 0;
        const Question *question = is_its ? drill_find(drill, met->id) : NULL;
        if (question != NULL) {
            g_hash_table_add(worked, lent(question));
        }
    }
    return worked;
}

/* Unless it `may_open` the drill, it goes only by what is stored. */
static bool is_finished(Course *course, const char *name, bool may_open) {
    g_autofree char *word = g_strconcat("the end of ", name, NULL);
    if (may_open && !progress_has_met(course->progress, word)) {
        const Drill *drill = key_set_drill(shelf_get(course->shelf, name));
        g_autoptr(GHashTable) worked = course_worked(course, drill);
        if (g_hash_table_size(worked) == drill->questions->len) {
            progress_meet(course->progress, word);
            progress_keep_words(course->progress);
        }
    }
    return progress_has_met(course->progress, word);
}

/* The one without a name, if all are finished. */
static const Embedded *first_unfinished(Course *course, bool may_open) {
    const Embedded *drill = shelf_built_in(course->shelf);
    while (drill->name != NULL && is_finished(course, drill->name, may_open)) {
        drill++;
    }
    return drill;
}

KeySet *course_next(Course *course) {
    const char *name = first_unfinished(course, true)->name;
    return name != NULL ? shelf_get(course->shelf, name) : NULL;
}

/* A Met for each skill that is due in the drills before `next`, from the first that has it. */
static GPtrArray *find_due(const Course *course, const Embedded *next, int64_t now) {
    GPtrArray *due = g_ptr_array_new();
    g_autoptr(GHashTable) skills = g_hash_table_new(NULL, NULL);
    for (const Embedded *drill = shelf_built_in(course->shelf); drill < next; drill++) {
        for (guint i = 0; i < course->met->len && due->len < COURSE_MOST_REVIEWS; i++) {
            Met *met = course->met->pdata[i];
            const Skill *skill = schedule_find(course->schedule, met->skill);
            if (strcmp(met->drill, drill->name) == 0 && skill != NULL &&
                schedule_due(skill) <= now && g_hash_table_add(skills, lent(skill))) {
                g_ptr_array_add(due, met);
            }
        }
    }
    return due;
}

/* A variant of some question with that one's drill and skill. NULL if they are all gone. */
static Key *draw_like(const Course *course, NextQuestion *picker, const Met *like, int64_t now) {
    g_autoptr(GArray) pool = g_array_new(FALSE, FALSE, sizeof(Shelved));
    for (guint i = 0; i < course->met->len; i++) {
        const Met *met = course->met->pdata[i];
        if (met->drill == like->drill && met->skill == like->skill) {
            const Shelved shelved = shelf_find(course->shelf, met->drill, met->id);
            g_array_append_vals(pool, &shelved, shelved.question != NULL ? 1 : 0);
        }
    }
    return pool->len > 0 ? next_question_pick(picker, pool, course->schedule, now) : NULL;
}

bool course_review(Course *course, Session *session) {
    const int64_t now = schedule_now();
    const Embedded *next = first_unfinished(course, false);
    g_autoptr(GPtrArray) due = find_due(course, next, now);
    if (due->len == 0) { /* the next drill is needed now anyway */
        next = first_unfinished(course, true);
        g_ptr_array_extend_and_steal(due, find_due(course, next, now));
    }
    if (due->len > 0) {
        terminal_say(STYLE_NOTICE, "%u skill%s due for review%s%s.", due->len,
                     due->len == 1 ? " is" : "s are", next->name != NULL ? ". Then on with " : "",
                     next->name != NULL ? next->name : "");
    }
    for (guint i = 0; i < due->len; i++) {
        g_autoptr(Key) key = draw_like(course, session->picker, due->pdata[i], now);
        const Posed posed = {.key = key, .number = i + 1, .count = due->len};
        if (key != NULL && turn_take(session, posed) == TURN_LEFT) {
            return false;
        }
    }
    g_ptr_array_set_size(session->outcomes, 0); /* they are no part of the drill's score */
    return true;
}

static void draw_drill(const Course *course, const Drill *drill, GHashTable *missed, bool is_next) {
    g_autoptr(GHashTable) worked = course_worked(course, drill);
    g_autoptr(GString) cells = g_string_new("   ");
    for (guint i = 0; i < drill->questions->len; i++) {
        const Question *question = drill_question(drill, i);
        const bool opens_part = i == 0 || drill_question(drill, i - 1)->part != question->part;
        const char *cell = g_hash_table_contains(worked, question) ? "█" : "░";
        text_append(cells, opens_part ? " " : "",
                    g_hash_table_contains(missed, question) ? "x" : cell, NULL);
    }
    terminal_say(is_next ? STYLE_BOLD : STYLE_PLAIN, "%s %s: %s (%u of %u)", is_next ? ">" : " ",
                 drill->name, report_title(drill), g_hash_table_size(worked),
                 drill->questions->len);
    terminal_say(STYLE_ACCENT, "%s", cells->str);
}

void course_draw(Course *course, GHashTable *missed) {
    g_autoptr(GPtrArray) drills = shelf_course(course->shelf);
    const KeySet *next = course_next(course);
    terminal_lead(STYLE_BOLD, "The course", "(█ done, x missed, ░ to come)");
    for (guint i = 0; i < drills->len; i++) {
        draw_drill(course, key_set_drill(drills->pdata[i]), missed, drills->pdata[i] == next);
    }
    terminal_say(STYLE_PLAIN, "\n%s",
                 next != NULL ? "'floordrill' goes on at the > mark." : COURSE_END);
}

void course_say_next(Session *session, const Drill *drill, const GPtrArray *questions) {
    const Question *last = questions->pdata[questions->len - 1];
    const Question *after =
        last->index + 1 < drill->questions->len ? drill_question(drill, last->index + 1) : NULL;
    if (after != NULL && after->part != last->part) {
        g_autofree char *command = lesson_command(session->shelf, drill, after->part);
        terminal_say(STYLE_PLAIN, "\nThe next part: %s", command);
    }
    if (after != NULL || !drill->is_built_in) {
        return;
    }
    g_autoptr(Course) course = course_load(session->progress, session->shelf);
    const KeySet *next = course_next(course);
    if (next != NULL) {
        terminal_say(
            STYLE_PLAIN,
            "\nNext in the course: %s\nRun 'floordrill %s', or plain 'floordrill' to review first.",
            report_title(key_set_drill(next)), key_set_drill(next)->name);
    } else {
        terminal_say(STYLE_PLAIN, "\n" COURSE_END);
    }
}
