/* The stage of a review that settles doubted questions. An item is an array of the Questions that
 * share one doubt. */
#include "drills/commands/review_desk.h"

static const char usage[] =
    "Type 'stands' if a question is to be marked as the drill has it. Other "
    "words: solution, skip, undo, quit.";

static GPtrArray *find(const Grading *grading) {
    GPtrArray *items = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_reason = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < grading->questions->len; i++) {
        Question *question = grading->questions->pdata[i];
        const QuestionDoubt *doubt = &grading->doubted[question->index];
        if (!question_doubt_is_open(doubt)) {
            continue;
        }
        if (!g_hash_table_contains(by_reason, doubt->reason)) {
            g_ptr_array_add(items, g_ptr_array_new());
            g_hash_table_insert(by_reason, g_strdup(doubt->reason), items->pdata[items->len - 1]);
        }
        g_ptr_array_add(g_hash_table_lookup(by_reason, doubt->reason), question);
    }
    return items;
}

static Next let_stand(Desk *desk, const GPtrArray *questions, const QuestionDoubtRow *kind) {
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(DecisionRow));
    for (guint i = 0; i < questions->len; i++) {
        const Key *key = key_set_written(desk->grading->rules.key_set, questions->pdata[i]);
        const DecisionRow row = {.cells = {[COLUMN_STUDENT] = "*",
                                           [COLUMN_QUESTION] = key->question->id,
                                           [COLUMN_KEY] = key->text,
                                           [COLUMN_MEANS] = kind->stands}};
        g_array_append_val(rows, row);
    }
    g_autofree char *receipt = g_strdup_printf("Saved: %s.", kind->stands);
    return desk_save(desk, rows, questions->len, desk_next_item(desk), receipt);
}

static Next obey(Desk *desk, gconstpointer questions, Key *key, const char *line) {
    const QuestionDoubtRow *kind =
        &question_doubt_rows[desk->grading->doubted[key->question->index].kind];
    if (line[0] == '\0' || desk_is_word(line, "skip")) {
        return desk_move(desk, desk_next_item(desk));
    }
    if (g_ascii_strcasecmp(line, "stands") == 0 || g_ascii_strcasecmp(line, kind->stands) == 0) {
        return let_stand(desk, questions, kind);
    }
    if (desk_is_word(line, "solution")) {
        desk_show_solution(key);
    } else {
        terminal_say(STYLE_NOTICE, "%s", usage);
    }
    return NEXT_ASK_AGAIN;
}

static Next ask(Desk *desk, const GPtrArray *items) {
    const GPtrArray *questions = items->pdata[desk->at.item];
    const Question *first = questions->pdata[0];
    const QuestionDoubt *doubt = &desk->grading->doubted[first->index];
    g_autoptr(Key) key = desk_key(desk, doubt->students[0], first);
    putchar('\n');
    terminal_say(STYLE_BOLD, "%u of %u: %s", desk->at.item + 1, items->len, doubt->reason);
    if (doubt->kind == QUESTION_AGREED) {
        desk_show_question(key);
        terminal_lead(STYLE_NOTICE, "Answer:", doubt->students[0]->answers[first->index].text);
    }
    terminal_say(STYLE_DIM, "%s, and review again.", question_doubt_rows[doubt->kind].remedy);
    return desk_ask(desk, first->id, "stands solution skip", obey, questions, key);
}

static size_t size(gconstpointer questions) {
    return ((const GPtrArray *)questions)->len;
}

const Stage review_questions = {"question", usage, find, size, ask};
