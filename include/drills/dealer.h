/* Choosing the next practice question. */
#ifndef DRILLS_DEALER_H
#define DRILLS_DEALER_H

#include "answers/keyring.h"
#include "drills/schedule.h"

typedef struct Dealer Dealer;

/* Deals variants from the Keyrings, which must outlive it. The same seed and history give the same
 * questions. */
Dealer *dealer_new(const GPtrArray *keyrings, const char *seed);
void dealer_free(Dealer *dealer);

/* A fresh variant for the most urgent skill, which the caller unrefs. If that skill was missed
 * through a known mistake, the variant is one in which the same mistake would show. */
Key *dealer_next(Dealer *dealer, const Schedule *schedule, int64_t now);

/* Whether the mistake called `id` can be told from the right answer in this question. */
bool dealer_exposes(const Key *key, const char *id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dealer, dealer_free)

#endif
