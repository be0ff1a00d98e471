/* The stage of a review that settles unclear answers, a Group at a time. */
#include "answers/base/lent.h"
#include "answers/mark/feedback.h"
#include "drills/commands/marking.h"
#include "drills/commands/review_desk.h"

#include <string.h>

enum { MOST_SPELLINGS = 5, MOST_NAMED = 3, MOST_COMMENTS = 30 };

static const char usage[] =
    "Type a score and perhaps a comment, as in '0.5 Give the unit', or else say what was meant, as "
    "in '= 35 GB'. Other words: skip, undo, solution, quit.";

static const char usage_by_hand[] =
    "Type a score and perhaps a comment. '#2' gives that earlier score and comment again, and '1 "
    "#2' the comment with a score of 1.";

static GPtrArray *find(const Grading *grading) {
    Grading scoring = *grading;
    scoring.rules.options |= MARK_SCORE_ONLY;
    g_autoptr(Statistics) statistics = statistics_new(grading->questions, true);
    marking_run(&scoring, statistics, &(Destinations){0});
    statistics_finish(statistics);
    return g_ptr_array_ref(statistics->unclear);
}

static const UnclearAnswer *member(const Group *group, guint index) {
    return &g_array_index(group->unclear_answers, UnclearAnswer, index);
}

static void show_spellings(const Group *group) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < group->count; i++) {
        const char *text = member(group, i)->text;
        if (g_hash_table_add(seen, g_strdup(text)) && g_hash_table_size(seen) <= MOST_SPELLINGS) {
            terminal_lead(STYLE_NOTICE, g_hash_table_size(seen) == 1 ? "Answer:" : "    or:", text);
        }
    }
    if (g_hash_table_size(seen) > MOST_SPELLINGS) {
        terminal_say(STYLE_DIM, "and %u more spellings", g_hash_table_size(seen) - MOST_SPELLINGS);
    }
}

static gint by_line(gconstpointer a, gconstpointer b) {
    return (int)(*(const Override *const *)a)->origin.line -
           (int)(*(const Override *const *)b)->origin.line;
}

static void add_comment(GPtrArray *comments, const char *line) {
    if (comments->len < MOST_COMMENTS &&
        !g_ptr_array_find_with_equal_func(comments, line, g_str_equal, NULL)) {
        g_ptr_array_add(comments, g_strdup(line));
    }
}

/* "1.5 Mention the cache.", for each comment on the question. They are in the order in which they
 * were first made, so that each keeps its number. */
static GPtrArray *find_comments(const Desk *desk, const GPtrArray *groups) {
    const Question *question = ((const Group *)groups->pdata[desk->at.item])->question;
    const GPtrArray *students = desk->grading->class->students;
    g_autoptr(GPtrArray) saved = g_ptr_array_new();
    for (guint i = 0; i < students->len; i++) {
        const Override *override =
            overrides_find(desk->grading->overrides, students->pdata[i], question).scored;
        if (override != NULL && override->comment[0] != '\0') {
            g_ptr_array_add(saved, lent(override));
        }
    }
    g_ptr_array_sort(saved, by_line);
    GPtrArray *comments = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < saved->len; i++) {
        const Override *override = saved->pdata[i];
        g_autofree char *line =
            g_strconcat(score_text(override->score).text, " ", override->comment, NULL);
        add_comment(comments, line);
    }
    for (guint i = 0; i < desk->moves->len; i++) {
        const Move *move = &g_array_index(desk->moves, Move, i);
        if (move->commented != NULL &&
            ((const Group *)groups->pdata[move->from.item])->question == question) {
            add_comment(comments, move->commented);
        }
    }
    return comments;
}

/* The line with an earlier comment in place of a closing "#2". NULL, having said why, if there is
 * no such comment. */
static char *recall(const Desk *desk, const GPtrArray *groups, const char *line) {
    const char *mark = strchr(line, '#');
    const size_t score = strcspn(line, " #");
    if (mark != line + score + strspn(line + score, " ") ||
        mark[1 + strspn(mark + 1, G_CSET_DIGITS)] != '\0') {
        return g_strdup(line);
    }
    g_autoptr(GPtrArray) comments = find_comments(desk, groups);
    guint64 number = 0;
    if (comments->len == 0 ||
        !g_ascii_string_to_unsigned(mark + 1, 10, 1, comments->len, &number, NULL)) {
        terminal_say(STYLE_NOTICE, "There is no comment %s.", mark);
        return NULL;
    }
    const char *earlier = comments->pdata[number - 1];
    return g_strdup_printf("%.*s%s", (int)score, line, score > 0 ? strchr(earlier, ' ') : earlier);
}

static void show_comments(const Desk *desk, const GPtrArray *groups) {
    g_autoptr(GPtrArray) comments = find_comments(desk, groups);
    const Group *group = groups->pdata[desk->at.item];
    for (guint i = 0; i < comments->len; i++) {
        terminal_say(STYLE_PLAIN, "  #%u  %s", i + 1, (const char *)comments->pdata[i]);
    }
    const bool is_first =
        desk->at.item == 0 || !((const Group *)groups->pdata[desk->at.item - 1])->question->by_hand;
    terminal_say(STYLE_DIM, "Out of %s.%s%s", score_text(group->question->points).text,
                 is_first ? " " : "", is_first ? usage_by_hand : "");
}

static void show_group(const Desk *desk, const GPtrArray *groups, const Key *key) {
    const Group *group = groups->pdata[desk->at.item];
    g_autofree char *students = report_count(group->count, "student");
    g_autofree char *who = statistics_who(group, MOST_NAMED);
    putchar('\n');
    terminal_say(STYLE_BOLD, "%u of %u: %s, from %s (%s)", desk->at.item + 1, groups->len,
                 group->question->id, students, who);
    desk_show_question(key);
    show_spellings(group);
    if (group->question->by_hand) {
        if (strcmp(member(group, 0)->feedback, FEEDBACK_BY_HAND) != 0) {
            terminal_say(STYLE_DIM, "%s", member(group, 0)->feedback);
        }
        show_comments(desk, groups);
        return;
    }
    terminal_say(STYLE_DIM, "%s So far %s of %s.", member(group, 0)->feedback,
                 score_text(member(group, 0)->certain).text,
                 score_text(group->question->points).text);
}

/* Whether one row with `*` for the student would cover this group and nobody else. Such a row is
 * better than one for each, since it also covers the same answer handed in late. But
 * an essay may be right only for its own student's figures. */
static bool is_everyone(const Desk *desk, const Group *group) {
    if (group->is_personal || group->question->by_hand) {
        return false;
    }
    const Givers *givers = overrides_givers(desk->grading->overrides, group->question);
    g_auto(Crowd) crowd = givers_find(givers, group->text, member(group, 0)->key);
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    g_ptr_array_extend(crowd.exact, crowd.alike, NULL, NULL);
    for (guint i = 0; i < crowd.exact->len; i++) {
        g_hash_table_add(covered, crowd.exact->pdata[i]);
    }
    bool same = crowd.exact->len == group->count && strcmp(group->text, "*") != 0 &&
                class_find(desk->grading->class, "*") == NULL;
    for (guint i = 0; same && i < group->count; i++) {
        const Student *student = member(group, i)->student;
        same = g_hash_table_contains(covered, student) &&
               student->answers[group->question->index].trouble == TROUBLE_NONE;
    }
    return same;
}

static Next save(Desk *desk, const Group *group, const TypedMark *typed) {
    const bool everyone = is_everyone(desk, group);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(DecisionRow));
    for (guint i = 0; i < (everyone ? 1 : group->count); i++) {
        DecisionRow row = desk_row(typed, group->question);
        row.cells[COLUMN_STUDENT] = everyone ? "*" : member(group, i)->student->id;
        row.cells[COLUMN_ANSWER] = member(group, i)->text;
        row.cells[COLUMN_KEY] = member(group, i)->key;
        g_array_append_val(rows, row);
    }
    const Next next = desk_save(desk, rows, group->count, desk_next_item(desk), typed->receipt);
    if (next == NEXT_MOVED && group->question->by_hand && typed->comment[0] != '\0') {
        g_autofree char *line = g_strconcat(score_text(g_ascii_strtod(typed->score, NULL)).text,
                                            " ", typed->comment, NULL);
        g_array_index(desk->moves, Move, desk->moves->len - 1).commented =
            class_keep(desk->grading->class, line);
    }
    return next;
}

static Next obey(Desk *desk, gconstpointer groups, Key *key, const char *typed_line) {
    const Group *group = ((const GPtrArray *)groups)->pdata[desk->at.item];
    g_autofree char *line =
        group->question->by_hand ? recall(desk, groups, typed_line) : g_strdup(typed_line);
    if (line == NULL) {
        return NEXT_ASK_AGAIN;
    }
    if (line[0] == '\0' || desk_is_word(line, "skip")) {
        return desk_move(desk, desk_next_item(desk));
    }
    if (desk_is_word(line, "solution")) {
        desk_show_solution(key);
        return NEXT_ASK_AGAIN;
    }
    g_auto(TypedMark) typed = {0};
    const bool is_read =
        line[0] == '=' ? desk_read_meaning(desk, line, key, &typed)
                       : desk_read_score(line, group->question,
                                         group->question->by_hand ? usage_by_hand : usage, &typed);
    return is_read ? save(desk, group, &typed) : NEXT_ASK_AGAIN;
}

static Next ask(Desk *desk, const GPtrArray *groups) {
    const Group *group = groups->pdata[desk->at.item];
    g_autoptr(Key) key = desk_key(desk, member(group, 0)->student, group->question);
    show_group(desk, groups, key);
    return desk_ask(desk, group->question->id, "skip solution", obey, groups, key);
}

static size_t size(gconstpointer group) {
    return ((const Group *)group)->count;
}

const Stage review_answers = {"answer", usage, find, size, ask};
