/* The tables in tests/cases/: a row is a test. */
#include "support/gguf_builder.h"
#include "support/testing.h"

#include "answers/evaluate/solution.h"
#include "answers/mark/feedback.h"
#include "drills/plan/calculator.h"

#include <math.h>

static void key_matches(void **state) {
    char *const *cell = *state;
    Key *key = testing_key(cell[0], cell[1]);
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
    g_autoptr(Formulary) formulary = formulary_new();
    g_autoptr(Faults) faults = faults_new();
    g_autoptr(GPtrArray) givens = g_ptr_array_new();
    g_autoptr(GString) rest = g_string_new("");
    g_auto(GStrv) words = g_strsplit(written, " ", -1);
    calculator_read(formulary, (const char *const *)words, givens, rest, faults);
    g_autoptr(Calculation) calculation = calculator_solve(formulary, givens, expression, faults);
    return calculation != NULL ? solution_value(calculation->evaluation->result)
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

static void a_gguf_file_gives_its_exact_size(void **state) {
    (void)state;
    char *folder = testing_folder();
    g_autofree char *path = g_build_filename(folder, "tiny.gguf", NULL);
    g_autofree char *model = g_strconcat("model=", path, NULL);
    g_autofree char *retyped = g_strconcat(model, " dtype=int8", NULL);
    /* 2,048 weights in q4_0 (18 bytes for 32) and 1,024 in f16. */
    g_autoptr(GByteArray) header = gguf_builder_build(
        "general.architecture=llama .block_count=2 .context_length=512 .embedding_length=64 "
        ".attention.head_count=4 token_embd.weight:2:64x32 blk.0.attn_q.weight:1:64x16");
    assert_true(g_file_set_contents(path, (const char *)header->data, header->len, NULL));
    g_autofree char *as_stored =
        calculate("weight_bytes == 3200 B and kv_bytes_per_token == 512 B", model);
    g_autofree char *as_int8 = calculate("weight_bytes == 3072 B", retyped);
    testing_remove(folder);
    assert_string_equal(as_stored, "yes");
    assert_string_equal(as_int8, "yes");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_gguf_file_gives_its_exact_size)};
    return cmocka_run_group_tests(tests, NULL, NULL) +
               testing_rows("tests/cases/keys.csv", key_matches) +
               testing_rows("tests/cases/answers.csv", answer_is_marked) +
               testing_rows("tests/cases/sums.csv", sum_comes_out) +
               testing_rows("tests/cases/measurements.csv", real_run_is_not_impossible) >
           0;
}
