#include "answers/read/candidates.h"

#include "answers/passage/clauses.h"
#include "answers/passage/vocabulary.h"

#include <math.h>
#include <string.h>

enum { MOST_WORDS_TO_UNIT = 3, MOST_WORDS_TO_OPERAND = 8, MOST_WORDS_TO_RESULT = 12 };

typedef struct {
    const Passage *passage;
    const Context *context;
    Candidate *list;
    size_t count;
} Finder;

bool candidates_are_near(double a, double b) {
    const double rounding = 0.006;
    return fabs(a - b) <= rounding * MAX(fabs(a), fabs(b));
}

/* True for a word that is no part of a number. */
static bool is_free_word(const Passage *passage, unsigned at) {
    return at < passage->word_count && passage->words[at].number < 0;
}

/* Goes back from `first` to the start of the clause or to the number before, whichever is
 * nearer. */
static unsigned start_of_label(const Passage *passage, const Clause *clause, unsigned first) {
    while (first > clause->first && is_free_word(passage, first - 1)) {
        first--;
    }
    return first;
}

static Roles lead_of(const Passage *passage, unsigned first) {
    const Roles passed_over = PASSAGE_IDLE | ROLE(TOTAL) | ROLE(EACH) | ROLE(OPEN);
    Roles lead = 0;
    for (unsigned at = first; at-- > 0 && is_free_word(passage, at);) {
        const Word *word = &passage->words[at];
        /* In "the power of two below that is 8192", "below" says nothing of the 8192. */
        const bool after_verb = (lead & (ROLE(IS) | ROLE(COLON))) != 0;
        lead |= word->roles & ~(after_verb ? ROLE(COMPARES) | ROLE(PREPOSITION) : 0);
        if (!word_is(word, passed_over) || word_is(word, ROLE(PAUSE))) {
            break;
        }
    }
    return lead;
}

static bool is_in(GHashTable *set, const Finder *finder, const Word *word) {
    return g_hash_table_contains(set, context_stem(finder->passage->text->str, word));
}

/* True for the last word of "25 cars per hour" or "25 an hour", which is not what the 25 is in. */
static bool is_below_the_line(const Passage *passage, unsigned at) {
    const Word *before = at > 0 ? &passage->words[at - 1] : NULL;
    return before != NULL && before->hash != words_hash("in") &&
           phrases_find(vocabulary_get()->rate_links, before) != NULL;
}

/* Finds the unit of "14 (GB)", "13.04 in GiB" or "in GiB it is 13.04". */
static Span unit_stated_apart(const Finder *finder, const Candidate *candidate) {
    const Passage *passage = finder->passage;
    const unsigned end = MIN(candidate->end + MOST_WORDS_TO_UNIT, passage->word_count);
    for (unsigned at = start_of_label(passage, candidate->clause, candidate->first); at < end;
         at++) {
        const Word *word = &passage->words[at];
        Value size;
        ExpressionError error;
        if (at >= candidate->end &&
            (word->number >= 0 || word_is(word, ROLE(STOP) | ROLE(PAUSE)))) {
            break;
        }
        if (word->number >= 0 || word->kind != WORD_LETTERS || word->roles != 0 ||
            word_length(word) < 2 || is_below_the_line(passage, at)) {
            continue;
        }
        const bool is_rate =
            at + 2 < passage->word_count && passage->text->str[word[1].span.start] == '/';
        const Span span = {word->span.start, word[is_rate ? 2 : 0].span.end};
        const bool is_label =
            at < candidate->first && (at == 0 || !word_is(&word[-1], ROLE(PREPOSITION)));
        if (parse_unit_text(passage->text->str, span, passage->syntax.units, &size, &error) &&
            !quantity_is_plain(&size) && (!is_label || size.prefix != 0)) {
            return span;
        }
    }
    return (Span){0, 0};
}

static Suits suits_of(const Finder *finder, const Candidate *candidate) {
    const Context *context = finder->context;
    const Number *number = candidate->number;
    if (number->broken || context->ignores_units) {
        return SUITS_BARE;
    }
    if (!dimension_is_none(number->dimension)) {
        return dimension_equal(number->dimension, context->unit.size.dimension) ? SUITS_UNIT
                                                                                : SUITS_NOT;
    }
    const bool asks_count = quantity_is_plain(&context->unit.size);
    const Word *last = &finder->passage->words[number->end - 1];
    if (last->kind == WORD_SYMBOL && number->has_unit) { /* percent */
        const bool may_ask_share =
            asks_count && g_strcmp0(context->unit.text, "tok") != 0 && !context->is_whole;
        return may_ask_share ? SUITS_BARE : SUITS_NOT;
    }
    const bool asks_tokens =
        context->unit.text != NULL && g_str_has_prefix(context->unit.text, "tok");
    if (number->has_unit && (asks_count || asks_tokens) &&
        is_in(context->asked_words, finder, last)) {
        return SUITS_UNIT;
    }
    if (number->has_unit) {
        return asks_count && context->unit.text == NULL ? SUITS_BARE : SUITS_NOT;
    }
    if (candidate->noun == NULL || candidate->unit.end != 0) {
        return SUITS_BARE;
    }
    /* "32 layers" may be the count that is asked for, but "32-layer" describes something else. */
    return asks_count && !candidate->noun->hyphenated ? SUITS_BARE : SUITS_NOT;
}

/* "14 GB", "14" and "14e9" all restate a given of 14 GB. */
static bool restates(const Number *number, const KnownFigure *given) {
    const bool is_bare = dimension_is_none(number->dimension);
    if (!is_bare && !dimension_equal(number->dimension, given->value.dimension)) {
        return false;
    }
    return (is_bare && candidates_are_near(number->value, given->shown)) ||
           candidates_are_near(number->value, rational_estimate(&given->value.amount));
}

/* The given that a number restates, or NULL. One of the kind that is asked for is preferred. */
static const KnownFigure *find_given(const Context *context, const Number *number) {
    const KnownFigure *found = NULL;
    for (guint i = 0; number->written && i < context->givens->len; i++) {
        const KnownFigure *given = &g_array_index(context->givens, KnownFigure, i);
        if (restates(number, given) && (found == NULL || given->is_asked_kind)) {
            found = given;
        }
    }
    return found;
}

/* Reads the words that belong to a number: those of its clause, as far as the numbers beside it. */
static void read_label(const Finder *finder, Candidate *candidate) {
    const Passage *passage = finder->passage;
    const Context *context = finder->context;
    const Candidate *head = candidate;
    while (head->source != NULL && head->source->clause == candidate->clause) {
        head = head->source;
    }
    for (unsigned at = start_of_label(passage, candidate->clause, head->first);
         at < candidate->clause->end && (at < candidate->end || is_free_word(passage, at)); at++) {
        const Word *word = &passage->words[at];
        if (word->number < 0 || at >= candidate->first) {
            candidate->scope |= word->roles & (ROLE(EACH) | ROLE(TOTAL));
        }
        if (word->number < 0 && word->kind == WORD_LETTERS && !word_is(word, ROLE(PREPOSITION))) {
            const bool is_asked = is_in(context->asked_words, finder, word);
            const bool is_step = is_in(context->step_words, finder, word);
            candidate->names_asked |= is_asked && !is_step;
            candidate->names_other |=
                word->in_name ? !is_in(context->names, finder, word) : is_step && !is_asked;
        }
    }
    candidate->names_other &= !candidate->names_asked;
}

static bool is_headline(const Passage *passage, const Candidate *candidate) {
    const Roles may_precede = PASSAGE_IDLE | PASSAGE_PUNCTUATION | ROLE(ANSWER) | ROLE(EQUALS) |
                              ROLE(TOTAL) | ROLE(CONCLUDES) | ROLE(ALTERNATIVE);
    for (unsigned at = 0; at < candidate->first; at++) {
        if (!is_free_word(passage, at) || !word_is(&passage->words[at], may_precede)) {
            return false;
        }
    }
    const Roles may_follow = (PASSAGE_IDLE | ROLE(EACH) | ROLE(TOTAL)) & ~ROLE(IS);
    for (unsigned at = candidate->end; at < candidate->clause->end; at++) {
        if (!is_free_word(passage, at) || !word_is(&passage->words[at], may_follow)) {
            return false;
        }
    }
    return true;
}

static void add_candidate(Finder *finder, const Number *number, unsigned first, unsigned end) {
    const Passage *passage = finder->passage;
    Candidate *candidate = &finder->list[finder->count++];
    *candidate = (Candidate){.number = number,
                             .clause = clause_of(passage, first),
                             .first = first,
                             .end = end,
                             .lead = lead_of(passage, first),
                             .suits = SUITS_UNIT};
    candidate->is_denied =
        (candidate->lead & ROLE(DENIAL)) != 0 || clause_is_answered_no(passage, candidate->clause);
    candidate->is_headline = finder->count == 1 && is_headline(passage, candidate);
    if (number == NULL) {
        return;
    }
    const Word *next = is_free_word(passage, end) ? &passage->words[end] : NULL;
    const bool is_noun =
        next != NULL && next->kind == WORD_LETTERS &&
        (next->hyphenated || (next->roles & ~(ROLE(OPERATOR) | ROLE(MEMORY) | ROLE(MONTH) |
                                              ROLE(HEADING) | ROLE(YES) | ROLE(NO))) == 0);
    candidate->noun = is_noun ? next : NULL;
    const bool before_sign =
        next != NULL && next->kind == WORD_SYMBOL && word_is(next, ROLE(COMPARES));
    candidate->is_compared =
        (candidate->lead & ROLE(COMPARES)) != 0 || (before_sign && !number->has_unit);
    if (!number->has_unit && !finder->context->ignores_units) {
        candidate->unit = unit_stated_apart(finder, candidate);
    }
    candidate->suits = suits_of(finder, candidate);
}

/* "That was wrong" takes back the candidates of the last clause that had any. */
static void deny_last_clause(const Finder *finder) {
    Candidate *list = finder->list;
    for (size_t i = finder->count; i-- > 0 && list[i].clause == list[finder->count - 1].clause;) {
        list[i].is_denied = true;
    }
}

static void list_candidates(Finder *finder) {
    const Passage *passage = finder->passage;
    for (unsigned at = 0; at < passage->word_count;) {
        const Word *word = &passage->words[at];
        const Number *number = word->number >= 0 ? &passage->numbers[word->number] : NULL;
        unsigned end = number != NULL ? number->end : at + 1;
        while (number == NULL && is_free_word(passage, end) && passage->words[end].in_phrase) {
            end++;
        }
        if (number != NULL || word_is(word, ROLE(NO_NUMBER) | ROLE(NO_FIT))) {
            add_candidate(finder, number, at, end);
        }
        if (number == NULL && word_is(word, ROLE(RETRACTS))) {
            deny_last_clause(finder);
        }
        at = end;
    }
}

/* True if an "=" comes after the word `at`, before the sentence ends. */
static bool leads_to_equals(const Passage *passage, unsigned at) {
    while (at < passage->word_count && !word_is(&passage->words[at], ROLE(EQUALS) | ROLE(STOP))) {
        at++;
    }
    return passage_word_is(passage, at, ROLE(EQUALS));
}

/* True for "12 apples - 7 apples", "2 (K and V) * 32" and "2(7e9)", but not for a dash that is
 * punctuation. */
static bool are_operands(const Passage *passage, const Candidate *left, const Candidate *right) {
    const Roles between = passage_roles(passage, left->end, right->first);
    if (right->first - left->end > MOST_WORDS_TO_OPERAND ||
        (between & (ROLE(STOP) | ROLE(EQUALS))) != 0) {
        return false;
    }
    const Word *sign = &passage->words[right->first - 1];
    if (right->first == left->end + 1 && word_is(sign, ROLE(OPEN))) {
        return sign->attached && !left->number->has_unit;
    }
    /* One word may name the operand: "12 inches x the length of 36 inches". */
    for (unsigned nouns = 0; sign > &passage->words[left->end] && !word_is(sign, ROLE(OPERATOR));
         sign--) {
        nouns += !word_is(sign, ROLE(FILLER) | ROLE(OPEN) | ROLE(PREPOSITION));
        if (nouns > 1 || word_is(sign, ROLE(PAUSE) | ROLE(IS) | ROLE(ALTERNATIVE))) {
            return false;
        }
    }
    if (sign->number >= 0 || !word_is(sign, ROLE(OPERATOR))) {
        return false;
    }
    return !word_is(sign, ROLE(PAUSE)) || leads_to_equals(passage, right->end);
}

/* True for the numbers of "bandwidth / 14 GB" and "300 / weight_bytes". */
static bool is_operand_of_a_name(const Passage *passage, const Candidate *candidate) {
    const Word *before = &passage->words[MAX(candidate->first, 1) - 1];
    if (candidate->first > 1 && word_is_operator_sign(before) &&
        (before[-1].kind != WORD_SYMBOL || word_is(before - 1, ROLE(FUNCTION)))) {
        return true;
    }
    const Word *after =
        candidate->end + 1 < passage->word_count ? &passage->words[candidate->end] : NULL;
    if (after == NULL || !word_is_operator_sign(after)) {
        return false;
    }
    const char sign = passage->text->str[after->span.start];
    const bool is_per =
        sign == '/' && after[-1].kind == WORD_LETTERS && after->attached; /* GB/model */
    return sign != '+' && !is_per &&
           (after[1].kind == WORD_LETTERS || word_is(&after[1], ROLE(OPEN)));
}

/* Whether `right` is what `left` comes to: "300/14 = 21.4", "25 GB is 23.3 GiB". */
static bool is_result_of(const Passage *passage, const Candidate *left, const Candidate *right) {
    const Roles between = passage_roles(passage, left->end, right->first);
    const bool is_arithmetic = left->is_operand || !left->number->written;
    if (right->first - left->end > MOST_WORDS_TO_RESULT || (between & ROLE(STOP)) != 0 ||
        (right->lead & (ROLE(EQUALS) | ROLE(IS))) == 0) {
        return false;
    }
    unsigned nouns = 0;
    for (unsigned at = left->end; at < right->first; at++) {
        nouns += !word_is(&passage->words[at], PASSAGE_IDLE | ROLE(EQUALS) | ROLE(CLOSE) |
                                                   ROLE(PAUSE) | ROLE(EACH) | ROLE(TOTAL));
    }
    if ((right->lead & ROLE(EQUALS)) == 0) {
        return nouns == 0 && (is_arithmetic || (between & ROLE(PAUSE)) == 0);
    }
    if (nouns == 0) { /* but "14 GB, leaving 10 GB" are two things */
        return is_arithmetic || (between & ROLE(PAUSE)) == 0 ||
               passage->words[right->first - 1].kind == WORD_SYMBOL;
    }
    const bool starts_afresh = (between & (ROLE(PAUSE) | ROLE(JOINS) | ROLE(CONCLUDES))) != 0 ||
                               (between & (ROLE(OPEN) | ROLE(CLOSE))) == ROLE(OPEN);
    return !starts_afresh && (is_arithmetic || (nouns <= 2 && (between & ROLE(PREPOSITION)) == 0));
}

static void link_arithmetic(const Finder *finder) {
    for (size_t i = 0; i < finder->count; i++) {
        Candidate *right = &finder->list[i];
        Candidate *left = i > 0 && right[-1].number != NULL ? right - 1 : NULL;
        if (right->number == NULL) {
            continue;
        }
        right->is_operand = is_operand_of_a_name(finder->passage, right);
        if (left != NULL && are_operands(finder->passage, left, right)) {
            left->is_operand = right->is_operand = true;
        } else if (left != NULL && is_result_of(finder->passage, left, right)) {
            right->source = left;
            left->has_result = true;
        }
    }
    /* All the operands of one sum share its result. */
    for (size_t i = finder->count; i-- > 1;) {
        const Candidate *right = &finder->list[i];
        Candidate *left = &finder->list[i - 1];
        left->has_result |= left->is_operand && right->is_operand && right->has_result &&
                            left->clause->sentence == right->clause->sentence;
    }
}

/* True for the first 14 of "14 GB, so 300/14": later arithmetic uses it, outside any remark. */
static bool is_taken_up(const Finder *finder, const Candidate *candidate) {
    const Passage *passage = finder->passage;
    const Number *number = candidate->number;
    const Candidate *user = candidate;
    for (const Term *term = passage->terms; term < passage->terms + passage->term_count; term++) {
        const Number *owner = &passage->numbers[term->number];
        if (owner <= number || !(candidates_are_near(term->typed, number->typed) ||
                                 candidates_are_near(term->typed, number->value))) {
            continue;
        }
        while (user->number != owner && user + 1 < finder->list + finder->count) {
            user++;
        }
        if ((user->is_operand || !owner->written) &&
            (user->clause->within & (ROLE(OPEN) | ROLE(REMARKS))) == 0) {
            return true;
        }
    }
    return false;
}

static void finish_number(const Finder *finder, Candidate *candidate) {
    const KnownFigure *given = find_given(finder->context, candidate->number);
    const bool is_computed = candidate->source != NULL &&
                             (candidate->source->is_operand || !candidate->source->number->written);
    candidate->is_given = given != NULL && !is_computed && !candidate->is_headline;
    candidate->is_compared &= candidate->source == NULL;
    candidate->is_used = finder->count > 1 && is_taken_up(finder, candidate);
    read_label(finder, candidate);
    /* The 1 of "at batch 1" is no answer, but the 7 of "so it is 7" may be. */
    const bool is_stated =
        candidate->source != NULL || (candidate->lead & (ROLE(CONCLUDES) | ROLE(ANSWER))) != 0;
    if (candidate->is_given && !given->is_asked_kind && candidate->suits == SUITS_BARE) {
        candidate->suits = is_stated ? SUITS_BARE : SUITS_NOT;
    }
}

size_t candidates_find(const Passage *passage, const Context *context, Candidate *candidates) {
    Finder finder = {passage, context, candidates, 0};
    list_candidates(&finder);
    link_arithmetic(&finder);
    for (size_t i = 0; i < finder.count; i++) {
        if (candidates[i].number != NULL) {
            finish_number(&finder, &candidates[i]);
        }
    }
    return finder.count;
}
