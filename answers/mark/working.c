#include "answers/mark/working.h"

#include "answers/mark/goal.h"
#include "answers/passage/vocabulary.h"
#include "answers/read/candidates.h"

#include <math.h>
#include <string.h>

/* As shares of a figure: what rounding on the way may cost, and the most that its own may. */
static const double rounded_on_the_way = 0.004;
static const double roughest = 0.025;

/* 0.1 for "21.4 tok/s", 1 for "750", and 1e8 for "1.4e9". */
static double last_place(const char *text, double typed) {
    text += strcspn(text, G_CSET_DIGITS);
    int digits = 0;
    for (; g_ascii_isdigit(*text) || *text == '.' || *text == ','; text++) {
        digits += g_ascii_isdigit(*text) && (digits > 0 || *text != '0');
    }
    return digits > 0 && typed != 0 ? pow(10, floor(log10(fabs(typed)) + 1e-9) + 1 - digits) : 0;
}

/* A single digit is taken as exact: 2 is a count, and not 2.04 rounded. */
static double slack_of(const Shown *figure) {
    const double own = figure->place / 2 / fabs(figure->typed);
    return own <= 2 * roughest ? CLAMP(own, rounded_on_the_way, roughest) : rounded_on_the_way;
}

static bool repeats_a_result(const Working *working, const Shown *operand) {
    for (guint i = 0; i < working->figures->len; i++) {
        const Shown *earlier = working_figure(working, i);
        if (earlier->as == SHOWN_RESULT && working_figure_is(operand, &earlier->value)) {
            return true;
        }
    }
    return false;
}

static void append_figure(Working *working, Shown *figure) {
    figure->per_typed = quantity_is_plain(&figure->value) ? 1 / figure->typed : 0;
    figure->sieve = figure_sieve();
    figure->is_derived = figure->as == SHOWN_OPERAND && repeats_a_result(working, figure);
    working->has_operand |= figure->as == SHOWN_OPERAND;
    g_array_append_vals(working->figures, figure, 1);
}

/* Adds what one node of a tree comes to. False if it cannot be computed. */
static bool add_figure(Working *working, const Tree *tree, uint16_t index, ShownAs as) {
    const Node *node = &tree->nodes[index];
    const Tree part = {.nodes = tree->nodes, .count = (uint16_t)(index + 1)};
    Shown figure = {.as = as, .span = node->span};
    ExpressionError error;
    if (!expression_compute(&part, NULL, &figure.value, &error) ||
        figure.value.kind != VALUE_NUMBER) {
        return false;
    }
    figure.typed = figure.amount = rational_estimate(&figure.value.amount);
    figure.typed /= node->kind == NODE_MEASURE ? rational_estimate(&node->value.amount) : 1;
    figure.place = node->written ? last_place(working->text + node->span.start, figure.typed) : 0;
    figure.slack = slack_of(&figure);
    append_figure(working, &figure);
    return true;
}

/* A power such as 2^30 is one figure. */
static bool is_one_figure(const Tree *tree, const Node *node) {
    const bool is_power = node->kind == NODE_OPERATOR && node->op == OP_POWER &&
                          tree->nodes[node->left].written && tree->nodes[node->right].written;
    return node->written || is_power || (node->kind != NODE_OPERATOR && node->kind != NODE_MEASURE);
}

/* Adds the operands below a node, and then what it comes to. `is_term` is whether there is only
 * adding and taking away above it. */
static bool add_sum(Working *working, const Tree *tree, uint16_t index, bool is_term) {
    const Node *node = &tree->nodes[index];
    if (is_one_figure(tree, node)) {
        if (!add_figure(working, tree, index, SHOWN_OPERAND)) {
            return false;
        }
        g_array_index(working->figures, Shown, working->figures->len - 1).is_term = is_term;
        return true;
    }
    is_term &= node->kind == NODE_MEASURE || node->op == OP_ADD || node->op == OP_SUBTRACT;
    const bool has_two = node->kind == NODE_OPERATOR && node->right != node->left;
    return add_sum(working, tree, node->left, is_term) &&
           (!has_two || add_sum(working, tree, node->right, is_term)) &&
           add_figure(working, tree, index, SHOWN_IMPLIED);
}

/* What a sum comes to for a student who takes GiB for GB; 0 if nothing. */
static double unmixed(const Shown *whole) {
    Node nodes[PARSE_MOST_NODES];
    Tree tree = {.nodes = nodes, .count = 0};
    for (uint16_t i = 0; i < whole->tree.count; i++) {
        const Node *node = &whole->tree.nodes[i];
        if (node->kind != NODE_MEASURE || node->value.family != FAMILY_BINARY ||
            node->value.prefix == 0) {
            continue;
        }
        if (tree.count == 0) {
            tree.count = whole->tree.count;
            memcpy(nodes, whole->tree.nodes, tree.count * sizeof(Node));
        }
        nodes[i].value = quantity_swap_family(&node->value);
    }
    if (tree.count == 0) {
        return whole->amount;
    }
    Value value;
    ExpressionError error;
    return expression_compute(&tree, NULL, &value, &error) ? rational_estimate(&value.amount) : 0;
}

/* Makes the last figure the whole sum of those from `first`. */
static void close_sum(Working *working, const Tree *tree, guint first) {
    Shown *whole = &g_array_index(working->figures, Shown, working->figures->len - 1);
    whole->tree =
        (Tree){.nodes = g_memdup2(tree->nodes, tree->count * sizeof(Node)), .count = tree->count};
    whole->first = first;
    whole->unmixed = unmixed(whole);
}

static ShownAs part_played(const Candidate *candidate) {
    if (candidate->is_operand) {
        return SHOWN_OPERAND;
    }
    return candidate->source != NULL ? SHOWN_RESULT : SHOWN_STATED;
}

static bool add_number(Working *working, const Candidate *candidate) {
    if (candidate->number == NULL || candidate->number->broken) {
        return false;
    }
    const Tree *tree = &candidate->number->tree;
    const uint16_t root = (uint16_t)(tree->count - 1);
    const guint first = working->figures->len;
    const bool is_added = tree->nodes[root].written
                              ? add_figure(working, tree, root, part_played(candidate))
                              : add_sum(working, tree, root, true);
    if (is_added) {
        Shown *last = &g_array_index(working->figures, Shown, working->figures->len - 1);
        last->is_given = candidate->is_given;
        if (last->as == SHOWN_IMPLIED) {
            close_sum(working, tree, first);
        }
    }
    return is_added;
}

/* The one operator among the words [first, end), as in "2 (K and V) * 32". NULL if there are more
 * or none, or if a bracket is left open. */
static const Word *lone_operator(const Passage *passage, unsigned first, unsigned end) {
    const Word *found = NULL;
    int signs = 0;
    int open = 0;
    for (const Word *word = &passage->words[first]; word < &passage->words[end]; word++) {
        open += word_is(word, ROLE(OPEN)) - word_is(word, ROLE(CLOSE));
        if (word_is(word, ROLE(OPERATOR)) && open == 0) {
            found = word;
            signs++;
        }
    }
    return signs == 1 && open == 0 ? found : NULL;
}

static void append_span(GString *text, const Passage *passage, Span span) {
    g_string_append_len(text, passage->text->str + span.start, span.end - span.start);
    g_string_append_c(text, ' ');
}

/* Adds what the operands from `first` to `last` come to, though there are words among them: "12
 * apples - 7 apples". False if the sum is not all there. */
static bool add_sum_in_words(Working *working, const Passage *passage, const Candidate *first,
                             const Candidate *last, guint first_figure) {
    g_autoptr(GString) text = g_string_new("");
    for (const Candidate *operand = first; operand < last; operand++) {
        const Word *sign = lone_operator(passage, operand->number->end, operand[1].number->first);
        if (sign == NULL) {
            return false;
        }
        append_span(text, passage, operand->number->span);
        append_span(text, passage, sign->span);
    }
    append_span(text, passage, last->number->span);
    Node nodes[PARSE_MOST_NODES];
    Tree tree = {.nodes = nodes};
    Figure figure;
    ExpressionError error;
    const bool goes_on_before = first->number->first > 0 &&
                                word_is_operator_sign(&passage->words[first->number->first - 1]);
    if (first == last || goes_on_before ||
        !parse_text(text->str, (Span){0, (uint32_t)text->len}, &passage->syntax, &tree, &error) ||
        !figure_of_tree(&tree, &figure, &error)) {
        return false;
    }
    const double amount = rational_estimate(&figure.value.amount);
    Shown whole = {.as = SHOWN_IMPLIED,
                   .span = {first->number->span.start, last->number->span.end},
                   .value = figure.value,
                   .amount = amount,
                   .typed = amount,
                   .slack = rounded_on_the_way};
    append_figure(working, &whole);
    close_sum(working, &tree, first_figure);
    return true;
}

static bool is_equals_sign(const Passage *passage, unsigned at) {
    return passage_has_sign(passage, at, '=') && !passage_word_is(passage, at + 1, ROLE(COMPARES));
}

/* Whether `right` is the next operand of the sum that `left` is in. */
static bool goes_on(const Candidate *left, const Candidate *right) {
    return left->number != NULL && left->is_operand && right->is_operand && right->source == NULL &&
           left->has_result == right->has_result;
}

/* Whether a result is written out, after a sum that has no name in it after its last number. */
static bool closes_a_sum(const Passage *passage, const Candidate *result) {
    const Candidate *source = result->source;
    return source != NULL && source == result - 1 && source->number != NULL &&
           result->number->written && !result->is_operand &&
           (source->is_operand || !source->number->written) &&
           (passage_roles(passage, source->number->end, result->number->first) & ROLE(OPERATOR)) ==
               0;
}

/* True for the sum in "floor(17 / 1.25)", which is all there, though it is a call's operand. */
static bool is_only_rounded(const Passage *passage, const Number *sum) {
    if (sum->written || sum->first < 2 || !passage_word_is(passage, sum->end, ROLE(CLOSE)) ||
        (sum->first > 2 && word_is_operator_sign(&passage->words[sum->first - 3]))) {
        return false;
    }
    return vocabulary_lists(LIST_ROUNDINGS, &passage->words[sum->first - 2]);
}

/* Whether the words [first, end) have an unknown in them, as "2L + 11" and "11x + 15" do. */
static bool is_algebra(const Passage *passage, unsigned first, unsigned end) {
    for (unsigned at = first + 1; at < end; at++) {
        const Word *word = &passage->words[at];
        const bool is_letter = word->kind == WORD_LETTERS && word_length(word) == 1;
        const bool is_no_sign = word_is(word, ROLE(OPERATOR)) && word_is_operator_sign(word + 1);
        if (is_letter && word->attached && word[-1].kind == WORD_DIGITS &&
            (word->number < 0 || is_no_sign)) {
            return true;
        }
    }
    return false;
}

/* True for the 1/4 of "12 x 1 and 1/4", which is not all of its sum. */
static bool ends_mixed_number(const Passage *passage, unsigned first) {
    return first >= 2 && passage->words[first - 2].kind == WORD_DIGITS &&
           passage_word_says(passage, first - 1, "and") &&
           word_length(&passage->words[first]) == 1 && passage_has_sign(passage, first + 1, '/');
}

Working *working_new(const Passage *passage, const Context *context) {
    Working *working = g_new(Working, 1);
    *working =
        (Working){passage->text->str,
                  g_array_sized_new(FALSE, FALSE, sizeof(Shown), 2 * passage->term_count + 1),
                  g_array_new(FALSE, FALSE, sizeof(Sum)), false};
    g_autofree Candidate *candidates = g_new(Candidate, passage->word_count + 1);
    const size_t count = candidates_list(passage, context, candidates);
    const Candidate *head = NULL; /* of the sum being read; NULL if a part of it has no value */
    guint first = 0;
    for (const Candidate *one = candidates; one < candidates + count; one++) {
        const bool has_sum =
            head != NULL && one->number != NULL && closes_a_sum(passage, one) &&
            !is_algebra(passage, head->first, one->first) &&
            !ends_mixed_number(passage, head->first) &&
            (!head->is_operand || (head == one - 1 && is_only_rounded(passage, head->number)) ||
             add_sum_in_words(working, passage, head, one - 1, first));
        const guint before = working->figures->len;
        const bool is_added = add_number(working, one);
        if (has_sum && is_added) {
            const Sum sum = {first, before - 1, before,
                             is_equals_sign(passage, one[-1].number->end)};
            g_array_append_val(working->sums, sum);
        }
        if (one == candidates || !goes_on(one - 1, one)) {
            head = one;
            first = before;
        }
        head = is_added ? head : NULL;
    }
    return working;
}

void working_free(Working *working) {
    for (guint i = 0; i < working->figures->len; i++) {
        g_free(working_figure(working, i)->tree.nodes);
    }
    g_array_unref(working->figures);
    g_array_unref(working->sums);
    g_free(working);
}

/* Scales the figures below a node, which are the operands from `*next` on. */
static void scale_operands(const Working *working, const double *factors, Tree *tree,
                           uint16_t index, guint *next) {
    Node *node = &tree->nodes[index];
    if (!is_one_figure(tree, node)) {
        scale_operands(working, factors, tree, node->left, next);
        if (node->kind == NODE_OPERATOR && node->right != node->left) {
            scale_operands(working, factors, tree, node->right, next);
        }
        return;
    }
    while (*next < working->figures->len && working_figure(working, *next)->as != SHOWN_OPERAND) {
        ++*next;
    }
    if (*next < working->figures->len && factors[*next] != 1) {
        node->kind = NODE_CONSTANT;
        node->value = goal_scaled_value(&working_figure(working, *next)->value, factors[*next]);
    }
    ++*next;
}

double working_redo(const Working *working, guint index, const double *factors) {
    const Shown *whole = working_figure(working, index);
    bool is_changed = false;
    for (guint i = whole->first; whole->tree.count > 0 && i < index; i++) {
        is_changed |= factors[i] != 1;
    }
    if (!is_changed) {
        return 1;
    }
    g_autofree Node *nodes = g_memdup2(whole->tree.nodes, whole->tree.count * sizeof(Node));
    Tree tree = {.nodes = nodes, .count = whole->tree.count};
    guint next = whole->first;
    scale_operands(working, factors, &tree, (uint16_t)(tree.count - 1), &next);
    Value value;
    ExpressionError error;
    return expression_compute(&tree, NULL, &value, &error)
               ? rational_estimate(&value.amount) / whole->amount
               : 0;
}

/* Rules out most figures at once. `amount` is that of the value. */
static inline bool may_be(const Shown *figure, double amount) {
    return fabs(figure->amount - amount) <= roughest * fabs(amount) ||
           figure->sieve->cells[figure_cell(amount * figure->per_typed)];
}

static bool is_value(const Shown *figure, const Value *value, double amount) {
    const bool is_alike = quantity_alike(&figure->value, value);
    const bool is_bare = value->kind == VALUE_NUMBER && quantity_is_plain(&figure->value);
    if (!(is_alike || is_bare) || figure->typed == 0) {
        return false;
    }
    const bool is_count = is_alike && is_bare && amount < 1000 && rational_is_whole(&value->amount);
    const double slack = is_count ? rounded_on_the_way : figure->slack;
    if (is_alike && fabs(figure->amount - amount) <= slack * fabs(amount)) {
        return true;
    }
    return is_bare && (figure_is_in_hours(figure->typed, value, slack) ||
                       figure_is_in_some_unit(figure->typed, value, slack));
}

bool working_figure_is(const Shown *figure, const Value *value) {
    const double amount = rational_estimate(&value->amount);
    return may_be(figure, amount) && is_value(figure, value, amount);
}

bool working_find(const Working *working, const Value *value, guint *index) {
    const double amount = rational_estimate(&value->amount);
    const Shown *first = working_figure(working, 0);
    const Shown *end = first + working->figures->len;
    for (const Shown *figure = first + *index; figure < end; figure++) {
        if (may_be(figure, amount) && is_value(figure, value, amount)) {
            *index = (guint)(figure - first);
            return true;
        }
    }
    return false;
}

bool working_shows(const Working *working, const Value *value) {
    return working_find(working, value, &(guint){0});
}

bool working_uses(const Working *working, const Value *value, const Value *conclusion) {
    for (guint i = 0; working_find(working, value, &i); i++) {
        const Shown *figure = working_figure(working, i);
        const bool concludes = conclusion != NULL && working_figure_is(figure, conclusion);
        if (figure->as == SHOWN_OPERAND || !(concludes || figure->is_given)) {
            return true;
        }
    }
    return false;
}
