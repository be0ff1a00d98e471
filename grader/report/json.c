#include "answers/mark/feedback.h"
#include "grader/report/json_out.h"
#include "grader/report/report.h"

#include <math.h>

/* Students are written one by one, so the brackets around them are written here. */
static void begin(const Report *report) {
    const double points = round(report->statistics->points * 1e4) / 1e4; /* as in score_text */
    putc('{', report->out);
    json_out_write(report->out,
                   json_pack("{so so}", "drill", json_out_text(report->class->drill->name),
                             "points", json_out_number(points)),
                   JSON_EMBED);
    fputs(",\n\"students\": [", report->out);
}

static json_t *entry_json(const Entry *entry) {
    const Key *key = entry->key;
    json_t *mistakes = json_array();
    for (unsigned i = 0; i < entry->mark.diagnosis.count; i++) {
        json_array_append_new(mistakes,
                              json_out_text(entry->mark.diagnosis.findings[i].mistake->id));
    }
    json_t *fields = json_object();
    json_object_set_new(fields, "question", json_out_text(key->question->id));
    json_object_set_new(fields, "answer", json_out_text(entry->text));
    json_object_set_new(fields, "read_as", json_out_taken(feedback_read_as(key, &entry->mark)));
    json_object_set_new(fields, "key", json_out_text(key->text));
    json_object_set_new(fields, "status", json_string(mark_status_name(entry->status)));
    json_object_set_new(fields, "score", json_out_number(entry->score));
    json_object_set_new(fields, "points", json_out_number(key->question->points));
    json_object_set_new(fields, "mistakes", mistakes);
    json_object_set_new(fields, "feedback", json_out_taken(entry_feedback(entry)));
    json_object_set_new(fields, "overridden",
                        json_boolean(entry->override != NULL || entry->meant != NULL));
    return fields;
}

static json_t *answers_json(const Paper *paper) {
    json_t *list = json_array();
    for (size_t i = 0; paper_standing(paper) != STANDING_HELD && i < paper->count; i++) {
        json_array_append_new(list, entry_json(&paper->entries[i]));
    }
    return list;
}

static json_t *doubts_json(const Student *student) {
    json_t *list = json_array();
    for (const Doubt *doubt = doubts_open(student); doubt != NULL; doubt = doubt->next) {
        const DoubtRow *row = &doubt_rows[doubt->kind];
        json_array_append_new(list, json_pack("{ss so so ss}", "kind", row->name, "file",
                                              json_out_text(doubt->origin.file), "reason",
                                              json_out_text(doubt->reason), "remedy", row->remedy));
    }
    return list;
}

static json_t *paper_json(const Report *report, const Paper *paper) {
    const Student *student = paper->student;
    const double score = paper_standing(paper) != STANDING_HELD ? paper->score : (double)NAN;
    const bool has_roster = report->class->roster != NULL;
    json_t *fields = json_object();
    json_object_set_new(fields, "student", json_out_text(student->id));
    json_object_set_new(fields, "name", json_out_text(student->identity.id[COLUMN_NAME]));
    json_object_set_new(fields, "handed_in", json_boolean(class_handed_in(student)));
    json_object_set_new(fields, "unread", json_boolean(doubts_have(student, DOUBT_UNREAD)));
    json_object_set_new(fields, "standing", json_string(standing_name(paper_standing(paper))));
    json_object_set_new(fields, "doubts", doubts_json(student));
    json_object_set_new(fields, "late", json_boolean(student->late));
    json_object_set_new(fields, "on_roster",
                        has_roster ? json_boolean(student->person != NULL) : json_null());
    json_object_set_new(fields, "score", json_out_number(score));
    json_object_set_new(fields, "points", json_out_number(paper->points));
    json_object_set_new(fields, "percent", json_out_number(score_percent(score, paper->points)));
    json_object_set_new(fields, "unclear", json_integer(paper->unclear));
    json_object_set_new(fields, "answers", answers_json(paper));
    return fields;
}

static void write_paper(const Report *report, const Paper *paper) {
    fputs(report->papers > 0 ? ",\n" : "\n", report->out);
    json_out_write(report->out, paper_json(report, paper), 0);
}

static json_t *questions_json(const Statistics *statistics) {
    json_t *list = json_array();
    for (guint i = 0; i < statistics->questions->len; i++) {
        const QuestionTally *tally = &g_array_index(statistics->questions, QuestionTally, i);
        json_t *statuses = json_object();
        for (Status status = 0; status < STATUS_COUNT; status++) {
            json_object_set_new(statuses, mark_status_name(status),
                                json_integer(tally->statuses[status]));
        }
        json_array_append_new(
            list,
            json_pack("{ss so so so so so so}", "question", tally->question->id, "part",
                      json_out_text(tally->question->part->id), "points",
                      json_out_number(tally->question->points), "facility",
                      json_out_number(statistics_facility(statistics, tally)), "discrimination",
                      json_out_number(statistics_discrimination(statistics, tally)), "statuses",
                      statuses, "doubt",
                      json_out_text(tally->doubt != NULL ? tally->doubt->reason : NULL)));
    }
    return list;
}

static json_t *groups_json(const GPtrArray *groups) {
    json_t *list = json_array();
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        json_array_append_new(list,
                              json_pack("{ss so si}", "question", group->question->id, "answer",
                                        json_out_text(group->text), "students", (int)group->count));
    }
    return list;
}

static void end(const Report *report) {
    const Statistics *statistics = report->statistics;
    json_t *mistakes = json_array();
    for (guint i = 0; i < statistics->mistakes->len; i++) {
        const MistakeTally *tally = statistics->mistakes->pdata[i];
        json_array_append_new(
            mistakes, json_pack("{so si si}", "mistake", json_out_text(tally->mistake->id),
                                "students", (int)tally->students, "answers", (int)tally->answers));
    }
    json_t *messages = json_array();
    for (guint i = 0; i < report->class->messages->kept->len; i++) {
        json_array_append_new(messages, json_out_text(report->class->messages->kept->pdata[i]));
    }
    json_t *summary = json_pack(
        "{si so so so so}", "students", (int)statistics->totals->len, "mean",
        json_out_number(statistics->mean), "median", json_out_number(statistics->median), "lowest",
        json_out_number(statistics->lowest), "highest", json_out_number(statistics->highest));
    fputs("\n],\n", report->out);
    json_out_write(report->out,
                   json_pack("{so so so so so so}", "summary", summary, "questions",
                             questions_json(statistics), "mistakes", mistakes, "unexplained",
                             groups_json(statistics->unexplained), "review",
                             groups_json(statistics->unclear), "messages", messages),
                   JSON_EMBED);
    fputs("}\n", report->out);
}

const ReportFormat format_json = {
    .name = "json",
    .summary = "everything, for other programs",
    .begin = begin,
    .paper = write_paper,
    .writes_alone = true,
    .end = end,
    .needs_groups = true,
    .kind = {.name = "a report in JSON", .opening = "{\"drill\": "},
};
