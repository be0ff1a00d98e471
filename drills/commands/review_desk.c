#include "drills/commands/review_desk.h"

#include "answers/key/wording.h"
#include "answers/mark/feedback.h"

#include <string.h>

static Next fail(const Desk *desk, const GError *error) {
    terminal_fail("cannot save to %s: %s", desk->path, error->message);
    return NEXT_FAIL;
}

static Next move(Desk *desk, Move made, Spot to) {
    g_array_append_val(desk->moves, made);
    desk->at = to;
    return NEXT_MOVED;
}

Spot desk_next_item(const Desk *desk) {
    return (Spot){.stage = desk->at.stage, .item = desk->at.item + 1};
}

Next desk_move(Desk *desk, Spot to) {
    return move(desk, (Move){.from = desk->at}, to);
}

Next desk_save(Desk *desk, const GArray *rows, size_t settled, Spot to, const char *receipt) {
    g_autoptr(GError) error = NULL;
    if (!decisions_add(desk->decisions, rows, &error)) {
        return fail(desk, error);
    }
    terminal_say(STYLE_PLAIN, "%s", receipt);
    return move(desk, (Move){desk->at, true, settled, NULL}, to);
}

static Next undo(Desk *desk) {
    if (desk->moves->len == 0) {
        terminal_say(STYLE_NOTICE, "Nothing to undo. Earlier decisions are rows of %s.",
                     desk->path);
        return NEXT_ASK_AGAIN;
    }
    const Move last = g_array_index(desk->moves, Move, desk->moves->len - 1);
    g_autoptr(GError) error = NULL;
    if (last.saved && !decisions_undo(desk->decisions, &error)) {
        return fail(desk, error);
    }
    g_array_set_size(desk->moves, desk->moves->len - 1);
    desk->at = last.from;
    return NEXT_MOVED;
}

bool desk_is_word(const char *line, const char *word) {
    return g_ascii_strcasecmp(line, word) == 0 ||
           (g_ascii_tolower(line[0]) == word[0] && line[1] == '\0');
}

Next desk_ask(Desk *desk, const char *label, const char *words, Obey *obey, gconstpointer item,
              Key *key) {
    g_autofree char *all = g_strchug(g_strconcat(words, " undo quit", NULL));
    g_auto(GStrv) offered = g_strsplit(all, " ", -1);
    Next next = NEXT_ASK_AGAIN;
    while (next == NEXT_ASK_AGAIN) {
        g_autofree char *line = prompt_read(desk->prompt, label, offered);
        if (line == NULL || desk_is_word(line, "quit")) {
            return NEXT_QUIT;
        }
        if (desk_is_word(line, "undo")) {
            next = undo(desk);
        } else {
            next = obey != NULL ? obey(desk, item, key, line) : NEXT_QUIT;
        }
    }
    return next;
}

Key *desk_key(const Desk *desk, const Student *student, const Question *question) {
    KeyPicker picker = score_picker(&desk->grading->rules);
    return key_picker_for_student(&picker, student, question);
}

void desk_show_question(const Key *key) {
    g_autofree char *question = wording_question(key, NULL);
    terminal_say(STYLE_PLAIN, "%s", question);
    g_autofree char *guide = key->question->by_hand ? wording_solution(key, NULL) : NULL;
    if (guide == NULL) {
        terminal_lead(STYLE_GOOD, "Key:", key->text);
    } else if (guide[0] != '\0') {
        terminal_lead(STYLE_GOOD, "Guide:", guide);
    }
}

void desk_show_solution(const Key *key) {
    g_autofree char *solution = wording_solution(key, NULL);
    terminal_say(STYLE_PLAIN, "%s", solution);
}

bool desk_read_score(const char *line, const Question *question, const char *usage,
                     TypedMark *typed) {
    const ScoreText points = score_text(question->points);
    const size_t length = strcspn(line, " \t");
    const char *comment = line + length + strspn(line + length, " \t");
    const bool punctuated =
        length > 0 && comment[0] != '\0' && strchr(",:;", line[length - 1]) != NULL;
    g_autofree char *number = g_strndup(line, length - punctuated);
    double score = 0;
    if (!overrides_read_score(number, question->points, &score)) {
        terminal_say(STYLE_NOTICE, "A score here is from 0 to %s. %s", points.text, usage);
        return false;
    }
    typed->score = g_strdelimit(g_steal_pointer(&number), ",", '.');
    typed->comment = g_strdup(comment);
    typed->receipt = g_strdup_printf("Saved: %s of %s.%s%s", score_text(score).text, points.text,
                                     comment[0] != '\0' ? " Comment: " : "", comment);
    return true;
}

bool desk_read_meaning(const Desk *desk, const char *line, Key *key, TypedMark *typed) {
    const char *means = line + strspn(line, "= ");
    if (key->question->by_hand && means[0] != '\0') {
        terminal_say(STYLE_NOTICE, "This one is marked by hand, so it needs a score from 0 to %s.",
                     score_text(key->question->points).text);
        return false;
    }
    Mark mark;
    mark_answer(key, means, desk->grading->rules.options, NULL, &mark);
    g_autofree char *feedback = feedback_text(key, &mark);
    if (mark.status == STATUS_UNCLEAR || means[0] == '\0') {
        terminal_lead(STYLE_NOTICE, "Not settled.", feedback);
        return false;
    }
    const double points = key->question->points;
    typed->means = g_strdup(means);
    typed->receipt =
        g_strdup_printf("Saved: %s, %s of %s. %s", mark_status_name(mark.status),
                        score_text(mark.share * points).text, score_text(points).text, feedback);
    return true;
}

DecisionRow desk_row(const TypedMark *typed, const Question *question) {
    return (DecisionRow){.cells = {[COLUMN_QUESTION] = question->id,
                                   [COLUMN_MEANS] = typed->means,
                                   [COLUMN_SCORE] = typed->score,
                                   [COLUMN_COMMENT] = typed->comment}};
}

void desk_clear_typed(TypedMark *typed) {
    g_free(typed->score);
    g_free(typed->comment);
    g_free(typed->means);
    g_free(typed->receipt);
}
