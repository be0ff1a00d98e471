#include "grader/class/tab_survey.h"

#include "answers/base/text.h"

#include <string.h>

static void note(Tab *tab, const Question *question, const char *answer) {
    const bool is_given = answer[0] != '\0' && strcmp(answer, "-") != 0;
    tab->has_answers |= is_given;
    if (question != NULL) {
        g_array_append_val(tab->listed, question->index);
    }
    if (question != NULL && is_given) {
        g_array_append_val(tab->answered, question->index);
    }
}

static void survey_row(Tab *tab, const Row *row, const Layout *layout, const Drill *drill) {
    const int *at = layout->columns.at;
    if (layout->slots == NULL) {
        note(tab, layout_question(drill, row_cell(row, at[COLUMN_QUESTION])),
             row_cell(row, at[COLUMN_ANSWER]));
        return;
    }
    for (guint i = 0; i < layout->slots->len; i++) {
        const Slot *slot = &g_array_index(layout->slots, Slot, i);
        const char *answer = row_cell(row, slot->answer);
        if (answer[0] != '\0' || tab->listed->len < layout->slots->len) {
            note(tab, slot->question, answer);
        }
    }
}

static void survey_table(Tab *tab, Table *table, const Row *header, const Drill *drill,
                         const GPtrArray *graded) {
    g_autoptr(Messages) said_later = messages_new(NULL);
    g_autoptr(GString) buffer = g_string_new("");
    g_auto(Layout) layout = {0};
    layout_read(header, drill, graded, &layout, said_later);
    tab->holds_marks = layout.report;
    for (const Row *row = NULL; (row = table_next(table)) != NULL;) {
        const Identity identity = columns_identity(&layout.columns, row, buffer);
        tab->is_table = true;
        tab->names_students |= identity_count(&identity) > 0;
        if (!layout.report) {
            survey_row(tab, row, &layout, drill);
        }
    }
}

/* Finds lines such as "A1 | 14 GB" and "A1: 14 GB". A long text is the question, not an answer. */
static void survey_loose_rows(Tab *tab, Table *table, const Drill *drill) {
    enum { LABEL_COLUMNS = 3, LONGEST_ANSWER = 50 };
    for (const Row *row = NULL; (row = table_next(table)) != NULL;) {
        const char *last = row->cells[row->count - 1];
        for (size_t i = 0; i < MIN(row->count, LABEL_COLUMNS); i++) {
            const Question *question = layout_question(drill, row->cells[i]);
            const bool goes_on = i + 1 < row->count || strpbrk(last, ":=") != NULL;
            if (question != NULL && goes_on && strlen(last) <= LONGEST_ANSWER) {
                note(tab, question, last);
            }
        }
    }
}

/* What spreadsheets call a new sheet in several languages, and what people call their own. */
static const char *const common_words[] = {
    "",         "sheet",    "tabelle",  "feuil", "feuille", "hoja",     "foglio",  "planilha",
    "folha",    "blad",     "arkusz",   "лист",  "工作表",  "シート",   "table",   "tab",
    "part",     "problem",  "question", "q",     "task",    "exercise", "week",    "hw",
    "homework", "answer",   "answers",  "work",  "working", "draft",    "final",   "copy",
    "scratch",  "template", "example",  "key",   "notes",   "summary",  "version", "attempt",
    "old",      "new",      "results",  NULL};

/* Whether the title is the id of the tab's one question or part. A student may be called "s1" too.
 */
static bool is_called_after_its_questions(const Tab *tab, const Drill *drill) {
    bool all = tab->listed->len > 0;
    for (guint i = 0; all && i < tab->listed->len; i++) {
        const Question *question = drill_question(drill, g_array_index(tab->listed, size_t, i));
        all = g_ascii_strcasecmp(tab->title, question->id) == 0 ||
              g_strcmp0(tab->title, question->part->id) == 0;
    }
    return all;
}

static bool has_common_title(const Tab *tab, const Drill *drill) {
    g_autofree char *word = text_fold(tab->title);
    const bool is_student_number = strspn(word, G_CSET_DIGITS) > 2;
    word[strcspn(word, G_CSET_DIGITS " _-.(")] = '\0';
    return (!is_student_number && g_strv_contains(common_words, word)) ||
           is_called_after_its_questions(tab, drill);
}

static void clear_tab(gpointer data) {
    const Tab *tab = data;
    g_array_unref(tab->listed);
    g_array_unref(tab->answered);
}

GArray *tab_survey(Table *table, const Drill *drill, const GPtrArray *graded) {
    GArray *tabs = g_array_new(FALSE, FALSE, sizeof(Tab));
    g_array_set_clear_func(tabs, clear_tab);
    for (unsigned view = 0; view < table->views + table->hidden_views; view++) {
        const Row *header = table_find_header_in(table, view, layout_rate, drill);
        Tab tab = {.view = view,
                   .title = table->title != NULL ? table->title : "",
                   .origin = {table->name, 0},
                   .hidden = view >= table->views,
                   .listed = g_array_new(FALSE, FALSE, sizeof(size_t)),
                   .answered = g_array_new(FALSE, FALSE, sizeof(size_t))};
        if (header != NULL) {
            survey_table(&tab, table, header, drill, graded);
        } else {
            survey_loose_rows(&tab, table, drill);
        }
        tab.has_common_title = has_common_title(&tab, drill);
        g_array_append_val(tabs, tab);
    }
    return tabs;
}
