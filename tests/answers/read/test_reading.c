/* Properties of the reader, on seeded random answers to every built-in question. */
#include "support/testing.h"

#include "answers/key/wording.h"
#include "answers/passage/passage.h"

#include <string.h>

static const char *const sentences[] = {"%s",       "about %s", "The answer is %s.",
                                        "I get %s", "**%s**",   "It comes to %s."};

static void for_each_number_key(void (*check)(Key *key, GRand *random)) {
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (const Embedded *built_in = embedded_bank; built_in->name != NULL; built_in++) {
        const KeySet *key_set = testing_drill(built_in->name);
        const Drill *drill = key_set_drill(key_set);
        for (guint i = 0; i < drill->questions->len; i++) {
            Key *key = key_set_written(key_set, drill_question(drill, i));
            if (key->is_number) {
                check(key, random);
            }
        }
    }
}

static const char *pick(GRand *random, const char *const *texts, size_t count) {
    return texts[g_rand_int_range(random, 0, (gint32)count)];
}

/* The key times a factor that no question has as a figure. */
static char *wrong_number(Key *key, GRand *random) {
    Value value = key->right.value;
    value.amount =
        rational_scale(&value.amount, (uint64_t)g_rand_int_range(random, 1301, 1399), 1000);
    return display_in(&value, &key->unit, DISPLAY_DIGITS + 1);
}

static Mark mark_of(Key *key, const char *answer) {
    Mark mark;
    mark_answer(key, answer, 0, NULL, &mark);
    return mark;
}

static void check_listing(Key *key, GRand *random) {
    static const char *const joints[] = {", ",       " or ",          "; ",    "\n", " and ", ". ",
                                         ", maybe ", ", or perhaps ", ", but "};
    for (int round = 0; round < 12; round++) {
        g_autofree char *wrong = wrong_number(key, random);
        g_autofree char *first =
            g_strdup_printf(pick(random, sentences, G_N_ELEMENTS(sentences)), wrong);
        g_autoptr(GString) answer = g_string_new(first);
        const int count = g_rand_int_range(random, 1, 5);
        const int right = g_rand_int_range(random, 0, count);
        for (int i = 0; i < count; i++) {
            g_autofree char *more = i == right ? g_strdup(key->text) : wrong_number(key, random);
            g_string_append_printf(answer, "%s%s", pick(random, joints, G_N_ELEMENTS(joints)),
                                   more);
        }
        if (mark_of(key, answer->str).share > mark_of(key, first).share) {
            fail_msg("%s: '%s' earns more than '%s'", key->question->id, answer->str, first);
        }
    }
}

static void listing_more_numbers_never_raises_a_mark(void **state) {
    (void)state;
    for_each_number_key(check_listing);
}

static void check_remarks(Key *key, GRand *random) {
    static const char *const remarks[] = {" (my friend got %s)",
                                          ". In practice it is more like %s.",
                                          ", not %s",
                                          " (vs %s on the other card)",
                                          ", compared with %s last week",
                                          ". For reference, the slides say %s.",
                                          ", rather than %s",
                                          "\nBy the way, a larger model needs %s"};
    for (int round = 0; round < 12; round++) {
        g_autofree char *wrong = wrong_number(key, random);
        g_autofree char *other = wrong_number(key, random);
        const bool is_right = round % 2 == 0;
        g_autofree char *plain = g_strdup_printf(pick(random, sentences, G_N_ELEMENTS(sentences)),
                                                 is_right ? key->text : wrong);
        g_autofree char *remark = g_strdup_printf(pick(random, remarks, G_N_ELEMENTS(remarks)),
                                                  round % 4 == 1 ? key->text : other);
        g_autofree char *answer = g_strconcat(plain, remark, NULL);
        assert_true(!is_right || mark_of(key, plain).share == 1);
        if (mark_of(key, answer).share != mark_of(key, plain).share) {
            fail_msg("%s: '%s' is not marked as '%s' is", key->question->id, answer, plain);
        }
    }
}

static void a_remark_never_changes_a_mark(void **state) {
    (void)state;
    for_each_number_key(check_remarks);
}

static void check_question_as_answer(Key *key, GRand *random) {
    (void)random;
    g_autofree char *question = wording_question(key, NULL);
    if (mark_of(key, question).share > 0) {
        fail_msg("%s: its own text earns points", key->question->id);
    }
}

static void copying_the_question_earns_nothing(void **state) {
    (void)state;
    for_each_number_key(check_question_as_answer);
}

static unsigned tried = 0;
static unsigned diagnosed = 0;

static void check_slips(Key *key, GRand *random) {
    for (int round = 0; round < 20; round++) {
        Value value = key->right.value;
        const uint64_t factor = (uint64_t)g_rand_int_range(random, 1150, 9000);
        value.amount = round % 2 == 0 ? rational_scale(&value.amount, factor, 1000)
                                      : rational_scale(&value.amount, 1000, factor);
        g_autofree char *answer = display_in(&value, &key->unit, 3);
        const Mark explained = mark_of(key, answer);
        Mark scored;
        mark_answer(key, answer, MARK_SCORE_ONLY, NULL, &scored);
        assert_true(scored.share == explained.share);
        assert_int_equal(scored.diagnosis.is_known, explained.diagnosis.is_known);
        tried++;
        diagnosed += explained.diagnosis.count > 0;
    }
}

static void slips_earn_nothing_and_seldom_match_by_chance(void **state) {
    (void)state;
    for_each_number_key(check_slips);
    assert_true(tried > 1000 && diagnosed * 10 < tried);
}

static void each_limit_has_two_sides(void **state) {
    static const struct {
        const char *piece;
        size_t most;
    } limits[] = {{" ", PASSAGE_LONGEST - 5},
                  {".", PASSAGE_MOST_WORDS - 2},
                  {" (cf 1)", PASSAGE_MOST_NUMBERS - 1}};
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autoptr(GString) answer = g_string_new("14 GB");
        for (size_t j = 0; j < limits[i].most; j++) {
            g_string_append(answer, limits[i].piece);
        }
        assert_int_equal(testing_status(testing_key("decode-floor", "A1"), answer->str),
                         STATUS_CORRECT);
        const Mark past = mark_of(testing_key("decode-floor", "A1"),
                                  g_string_append(answer, limits[i].piece)->str);
        assert_int_equal(past.status, STATUS_UNCLEAR);
        assert_non_null(strstr(past.error.message, "limit"));
    }
}

static void the_end_of_a_long_answer_is_read(void **state) {
    static const char *const rows[][4] = {
        {"decode-floor", "B1", "n/a, ", "no wait, 21.4"},
        {"lie-detection", "L1", "fake, ", "no wait, optimistic"},
    };
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        Key *key = testing_key(rows[i][0], rows[i][1]);
        g_autoptr(GString) answer = g_string_new(rows[i][2]);
        g_string_append(answer, rows[i][3]);
        const Mark brief = mark_of(key, answer->str);
        for (int repeat = 0; repeat < 900; repeat++) {
            g_string_prepend(answer, rows[i][2]);
        }
        const Mark whole = mark_of(key, answer->str);
        assert_int_equal(whole.status, brief.status);
        assert_int_equal(whole.options, brief.options);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(listing_more_numbers_never_raises_a_mark),
        cmocka_unit_test(a_remark_never_changes_a_mark),
        cmocka_unit_test(copying_the_question_earns_nothing),
        cmocka_unit_test(slips_earn_nothing_and_seldom_match_by_chance),
        cmocka_unit_test(each_limit_has_two_sides),
        cmocka_unit_test(the_end_of_a_long_answer_is_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
