/* A Shape as names and values for the formulary. */
#ifndef ANSWERS_MODEL_SHAPE_GIVENS_H
#define ANSWERS_MODEL_SHAPE_GIVENS_H

#include "answers/model/shape.h"

/* In the form that model_file_read describes. */
char **shape_givens(const Shape *shape);

#endif
