/* How well the reader agrees with the labels in tests/cases/labelled/. */
#include "support/testing.h"

#include "answers/mark/feedback.h"

#include <string.h>

static struct { unsigned answers, agreed, slips, named, misnamed; } tally;

static double share_for(const char *label) {
    if (strcmp(label, "full") == 0) {
        return 1;
    }
    return strcmp(label, "part") == 0 ? 0.5 : 0;
}

static void count_slip(const Mark *mark, const char *label) {
    g_auto(GStrv) acceptable = g_strsplit(label, "|", -1);
    bool named = false;
    for (unsigned i = 0; i < mark->diagnosis.count; i++) {
        named |= g_strv_contains((const char *const *)acceptable,
                                 mark->diagnosis.findings[i].mistake->id);
    }
    tally.slips++;
    tally.named += named;
    tally.misnamed += !named && mark->diagnosis.count > 0;
}

/* An answer may be set aside, but never given another mark than its label. */
static void is_not_silently_wrong(void **state) {
    char *const *cell = *state;
    Mark mark;
    mark_answer(testing_key(cell[0], cell[1]), cell[2], 0, NULL, &mark);
    const bool for_a_person = strcmp(cell[3], "person") == 0;
    tally.answers++;
    tally.agreed += for_a_person == (mark.status == STATUS_UNCLEAR);
    if (cell[4][0] != '\0') {
        count_slip(&mark, cell[4]);
    }
    assert_true(mark.status == STATUS_UNCLEAR || mark.share == share_for(cell[3]));
}

static void few_are_set_aside_and_most_slips_are_named(void **state) {
    (void)state;
    print_message("%u answers: %u agreed; %u slips: %u named, %u misnamed\n", tally.answers,
                  tally.agreed, tally.slips, tally.named, tally.misnamed);
    assert_true(tally.agreed >= 0.97 * tally.answers);
    assert_true(tally.named >= 0.85 * tally.slips);
    assert_true(tally.misnamed <= 0.05 * tally.slips);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_are_set_aside_and_most_slips_are_named)};
    int failures = testing_rows("tests/cases/labelled/short.csv", is_not_silently_wrong) +
                   testing_rows("tests/cases/labelled/reasoned.csv", is_not_silently_wrong);
    failures += cmocka_run_group_tests(tests, NULL, NULL);
    /* Traps are meant to be hard, so any number of them may be set aside. */
    return failures + testing_rows("tests/cases/labelled/traps.csv", is_not_silently_wrong) > 0;
}
