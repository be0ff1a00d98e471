/* The built-in drills, and opening a drill by its name or path. */
#ifndef DRILLS_BANK_H
#define DRILLS_BANK_H

#include "answers/embedded.h"
#include "answers/keyring.h"

/* drills/bank/, in the order in which they are best worked; the first is the default. */
extern const Embedded embedded_bank[];
/* What `floordrill new` writes. */
extern const Embedded embedded_starter[];

/* The built-in drill called `name`, or NULL. */
const Embedded *bank_find(const char *name);

/* The text of a built-in drill or a file. NULL, having said why, if there is neither. */
GString *bank_text(const char *name);

/* A drill as far as it can be read, with its faults. NULL if there is none: then either a fault was
 * added, or it has been said why. */
Keyring *bank_load(const char *name, bool prove, Faults *faults);

/* A drill that is ready for use; the default one if `name` is NULL. NULL, having said why, if it
 * is missing or has a fault. */
Keyring *bank_open(const char *name);

/* The Questions that `--part` and `--only` choose. NULL, having said why, on error. */
GPtrArray *bank_select(const Keyring *keyring, const char *parts, const char *only);

#endif
