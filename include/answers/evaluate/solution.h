/* An evaluation's steps in words. */
#ifndef ANSWERS_EVALUATE_SOLUTION_H
#define ANSWERS_EVALUATE_SOLUTION_H

#include "answers/evaluate/evaluate.h"

/* One step of a worked solution. */
typedef struct {
    char *rule;   /* "floor = weights / bandwidth" */
    char *work;   /* "= 14 GB / 300 GB/s"; may be empty */
    char *result; /* " = 46.67 ms"; follows the work, and may be empty */
    const Step *step;
} SolutionLine;

/* The SolutionLines that lead to the result, which is also put in `unit` if that has a text. */
GArray *solution_lines(const Evaluation *evaluation, const Unit *unit);
/* A line as text on one or two rows. Without `finished`, it stops short of its result. */
char *solution_line_text(const SolutionLine *line, bool finished);
/* All the lines, numbered. */
char *solution_text(const Evaluation *evaluation, const Unit *unit);

/* What a step is called, and its value as it is shown. The caller frees them. */
char *solution_words(const Evaluation *evaluation, const Step *step);
char *solution_value(const Step *step);
/* The same, at the end of `text`. */
void solution_append_words(GString *text, const Evaluation *evaluation, const Step *step);
void solution_append_value(GString *text, const Step *step);
/* The unit that a number is shown in, which for a given is the one that it was written in; and the
 * value in that or another. */
Unit solution_unit(const Step *step);
void solution_append_value_in(GString *text, const Step *step, const Unit *unit);
/* The step that stands for this one in a solution: itself, unless it only renames another. */
const Step *solution_shown_step(const Step *step);

/* A formula with words for its names: "weights / bandwidth". */
char *solution_formula(const Formulary *formulary, const Expression *formula);

/* A step on one line: "floor = weights / bandwidth = 14 GB / 300 GB/s = 46.67 ms". */
char *solution_equation(const Evaluation *evaluation, const Step *step);
/* The same with figures alone: "floor = 14 GB / 300 GB/s = 46.67 ms". */
char *solution_figures(const Evaluation *evaluation, const Step *step);

#endif
