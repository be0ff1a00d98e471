#include "drills/study/summary.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "drills/study/lesson.h"
#include "drills/study/screen.h"
#include "grader/score/score.h"

#include <string.h>

enum { BAR_WIDTH = 16, WIDEST_LABEL = 34, MISTAKE_LINES = 2 };

/* A row without its label and bar, at its widest. */
#define WIDEST_FIGURES "      99.5 of 99"

typedef struct {
    const char *label; /* interned */
    double score;
    double points;
} Subtotal;

static const char *label_for(Shelved shelved, bool by_skill) {
    const Part *part = shelved.question->part;
    if (by_skill || (part->title == NULL && part->id[0] == '\0')) {
        return text_intern(shelved_skill(shelved));
    }
    if (part->title == NULL) {
        return text_intern(part->id);
    }
    g_autofree char *lettered = g_strconcat(part->id, "  ", part->title, NULL);
    return text_intern(strlen(part->id) == 1 ? lettered : part->title);
}

void summary_lesson(Shelf *shelf, Shelved where, const char *id) {
    g_autofree char *lesson = lesson_for_mistake(shelf, where, id);
    if (lesson != NULL) {
        terminal_say(STYLE_DIM, "    To go over it: %s", lesson);
    }
}

/* The id of each question of the sitting in which the mistake was made. */
static GPtrArray *made_in(const Session *session, const Mistake *mistake) {
    GPtrArray *ids = g_ptr_array_new();
    for (guint i = 0; i < session->outcomes->len; i++) {
        const Outcome *outcome = session->outcomes->pdata[i];
        for (unsigned j = 0; j < diagnosis_made(&outcome->mark.diagnosis); j++) {
            if (strcmp(outcome->mark.diagnosis.findings[j].mistake->id, mistake->id) == 0) {
                g_ptr_array_add(ids, lent(outcome->key->question->id));
            }
        }
    }
    return ids;
}

static void show_mistake(Session *session, const Mistake *mistake, const Key *first,
                         bool name_questions) {
    g_autoptr(GPtrArray) ids = made_in(session, mistake);
    g_autofree char *where =
        name_questions ? text_join(ids, "and") : g_strdup_printf("×%u", ids->len);
    screen_make_room(session, MISTAKE_LINES);
    terminal_say(STYLE_PLAIN, "  %s (%s)", mistake->title, where);
    const unsigned ever = schedule_times_made(session_history(session)->schedule, mistake->id);
    if (MAX(ids->len, ever) >= SCHEDULE_RECURRING) {
        summary_lesson(session->shelf, shelf_of_key(session->shelf, first), mistake->id);
    }
}

static void show_mistakes(Session *session, bool name_questions) {
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < session->outcomes->len; i++) {
        const Outcome *outcome = session->outcomes->pdata[i];
        for (unsigned j = 0; j < diagnosis_made(&outcome->mark.diagnosis); j++) {
            const Mistake *mistake = outcome->mark.diagnosis.findings[j].mistake;
            if (g_hash_table_size(shown) == 0) {
                screen_make_room(session, 2 + 2 * MISTAKE_LINES);
                terminal_say(STYLE_BOLD, "\nMistakes to work on");
            }
            if (g_hash_table_add(shown, lent(mistake->id))) {
                show_mistake(session, mistake, outcome->key, name_questions);
            }
        }
    }
}

static void add_outcome(Subtotal *subtotal, const Outcome *outcome) {
    subtotal->score += outcome->mark.share * outcome->key->question->points;
    subtotal->points += outcome->key->question->points;
}

static void show_subtotals(Session *session, const GPtrArray *subtotals) {
    size_t width = 0;
    for (guint i = 0; i < subtotals->len; i++) {
        width = MAX(width, terminal_columns(((const Subtotal *)subtotals->pdata[i])->label));
    }
    width = MIN(width, WIDEST_LABEL);
    const bool room_for_bars = terminal_width() >= width + BAR_WIDTH + strlen(WIDEST_FIGURES);
    for (guint i = 0; i < subtotals->len; i++) {
        const Subtotal *subtotal = subtotals->pdata[i];
        screen_make_room(session, 1);
        fputs("  ", stdout);
        terminal_cell(STYLE_PLAIN, subtotal->label, width);
        fputs("  ", stdout);
        terminal_bar(score_percent(subtotal->score, subtotal->points) / 100,
                     room_for_bars ? BAR_WIDTH : 0);
        printf("  %s of %s", score_text(subtotal->score).text, score_text(subtotal->points).text);
        terminal_end_line();
    }
}

void summary_scores(Session *session, bool by_skill) {
    g_autoptr(GPtrArray) subtotals = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) by_label = g_hash_table_new(NULL, NULL);
    Subtotal total = {0};
    for (guint i = 0; i < session->outcomes->len; i++) {
        const Outcome *outcome = session->outcomes->pdata[i];
        const char *label = label_for(shelf_of_key(session->shelf, outcome->key), by_skill);
        Subtotal *subtotal = g_hash_table_lookup(by_label, label);
        if (subtotal == NULL) {
            subtotal = g_new0(Subtotal, 1);
            subtotal->label = label;
            g_ptr_array_add(subtotals, subtotal);
            g_hash_table_insert(by_label, lent(label), subtotal);
        }
        add_outcome(subtotal, outcome);
        add_outcome(&total, outcome);
    }
    if (session->has_folded) { /* this is the last chance to unfold it */
        screen_pause(session);
    }
    screen_make_room(session, 2 + subtotals->len);
    terminal_say(STYLE_BOLD, "\nScore: %s of %s", score_text(total.score).text,
                 score_text(total.points).text);
    show_subtotals(session, subtotals);
    show_mistakes(session, !by_skill);
}
