#include "answers/expression/lex.h"

#include "answers/base/text.h"

#include <string.h>

/* Longer spellings stand before those they start with. */
static const struct {
    const char *text;
    TokenKind kind;
} symbols[] = {
    {"/", TOKEN_SLASH},   {"**", TOKEN_POWER}, {"*", TOKEN_TIMES},     {"(", TOKEN_OPEN},
    {")", TOKEN_CLOSE},   {"+", TOKEN_PLUS},   {"-", TOKEN_MINUS},     {"^", TOKEN_POWER},
    {"%", TOKEN_PERCENT}, {",", TOKEN_COMMA},  {"×", TOKEN_TIMES},     {"·", TOKEN_TIMES},
    {"⋅", TOKEN_TIMES},   {"÷", TOKEN_SLASH},  {"∕", TOKEN_SLASH},     {"−", TOKEN_MINUS},
    {"–", TOKEN_MINUS},   {"[", TOKEN_OPEN},   {"]", TOKEN_CLOSE},     {"<=", TOKEN_AT_MOST},
    {"≤", TOKEN_AT_MOST}, {"<", TOKEN_LESS},   {">=", TOKEN_AT_LEAST}, {"≥", TOKEN_AT_LEAST},
    {">", TOKEN_GREATER}, {"==", TOKEN_EQUAL}, {"!=", TOKEN_UNEQUAL},  {"$", TOKEN_DOLLAR},
};

static const char *const superscripts[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

static char peek(const Lexer *lexer, uint32_t at) {
    return *(at < lexer->end ? &lexer->text[at] : "");
}

static bool digit_at(const Lexer *lexer, uint32_t at) {
    return g_ascii_isdigit(peek(lexer, at));
}

static inline bool take(Lexer *lexer, const char *text) {
    if (peek(lexer, lexer->at) != text[0]) {
        return false;
    }
    uint32_t length = 1;
    for (; text[length] != '\0'; length++) {
        if (peek(lexer, lexer->at + length) != text[length]) {
            return false;
        }
    }
    lexer->at += length;
    return true;
}

static uint32_t count_digits(const Lexer *lexer, uint32_t at) {
    uint32_t count = 0;
    while (digit_at(lexer, at + count)) {
        count++;
    }
    return count;
}

/* The digits of a number, gathered in a machine word for as long as they fit one. */
typedef struct {
    uint64_t small;
    bool overflowed;
    Rational large;
} Digits;

static void take_large_digits(Lexer *lexer, Digits *digits) {
    for (; digit_at(lexer, lexer->at); lexer->at++) {
        const Rational last = rational_of((uint64_t)(lexer->text[lexer->at] - '0'), 1);
        const Rational head = digits->overflowed ? digits->large : rational_of(digits->small, 1);
        digits->large = rational_scale(&head, 10, 1);
        digits->large = rational_add(&digits->large, &last);
        digits->overflowed = true;
    }
}

static inline void take_digits(Lexer *lexer, Digits *digits) {
    uint32_t at = lexer->at;
    uint64_t small = digits->small;
    for (; small < UINT64_MAX / 100 && digit_at(lexer, at); at++) {
        small = small * 10 + (uint64_t)(lexer->text[at] - '0');
    }
    lexer->at = at;
    digits->small = small;
    if (small >= UINT64_MAX / 100) {
        take_large_digits(lexer, digits);
    }
}

/* The length of a mark at the cursor that stands before exactly three digits, or 0. */
static uint32_t group_mark(const Lexer *lexer, char thousands) {
    const char c = peek(lexer, lexer->at);
    if (c == '\0' || c == '\n' || c == '\r') {
        return 0;
    }
    const bool single = c == thousands || c == '\'' || c == '_';
    const uint32_t length = single ? 1 : (uint32_t)text_space(lexer->text + lexer->at);
    return length > 0 && count_digits(lexer, lexer->at + length) == 3 ? length : 0;
}

/* exponent = ("e" | "E") sign? digits */
static long take_exponent(Lexer *lexer) {
    enum { BEYOND_ANY_NUMBER = 100000 };
    const uint32_t start = lexer->at;
    if (!take(lexer, "e") && !take(lexer, "E")) {
        return 0;
    }
    const bool negative = !take(lexer, "+") && (take(lexer, "-") || take(lexer, "−"));
    if (!digit_at(lexer, lexer->at)) {
        lexer->at = start;
    }
    long exponent = 0;
    for (; digit_at(lexer, lexer->at); lexer->at++) {
        exponent = MIN(exponent * 10 + lexer->text[lexer->at] - '0', BEYOND_ANY_NUMBER);
    }
    return negative ? -exponent : exponent;
}

static TokenKind refuse(Lexer *lexer, uint32_t start, const char *message) {
    error_set(lexer->error, (Span){start, lexer->at}, "%s", message);
    return TOKEN_ERROR;
}

/* True at the start of a sum, or after a sign for times or over. */
static bool is_at_factor(const Lexer *lexer, uint32_t at) {
    while (at > lexer->start && lexer->text[at - 1] == ' ') {
        at--;
    }
    return at == lexer->start || strchr("xX*/(", lexer->text[at - 1]) != NULL ||
           (guchar)lexer->text[at - 1] >= 0x80;
}

/* Reads the whole number at `start` again as the power that it may have been: 109 as 10⁹, 10-3 as
 * 10⁻³ and 230 as 2³⁰. */
static void take_lost_power(Lexer *lexer, uint32_t start) {
    const char *text = lexer->text + start;
    const uint32_t length = lexer->at - start;
    const bool is_ten = length >= 2 && text[0] == '1' && text[1] == '0';
    const bool is_negative = is_ten && length == 2 && peek(lexer, lexer->at) == '-';
    const uint32_t first = is_ten ? 2 + is_negative : 1;
    const uint32_t count = count_digits(lexer, start + first);
    const bool is_two = length == 3 && text[0] == '2' && text[1] <= '5' && text[2] == '0';
    if (!(is_ten || is_two) || count < 1 || count > 2 || text[first] == '0' ||
        first + count < length || lexer->syntax.names || !is_at_factor(lexer, start) ||
        !lex_meets(lexer, NOTATION_LOST_POWER)) {
        return;
    }
    const long exponent =
        count == 1 ? text[first] - '0' : (text[first] - '0') * 10 + text[first + 1] - '0';
    const Rational one = rational_of(1, 1);
    lexer->number = is_ten ? rational_shift(&one, is_negative ? -exponent : exponent)
                           : rational_of(UINT64_C(1) << exponent, 1);
    lexer->at = start + first + count;
}

/* number = digits (group_mark digits)* (decimal_mark digits)? exponent? */
static TokenKind take_number(Lexer *lexer) {
    const uint32_t start = lexer->at;
    const char thousands = (lexer->syntax.notations & NOTATION_DECIMAL_COMMA) != 0 ? '.' : ',';
    Digits digits;
    digits.small = 0;
    digits.overflowed = false;
    bool grouped_by_mark = false;
    take_digits(lexer, &digits);
    const bool may_group = lexer->at - start <= 3 && lexer->text[start] > '0';
    for (uint32_t mark = 0; may_group && (mark = group_mark(lexer, thousands)) > 0;) {
        grouped_by_mark |= lexer->text[lexer->at] == thousands;
        lexer->at += mark;
        take_digits(lexer, &digits);
    }
    if (grouped_by_mark && lexer->arguments) {
        return refuse(lexer, start, "one number or two? Drop the comma, or put a space after it");
    }
    const char mark = peek(lexer, lexer->at);
    long decimals = 0;
    if ((mark == '.' || (mark == ',' && !lexer->arguments)) &&
        !(mark == thousands && grouped_by_mark) && digit_at(lexer, lexer->at + 1)) {
        const uint32_t first = ++lexer->at;
        take_digits(lexer, &digits);
        decimals = lexer->at - first;
    } else if (mark == '.' && !digit_at(lexer, lexer->at + 1)) {
        lexer->at++; /* 14. GB */
    }
    lexer->met |= grouped_by_mark || decimals == 3 ? NOTATION_DECIMAL_COMMA : 0U;
    const char next = peek(lexer, lexer->at);
    if ((next == '.' || (next == ',' && !lexer->arguments)) && digit_at(lexer, lexer->at + 1)) {
        lexer->at += 1 + count_digits(lexer, lexer->at + 1);
        lexer->met |= NOTATION_DECIMAL_COMMA;
        return refuse(lexer, start, "the commas and points in this number do not make one number");
    }
    lexer->number = rational_of(digits.small, 1);
    if (digits.overflowed) {
        lexer->number = digits.large;
    }
    rational_shift_by(&lexer->number, take_exponent(lexer) - decimals);
    if (lexer->text[start] == '1' || lexer->text[start] == '2') {
        take_lost_power(lexer, start);
    }
    /* A whole number's last zeros need not count, but two digits must be left. */
    while (decimals == 0 && digits.small >= 100 && digits.small % 10 == 0) {
        digits.small /= 10;
    }
    lexer->digits = digits.small >= 10 && !digits.overflowed ? digits.small : 0;
    return rational_is_valid(&lexer->number)
               ? TOKEN_NUMBER
               : refuse(lexer, start, "this number is too large or has too many digits");
}

static bool take_superscript(Lexer *lexer) {
    const uint32_t start = lexer->at;
    const bool negative = take(lexer, "⁻");
    const uint32_t first = lexer->at;
    uint64_t value = 0;
    for (uint64_t digit = 0; digit < G_N_ELEMENTS(superscripts);) {
        const bool found = take(lexer, superscripts[digit]);
        value = found ? MIN(value * 10 + digit, UINT32_MAX) : value;
        digit = found ? 0 : digit + 1;
    }
    if (lexer->at == first) {
        lexer->at = start;
        return false;
    }
    const Rational number = rational_of(value, 1);
    lexer->number = negative ? rational_negate(&number) : number;
    return true;
}

/* Whether a word that starts at `start` has the character at `at`. */
static inline bool word_goes_on(const Lexer *lexer, uint32_t start, uint32_t at) {
    const char c = peek(lexer, at);
    if (g_ascii_isdigit(c)) {
        return lexer->syntax.names && (at > start + 1 || lexer->text[start] != 'x'); /* not 7x2 */
    }
    const bool is_times = (c == 'x' || c == 'X') && at > start && !lexer->syntax.names &&
                          digit_at(lexer, at + 1); /* 7GBx2 */
    return !is_times && (g_ascii_isalpha(c) || c == '_');
}

static bool take_word(Lexer *lexer) {
    const uint32_t start = lexer->at;
    if (!g_ascii_isalpha(peek(lexer, start)) && !take(lexer, "µ") && !take(lexer, "μ")) {
        return false;
    }
    uint32_t at = lexer->at;
    while (word_goes_on(lexer, start, at)) {
        at++;
    }
    lexer->at = at;
    return true;
}

static bool is_name(const Lexer *lexer, const char *text, size_t length) {
    g_autofree char *word = g_strndup(text, length);
    for (size_t i = 0; i < G_N_ELEMENTS(lexer->syntax.scope); i++) {
        if (lexer->syntax.scope[i] != NULL &&
            g_hash_table_contains(lexer->syntax.scope[i], text_intern(word))) {
            return true;
        }
    }
    return false;
}

bool lex_is_name(const Lexer *lexer, Token token) {
    return is_name(lexer, lex_text(lexer, token), token_length(token));
}

bool lex_at_factor(const Lexer *lexer) {
    const Token token = lexer->token;
    if (!lexer->syntax.products || lexer->syntax.scope[1] == NULL || token.kind != TOKEN_WORD ||
        !token.attached || token_length(token) > 1) {
        return false;
    }
    return g_hash_table_contains(lexer->syntax.scope[1],
                                 text_intern((const char[]){*lex_text(lexer, token), '\0'}));
}

/* The longest symbol that `text` starts with, in its own letter case or else in any; or NULL. */
static const char *symbol_at(const Lexer *lexer, const char *text, size_t room) {
    const char *best = NULL;
    size_t highest = 0;
    for (const char *const *symbol = lexer->syntax.symbols; *symbol != NULL; symbol++) {
        const size_t length = strlen(*symbol);
        const size_t merit = length <= room && g_ascii_strncasecmp(text, *symbol, length) == 0
                                 ? 2 * length + (strncmp(text, *symbol, length) == 0)
                                 : 0;
        best = merit > highest ? *symbol : best;
        highest = MAX(merit, highest);
    }
    return best;
}

const char *lex_symbol(const Lexer *lexer, Token token) {
    return symbol_at(lexer, lex_text(lexer, token), token_length(token));
}

/* Takes the first symbol of a word that is made of symbols alone, such as "BDF". */
static bool take_symbol(Lexer *lexer) {
    const char *word = lexer->text + lexer->at;
    const size_t length = MIN(text_name_length(word), lexer->end - lexer->at);
    const char *first = symbol_at(lexer, word, length);
    size_t taken = 0;
    for (const char *symbol = first; symbol != NULL;
         symbol = symbol_at(lexer, word + taken, length - taken)) {
        taken += strlen(symbol);
    }
    if (first == NULL || taken < length ||
        (strncmp(word, first, length) != 0 && is_name(lexer, word, length))) {
        return false;
    }
    lexer->at += (uint32_t)strlen(first);
    return true;
}

static inline bool at_number(const Lexer *lexer) {
    return digit_at(lexer, lexer->at) ||
           (peek(lexer, lexer->at) == '.' && digit_at(lexer, lexer->at + 1));
}

/* Anything but a number. */
static TokenKind take_other(Lexer *lexer) {
    const uint32_t start = lexer->at;
    if (start >= lexer->end) {
        return TOKEN_END;
    }
    if (lexer->syntax.names && !g_ascii_isalnum(peek(lexer, start + 3)) && take(lexer, "n/a")) {
        return TOKEN_NA;
    }
    if (lexer->syntax.symbols != NULL && take_symbol(lexer)) {
        return TOKEN_SYMBOL;
    }
    if (take_word(lexer)) {
        return TOKEN_WORD;
    }
    if (take(lexer, "+-")) {
        return refuse(lexer, start, "give one number, without a margin");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
        if (take(lexer, symbols[i].text)) {
            return symbols[i].kind;
        }
    }
    const char first = lexer->text[start];
    if (lexer->syntax.names && (first == '"' || first == '\'')) {
        const char *close = memchr(lexer->text + start + 1, first, lexer->end - start - 1);
        lexer->at = close != NULL ? (uint32_t)(close - lexer->text) + 1 : lexer->end;
        return close != NULL ? TOKEN_LABEL : refuse(lexer, start, "this quote is never closed");
    }
    if (take_superscript(lexer)) {
        return TOKEN_SUPERSCRIPT;
    }
    do {
        lexer->at++;
    } while (((guchar)peek(lexer, lexer->at) & 0xC0) == 0x80);
    return refuse(lexer, start,
                  first == '=' ? "'=' is not arithmetic; to compare, write '=='"
                               : "this character is not part of a number or of arithmetic");
}

/* Starts a token after any spaces. */
static inline void start_token(Lexer *lexer) {
    const uint32_t before = lexer->at;
    uint32_t at = before;
    for (size_t space = 0; at < lexer->end && (space = text_space(lexer->text + at)) > 0;) {
        at += (uint32_t)space;
    }
    lexer->token.span.start = lexer->at = at;
    lexer->token.attached = at == before;
}

void lex_advance(Lexer *lexer) {
    lexer->last_end = lexer->token.span.end;
    start_token(lexer);
    if (lexer->at >= lexer->end) {
        lexer->token.kind = TOKEN_END;
    } else {
        lexer->token.kind = at_number(lexer) ? take_number(lexer) : take_other(lexer);
    }
    lexer->token.span.end = lexer->at;
}

void lex_begin(Lexer *lexer, const char *text, Span part, const Syntax *syntax,
               ExpressionError *error) {
    lexer->text = text;
    lexer->start = lexer->at = part.start;
    lexer->end = part.end;
    lexer->syntax = *syntax;
    lexer->arguments = false;
    lexer->met = 0;
    lexer->next_b = NOTATION_FIRST_B;
    lexer->error = error;
    lexer->token.span.end = 0;
    lexer->number = rational_of(0, 1);
    lexer->digits = 0;
    lex_advance(lexer);
}

Token lex_peek(const Lexer *lexer) {
    Lexer ahead;
    memcpy(&ahead, lexer, offsetof(Lexer, token)); /* the rest is only written */
    start_token(&ahead);
    const TokenKind kind = at_number(&ahead) ? TOKEN_NUMBER : take_other(&ahead);
    return (Token){kind, {ahead.token.span.start, ahead.at}, ahead.token.attached};
}
