/* A drill: questions on a formula sheet, read from a YAML file. */
#ifndef ANSWERS_DRILL_H
#define ANSWERS_DRILL_H

#include "answers/template.h"

enum {
    DRILL_FORMAT = 1,
    DRILL_MOST_QUESTIONS = 10000,
    DRILL_MOST_VARIED = 8,
    DRILL_MOST_OPTIONS = 200
};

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
    GPtrArray *givens; /* the file's and its own */
    const Item *item;
} Part;

typedef struct {
    bool own;      /* otherwise the usual rules apply */
    bool relative; /* the amount is a share of the key */
    Value amount;
    Place place;
} Tolerance;

typedef struct {
    const char *id;
    size_t index;
    const Item *item;
    Place place; /* of its id */
    const Part *part;
    const char *skill;
    double points;
    GPtrArray *givens; /* the file's, the part's and its own */
    GPtrArray *varies;
    Expression *require;
    Definition *asked; /* NULL if it has a fault */
    Unit unit;
    Tolerance tolerance;
    bool convert;
    Menu *menu;        /* its own choices; NULL if it has none, or takes them from the sheet */
    uint32_t accepted; /* further right choices in `menu` */
    Template *text;
    Template *hint;
    Template *explain;
} Question;

typedef struct {
    char *name;
    const char *title; /* or NULL, as are the next two */
    const char *intro;
    const char *closing;
    Sheet *sheet;
    const Item *root;
    GPtrArray *parts;
    GPtrArray *questions;
    GHashTable *questions_by_id;
    GHashTable *parts_by_id;
    GHashTable *varies; /* by the list that they were read from, and the value they stand in for */
} Drill;

/* Reads a drill and reports every fault that shows without computing. `file` names it in messages;
 * model files are looked for beside it. The result is NULL only if the text is no drill at all:
 * with other faults, what could be read is returned, so that checking can go on. */
Drill *drill_load(const char *file, const char *text, size_t length, Faults *faults);
void drill_free(Drill *drill);

/* The question called `id` in any letter case, or NULL. Valid until the drill is freed. */
const Question *drill_find(const Drill *drill, const char *id);
const Question *drill_question(const Drill *drill, size_t index);

/* The Questions in the comma-separated `parts` and with the ids in `only`, in the drill's order.
 * Either may be NULL for all. NULL if one is unknown or nothing is left. */
GPtrArray *drill_select(const Drill *drill, const char *parts, const char *only, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Drill, drill_free)

#endif
