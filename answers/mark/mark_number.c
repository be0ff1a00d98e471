#include "answers/mark/mark_number.h"

#include "answers/mark/other_readings.h"
#include "answers/mark/wrong.h"

#include <string.h>

static const Passage *passage_of(const Attempt *attempt) {
    return attempt->graph != NULL ? attempt->graph->passage : NULL;
}

static void mark_wrong(const Attempt *attempt, const Carry *carry, Mark *mark) {
    WrongAnswer readings[ATTEMPT_MOST_FIGURES];
    for (size_t i = 0; i < attempt->count; i++) {
        const Figure *figure = &attempt->figures[i];
        readings[i] = (WrongAnswer){
            figure, attempt_with_unit(attempt->key, figure, attempt->key->right.estimate),
            passage_of(attempt)};
    }
    /* An answer that was not converted still has its known mistake named, but no slip. */
    const bool is_converted = attempt_has_asked_form(attempt, attempt->figures);
    wrong_number_mark(attempt->key, readings, attempt->count,
                      attempt->options | (is_converted ? 0U : MARK_SCORE_ONLY), carry, mark);
    if (!is_converted) {
        mark_settle(mark, STATUS_WRONG, 0, NOTE_NOT_CONVERTED);
    }
}

/* The thing that a value counts. "Steps" and "values" are said for many things, so they are none.
 */
static Noun thing_counted(const Value *value) {
    const Noun noun = quantity_noun(value);
    return noun != NOUN_STEP && noun != NOUN_VALUE ? noun : NOUN_NONE;
}

/* A word is not a token, nor is a request. */
static bool counts_another_thing(const Key *key, const Value *value) {
    const Noun asked = quantity_noun(&key->unit.size);
    const Noun given = thing_counted(value);
    return asked != NOUN_NONE && given != NOUN_NONE && given != asked;
}

/* "16 GPUs", where the question asks how many replicas. Its number says nothing either way, since
 * those may be just the cards of the right 4 replicas. */
static bool is_recounted(const Attempt *attempt) {
    const Figure *figure = attempt->figures;
    const Noun given = thing_counted(&figure->value);
    if (given == NOUN_NONE || !figure->written || attempt->key->unit.text != NULL) {
        return false;
    }
    const Context *context = key_context(attempt->key);
    const Word *next = attempt->candidate != NULL ? attempt->candidate->noun : NULL;
    const bool goes_on = /* "42 GPU layers" */
        next != NULL && context_has(context->asking_words, attempt->graph->passage, next);
    return (context->other_nouns & 1U << given) != 0 && !goes_on;
}

static void mark_figures(Attempt *attempt, const Carry *carry, Mark *mark) {
    Key *key = attempt->key;
    for (size_t i = 0; i < attempt->count; i++) {
        if (attempt_hits(attempt, &key->right, &attempt->figures[i], &mark->value)) {
            mark_right_or_wrong(mark, true);
            mark->remark = (attempt->options & MARK_SCORE_ONLY) == 0
                               ? matching_of_right_answer(key, &mark->value)
                               : NULL;
            return;
        }
    }
    attempt->carried_count =
        carry != NULL ? carry_results(carry, key, passage_of(attempt), attempt->carried) : 0;
    for (size_t i = 0; i < attempt->count; i++) {
        const Carried *carried = attempt_hits_carried(attempt, &attempt->figures[i], &mark->value);
        if (carried != NULL && carry_is_earned(carry, key, carried, &mark->value,
                                               !quantity_is_plain(&attempt->figures[i].value))) {
            mark->carried = *carried;
            mark_settle(mark, STATUS_CARRIED, 1, NOTE_NONE);
            return;
        }
    }
    mark_wrong(attempt, carry, mark);
    if (mark->status != STATUS_CARRIED &&
        other_readings_find(attempt, &mark->value, &mark->other)) {
        mark_doubt(mark, NOTE_TWO_READINGS);
    }
}

/* A count's tolerance is for figures that were rounded on the way. This is true if it may instead
 * let through a count that was rounded the wrong way, or not at all: 179 or 178.5, where 178.53 is
 * to be rounded down. "179.02, so 179" shows that it was not. */
static bool may_be_misrounded(const Attempt *attempt, const Value *value) {
    Key *key = attempt->key;
    if (!key->is_count || !key->is_rounded || key->tolerance.kind != TOLERANCE_SHARE) {
        return false;
    }
    const double count = rational_estimate(&value->amount);
    const Candidate *own = attempt->candidate;
    const Number *before = own != NULL && own > attempt->graph->first ? own[-1].number : NULL;
    if (before != NULL && fabs(before->value - count) < 1 &&
        (before->value - count) * (count - key->right.estimate) > 0) {
        return false;
    }
    const GArray *slips = key_slips(key);
    bool is_other_way = false;
    for (guint i = 0; i < slips->len; i++) {
        const Distractor *slip = &g_array_index(slips, Distractor, i);
        is_other_way |= slip->mistake == &mistake_rounding && slip->estimate == count;
    }
    return count != key->right.estimate && (is_other_way || !rational_is_whole(&value->amount));
}

/* For a number that has earned something: whether the words beside it say that it is not the
 * answer. If so, the mark's error says how. */
static bool is_contradicted(const Attempt *attempt, Mark *mark) {
    Key *key = attempt->key;
    const Candidate *candidate = attempt->candidate;
    const Span sum = attempt->statement.sum;
    if (counts_another_thing(key, &mark->value)) {
        error_set(&mark->error, sum, "it counts %s, but the question asks for %s",
                  units_noun(quantity_noun(&mark->value)),
                  units_noun(quantity_noun(&key->unit.size)));
    } else if (mark->status == STATUS_CORRECT && may_be_misrounded(attempt, &mark->value)) {
        error_set(&mark->error, sum,
                  "it may not be rounded as it should be; show the figure before rounding too");
    } else if (candidate != NULL && mark->share == 1 && candidate->has_other_scope) {
        error_set(&mark->error, sum,
                  key_context(key)->scope == ROLE(EACH)
                      ? "it is given as a total, but the question asks about each one"
                      : "it is given for each one, but the question asks for the total");
    } else if (candidate != NULL && conclusion_is_unfinished(attempt->graph, candidate)) {
        error_set(&mark->error, sum, "it stops short of its result; give that");
    } else {
        return false;
    }
    return true;
}

static void mark_statement(Attempt *attempt, const Carry *carry, Mark *mark) {
    Key *key = attempt->key;
    mark->was_read = true;
    if (attempt->statement.is_na) {
        mark->value = quantity_na();
        mark_right_or_wrong(mark, !key->is_number);
    } else if (key->is_number && is_recounted(attempt)) {
        error_set(&mark->error, attempt->statement.sum,
                  "it counts %s, which the question does not ask for",
                  units_noun(quantity_noun(&attempt->figures->value)));
        mark_take_back(mark);
    } else if (key->is_number) {
        mark_figures(attempt, carry, mark);
        if (mark->share > 0 && is_contradicted(attempt, mark)) {
            mark_take_back(mark);
        }
    } else {
        mark->value = attempt_with_unit(key, attempt->figures, HUGE_VAL);
        mark->diagnosis = (Diagnosis){{{&mistake_ignored_fit, NULL}}, 1, .is_known = true};
        mark_right_or_wrong(mark, false);
    }
}

/* An Attempt is too large to clear whole for every answer. */
static void begin(Attempt *attempt, Key *key, const char *text, unsigned options) {
    attempt->key = key;
    attempt->options = options;
    attempt->text = text;
    attempt->graph = NULL;
    attempt->candidate = NULL;
    attempt->statement = (Statement){.is_na = false};
    attempt->met = 0;
    attempt->figures[0].written = false;
    attempt->count = attempt->carried_count = 0;
}

/* True for what parses as a sum, but may be a date, "42/80" or several lines. The slash of "tok/s"
 * leaves no such doubt. */
static bool may_be_no_sum(const char *answer) {
    for (const char *at = answer; (at = strpbrk(at, "-/\n")) != NULL; at++) {
        if (*at != '/' || !g_ascii_isalpha(at[1])) {
            return true;
        }
    }
    return false;
}

/* A sum that misses the key may use an earlier wrong answer, which only its working can show. */
static bool may_rest_on_a_slip(const Attempt *attempt, const Carry *carry) {
    Value value;
    return carry_has_any(carry) &&
           !attempt_hits(attempt, &attempt->key->right, attempt->figures, &value);
}

bool mark_bare_number(Key *key, const char *answer, unsigned options, const Carry *carry,
                      Mark *mark) {
    if (!g_ascii_isdigit(answer[0])) {
        return false;
    }
    Attempt attempt;
    begin(&attempt, key, answer, options);
    attempt.statement.sum.end = (uint32_t)strnlen(answer, PARSE_LONGEST_TEXT + 1);
    attempt_read(&attempt, &mark->error);
    /* A sum is working, to be looked through. */
    const bool working_matters = (options & MARK_SCORE_ONLY) == 0;
    const bool needs_reading =
        attempt.count == 0 || (attempt.met & NOTATION_PER_ONE) != 0 ||
        (!attempt.figures[0].written &&
         (working_matters || may_be_no_sum(answer) || may_rest_on_a_slip(&attempt, carry)));
    if (!needs_reading) {
        mark_statement(&attempt, carry, mark);
    }
    return !needs_reading &&
           (attempt.figures[0].written || !wrong_number_rests_on_working(key, carry, mark));
}

/* "13 × 1.25 = 16.25" may only show that 13 of them fit. */
static bool may_check_a_count(Attempt *attempt, const Graph *graph, const Candidate *result) {
    Value value;
    const Span first = graph->passage->words[result->head->first].span;
    return graph->context->is_whole && result->is_computed && result->number != NULL &&
           result->number->value != floor(result->number->value) &&
           other_readings_part_is_right(attempt, first, &value);
}

void mark_number_as(const Submission *submission, const Candidate *candidate, Mark *mark) {
    const Graph *graph = &submission->graph;
    Attempt attempt;
    begin(&attempt, submission->key, graph->passage->text->str, submission->options);
    attempt.graph = graph;
    attempt.candidate = candidate;
    const bool is_stated = conclusion_state(graph, candidate, &attempt.statement, &mark->error);
    if (is_stated && !attempt.statement.is_na) {
        attempt_read(&attempt, &mark->error);
    }
    if (!is_stated || (attempt.count == 0 && !attempt.statement.is_na)) {
        mark_illegible(mark, NOTE_UNREADABLE);
        return;
    }
    mark_statement(&attempt, submission->carry, mark);
    /* "70 GB > 24 GB" may well mean n/a. */
    const bool may_mean_na = candidate->suits == SUITS_NOT && !candidate->is_computed &&
                             (graph->passage->number_count > 1 || candidate->clause->has_prose);
    if (mark->status == STATUS_WRONG &&
        (submission->key->is_number ? may_check_a_count(&attempt, graph, candidate)
                                    : may_mean_na)) {
        mark_doubt(mark, NOTE_RIVAL);
    }
}
