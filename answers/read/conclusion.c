#include "answers/read/conclusion.h"

#include "answers/base/text.h"
#include "answers/passage/numbers.h"
#include "answers/passage/passage.h"
#include "answers/passage/vocabulary.h"
#include "answers/value/units.h"

#include <string.h>

static bool is_a_given(const Context *context, double number) {
    for (guint i = 0; i < context->givens->len; i++) {
        const KnownFigure *given = &g_array_index(context->givens, KnownFigure, i);
        if (given->amount == number) {
            return true;
        }
    }
    return false;
}

/* Reads "42/80" as 42 out of 80, if 80 is given. This is for where a whole number is asked for. */
static void read_as_share_of_whole(const Graph *graph, const Number *number, Statement *statement) {
    const Passage *passage = graph->passage;
    const Term *terms = passage->terms;
    const Term *end = terms + passage->term_count;
    while (terms < end && &passage->numbers[terms->number] != number) {
        terms++;
    }
    const bool is_fraction = end - terms >= 2 && terms[1].span.start == terms[0].span.end + 1 &&
                             number->typed < 1 &&
                             candidates_are_near(terms[0].typed / terms[1].typed, number->typed);
    if (is_fraction && is_a_given(graph->context, terms[1].typed)) {
        statement->sum = terms[0].span;
    }
}

/* "14 GB GiB", as when a column of units disagrees with the answer beside it. */
static bool has_second_unit(const Passage *passage, const Number *number) {
    if (!number->has_unit || number->end == passage->word_count) {
        return false;
    }
    const Word *next = &passage->words[number->end];
    const bool is_last = number->end + 1 == passage->word_count;
    const UnitWord *unit =
        units_find(passage->syntax.units, passage_text(passage, next), word_length(next));
    return is_last && unit != NULL && !quantity_is_plain(&unit->size) &&
           rational_estimate(&unit->size.amount) * number->typed != number->value;
}

/* True for a figure of the question that is not put forward as the answer. */
static bool is_only_given(const Candidate *candidate) {
    const bool is_put_forward =
        candidate->source != NULL || candidate->is_concluded ||
        ((candidate->clause->holds & ROLE(LIMITS)) != 0 && candidate->noun == NULL) ||
        (candidate->lead & ROLE(ANSWER)) != 0;
    return candidate->is_given && !is_put_forward;
}

/* The "layer" of "4 KiB per layer", unless the question is about one layer too. */
static bool is_unasked_part(const Graph *graph, const Word *word) {
    if (!vocabulary_lists(LIST_PARTS, word) || !vocabulary_lists(LIST_RATE_LINKS, word - 1) ||
        word[-1].hash == words_hash("every")) {
        return false;
    }
    g_autofree char *part =
        g_ascii_strdown(passage_text(graph->passage, word), (gssize)word_length(word));
    return !text_has_word(graph->context->text, part) &&
           !context_has(graph->context->asked_words, graph->passage, word);
}

bool conclusion_is_unfinished(const Graph *graph, const Candidate *chosen) {
    const Passage *passage = graph->passage;
    bool has_scaling = false;
    for (unsigned at = chosen->first + 1; at < passage->word_count; at++) {
        const Word *word = &passage->words[at];
        if (at >= chosen->end && (word->number >= 0 || word_is(word, ROLE(STOP)))) {
            return has_scaling && word->number < 0;
        }
        if (&passage->clauses[word->clause] == chosen->clause && is_unasked_part(graph, word)) {
            return true;
        }
        const bool is_next_step = word[-1].hash == words_hash("then") ||
                                  (at == chosen->end && word_is(word, ROLE(ADJUSTS)));
        has_scaling |= is_next_step && vocabulary_lists(LIST_SCALINGS, word);
    }
    return has_scaling;
}

static bool says_as_much_again(const Passage *passage, unsigned first) {
    for (unsigned at = first; at < passage->word_count; at++) {
        const bool is_each_for = passage_word_says(passage, at, "each") &&
                                 passage_word_is(passage, at + 1, ROLE(PREPOSITION));
        if (is_each_for || passage_word_is(passage, at, ROLE(DOUBLES))) {
            return true;
        }
    }
    return false;
}

/* The hash of the word at `at`, if that can be the name of a part; else 0. */
static uint64_t name_at(const Passage *passage, unsigned at) {
    const Roles of_no_part = PASSAGE_IDLE | ROLE(ANSWER) | ROLE(TOTAL) | ROLE(CONCLUDES);
    const bool is_name = passage_word_is_free(passage, at) &&
                         passage->words[at].kind == WORD_LETTERS &&
                         !passage_word_is(passage, at, of_no_part);
    return is_name ? passage->words[at].hash : 0;
}

/* The K of "K: 80 KiB". */
static uint64_t name_before(const Passage *passage, const Number *number) {
    const bool has_label =
        number->first >= 2 &&
        passage_word_is(passage, number->first - 1, ROLE(COLON) | ROLE(EQUALS) | ROLE(IS));
    return has_label ? name_at(passage, number->first - 2) : 0;
}

/* The K of "80 KiB for the K". */
static uint64_t name_after(const Passage *passage, const Number *number) {
    const unsigned next = number->end + 1;
    return passage_word_is(passage, number->end, ROLE(PREPOSITION))
               ? name_at(passage, next + passage_word_is(passage, next, ROLE(ARTICLE)))
               : 0;
}

static bool has_two_names(const Passage *passage, double value,
                          uint64_t (*name_of)(const Passage *, const Number *)) {
    uint64_t earlier = 0;
    for (const Number *one = passage->numbers; one < passage->numbers + passage->number_count;
         one++) {
        const uint64_t name = candidates_are_near(one->value, value) ? name_of(passage, one) : 0;
        if (name != 0 && earlier != 0 && name != earlier) {
            return true;
        }
        earlier = name != 0 ? name : earlier;
    }
    return false;
}

bool conclusion_may_be_half(const Passage *passage, const Number *number) {
    return says_as_much_again(passage, number->end) ||
           has_two_names(passage, number->value, name_before) ||
           has_two_names(passage, number->value, name_after);
}

/* "3090s", where no time is asked for. */
static bool may_be_cards(const Passage *passage, const Candidate *candidate) {
    enum { DIGITS = 4 };
    const Word *words = &passage->words[candidate->first];
    return candidate->suits == SUITS_NOT && candidate->end == candidate->first + 2 &&
           word_length(words) == DIGITS && words[1].attached && words[1].hash == words_hash("s");
}

static bool check_number(const Graph *graph, const Candidate *chosen, ExpressionError *error) {
    enum { LONGEST_QUOTED = 40 };
    const Passage *passage = graph->passage;
    const Number *number = chosen->number;
    const Span span = candidate_span(passage, chosen);
    if (has_second_unit(passage, number)) {
        return error_set(error, span, "this has two units; give one");
    }
    if (number->has_unit && g_ascii_isdigit(passage->text->str[number->span.end])) { /* 2h30 */
        return error_set(error, span, "this runs two numbers together; give one, in one unit");
    }
    if (may_be_cards(passage, chosen)) {
        return error_set(error, span, "this may be the name of a card; give a number");
    }
    if (chosen->is_operand) {
        return error_set(error, span, "this sum has words in it; give its result");
    }
    if (chosen->is_compared) {
        return error_set(error, span, "this is a bound; give the number itself");
    }
    const bool is_final =
        (chosen->lead & ROLE(COLON)) != 0 && chosen->clause->has_prose &&
        (chosen->names_asked || (chosen + 1 == graph->end && candidate_is_stated(passage, chosen)));
    const bool has_last_line = chosen->end == passage->word_count && chosen->first > 0 &&
                               word_is(&passage->words[chosen->first - 1], ROLE(STOP));
    if (is_only_given(chosen) && !has_last_line && !is_final && passage->number_count > 2) {
        return error_set(error, span, "this only repeats figures of the question");
    }
    const bool lacks_unit = !number->has_unit && !number->broken && chosen->unit.end == 0;
    if (lacks_unit && candidate_is_aside(chosen) && chosen->source == NULL &&
        passage->clauses[0].has_prose) {
        return error_set(error, span, "this number is only mentioned in passing");
    }
    if (lacks_unit && chosen->noun != NULL && !quantity_is_plain(&graph->context->unit.size)) {
        return error_set(error, chosen->noun->span, "'%.*s' is not a unit",
                         (int)MIN(word_length(chosen->noun), LONGEST_QUOTED),
                         passage_text(passage, chosen->noun));
    }
    return true;
}

bool conclusion_state(const Graph *graph, const Candidate *candidate, Statement *statement,
                      ExpressionError *error) {
    if (candidate->number == NULL || (candidate->links & LINK_MEANS_NA) != 0) {
        *statement = (Statement){.is_na = true};
        return true;
    }
    *statement = (Statement){false, candidate->number->span, candidate->unit};
    if (graph->context->is_whole) {
        read_as_share_of_whole(graph, candidate->number, statement);
    }
    return check_number(graph, candidate, error);
}

bool conclusion_is_blank(const Graph *graph, const Candidate *heaviest) {
    if (heaviest == NULL) {
        return passage_gives_up(graph->passage);
    }
    const bool is_stray =
        heaviest->suits == SUITS_NOT &&
        (heaviest->is_given || heaviest->is_modifier || candidate_is_aside(heaviest));
    return (is_stray || (is_only_given(heaviest) && heaviest->clause->has_prose)) &&
           passage_holds(graph->passage, ROLE(BLANK));
}

/* "What is 7B?" */
static bool is_only_a_question(const Passage *passage) {
    const char *mark = strchr(passage->text->str, '?');
    return passage_word_is(passage, 0, ROLE(ASKS)) && mark != NULL &&
           mark[strspn(mark, "?! \n")] == '\0';
}

bool conclusion_may_be_in(const Passage *passage, ExpressionError *error) {
    if (is_only_a_question(passage)) {
        return error_set(error, (Span){0, 0}, "it is a question, and no answer");
    }
    return !numbers_are_a_date(passage) ||
           error_set(error, (Span){0, 0},
                     "it is a date, which a spreadsheet may have made of a number");
}
