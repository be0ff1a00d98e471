/* Whether a question, or a sum in `calc`, is worked with the formulas for serving. One that is not
 * may use their names for things of its own. No other question has any say in it. */
#ifndef ANSWERS_DRILL_SERVING_H
#define ANSWERS_DRILL_SERVING_H

#include "answers/formula/formulary.h"

/* True if the names in `asked` lead, through the `givens` and the formulas of `basic`, to a name
 * that only serving.yaml can compute. A drill's `serving` overrules that. `basic` is a formulary
 * without that file, and its calls must have been parsed. */
bool serving_is_needed(const Formulary *basic, const GPtrArray *givens, const Mentions *asked);

#endif
