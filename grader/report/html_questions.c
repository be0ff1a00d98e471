#include "answers/key/wording.h"
#include "grader/report/charts.h"
#include "grader/report/html_out.h"
#include "grader/report/html_parts.h"

#include <math.h>
#include <string.h>

enum { MOST_SHARED = 3 };

/* Answers to one question that are alike: they have one mark, and one mistake or choice. */
typedef struct {
    const RegisterCell *first;
    unsigned count;
    RatioCounts ratios;
    char letter[2]; /* that marks them on the plot; or empty */
} Kind;

static bool differs_by_student(const Report *report, const Key *key) {
    return report->seeded && key->question->varies->len > 0;
}

void html_asked(const Report *report, const Question *question, bool with_statement) {
    g_auto(WordingParts) parts =
        wording_parts(key_set_written(report->key_set, question), with_statement);
    html_out(report->out, "<p class=\"asked\">%s", parts.text);
    if (question->text == NULL) { /* only its figures tell it from the next */
        html_out(report->out, " <span class=\"soft\">%s</span>", parts.figures);
    }
    fputs("</p>\n", report->out);
}

void html_solution(const Report *report, const Question *question, const char *summary) {
    Key *key = key_set_written(report->key_set, question);
    g_autofree char *text = wording_question(key, NULL);
    html_out(report->out, "<details><summary>%s</summary><p class=\"lines\">%s</p>\n", summary,
             text);
    if (!question->by_hand) {
        html_out(report->out, "<p><b>Key: %s</b>%s</p>\n", key->text,
                 differs_by_student(report, key) ? " (students had other numbers)" : "");
    }
    g_autofree char *solution = wording_solution(key, NULL);
    html_out(report->out, "<pre>%s</pre></details>\n", solution);
}

static const char *label_of(const RegisterCell *cell) {
    static const char *const labels[] = {[STATUS_BLANK] = "No answer",
                                         [STATUS_CORRECT] = "Right",
                                         [STATUS_CARRIED] = "Follows from an earlier slip",
                                         [STATUS_UNCLEAR] = "To be settled",
                                         [STATUS_PARTIAL] = "Partly right",
                                         [STATUS_WRONG] = "Wrong, unexplained"};
    if (cell->choice != NULL) {
        return cell->choice;
    }
    return cell->mistake != NULL ? cell->mistake->title : labels[cell->status];
}

static gint by_count(gconstpointer a, gconstpointer b) {
    const Kind *left = a;
    const Kind *right = b;
    return left->count != right->count ? (int)right->count - (int)left->count
                                       : strcmp(label_of(left->first), label_of(right->first));
}

/* The Kind of an answer, which is added if it is new. */
static Kind *kind_of(GArray *kinds, const RegisterCell *cell) {
    for (guint i = 0; i < kinds->len; i++) {
        Kind *kind = &g_array_index(kinds, Kind, i);
        if (kind->first->status == cell->status &&
            strcmp(label_of(kind->first), label_of(cell)) == 0) {
            return kind;
        }
    }
    g_array_append_vals(kinds, &(Kind){.first = cell}, 1);
    return &g_array_index(kinds, Kind, kinds->len - 1);
}

/* The Kinds of the answers in a column, the commonest first. All their ratios go into the plot. */
static GArray *sort_answers(const Register *book, guint column, RatioPlot *plot) {
    GArray *kinds = g_array_new(FALSE, FALSE, sizeof(Kind));
    for (guint i = 0; i < book->rows->len; i++) {
        const RegisterRow *row = book->rows->pdata[i];
        const RegisterCell *cell = &row->cells[column];
        if (!row->counts) {
            continue;
        }
        Kind *kind = kind_of(kinds, cell);
        kind->count++;
        if (cell->ratio != 0) {
            kind->ratios[charts_place(cell->ratio)]++;
            plot->counts[cell->status][charts_place(cell->ratio)]++;
            plot->total++;
        }
    }
    g_array_sort(kinds, by_count);
    return kinds;
}

static void write_answers(const Report *report, guint column, const Key *key) {
    FILE *out = report->out;
    RatioPlot plot = {.key = differs_by_student(report, key) || !key->is_number ? NULL : key};
    g_autoptr(GArray) kinds = sort_answers(report->statistics->book, column, &plot);
    for (guint i = 0; i < kinds->len; i++) {
        Kind *kind = &g_array_index(kinds, Kind, i);
        if (kind->first->mistake != NULL) {
            kind->letter[0] = charts_pin(&plot, kind->ratios);
        }
    }
    if (plot.total > 0) {
        charts_ratios(out, &plot);
    }
    fputs("<table>\n", out);
    for (guint i = 0; i < kinds->len; i++) {
        const Kind *kind = &g_array_index(kinds, Kind, i);
        const RegisterCell *cell = kind->first;
        html_out(out, "<tr><td class=\"pin\">%s<td>%s", kind->letter, label_of(cell));
        if (cell->choice != NULL) {
            fprintf(out, " <span class=\"soft\">(%s)</span>", mark_status_name(cell->status));
        }
        fprintf(out, "<td class=\"n\">%u<td class=\"bar\">", kind->count);
        charts_bar(out, (double)kind->count / report->statistics->totals->len, cell->status);
        putc('\n', out);
    }
    fputs("</table>\n", out);
}

/* These may show a misreading of the question, or a mistake worth adding to the drill. */
static void write_shared(const Report *report, const Question *question) {
    const GPtrArray *groups = report->statistics->unexplained;
    for (guint i = 0, shown = 0; i < groups->len && shown < MOST_SHARED; i++) {
        const Group *group = groups->pdata[i];
        if (group->question == question && group->is_number) {
            html_out(report->out,
                     "<p>%u students gave <b>%s</b>, which no known mistake explains.</p>\n",
                     group->count, group->text);
            shown++;
        }
    }
}

static void write_card(const Report *report, guint column) {
    FILE *out = report->out;
    const QuestionTally *tally =
        &g_array_index(report->statistics->questions, QuestionTally, column);
    const Question *question = tally->question;
    const double discrimination = statistics_discrimination(report->statistics, tally);
    Key *key = key_set_written(report->key_set, question);
    html_out(out, "<article class=\"card\" id=\"q-%s\"><h3>%s <span class=\"soft\">%.0f%% earned",
             question->id, question->id, 100 * statistics_facility(report->statistics, tally));
    fputs(tally->statuses[STATUS_UNCLEAR] > 0 ? " so far" : "", out);
    if (!isnan(discrimination)) {
        fprintf(out, ", discrimination %.2f", discrimination);
    }
    fputs("</span></h3>\n", out);
    html_asked(report, question, false);
    write_answers(report, column, key);
    if (!differs_by_student(report, key)) {
        write_shared(report, question);
    }
    html_solution(report, question, "Solution");
    fputs("</article>\n", out);
}

/* Starts a row of cards, under the statement of the question's problem if it has one. */
static void write_statement(const Report *report, const Question *question) {
    g_autofree char *statement =
        wording_statement(key_set_written(report->key_set, question), NULL);
    fputs("<p class=\"statement lines\">", report->out);
    if (statement != NULL) {
        html_out(report->out, "<b>%s.</b> %s", question->problem->id, statement);
    }
    fputs("</p>\n", report->out);
}

void html_questions(const Report *report) {
    html_out(report->out,
             "<h2 id=\"questions\">What the class answered</h2>\n<p class=\"soft small\">"
             "Letters mark where known mistakes fall, and short bars are drawn taller. %s"
             "Discrimination is the correlation with the rest of the drill, given ten students; "
             "below 0.2, look at the question itself.</p>\n<div class=\"cards\">\n",
             report->seeded ? "Students had other numbers than those shown, so each answer is "
                              "plotted against its own key. "
                            : "");
    const Question *problem = NULL;
    for (guint i = 0; i < report->questions->len; i++) {
        const Question *question = report->questions->pdata[i];
        if (question->problem != problem) {
            write_statement(report, question);
            problem = question->problem;
        }
        write_card(report, i);
    }
    fputs("</div>\n", report->out);
}
