/* What this user's floordrill last wrote at each path, so that any later change shows.
 *
 * It holds digests, and no names or marks. If it cannot be used, it acts as an empty one. */
#ifndef DRILLS_TERMINAL_LEDGER_H
#define DRILLS_TERMINAL_LEDGER_H

#include <glib.h>

typedef struct Ledger Ledger;

typedef enum { LEDGER_UNKNOWN, LEDGER_UNTOUCHED, LEDGER_CHANGED, LEDGER_OTHER_KIND } LedgerVerdict;

Ledger *ledger_open(void);
/* Saves what was added. */
void ledger_close(Ledger *ledger);

/* How the file at an absolute path stands to the last one that was written there. */
LedgerVerdict ledger_check(Ledger *ledger, const char *path, const char *kind);
/* The digest of what a file holds. The caller frees it. */
char *ledger_digest(const char *path);
/* Records that a file with this digest is now at an absolute path. */
void ledger_add(Ledger *ledger, const char *path, const char *kind, const char *digest);

#endif
