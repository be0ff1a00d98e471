/* Where a student's working leaves the right one, found from their own figures. No list of mistakes
 * has a part in it, so the error may be of any size. */
#ifndef ANSWERS_MARK_DEPARTURE_H
#define ANSWERS_MARK_DEPARTURE_H

#include "answers/mark/clues.h"

typedef enum {
    DEPARTURE_NONE,
    DEPARTURE_ONLY_SUM, /* the sum `written` comes to `value`, and all else is right */
    DEPARTURE_SUM,      /* the same, but more is wrong */
    DEPARTURE_FIGURE,   /* `value` was used for `step` */
    DEPARTURE_EXTRA,    /* the factor `written` does not belong */
    DEPARTURE_STRAY,    /* `written` is the first operand that the right working lacks */
} DepartureKind;

typedef struct {
    DepartureKind kind;
    const Mistake *mistake; /* NULL if it is of no kind that has a name */
    unsigned strays;        /* see Support */
    const Step *step;
    Value value;
    char written[80];
} Departure;

/* What a student concluded, and whether a change to one step would lead there. */
typedef struct Goal Goal;
struct Goal {
    bool (*is_reached)(const Goal *goal, const Evaluation *evaluation,
                       const Substitution *substitution);
    bool is_number;
    bool is_coarse; /* a verdict or a small count, which many changes would lead to */
};

/* Each of these leaves `departure` alone if it finds nothing. */

/* Finds a wrong sum that leads to the goal by itself, and says whether there is one. */
bool departure_find_only_sum(const Clues *clues, const Evaluation *evaluation, const Goal *goal,
                             Departure *departure);
/* Finds the figure that leads there in place of a step's own, and explains more of the working than
 * any other, or than `departure` does. */
void departure_find_figure(const Clues *clues, const Evaluation *evaluation, const Goal *goal,
                           Departure *departure);
/* For a number that is `ratio` times the key, and that nothing else explains: finds a wrong sum, a
 * factor too many, or the first stray operand. */
void departure_find_any(const Clues *clues, double ratio, Departure *departure);

#endif
