/* Typed answers, and the same text as a formula. */
#include "answers/feedback.h"
#include "answers/solution.h"
#include "drills/bank.h"
#include "drills/calculator.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const ids[] = {"A1", "F1", "B1", "B9", "C6", "D3"};
    static Keyring *keyring = NULL;
    keyring = keyring != NULL ? keyring : bank_open(NULL);
    const Drill *drill = keyring_drill(keyring);
    g_autofree char *text = g_utf8_make_valid(size > 0 ? (const char *)data : "", (gssize)size);
    g_autoptr(Carry) carry = carry_new();
    for (size_t i = 0; i < G_N_ELEMENTS(ids); i++) {
        const Key *key = keyring_written(keyring, drill_find(drill, ids[i]));
        Mark mark;
        mark_answer(key, text, i == 1, carry, &mark);
        mark_carry_on(key, &mark, carry);
        g_free(feedback_text(key, &mark));
        if (mark.note == NOTE_UNREADABLE) {
            g_free(fault_carets(text, mark.flaw.span));
        }
    }
    g_autoptr(Sum) sum =
        calculator_solve(drill->sheet, drill_find(drill, "C4")->givens, text, NULL);
    g_free(sum != NULL ? solution_text(sum->evaluation, NULL) : NULL);
    return 0;
}
