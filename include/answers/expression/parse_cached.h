/* Most answers are a number and then one of a few units, so each thread parses such an ending
 * once. */
#ifndef ANSWERS_EXPRESSION_PARSE_CACHED_H
#define ANSWERS_EXPRESSION_PARSE_CACHED_H

#include "answers/expression/parse.h"

/* Gives just what parse_text gives. */
bool parse_cached(const char *text, Span part, const Syntax *syntax, Tree *tree,
                  ExpressionError *error);

#endif
