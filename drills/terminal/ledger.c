#include "drills/terminal/ledger.h"

#include "answers/base/file.h"

#include <sqlite3.h>
#include <string.h>

enum { PATIENCE = 2000 /* ms, to wait for another run */ };

/* After two years a file is judged by its form again, which keeps the ledger small. */
static const char setup[] = "PRAGMA synchronous = OFF;"
                            "CREATE TABLE IF NOT EXISTS outputs (path TEXT PRIMARY KEY, kind TEXT,"
                            " digest TEXT, day INTEGER) WITHOUT ROWID";
static const char finish[] = "DELETE FROM outputs WHERE day < julianday() - 730; COMMIT";

struct Ledger {
    sqlite3 *store;
    sqlite3_stmt *find; /* NULL, as is the next, if the store cannot be used */
    sqlite3_stmt *add;
};

Ledger *ledger_open(void) {
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "floordrill", NULL);
    g_autofree char *path = g_build_filename(folder, "outputs.sqlite", NULL);
    Ledger *ledger = g_new0(Ledger, 1);
    g_mkdir_with_parents(folder, 0700);
    if (sqlite3_open(path, &ledger->store) == SQLITE_OK &&
        sqlite3_busy_timeout(ledger->store, PATIENCE) == SQLITE_OK &&
        sqlite3_exec(ledger->store, setup, NULL, NULL, NULL) == SQLITE_OK) {
        sqlite3_prepare_v2(ledger->store, "SELECT kind, digest FROM outputs WHERE path = ?", -1,
                           &ledger->find, NULL);
        sqlite3_prepare_v2(ledger->store,
                           "REPLACE INTO outputs VALUES (?, ?, ?, round(julianday()))", -1,
                           &ledger->add, NULL);
    }
    return ledger;
}

static bool is_in_transaction(const Ledger *ledger) {
    return ledger->store != NULL && sqlite3_get_autocommit(ledger->store) == 0;
}

void ledger_close(Ledger *ledger) {
    sqlite3_finalize(ledger->find);
    sqlite3_finalize(ledger->add);
    if (is_in_transaction(ledger)) {
        sqlite3_exec(ledger->store, finish, NULL, NULL, NULL);
    }
    sqlite3_close(ledger->store);
    g_free(ledger);
}

/* MD5 is the quickest that GLib has, and only accidents need to be caught. */
char *ledger_digest(const char *path) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);
    FILE *file = file_open(path, NULL);
    if (file != NULL) {
        guchar block[1 << 16];
        for (size_t length = 0; (length = fread(block, 1, sizeof block, file)) > 0;) {
            g_checksum_update(sum, block, (gssize)length);
        }
        fclose(file);
    }
    return g_strdup(g_checksum_get_string(sum));
}

static void bind_path(sqlite3_stmt *statement, const char *path) {
    sqlite3_bind_text(statement, 1, g_compute_checksum_for_string(G_CHECKSUM_MD5, path, -1), -1,
                      g_free);
}

LedgerVerdict ledger_check(Ledger *ledger, const char *path, const char *kind) {
    if (ledger->find == NULL) {
        return LEDGER_UNKNOWN;
    }
    LedgerVerdict verdict = LEDGER_UNKNOWN;
    bind_path(ledger->find, path);
    if (sqlite3_step(ledger->find) == SQLITE_ROW) {
        g_autofree char *digest = ledger_digest(path);
        const bool same_kind =
            g_strcmp0((const char *)sqlite3_column_text(ledger->find, 0), kind) == 0;
        verdict = same_kind ? LEDGER_UNTOUCHED : LEDGER_OTHER_KIND;
        if (g_strcmp0((const char *)sqlite3_column_text(ledger->find, 1), digest) != 0) {
            verdict = LEDGER_CHANGED;
        }
    }
    sqlite3_reset(ledger->find);
    return verdict;
}

/* All additions are one transaction, which the first begins and ledger_close commits. */
void ledger_add(Ledger *ledger, const char *path, const char *kind, const char *digest) {
    if (ledger->add != NULL && !is_in_transaction(ledger) &&
        sqlite3_exec(ledger->store, "BEGIN IMMEDIATE", NULL, NULL, NULL) != SQLITE_OK) {
        sqlite3_finalize(g_steal_pointer(&ledger->add));
    }
    if (ledger->add == NULL) {
        return;
    }
    bind_path(ledger->add, path);
    sqlite3_bind_text(ledger->add, 2, g_strdup(kind), -1, g_free);
    sqlite3_bind_text(ledger->add, 3, g_strdup(digest), -1, g_free);
    sqlite3_step(ledger->add);
    sqlite3_reset(ledger->add);
}
