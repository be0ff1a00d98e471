#include "answers/read/conclusion.h"

#include "answers/passage/numbers.h"
#include "answers/passage/passage.h"
#include "answers/read/rank.h"
#include "answers/read/weigh.h"
#include "answers/value/units.h"

#include <string.h>

typedef struct {
    Reading reading;
    const Candidate *current;
    bool in_conflict; /* an earlier candidate has as good a claim as the current one */
    Conclusion conclusion;
} Chooser;

static Statement statement_of(const Candidate *candidate) {
    return candidate->number != NULL ? (Statement){false, candidate->number->span, candidate->unit}
                                     : (Statement){.is_na = true};
}

/* The latest rivals are kept. */
static void add_rival(Conclusion *conclusion, Statement rival) {
    if (conclusion->rival_count == CONCLUSION_MOST_RIVALS) {
        conclusion->rival_count--;
        for (size_t i = 0; i < conclusion->rival_count; i++) {
            conclusion->rivals[i] = conclusion->rivals[i + 1];
        }
    }
    conclusion->rivals[conclusion->rival_count++] = rival;
}

static void consider(Chooser *chooser, const Candidate *next) {
    const Candidate *current = chooser->current;
    const Decision decision =
        current != NULL ? weigh_candidates(&chooser->reading, current, next) : REPLACE;
    if (decision == KEEP_BUT_RIVAL || decision == REPLACE_BUT_RIVAL || decision == CONFLICT) {
        add_rival(&chooser->conclusion, statement_of(decision == KEEP_BUT_RIVAL ? next : current));
    }
    if (decision == KEEP || decision == KEEP_BUT_RIVAL) {
        return;
    }
    /* Saying one of two conflicting numbers again settles nothing, but "so 28" does. */
    const bool settles = current == NULL || !weigh_are_same(current, next) || next->is_concluded ||
                         next->rank == RANK_ANSWER;
    chooser->in_conflict = decision == CONFLICT || (chooser->in_conflict && !settles);
    chooser->current = next;
}

static Span span_of(const Passage *passage, const Candidate *candidate) {
    return (Span){passage->words[candidate->first].span.start,
                  passage->words[candidate->end - 1].span.end};
}

static bool is_a_given(const Context *context, double number) {
    for (guint i = 0; i < context->givens->len; i++) {
        const KnownFigure *given = &g_array_index(context->givens, KnownFigure, i);
        if (rational_estimate(&given->value.amount) == number) {
            return true;
        }
    }
    return false;
}

/* Reads "42/80" as 42 out of 80, if 80 is given. This is for where a whole number is asked for. */
static void read_as_share_of_whole(const Reading *reading, const Number *number,
                                   Statement *statement) {
    const Passage *passage = reading->passage;
    const Term *terms = passage->terms;
    const Term *end = terms + passage->term_count;
    while (terms < end && &passage->numbers[terms->number] != number) {
        terms++;
    }
    const bool is_fraction = end - terms >= 2 && terms[1].span.start == terms[0].span.end + 1 &&
                             number->typed < 1 &&
                             candidates_are_near(terms[0].typed / terms[1].typed, number->typed);
    if (is_fraction && is_a_given(reading->context, terms[1].typed)) {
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
        units_find(passage->syntax.units, passage->text->str + next->span.start, word_length(next));
    return is_last && unit != NULL && !quantity_is_plain(&unit->size) &&
           rational_estimate(&unit->size.amount) * number->typed != number->value;
}

/* False, with an error, if the candidate that is left is no answer after all. */
static bool check_choice(const Chooser *chooser, ExpressionError *error) {
    enum { LONGEST_QUOTED = 40 };
    const Passage *passage = chooser->reading.passage;
    const Candidate *chosen = chooser->current;
    const Span span = span_of(passage, chosen);
    if (chooser->in_conflict) {
        return error_set(error, span, "this gives more than one answer; give one");
    }
    if (chosen->number == NULL) {
        return true;
    }
    if (has_second_unit(passage, chosen->number)) {
        return error_set(error, span, "this has two units; give one");
    }
    if (chosen->number->has_unit &&
        g_ascii_isdigit(passage->text->str[chosen->number->span.end])) { /* 2h30 */
        return error_set(error, span, "this runs two numbers together; give one, in one unit");
    }
    if (chosen->is_operand) {
        return error_set(error, span, "this sum has words in it; give its result");
    }
    if (chosen->is_compared) {
        return error_set(error, span, "this is a bound; give the number itself");
    }
    if (chosen->is_given && chosen->source == NULL && chosen->rank < RANK_MAIN &&
        passage->number_count > 2) {
        return error_set(error, span, "this only repeats figures of the question");
    }
    const bool lacks_unit =
        !chosen->number->has_unit && !chosen->number->broken && chosen->unit.end == 0;
    if (lacks_unit && chosen->rank == RANK_ASIDE && chosen->source == NULL &&
        passage->clauses[0].has_prose) {
        return error_set(error, span, "this number is only mentioned in passing");
    }
    if (lacks_unit && chosen->noun != NULL &&
        !quantity_is_plain(&chooser->reading.context->unit.size)) {
        return error_set(error, chosen->noun->span, "'%.*s' is not a unit",
                         (int)MIN(word_length(chosen->noun), LONGEST_QUOTED),
                         passage->text->str + chosen->noun->span.start);
    }
    return true;
}

static void finish(Chooser *chooser, ExpressionError *error) {
    const Candidate *chosen = chooser->current;
    Conclusion *conclusion = &chooser->conclusion;
    /* "No idea, I got as far as the 7B" is blank, though it has a number. */
    const bool is_no_attempt =
        chosen == NULL || chosen->rank == RANK_STRAY ||
        (chosen->is_given && chosen->rank < RANK_MAIN && chosen->clause->has_prose);
    if (is_no_attempt && passage_holds(chooser->reading.passage, ROLE(BLANK))) {
        conclusion->outcome = CONCLUSION_BLANK;
        return;
    }
    if (chosen == NULL) {
        error_set(error, (Span){0, 0}, "it gives no number");
    }
    if (chosen == NULL || !check_choice(chooser, error)) {
        conclusion->outcome = CONCLUSION_UNCLEAR;
        return;
    }
    conclusion->statement = statement_of(chosen);
    conclusion->has_other_scope = chosen->has_other_scope;
    if (chosen->number != NULL && chooser->reading.context->is_whole) {
        read_as_share_of_whole(&chooser->reading, chosen->number, &conclusion->statement);
    }
    /* "70 GB > 24 GB" may well mean n/a. */
    if (chosen->suits == SUITS_NOT &&
        (chooser->reading.passage->number_count > 1 || chosen->clause->has_prose) &&
        !chosen->is_computed) {
        add_rival(conclusion, (Statement){.is_na = true});
    }
}

/* "What is 7B?" */
static bool is_only_a_question(const Passage *passage) {
    const char *mark = strchr(passage->text->str, '?');
    return word_is(&passage->words[0], ROLE(ASKS)) && mark != NULL &&
           mark[strspn(mark, "?! \n")] == '\0';
}

Conclusion conclusion_find(const Passage *passage, const Context *context, ExpressionError *error) {
    if (passage_is_blank(passage)) {
        return (Conclusion){.outcome = CONCLUSION_BLANK};
    }
    if (is_only_a_question(passage)) {
        error_set(error, (Span){0, 0}, "it is a question, and no answer");
        return (Conclusion){.outcome = CONCLUSION_UNCLEAR};
    }
    if (numbers_are_a_date(passage)) {
        error_set(error, (Span){0, 0},
                  "it is a date, which a spreadsheet may have made of a number");
        return (Conclusion){.outcome = CONCLUSION_UNCLEAR};
    }
    Candidate candidates[CANDIDATES_MOST];
    const size_t count = candidates_find(passage, context, candidates);
    rank_candidates(passage, context, candidates, count);
    Chooser chooser = {.reading = {passage, context, candidates}};
    for (size_t i = 0; i < count; i++) {
        if (candidates[i].rank != RANK_NONE) {
            consider(&chooser, &candidates[i]);
        }
    }
    finish(&chooser, error);
    return chooser.conclusion;
}
