/* Gradescope's results.json. Students see its `output` at once and may submit again, so nothing in
 * that may depend on whether an answer is right. They see the tests once marks are published. */
#include "answers/base/text.h"
#include "answers/mark/feedback.h"
#include "answers/passage/passage.h"
#include "grader/report/json_out.h"
#include "grader/report/report.h"

/* What keeps an answer from being read whatever its key is; NULL if nothing does. */
static char *why_unread(const Student *student, const Entry *entry) {
    const Answer *answer =
        student->answers != NULL ? &student->answers[entry->key->question->index] : NULL;
    if (answer == NULL || entry->override != NULL || entry->meant != NULL) {
        return NULL;
    }
    if (answer->contested) {
        return g_strdup(
            "You gave two versions of this. If their results differ, it cannot be read.");
    }
    /* Whether text without a label counts against a question can depend on the key. */
    const bool is_about_labels =
        answer->trouble == TROUBLE_STRAY || answer->trouble == TROUBLE_TWO_ANSWERS;
    const bool is_unread =
        !is_about_labels && (answer->trouble != TROUBLE_NONE || entry->mark.is_illegible);
    return is_unread ? feedback_text(entry->key, &entry->mark) : NULL;
}

static void add_unread(GString *text, const Paper *paper) {
    bool any = false;
    for (const Entry *entry = paper->entries; entry < paper->entries + paper->count; entry++) {
        g_autofree char *why = why_unread(paper->student, entry);
        if (why != NULL) {
            text_append(text, "\n", entry->key->question->id, ": ", why, NULL);
            any = true;
        }
    }
    if (any) {
        g_string_append(text, "\nAn answer that cannot be read waits for a person to mark it. You "
                              "can also write it more plainly and submit again.");
    }
}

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
    add_unread(text, paper);
    return g_string_free(text, FALSE);
}

/* Gradescope shows a test as failed if it has less than its points, so this one has none. */
static json_t *waiting(const char *name, const char *detail) {
    return json_pack("{ss so ss}", "name", name, "output",
                     json_out_taken(g_strconcat("Waiting for a person to mark it. ", detail, NULL)),
                     "visibility", "after_published");
}

static json_t *test_of(const Report *report, const Entry *entry) {
    const Question *question = entry->key->question;
    if (entry->status == STATUS_UNCLEAR && !report->unclear_is_zero) {
        g_autofree char *outcome = report_entry(entry);
        g_autofree char *detail =
            g_strconcat("The total has only what is certain so far.\n", outcome, NULL);
        return waiting(question->id, detail);
    }
    return json_pack("{ss so so ss so ss}", "name", question->id, "score",
                     json_out_number(entry->score), "max_score", json_out_number(question->points),
                     "status", entry->score == question->points ? "passed" : "failed", "output",
                     json_out_taken(report_entry(entry)), "visibility", "after_published");
}

/* The instructor reads why in the log: a reason may name a classmate. */
static json_t *tests_of(const Report *report, const Paper *paper) {
    if (paper_standing(paper) == STANDING_HELD) {
        return json_pack("[o]", waiting("Not marked yet", "The total of 0 is not its mark."));
    }
    json_t *tests = json_array();
    for (const Entry *entry = paper->entries; entry < paper->entries + paper->count; entry++) {
        json_array_append_new(tests, test_of(report, entry));
    }
    return tests;
}

/* Gradescope itself gives a group's result to all its members. */
static bool has_result(const Student *student) {
    return class_handed_in(student) && student->holder == NULL;
}

static bool check(const Report *report, GError **error) {
    const GPtrArray *students = report->class->students;
    size_t papers = 0;
    for (guint i = 0; i < students->len; i++) {
        papers += has_result(students->pdata[i]);
    }
    if (papers == 0) {
        g_set_error(error, FAULT_ERROR, 0, "there are no answers to grade");
    } else if (papers > 1) {
        g_set_error(error, FAULT_ERROR, 0,
                    "--format %s is for one student, but there are %zu; --student says whose all "
                    "the answers are",
                    report->format->name, papers);
    }
    return papers == 1;
}

static void write_paper(const Report *report, const Paper *paper) {
    if (!has_result(paper->student)) {
        return;
    }
    const double score = paper_standing(paper) == STANDING_HELD ? 0 : paper->score;
    json_out_write(report->out,
                   json_pack("{so so ss ss ss so}", "score", json_out_number(score), "output",
                             json_out_taken(receipt(report, paper)), "output_format", "text",
                             "test_output_format", "text", "stdout_visibility", "hidden", "tests",
                             tests_of(report, paper)),
                   JSON_INDENT(1));
    putc('\n', report->out);
}

const ReportFormat format_gradescope = {
    .name = "gradescope",
    .summary = "results.json for one student",
    .check = check,
    .paper = write_paper,
    .one_student = true,
    .kind = {.name = "a result for Gradescope", .opening = "{", .sign = "\n \"output\": \""},
};
