#include "support/testing.h"

#include "grader/score/score.h"

static void a_score_has_at_most_four_decimals(void **state) {
    static const struct {
        double score;
        const char *text;
    } cases[] = {{0, "0"},           {0.5, "0.5"},         {10, "10"},         {2.0 / 3, "0.6667"},
                 {0.1 + 0.2, "0.3"}, {0.00004, "0"},       {0.0205, "0.0205"}, {9.99996, "10"},
                 {100.01, "100.01"}, {1e10, "10000000000"}};
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const ScoreText written = score_text(cases[i].score);
        assert_string_equal(written.text, cases[i].text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_score_has_at_most_four_decimals)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
