#include "answers/expression/expression.h"

#include <string.h>

static Expression *keep(const char *text, Place place, const Tree *tree) {
    Expression *expression = g_atomic_rc_box_new(Expression);
    *expression = (Expression){g_strdup(text), place, *tree, g_str_hash(text)};
    expression->tree.nodes = g_memdup2(tree->nodes, tree->count * sizeof(Node));
    return expression;
}

Expression *expression_new(const char *text, Place place, const Syntax *syntax, Faults *faults) {
    Node nodes[PARSE_MOST_NODES];
    Tree tree = {.nodes = nodes};
    ExpressionError error;
    if (!parse_text(text, (Span){0, (uint32_t)strlen(text)}, syntax, &tree, &error)) {
        faults_add(faults, fault_within(place, error.span), "%s", error.message);
        return NULL;
    }
    return keep(text, place, &tree);
}

Expression *expression_of(const Value *value, const char *text, Place place) {
    Node node = {.kind = NODE_CONSTANT, .value = *value, .span = {0, (uint32_t)strlen(text)}};
    return keep(text, place, &(Tree){.nodes = &node, .count = 1});
}

static void clear(gpointer data) {
    const Expression *expression = data;
    g_free(expression->text);
    g_free(expression->tree.nodes);
}

Expression *expression_ref(Expression *expression) {
    return g_atomic_rc_box_acquire(expression);
}

void expression_free(Expression *expression) {
    if (expression != NULL) {
        g_atomic_rc_box_release_full(expression, clear);
    }
}

bool expression_is_constant(const Expression *expression) {
    for (uint16_t i = 0; i < expression->tree.count; i++) {
        const NodeKind kind = expression->tree.nodes[i].kind;
        if (kind == NODE_NAME || kind == NODE_GIVEN) {
            return false;
        }
    }
    return true;
}

static bool compute(const Node *nodes, const Node *node, Resolver *resolver, Value *value,
                    ExpressionError *error);

static bool compute_operator(const Node *nodes, const Node *node, Resolver *resolver, Value *value,
                             ExpressionError *error) {
    const bool logical = node->op == OP_AND || node->op == OP_OR;
    bool ok = compute(nodes, &nodes[node->left], resolver, value, error);
    if (logical &&
        (!ok || value->kind == VALUE_NA ||
         (value->kind == VALUE_BOOLEAN && quantity_is_true(value) == (node->op == OP_OR)))) {
        return ok;
    }
    /* After a name has failed the other side is still tried, so that all missing givens are
     * named. */
    Value right;
    const bool unary = operator_is_unary(node->op);
    if (!unary && (ok || error->message[0] == '\0')) {
        ok = compute(nodes, &nodes[node->right], resolver, &right, error) && ok;
    }
    if (!ok) {
        return false;
    }
    if (resolver != NULL && resolver->watch_edges) {
        resolver->near_edge |= operator_near_edge(node->op, value, unary ? value : &right);
    }
    ok = operator_apply(node->op, value, unary ? value : &right, error);
    error->span = nodes[node->right].span;
    return ok;
}

static bool compute(const Node *nodes, const Node *node, Resolver *resolver, Value *value,
                    ExpressionError *error) {
    if (resolver != NULL && node == resolver->replaced) {
        *value = *resolver->replacement;
        return true;
    }
    switch (node->kind) {
    case NODE_CONSTANT:
        *value = node->value;
        return true;
    case NODE_MEASURE:
        if (!compute(nodes, &nodes[node->left], resolver, value, error)) {
            return false;
        }
        const bool ok = operator_apply(OP_MULTIPLY, value, &node->value, error);
        error->span = node->span;
        return ok;
    case NODE_OPERATOR:
        return compute_operator(nodes, node, resolver, value, error);
    default:
        return resolver != NULL && resolver->find(resolver, node, value);
    }
}

bool expression_compute(const Tree *tree, Resolver *resolver, Value *value,
                        ExpressionError *error) {
    error->message[0] = '\0';
    return compute(tree->nodes, &tree->nodes[tree->count - 1], resolver, value, error);
}
