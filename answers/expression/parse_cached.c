#include "answers/expression/parse_cached.h"

#include <string.h>

enum { SLOTS = 64, LONGEST_ENDING = 24, MOST_NODES = 2 };

/* What stood after a number, such as the " tok/s" of "21.4 tok/s", and the tree that came of
 * both. */
typedef struct {
    char text[LONGEST_ENDING];
    uint32_t length;
    unsigned notations;
    uint32_t taken; /* its length without the spaces at its end */
    unsigned met;
    uint16_t count; /* of nodes; 0 while the slot is empty */
    Node nodes[MOST_NODES];
} Ending;

static _Thread_local Ending endings[SLOTS];

/* Whether an ending means the same in every drill and question that has this syntax. */
static bool is_general(const Syntax *syntax) {
    return !syntax->names && !syntax->products && syntax->symbols == NULL &&
           (syntax->units == NULL || syntax->units->words->len == 0);
}

static Ending *slot_for(const char *text, uint32_t length, unsigned notations) {
    unsigned hash = notations;
    for (uint32_t i = 0; i < length; i++) {
        hash = hash * 37 + (guchar)text[i];
    }
    return &endings[hash % SLOTS];
}

/* The ending's tree, with the number that the lexer has at hand. */
static void recall(const Ending *ending, const Lexer *lexer, Tree *tree) {
    const Span number = lexer->token.span;
    tree->count = ending->count;
    tree->met = ending->met | lexer->met;
    for (uint16_t i = 0; i < ending->count; i++) {
        tree->nodes[i] = ending->nodes[i];
        tree->nodes[i].digits = lexer->digits;
        tree->nodes[i].span = (Span){number.start, number.end + (i > 0 ? ending->taken : 0)};
    }
    tree->nodes[0].value.amount = lexer->number;
}

static void keep(Ending *ending, const Lexer *lexer, const Tree *tree) {
    const uint32_t start = lexer->token.span.end;
    ending->length = lexer->end - start;
    memcpy(ending->text, lexer->text + start, ending->length);
    ending->notations = lexer->syntax.notations;
    ending->taken = tree->nodes[tree->count - 1].span.end - start;
    ending->met = tree->met;
    ending->count = tree->count;
    memcpy(ending->nodes, tree->nodes, tree->count * sizeof(Node));
}

bool parse_cached(const char *text, Span part, const Syntax *syntax, Tree *tree,
                  ExpressionError *error) {
    if (!is_general(syntax) || part.end - part.start > PARSE_LONGEST_TEXT) {
        return parse_text(text, part, syntax, tree, error);
    }
    Lexer lexer;
    lex_begin(&lexer, text, part, syntax, error);
    const char *rest = text + lexer.token.span.end;
    const uint32_t length = part.end - lexer.token.span.end;
    if (lexer.token.kind != TOKEN_NUMBER || length > LONGEST_ENDING) {
        return parse_text(text, part, syntax, tree, error);
    }
    Ending *ending = slot_for(rest, length, syntax->notations);
    if (ending->count > 0 && ending->length == length && ending->notations == syntax->notations &&
        memcmp(ending->text, rest, length) == 0) {
        recall(ending, &lexer, tree);
        return true;
    }
    const bool parsed = parse_text(text, part, syntax, tree, error);
    /* If the number met a notation, there is no telling whether the ending did too. */
    if (parsed && tree->count <= MOST_NODES && lexer.met == 0) {
        keep(ending, &lexer, tree);
    }
    return parsed;
}
