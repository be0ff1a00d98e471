#include "answers/passage/figure.h"

#include <math.h>
#include <pthread.h>

bool figure_of_tree(const Tree *tree, Figure *figure, ExpressionError *error) {
    const Node *nodes = tree->nodes;
    const Node *root = &nodes[tree->count - 1];
    const bool is_operation = root->kind == NODE_OPERATOR;
    const Node *last = is_operation ? &nodes[root->right] : root;
    const Node *first = root;
    while (first->kind == NODE_OPERATOR && !first->written && first->op != OP_POWER) {
        first = &nodes[first->left];
    }
    figure->first = first != root && first->written ? first->span : (Span){0, 0};
    figure->is_range = false;
    if (!expression_compute(tree, NULL, &figure->value, error)) {
        return false;
    }
    figure->unit = last->kind == NODE_MEASURE ? last->value.amount : rational_of(1, 1);
    figure->digits = root->digits;
    figure->written = root->written;
    figure->counted = root->counted && root->written;
    figure->is_range = is_operation && root->op == OP_SUBTRACT && last->written &&
                       nodes[root->left].written && rational_sign(&figure->value.amount) < 0;
    return !figure->is_range || error_set(error, root->span, "this is a range; give one number");
}

bool figure_read(const char *text, Span sum, Span unit, const Syntax *syntax, Figure *figure,
                 unsigned *met, ExpressionError *error) {
    Node nodes[PARSE_MOST_NODES];
    Tree tree = {.nodes = nodes};
    const bool parsed = parse_text(text, sum, syntax, &tree, error);
    *met |= tree.met;
    if (!parsed || !figure_of_tree(&tree, figure, error)) {
        return false;
    }
    Value size;
    if (unit.end != 0 && nodes[tree.count - 1].bare &&
        parse_unit_text(text, unit, syntax->units, &size, error)) {
        figure->unit = size.amount;
        return operator_apply(OP_MULTIPLY, &figure->value, &size, error);
    }
    return true;
}

/* The usual units. Each list is in ascending order, and ends with 0. */
static const double of_sizes[] = {0.125, 1, 1e3, 0x1p10, 1e6, 0x1p20, 1e9, 0x1p30, 1e12, 0x1p40, 0};
static const double of_times[] = {1e-6, 1e-3, 1, 0};
static const double of_others[] = {1e-2, 1, 1e3, 0x1p10, 1e6, 1e9, 1e12, 1e15, 0};
static const double of_hours[] = {1 / 3600.0, 3600, 0};

bool figure_is_in_some_unit(double number, const Value *value, double tolerance) {
    const double amount = rational_estimate(&value->amount);
    if (number == 0) {
        return amount == 0;
    }
    const double least = amount / number * (1 - 2 * tolerance - 1e-9);
    const double most = amount / number * (1 + 2 * tolerance + 1e-9);
    const double *unit = value->dimension.seconds > 0 ? of_times : of_others;
    unit = value->dimension.bytes != 0 ? of_sizes : unit;
    for (; *unit != 0 && *unit < most; unit++) {
        if (*unit < least) {
            continue;
        }
        /* Nobody writes 8 heads as 0.008 thousand, or as 800%. */
        const bool is_usual = *unit == 1 || value->dimension.bytes != 0 ||
                              value->dimension.seconds > 0 ||
                              (*unit < 1 ? !rational_is_whole(&value->amount) : number >= 1);
        if (is_usual && fabs(number * *unit - amount) <= tolerance * fabs(amount)) {
            return true;
        }
    }
    return false;
}

bool figure_is_in_hours(double number, const Value *value, double tolerance) {
    const double amount = rational_estimate(&value->amount);
    return value->dimension.seconds != 0 && fabs(number * of_hours[value->dimension.seconds > 0] -
                                                 amount) <= tolerance * fabs(amount);
}

static FigureSieve sieve;

static void fill_sieve(void) {
    const double margin = 1.04;
    const double *const lists[] = {of_sizes, of_times, of_others, of_hours};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (const double *unit = lists[i]; *unit != 0; unit++) {
            size_t cell = figure_cell(*unit / margin);
            for (; cell != figure_cell(*unit * margin); cell = (cell + 1) % sizeof sieve) {
                sieve.cells[cell] = true;
            }
            sieve.cells[cell] = true;
        }
    }
}

const FigureSieve *figure_sieve(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_sieve);
    return &sieve;
}
