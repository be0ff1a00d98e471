/* A question and its solution, as the student reads them. */
#ifndef ANSWERS_KEY_WORDING_H
#define ANSWERS_KEY_WORDING_H

#include "answers/key/key.h"

/* How the line starts that announces a key's `new_figures`. It is a question's last. */
#define WORDING_NEW_FIGURES "New figures: "

/* The caller frees each string. Text that cannot be computed is a fault; `faults` may be NULL. */

/* The question, then a line with any figure that it needs but does not state, and what form the
 * answer takes. It stands alone: a part of a problem starts with the statement. */
char *wording_question(const Key *key, Faults *faults);
/* Those two pieces of it. The statement is NULL unless it is a part of a problem that has one. */
char *wording_statement(const Key *key, Faults *faults);
char *wording_below_statement(const Key *key);
/* A drill's or a part's intro, with the figures that were drawn for the `count` keys below it, of
 * which there is at least one. It is as written, perhaps NULL, if they cannot be filled in. */
char *wording_intro(const char *intro, const IntroFigures *figures, const Key *const *keys,
                    size_t count, Faults *faults);
/* "batch = 96" for one of the key's givens; NULL if the question neither shows nor needs it. */
char *wording_figure(const Key *key, const Given *given);
/* A question on concepts has nothing to work out, and a formula is its own working. */
bool wording_has_steps(const Key *key);
/* A unit as a sentence has it: "tokens" for tok. It is not to be freed. */
const char *wording_unit(const char *unit);
/* The worked solution, with the author's explanation. For a question that is marked by hand, that
 * is all. */
char *wording_solution(const Key *key, Faults *faults);
/* Any other text of the drill, under the key's givens; NULL for a NULL template. */
char *wording_fill(const Key *key, const Template *template, Faults *faults);

/* A question in pieces, for the prompt to lay out. The text of a sheet is read back, so a sheet
 * keeps to wording_question. */
typedef struct {
    char *text;
    char *figures; /* "layers = 32; KV heads = 8"; may be empty, as may the next */
    char *form;    /* "Answer in GB." */
} WordingParts;

/* With its problem's statement, the text starts with that. Without, the figures include those that
 * it needs from there. */
WordingParts wording_parts(const Key *key, bool with_statement);
void wording_parts_clear(WordingParts *parts);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WordingParts, wording_parts_clear)

#endif
