#include "drills/study/screen.h"

#include "answers/key/wording.h"
#include "drills/study/request.h"
#include "drills/study/talk.h"

#include <string.h>

enum { INDENT = 4, GAP = 3, MOST_ROWS_IN_ONE_COLUMN = 3 };

void screen_unfold(Session *session, const char *number) {
    const guint64 index = g_ascii_strtoull(number, NULL, 10) - 1;
    const Key *key = index < session->outcomes->len
                         ? ((const Outcome *)session->outcomes->pdata[index])->key
                         : session->previous;
    if (key == NULL) {
        terminal_say(STYLE_DIM, "There is no solution to unfold yet.");
        return;
    }
    g_autofree char *solution = wording_solution(key, NULL);
    terminal_say(STYLE_PLAIN,
                 key == session->previous ? "The last question, worked out:" : "Worked out:");
    screen_say(session, STYLE_ACCENT, solution);
}

/* True if the line asked for something, so that the pause goes on. */
static bool serve(Session *session, const char *line) {
    Key *key = session->previous;
    if (key == NULL) {
        session->is_leaving = strcmp(line, "quit") == 0;
        return false;
    }
    g_auto(Request) request = request_read(key, NULL, line);
    switch (request.kind) {
    case REQUEST_UNFOLD:
    case REQUEST_WHY:
    case REQUEST_SOLUTION:
    case REQUEST_STEPS:
        screen_unfold(session, request.argument);
        return true;
    case REQUEST_EXPLAIN:
        talk_explain(key, request.argument);
        return true;
    case REQUEST_TALK:
    case REQUEST_UNSURE:
        return talk_reply(key, line) != TALK_NOT_UNDERSTOOD;
    default:
        session->is_leaving = request.kind == REQUEST_QUIT;
        return false;
    }
}

void screen_pause(Session *session) {
    for (bool waits = true; waits && !session->is_leaving;) {
        g_autofree char *line = prompt_read(session->prompt, "Enter to go on", NULL);
        session->is_leaving = line == NULL;
        waits = line != NULL && line[0] != '\0' && serve(session, line);
    }
    session->has_folded = false;
}

void screen_make_room(Session *session, size_t lines) {
    if (terminal_would_scroll(lines) && prompt_is_watched(session->prompt)) {
        screen_pause(session);
    }
}

void screen_say(Session *session, Style style, const char *text) {
    g_autofree char *trimmed = g_strchomp(g_strdup(text));
    g_auto(GStrv) lines = g_strsplit(trimmed, "\n", -1);
    screen_make_room(session, terminal_lines(trimmed));
    for (char **line = lines; *line != NULL; line++) {
        screen_make_room(session, terminal_lines(*line));
        terminal_say(style, "%s", *line);
    }
}

/* "layers = 32; KV heads = 8" as a table, each of whose rows starts with a line break. A long one
 * has two columns if there is room. */
static void append_table(GString *text, const char *list) {
    g_auto(GStrv) names = g_strsplit(list, "; ", -1);
    const guint count = g_strv_length(names);
    g_autofree const char **values = g_new(const char *, count);
    size_t name_width = 0;
    size_t value_width = 0;
    for (guint i = 0; i < count; i++) {
        char *equals = strstr(names[i], " = ");
        values[i] = equals != NULL ? equals + strlen(" = ") : "";
        names[i][equals != NULL ? (size_t)(equals - names[i]) : strlen(names[i])] = '\0';
        name_width = MAX(name_width, terminal_columns(names[i]));
        value_width = MAX(value_width, terminal_columns(values[i]));
    }
    const bool has_room = 2 * (INDENT + name_width + GAP + value_width) + GAP <= terminal_width();
    const guint rows = has_room && count > MOST_ROWS_IN_ONE_COLUMN ? (count + 1) / 2 : count;
    for (guint row = 0; row < rows; row++) {
        g_string_append_c(text, '\n');
        for (guint i = row; i < count; i += rows) {
            const int name_gap = (int)(name_width + GAP - terminal_columns(names[i]));
            const int value_gap = (int)(value_width + GAP - terminal_columns(values[i]));
            g_string_append_printf(text, "%*s%s%*s%s%*s", INDENT, "", names[i], name_gap, "",
                                   values[i], value_gap, "");
        }
        g_string_truncate(text, strlen(g_strchomp(text->str)));
    }
}

static char *question_with_table(const WordingParts *parts) {
    GString *text = g_string_new(parts->text);
    append_table(text, parts->figures);
    return g_string_free(text, FALSE);
}

/* A problem's statement is shown once, above the first of its parts that is asked. */
static bool is_new_problem(const Session *session, const Key *key) {
    const Key *previous = session->previous;
    return previous == NULL || previous->question->problem != key->question->problem ||
           strcmp(key_variant(previous).text, key_variant(key).text) != 0;
}

void screen_ask(Session *session, const Key *key) {
    g_auto(WordingParts) parts = wording_parts(key, is_new_problem(session, key));
    g_autofree char *question = question_with_table(&parts);
    screen_say(session, STYLE_PLAIN, question);
    screen_say(session, STYLE_PLAIN, parts.form);
}

static void put_heading(const Screen *screen) {
    const size_t taken = terminal_columns(screen->position) + 1;
    terminal_cell(STYLE_BOLD, screen->title, MAX(terminal_width(), taken) - taken);
    putchar(' ');
    terminal_put(STYLE_DIM, screen->position);
    terminal_end_line();
}

/* The form of the answer and, at the start and after a lesson, how to get help. */
static char *last_line(const Screen *screen, const WordingParts *parts, bool is_first) {
    if (screen->is_exam || (!is_first && screen->lesson == NULL)) {
        return g_strdup(parts->form);
    }
    g_autoptr(GPtrArray) terms = words_in(screen->key, parts->text);
    const char *term = is_first && terms->len > 0 ? terms->pdata[terms->len - 1] : NULL;
    g_autofree char *help =
        g_strconcat("Stuck? Type steps, or ask ",
                    term != NULL ? "\"what is " : "in your own words.", term, "?\"", NULL);
    const bool is_wide = terminal_columns(parts->form) + terminal_columns(help) >= terminal_width();
    return g_strchug(g_strconcat(parts->form, is_wide ? "\n" : " ", help, NULL));
}

void screen_pose(Session *session, const Screen *screen) {
    /* No question is settled until an exam is over. */
    const bool is_stated = screen->is_exam && session->carry == NULL
                               ? session_is_within_problem(session, screen->key)
                               : !is_new_problem(session, screen->key);
    g_auto(WordingParts) parts = wording_parts(screen->key, !is_stated);
    g_autofree char *lesson = g_strchomp(g_strdup(screen->lesson != NULL ? screen->lesson : ""));
    g_autofree char *question = question_with_table(&parts);
    g_autofree char *words =
        screen->is_exam ? g_strdup("")
                        : words_introduce(session->progress, screen->key, lesson, question);
    g_autofree char *last = last_line(screen, &parts, session->previous == NULL);
    const struct {
        Style style;
        const char *text;
    } blocks[] = {{STYLE_PLAIN, lesson},
                  {STYLE_DIM, words},
                  {STYLE_BOLD, question},
                  {STYLE_NOTICE, screen->offer != NULL ? screen->offer : ""},
                  {STYLE_PLAIN, last}};
    size_t lines = 2; /* an empty one, and the heading */
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        lines += blocks[i].text[0] != '\0' ? 1 + terminal_lines(blocks[i].text) : 0;
    }
    screen_make_room(session, lines);
    if (session->is_leaving) {
        return;
    }
    terminal_skip_line();
    put_heading(screen);
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        if (blocks[i].text[0] != '\0') {
            terminal_end_line();
            screen_say(session, blocks[i].style, blocks[i].text);
        }
    }
}
