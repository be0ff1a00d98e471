/* Credit for method: `credit: {arithmetic: 0.75}`, in a drill or in a question. */
#ifndef ANSWERS_DRILL_CREDIT_H
#define ANSWERS_DRILL_CREDIT_H

#include "answers/drill/drill.h"

/* The shares of a `credit` map, as a table from a mistake's id to a double. NULL if there is no
 * map, or it is empty. The ids are checked with the keys, when all the mistakes are known. */
GHashTable *credit_load(const FormulaSheet *sheet, const YamlItem *map, Faults *faults);

/* Whether the question or its drill sets any. */
static inline bool credit_is_set(const Drill *drill, const Question *question) {
    return question->credit != NULL || drill->credit != NULL;
}

/* The share that the question sets for a mistake, or else its drill; failing both, `usual`. */
double credit_for(const Drill *drill, const Question *question, const Mistake *mistake,
                  double usual);

#endif
