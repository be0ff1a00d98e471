/* Every kind of question, made from every question of the bank; and the draws against guessing. */
#include "support/testing.h"

#include "answers/evaluate/solution.h"
#include "answers/key/wording.h"
#include "answers/mark/mark.h"
#include "drills/commands/study.h"
#include "drills/study/paper.h"
#include "drills/study/remake.h"
#include "drills/study/request.h"

#include <math.h>
#include <string.h>

enum { DRAWS = 6 };

static Status status_of(Key *key, const char *answer) {
    Mark mark;
    mark_answer(key, answer, 0, NULL, &mark);
    return mark.status;
}

static void expect(Key *key, const char *answer, Status status) {
    g_auto(Request) request = request_read(key, NULL, answer);
    if (status_of(key, answer) != status || request.kind != REQUEST_ANSWER) {
        fail_msg("%s\n'%s' is %s, or is taken for talk; the key is %s", wording_question(key, NULL),
                 answer, mark_status_name(status_of(key, answer)), key->text);
    }
}

/* Checks what is made of variants of each question, and that most questions give something. */
static void for_each_made(Key *(*make)(Key *, GRand *), void (*check)(Key *original, Key *made),
                          guint least_percent) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint questions = 0;
    guint able = 0;
    for (const Embedded *file = embedded_bank; file->name != NULL; file++) {
        KeySet *key_set = testing_drill(file->name);
        const Drill *drill = key_set_drill(key_set);
        for (guint i = 0; i < drill->questions->len; i++, questions++) {
            bool is_able = false;
            for (int j = 0; j < DRAWS; j++) {
                const char student[] = {(char)('a' + j), '\0'};
                key_set_choose_student(key_set, j > 0 ? "seed" : NULL, student);
                g_autoptr(Key) original = key_set_draw(key_set, drill_question(drill, i));
                g_autoptr(Key) made = make(original, random);
                if (made != NULL) {
                    is_able = true;
                    assert_int_equal(status_of(made, made->text), STATUS_CORRECT);
                    check(original, made);
                }
            }
            able += is_able;
        }
    }
    assert_in_range(100 * able / MAX(questions, 1), least_percent, 100);
}

static void check_what_if(Key *original, Key *made) {
    static const struct {
        const char *answer;
        double factor;
    } changes[] = {{"no change", 1}, {"it doubles", 2}, {"x2", 2}, {"halves", 0.5}, {"x4", 4}};
    const bool are_numbers = original->is_number && made->is_number;
    for (size_t i = 0; are_numbers && i < G_N_ELEMENTS(changes); i++) {
        const double error =
            fabs(changes[i].factor * original->right.estimate / made->right.estimate - 1);
        if (error < 1e-9) {
            expect(made, changes[i].answer, STATUS_CORRECT);
        } else if (error < 0.15) {
            assert_int_not_equal(status_of(made, changes[i].answer), STATUS_WRONG);
        } else if (error > 0.2) {
            assert_int_not_equal(status_of(made, changes[i].answer), STATUS_CORRECT);
        }
    }
    if (are_numbers) {
        g_autofree char *difference =
            g_strdup_printf("a gap of %.4f", fabs(made->right.estimate - original->right.estimate) /
                                                 rational_estimate(&made->unit.size.amount));
        if (!remake_of(made)->is_unchanged && status_of(made, difference) == STATUS_WRONG) {
            expect(made, difference, STATUS_UNCLEAR);
        }
    } else {
        assert_int_equal(status_of(made, "no change") == STATUS_CORRECT,
                         strcmp(original->text, made->text) == 0);
    }
    if (made->choice_list != NULL) {
        expect(made, "yes, it changes", STATUS_UNCLEAR);
    }
    if (strcmp(made->text, "n/a") == 0 || strcmp(made->text, "impossible: fit") == 0) {
        expect(made, "it no longer fits", STATUS_CORRECT);
    }
}

static void a_what_if_takes_the_change_or_the_value(void **state) {
    (void)state;
    for_each_made(remake_as_what_if, check_what_if, 95);
}

static void a_change_can_be_put_in_many_ways(void **state) {
    /* The floor goes from 46.67 ms to half of that, and the ceiling to twice what it was. */
    static const char halved[] = "23.33 ms";
    static const char doubled[] = "42.86 tok/s";
    static const struct {
        const char *question;
        const char *key;
        Status status;
        const char *answers;
    } rows[] = {
        {"F1", halved, STATUS_CORRECT,
         "halves|It is halved.|half|the floor halves|x0.5|0.5x|×1/2|/2|divided by 2|drops by half|"
         "cut in half|50% less|-50%|down 50%|falls to 50%|twice as fast|2x faster|half as long|"
         "two times smaller|goes down by a factor of two|half of what it was|halves?|23.3|23.3 ms|"
         "46.67 / 2|46.67 x 0.5|46.67 ms * 0.5|it halves, to 23.3 ms|23.3 ms (half)|"
         "halves because the bandwidth doubles|the bandwidth doubles, so it halves"},
        {"F1", halved, STATUS_WRONG,
         "doubles|x2|no change|it doesn't change|stays the same|twice as slow|+100%|"
         "a quarter|it no longer fits|93.3|it doubles, to 93.3 ms"},
        {"F1", halved, STATUS_UNCLEAR,
         "it goes down|faster|0.5|1/2|2|50%|halves or doubles|it doesn't double|"
         "the bandwidth doubles|less than half|more than halves|down by 2|x0.55|down by 23.3 ms|"
         "23.3 ms less|it is scaled by 0.5|it changes|none"},
        {"F1", halved, STATUS_UNCLEAR, "faster by half|slower by half|0.5x slower|divided by 0.5"},
        {"F1", halved, STATUS_CORRECT,
         "down 50%, to 23.3 ms|it drops to 23.3|twice as fast: 23 ms"},
        {"F1", halved, STATUS_UNCLEAR,
         "doubles to 23.3|halves to 93.3 ms|23.3 ms (doubled)|it goes up, to 23.3 ms|unchanged at "
         "23.3"},
        {"B1", doubled, STATUS_CORRECT, "doubles|twice as fast|2x faster"},
        {"B1", doubled, STATUS_WRONG, "half as fast|2x slower"},
        {"B1", doubled, STATUS_UNCLEAR,
         "it takes twice as long|it takes half as long|2x longer|slower by half"},
    };
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(Key) key = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        while (key == NULL || strcmp(key->text, rows[i].key) != 0) {
            g_clear_pointer(&key, key_unref);
            key = remake_as_what_if(testing_key("decode-floor", rows[i].question), random);
        }
        g_auto(GStrv) answers = g_strsplit(rows[i].answers, "|", -1);
        for (char **answer = answers; *answer != NULL; answer++) {
            expect(key, *answer, rows[i].status);
        }
    }
    g_auto(Request) request = request_read(key, NULL, "why would it go down?");
    assert_int_not_equal(request.kind, REQUEST_ANSWER);
}

/* Whether `sum` comes to `result`, give or take the digits that are shown; true if it is no sum. */
static bool adds_up(const Key *key, const char *sum, const char *result) {
    g_autoptr(Faults) ignored = faults_new_silent();
    const Syntax syntax = mark_syntax(key, 0);
    const char *const texts[] = {sum, result};
    double values[2];
    for (size_t i = 0; i < 2; i++) {
        g_autoptr(Expression) expression = expression_new(texts[i], (Place){0}, &syntax, ignored);
        Value value;
        ExpressionError error;
        if (expression == NULL || !expression_compute(&expression->tree, NULL, &value, &error)) {
            return true;
        }
        values[i] = rational_estimate(&value.amount);
    }
    return fabs(values[0] - values[1]) <= 0.02 * fabs(values[1]);
}

static void check_slip(Key *original, Key *made) {
    const guint fault = (guint)g_bit_nth_lsf(made->right_choices, -1) + 1;
    g_auto(GStrv) lines = g_strsplit(made->recast->form, "\n", -1);
    g_autoptr(GString) right = g_string_new("");
    for (guint i = 0; i < original->evaluation->steps->len; i++) {
        const Step *step = original->evaluation->steps->pdata[i];
        g_autofree char *line = step->shown ? solution_figures(original->evaluation, step) : NULL;
        g_string_append_printf(right, "%s\n", line != NULL ? line : "");
    }
    assert_int_equal(g_strv_length(lines), made->choice_list->count + 1);
    for (guint number = 1; number <= made->choice_list->count; number++) {
        const char *line = lines[number] + strlen("  1. ");
        g_autofree char *whole = g_strconcat(line, "\n", NULL);
        g_auto(GStrv) sides = g_strsplit(line, " = ", -1);
        const guint count = g_strv_length(sides);
        const bool is_sound = number > fault
                                  ? count < 3 || adds_up(original, sides[1], sides[count - 1])
                                  : strstr(right->str, whole) != NULL;
        if (is_sound == (number == fault)) {
            fail_msg("%s\nstep %u; the key is %s", wording_question(made, NULL), number,
                     made->text);
        }
        static const char *const forms[][2] = {{"", ""},
                                               {"Step", "."},
                                               {"is it ", "?"},
                                               {"step ", " is not right"},
                                               {"line ", " is wrong"},
                                               {"", ", it should be 2 bytes"}};
        for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
            g_autofree char *answer = g_strdup_printf("%s%u%s", forms[i][0], number, forms[i][1]);
            expect(made, answer, number == fault ? STATUS_CORRECT : STATUS_WRONG);
        }
    }
    g_auto(GStrv) others =
        g_strsplit("step 1 or 2|it should be 2 bytes|step 2 is right|1, that is ok|"
                   "step 1 is not wrong|step 1 leads to step 2|not step 1",
                   "|", -1);
    for (char **other = others; *other != NULL; other++) {
        assert_int_equal(status_of(made, *other), STATUS_UNCLEAR);
    }
    expect(made, "the second one", fault == 2 ? STATUS_CORRECT : STATUS_WRONG);
}

static void a_working_is_right_up_to_its_slip_and_follows_from_it(void **state) {
    (void)state;
    for_each_made(remake_as_find_the_slip, check_slip, 85);
}

static void check_estimate(Key *original, Key *made) {
    g_auto(WordingParts) all = wording_parts(original, true);
    g_auto(GStrv) figures = g_strsplit(all.figures, "; ", -1);
    assert_string_equal(made->recast->text, all.text);
    for (char **figure = figures; *figure != NULL; figure++) {
        if (strstr(made->recast->figures, *figure) == NULL) {
            g_autofree char *type = g_strdup_printf(
                "\\b(b?fp?|int)%d\\b", (int)round(g_ascii_strtod(strchr(*figure, '=') + 1, NULL)));
            assert_true(g_str_has_suffix(*figure, " bits"));
            assert_true(g_regex_match_simple(type, all.text, 0, 0));
        }
    }
    static const uint64_t percents[] = {50, 80, 120, 200};
    for (size_t i = 0; original->is_number && i < G_N_ELEMENTS(percents); i++) {
        Value guess = original->right.value;
        guess.amount = rational_scale(&guess.amount, percents[i], 100);
        assert_int_equal(remake_is_key(made, &guess), i == 1 || i == 2);
    }
}

static void an_estimate_hides_only_what_a_name_says(void **state) {
    (void)state;
    for_each_made(remake_as_estimate, check_estimate, 85);
    g_autoptr(Key) key = remake_as_estimate(testing_key("decode-floor", "A1"), NULL);
    assert_string_equal(key->recast->figures, "");
}

static GArray *pool_of(const char *drill) {
    g_autoptr(GPtrArray) key_sets = g_ptr_array_new();
    g_ptr_array_add(key_sets, testing_drill(drill));
    return shelf_questions(key_sets);
}

static void no_verdict_pays_and_no_numbers_are_the_drills_own(void **state) {
    static const char *const verdicts[] = {"plausible", "optimistic", "impossible"};
    static const guint counts[] = {1, 4, 10, 20};
    enum { QUESTIONS = 200 };
    (void)state;
    g_autoptr(GArray) pool = pool_of("lie-detection");
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        guint times[G_N_ELEMENTS(verdicts)] = {0};
        for (guint exam = 0; exam < QUESTIONS / counts[i]; exam++) {
            g_autofree char *seed = g_strdup_printf("%u", exam);
            g_autoptr(NextQuestion) picker = next_question_new(seed);
            g_autoptr(GPtrArray) keys = paper_draw(picker, pool, counts[i]);
            for (guint j = 0; j < keys->len; j++) {
                const Key *key = keys->pdata[j];
                g_autofree char *drawn = wording_question(key, NULL);
                g_autofree char *own =
                    wording_question(testing_key("lie-detection", key->question->id), NULL);
                assert_string_not_equal(drawn, own);
                for (size_t k = 0; k < G_N_ELEMENTS(verdicts); k++) {
                    times[k] += g_str_has_prefix(key->text, verdicts[k]) ? 1 : 0;
                }
            }
        }
        for (size_t k = 0; k < G_N_ELEMENTS(verdicts); k++) {
            assert_in_range(times[k], QUESTIONS / 10, QUESTIONS * 45 / 100);
        }
    }
}

static void the_other_kinds_come_in_as_a_skill_grows(void **state) {
    (void)state;
    g_autoptr(GArray) pool = pool_of("decode-floor");
    g_array_set_size(pool, 1);
    g_autoptr(NextQuestion) picker = next_question_new("seed");
    g_autoptr(Schedule) schedule = schedule_new();
    g_autoptr(GHashTable) headings = g_hash_table_new(g_str_hash, g_str_equal);
    for (int turn = 0; turn < 30; turn++) {
        g_autoptr(Key) key = next_question_pick(picker, pool, schedule, 0);
        assert_true(turn >= 2 || key->recast == NULL);
        g_hash_table_add(headings, (gpointer)key->question->skill);
        schedule_record(&(Record){.skill = "weight bytes", .status = "correct"}, schedule);
    }
    assert_int_equal(g_hash_table_size(headings), KIND_COUNT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_what_if_takes_the_change_or_the_value),
        cmocka_unit_test(a_change_can_be_put_in_many_ways),
        cmocka_unit_test(a_working_is_right_up_to_its_slip_and_follows_from_it),
        cmocka_unit_test(an_estimate_hides_only_what_a_name_says),
        cmocka_unit_test(no_verdict_pays_and_no_numbers_are_the_drills_own),
        cmocka_unit_test(the_other_kinds_come_in_as_a_skill_grows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
