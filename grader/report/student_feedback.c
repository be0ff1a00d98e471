#include "grader/report/student_feedback.h"

#include "answers/base/text.h"
#include "answers/key/wording.h"
#include "answers/value/wrap.h"
#include "grader/report/html_out.h"
#include "grader/report/practice_advice.h"
#include "grader/report/report.h"

#include <string.h>

#define OPENING "Feedback from floordrill"

enum { WIDTH = 78 };

const FileKind student_feedback_text_kind = {.name = "a student's feedback", .opening = OPENING};
const FileKind student_feedback_page_kind = {.name = "a student's page of feedback",
                                             .opening = "<!DOCTYPE html>",
                                             .sign = "<title>" OPENING};

/* What there is to say of an answer, in order. */
typedef enum {
    PIECE_ANSWER,
    PIECE_PLACE,
    PIECE_MARK,
    PIECE_REASON,
    PIECE_SOLUTION,
    PIECE_PRACTICE,
    PIECE_PRACTICE_WITH_FILE,
    PIECES
} Piece;

/* What stands before and after each piece, in text and on a page. */
static const struct {
    const char *text[2];
    const char *page[2];
} frames[PIECES] = {
    [PIECE_ANSWER] = {{"Your answer: ", "\n"}, {"<p class=\"answer card lines\">", "</p>\n"}},
    [PIECE_PLACE] = {{"Found in: ", "\n"}, {"<p class=\"soft small\">Found in ", "</p>\n"}},
    [PIECE_MARK] = {{"Mark: ", ". "}, {"<p><span class=\"tag\">", "</span> "}},
    [PIECE_REASON] = {{"", "\n"}, {"", "</p>\n"}},
    [PIECE_SOLUTION] = {{"Solution:\n", "\n"}, {"<h3>Solution</h3><pre>", "</pre>\n"}},
    [PIECE_PRACTICE] = {{"Practise: ", "\n"}, {"<p>Practise: <code>", "</code></p>\n"}},
    [PIECE_PRACTICE_WITH_FILE] = {{"Practise, if you have the drill's file:\n", "\n"},
                                  {"<p>Practise, if you have the drill's file: <code>",
                                   "</code></p>\n"}},
};

/* Whether it waits for the instructor through no fault of the student's. */
static bool is_unsettled(const Entry *entry) {
    return entry->doubt != NULL ||
           (entry->key->question->by_hand && entry->status == STATUS_UNCLEAR);
}

/* Sets the pieces that the entry has. The caller frees them. */
static void find_pieces(const KeySet *key_set, const Entry *entry, char *pieces[PIECES]) {
    const bool is_entered =
        entry->meant != NULL || (entry->override != NULL && entry->override->is_from_paper);
    const char *unread = is_entered ? "(see your paper)" : "(none)";
    pieces[PIECE_ANSWER] = g_strdup(entry->text[0] != '\0' ? entry->text : unread);
    pieces[PIECE_PLACE] = answer_place(entry->answer);
    pieces[PIECE_MARK] =
        g_strconcat(mark_status_name(entry->status), ", ", score_text(entry->score).text, " of ",
                    score_text(entry->key->question->points).text, NULL);
    g_autofree char *reason = entry_feedback(entry);
    pieces[PIECE_REASON] =
        g_strconcat(reason, entry->status == STATUS_CARRIED ? " Without the slip it is " : NULL,
                    entry->key->text, ".", NULL);
    if (entry->status == STATUS_CARRIED || entry->status == STATUS_CORRECT || is_unsettled(entry)) {
        return;
    }
    g_autofree char *solution = wording_solution(entry->key, NULL);
    pieces[PIECE_SOLUTION] = solution[0] != '\0' ? g_steal_pointer(&solution) : NULL;
    if (entry->status != STATUS_UNCLEAR && !entry->key->question->by_hand) {
        bool needs_file = false;
        char *command = practice_advice(key_set, entry, &needs_file);
        pieces[needs_file ? PIECE_PRACTICE_WITH_FILE : PIECE_PRACTICE] = command;
    }
}

/* The statement of the problem that an entry is the first part of; else NULL. The caller frees it.
 */
static char *statement_above(const Paper *paper, const Entry *entry) {
    const bool goes_on =
        entry > paper->entries && entry[-1].key->question->problem == entry->key->question->problem;
    return goes_on ? NULL : wording_statement(entry->key, NULL);
}

/* "s1: 4.5 of 6". The caller frees it. */
static char *total_of(const Paper *paper) {
    g_autofree char *student = text_safe(paper->student->id, false);
    return g_strconcat(student, ": ", score_text(paper->score).text, " of ",
                       score_text(paper->points).text,
                       paper_standing(paper) == STANDING_FINAL
                           ? NULL
                           : " so far; what is unclear waits for the instructor",
                       NULL);
}

static void append_entry(GString *text, const KeySet *key_set, const Entry *entry) {
    char *pieces[PIECES] = {NULL};
    find_pieces(key_set, entry, pieces);
    for (Piece i = 0; i < PIECES; i++) {
        g_autofree char *piece = pieces[i];
        g_autofree char *line = i == PIECE_ANSWER ? text_safe(piece, false) : NULL;
        if (piece != NULL) {
            text_append(text, frames[i].text[0], line != NULL ? line : piece, frames[i].text[1],
                        NULL);
        }
    }
}

char *student_feedback_entry(const KeySet *key_set, const Entry *entry) {
    GString *text = g_string_new("");
    append_entry(text, key_set, entry);
    return g_strchomp(g_string_free(text, FALSE));
}

void student_feedback_text(FILE *out, const KeySet *key_set, const Paper *paper) {
    g_autoptr(GString) text = g_string_new(OPENING "\n");
    g_autofree char *total = total_of(paper);
    text_append(text, report_title(key_set_drill(key_set)), "\n", total, "\n", NULL);
    for (const Entry *entry = paper->entries; entry < paper->entries + paper->count; entry++) {
        g_autofree char *statement = statement_above(paper, entry);
        g_autofree char *question = wording_below_statement(entry->key);
        if (statement != NULL) {
            text_append(text, "\n", entry->key->question->problem->id, ". ", statement, "\n", NULL);
        }
        text_append(text, "\n", entry->key->question->id, ". ", question, "\n", NULL);
        append_entry(text, key_set, entry);
    }
    wrap_print(out, text->str, WIDTH, 0);
}

/* Writes `text` from `*at` to the end of `span`, which is picked out, unless that is empty or has
 * been passed. */
static void pick_out(FILE *out, const char *text, uint32_t *at, Span span, const char *tag) {
    if (span.start >= *at && span.end > span.start) {
        html_out_text(out, text + *at, span.start - *at);
        fputs(tag, out);
        html_out_text(out, text + span.start, span.end - span.start);
        fputs("</mark>", out);
        *at = span.end;
    }
}

/* The answer, with the number that counted and the slip picked out. */
static void write_answer(FILE *out, const Entry *entry, const char *answer) {
    static const char counted[] = "<mark title=\"This counted\">";
    static const char slip[] = "<mark class=\"slip\" title=\"The slip\">";
    const Mark *mark = &entry->mark;
    uint32_t at = 0;
    if (entry->meant == NULL && entry->override == NULL && entry->status != STATUS_UNCLEAR) {
        if (mark->slip.start <= mark->counted.start) {
            pick_out(out, answer, &at, mark->slip, slip);
        }
        pick_out(out, answer, &at, mark->counted, counted);
        pick_out(out, answer, &at, mark->slip, slip);
    }
    html_out_text(out, answer + at, strlen(answer + at));
}

/* A question's id and a mark's name have nothing to escape. */
static void write_entry(FILE *out, const KeySet *key_set, const Entry *entry) {
    const char *id = entry->key->question->id;
    g_autofree char *question = wording_below_statement(entry->key);
    char *pieces[PIECES] = {NULL};
    find_pieces(key_set, entry, pieces);
    fprintf(out, "<section id=\"%s\" class=\"%s\"><h2>%s</h2><p class=\"lines\">", id,
            mark_status_name(entry->status), id);
    html_out_text(out, question, strlen(question));
    fputs("</p>\n", out);
    for (Piece i = 0; i < PIECES; i++) {
        g_autofree char *piece = pieces[i];
        if (piece == NULL) {
            continue;
        }
        fputs(frames[i].page[0], out);
        if (i == PIECE_ANSWER) {
            write_answer(out, entry, piece);
        } else {
            html_out_text(out, piece, strlen(piece));
        }
        fputs(frames[i].page[1], out);
    }
    fputs("</section>\n", out);
}

/* Links to the answers that are not simply right. */
static void write_links(FILE *out, const Paper *paper) {
    const char *lead = "Look again at:";
    fputs("<nav>", out);
    for (const Entry *entry = paper->entries; entry < paper->entries + paper->count; entry++) {
        const char *id = entry->key->question->id;
        const char *status = mark_status_name(entry->status);
        if (entry->status != STATUS_CORRECT && !is_unsettled(entry)) {
            fprintf(out, "%s <a class=\"tag %s\" href=\"#%s\">%s %s</a>", lead, status, id, id,
                    status);
            lead = "";
        }
    }
    fputs("</nav>\n", out);
}

void student_feedback_page(FILE *out, const KeySet *key_set, const Paper *paper) {
    const char *title = report_title(key_set_drill(key_set));
    g_autofree char *name = g_strconcat(OPENING ": ", title, NULL);
    g_autofree char *total = total_of(paper);
    html_out_begin(out, name, "feedback.css", NULL);
    html_out(out, "<h1>%s</h1>\n<p class=\"total\">%s</p>\n", title, total);
    write_links(out, paper);
    fputs("<p class=\"soft small\">In a longer answer, <mark>what counted</mark> and <mark "
          "class=\"slip\">a slip in the working</mark> are picked out.</p>\n",
          out);
    for (const Entry *entry = paper->entries; entry < paper->entries + paper->count; entry++) {
        g_autofree char *statement = statement_above(paper, entry);
        if (statement != NULL) {
            html_out(out, "<h2>%s</h2><p class=\"lines\">%s</p>\n",
                     entry->key->question->problem->id, statement);
        }
        write_entry(out, key_set, entry);
    }
    html_out_end(out, NULL);
}
