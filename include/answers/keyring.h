/* A drill's keys: those of its questions as written, and those of each student's variants. */
#ifndef ANSWERS_KEYRING_H
#define ANSWERS_KEYRING_H

#include "answers/key.h"

typedef struct Keyring Keyring;

/* Takes the drill over. Keys are computed when they are first needed. */
Keyring *keyring_new(Drill *drill);
/* Computes every question and all its texts, adding each fault. If there were faults, now or when
 * the drill was loaded, the keyring serves only for further checks. */
void keyring_prove(Keyring *keyring, Faults *faults);
void keyring_free(Keyring *keyring);
const Drill *keyring_drill(const Keyring *keyring);

/* The key of a question as written; NULL if it has a fault. The keyring keeps it. */
Key *keyring_written(const Keyring *keyring, const Question *question);

/* Whose variants keyring_draw gives. A NULL seed means the questions as written. */
void keyring_deal(Keyring *keyring, const char *seed, const char *student);
/* The key of that student's variant, which the caller must unref. */
Key *keyring_draw(Keyring *keyring, const Question *question);

/* A question's variants are numbered from 0 up to their count. */
uint64_t keyring_variants(const Question *question);
GPtrArray *keyring_variant_givens(const Question *question, uint64_t number);
/* NULL if the variant does not meet `require` or, with a fault, if it cannot be computed. */
Key *keyring_variant(const Keyring *keyring, const Question *question, uint64_t number,
                     Faults *faults);

/* Adds a fault for each of the question's texts that cannot be filled in. */
void keyring_try_texts(const Key *key, Faults *faults);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Keyring, keyring_free)

#endif
