#include "answers/parse.h"

#include "answers/units.h"

#include <string.h>

typedef struct {
    Lexer lexer;
    Token token;
    Tree *tree;
    Flaw *flaw;
    uint32_t last_end; /* of the token before this one */
    unsigned depth;
    unsigned next_b; /* the Habit for the next attached B */
} Parser;

static const struct {
    const char *name;
    Operator op;
} functions[] = {
    {"min", OP_MIN},          {"max", OP_MAX},     {"floor", OP_FLOOR},
    {"round_down", OP_FLOOR}, {"ceil", OP_CEIL},   {"round_up", OP_CEIL},
    {"abs", OP_ABS},          {"round", OP_ROUND}, {"power_of_two", OP_POWER_OF_TWO},
};

static Node *parse_either(Parser *parser);
static Node *parse_signed(Parser *parser);

static void advance(Parser *parser) {
    parser->last_end = parser->token.span.end;
    parser->token = lex_next(&parser->lexer);
}

static bool accept(Parser *parser, TokenKind kind) {
    const bool found = parser->token.kind == kind;
    if (found) {
        advance(parser);
    }
    return found;
}

static size_t length_of(Token token) {
    return token.span.end - token.span.start;
}

static const char *text_of(const Parser *parser, Token token) {
    return parser->lexer.text + token.span.start;
}

static inline bool at_word(const Parser *parser, const char *word) {
    return parser->token.kind == TOKEN_WORD && length_of(parser->token) == strlen(word) &&
           g_ascii_strncasecmp(text_of(parser, parser->token), word, strlen(word)) == 0;
}

static bool accept_word(Parser *parser, const char *word) {
    return at_word(parser, word) && accept(parser, TOKEN_WORD);
}

/* Fails at the current token, unless the lexer has already said what is wrong with it. */
static Node *fail(Parser *parser, const char *message) {
    if (parser->token.kind != TOKEN_ERROR) {
        fault_flaw(parser->flaw, parser->token.span, "%s", message);
    }
    return NULL;
}

static Node *fail_unexpected(Parser *parser, const char *expected) {
    if (parser->token.kind != TOKEN_WORD) {
        return fail(parser, expected);
    }
    fault_flaw(parser->flaw, parser->token.span, "'%.*s' is not a number or a unit",
               (int)MIN(length_of(parser->token), 40), text_of(parser, parser->token));
    return NULL;
}

/* A node that runs from `start` to the last token taken. */
static Node *add_node(Parser *parser, NodeKind kind, uint32_t start, const Node *left,
                      const Node *right) {
    Tree *tree = parser->tree;
    const int height = 1 + MAX(left != NULL ? left->height : 0, right != NULL ? right->height : 0);
    if (tree->count == PARSE_MOST_NODES || height > PARSE_DEEPEST) {
        fault_flaw(parser->flaw, (Span){start, parser->last_end}, "there are too many terms here");
        return NULL;
    }
    Node *node = &tree->nodes[tree->count++];
    node->kind = kind;
    node->span = (Span){start, parser->last_end};
    node->arguments = (Span){0, 0};
    node->left = left != NULL ? (uint16_t)(left - tree->nodes) : 0;
    node->right = right != NULL ? (uint16_t)(right - tree->nodes) : node->left;
    node->height = (uint16_t)height;
    node->digits = 0;
    node->bare = node->written = node->counted = false;
    return node;
}

static Node *add_constant(Parser *parser, uint32_t start, const Value *value) {
    Node *node = add_node(parser, NODE_CONSTANT, start, NULL, NULL);
    if (node != NULL) {
        node->value = *value;
        node->bare = true;
    }
    return node;
}

static Node *add_operator(Parser *parser, Operator op, uint32_t start, const Node *left,
                          const Node *right) {
    Node *node =
        left != NULL && right != NULL ? add_node(parser, NODE_OPERATOR, start, left, right) : NULL;
    if (node != NULL) {
        node->op = op;
        node->bare = left->bare && right->bare;
    }
    return node;
}

static Node *add_measure(Parser *parser, const Node *number, const Value *unit) {
    Node *node =
        number != NULL ? add_node(parser, NODE_MEASURE, number->span.start, number, NULL) : NULL;
    if (node != NULL) {
        node->value = *unit;
        node->digits = number->digits;
        node->written = number->written;
    }
    return node;
}

static WordKind find_unit(Parser *parser, Token token, Value *size) {
    bool met = false;
    const WordKind kind =
        token.kind != TOKEN_WORD
            ? WORD_UNKNOWN
            : units_find(text_of(parser, token), length_of(token),
                         (parser->lexer.habits & HABIT_B_IS_BYTES) != 0, size, &met);
    parser->lexer.met |= met ? HABIT_B_IS_BYTES : 0U;
    return kind;
}

/* Takes the current token, a unit word, and a one-digit power after it. */
static bool take_unit_word(Parser *parser, Value *size) {
    advance(parser);
    if (parser->token.kind == TOKEN_POWER && parser->token.attached &&
        lex_peek(&parser->lexer).kind == TOKEN_NUMBER) {
        advance(parser);
    } else if (parser->token.kind != TOKEN_SUPERSCRIPT) {
        return true;
    }
    const Value power = quantity_plain(parser->lexer.number);
    if (parser->token.kind == TOKEN_ERROR ||
        !operator_apply(OP_POWER, size, &power, parser->flaw)) {
        parser->flaw->span = parser->token.span;
        return false;
    }
    advance(parser);
    return true;
}

/* Whether the "/" or "per" at hand goes on with a unit, which is then set in `size`. */
static bool unit_continues(Parser *parser, Value *size) {
    if (parser->token.kind != TOKEN_SLASH && !at_word(parser, "per")) {
        return false;
    }
    const Token next = lex_peek(&parser->lexer);
    const WordKind kind = find_unit(parser, next, size);
    /* In a formula, "/ layers" divides by a name; "/ layer" is a unit. */
    const bool name =
        parser->lexer.names && kind == WORD_COUNT && parser->lexer.text[next.span.end - 1] == 's';
    const bool function =
        next.span.end < parser->lexer.end && parser->lexer.text[next.span.end] == '(';
    return kind != WORD_UNKNOWN && !name && !(parser->lexer.names && function);
}

/* unit = unit_word? (("/" | "per") unit_word)*
 * Sets `*kind` to that of the unit found, if any. */
static bool parse_unit_words(Parser *parser, Value *unit, WordKind *kind) {
    *kind = find_unit(parser, parser->token, unit);
    if (*kind != WORD_UNKNOWN && !take_unit_word(parser, unit)) {
        return false;
    }
    Value below;
    while (unit_continues(parser, &below)) {
        if (*kind == WORD_UNKNOWN) {
            *unit = quantity_plain(rational_of(1, 1));
        }
        if (unit->dimension.flop == 1 && unit->dimension.seconds == -1 &&
            below.dimension.seconds == 1) {
            unit->dimension.seconds = 0; /* TFLOPS/s, as it is often miswritten */
        }
        advance(parser);
        if (!take_unit_word(parser, &below)) {
            return false;
        }
        if (!operator_apply(OP_DIVIDE, unit, &below, parser->flaw)) {
            parser->flaw->span = parser->token.span;
            return false;
        }
        *kind = quantity_is_plain(unit) ? WORD_COUNT : WORD_UNIT;
    }
    return true;
}

/* What a single letter after a number multiplies it by, or 0 if it is no multiplier. */
static uint64_t letter_factor(Parser *parser) {
    Lexer *lexer = &parser->lexer;
    const char letter = *text_of(parser, parser->token);
    if (letter == 'k' || letter == 'K') {
        const unsigned habit = letter == 'k' ? HABIT_SMALL_K : HABIT_CAPITAL_K;
        lexer->met |= habit;
        return (lexer->habits & habit) != 0 ? 1024 : 1000;
    }
    Value size;
    if (letter == 'B' || letter == 'b') {
        if (!parser->token.attached) { /* 7 B params */
            return find_unit(parser, lex_peek(lexer), &size) == WORD_COUNT ? 1000000000 : 0;
        }
        const unsigned habit = parser->next_b;
        parser->next_b = (habit << 1 & HABIT_EVERY_B) != 0 ? habit << 1 : habit;
        lexer->met |= habit;
        return (lexer->habits & habit) != 0 ? 0 : 1000000000;
    }
    if (letter == 'T') { /* but T/s is tokens */
        return parser->token.attached && lex_peek(lexer).kind != TOKEN_SLASH ? 1000000000000 : 0;
    }
    return letter == 'M' ? 1000000 : letter == 'G' ? 1000000000 : 0;
}

/* multiplier = "%" | "k" | "M" | "B" | "million" | ... */
static bool parse_multiplier(Parser *parser, Value *factor) {
    if (parser->token.kind == TOKEN_PERCENT) {
        *factor = quantity_plain(rational_of(1, 100));
    } else if (parser->token.kind == TOKEN_WORD && length_of(parser->token) == 1) {
        const uint64_t times = letter_factor(parser);
        if (times == 0) {
            return false;
        }
        *factor = quantity_plain(rational_of(times, 1));
    } else if (parser->token.kind != TOKEN_WORD ||
               !units_find_multiplier(text_of(parser, parser->token), length_of(parser->token),
                                      factor)) {
        return false;
    }
    advance(parser);
    return true;
}

/* arguments = name "=" text ("," name "=" text)*, kept as text: they are givens like any other. */
static bool skip_arguments(Parser *parser, Node *name) {
    Lexer *lexer = &parser->lexer;
    const uint32_t start = parser->token.span.end;
    for (int open = 1; lexer->at < lexer->end; lexer->at++) {
        open += (lexer->text[lexer->at] == '(') - (lexer->text[lexer->at] == ')');
        if (open == 0) {
            name->arguments = (Span){start, lexer->at};
            advance(parser);
            advance(parser);
            name->span.end = parser->last_end;
            return true;
        }
    }
    return fault_flaw(parser->flaw, parser->token.span, "this bracket is never closed");
}

/* call = function "(" either ("," either)* ")" */
static Node *parse_call(Parser *parser, Operator op, Token name) {
    const bool outer = parser->lexer.arguments;
    parser->lexer.arguments = true;
    advance(parser);
    Node *node = parse_either(parser);
    unsigned count = 1;
    for (; node != NULL && accept(parser, TOKEN_COMMA); count++) {
        node = add_operator(parser, op, name.span.start, node, parse_either(parser));
    }
    parser->lexer.arguments = outer;
    if (node == NULL || !accept(parser, TOKEN_CLOSE)) {
        return node != NULL ? fail(parser, "a closing bracket is missing") : NULL;
    }
    const bool unary = operator_is_unary(op);
    if (unary ? count != 1 : count < 2 || (op == OP_ROUND && count > 2)) {
        fault_flaw(parser->flaw, name.span, "this function takes %s",
                   unary            ? "one value"
                   : op == OP_ROUND ? "a value and a count of digits"
                                    : "two values or more");
        return NULL;
    }
    node->span.end = unary ? node->span.end : parser->last_end;
    return unary ? add_operator(parser, op, name.span.start, node, node) : node;
}

/* named = call | "given" "(" name ")" | name ("(" arguments ")")? */
static Node *parse_named(Parser *parser) {
    Token name = parser->token;
    const uint32_t start = name.span.start;
    const bool called = lex_peek(&parser->lexer).kind == TOKEN_OPEN;
    for (size_t i = 0; called && i < G_N_ELEMENTS(functions); i++) {
        if (accept_word(parser, functions[i].name)) {
            return parse_call(parser, functions[i].op, name);
        }
    }
    const bool given = called && accept_word(parser, "given");
    if (given) {
        advance(parser);
        name = parser->token;
    }
    if (!accept(parser, TOKEN_WORD) || (given && !accept(parser, TOKEN_CLOSE))) {
        return fail(parser, "given takes one name");
    }
    Node *node = add_node(parser, given ? NODE_GIVEN : NODE_NAME, start, NULL, NULL);
    if (node != NULL) {
        g_autofree char *word = g_strndup(text_of(parser, name), length_of(name));
        node->name = g_intern_string(word);
    }
    return node != NULL && called && !given && !skip_arguments(parser, node) ? NULL : node;
}

/* The value of the current token if it is a label, n/a, yes or no. */
static bool spelled_value(const Parser *parser, Value *value) {
    const bool yes = at_word(parser, "yes") || at_word(parser, "true");
    if (parser->token.kind == TOKEN_LABEL) {
        g_autofree char *label =
            g_strndup(text_of(parser, parser->token) + 1, length_of(parser->token) - 2);
        *value = quantity_label(label);
    } else if (parser->token.kind == TOKEN_NA) {
        *value = quantity_na();
    } else if (yes || at_word(parser, "no") || at_word(parser, "false")) {
        *value = quantity_boolean(yes);
    } else {
        return false;
    }
    return true;
}

/* atom = number | "(" either ")" | label | "n/a" | "yes" | "no" | named */
static Node *parse_atom(Parser *parser) {
    const Token first = parser->token;
    if (first.kind == TOKEN_NUMBER) {
        const Value number = quantity_plain(parser->lexer.number);
        const uint64_t digits = parser->lexer.digits;
        advance(parser);
        Node *node = add_constant(parser, first.span.start, &number);
        if (node != NULL) {
            node->digits = digits;
            node->written = true;
        }
        return node;
    }
    if (accept(parser, TOKEN_OPEN)) {
        Node *node = parse_either(parser);
        if (node == NULL || !accept(parser, TOKEN_CLOSE)) {
            return node != NULL ? fail_unexpected(parser, "a closing bracket is missing") : NULL;
        }
        if (node->kind != NODE_NAME && node->kind != NODE_GIVEN) {
            node->span = (Span){first.span.start, parser->last_end};
        }
        return node;
    }
    Value value;
    if (parser->lexer.names && spelled_value(parser, &value)) {
        advance(parser);
        return add_constant(parser, first.span.start, &value);
    }
    return parser->lexer.names && first.kind == TOKEN_WORD
               ? parse_named(parser)
               : fail_unexpected(parser, "a number is missing here");
}

/* Runs a rule that may come back to itself, within the limit on nesting. */
static Node *nested(Parser *parser, Node *(*rule)(Parser *)) {
    if (parser->depth > PARSE_DEEPEST) {
        return fail(parser, "this is nested too deeply");
    }
    parser->depth++;
    Node *node = rule(parser);
    parser->depth--;
    return node;
}

/* power = atom (superscript | "^" sign? power)? */
static Node *parse_power(Parser *parser) {
    const uint32_t start = parser->token.span.start;
    Node *base = parse_atom(parser);
    const uint32_t raised = parser->token.span.start;
    const Node *exponent = NULL;
    if (base != NULL && parser->token.kind == TOKEN_SUPERSCRIPT) {
        const Value number = quantity_plain(parser->lexer.number);
        advance(parser);
        exponent = add_constant(parser, raised, &number);
    } else if (base != NULL && accept(parser, TOKEN_POWER)) {
        const bool negative = !accept(parser, TOKEN_PLUS) && accept(parser, TOKEN_MINUS);
        exponent = nested(parser, parse_power);
        exponent =
            negative ? add_operator(parser, OP_NEGATE, raised, exponent, exponent) : exponent;
    } else {
        return base;
    }
    return add_operator(parser, OP_POWER, start, base, exponent);
}

/* measure = power multiplier? unit? */
static Node *parse_measure(Parser *parser) {
    Node *node = parse_power(parser);
    Value size;
    if (node == NULL || node->kind == NODE_NAME || parser->token.kind == TOKEN_END) {
        return node;
    }
    if (parse_multiplier(parser, &size)) {
        const bool bare = node->bare;
        node = add_measure(parser, node, &size);
        if (node == NULL) {
            return NULL;
        }
        node->bare = bare;
        node->counted = !rational_is_whole(&size.amount); /* a percentage is its own unit */
    }
    WordKind kind = WORD_UNKNOWN;
    if (!parse_unit_words(parser, &size, &kind)) {
        return NULL;
    }
    if (kind != WORD_UNKNOWN && (node = add_measure(parser, node, &size)) != NULL) {
        node->counted = kind == WORD_COUNT;
    }
    return node;
}

/* signed = ("-" | "+") signed | measure */
static Node *parse_signed(Parser *parser) {
    const Token sign = parser->token;
    if (!accept(parser, TOKEN_MINUS) && !accept(parser, TOKEN_PLUS)) {
        return parse_measure(parser);
    }
    Node *operand = nested(parser, parse_signed);
    if (operand == NULL || sign.kind == TOKEN_PLUS) {
        return operand;
    }
    Node *node = add_operator(parser, OP_NEGATE, sign.span.start, operand, operand);
    if (node != NULL) {
        node->digits = operand->digits;
        node->written = operand->written;
    }
    return node;
}

/* In "300/14 tok/s" the unit belongs to the whole fraction. */
static Node *add_quotient(Parser *parser, uint32_t start, const Node *above, const Node *below,
                          bool bracketed) {
    const Node *number = &parser->tree->nodes[below->left];
    if (above->bare && !bracketed && below->kind == NODE_MEASURE && !below->bare && number->bare) {
        parser->lexer.met |= HABIT_UNIT_BELOW;
        if ((parser->lexer.habits & HABIT_UNIT_BELOW) == 0) {
            return add_measure(parser, add_operator(parser, OP_DIVIDE, start, above, number),
                               &below->value);
        }
    }
    return add_operator(parser, OP_DIVIDE, start, above, below);
}

/* "1.4 x 10^10" is one number of two digits, as "1.4e10" is. */
static Node *add_product(Parser *parser, uint32_t start, const Node *left, const Node *right) {
    const Node *nodes = parser->tree->nodes;
    const Node *power = right->kind == NODE_MEASURE ? &nodes[right->left] : right;
    Node *node = add_operator(parser, OP_MULTIPLY, start, left, right);
    if (node != NULL && left->written && left->bare && power->kind == NODE_OPERATOR &&
        power->op == OP_POWER && nodes[power->left].kind == NODE_CONSTANT &&
        nodes[power->left].digits == 10) {
        node->digits = left->digits;
        node->written = true;
    }
    return node;
}

/* product = signed (("*" | "x" | "/") signed)* "x"? */
static Node *parse_product(Parser *parser) {
    const uint32_t start = parser->token.span.start;
    Node *node = parse_signed(parser);
    while (node != NULL && parser->token.kind != TOKEN_END) {
        const bool divide = accept(parser, TOKEN_SLASH);
        const bool star =
            parser->token.kind == TOKEN_TIMES && *text_of(parser, parser->token) == '*';
        if (!divide && !accept(parser, TOKEN_TIMES) && !accept_word(parser, "x") &&
            !accept_word(parser, "times")) {
            break;
        }
        if (!divide && !star && parser->token.kind == TOKEN_END && node->bare) {
            break; /* 2.5x */
        }
        const Token first = parser->token;
        const Node *right = parse_signed(parser);
        const bool bracketed =
            first.kind == TOKEN_OPEN && parser->lexer.text[parser->last_end - 1] == ')';
        node = right == NULL ? NULL
               : divide      ? add_quotient(parser, start, node, right, bracketed)
                             : add_product(parser, start, node, right);
    }
    return node;
}

/* sum = product (("+" | "-") product)* */
static Node *parse_sum(Parser *parser) {
    const uint32_t start = parser->token.span.start;
    Node *node = parse_product(parser);
    while (node != NULL &&
           (parser->token.kind == TOKEN_PLUS || parser->token.kind == TOKEN_MINUS)) {
        const Operator op = parser->token.kind == TOKEN_PLUS ? OP_ADD : OP_SUBTRACT;
        advance(parser);
        node = add_operator(parser, op, start, node, parse_product(parser));
    }
    return node;
}

/* comparison = "not" comparison | sum (("<" | "<=" | ">" | ">=" | "==" | "!=") sum)? */
static Node *parse_comparison(Parser *parser) {
    const uint32_t start = parser->token.span.start;
    if (accept_word(parser, "not")) {
        const Node *operand = nested(parser, parse_comparison);
        return add_operator(parser, OP_NOT, start, operand, operand);
    }
    Node *node = parse_sum(parser);
    if (node == NULL || parser->token.kind < TOKEN_LESS) {
        return node;
    }
    const Operator op = (Operator)(OP_LESS + (parser->token.kind - TOKEN_LESS));
    advance(parser);
    return add_operator(parser, op, start, node, parse_sum(parser));
}

/* both = comparison ("and" comparison)* */
static Node *parse_both(Parser *parser) {
    const uint32_t start = parser->token.span.start;
    Node *node = parse_comparison(parser);
    while (node != NULL && accept_word(parser, "and")) {
        node = add_operator(parser, OP_AND, start, node, parse_comparison(parser));
    }
    return node;
}

/* either = both ("or" both)*; in an answer, only a sum */
static Node *parse_either(Parser *parser) {
    const uint32_t start = parser->token.span.start;
    Node *node = nested(parser, parser->lexer.names ? parse_both : parse_sum);
    while (node != NULL && parser->lexer.names && accept_word(parser, "or")) {
        node = add_operator(parser, OP_OR, start, node, parse_both(parser));
    }
    return node;
}

static void begin(Parser *parser, const char *text, Span part, Flaw *flaw) {
    parser->lexer.text = text;
    parser->lexer.at = part.start;
    parser->lexer.end = part.end;
    parser->lexer.flaw = flaw;
    parser->flaw = flaw;
    parser->next_b = HABIT_FIRST_B;
    advance(parser);
}

bool parse_text(const char *text, Span part, bool names, unsigned habits, Tree *tree, Flaw *flaw) {
    tree->count = 0;
    tree->met = 0;
    if (part.end - part.start > PARSE_LONGEST_TEXT) {
        return fault_flaw(flaw, part, "this is longer than %d characters", PARSE_LONGEST_TEXT);
    }
    Parser parser = {.lexer = {.names = names, .habits = habits}, .tree = tree};
    begin(&parser, text, part, flaw);
    const Node *root = parse_either(&parser);
    if (root != NULL && parser.token.kind != TOKEN_END) {
        root = fail_unexpected(&parser, parser.token.kind == TOKEN_CLOSE
                                            ? "this bracket was never opened"
                                            : "an operator is missing before this");
    }
    tree->met = parser.lexer.met;
    return root != NULL;
}

bool parse_unit(const char *text, Span part, Value *size, Flaw *flaw) {
    Parser parser = {0};
    begin(&parser, text, part, flaw);
    WordKind kind = WORD_COUNT;
    if (parser.token.kind == TOKEN_PERCENT) {
        parse_multiplier(&parser, size);
    } else if (!parse_unit_words(&parser, size, &kind)) {
        return false;
    }
    return (kind != WORD_UNKNOWN && parser.token.kind == TOKEN_END) ||
           fault_flaw(flaw, part, "this is not a unit");
}
