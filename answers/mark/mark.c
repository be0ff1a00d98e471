#include "answers/mark/mark.h"

#include "answers/mark/mark_choice.h"
#include "answers/mark/mark_formula.h"
#include "answers/mark/mark_number.h"
#include "answers/mark/wrong.h"
#include "answers/passage/passage.h"

const char *mark_status_name(Status status) {
    static const char *const names[] = {"blank",   "correct", "carried",
                                        "unclear", "partial", "wrong"};
    return names[status];
}

static void clear(Mark *mark) {
    mark->was_read = mark->is_illegible = false;
    mark->options = mark->reasons = 0;
    mark->diagnosis = (Diagnosis){.count = 0};
    mark->remark = NULL;
    mark->departure[0] = '\0';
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
        wrong_choice_mark(key, options, mark);
    } else {
        mark_number(key, &passage, options, carry, mark);
    }
    passage_clear(&passage);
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
    const bool slipped = mark->status == STATUS_WRONG || mark->status == STATUS_PARTIAL ||
                         mark->status == STATUS_CARRIED;
    /* A wild guess carries nothing, or it could be chosen to make later questions trivial. */
    if (slipped && key->is_number && quantity_alike(&mark->value, &key->right.value) &&
        (mark->diagnosis.is_known || is_in_reach(&mark->value.amount, &key->right))) {
        carry_add(carry, key, &mark->value);
    }
}
