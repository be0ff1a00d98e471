/* Checking a student's own sums. */
#ifndef ANSWERS_MARK_ARITHMETIC_H
#define ANSWERS_MARK_ARITHMETIC_H

#include "answers/mark/working.h"

enum { ARITHMETIC_MOST_ERRORS = 32 };

/* Whether a sum's result is not what it comes to. Rounding is allowed for, and so is a change of
 * unit that is not written down: "70 / 3350 = 20.9 ms" is right. A result that is out by just such
 * a factor is a mistake in units, and not in arithmetic. */
bool arithmetic_is_wrong(const Working *working, const Sum *sum);

/* Whether the result has the right digits, but is out by a power of ten that no prefix accounts
 * for: "26 / 800 = 0.325 s", but not "26 / 800 = 0.0325 ms". It may yet be in percent or cents. */
bool arithmetic_misplaces_point(const Working *working, const Sum *sum);

/* How many times too large a wrong result is, in each unit that it may be in. Fills in at most
 * ARITHMETIC_MOST_ERRORS, and gives their number. */
size_t arithmetic_errors(const Working *working, const Sum *sum, double *errors);

#endif
