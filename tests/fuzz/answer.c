/* Typed answers, and the same text as a formula. */
#include "answers/evaluate/solution.h"
#include "answers/mark/feedback.h"
#include "answers/mark/why.h"
#include "answers/passage/passage.h"
#include "drills/bank/bank.h"
#include "drills/plan/calculator.h"

static void say_why(const Submission *submission, G_GNUC_UNUSED void *data) {
    g_array_unref(why_list(submission));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const ids[] = {"A1", "F1", "B1", "B9", "C6", "D3", "D4b", "S1"};
    static KeySet *key_set = NULL;
    key_set = key_set != NULL ? key_set : bank_open(NULL);
    const Drill *drill = key_set_drill(key_set);
    g_autofree char *text = g_utf8_make_valid(size > 0 ? (const char *)data : "", (gssize)size);
    g_autoptr(Carry) carry = carry_new();
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        Key *key = key_set_written(key_set, drill_find(drill, ids[i]));
        Mark mark;
        mark_answer(key, text, i == 1, carry, &mark);
        mark_carry_on(key, &mark, carry);
        g_free(feedback_text(key, &mark));
        if (mark.note == NOTE_UNREADABLE) {
            const Syntax syntax = mark_syntax(key, i == 1);
            g_autofree char *plain = passage_plain_text(text, &syntax);
            g_free(fault_carets(plain, mark.error.span));
        }
    }
    /* Choices that are things, a yes or no, a formula and a count are each read in their own way.
     */
    static const char *const others[] = {"R3", "D5", "R6", "P4"};
    static KeySet *serving = NULL;
    serving = serving != NULL ? serving : bank_open("serving");
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        Mark mark;
        mark_in_view(key_set_written(serving, drill_find(key_set_drill(serving), others[i])), text,
                     0, NULL, &mark, say_why, NULL);
    }
    g_autoptr(Calculation) sum =
        calculator_solve(drill->formulary, drill_find(drill, "C4")->givens, text, NULL);
    g_free(sum != NULL ? solution_text(sum->evaluation, NULL) : NULL);
    return 0;
}
