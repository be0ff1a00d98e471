/* How a result follows one given over a range, and where it bends. */
#ifndef ANSWERS_EVALUATE_CURVE_H
#define ANSWERS_EVALUATE_CURVE_H

#include "answers/evaluate/evaluate.h"

enum { CURVE_POINTS = 61, CURVE_MOST_BENDS = 4 };

/* What to draw, and the ends of a range such as "batch=1..1024", which the formulary owns. */
typedef struct Sweep {
    Definition *asked;
    Given *from;
    Given *to;
} Sweep;

typedef struct {
    double position; /* from 0 to 1 along the axis */
    Value x;
    Value y;
} Point;

/* Where one figure overtakes another, so that the result goes on by another rule. */
typedef struct {
    Point point; /* the first past it */
    char *cause; /* "arithmetic time overtakes time to read the weights" */
} Bend;

typedef struct {
    char *x_words;
    char *y_words;
    Unit x_unit; /* as they are usually shown */
    Unit y_unit;
    bool is_logarithmic;        /* along x */
    Point points[CURVE_POINTS]; /* evenly spaced; a whole x may come several times */
    Bend bends[CURVE_MOST_BENDS];
    unsigned bend_count; /* the first few, in order */
} Curve;

/* Reads the ends of "name=from..to", which is at `place`. False, with a fault, on failure. */
bool curve_read_range(Formulary *formulary, const char *text, Place place, Sweep *sweep,
                      Faults *faults);
/* Reads a question's `curve`; NULL if it is absent or faulty. */
Sweep *curve_load_sweep(Formulary *formulary, const YamlItem *item, Faults *faults);
void curve_free_sweep(Sweep *sweep);

/* Whether a range is positive, and so wide that it is drawn on a log scale. */
bool curve_is_wide(const Value *from, const Value *to);

/* NULL if `sweep` is or, with a fault, if a point cannot be computed. */
Curve *curve_new(const Formulary *formulary, const GPtrArray *givens, const Sweep *sweep,
                 Faults *faults);
void curve_free(Curve *curve);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Curve, curve_free)

#endif
