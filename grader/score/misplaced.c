#include "grader/score/misplaced.h"

#include "answers/read/candidate.h"

enum {
    FURTHEST = 16,    /* questions that a label may be out by */
    LONGEST_SKIP = 2, /* the same, where only one answer shows it */
};

/* Questions in a row, none of which has a right answer under its label. */
typedef struct {
    Placing *first;
    ptrdiff_t count;
    unsigned options;
    bool has_one_answer; /* the whole paper */
} Run;

static double in_own_unit(const Key *key, double amount) {
    return amount / rational_estimate(&key->unit.size.amount);
}

Placing misplaced_note(Key *key, const Answer *answer, const char *text, const Mark *mark) {
    const bool has_no_label = answer->trouble == TROUBLE_STRAY;
    Placing placing = {.key = key, .status = has_no_label ? STATUS_BLANK : mark->status};
    if (answer->found == NULL || has_no_label) {
        return placing;
    }
    placing.text = text[0] != '\0' ? text : NULL;
    placing.position = answer->found->position;
    placing.is_repeated = answer->found->is_repeated;
    if (mark->status == STATUS_UNCLEAR && mark->maybe_count > 0) {
        placing.amount = mark->maybe[0] * key->right.estimate;
    } else if (key->is_number && mark->was_read && mark->value.kind == VALUE_NUMBER) {
        placing.amount = rational_estimate(&mark->value.amount);
    } else {
        return placing;
    }
    placing.shown = in_own_unit(key, placing.amount);
    placing.has_amount = true;
    return placing;
}

static bool is_gap(const Placing *placing) {
    return placing->key != NULL && placing->status == STATUS_BLANK;
}

/* A number without a unit was read in that of the wrong question, so it is also tried as typed. */
static bool has_number_of(const Placing *from, const Key *key) {
    const double roughly = 0.06;
    return from->has_amount && key->is_number &&
           (candidates_are_within(from->amount, key->right.estimate, roughly) ||
            candidates_are_within(from->shown, in_own_unit(key, key->right.estimate), roughly));
}

static bool is_right_for(const Placing *from, Key *key, unsigned options) {
    Mark mark;
    mark_answer(key, from->text, options | MARK_SCORE_ONLY, NULL, &mark);
    return mark.status == STATUS_CORRECT;
}

/* Whether the run's answer at `at` is right for its question that is `offset` further on. */
static bool fits(const Run *run, ptrdiff_t at, ptrdiff_t offset) {
    if (MAX(at, at + offset) >= run->count || at + offset < 0) {
        return false;
    }
    const Placing *from = run->first + at;
    Key *key = from[offset].key;
    if (key == NULL || from->text == NULL) {
        return false;
    }
    const bool wants_words = from->key != NULL && !from->key->is_number;
    const bool may_fit = from->has_amount
                             ? has_number_of(from, key)
                             : !key->is_number || (wants_words && from->status == STATUS_UNCLEAR);
    return may_fit && is_right_for(from, key, run->options);
}

/* Nothing shows where a shift starts or ends, so all of these answers may be part of it. */
static void doubt_shift(Placing *first, ptrdiff_t count, ptrdiff_t offset) {
    for (ptrdiff_t at = 0; at < count; at++) {
        if (first[at].text == NULL) {
            continue;
        }
        first[at].is_misplaced = true;
        if (at + offset >= 0 && at + offset < count) {
            first[at + offset].is_misplaced = true;
        }
    }
}

/* Whether an answer has the number of `key` because of a known mistake in its own question. */
static bool is_explained(const Placing *placing, const Key *key, unsigned options) {
    if (placing->key == NULL || !has_number_of(placing, key) ||
        !dimension_equal(placing->key->unit.size.dimension, key->unit.size.dimension)) {
        return false;
    }
    Mark mark;
    mark_answer(placing->key, placing->text, options & ~(unsigned)MARK_SCORE_ONLY, NULL, &mark);
    return mark.diagnosis.count > 0;
}

/* Whether an answer and the one `offset` further on stand in the opposite order in the paper. */
static bool are_crossed(const Placing *from, ptrdiff_t offset) {
    const Placing *first = offset > 0 ? from : from + offset;
    const Placing *second = first + ABS(offset);
    return from[offset].text != NULL && first->position > second->position;
}

/* How many questions in a row, from `at` on in the direction `step`, are gaps or else answered. */
static ptrdiff_t count_along(const Run *run, ptrdiff_t at, ptrdiff_t step, bool gaps) {
    const ptrdiff_t from = at;
    while (at >= 0 && at < run->count && ABS(at - from) <= FURTHEST &&
           (gaps ? is_gap(&run->first[at]) : run->first[at].text != NULL)) {
        at += step;
    }
    return ABS(at - from);
}

/* Doubts the answers around one that fits, if the gap after them is just as wide as a skip by
 * `offset` would leave. A wider one will do, unless a known mistake explains the fit. */
static void search_skip(const Run *run, ptrdiff_t at, ptrdiff_t offset) {
    const ptrdiff_t step = offset > 0 ? 1 : -1;
    const ptrdiff_t edge = at + step * (count_along(run, at, step, false) - 1);
    const ptrdiff_t back = at - step * (count_along(run, at, -step, false) - 1);
    const ptrdiff_t gaps = count_along(run, edge + step, step, true);
    const Placing *from = &run->first[at];
    if ((gaps == ABS(offset) && !run->has_one_answer) ||
        (gaps > 0 && offset == step && !is_explained(from, from[offset].key, run->options))) {
        const ptrdiff_t end = edge + offset;
        doubt_shift(run->first + MIN(back, end), ABS(end - back) + 1, offset);
    }
}

/* For an answer that was not read as a number. A verdict fits by chance so often that it takes two
 * in a row, unless it is none that its own question could have. */
static void search_words(const Run *run, ptrdiff_t at) {
    for (ptrdiff_t step = -1; step <= 1; step += 2) {
        if (fits(run, at, step) &&
            (run->first[at].status == STATUS_UNCLEAR || fits(run, at + step, step))) {
            search_skip(run, at, step);
        }
    }
}

/* A common mistake often gives another question's key. So it takes two answers that fit, close
 * together and with the same offset, or each in the other's place; or else the paper's order or
 * its gaps must agree. */
static void search_shifts(const Run *run) {
    bool is_doubted[2 * FURTHEST + 1] = {[FURTHEST] = true}; /* by offset, where 0 is no shift */
    for (ptrdiff_t at = 0; at < run->count; at++) {
        if (!run->first[at].has_amount) {
            search_words(run, at);
            continue;
        }
        for (ptrdiff_t offset = -MIN(at, FURTHEST); offset <= FURTHEST; offset++) {
            if (is_doubted[FURTHEST + offset] || !fits(run, at, offset)) {
                continue;
            }
            if (fits(run, at + 1, offset) || fits(run, at + 2, offset)) {
                doubt_shift(run->first, run->count, offset);
                is_doubted[FURTHEST + offset] = true;
            } else if (fits(run, at + offset, -offset) || are_crossed(&run->first[at], offset)) {
                run->first[at].is_misplaced = run->first[at + offset].is_misplaced = true;
            } else if (ABS(offset) <= LONGEST_SKIP) {
                search_skip(run, at, offset);
            }
        }
    }
}

/* "a, a, b", and nothing for c: every label from the second "a" on may be out by one. */
static void search_repeats(const Run *run) {
    ptrdiff_t from = run->count;
    for (ptrdiff_t at = 0; at < run->count; at++) {
        from = run->first[at].is_repeated ? MIN(from, at) : from;
        if (at > from && is_gap(&run->first[at])) {
            doubt_shift(run->first + from, at + 1 - from, 1);
            from = run->count;
        }
    }
}

/* Beside a question that has no answer, one that fits is enough, except for a verdict that its own
 * question could have, which fits another by chance, and for a known mistake where the student
 * `stops` or starts. A right answer may go on to the next one's, as in "(a) 25 ms, so 40 tok/s". */
static void search_beside(Placing *gap, Placing *from, bool stops, unsigned options) {
    Key *key = gap->key;
    const bool is_right = from->status == STATUS_CORRECT;
    const bool proves_nothing =
        key->is_number
            ? is_right && (from > gap || has_number_of(from, key))
            : from->key == NULL || (!from->key->is_number && from->status != STATUS_UNCLEAR);
    const bool gives_both = from->status == STATUS_UNCLEAR && !stops && has_number_of(from, key);
    if (proves_nothing || !(gives_both || is_right_for(from, key, options)) ||
        (stops && is_explained(from, key, options))) {
        return;
    }
    gap->is_misplaced = true;
    from->is_misplaced |= !is_right;
}

void misplaced_find(Placing *placings, size_t count, unsigned options) {
    size_t answers = 0;
    for (size_t i = 0; i < count; i++) {
        answers += placings[i].text != NULL;
    }
    for (size_t first = 0, end = 0; first < count; first = ++end) {
        while (end < count && placings[end].status != STATUS_CORRECT) {
            end++;
        }
        const Run run = {placings + first, (ptrdiff_t)(end - first), options, answers == 1};
        search_shifts(&run);
        search_repeats(&run);
    }
    for (size_t i = 0; i < count; i++) {
        const bool has_before = i > 0 && placings[i - 1].text != NULL;
        const bool has_after = i + 1 < count && placings[i + 1].text != NULL;
        if (is_gap(&placings[i]) && has_before) {
            search_beside(&placings[i], &placings[i - 1], !has_after, options);
        }
        if (is_gap(&placings[i]) && has_after) {
            search_beside(&placings[i], &placings[i + 1], !has_before, options);
        }
    }
}
