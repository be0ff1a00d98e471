/* The mistakes that code finds in any question. The rest are data on the formulary. */
#ifndef ANSWERS_KEY_MISTAKES_H
#define ANSWERS_KEY_MISTAKES_H

#include "answers/formula/formulary.h"

extern const Mistake mistake_gb_gib;
extern const Mistake mistake_bits_bytes;
extern const Mistake mistake_dimension;
extern const Mistake mistake_ignored_fit;
extern const Mistake mistake_wrong_type;
extern const Mistake mistake_wrong_figure;
extern const Mistake mistake_power_of_ten;
extern const Mistake mistake_inverted;
extern const Mistake mistake_left_out;
extern const Mistake mistake_stopped_early;
extern const Mistake mistake_rounding;
extern const Mistake mistake_arithmetic;

/* The formulary's mistake with this id, or one of those above; else NULL. */
const Mistake *mistakes_find(const Formulary *formulary, const char *id);

/* What a mistake is, said of `subject` ("You", "They") where its wording allows. The caller frees
 * it. */
char *mistakes_retell(const Mistake *mistake, const char *subject);

#endif
