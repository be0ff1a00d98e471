/* Which of an answer's numbers is its conclusion. It is chosen from the text and the question; the
 * key has no say, so listing many numbers wins nothing. */
#ifndef ANSWERS_READ_CONCLUSION_H
#define ANSWERS_READ_CONCLUSION_H

#include "answers/read/context.h"

enum { CONCLUSION_MOST_RIVALS = 4 };

/* A number or n/a, as figure_read takes it from the passage's text. */
typedef struct {
    bool is_na;
    Span sum;
    Span unit;
} Statement;

typedef struct {
    enum { CONCLUSION_FOUND, CONCLUSION_BLANK, CONCLUSION_UNCLEAR } outcome;
    Statement statement;
    bool has_other_scope; /* it is said to be for each where a total is asked for, or the reverse */
    /* Other numbers that the student may have meant. If the statement is wrong and one of these is
     * right, the answer is unclear. A rival never earns marks. */
    Statement rivals[CONCLUSION_MOST_RIVALS];
    size_t rival_count;
} Conclusion;

/* If the outcome is unclear, the error says why. */
Conclusion conclusion_find(const Passage *passage, const Context *context, ExpressionError *error);

#endif
