/* What a student's working says for and against each account of how they went wrong. */
#ifndef ANSWERS_MARK_CLUES_H
#define ANSWERS_MARK_CLUES_H

#include "answers/key/distractors.h"
#include "answers/mark/working.h"

/* How one figure stands to the right steps. */
typedef struct {
    uint64_t step;     /* the identity of a step that it is the value of; or 0 */
    bool is_sound;     /* it is a step or a part of one, or it converts units */
    bool is_ambiguous; /* it is another step too, or a constant of some formula */
    bool is_swapped;   /* it is a step's number in the other family: 3.2e9 for 3.2 GiB */
    bool concludes;
    bool is_stray; /* it is written, and is neither sound nor the conclusion */
} FigureClue;

/* A working, held against the right steps. */
typedef struct {
    const Working *working;
    unsigned strays;
    FigureClue of[]; /* one for each figure */
} Clues;

/* What it says of one mistake. */
typedef struct {
    unsigned strays;      /* how many of its stray figures the mistake leads to */
    bool is_hinted;       /* it has a figure that the mistake leads to, and not the right one */
    bool is_touched;      /* it has a figure that the mistake changes, as it was or as it becomes */
    bool lacks_operand;   /* it does not have the distractor's `operand` */
    bool is_contradicted; /* it has the right figure for a step that the mistake would change */
} Support;

/* Holds a working against a solved evaluation. The working must outlive the result, which the
 * caller frees with g_free. `conclusion` is the student's number, or NULL. */
Clues *clues_new(const Working *working, const Value *conclusion, const Evaluation *evaluation);
/* Takes the steps of another evaluation to be right too. */
void clues_add_steps(Clues *clues, const Evaluation *evaluation);

/* Whether the distractor has an `operand` that is not in the working. */
bool clues_lack_operand(const Clues *clues, const Distractor *distractor);
/* For a distractor of one of those evaluations. */
Support clues_weigh(const Clues *clues, const Evaluation *evaluation, const Distractor *distractor);

#endif
