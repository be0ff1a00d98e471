#include "answers/passage/passage.h"
#include "grader/report/json_out.h"
#include "grader/report/report.h"

/* Students see this at once and may submit again, so it rests on no mark, and has only the messages
 * about their own files. */
static char *receipt(const Report *report, const Paper *paper) {
    size_t answered = 0;
    for (size_t i = 0; i < paper->count; i++) {
        answered += !passage_text_is_blank(paper->entries[i].text);
    }
    GString *text = g_string_new("");
    g_string_printf(text, "Received answers to %zu of %zu questions.", answered, paper->count);
    const GPtrArray *messages = report->class->messages->receipt;
    for (guint i = 0; i < messages->len; i++) {
        g_string_append_printf(text, "\n%s", (const char *)messages->pdata[i]);
    }
    for (const Doubt *doubt = doubts_open(paper->student); doubt != NULL; doubt = doubt->next) {
        if (doubt->for_receipt) {
            g_string_append_printf(text, "\n%s%s%s",
                                   doubt->origin.file != NULL ? doubt->origin.file : "",
                                   doubt->origin.file != NULL ? ": " : "", doubt->reason);
        }
    }
    return g_string_free(text, FALSE);
}

/* A held paper has one test without a score. */
static json_t *waiting(void) {
    return json_pack("[{ss ss ss}]", "name", "Not marked yet", "output",
                     "This paper waits for the instructor.", "visibility", "after_published");
}

static void write_paper(const Report *report, const Paper *paper) {
    if (paper->student->answers == NULL && !paper->student->settled) {
        return;
    }
    const bool held = paper_standing(paper) == STANDING_HELD;
    json_t *tests = held ? waiting() : json_array();
    for (const Entry *entry = paper->entries; !held && entry < paper->entries + paper->count;
         entry++) {
        const Question *question = entry->key->question;
        json_array_append_new(
            tests,
            json_pack("{ss so so ss so ss}", "name", question->id, "score",
                      json_out_number(entry->score), "max_score", json_out_number(question->points),
                      "status", entry->score == question->points ? "passed" : "failed", "output",
                      json_out_taken(report_entry(entry)), "visibility", "after_published"));
    }
    json_out_write(
        report->out,
        json_pack("{so so ss ss ss so}", "score", json_out_number(held ? 0 : paper->score),
                  "output", json_out_taken(receipt(report, paper)), "output_format", "text",
                  "test_output_format", "text", "stdout_visibility", "hidden", "tests", tests),
        JSON_INDENT(1));
    putc('\n', report->out);
}

const ReportFormat format_gradescope = {
    .name = "gradescope",
    .summary = "results.json for one student",
    .paper = write_paper,
    .one_student = true,
    .kind = {.name = "a result for Gradescope", .opening = "{", .sign = "\n \"output\": \""},
};
