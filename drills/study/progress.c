#include "drills/study/progress.h"

#include "answers/drill/question.h"
#include "drills/terminal/terminal.h"

#include <errno.h>
#include <sqlite3.h>
#include <string.h>

enum { APPLICATION_ID = 0x466C4472, BUSY_MILLISECONDS = 5000 };

#define COLUMNS                                                                                    \
    "drill, question, variant, key, skill, answer, status, mistakes, at, try, hinted, seconds, "   \
    "resumable"

#define ATTEMPTS "SELECT " COLUMNS " FROM attempts WHERE abs(try) = 1"

static const char schema[] =
    "CREATE TABLE attempts (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, drill TEXT NOT NULL,"
    " question TEXT NOT NULL, variant TEXT NOT NULL, key TEXT NOT NULL, skill TEXT NOT NULL,"
    " try INTEGER NOT NULL, answer TEXT NOT NULL, status TEXT NOT NULL, mistakes TEXT NOT NULL,"
    " hinted INTEGER NOT NULL, seconds REAL NOT NULL, resumable INTEGER NOT NULL);"
    "CREATE INDEX begun ON attempts (drill, question) WHERE resumable;"
    "PRAGMA application_id = %d; PRAGMA user_version = %d;";

/* A store may lack this table, and a release that does not know it leaves it alone. */
static const char words_table[] = "CREATE TABLE IF NOT EXISTS words (word TEXT PRIMARY KEY)";

struct Progress {
    char *path;
    sqlite3 *database; /* NULL until it is needed, and after a failure */
    bool failed;
    bool writable; /* checked, and with its table */
    GHashTable *words;
    GPtrArray *unkept; /* those of them that are not stored yet */
};

typedef sqlite3_stmt Statement;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Statement, sqlite3_finalize)

/* Says why the store cannot be used, and returns false. A NULL `cause` means SQLite's last
 * error. */
static bool give_up(Progress *progress, const char *cause) {
    if (!progress->failed) {
        terminal_fail("progress is not being kept: %s: %s (the file was left as it is; to start a "
                      "new one, move it away)",
                      progress->path, cause != NULL ? cause : sqlite3_errmsg(progress->database));
    }
    progress->failed = true;
    sqlite3_close_v2(g_steal_pointer(&progress->database));
    return false;
}

static bool run(Progress *progress, const char *sql) {
    return !progress->failed &&
           (sqlite3_exec(progress->database, sql, NULL, NULL, NULL) == SQLITE_OK ||
            give_up(progress, NULL));
}

static Statement *prepare(Progress *progress, const char *sql) {
    Statement *statement = NULL;
    if (!progress->failed &&
        sqlite3_prepare_v2(progress->database, sql, -1, &statement, NULL) != SQLITE_OK) {
        give_up(progress, NULL);
    }
    return statement;
}

/* True for a row; false at the end, or on failure. */
static bool step(Progress *progress, Statement *statement) {
    const int result = progress->failed ? SQLITE_DONE : sqlite3_step(statement);
    return result == SQLITE_ROW || (result != SQLITE_DONE && give_up(progress, NULL));
}

static bool connect(Progress *progress) {
    if (!progress->failed && progress->database == NULL) {
        if (sqlite3_open(progress->path, &progress->database) != SQLITE_OK) {
            return give_up(progress, NULL);
        }
        sqlite3_busy_timeout(progress->database, BUSY_MILLISECONDS);
    }
    return !progress->failed;
}

/* False for an empty database, and, having given up, for one that is not ours. */
static bool has_schema(Progress *progress) {
    g_autoptr(Statement) query =
        prepare(progress, "SELECT application_id, user_version, (SELECT count(*) FROM "
                          "sqlite_master) FROM pragma_application_id, pragma_user_version");
    if (!step(progress, query)) {
        return false;
    }
    const int application = sqlite3_column_int(query, 0);
    const int version = sqlite3_column_int(query, 1);
    if (application == 0 && version == 0 && sqlite3_column_int(query, 2) == 0) {
        return false;
    }
    return (application == APPLICATION_ID && version == PROGRESS_SCHEMA) ||
           give_up(progress, application == APPLICATION_ID ? "it was written by a later floordrill"
                                                           : "it is not a floordrill store");
}

static bool ready_to_read(Progress *progress) {
    return g_file_test(progress->path, G_FILE_TEST_EXISTS) && connect(progress) &&
           has_schema(progress);
}

static bool is_sound(Progress *progress) {
    g_autoptr(Statement) check =
        prepare(progress, "SELECT quick_check = 'ok' FROM pragma_quick_check LIMIT 1");
    return step(progress, check) &&
           (sqlite3_column_int(check, 0) == 1 || give_up(progress, "it is damaged"));
}

static bool ready_to_write(Progress *progress) {
    if (progress->writable || progress->failed) {
        return !progress->failed;
    }
    g_autofree char *folder = g_path_get_dirname(progress->path);
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        return give_up(progress, g_strerror(errno));
    }
    g_autofree char *creation = g_strdup_printf(schema, APPLICATION_ID, PROGRESS_SCHEMA);
    progress->writable =
        connect(progress) && is_sound(progress) && run(progress, "BEGIN IMMEDIATE") &&
        (has_schema(progress) || run(progress, creation)) && run(progress, "COMMIT");
    return progress->writable;
}

bool progress_is_right(const Record *record) {
    return strcmp(record->status, "correct") == 0 || strcmp(record->status, "carried") == 0;
}

static const char *text_at(Statement *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text != NULL && g_utf8_validate(text, -1, NULL) ? text : "";
}

static bool has_words(Progress *progress) {
    g_autoptr(Statement) table =
        prepare(progress, "SELECT 1 FROM sqlite_master WHERE name = 'words'");
    return step(progress, table);
}

Progress *progress_open(void) {
    Progress *progress = g_new0(Progress, 1);
    progress->path = g_build_filename(g_get_user_data_dir(), "floordrill", "progress.sqlite", NULL);
    progress->words = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    progress->unkept = g_ptr_array_new();
    if (ready_to_read(progress) && has_words(progress)) {
        g_autoptr(Statement) row = prepare(progress, "SELECT word FROM words");
        while (step(progress, row)) {
            g_hash_table_add(progress->words, g_strdup(text_at(row, 0)));
        }
    }
    return progress;
}

void progress_close(Progress *progress) {
    sqlite3_close_v2(progress->database);
    g_hash_table_unref(progress->words);
    g_ptr_array_unref(progress->unkept);
    g_free(progress->path);
    g_free(progress);
}

bool progress_failed(const Progress *progress) {
    return progress->failed;
}

/* Binds the first `count` parameters. */
static void bind_texts(Statement *statement, const char *const *texts, int count) {
    for (int i = 0; i < count; i++) {
        sqlite3_bind_text(statement, i + 1, texts[i], -1, SQLITE_STATIC);
    }
}

void progress_add(Progress *progress, const Record *record) {
    const char *const texts[] = {record->drill,  record->question, record->variant,
                                 record->key,    record->skill,    record->answer,
                                 record->status, record->mistakes};
    const char *sql = "INSERT INTO attempts (" COLUMNS ") VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?)";
    g_autoptr(Statement) insert = ready_to_write(progress) ? prepare(progress, sql) : NULL;
    if (insert == NULL) {
        return;
    }
    int index = G_N_ELEMENTS(texts);
    bind_texts(insert, texts, index);
    sqlite3_bind_int64(insert, ++index, record->at);
    sqlite3_bind_int(insert, ++index, record->try);
    sqlite3_bind_int(insert, ++index, record->hinted);
    sqlite3_bind_double(insert, ++index, record->seconds);
    sqlite3_bind_int(insert, ++index, record->resumable);
    step(progress, insert);
}

void progress_each(Progress *progress, const char *drill,
                   void (*visit)(const Record *record, void *context), void *context) {
    const char *sql = drill == NULL ? ATTEMPTS " ORDER BY id"
                                    : ATTEMPTS " AND resumable AND drill = ? ORDER BY id";
    g_autoptr(Statement) row = ready_to_read(progress) ? prepare(progress, sql) : NULL;
    bind_texts(row, &drill, row != NULL && drill != NULL);
    while (row != NULL && step(progress, row)) {
        const Record record = {.drill = text_at(row, 0),
                               .question = text_at(row, 1),
                               .variant = text_at(row, 2),
                               .key = text_at(row, 3),
                               .skill = text_at(row, 4),
                               .answer = text_at(row, 5),
                               .status = text_at(row, 6),
                               .mistakes = text_at(row, 7),
                               .at = sqlite3_column_int64(row, 8),
                               .try = sqlite3_column_int(row, 9),
                               .hinted = sqlite3_column_int(row, 10) != 0,
                               .seconds = sqlite3_column_double(row, 11),
                               .resumable = sqlite3_column_int(row, 12) != 0};
        visit(&record, context);
    }
}

/* Runs a statement that has `count` texts for its parameters. */
static void run_with(Progress *progress, const char *sql, const char *const *texts, int count) {
    g_autoptr(Statement) statement = prepare(progress, sql);
    bind_texts(statement, texts, statement != NULL ? count : 0);
    step(progress, statement);
}

void progress_finish(Progress *progress, const char *drill, const GPtrArray *questions) {
    if (!ready_to_read(progress) || !ready_to_write(progress) ||
        !run(progress, "BEGIN IMMEDIATE")) {
        return;
    }
    for (guint i = 0; i < questions->len; i++) {
        const char *const texts[] = {drill, ((const Question *)questions->pdata[i])->id};
        run_with(progress,
                 "UPDATE attempts SET resumable = 0 WHERE resumable AND drill = ? AND question = ?",
                 texts, 2);
    }
    run(progress, "COMMIT");
}

bool progress_has_met(const Progress *progress, const char *word) {
    return g_hash_table_contains(progress->words, word);
}

bool progress_meet(Progress *progress, const char *word) {
    if (progress_has_met(progress, word)) {
        return false;
    }
    char *copy = g_strdup(word);
    g_ptr_array_add(progress->unkept, copy);
    return g_hash_table_add(progress->words, copy);
}

void progress_keep_words(Progress *progress) {
    GPtrArray *words = progress->unkept;
    if (words->len == 0 || !ready_to_write(progress) || !run(progress, "BEGIN IMMEDIATE") ||
        !run(progress, words_table)) {
        return;
    }
    for (guint i = 0; i < words->len; i++) {
        run_with(progress, "INSERT OR IGNORE INTO words VALUES (?)",
                 &(const char *){words->pdata[i]}, 1);
    }
    run(progress, "COMMIT");
    g_ptr_array_set_size(words, 0);
}
