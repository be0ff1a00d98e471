/* Which names a drill or a command speaks of, found before anything in it is parsed. They settle
 * whether a word is a name or a unit. */
#ifndef ANSWERS_FORMULA_MENTIONS_H
#define ANSWERS_FORMULA_MENTIONS_H

#include "answers/formula/formulas.h"

/* Sets of interned words. */
struct Mentions {
    GHashTable *defined; /* as a formula, or by a preset */
    GHashTable *presets; /* their own names */
    GHashTable *given;
    GHashTable *computed; /* in a formula, a condition or a given's value */
    GHashTable *shown;    /* in the braces of a text */
};

Mentions *mentions_new(void);
void mentions_free(Mentions *mentions);
/* Adds those of a whole file, or of one question. */
void mentions_add(Mentions *mentions, const YamlItem *item);
/* Adds those of a file's formulas, presets, parts and so on, which all its questions share. */
void mentions_add_all_but_questions(Mentions *mentions, const YamlItem *root);
/* Adds those of a command's argument: "name=value", or a part of an expression. */
void mentions_add_argument(Mentions *mentions, const char *argument);

/* Whether an interned name is computed with or shown. */
bool mentions_use(const Mentions *mentions, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mentions, mentions_free)

#endif
