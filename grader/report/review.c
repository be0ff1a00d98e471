#include "grader/report/csv_out.h"
#include "grader/report/report.h"

#define HEADER "student,question,answer,given_by,read_as,key,why,so_far,points,score,comment\n"

static void end(const Report *report) {
    const GPtrArray *groups = report->statistics->unclear;
    fputs(HEADER, report->out);
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        const ScoreText count = score_text(group->count);
        const ScoreText points = score_text(group->question->points);
        for (guint j = 0; j < group->unclear_answers->len; j++) {
            const UnclearAnswer *unclear = &g_array_index(group->unclear_answers, UnclearAnswer, j);
            const ScoreText certain = score_text(unclear->certain);
            const char *const cells[] = {unclear->student->id,
                                         group->question->id,
                                         unclear->text,
                                         count.text,
                                         unclear->read_as,
                                         unclear->key,
                                         unclear->feedback,
                                         certain.text,
                                         points.text,
                                         "",
                                         ""};
            csv_out_row(report->out, cells, G_N_ELEMENTS(cells));
        }
    }
}

const ReportFormat format_review = {
    .name = "review",
    .summary = "CSV: the unclear answers; fill in the scores for --overrides",
    .end = end,
    .needs_groups = true,
    .kind = {.name = "a review", .opening = "student,question,answer,given_by,"},
};
