#include "drills/study/history.h"

#include "answers/base/lent.h"

#include <string.h>

/* Whether the question that was answered still exists. A drill file may have been rewritten with
 * the same ids, so there its skill must match too. */
static bool is_still_there(const History *history, const Record *record, Shelved shelved) {
    return shelved.question != NULL && (shelf_is_built_in(history->shelf, record->drill) ||
                                        strcmp(record->skill, shelved.question->skill) == 0 ||
                                        strcmp(record->skill, shelved_skill(shelved)) == 0);
}

void history_add(History *history, const Record *record) {
    const Shelved shelved = shelf_find(history->shelf, record->drill, record->question);
    if (!g_hash_table_contains(history->begun, record->drill)) {
        g_hash_table_add(history->begun, g_strdup(record->drill));
        if (shelved.key_set != NULL) {
            g_ptr_array_add(history->key_sets, shelved.key_set);
        }
    }
    Record today = *record;
    if (is_still_there(history, record, shelved)) {
        today.skill = shelved_skill(shelved);
        g_hash_table_add(history->tried, lent(shelved.question));
        if (!progress_is_right(record)) {
            g_hash_table_add(history->missed, lent(shelved.question));
        } else if (!record->hinted) {
            g_hash_table_remove(history->missed, shelved.question);
        }
    }
    schedule_record(&today, history->schedule);
}

static void visit(const Record *record, void *history) {
    history_add(history, record);
}

History *history_load(Progress *progress, Shelf *shelf) {
    History *history = g_new(History, 1);
    *history = (History){.shelf = shelf,
                         .schedule = schedule_new(),
                         .begun = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .tried = g_hash_table_new(NULL, NULL),
                         .missed = g_hash_table_new(NULL, NULL),
                         .key_sets = g_ptr_array_new()};
    progress_each(progress, NULL, visit, history);
    return history;
}

void history_free(History *history) {
    schedule_free(history->schedule);
    g_hash_table_unref(history->begun);
    g_hash_table_unref(history->tried);
    g_hash_table_unref(history->missed);
    g_ptr_array_unref(history->key_sets);
    g_free(history);
}

GArray *history_within_reach(const History *history, const GArray *pool) {
    GArray *reached = g_array_new(FALSE, FALSE, sizeof(Shelved));
    g_autoptr(GHashTable) skills_with_new = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < pool->len; i++) {
        const Shelved shelved = g_array_index(pool, Shelved, i);
        if (g_hash_table_contains(history->tried, shelved.question) ||
            g_hash_table_add(skills_with_new, lent(shelved_skill(shelved)))) {
            g_array_append_val(reached, shelved);
        }
    }
    return reached;
}
