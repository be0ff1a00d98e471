/* What must hold for every value and every key. All draws are seeded. */
#include "support/testing.h"

#include "answers/key/wording.h"
#include "answers/mark/feedback.h"
#include "answers/mark/hints.h"
#include "answers/value/units.h"

#include <math.h>
#include <string.h>

enum { SEED = 20240, VALUES = 5000, STUDENTS = 12 };

static Value read_back(const char *text) {
    ExpressionError error;

    Figure figure;
    unsigned met = 0;
    if (!figure_read(text, (Span){0, (uint32_t)strlen(text)}, (Span){0, 0}, &(Syntax){0}, &figure,
                     &met, &error)) {
        fail_msg("'%s' does not read back: %s", text, error.message);
    }
    return figure.value;
}

static void a_printed_value_reads_back(void **state) {
    static const Dimension dimensions[] = {{.bytes = 0},
                                           {.bytes = 1},
                                           {.seconds = 1},
                                           {.seconds = -1},
                                           {.bytes = 1, .seconds = -1},
                                           {.flop = 1},
                                           {.flop = 1, .seconds = -1},
                                           {.bytes = 2, .seconds = -1},
                                           {.flop = 1, .bytes = -1},
                                           {.money = 1},
                                           {.money = 1, .seconds = -1},
                                           {.money = 1, .energy = -1},
                                           {.energy = 1},
                                           {.energy = 1, .seconds = -1}};
    const Unit params = {"params", quantity_plain(rational_of(1, 1))};
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    (void)state;
    for (int i = 0; i < VALUES; i++) {
        Value value =
            quantity_plain(rational_of(g_rand_int(random) % 99999 + 1,
                                       g_rand_boolean(random) ? 1 : g_rand_int(random) % 999 + 1));
        value.amount = rational_shift(&value.amount, g_rand_int_range(random, -15, 20));
        value.amount = i % 7 == 0 ? rational_negate(&value.amount) : value.amount;
        value.dimension = dimensions[g_rand_int(random) % G_N_ELEMENTS(dimensions)];
        value.family = value.dimension.bytes == 1 ? (Family)(i % 3) : FAMILY_NONE;
        g_autofree char *text = display_value(&value, i % 2 == 0 ? &params : NULL);
        const Value back = read_back(text);
        if (!quantity_alike(&back, &value) ||
            fabs(rational_estimate(&back.amount) / rational_estimate(&value.amount) - 1) > 0.0005) {
            fail_msg("'%s' reads back as another value", text);
        }
    }
}

/* Calls `check` for every key of the bank, as written and in some variants. */
static void for_each_key(void (*check)(Key *key)) {
    for (const Embedded *file = embedded_bank; file->name != NULL; file++) {
        KeySet *key_set = testing_drill(file->name);
        for (int student = 0; student <= STUDENTS; student++) {
            const char id[] = {(char)('a' + student), '\0'};
            key_set_choose_student(key_set, student > 0 ? "properties" : NULL, id);
            for (guint i = 0; i < key_set_drill(key_set)->questions->len; i++) {
                g_autoptr(Key) key =
                    key_set_draw(key_set, drill_question(key_set_drill(key_set), i));
                check(key);
            }
        }
    }
}

static void expect(Key *key, const char *answer, bool full_marks) {
    if ((testing_status(key, answer) == STATUS_CORRECT) != full_marks) {
        fail_msg("%s %s: '%s' against %s", key->drill->name, key->question->id, answer, key->text);
    }
}

static Unit unit_called(const char *text) {
    Unit unit = {.text = text};
    ExpressionError error;
    assert_true(parse_unit_text(text, (Span){0, (uint32_t)strlen(text)}, NULL, &unit.size, &error));
    return unit;
}

static void check_any_unit(Key *key) {
    static const char *const units[] = {
        "B",      "bits", "kB",   "KiB", "MB", "MiB", "GB",    "gibibytes", "Gbit",
        "TB",     "TiB",  "µs",   "ms",  "s",  "min", "hours", "tok/s",     "tokens per minute",
        "tok/ms", "GB/s", "MiB/s"};
    expect(key, key->text, true);
    for (size_t i = 0; key->is_number && !key->question->convert && i < G_N_ELEMENTS(units); i++) {
        const Unit unit = unit_called(units[i]);
        g_autofree char *answer = quantity_alike(&unit.size, &key->right.value)
                                      ? display_in(&key->right.value, &unit, 3)
                                      : NULL;
        if (answer != NULL) {
            expect(key, answer, true);
        }
    }
}

static void a_right_answer_stays_right_in_any_unit(void **state) {
    (void)state;
    for_each_key(check_any_unit);
}

static void check_swapped(Key *key) {
    for (int i = 0; key->is_number && key->right.value.dimension.bytes == 1 && i < 8; i++) {
        const uint8_t prefix = (uint8_t)(1 + i / 2);
        const char *per = key->right.value.dimension.seconds != 0 ? "/s" : "";
        g_autofree char *right = g_strconcat(
            units_size_symbol(i % 2 ? FAMILY_BINARY : FAMILY_DECIMAL, prefix), per, NULL);
        g_autofree char *wrong = g_strconcat(
            units_size_symbol(i % 2 ? FAMILY_DECIMAL : FAMILY_BINARY, prefix), per, NULL);
        Unit unit = unit_called(right);
        unit.text = wrong;
        g_autofree char *answer = display_in(&key->right.value, &unit, 45);
        /* A question's own tolerance need only be tight enough for its own unit. */
        if (key->tolerance.kind == TOLERANCE_USUAL || prefix >= key->unit.size.prefix) {
            expect(key, answer, false);
        }
    }
}

static void the_key_in_the_other_family_never_earns_full_marks(void **state) {
    (void)state;
    for_each_key(check_swapped);
}

static void check_edges(Key *key) {
    static const struct {
        uint64_t millionths;
        bool inside;
    } edges[] = {{980000, true}, {1020000, true}, {979999, false}, {1020001, false}};
    for (size_t i = 0;
         key->is_number && key->tolerance.kind == TOLERANCE_USUAL && i < G_N_ELEMENTS(edges); i++) {
        Value value = key->right.value;
        value.amount = rational_scale(&value.amount, edges[i].millionths, 1000000);
        assert_int_equal(tolerance_accepts(&key->right, &value, 0), edges[i].inside);
    }
}

static void the_edge_of_the_tolerance_is_inside_it(void **state) {
    (void)state;
    for_each_key(check_edges);
}

static void check_distractors(Key *key) {
    for (guint i = 0; key->is_number && i < key_distractors(key)->len; i++) {
        const Distractor *distractor = &g_array_index(key_distractors(key), Distractor, i);
        g_autofree char *answer = display_in(&distractor->result, &key->unit, 12);
        Mark mark;
        mark_answer(key, answer, false, NULL, &mark);
        /* A value such as 160 kB for 160 KiB may happen to be the key, rounded. */
        if (mark.status == STATUS_WRONG && mark.diagnosis.count == 0) {
            fail_msg("%s: %s (%s) is not diagnosed", key->question->id, answer,
                     distractor->mistake->id);
        }
    }
}

static void every_known_mistake_is_diagnosed(void **state) {
    (void)state;
    for_each_key(check_distractors);
}

static void check_hints(Key *key) {
    g_autoptr(Faults) faults = faults_new();
    g_autoptr(GPtrArray) hints = hints_for(key);
    g_autofree char *solution = wording_solution(key, faults);
    g_autofree char *ending = g_strconcat("= ", key->text, NULL);
    assert_int_equal(faults_count(faults), 0);
    assert_non_null(strstr(solution, key->text));
    assert_true(hints->len > 0);
    assert_false(g_str_has_suffix(hints->pdata[hints->len - 1], ending));
}

static void solutions_reach_the_key_and_hints_stop_short(void **state) {
    (void)state;
    for_each_key(check_hints);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_printed_value_reads_back),
        cmocka_unit_test(a_right_answer_stays_right_in_any_unit),
        cmocka_unit_test(the_key_in_the_other_family_never_earns_full_marks),
        cmocka_unit_test(the_edge_of_the_tolerance_is_inside_it),
        cmocka_unit_test(every_known_mistake_is_diagnosed),
        cmocka_unit_test(solutions_reach_the_key_and_hints_stop_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
