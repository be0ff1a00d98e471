#include "grader/score/register.h"

#include "answers/key/wording.h"
#include "answers/mark/feedback.h"

/* Takes the text over. */
static guint keep(Register *book, char *text) {
    gpointer index = NULL;
    if (g_hash_table_lookup_extended(book->indices, text, NULL, &index)) {
        g_free(text);
    } else {
        index = GUINT_TO_POINTER(book->texts->len);
        g_hash_table_insert(book->indices, text, index);
        g_ptr_array_add(book->texts, text);
    }
    return GPOINTER_TO_UINT(index);
}

Register *register_new(void) {
    Register *book = g_new(Register, 1);
    *book = (Register){.rows = g_ptr_array_new_with_free_func(g_free),
                       .texts = g_ptr_array_new_with_free_func(g_free),
                       .indices = g_hash_table_new(g_str_hash, g_str_equal)};
    keep(book, g_strdup(""));
    return book;
}

void register_free(Register *book) {
    g_ptr_array_unref(book->rows);
    g_ptr_array_unref(book->texts);
    g_hash_table_unref(book->indices);
    g_free(book);
}

static RegisterCell cell_of(Register *book, const Entry *entry) {
    const Key *key = entry->key;
    const Mark *mark = &entry->mark;
    RegisterCell cell = {.status = entry->status, .score = entry->score};
    if (entry->status != STATUS_CORRECT && entry->doubt == NULL && mark->diagnosis.count > 0) {
        cell.mistake = mark->diagnosis.findings[0].mistake;
    }
    if (!mark->was_read || mark->status == STATUS_UNCLEAR) {
        return cell;
    }
    if (key->choice_list != NULL || mark->value.kind == VALUE_NA) {
        /* With their own numbers, students are right with different choices. */
        const bool is_just_right = key->drawn != NULL && entry->status == STATUS_CORRECT;
        const guint index = keep(book, feedback_read_as(key, mark));
        cell.choice = is_just_right ? NULL : book->texts->pdata[index];
    } else if (key->is_number && key->right.estimate != 0 &&
               quantity_alike(&mark->value, &key->right.value)) {
        cell.ratio = rational_estimate(&mark->value.amount) / key->right.estimate;
    }
    return cell;
}

static void keep_texts(Register *book, const Entry *entry, bool is_marked, guint *texts) {
    texts[TEXT_ANSWER] = keep(book, g_strdup(entry->text));
    if (is_marked) {
        texts[TEXT_FEEDBACK] = keep(book, entry_feedback(entry));
    }
    if (is_marked && entry->status != STATUS_CORRECT) {
        const Key *key = entry->key;
        texts[TEXT_KEY] = keep(book, g_strdup(key->question->by_hand ? "" : key->text));
        texts[TEXT_QUESTION] = keep(book, wording_question(key, NULL));
    }
}

void register_add(Register *book, const Paper *paper) {
    RegisterRow *row = g_malloc(sizeof *row + paper->count * sizeof(RegisterCell));
    *row = (RegisterRow){paper->student, paper_standing(paper), paper->score,
                         .counts = paper_counts(paper)};
    row->has_marks = row->counts || (row->standing != STANDING_HELD && paper->overridden > 0);
    g_ptr_array_add(book->rows, row);
    book->held += row->standing == STANDING_HELD;
    book->absent += row->standing != STANDING_HELD && !row->has_marks;
    book->lacks_texts = book->rows->len * paper->count > REGISTER_MOST_TEXTS;
    for (size_t i = 0; i < paper->count; i++) {
        row->cells[i] = cell_of(book, &paper->entries[i]);
        if (!book->lacks_texts) {
            keep_texts(book, &paper->entries[i], row->has_marks, row->cells[i].texts);
        }
    }
}
