#include "answers/base/text.h"
#include "answers/key/wording.h"
#include "answers/value/wrap.h"
#include "grader/report/report.h"

#define OPENING "Feedback from floordrill"

enum { WIDTH = 78 };

const FileKind report_feedback_kind = {.name = "a student's feedback", .opening = OPENING};

char *report_entry(const Entry *entry) {
    const Question *question = entry->key->question;
    GString *text = g_string_new("");
    g_autofree char *typed = text_safe(entry->text, false);
    g_autofree char *feedback = entry_feedback(entry);
    const bool by_hand =
        entry->meant != NULL || (entry->override != NULL && entry->override->is_from_paper);
    const char *unread = by_hand ? "(see your paper)" : "(none)";
    g_autofree char *place = entry->answer != NULL ? answer_place(entry->answer) : NULL;
    g_string_printf(text, "Your answer: %s\n", typed[0] != '\0' ? typed : unread);
    text_append(text, place != NULL ? "Found in: " : NULL, place, "\n", NULL);
    g_string_append_printf(text, "Mark: %s, %s of %s. %s", mark_status_name(entry->status),
                           score_text(entry->score).text, score_text(question->points).text,
                           feedback);
    if (entry->status == STATUS_CARRIED) {
        g_string_append_printf(text, " Without the slip it is %s.", entry->key->text);
    } else if (entry->status != STATUS_CORRECT && entry->doubt == NULL) {
        g_autofree char *solution = wording_solution(entry->key, NULL);
        g_string_append_printf(text, "\nSolution:\n%s", solution);
    }
    return g_string_free(text, FALSE);
}

void report_student_feedback(FILE *out, const Drill *drill, const Paper *paper) {
    g_autoptr(GString) text = g_string_new("");
    g_autofree char *student = text_safe(paper->student->id, false);
    g_string_printf(text, OPENING "\n%s\n%s: %s of %s%s\n", report_title(drill), student,
                    score_text(paper->score).text, score_text(paper->points).text,
                    paper_standing(paper) == STANDING_FINAL
                        ? ""
                        : " so far; what is unclear waits for the instructor");
    for (const Entry *entry = paper->entries; entry < paper->entries + paper->count; entry++) {
        g_autofree char *question = wording_question(entry->key, NULL);
        g_autofree char *outcome = report_entry(entry);
        g_string_append_printf(text, "\n%s. %s\n%s\n", entry->key->question->id, question, outcome);
    }
    wrap_print(out, text->str, WIDTH, 0);
}
