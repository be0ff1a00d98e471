/* Working a solved evaluation again with some steps changed. */
#ifndef ANSWERS_EVALUATE_REPLAY_H
#define ANSWERS_EVALUATE_REPLAY_H

#include "answers/evaluate/evaluate.h"

typedef struct {
    const Step *step; /* on the evaluation's path */
    Value value;
} Substitution;

/* The result if the substituted steps had had those values. Every case stays as it was chosen, so
 * fit is not judged again. False if no number comes of it. */
bool replay(const Evaluation *evaluation, const Substitution *substitutions, size_t count,
            Value *result);

/* A figure that a substitution changes: a step's value, or what it was before it was rounded. */
typedef struct {
    const Step *step;
    Value was;
    Value is;
} Change;

/* The Changes that follow from one substitution, itself the first, as far as they can be computed.
 */
GArray *replay_changes(const Evaluation *evaluation, const Substitution *substitution);

/* As replay, for steps anywhere under the evaluation's own givens, with every case chosen again.
 * False if it cannot be computed. */
bool replay_afresh(const Evaluation *evaluation, const Substitution *substitutions, size_t count,
                   Value *result);

/* The value that one node of a step's formula, or of one of its conditions, had. False if it was
 * never reached. */
bool replay_part(const Step *step, const Expression *expression, const Node *node, Value *value);
/* The value that a step would have if one node of its formula were `replacement`. */
bool replay_step(const Step *step, const Node *node, const Value *replacement, Value *value);

#endif
