#include "answers/read/candidates.h"

#include "answers/passage/clauses.h"
#include "answers/passage/vocabulary.h"
#include "answers/read/sums.h"

enum { MOST_WORDS_TO_UNIT = 3 };

typedef struct {
    const Passage *passage;
    const Context *context;
    Candidate *list;
    size_t count;
} Finder;

/* Goes back from `first` to the start of the clause or to the number before, whichever is
 * nearer. */
static unsigned start_of_label(const Passage *passage, const Clause *clause, unsigned first) {
    while (first > clause->first && passage_word_is_free(passage, first - 1)) {
        first--;
    }
    return first;
}

/* True for the last word of "25 cars per hour" or "25 an hour", which is not what the 25 is in. */
static bool is_below_the_line(const Passage *passage, unsigned at) {
    return at > 0 && !passage_word_says(passage, at - 1, "in") &&
           vocabulary_lists(LIST_RATE_LINKS, &passage->words[at - 1]);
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
        const bool is_bracketed = at == candidate->end + 1 && word_is(&word[-1], ROLE(OPEN)) &&
                                  passage_word_is(passage, at + 1, ROLE(CLOSE));
        if (word->number >= 0 || !word_is_unknown(word) || word->hyphenated ||
            (word_length(word) < 2 && !is_bracketed) ||
            units_find(passage->syntax.units, passage_text(passage, word), word_length(word)) ==
                NULL ||
            is_below_the_line(passage, at)) {
            continue;
        }
        const bool is_rate = at + 2 < passage->word_count && passage_has_sign(passage, at + 1, '/');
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
    const bool is_of_data = number->dimension.bytes != 0 || number->dimension.flop != 0;
    if (number->broken || context->ignores_units) {
        return context->counts_things && is_of_data ? SUITS_NOT : SUITS_BARE;
    }
    if (number->has_dimension) {
        const Dimension asked = context->unit.size.dimension;
        Dimension given = number->dimension;
        if (number->may_be_rate) {
            given.seconds = asked.seconds;
        }
        return dimension_equal(given, asked) ? SUITS_UNIT : SUITS_NOT;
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
        context_has(context->asked_words, finder->passage, last)) {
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
    const bool is_bare = !number->has_dimension;
    if (candidates_are_near(number->value, given->amount)) {
        return is_bare || dimension_equal(number->dimension, given->value.dimension);
    }
    return is_bare && candidates_are_near(number->value, given->shown);
}

static bool restates_a_given(const Context *context, const Number *number, bool of_asked_kind) {
    for (guint i = 0; number->written && i < context->givens->len; i++) {
        const KnownFigure *given = &g_array_index(context->givens, KnownFigure, i);
        if ((given->is_asked_kind || !of_asked_kind) && restates(number, given)) {
            return true;
        }
    }
    return false;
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
         at < candidate->clause->end && (at < candidate->end || passage_word_is_free(passage, at));
         at++) {
        const Word *word = &passage->words[at];
        if (word->number < 0 || at >= candidate->first) {
            candidate->scope |= word->roles & (ROLE(EACH) | ROLE(TOTAL));
        }
        if (word->number < 0 && word->kind == WORD_LETTERS && !word_is(word, ROLE(PREPOSITION))) {
            const bool is_asked = context_has(context->asked_words, passage, word);
            const bool is_step = context_has(context->step_words, passage, word);
            candidate->names_given |= word->in_name && context_has(context->names, passage, word);
            candidate->names_asked |= is_asked && !is_step;
            candidate->names_other |=
                word->in_name ? !context_has(context->names, passage, word) : is_step && !is_asked;
        }
    }
    candidate->names_other &= !candidate->names_asked;
}

static bool is_headline(const Finder *finder, const Candidate *candidate) {
    const Passage *passage = finder->passage;
    const Roles may_precede = PASSAGE_IDLE | PASSAGE_PUNCTUATION | ROLE(ANSWER) | ROLE(EQUALS) |
                              ROLE(TOTAL) | ROLE(CONCLUDES) | ROLE(ALTERNATIVE);
    if (!passage_has_only(passage, 0, candidate->first, may_precede)) {
        return false;
    }
    const Roles may_follow = (PASSAGE_IDLE | ROLE(EACH) | ROLE(TOTAL)) & ~ROLE(IS);
    const bool names_its_count =
        passage_word_is_free(passage, candidate->end) &&
        context_has(finder->context->counted_words, passage, &passage->words[candidate->end]) &&
        word_is_unknown(&passage->words[candidate->end]);
    return passage_has_only(passage, candidate->end + names_its_count, candidate->clause->end,
                            may_follow);
}

static void add_candidate(Finder *finder, const Number *number, unsigned first, unsigned end) {
    const Passage *passage = finder->passage;
    Candidate *candidate = &finder->list[finder->count++];
    candidate_begin(candidate, passage, first, end);
    candidate->number = number;
    candidate->is_denied =
        (candidate->lead & ROLE(DENIAL)) != 0 || clause_is_answered_no(passage, candidate->clause);
    candidate->is_headline = finder->count == 1 && is_headline(finder, candidate);
    if (number == NULL) {
        candidate->says_no_fit = word_is(&passage->words[first], ROLE(NO_FIT));
        candidate->is_concluded |= (candidate->lead & ROLE(EQUALS)) != 0;
    }
}

/* Reads the words on each side of a number. */
static void read_neighbours(const Finder *finder, Candidate *candidate) {
    const Passage *passage = finder->passage;
    const Number *number = candidate->number;
    const unsigned first = candidate->first;
    const Word *next =
        passage_word_is_free(passage, number->end) ? &passage->words[number->end] : NULL;
    const bool is_noun =
        next != NULL && next->kind == WORD_LETTERS &&
        (next->hyphenated ||
         (next->roles & ~(WORD_HINTS | ROLE(OPERATOR) | ROLE(MEMORY) | ROLE(MONTH) | ROLE(HEADING) |
                          ROLE(YES) | ROLE(NO))) == 0);
    candidate->noun = is_noun ? next : NULL;
    const bool before_sign =
        next != NULL && next->kind == WORD_SYMBOL && word_is(next, ROLE(COMPARES));
    candidate->label =
        passage_roles(passage, start_of_label(passage, candidate->clause, first), first);
    /* "It cannot go faster than 21 tok/s" states the limit. */
    candidate->is_compared =
        ((candidate->lead & ROLE(COMPARES)) != 0 && (candidate->label & ROLE(DENIAL)) == 0) ||
        (before_sign && !number->has_unit);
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
        while (number == NULL && passage_word_is_free(passage, end) &&
               passage->words[end].in_phrase) {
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

static bool is_modifier(const Passage *passage, const Candidate *candidate) {
    const bool has_unit = candidate->number->has_unit;
    if (candidate->source != NULL || candidate->is_arithmetic) {
        return false;
    }
    const bool is_counted =
        (candidate->lead & ROLE(ARTICLE)) != 0 ||
        (candidate->first > 0 && !passage_word_is_free(passage, candidate->first - 1));
    if (has_unit && candidate->noun != NULL && is_counted) {
        return true;
    }
    const bool after_preposition =
        (candidate->lead & (ROLE(PREPOSITION) | ROLE(TO))) == ROLE(PREPOSITION);
    return after_preposition &&
           (candidate->noun != NULL || !has_unit || (candidate->clause->holds & ROLE(NO_FIT)) != 0);
}

static bool is_cap(const Candidate *candidate) {
    const Roles may_cap = ROLE(CONTRASTS) | ROLE(CONCLUDES) | ROLE(JOINS) | ROLE(PAUSE);
    return (candidate->clause->holds & ROLE(LIMITS)) != 0 &&
           (candidate->clause->opener & may_cap) != 0 && candidate->noun == NULL;
}

static void place_in_sums(const Context *context, Candidate *candidate) {
    const Candidate *source = candidate->source;
    const bool is_result = source != NULL && source->is_arithmetic;
    candidate->head = source != NULL ? source->head : candidate;
    candidate->is_arithmetic = candidate->is_operand || !candidate->number->written;
    candidate->is_computed = is_result || (source != NULL && source->is_computed);
    candidate->is_given = !is_result && !candidate->is_headline && !context->converts &&
                          restates_a_given(context, candidate->number, false);
}

static void describe_number(const Finder *finder, Candidate *candidate) {
    read_neighbours(finder, candidate);
    candidate->is_compared &= candidate->source == NULL;
    candidate->is_modifier = is_modifier(finder->passage, candidate);
    /* "So it fits in 24 GB" does not conclude 24 GB. */
    const bool is_in_passing = (candidate->lead & ROLE(PREPOSITION)) != 0 &&
                               (candidate->lead & (ROLE(TO) | ROLE(LIMITS) | ROLE(IS))) == 0;
    candidate->is_concluded &= !candidate->is_modifier && !is_in_passing;
    candidate->is_cap = is_cap(candidate);
    if (candidate_is_live(candidate)) {
        read_label(finder, candidate);
    }
    const Roles asked = finder->context->scope;
    candidate->has_other_scope =
        asked != 0 && candidate->scope != 0 && (candidate->scope & asked) == 0;
    /* The 1 of "at batch 1" is no answer, but the 7 of "so it is 7" may be. */
    const bool is_stated =
        candidate->source != NULL || (candidate->lead & (ROLE(CONCLUDES) | ROLE(ANSWER))) != 0;
    if (candidate->is_given && candidate->suits == SUITS_BARE && !is_stated &&
        !restates_a_given(finder->context, candidate->number, true)) {
        candidate->suits = SUITS_NOT;
    }
}

size_t candidates_list(const Passage *passage, const Context *context, Candidate *candidates) {
    Finder finder = {passage, context, candidates, 0};
    list_candidates(&finder);
    sums_link(passage, candidates, finder.count);
    for (size_t i = 0; i < finder.count; i++) {
        if (candidates[i].number != NULL) {
            place_in_sums(context, &candidates[i]);
        }
    }
    return finder.count;
}

size_t candidates_find(const Passage *passage, const Context *context, Candidate *candidates) {
    const Finder finder = {passage, context, candidates,
                           candidates_list(passage, context, candidates)};
    for (size_t i = 0; i < finder.count; i++) {
        if (candidates[i].number != NULL) {
            describe_number(&finder, &candidates[i]);
        }
    }
    return finder.count;
}
