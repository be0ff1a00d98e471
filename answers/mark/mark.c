#include "answers/mark/mark.h"

#include "answers/mark/mark_choice.h"
#include "answers/mark/mark_formula.h"
#include "answers/mark/mark_number.h"
#include "answers/mark/outcome.h"
#include "answers/passage/passage.h"

const char *mark_status_name(Status status) {
    static const char *const names[] = {"blank",   "correct", "carried",
                                        "unclear", "partial", "wrong"};
    return names[status];
}

static void clear(Mark *mark) {
    mark->was_read = mark->is_illegible = false;
    mark->options = mark->reasons = 0;
    mark->remark = NULL;
    mark_forget_diagnosis(mark);
}

void mark_unclear(Mark *mark, const char *why) {
    clear(mark);
    mark_settle(mark, STATUS_UNCLEAR, 0, NOTE_UNREADABLE);
    error_set(&mark->error, (Span){0, 0}, "%s", why);
}

/* Kept apart from mark_answer, so that a bare number does not pay for a Passage on the stack. */
G_GNUC_NO_INLINE static void mark_passage(Key *key, const char *answer, unsigned options,
                                          const Carry *carry, Mark *mark) {
    Passage passage;
    const Syntax syntax = mark_syntax(key, options);
    if (!passage_read(&passage, answer, &syntax, &mark->error)) {
        mark_illegible(mark, NOTE_UNREADABLE);
    } else if (key->formula != NULL) {
        mark_formula(key, &passage, mark);
    } else if (key->choice_list != NULL) {
        mark_choice(key, &passage, mark);
    } else {
        mark_number(key, &passage, options, carry, mark);
    }
    outcome_diagnose(key, &passage, options, mark);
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

void mark_answer(Key *key, const char *answer, unsigned options, const Carry *carry, Mark *mark) {
    clear(mark);
    if (answer[0] == '\0') {
        mark_settle(mark, STATUS_BLANK, 0, NOTE_NONE);
        return;
    }
    if (key->choice_list != NULL || key->formula != NULL ||
        !mark_bare_number(key, answer, options, carry, mark)) {
        mark_passage(key, answer, options, carry, mark);
    }
    if (misses_outcome(key, mark) && strpbrk(answer, G_CSET_DIGITS) != NULL &&
        carry_bears_on(carry, key)) {
        carry_into_outcome(key, answer, options, carry, mark);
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

void mark_carry_on(const Key *key, const Mark *mark, Carry *carry) {
    const Value *value = &mark->value;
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
