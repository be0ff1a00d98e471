/* A parsed expression, and how to compute it. */
#ifndef ANSWERS_EXPRESSION_EXPRESSION_H
#define ANSWERS_EXPRESSION_EXPRESSION_H

#include "answers/expression/parse.h"

/* An expression from a file or the command line. It owns its text. */
typedef struct {
    char *text;
    Place place;
    Tree tree;
    guint hash; /* of the text */
} Expression;

/* The Notations for formulas and `calc`: 8K is 8192, as it is for a context. */
enum { EXPRESSION_NOTATIONS = NOTATION_CAPITAL_K };

/* NULL, with a fault added, if `text` is not an expression. */
Expression *expression_new(const char *text, Place place, const Syntax *syntax, Faults *faults);
/* An expression that is just `value`, written as `text`. */
Expression *expression_of(const Value *value, const char *text, Place place);
/* Adds a reference. The expression lasts until each holder has called expression_free. */
Expression *expression_ref(Expression *expression);
void expression_free(Expression *expression);
static inline const Node *expression_root(const Expression *expression) {
    return &expression->tree.nodes[expression->tree.count - 1];
}
/* True when it holds no name. */
bool expression_is_constant(const Expression *expression);

/* Gives the values of names to expression_compute. */
typedef struct Resolver Resolver;
struct Resolver {
    /* Sets the value of a NODE_NAME or NODE_GIVEN. On failure it has dealt with the cause. */
    bool (*find)(Resolver *resolver, const Node *node, Value *value);
    const Node *replaced; /* a node to take `*replacement` for; or NULL */
    const Value *replacement;
    bool watch_edges;
    bool near_edge; /* set, if edges are watched: see operator_near_edge */
};

/* Computes a tree. `resolver` may be NULL if it holds none. On failure the error says why, or has
 * an empty message if it was a name that failed. */
bool expression_compute(const Tree *tree, Resolver *resolver, Value *value, ExpressionError *error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expression, expression_free)

#endif
