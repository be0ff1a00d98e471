#include "answers/passage/numbers.h"

#include "answers/passage/rewriter.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *text_of(const Passage *passage, unsigned at) {
    return passage_text(passage, &passage->words[at]);
}

static bool is_digits(const Passage *passage, unsigned at) {
    return at < passage->word_count && passage->words[at].kind == WORD_DIGITS;
}

/* True for the 3 of "3rd" and the 2 of "step 2:" or "see 2b". */
static bool is_ordinal(const Passage *passage, unsigned at) {
    const Word *word = &passage->words[at];
    const bool has_next = at + 1 < passage->word_count;
    if (has_next && word[1].attached && word_is(&word[1], ROLE(ORDINAL))) {
        return true;
    }
    const bool after_heading =
        at > 0 && word_is(&word[-1], ROLE(HEADING)) &&
        (at == 1 || !word_is(&word[-2], ROLE(PREPOSITION) | ROLE(EACH) | ROLE(OPERATOR)));
    const bool has_letter = has_next && word[1].attached && word_length(&word[1]) == 1 &&
                            strchr("abcdef", *text_of(passage, at + 1)) != NULL;
    return after_heading && word_length(word) == 1 &&
           (!has_next || has_letter || word_is(&word[1], ROLE(COLON) | PASSAGE_PUNCTUATION));
}

static bool may_start_number(const Passage *passage, unsigned at) {
    const Word *word = &passage->words[at];
    if (word->kind == WORD_DIGITS) {
        return !word->in_name && !is_ordinal(passage, at);
    }
    if (word->kind != WORD_SYMBOL || at + 1 == passage->word_count) {
        return false;
    }
    const char *text = text_of(passage, at);
    if (*text == '$') {
        return is_digits(passage, at + 1);
    }
    if (*text == '(') {
        return is_digits(passage, at + 1) || *text_of(passage, at + 1) == '(';
    }
    const bool is_sign =
        *text == '.' || *text == '-' || word->hash == words_add_to_hash(WORDS_EMPTY_HASH, u'−');
    const bool ends_a_word = word->attached && !word_is(&word[-1], ROLE(EQUALS) | ROLE(OPEN) |
                                                                       ROLE(FILLER) | ROLE(STOP));
    const bool before_number =
        is_digits(passage, at + 1) || (*text != '.' && *text_of(passage, at + 1) == '(');
    return is_sign && !ends_a_word && !word->in_phrase && before_number && word[1].attached;
}

/* True for the second word of "8 H100s" or "2 B200", which does not start with hours or bytes. */
static bool is_name_of_a_card(const Passage *passage, unsigned at) {
    const char *text = text_of(passage, at);
    return passage->words[at].in_name && !passage->words[at].attached && g_ascii_isalpha(text[0]) &&
           g_ascii_tolower(text[0]) != 'x' && g_ascii_isdigit(text[1]) &&
           passage->syntax.symbols == NULL;
}

/* True for a full stop, "=", or a word such as "is", "so" or "and". */
static bool ends_any_sum(const Passage *passage, unsigned at) {
    const Word *word = &passage->words[at];
    const bool starts_decimals =
        *text_of(passage, at) == '.' && is_digits(passage, at + 1) && word[1].attached;
    const bool is_other_word =
        word->kind == WORD_LETTERS && word_is(word, ROLE(IS) | ROLE(CONCLUDES) | ROLE(JOINS));
    return is_other_word || is_name_of_a_card(passage, at) ||
           (word_is(word, ROLE(STOP) | ROLE(EQUALS)) && !starts_decimals);
}

/* The furthest that a sum which starts at `at` can reach. `*beyond` keeps the word that stopped the
 * last search, so that no word is looked at twice. */
static uint32_t furthest_end(const Passage *passage, unsigned at, unsigned *beyond) {
    const uint32_t most = passage->words[at].span.start + PARSE_LONGEST_TEXT;
    for (*beyond = MAX(*beyond, at + 1); *beyond < passage->word_count; ++*beyond) {
        const Word *word = &passage->words[*beyond];
        if (word->span.end > most || ends_any_sum(passage, *beyond)) {
            return word[-1].span.end;
        }
    }
    return (uint32_t)passage->text->len;
}

/* Where the bracket that `span` starts with is closed; the span's end if it is not. */
static uint32_t closing_bracket(const char *text, Span span) {
    int open = 0;
    for (uint32_t at = span.start; at < span.end; at++) {
        open += (text[at] == '(') - (text[at] == ')');
        if (open == 0) {
            return at;
        }
    }
    return span.end;
}

/* True for "(14 GB)", whose brackets are punctuation, but not for "(300/14) * 8". */
static bool is_only_bracketed(const char *text, Span span) {
    return closing_bracket(text, span) + 1 == span.end && text[span.start + 1] != '(';
}

/* Whether `start` is a bracket that was still open where an earlier sum could not be parsed. It
 * would fail there again, and trying each of a thousand would be slow. */
static bool is_bound_to_fail(const char *text, uint32_t start, uint32_t failed_at) {
    return text[start] == '(' && start + 1 < failed_at &&
           closing_bracket(text, (Span){start, failed_at}) == failed_at;
}

static bool add_terms(Passage *passage, const Tree *tree) {
    for (const Node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        if (node->kind != NODE_CONSTANT) {
            continue;
        }
        if (passage->term_count == PASSAGE_MOST_NUMBERS) {
            return false;
        }
        passage->terms[passage->term_count++] =
            (Term){rational_estimate(&node->value.amount), node->span, passage->number_count};
    }
    return true;
}

static void describe(Number *number, const Figure *figure) {
    number->value = rational_estimate(&figure->value.amount);
    number->dimension = figure->value.dimension;
    number->has_dimension = !dimension_is_none(number->dimension);
    number->has_unit = figure->counted || !quantity_is_plain(&figure->value);
    number->written = figure->written;
    number->slack = figure->digits != 0 ? 0.5 / (double)figure->digits : 0;
    number->typed = number->value / rational_estimate(&figure->unit);
    number->is_whole = number->typed == floor(number->typed);
}

/* Parses and computes the sum at the start of `number->span`, and narrows the span to it. */
static void read_sum(const char *text, Number *number, const Syntax *syntax, Tree *tree) {
    Figure figure;
    ExpressionError error;
    bool parsed = parse_prefix(text, &number->span, syntax, tree, &error);
    /* What "16 bits" is worth depends on a "/ 8" in its sum, and not on one in the words after. */
    if (parsed && (tree->met & NOTATION_B_IS_BYTES) != 0) {
        parsed = parse_text(text, number->span, syntax, tree, &error);
    }
    number->broken = !parsed || !figure_of_tree(tree, &figure, &error);
    if (!number->broken) {
        describe(number, &figure);
        number->may_be_rate = (tree->met & NOTATION_OTHER_FLOPS) != 0;
        return;
    }
    if (!parsed) {
        tree->count = 0;
        return;
    }
    /* In "21 tok/s - 14 GB at 300 GB/s" the dash is punctuation. */
    const char *dash =
        g_strstr_len(text + number->span.start, number->span.end - number->span.start, " - ");
    if (dash != NULL && !figure.is_range) {
        number->span.end = (uint32_t)(dash - text);
        read_sum(text, number, syntax, tree);
    }
}

bool numbers_find(Passage *passage) {
    const char *text = passage->text->str;
    Node nodes[PARSE_MOST_NODES];
    Tree tree = {.nodes = nodes};
    unsigned beyond = 0;
    uint32_t failed_at = 0;
    for (unsigned at = 0; at < passage->word_count; at++) {
        if (!may_start_number(passage, at) ||
            is_bound_to_fail(text, passage->words[at].span.start, failed_at)) {
            continue;
        }
        Number number = {
            .span = {passage->words[at].span.start, furthest_end(passage, at, &beyond)},
            .first = at};
        read_sum(text, &number, &passage->syntax, &tree);
        if (text[number.span.start] == '(' &&
            (number.broken || is_only_bracketed(text, number.span))) {
            failed_at = tree.count == 0 ? MAX(failed_at, number.span.end) : failed_at;
            continue;
        }
        if (passage->number_count == PASSAGE_MOST_NUMBERS || !add_terms(passage, &tree)) {
            return false;
        }
        number.tree = tree;
        number.tree.nodes = g_memdup2(nodes, tree.count * sizeof(Node));
        number.spelled = strncmp(text + passage->words[at].span.end, SPELLING_WAS_WORDS,
                                 strlen(SPELLING_WAS_WORDS)) == 0;
        do {
            passage->words[at++].number = (int)passage->number_count;
        } while (at < passage->word_count && passage->words[at].span.start < number.span.end);
        number.end = at--;
        passage->numbers[passage->number_count++] = number;
    }
    return true;
}

static bool is_up_to(const char *digits, unsigned long most) {
    const unsigned long value = strtoul(digits, NULL, 10);
    return value >= 1 && value <= most && strspn(digits, G_CSET_DIGITS) <= 2;
}

/* date = year mark month mark day | day mark month mark year | month mark day mark year */
static bool is_numeric_date(const char *text) {
    char parts[3][5];
    int length = 0;
    text += strspn(text, " \t\n\v\f\r");
    const char *mark = text + strspn(text, G_CSET_DIGITS);
    const bool has_second_mark =
        mark > text && *mark != '\0' && mark[1 + strspn(mark + 1, G_CSET_DIGITS)] == *mark;
    if (!has_second_mark || sscanf(text, "%4[0-9]%*1[-/.]%4[0-9]%*1[-/.]%4[0-9]%n", parts[0],
                                   parts[1], parts[2], &length) != 3) {
        return false;
    }
    const bool ends = text[length + (int)strspn(text + length, " T:.ZAPM" G_CSET_DIGITS)] == '\0';
    const bool year_first =
        strlen(parts[0]) == 4 && is_up_to(parts[1], 12) && is_up_to(parts[2], 31);
    const bool year_last = strlen(parts[2]) % 2 == 0 && is_up_to(parts[0], 31) &&
                           is_up_to(parts[1], is_up_to(parts[0], 12) ? 31 : 12);
    return ends && (year_first || year_last);
}

/* True for "14-Feb" and "March 3". */
static bool has_only_months(const Passage *passage) {
    bool has_month = false;
    for (unsigned i = 0; i < passage->word_count; i++) {
        const Word *word = &passage->words[i];
        if (word->kind == WORD_LETTERS && !word_is(word, ROLE(MONTH))) {
            return false;
        }
        has_month |= word_is(word, ROLE(MONTH));
    }
    return has_month;
}

bool numbers_are_a_date(const Passage *passage) {
    return has_only_months(passage) ||
           (passage->term_count != 1 && is_numeric_date(passage->text->str));
}
