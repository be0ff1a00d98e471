#include "grader/report/csv_out.h"
#include "grader/report/upload.h"

static void begin(const Report *report) {
    fputs("student,score,points,percent,unclear", report->out);
    for (guint i = 0; i < report->questions->len; i++) {
        fprintf(report->out, ",%s", ((const Question *)report->questions->pdata[i])->id);
    }
    putc('\n', report->out);
}

static void write_paper(const Report *report, const Paper *paper) {
    FILE *out = report->out;
    csv_out_cell(out, paper->student->id, ',');
    const bool is_absent = paper_is_absent(paper);
    const bool scored = paper_standing(paper) != STANDING_HELD &&
                        !(is_absent && upload_excuses(report, paper->student));
    fprintf(out, "%s,%s,%s,%u", scored ? score_text(paper->score).text : "",
            score_text(paper->points).text,
            scored ? score_text(score_percent(paper->score, paper->points)).text : "",
            scored ? paper->unclear : 0);
    g_autofree char *cells = g_malloc((paper->count + 1) * sizeof(ScoreText));
    size_t length = 0;
    for (size_t i = 0; i < paper->count; i++) {
        cells[length++] = ',';
        length += scored ? score_write(cells + length, paper->entries[i].score) : 0;
    }
    cells[length++] = '\n';
    fwrite(cells, 1, length, out);
}

const ReportFormat format_gradebook = {
    .name = "gradebook",
    .summary = "CSV: a row per student, a column per question",
    .begin = begin,
    .paper = write_paper,
    .writes_alone = true,
    .scores_only = true,
    .kind = {.name = "a gradebook", .opening = "student,score,points,percent,unclear,"},
};
