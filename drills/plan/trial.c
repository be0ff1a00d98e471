#include "drills/plan/trial.h"

#include "answers/base/text.h"
#include "answers/evaluate/solution.h"

#include <math.h>
#include <stdarg.h>

Trial *trial_new(Formulary *formulary, GPtrArray *givens) {
    Trial *trial = g_new(Trial, 1);
    *trial = (Trial){formulary, givens};
    return trial;
}

void trial_free(Trial *trial) {
    if (trial != NULL) {
        g_ptr_array_unref(trial->givens);
        g_free(trial);
    }
}

Trial *trial_copy(const Trial *trial) {
    return trial_new(trial->formulary, g_ptr_array_copy(trial->givens, NULL, NULL));
}

G_GNUC_PRINTF(2, 0) static void give(Trial *trial, const char *format, va_list arguments) {
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    calculator_give(trial->formulary, trial->givens, text, NULL);
}

void trial_give(Trial *trial, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    give(trial, format, arguments);
    va_end(arguments);
}

Trial *trial_with(const Trial *trial, const char *format, ...) {
    Trial *copy = trial_copy(trial);
    va_list arguments;
    va_start(arguments, format);
    give(copy, format, arguments);
    va_end(arguments);
    return copy;
}

Given *trial_given(const Trial *trial, const char *name) {
    return givens_find(trial->givens, text_intern(name));
}

Calculation *trial_ask(const Trial *trial, const char *expression) {
    g_autoptr(Calculation) calculation =
        calculator_solve(trial->formulary, trial->givens, expression, NULL);
    return calculation != NULL && calculation->value->kind != VALUE_NA
               ? g_steal_pointer(&calculation)
               : NULL;
}

char *trial_text(const Trial *trial, const char *expression) {
    g_autoptr(Calculation) calculation = trial_ask(trial, expression);
    return calculation != NULL ? solution_value(calculation->evaluation->result) : NULL;
}

double trial_number(const Trial *trial, const char *expression) {
    g_autoptr(Calculation) calculation = trial_ask(trial, expression);
    return calculation != NULL ? rational_estimate(&calculation->value->amount) : (double)NAN;
}

uint64_t trial_count(const Trial *trial, const char *expression) {
    const double most = 1e18;
    const double number = trial_number(trial, expression);
    return number > 0 ? (uint64_t)MIN(number, most) : 0;
}

bool trial_holds(const Trial *trial, const char *expression) {
    g_autoptr(Calculation) calculation = trial_ask(trial, expression);
    return calculation != NULL && quantity_is_true(calculation->value);
}
