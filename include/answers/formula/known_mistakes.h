/* Mistakes that are written down as data: what a student puts in place of a step. */
#ifndef ANSWERS_FORMULA_KNOWN_MISTAKES_H
#define ANSWERS_FORMULA_KNOWN_MISTAKES_H

#include "answers/formula/formulas.h"

/* A name, and the formula that a student used for it by mistake. */
typedef struct {
    const char *name; /* NULL for what the question asks */
    Expression *expression;
} Replacement;

typedef struct {
    const char *id;
    const char *title; /* a heading, in words */
    const char *say;
    double credit;   /* the share of the points that it still earns */
    GPtrArray *ways; /* ways to make it, each a GArray of Replacements; NULL if code finds it */
    bool built_in;   /* one of those in answers/data/ */
    Place place;     /* of its id */
} Mistake;

/* An empty list that frees its Mistakes. */
GPtrArray *known_mistakes_new(void);
/* Adds those of a `mistakes` list, which may be NULL, to the formulary's list or to a question's.
 * In a question's, the name `answer` stands for what it asks. */
void known_mistakes_load(Formulary *formulary, const YamlItem *list, GPtrArray *mistakes,
                         Faults *faults);

/* Reads `credit: {arithmetic: 0.75}` as a table from a mistake's id to a double. NULL if `map` is
 * NULL or empty. The ids are checked with the keys, when all the mistakes are known. */
GHashTable *known_mistakes_credits(const Formulary *formulary, const YamlItem *map, Faults *faults);

#endif
