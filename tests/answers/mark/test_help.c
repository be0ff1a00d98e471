/* Hints and steps, over every built-in question and some variants of each. */
#include "support/testing.h"

#include "answers/key/wording.h"
#include "answers/mark/hints.h"
#include "answers/mark/step_key.h"

#include <string.h>

enum { STUDENTS = 8 };

static void for_each_key(void (*check)(Key *key)) {
    for (const Embedded *built_in = embedded_bank; built_in->name != NULL; built_in++) {
        KeySet *key_set = testing_drill(built_in->name);
        const Drill *drill = key_set_drill(key_set);
        for (int student = 0; student < STUDENTS; student++) {
            g_autofree char *id = g_strdup_printf("%d", student);
            key_set_choose_student(key_set, student > 0 ? "help" : NULL, id);
            for (guint i = 0; i < drill->questions->len; i++) {
                g_autoptr(Key) key = key_set_draw(key_set, drill_question(drill, i));
                check(key);
            }
        }
    }
}

/* No result after an equals sign, and no figure that the question lacks, may be the answer. */
static void check_text(Key *key, const char *text) {
    g_autoptr(GRegex) figures =
        g_regex_new("(?<![\\w.,^])\\d[\\d,]*(\\.\\d+)?( [A-Za-zµ][A-Za-z/]*|%)", 0, 0, NULL);
    g_autofree char *question = wording_question(key, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const char *result = text != NULL ? strrchr(text, '=') : NULL;
    if (result != NULL && strstr(question, result + 2) == NULL && strpbrk(result, "×(+") == NULL &&
        key->is_number && testing_status(key, result + 2) == STATUS_CORRECT) {
        fail_msg("%s: '%s' ends in the key, %s", key->question->id, text, key->text);
    }
    for (g_regex_match(figures, text != NULL ? text : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *figure = g_match_info_fetch(match, 0);
        if (key->is_number && strstr(question, figure) == NULL &&
            testing_status(key, figure) == STATUS_CORRECT) {
            fail_msg("%s: '%s' gives away %s", key->question->id, text, key->text);
        }
    }
    const bool is_another_yes = strcmp(key->text, "yes") == 0 && key->asked->name == NULL;
    if (!key->is_number && text != NULL && !is_another_yes) {
        g_autofree char *outcome = g_strconcat(": ", key->text, NULL);
        if (strstr(text, outcome) != NULL || strstr(text, "= n/a") != NULL) {
            fail_msg("%s: '%s' gives away %s", key->question->id, text, key->text);
        }
    }
}

static void check_hints(Key *key) {
    g_autoptr(GPtrArray) hints = hints_for(key);
    for (guint i = 0; i < hints->len; i++) {
        check_text(key, hints->pdata[i]);
    }
}

static void no_hint_gives_the_key_away(void **state) {
    (void)state;
    for_each_key(check_hints);
}

static void check_steps(Key *key) {
    g_autoptr(GPtrArray) steps = step_keys_new(key);
    for (guint i = 0; i < steps->len; i++) {
        const StepKey *step = steps->pdata[i];
        if (testing_status(step->key, step->key->text) != STATUS_CORRECT) {
            fail_msg("%s: '%s' refuses its own key, %s", key->question->id, step->task,
                     step->key->text);
        }
        check_text(key, step->task);
        check_text(key, step->hint);
        check_text(key, step->working);
    }
    g_autofree char *last = step_keys_last(key);
    check_text(key, last);
}

static void each_step_takes_its_own_key_and_keeps_the_last(void **state) {
    (void)state;
    for_each_key(check_steps);
}

static void a_step_has_the_figures_of_its_own_call(void **state) {
    (void)state;
    g_autoptr(GPtrArray) steps = step_keys_new(testing_key("vram-budget", "V15"));
    assert_int_equal(steps->len, 4);
    assert_string_equal(((const StepKey *)steps->pdata[1])->key->text, "21.04 GB");
    assert_string_equal(((const StepKey *)steps->pdata[3])->key->text, "8.533 GB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_hint_gives_the_key_away),
        cmocka_unit_test(each_step_takes_its_own_key_and_keeps_the_last),
        cmocka_unit_test(a_step_has_the_figures_of_its_own_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
