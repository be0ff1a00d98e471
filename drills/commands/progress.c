#include "answers/base/text.h"
#include "answers/key/mistakes.h"
#include "drills/commands/study.h"
#include "drills/study/course.h"
#include "drills/study/summary.h"

#include <string.h>

enum { MASTERY_BAR = 10, PACE_BAR = 6, MISTAKE_BAR = 10, NARROWEST_NAME = 8, LONGEST_PACE = 9999 };

/* A row without its name and bars, at its widest. */
#define WIDEST_FIGURES "  5/5   9999 s  answers  in 119 min"

typedef struct {
    History *history;
    const Formulary *formulary;
    int64_t now;
    double slowest;
    size_t name_width;
    bool has_bars;
} SkillTable;

static char *due_text(int64_t wait) {
    static const struct {
        int64_t seconds;
        const char *name;
    } spans[] = {{86400, "days"}, {3600, "h"}, {60, "min"}};
    for (size_t i = 0; wait > 0 && i < G_N_ELEMENTS(spans); i++) {
        if (wait >= 2 * spans[i].seconds || i + 1 == G_N_ELEMENTS(spans)) {
            return g_strdup_printf("in %.0f %s", MAX(1, (double)wait / (double)spans[i].seconds),
                                   spans[i].name);
        }
    }
    return g_strdup("now");
}

static void show_mistake(const SkillTable *table, const Skill *skill, const char *id,
                         const Made *made) {
    Shelf *shelf = table->history->shelf;
    const Shelved where = shelf_find(shelf, made->drill, made->question);
    const Mistake *mistake = mistakes_find(
        where.key_set != NULL ? key_set_drill(where.key_set)->formulary : table->formulary, id);
    terminal_say(STYLE_NOTICE, "  %s: in %u of %u answers", mistake != NULL ? mistake->title : id,
                 made->times, skill->attempts);
    summary_lesson(shelf, where, id);
}

static void show_mistakes(const SkillTable *table, const Skill *skill) {
    g_autoptr(GList) ids =
        g_list_sort(g_hash_table_get_keys(skill->mistakes), (GCompareFunc)g_strcmp0);
    for (const GList *id = ids; id != NULL; id = id->next) {
        const Made *made = g_hash_table_lookup(skill->mistakes, id->data);
        if (made->times >= SCHEDULE_RECURRING) {
            show_mistake(table, skill, id->data, made);
        }
    }
}

static void show_heading(const SkillTable *table) {
    g_autofree char *heading =
        g_strdup_printf("%-*s %-*s %-*s  answers  due", (int)table->name_width, "skill",
                        (int)strlen(" 5/5 ") + (table->has_bars ? MASTERY_BAR : 0),
                        table->has_bars ? "mastery" : "level",
                        (int)strlen(" 9999 s") + (table->has_bars ? PACE_BAR : 0), "pace");
    terminal_put(STYLE_BOLD, heading);
    putchar('\n');
}

static void show_skill(const SkillTable *table, const Skill *skill) {
    g_autofree char *due = due_text(schedule_due(skill) - table->now);
    const double pace = schedule_pace(skill);
    terminal_cell(STYLE_PLAIN, skill->name, table->name_width);
    putchar(' ');
    terminal_bar((double)skill->level / SCHEDULE_TOP_LEVEL, table->has_bars ? MASTERY_BAR : 0);
    printf(" %u/%d  ", skill->level, SCHEDULE_TOP_LEVEL);
    terminal_bar(pace / table->slowest, table->has_bars ? PACE_BAR : 0);
    g_autofree char *seconds = g_strdup_printf("%.0f s", MIN(pace, LONGEST_PACE));
    printf(" %6s  %7u  %s\n", skill->timed > 0 ? seconds : "", skill->attempts, due);
}

/* The figures always fit. On a narrow terminal the bars go first, and then long names are cut. */
static void lay_out(SkillTable *table) {
    enum { USUAL_NAME = 24 };
    const GPtrArray *skills = table->history->schedule->skills;
    size_t longest = NARROWEST_NAME;
    for (guint i = 0; i < skills->len; i++) {
        const Skill *skill = skills->pdata[i];
        longest = MAX(longest, terminal_columns(skill->name));
        table->slowest = MAX(table->slowest, schedule_pace(skill));
    }
    const size_t figures = strlen(WIDEST_FIGURES);
    const size_t room = MAX(terminal_width(), figures + NARROWEST_NAME) - figures;
    table->has_bars = room >= MIN(longest, USUAL_NAME) + MASTERY_BAR + PACE_BAR;
    table->name_width = MIN(longest, room - (table->has_bars ? MASTERY_BAR + PACE_BAR : 0));
}

static void show_table(History *history) {
    const GPtrArray *skills = history->schedule->skills;
    g_autoptr(Formulary) formulary = formulary_new();
    guint due = 0;
    SkillTable table = {history, formulary, schedule_now(), .slowest = 1};
    lay_out(&table);
    show_heading(&table);
    for (guint i = 0; i < skills->len; i++) {
        const Skill *skill = skills->pdata[i];
        show_skill(&table, skill);
        show_mistakes(&table, skill);
        due += schedule_due(skill) <= table.now ? 1 : 0;
    }
    if (due > 0) {
        terminal_say(STYLE_PLAIN, "%u due now: 'floordrill practice' starts there.", due);
    }
    terminal_end_line();
}

static Exit run(G_GNUC_UNUSED const Call *call) {
    g_autoptr(Progress) progress = progress_open();
    g_autoptr(Shelf) shelf = study_shelf();
    g_autoptr(History) history = history_load(progress, shelf);
    if (progress_failed(progress)) {
        return EXIT_NOTHING;
    }
    if (history->schedule->skills->len > 0) {
        show_table(history);
    }
    g_autoptr(Course) course = course_load(progress, shelf);
    course_draw(course, history->missed); /* last, so that it stays on the screen */
    return EXIT_DONE;
}

const Command command_progress = {
    .name = "progress",
    .usage = "",
    .summary = "see a map of the course, and your level in each skill",
    .run = run,
};
