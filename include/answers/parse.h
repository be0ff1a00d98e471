/* The one expression language of formulas, givens and typed answers. */
#ifndef ANSWERS_PARSE_H
#define ANSWERS_PARSE_H

#include "answers/operators.h"
#include "answers/suffix.h"

enum { PARSE_LONGEST_TEXT = 1000, PARSE_MOST_NODES = 256, PARSE_DEEPEST = 50 };

typedef enum {
    NODE_CONSTANT,
    NODE_OPERATOR,
    NODE_MEASURE, /* `left` times the unit in `value` */
    NODE_NAME,    /* under other givens, if it has `arguments` */
    NODE_GIVEN,   /* given(name) */
} NodeKind;

typedef struct {
    Value value;
    const char *name; /* interned */
    uint64_t digits;  /* of a number written out, perhaps with a unit: see Lexer; else 0 */
    NodeKind kind;
    Operator op;
    Span span;
    Span arguments;
    uint16_t left; /* operands are indices of earlier nodes */
    uint16_t right;
    uint16_t height;
    bool bare;    /* only numbers below it: no unit and no name */
    bool written; /* a number written out, with no arithmetic but a sign or "x 10^n" */
    bool counted; /* a measure in tokens, params or the like */
} Node;

/* A tree whose root is its last node. */
typedef struct {
    Node *nodes;
    uint16_t count;
    unsigned met; /* the Habits that mattered */
} Tree;

/* Parses `part` of `text` into `tree`, whose nodes must have room for PARSE_MOST_NODES. Without
 * `names`, only numbers, units and arithmetic are allowed. */
bool parse_text(const char *text, Span part, bool names, unsigned habits, Tree *tree, Flaw *flaw);

#endif
