/* The tables in tests/cases/: a row is a test. */
#include "support/testing.h"

#include "answers/feedback.h"
#include "answers/solution.h"
#include "drills/calculator.h"

#include <math.h>

static void key_matches(void **state) {
    char *const *cell = *state;
    const Key *key = testing_key(cell[0], cell[1]);
    Mark mark;
    mark_answer(key, cell[2], false, NULL, &mark);
    assert_int_equal(mark.status, STATUS_CORRECT);
    if (key->is_number) { /* to the eleven digits of the table, not just within 2% */
        assert_true(fabs(rational_estimate(&mark.value.amount) / key->right.estimate - 1) < 1e-10);
    } else {
        assert_string_equal(key->text, cell[2]);
    }
}

static void answer_is_marked(void **state) {
    char *const *cell = *state;
    Mark mark;
    mark_answer(testing_key(cell[0], cell[1]), cell[2], false, NULL, &mark);
    g_autofree char *mistakes = feedback_mistakes(&mark);
    assert_string_equal(mark_status_name(mark.status), cell[3]);
    assert_string_equal(mistakes, cell[4]);
}

static char *calculate(const char *expression, const char *written) {
    g_autoptr(Sheet) sheet = sheet_new();
    g_autoptr(Faults) faults = faults_new();
    g_autoptr(GPtrArray) givens = g_ptr_array_new();
    g_autoptr(GString) rest = g_string_new("");
    g_auto(GStrv) words = g_strsplit(written, " ", -1);
    calculator_read(sheet, (const char *const *)words, givens, rest, faults);
    g_autoptr(Sum) sum = calculator_solve(sheet, givens, expression, faults);
    return sum != NULL ? solution_value(sum->evaluation->result)
                       : g_strconcat("error: ", faults_first_cause(faults), NULL);
}

static void sum_comes_out(void **state) {
    char *const *cell = *state;
    g_autofree char *result = calculate(cell[0], cell[1]);
    assert_string_equal(result, cell[2]);
}

static void real_run_is_not_impossible(void **state) {
    char *const *cell = *state;
    g_autofree char *verdict = calculate("verdict", cell[1]);
    if (!g_str_has_prefix(verdict, "optimistic")) {
        assert_string_equal(verdict, "plausible");
    }
}

int main(void) {
    return testing_rows("tests/cases/keys.csv", key_matches) +
               testing_rows("tests/cases/answers.csv", answer_is_marked) +
               testing_rows("tests/cases/sums.csv", sum_comes_out) +
               testing_rows("tests/cases/measurements.csv", real_run_is_not_impossible) >
           0;
}
