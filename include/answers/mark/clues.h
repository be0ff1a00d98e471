/* What a student's working says for and against each account of how they went wrong. */
#ifndef ANSWERS_MARK_CLUES_H
#define ANSWERS_MARK_CLUES_H

#include "answers/key/distractors.h"
#include "answers/mark/working.h"

/* A working, held against the right steps. */
typedef struct Clues Clues;

/* What it says of one mistake. */
typedef struct {
    unsigned strays;      /* how many of its stray figures the mistake leads to */
    bool is_hinted;       /* it has a figure that the mistake leads to, and not the right one */
    bool lacks_operand;   /* it does not have the distractor's `operand` */
    bool is_contradicted; /* it has the right figure for a step that the mistake would change */
} Support;

/* The working must outlive it. `conclusion` is the student's number, or NULL. */
Clues *clues_new(const Working *working, const Value *conclusion);
/* Adds the steps of a solved evaluation to those that are right. */
void clues_add_steps(Clues *clues, const Evaluation *evaluation);
void clues_free(Clues *clues);

const Working *clues_working(const Clues *clues);

/* Whether the figure at `index` is the value of a right step or a part of one, or converts units.
 */
bool clues_is_sound(const Clues *clues, guint index);
/* Whether it is the value of a right step itself. */
bool clues_is_a_step(const Clues *clues, guint index);
/* Whether it is a step's number in the other family: 3.2e9 for 3.2 GiB. */
bool clues_is_swapped(const Clues *clues, guint index);
/* Whether it is written, and is neither sound nor the conclusion. */
bool clues_is_stray(const Clues *clues, guint index);
unsigned clues_count_strays(const Clues *clues);

/* Whether the distractor has an `operand` that is not in the working. */
bool clues_lack_operand(const Clues *clues, const Distractor *distractor);
/* For a distractor of one of those evaluations. */
Support clues_weigh(const Clues *clues, const Evaluation *evaluation, const Distractor *distractor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Clues, clues_free)

#endif
