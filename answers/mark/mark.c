#include "answers/mark/mark.h"

#include "answers/key/restated.h"
#include "answers/mark/decide.h"
#include "answers/mark/mark_choice.h"
#include "answers/mark/mark_formula.h"
#include "answers/mark/mark_number.h"
#include "answers/mark/outcome.h"
#include "answers/passage/passage.h"
#include "answers/passage/trace.h"
#include "answers/read/candidates.h"
#include "answers/read/conclusion.h"
#include "answers/read/verdict.h"
#include "answers/read/weights.h"

#include <string.h>

const char *mark_status_name(Status status) {
    static const char *const names[] = {"blank",   "correct", "carried",
                                        "unclear", "partial", "wrong"};
    return names[status];
}

void mark_unclear(Mark *mark, const char *why) {
    mark_clear(mark);
    mark_settle(mark, STATUS_UNCLEAR, 0, NOTE_UNREADABLE);
    error_set(&mark->error, (Span){0, 0}, "%s", why);
}

static void weigh(Submission *submission, size_t count) {
    Graph *graph = &submission->graph;
    graph->end = graph->first + count;
    graph_link(graph);
    submission->heaviest = weights_share(graph);
}

/* A later answer may show which of its numbers an unclear one meant. */
static void note_numbers(const Key *key, const Graph *graph, Mark *mark) {
    for (ptrdiff_t i = graph->end - graph->first; i-- > 0 && mark->maybe_count < MARK_MOST_MAYBE;) {
        const Candidate *one = &graph->first[i];
        if (one->number == NULL || one->number->broken || one->suits == SUITS_NOT ||
            one->is_given || !candidate_is_live(one)) {
            continue;
        }
        const double unit =
            one->suits == SUITS_BARE ? rational_estimate(&key->unit.size.amount) : 1;
        const double ratio = one->number->value * unit / key->right.estimate;
        if (fabs(ratio - 1) > TOLERANCE_RIGHT_WITHIN / 1000.0 && ratio > 0) {
            mark->maybe[mark->maybe_count++] = ratio;
        }
    }
}

static void mark_number(Submission *submission, Mark *mark) {
    Graph *graph = &submission->graph;
    if (!conclusion_may_be_in(graph->passage, &mark->error)) {
        mark_illegible(mark, NOTE_UNREADABLE);
        return;
    }
    graph->context = key_context(submission->key);
    weigh(submission, candidates_find(graph->passage, graph->context, graph->first));
    if (conclusion_is_blank(graph, submission->heaviest)) {
        mark_settle(mark, STATUS_BLANK, 0, NOTE_NONE);
    } else if (submission->heaviest == NULL) {
        error_set(&mark->error, (Span){0, 0}, "it gives no number");
        mark_illegible(mark, NOTE_UNREADABLE);
    } else {
        decide_mark(submission, mark);
    }
    if (mark->status == STATUS_UNCLEAR && !mark->was_read && submission->key->is_number) {
        note_numbers(submission->key, graph, mark);
    }
}

static void mark_choice(Submission *submission, Mark *mark) {
    Key *key = submission->key;
    Graph *graph = &submission->graph;
    const size_t count = verdict_find(graph->passage, key->choice_list, key->question->written_text,
                                      submission->matches, submission->match_count, graph->first);
    if (key->question->several != 0) {
        graph->end = graph->first + count;
        mark_choice_several(submission, mark);
        return;
    }
    verdict_follow_denials(graph->passage, key->choice_list, graph->first, count);
    graph->context = count > 1 ? key_context(key) : NULL;
    weigh(submission, count);
    if (submission->heaviest == NULL) {
        mark_choice_none(submission, mark);
    } else {
        decide_mark(submission, mark);
    }
}

/* What follows the question, if most of that has been pasted in first. */
static const char *after_question(const Key *key, const char *answer, bool *is_misquoted) {
    const size_t most = strlen(key->question->written_text) / 2;
    if (strchr(answer, '?') == NULL || strlen(answer) < most || strlen(answer) > PASSAGE_LONGEST) {
        return answer;
    }
    bool has_other_figures = false;
    const char *rest = restated_question_end(answer, key, &has_other_figures);
    const bool is_pasted = (size_t)(rest - answer) >= most;
    *is_misquoted = is_pasted && has_other_figures;
    return is_pasted && !has_other_figures ? rest : answer;
}

/* A person must read it, unless it is only a sheet's empty line or a service's dash. */
static void leave_to_a_person(const char *answer, Mark *mark) {
    mark_clear(mark);
    if (answer[strspn(answer, " \t\r\n_-.")] == '\0') {
        mark_settle(mark, STATUS_BLANK, 0, NOTE_NONE);
    } else {
        mark_settle(mark, STATUS_UNCLEAR, 0, NOTE_BY_HAND);
    }
}

/* Kept apart from mark_answer, so that a bare number does not pay for a Passage on the stack. */
G_GNUC_NO_INLINE void mark_in_view(Key *key, const char *answer, unsigned options,
                                   const Carry *carry, Mark *mark, MarkViewer *viewer, void *data) {
    if (key->question->by_hand) {
        leave_to_a_person(answer, mark);
        return;
    }
    Passage passage;
    Candidate candidates[CANDIDATES_MOST];
    CueMatch matches[CUES_MOST_MATCHES];
    Submission submission = {key,
                             options,
                             carry,
                             {&passage, .first = candidates, .end = candidates},
                             .matches = matches};
    const Syntax syntax = mark_syntax(key, options);
    bool is_misquoted = false;
    const char *own = after_question(key, answer, &is_misquoted);
    mark_clear(mark);
    if (!passage_read(&passage, own, &syntax, &mark->error)) {
        mark_illegible(mark, NOTE_UNREADABLE);
    } else if (own[0] == '\0' && own != answer) {
        error_set(&mark->error, (Span){0, 0}, "it only repeats the question");
        mark_illegible(mark, NOTE_UNREADABLE);
    } else if (key->formula != NULL) {
        mark_formula(key, &passage, mark);
    } else if (key->choice_list != NULL) {
        submission.match_count = cues_find(key->choice_list, &passage, matches);
        mark_choice(&submission, mark);
    } else {
        mark_number(&submission, mark);
    }
    if (own != answer) { /* it would point into the question */
        mark->error.span = (Span){0, 0};
    }
    outcome_diagnose(key, &passage, options, mark);
    if (is_misquoted && (mark->status == STATUS_WRONG || mark->status == STATUS_PARTIAL)) {
        mark_unclear(mark, "it quotes the question with other figures");
    }
    const bool is_shown = (options & MARK_SCORE_ONLY) == 0 && mark->was_read;
    const bool has_slip = is_shown && mark->departure.kind != DEPARTURE_NONE;
    mark->counted = is_shown ? trace_span(&passage, mark->counted, answer) : (Span){0, 0};
    mark->slip = has_slip ? trace_span(&passage, mark->departure.span, answer) : (Span){0, 0};
    if (viewer != NULL) {
        viewer(&submission, data);
    }
    passage_clear(&passage);
}

/* Whether the answer falls short on a verdict, or on whether there is a number at all. */
static bool misses_outcome(const Key *key, const Mark *mark) {
    return mark->was_read && mark->share < 1 && key->formula == NULL &&
           (!key->is_number || mark->value.kind == VALUE_NA);
}

/* Marks it again by the key that the earlier answers in its working lead to, if that is better. */
G_GNUC_NO_INLINE static void carry_into_outcome(Key *key, const char *answer, unsigned options,
                                                const Carry *carry, Mark *mark) {
    Passage passage;
    Mark again;
    const Syntax syntax = mark_syntax(key, options);
    const bool has_figures =
        passage_read(&passage, answer, &syntax, &again.error) && passage.number_count > 0;
    Carried carried;
    g_autoptr(GPtrArray) used = has_figures ? carry_givens(carry, key, &passage, &carried) : NULL;
    passage_clear(&passage);
    g_autoptr(Key) own_key = used != NULL ? key_with(key, used) : NULL;
    if (own_key == NULL) {
        return;
    }
    mark_answer(own_key, answer, options | MARK_SCORE_ONLY, NULL, &again);
    if (again.share > mark->share && again.diagnosis.count == 0) {
        mark_forget_diagnosis(mark);
        mark->carried = carried;
        mark_settle(mark, again.status == STATUS_CORRECT ? STATUS_CARRIED : again.status,
                    again.share, again.note);
    }
}

static void mark_as_it_is(Key *key, const char *answer, unsigned options, const Carry *carry,
                          Mark *mark) {
    mark_clear(mark);
    if (answer[0] == '\0') {
        mark_settle(mark, STATUS_BLANK, 0, NOTE_NONE);
        return;
    }
    if (key->choice_list != NULL || key->formula != NULL || key->question->by_hand ||
        !mark_bare_number(key, answer, options, carry, mark)) {
        mark_in_view(key, answer, options, carry, mark, NULL, NULL);
    }
    if (misses_outcome(key, mark) && strpbrk(answer, G_CSET_DIGITS) != NULL &&
        carry_bears_on(carry, key)) {
        carry_into_outcome(key, answer, options, carry, mark);
    }
}

void mark_answer(Key *key, const char *answer, unsigned options, const Carry *carry, Mark *mark) {
    const char *doubt = NULL;
    g_autofree char *restated = recast_restate(key->recast, answer, &doubt);
    if (doubt != NULL) {
        mark_unclear(mark, doubt);
    } else if (restated != NULL) { /* it came from no working that could be diagnosed */
        mark_as_it_is(key, restated, options | MARK_SCORE_ONLY, carry, mark);
    } else {
        mark_as_it_is(key, answer, options, carry, mark);
    }
}

/* Whether a number is from a tenth to ten times the key. */
static bool is_in_reach(const Rational *number, const ToleranceBand *right) {
    const double share = rational_estimate(number) / right->estimate;
    if (share > 0.11 && share < 9) {
        return true;
    }
    const Rational ratio = rational_divide(number, &right->value.amount);
    const Rational least = rational_of(1, 10);
    const Rational most = rational_of(10, 1);
    return rational_is_valid(&ratio) && rational_compare(&least, &ratio) <= 0 &&
           rational_compare(&ratio, &most) <= 0;
}

void mark_carry_on(Key *key, const Mark *mark, Carry *carry) {
    const Value *value = &mark->value;
    for (unsigned i = 0; i < mark->maybe_count; i++) {
        const Substitution maybe = goal_scaled(key->evaluation->result, mark->maybe[i]);
        carry_add(carry, key, &maybe.value, SLIP_WILD);
    }
    if (!mark->was_read || mark->status == STATUS_CORRECT || !key->is_number ||
        !quantity_alike(value, &key->right.value)) {
        return;
    }
    if (mark->diagnosis.is_known || is_in_reach(&value->amount, &key->right)) {
        carry_add(carry, key, value, mark->status == STATUS_CARRIED ? SLIP_CARRIED : SLIP_LIKELY);
    } else if (rational_sign(&value->amount) > 0) {
        carry_add(carry, key, value, SLIP_WILD);
    }
}
