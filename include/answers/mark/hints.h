/* Hints: the worked solution a line at a time, without whatever would give the key away. */
#ifndef ANSWERS_MARK_HINTS_H
#define ANSWERS_MARK_HINTS_H

#include "answers/evaluate/solution.h"
#include "answers/key/key.h"

/* The hints, each a string, from the gentlest on. */
GPtrArray *hints_for(Key *key);

/* The SolutionLines that help can be made of; none for a question on concepts, or a formula. */
GArray *hints_lines(const Key *key);
/* Whether a step's value is as good as the key: 14,006.3 where that is to be rounded down, or "no"
 * to the test that makes the key n/a. */
bool hints_step_tells(Key *key, const Step *step);
/* A line without its result, and without its figures if one of those tells. NULL if that leaves
 * nothing to say. The caller frees it. */
char *hints_open_line(Key *key, const SolutionLine *line);
/* For a key that is no number: "see what follows from the weight bytes and the memory". NULL if no
 * comparison decides it. The caller frees it. */
char *hints_comparison(const Key *key);

#endif
