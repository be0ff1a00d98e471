/* The key of a question whose answer is a formula in some symbols. Two formulas are taken to be
 * equal if they agree at several points. */
#ifndef ANSWERS_KEY_FORMULA_KEY_H
#define ANSWERS_KEY_FORMULA_KEY_H

#include "answers/key/tolerance.h"

typedef struct FormulaKey FormulaKey;

/* `evaluation` is the question's, solved. NULL, with a fault, if it is no number at most points. */
FormulaKey *formula_key_new(const Question *question, const Evaluation *evaluation, Faults *faults);
void formula_key_free(FormulaKey *key);

typedef struct {
    bool is_equal;
    bool is_computable;
    Rational factor; /* how many times the key it is, if that is the same at every point; else 0 */
} FormulaMatch;

/* Compares a formula that was parsed with the question's symbols. */
FormulaMatch formula_key_match(const FormulaKey *key, const Tree *formula);

#endif
