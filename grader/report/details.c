#include "answers/mark/feedback.h"
#include "grader/report/csv_out.h"
#include "grader/report/report.h"

#define HEADER "student,question,answer,read_as,key,status,score,points,mistake,feedback\n"

static void begin(const Report *report) {
    fputs(HEADER, report->out);
}

static void write_paper(const Report *report, const Paper *paper) {
    const bool scored = paper_standing(paper) != STANDING_HELD;
    const char *held = paper->student->answers == NULL ? "unread" : standing_name(STANDING_HELD);
    for (const Entry *entry = paper->entries; entry < paper->entries + paper->count; entry++) {
        const Question *question = entry->key->question;
        g_autofree char *read_as = feedback_read_as(entry->key, &entry->mark);
        g_autofree char *mistakes = feedback_mistakes(&entry->mark);
        g_autofree char *feedback = entry_feedback(entry);
        const ScoreText score = score_text(entry->score);
        const ScoreText points = score_text(question->points);
        const char *const cells[] = {paper->student->id,
                                     question->id,
                                     entry->text,
                                     read_as,
                                     entry->key->text,
                                     scored ? mark_status_name(entry->status) : held,
                                     scored ? score.text : "",
                                     points.text,
                                     mistakes,
                                     scored ? feedback : ""};
        csv_out_row(report->out, cells, G_N_ELEMENTS(cells));
    }
}

const ReportFormat format_details = {
    .name = "details",
    .summary = "CSV: a row per answer, with its reading and diagnosis",
    .begin = begin,
    .paper = write_paper,
    .writes_alone = true,
    .kind = {.name = "a table of details", .opening = "student,question,answer,read_as,"},
};
