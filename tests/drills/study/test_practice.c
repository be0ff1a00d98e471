/* Spaced repetition, with made-up histories and a simulated learner. */
#include "support/testing.h"

#include "answers/key/wording.h"
#include "drills/commands/study.h"
#include "drills/study/lesson.h"
#include "drills/study/paper.h"

#include <string.h>

enum { HOUR = 3600, DAY = 24 * HOUR };

static const Skill *answer(Schedule *schedule, const char *skill, const char *status,
                           const char *mistakes, bool hinted, int64_t at) {
    schedule_record(&(Record){.at = at,
                              .skill = skill,
                              .status = status,
                              .mistakes = mistakes,
                              .hinted = hinted,
                              .seconds = 5},
                    schedule);
    return schedule_find(schedule, skill);
}

static GArray *pool_of(const char *drill) {
    g_autoptr(GPtrArray) key_sets = g_ptr_array_new();
    g_ptr_array_add(key_sets, testing_drill(drill));
    return shelf_questions(key_sets);
}

static const char *skill_of(const char *drill, const Key *key) {
    return key_set_skill(testing_drill(drill), key->question);
}

static void weak_skills_get_more_of_the_questions(void **state) {
    enum { DAYS = 20, EACH_DAY = 20, SKILLS = 8 };
    (void)state;
    g_autoptr(GArray) pool = pool_of("decode-floor");
    g_autoptr(Schedule) schedule = schedule_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int64_t day = 0; day < DAYS; day++) {
        g_autofree char *seed = g_strdup_printf("day %d", (int)day);
        g_autoptr(NextQuestion) picker = next_question_new(seed);
        for (int64_t turn = 0; turn < EACH_DAY; turn++) {
            const int64_t now = day * DAY + turn * 30;
            g_autoptr(Key) key = next_question_pick(picker, pool, schedule, now);
            const char *skill = skill_of("decode-floor", key);
            const bool weak = strcmp(skill, "bandwidth") == 0 || strcmp(skill, "fit") == 0;
            answer(schedule, skill,
                   g_rand_double(random) < (weak ? 0.4 : 0.95) ? "correct" : "wrong", "", false,
                   now);
        }
    }
    assert_int_equal(schedule->skills->len, SKILLS);
    const unsigned least_weak = MIN(schedule_find(schedule, "bandwidth")->attempts,
                                    schedule_find(schedule, "fit")->attempts);
    unsigned well_behind = 0;
    for (guint i = 0; i < SKILLS; i++) {
        const Skill *skill = schedule->skills->pdata[i];
        well_behind += 2 * skill->attempts < least_weak;
        assert_true(skill->attempts >= 10); /* what is known still comes back */
    }
    assert_int_equal(well_behind, SKILLS - 2);
}

/* A student who misses just one question is the one to whom it would keep coming back. */
static void no_question_crowds_a_run(void **state) {
    (void)state;
    for (const Embedded *drill = embedded_bank; drill->name != NULL; drill++) {
        g_autoptr(GArray) pool = pool_of(drill->name);
        const guint length = MIN(NEXT_QUESTION_ONCE_MORE_AFTER, pool->len + pool->len / 2);
        for (guint weak = 0; weak < pool->len; weak++) {
            g_autoptr(NextQuestion) picker = next_question_new("seed");
            g_autoptr(Schedule) schedule = schedule_new();
            g_autoptr(GHashTable) wordings =
                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
            g_autofree guint *times = g_new0(guint, pool->len);
            for (guint turn = 0; turn < length; turn++) {
                g_autoptr(Key) key = next_question_pick(picker, pool, schedule, 0);
                assert_true(g_hash_table_add(wordings, wording_question(key, NULL)));
                assert_true(++times[key->question->index] <= NEXT_QUESTION_MOST_TIMES);
                answer(schedule, skill_of(drill->name, key),
                       key->question->index == weak ? "wrong" : "correct", "", false, 0);
            }
        }
    }
}

static void a_paper_covers_every_skill_before_any_comes_again(void **state) {
    enum { SKILLS = 8 };
    (void)state;
    g_autoptr(GArray) pool = pool_of("decode-floor");
    g_autoptr(NextQuestion) picker = next_question_new("seed");
    g_autoptr(GPtrArray) keys = paper_draw(picker, pool, pool->len + 1);
    g_autoptr(GHashTable) skills = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) questions = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < keys->len; i++) {
        const Key *key = keys->pdata[i];
        assert_int_equal(g_hash_table_add(skills, (gpointer)skill_of("decode-floor", key)),
                         i < SKILLS);
        assert_int_equal(g_hash_table_add(questions, (gpointer)key->question), i < pool->len);
    }
}

static void skills_follow_from_what_decides_a_question(void **state) {
    static const char *const rows[][3] = {
        {"decode-floor", "B1", "ceiling"},
        {"decode-floor", "B9", "fit"},
        {"decode-floor", "C1", "bandwidth"},
        {"decode-floor", "C5", "fit"},
        {"units", "G5", "fit"},
        {"unified-memory", "M3", "fit"},
        {"unified-memory", "M8", "cache size"},
        {"lie-detection", "L11", "experts"},
        {"lie-detection", "L14", "splits"},
        {"lie-detection", "L17", "speculation"},
        {"lie-detection", "L20", "compute"},
    };
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        assert_string_equal(skill_of(rows[i][0], testing_key(rows[i][0], rows[i][1])), rows[i][2]);
    }
}

static void the_step_beneath_is_the_latest_that_is_asked(void **state) {
    static const char *const rows[][2] = {{"C2", "ceiling"},
                                          {"S2", "ceiling"},
                                          {"B1", "floor"},
                                          {"F1", "weight bytes"},
                                          {"A1", "bits and bytes"}};
    (void)state;
    g_autoptr(Shelf) shelf = study_shelf();
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        const Shelved from = shelf_find(shelf, "decode-floor", rows[i][0]);
        g_autoptr(GArray) beneath =
            lesson_beneath(shelf, key_set_written(from.key_set, from.question));
        assert_true(beneath->len > 0);
        assert_string_equal(shelved_skill(g_array_index(beneath, Shelved, 0)), rows[i][1]);
    }
}

static void every_lesson_names_a_mistake_and_a_part(void **state) {
    (void)state;
    g_autoptr(Formulary) formulary = formulary_new();
    formulary_add_layer(formulary, "serving");
    size_t count = 0;
    for (guint i = 0; i < formulary->documents->len; i++) {
        const YamlItem *lessons =
            yaml_get(yaml_file_root(formulary->documents->pdata[i]), "lessons");
        for (size_t j = 0; j < yaml_count(lessons); j++, count++) {
            const YamlItem *place = yaml_at(lessons, j);
            assert_non_null(mistakes_find(formulary, yaml_key(lessons, j)->text));
            assert_true(g_hash_table_contains(
                key_set_drill(testing_drill(yaml_at(place, 0)->text))->parts_by_id,
                yaml_at(place, 1)->text));
        }
    }
    assert_true(count > 0);
}

static void a_miss_comes_back_soon_and_exposes_its_mistake(void **state) {
    (void)state;
    static const char *const misses[][2] = {
        {"fit", "ignored-fit"}, {"ceiling", "batch"}, {"cache per token", "query-heads"}};
    for (size_t i = 0; i < G_N_ELEMENTS(misses); i++) {
        g_autoptr(GArray) pool = pool_of("decode-floor");
        g_autoptr(NextQuestion) picker = next_question_new("seed");
        g_autoptr(Schedule) schedule = schedule_new();
        answer(schedule, misses[i][0], "wrong", misses[i][1], false, 0);
        for (int turn = 0; turn < 3; turn++) {
            g_autoptr(Key) key = next_question_pick(picker, pool, schedule, 0);
            assert_int_equal(strcmp(skill_of("decode-floor", key), misses[i][0]) == 0, turn == 2);
            assert_true(turn < 2 || next_question_exposes(key, misses[i][1]));
            answer(schedule, skill_of("decode-floor", key), "correct", "", false, 0);
        }
    }
    assert_true(next_question_exposes(testing_key("decode-floor", "B9"), "ignored-fit"));
    assert_false(next_question_exposes(testing_key("decode-floor", "B1"), "ignored-fit"));
    assert_false(next_question_exposes(testing_key("decode-floor", "B1"), "batch"));
}

static void a_hinted_answer_does_not_count_toward_mastery(void **state) {
    (void)state;
    g_autoptr(Schedule) schedule = schedule_new();
    assert_int_equal(answer(schedule, "a", "correct", "", true, 0)->level, 0);
    assert_int_equal(answer(schedule, "a", "correct", "", false, 0)->level, 1);
    assert_int_equal(answer(schedule, "a", "correct", "", true, DAY)->level, 1);
}

static void mastery_needs_rests_that_grow(void **state) {
    (void)state;
    g_autoptr(Schedule) schedule = schedule_new();
    for (int i = 0; i < 20; i++) {
        answer(schedule, "a", "correct", "", false, 0);
    }
    const Skill *skill = schedule_find(schedule, "a");
    assert_int_equal(skill->level, 3);
    assert_int_equal(schedule_due(skill), DAY);
    assert_int_equal(answer(schedule, "a", "correct", "", false, DAY)->level, 4);
    assert_int_equal(schedule_due(skill), 5 * DAY);
    assert_int_equal(answer(schedule, "a", "partial", "gb-gib", false, DAY + HOUR)->level, 2);
    assert_int_equal(schedule_due(skill), DAY + HOUR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(weak_skills_get_more_of_the_questions),
        cmocka_unit_test(no_question_crowds_a_run),
        cmocka_unit_test(a_paper_covers_every_skill_before_any_comes_again),
        cmocka_unit_test(skills_follow_from_what_decides_a_question),
        cmocka_unit_test(the_step_beneath_is_the_latest_that_is_asked),
        cmocka_unit_test(every_lesson_names_a_mistake_and_a_part),
        cmocka_unit_test(a_miss_comes_back_soon_and_exposes_its_mistake),
        cmocka_unit_test(a_hinted_answer_does_not_count_toward_mastery),
        cmocka_unit_test(mastery_needs_rests_that_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
