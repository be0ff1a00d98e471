#include "grader/report/upload.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "grader/report/csv_out.h"

#include <math.h>
#include <string.h>

static const Upload *upload_of(const Report *report) {
    return report->format->service->upload;
}

/* NULL unless the roster is some service's own. */
static const Export *any_export(const Report *report) {
    return report->class->roster != NULL ? roster_export(report->class->roster) : NULL;
}

/* NULL unless that is the service of this upload. */
static const Export *export_of(const Report *report) {
    const Export *export = any_export(report);
    return export != NULL && export->service == report->format->service ? export : NULL;
}

static const char *cell_at(char **cells, int column) {
    return cells != NULL && column >= 0 && column < (int)g_strv_length(cells) ? cells[column] : "";
}

static int column_of(char *const *header, const char *heading) {
    for (int i = 0; header[i] != NULL; i++) {
        if (g_ascii_strcasecmp(header[i], heading) == 0) {
            return i;
        }
    }
    return -1;
}

/* What a column is out of; 0 if the cell does not say. */
static double maximum_in(const char *cell) {
    double maximum = 0;
    return overrides_read_score(cell, score_highest, &maximum) ? maximum : 0;
}

/* The length of "Homework" in "Homework (881)"; 0 if the heading is no assignment's. */
static size_t title_length(const char *heading) {
    const char *bracket = strrchr(heading, '(');
    const size_t digits = bracket != NULL ? strspn(bracket + 1, G_CSET_DIGITS) : 0;
    return digits > 0 && strcmp(bracket + 1 + digits, ")") == 0 ? (size_t)(bracket - heading) : 0;
}

/* Whether a heading is "Homework (881)" or "Homework", for either of those as the title. */
static bool has_title(const char *heading, const char *title) {
    g_autofree char *wanted = text_fold(title);
    g_autofree char *start = g_strndup(heading, title_length(heading));
    g_autofree char *bare = text_fold(start);
    g_autofree char *whole = text_fold(heading);
    return strcmp(whole, wanted) == 0 || (bare[0] != '\0' && strcmp(bare, wanted) == 0);
}

/* The column of the assignment with a title; -1 if there is none, or more than one. */
static int find_assignment(const Export *export, const char *title) {
    int found = -1;
    unsigned count = 0;
    for (int i = 0; export->header[i] != NULL; i++) {
        if (title_length(export->header[i]) > 0 && has_title(export->header[i], title)) {
            found = i;
            count++;
        }
    }
    return count == 1 ? found : -1;
}

/* The service would take a column with the title of one that it has for that one, and change both
 * its points and its grades. */
static bool check_title_is_new(const Export *export, const char *title, GError **error) {
    for (char *const *heading = export->header; *heading != NULL; heading++) {
        if (has_title(*heading, title)) {
            g_set_error(error, FAULT_ERROR, 0,
                        "the gradebook already has '%s', which this upload would overwrite; name "
                        "that or another column with --assignment",
                        *heading);
            return false;
        }
    }
    return true;
}

static bool check_assignment(const Export *export, const char *title, GError **error) {
    const int column = find_assignment(export, title);
    if (column >= 0 && maximum_in(cell_at(export->points, column)) > 0) {
        return true;
    }
    if (column >= 0) {
        g_set_error(error, FAULT_ERROR, 0, "the roster gives '%s' no points to scale to", title);
        return false;
    }
    g_autoptr(GPtrArray) titles = g_ptr_array_new_with_free_func(g_free);
    for (char *const *heading = export->header; *heading != NULL; heading++) {
        if (title_length(*heading) > 0) {
            g_ptr_array_add(titles, g_strdup_printf("'%s'", *heading));
        }
    }
    g_autofree char *list = text_join(titles, "and");
    g_set_error(error, FAULT_ERROR, 0,
                "'%s' is not the title of just one assignment; the roster has %s", title,
                titles->len > 0 ? list : "none");
    return false;
}

static bool check_worksheet(const Export *export, const Upload *upload, GError **error) {
    if (column_of(export->header, upload->grade_heading) < 0 ||
        column_of(export->header, upload->maximum_heading) < 0) {
        g_set_error(error, FAULT_ERROR, 0,
                    "the worksheet needs the columns '%s' and '%s'; set the assignment to be "
                    "graded in points",
                    upload->grade_heading, upload->maximum_heading);
        return false;
    }
    return true;
}

/* Whether scores go into a column that the service already has. */
static bool has_target(const Report *report) {
    return upload_of(report)->grade_heading != NULL || report->assignment != NULL;
}

static const char *new_title(const Report *report) {
    return report->new_column != NULL ? report->new_column : report_title(report->class->drill);
}

bool upload_has_column(const Report *report, const char *title) {
    return any_export(report) != NULL && find_assignment(any_export(report), title) >= 0;
}

static bool check(const Report *report, GError **error) {
    const Export *export = export_of(report);
    if (!has_target(report)) {
        return export == NULL || check_title_is_new(export, new_title(report), error);
    }
    if (export == NULL) {
        g_set_error(error, FAULT_ERROR, 0, "this needs --roster with the %s that %s exports",
                    report->assignment != NULL ? "gradebook" : "grading worksheet, in English,",
                    report->format->name);
        return false;
    }
    return report->assignment != NULL ? check_assignment(export, report->assignment, error)
                                      : check_worksheet(export, upload_of(report), error);
}

static void write_row(const Report *report, const char *const *ids, const char *last) {
    for (size_t i = 0; upload_of(report)->headings[i] != NULL; i++) {
        csv_out_cell(report->out, ids[i] != NULL ? ids[i] : "", ',');
    }
    csv_out_cell(report->out, last, '\n');
}

/* A row of the worksheet as it came, but for `grade` unless that is NULL. */
static void write_worksheet_row(const Report *report, char *const *cells, const char *grade) {
    char *const *header = export_of(report)->header;
    const int omitted = export_of(report)->stored_comments;
    const int graded = grade != NULL ? column_of(header, upload_of(report)->grade_heading) : -1;
    for (int i = 0; header[i] != NULL; i++) {
        const char *cell = *cells != NULL ? *cells++ : "";
        const bool last = header[i + 1] == NULL || (i + 1 == omitted && header[i + 2] == NULL);
        if (i != omitted) {
            csv_out_returned(report->out, i == graded ? grade : cell, last ? '\n' : ',');
        }
    }
}

static void begin(const Report *report) {
    const Upload *upload = upload_of(report);
    const Export *export = export_of(report);
    if (upload->grade_heading != NULL) {
        if (export->stored_comments >= 0) {
            messages_note(
                report->class->messages, (Origin){0},
                "the column '%s' was left out, so that the comments in %s stay as they are",
                export->header[export->stored_comments], report->format->name);
        }
        write_worksheet_row(report, export->header, NULL);
        return;
    }
    const int column =
        report->assignment != NULL ? find_assignment(export, report->assignment) : -1;
    const ScoreText points = score_text(report->statistics->points);
    g_autofree const char **cells = g_new0(const char *, g_strv_length(lent(upload->headings)));
    cells[0] = upload->points_row;
    write_row(report, upload->headings, column >= 0 ? export->header[column] : new_title(report));
    write_row(report, cells, column >= 0 ? cell_at(export->points, column) : points.text);
}

/* Whether the student is left out, which is then a problem. That of a held paper has been said. */
static bool holds_back(const Report *report, const Paper *paper) {
    Messages *messages = report->class->messages;
    const char *id = paper->student->id;
    const Standing standing = paper_standing(paper);
    const bool is_unsettled = standing == STANDING_PROVISIONAL && !report->unclear_is_zero;
    if (is_unsettled && !report->is_summed_up) {
        g_autofree char *answers = report_count(paper->unclear, "unclear answer");
        messages_problem(
            messages, (Origin){0},
            "'%s' was left out for %s; settle with 'floordrill review', or give --unclear zero", id,
            answers);
    }
    return is_unsettled || standing == STANDING_HELD;
}

static ScoreText scaled(const Paper *paper, const char *maximum) {
    const double share = paper->points > 0 ? paper->score / paper->points : 0;
    return score_text(round(100 * share * maximum_in(maximum)) / 100);
}

static void fill_in_worksheet(const Report *report, const Paper *paper, bool marked) {
    char **cells = paper->student->person->cells;
    const char *maximum =
        cell_at(cells, column_of(export_of(report)->header, upload_of(report)->maximum_heading));
    if (maximum_in(maximum) > 0) {
        write_worksheet_row(report, cells, marked ? scaled(paper, maximum).text : NULL);
    } else {
        messages_problem(report->class->messages, (Origin){0},
                         "'%s' was left out, since the worksheet has no maximum grade for them",
                         paper->student->id);
    }
}

bool upload_excuses(const Report *report, const Student *student) {
    const Export *export = student->person != NULL ? roster_export(report->class->roster) : NULL;
    const char *excused = export != NULL ? export->service->upload->excused : NULL;
    if (report->assignment == NULL || excused == NULL) {
        return false;
    }
    const int column = find_assignment(export, report->assignment);
    return g_ascii_strcasecmp(cell_at(student->person->cells, column), excused) == 0;
}

/* Whether the service has a word on the student's grade that must stand, which is then said. */
static bool is_spared(const Report *report, const Student *student) {
    const Upload *upload = upload_of(report);
    const Person *person = student->person;
    if (!has_target(report) || person == NULL) {
        return false;
    }
    if (person->locked) {
        messages_problem(report->class->messages, (Origin){0},
                         "'%s' was left out, since their grade is locked or overridden in %s; "
                         "release it there, and download the worksheet again",
                         student->id, report->format->name);
        return true;
    }
    const bool is_excused = upload_excuses(report, student);
    if (is_excused) {
        messages_note(report->class->messages, (Origin){0},
                      "'%s' was left out, since they are excused (%s) in %s", student->id,
                      upload->excused, report->format->name);
    }
    return is_excused;
}

/* A student who handed in nothing gets no score, so that the course's policy on missing work
 * applies. Only a worksheet keeps their row: elsewhere an empty cell would erase a grade. */
static void write_paper(const Report *report, const Paper *paper) {
    const Upload *upload = upload_of(report);
    const Student *student = paper->student;
    const bool marked = !paper_is_absent(paper);
    if ((!marked && upload->grade_heading == NULL) || (marked && is_spared(report, student)) ||
        holds_back(report, paper)) {
        return;
    }
    const bool needs_roster =
        has_target(report) || (report->new_column != NULL && export_of(report) != NULL);
    if (needs_roster && student->person == NULL) {
        messages_problem(report->class->messages, (Origin){0},
                         "'%s' was left out, since they are not on the roster", student->id);
        return;
    }
    if (upload->grade_heading != NULL) {
        fill_in_worksheet(report, paper, marked);
        return;
    }
    const Export *export = export_of(report);
    const ScoreText score =
        report->assignment != NULL
            ? scaled(paper, cell_at(export->points, find_assignment(export, report->assignment)))
            : score_text(paper->score);
    g_autofree const char **cells = g_new0(const char *, g_strv_length(lent(upload->headings)));
    upload->fill(student->id, &student->identity, cells);
    write_row(report, cells, score.text);
}

ReportFormat upload_format(const Service *service) {
    return (ReportFormat){.name = service->name,
                          .summary = service->upload->summary,
                          .check = check,
                          .begin = begin,
                          .paper = write_paper,
                          .scores_only = true,
                          .kind = {.name = g_strconcat("an upload for ", service->name, NULL)},
                          .service = service};
}
