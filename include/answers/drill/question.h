/* One question of a drill file, and how it is read. */
#ifndef ANSWERS_DRILL_QUESTION_H
#define ANSWERS_DRILL_QUESTION_H

#include "answers/drill/template.h"

enum { QUESTION_MOST_VARIED = 8, QUESTION_MOST_OPTIONS = 200 };

/* The values that one given may be drawn from. */
typedef struct {
    const char *name;
    const char *written; /* the value it stands in for; empty if there is none */
    GPtrArray *options;  /* Givens */
    Place place;
} Vary;

typedef struct {
    char *id;
    const char *title; /* or NULL, as is the intro */
    const char *intro;
    Template *row; /* the labels that put a question in the part's grid; NULL if it has none */
    Template *column;
    GPtrArray *givens;         /* the file's and its own */
    GPtrArray *serving_givens; /* the same, as read with the formulas for serving; or NULL */
    const YamlItem *item;
} Part;

typedef enum {
    TOLERANCE_USUAL,
    TOLERANCE_AMOUNT, /* 0.1 GB either way */
    TOLERANCE_SHARE,  /* 5% of the key */
    TOLERANCE_FACTOR, /* from a third of the key to 3x */
} ToleranceKind;

typedef struct {
    ToleranceKind kind;
    Value amount;
    Place place;
} Tolerance;

typedef struct {
    const char *id;
    size_t index;
    const YamlItem *item;
    Place place; /* of its id */
    const Part *part;
    Formulary *formulary; /* the one of the drill's two that it is worked on */
    const char *skill;
    double points;
    GPtrArray *inherited; /* its part's givens, on that formulary */
    GPtrArray *givens;    /* those and its own */
    GPtrArray *varies;
    Expression *require;
    Definition *asked; /* NULL if it has a fault */
    Unit unit;
    Tolerance tolerance;
    bool convert;
    ChoiceList *choice_list; /* its own choices; NULL if it has none, or has the formulary's */
    uint32_t accepted;       /* further right choices in `choice_list` */
    uint32_t several;        /* the choices that must all be named, if `answer` is a list; else 0 */
    const char **symbols;    /* see symbols_load */
    GPtrArray *mistakes;     /* those that are made in this question alone; or NULL */
    GHashTable *credit;      /* see known_mistakes_credits */
    Template *text;
    const char *written_text; /* with its braces; empty if there is no `text` */
    Template *hint;
    Template *explain;
} Question;

/* What a question takes from the file around it. */
typedef struct {
    const char *name;
    const YamlItem *root;
    GHashTable *varies; /* shared by its questions, and added to: see Drill */
} QuestionFile;

/* Reads the rest of a question that has its id, part, formulary and inherited givens. */
void question_load(const QuestionFile *file, Question *question, Faults *faults);
/* Whether one that was loaded without the formulas for serving needs them. */
bool question_needs_serving(const Question *question);
void question_free(Question *question);

#endif
