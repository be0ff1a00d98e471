#include "grader/csv_out.h"
#include "grader/report.h"

static void end(const Report *report) {
    const GPtrArray *groups = report->statistics->unclear;
    fputs("student,question,answer,given_by,read_as,key,why,so_far,points,score,comment\n",
          report->out);
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        const ScoreText count = score_text(group->count);
        const ScoreText points = score_text(group->question->points);
        for (guint j = 0; j < group->doubts->len; j++) {
            const Doubt *doubt = &g_array_index(group->doubts, Doubt, j);
            const ScoreText certain = score_text(doubt->certain);
            const char *const cells[] = {doubt->student->id,
                                         group->question->id,
                                         group->text,
                                         count.text,
                                         doubt->read_as,
                                         doubt->key,
                                         doubt->feedback,
                                         certain.text,
                                         points.text,
                                         "",
                                         ""};
            csv_out_row(report->out, cells, G_N_ELEMENTS(cells));
        }
    }
}

const Format format_review = {.name = "review",
                              .summary =
                                  "CSV: the unclear answers; fill in the scores for --overrides",
                              .end = end,
                              .needs_groups = true};
