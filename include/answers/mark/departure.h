/* Where a student's working leaves the right one, found from their own figures. No list of mistakes
 * has a part in it, so the error may be of any size. */
#ifndef ANSWERS_MARK_DEPARTURE_H
#define ANSWERS_MARK_DEPARTURE_H

#include "answers/mark/clues.h"
#include "answers/mark/goal.h"
#include "answers/mark/rework.h"

typedef enum {
    DEPARTURE_NONE,
    DEPARTURE_ONLY_SUM, /* the sum `written` comes to `value`, and all else is right */
    DEPARTURE_SUM,      /* the same, but more is wrong */
    DEPARTURE_ROUNDED,  /* `step` was rounded to `written`, and all else is right */
    DEPARTURE_FIGURE,   /* `written` was used for `step` */
    DEPARTURE_INVERTED, /* the factor `written` is on the wrong side of the line */
    DEPARTURE_EXTRA,    /* it does not belong at all */
} DepartureKind;

typedef struct {
    DepartureKind kind;
    const Mistake *mistake; /* NULL if it is of no kind that has a name */
    unsigned strays;        /* see Support */
    bool is_only_change;    /* the working has every given but the one that the figure stands for */
    bool is_point_misplaced; /* a wrong sum has the right digits */
    const Step *step;
    Value value;
    char written[80];
    Span span; /* of that, in the passage */
} Departure;

/* Makes it DEPARTURE_NONE. An initialiser would also clear the value and the text, which is slow.
 */
static inline void departure_clear(Departure *departure) {
    departure->kind = DEPARTURE_NONE;
    departure->mistake = NULL;
    departure->strays = 0;
    departure->is_only_change = departure->is_point_misplaced = false;
    departure->step = NULL;
    departure->written[0] = '\0';
    departure->span = (Span){0, 0};
}

/* Sets `written`. What is too long for that is quoted by its end. */
void departure_quote(Departure *departure, const Working *working, Span span);

/* Finds a wrong sum, or a figure rounded too far, that leads to the goal by itself. If there is
 * none, it is false and leaves `departure` alone. */
bool departure_find_only_slip(const Clues *clues, const Evaluation *evaluation, const Goal *goal,
                              Departure *departure);

/* The same for a wrong sum in a working that takes its own route, or rests on earlier errors. */
bool departure_find_reworked_sum(const Clues *clues, const Rework *rework, Departure *departure);

/* Finds a stray operand that is on the wrong side of the line, if that is all that is wrong. If
 * there is none, it is false and leaves `departure` alone. */
bool departure_find_inverted(const Clues *clues, const Rework *rework, Departure *departure);

/* Finds the first equation that does not hold, whatever else is wrong. */
bool departure_find_wrong_equation(const Clues *clues, Departure *departure);

/* For a number that nothing else explains: finds any wrong sum or misplaced factor. */
void departure_find_any(const Clues *clues, const Rework *rework, Departure *departure);

/* Whether two factors are equal but for rounding. */
bool departure_is_near(double ratio, double other);
/* Whether `ratio` is `factor`, or 1 over it. */
bool departure_is_out_by(double ratio, double factor);

#endif
