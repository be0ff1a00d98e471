/* Whole made-up classes, graded by the program. CLASSES=N in the environment tries N times as many,
 * for the figures in the manual. */
#include "support/testing.h"

#include "grader/class/sheet_code.h"
#include "grader/report/csv_out.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static const char *const drills[] = {"decode-floor",   "units",          "vram-budget",  "serving",
                                     "context-wizard", "unified-memory", "lie-detection"};

#define PICK(random, array) (array)[g_rand_int(random) % G_N_ELEMENTS(array)]

static unsigned scale(void) {
    return g_getenv("CLASSES") != NULL ? (unsigned)g_ascii_strtoull(g_getenv("CLASSES"), NULL, 10)
                                       : 1;
}

typedef struct {
    GRand *random;
    KeySet *key_set;
    GPtrArray *questions;
    const char *seed;
} Setting;

typedef struct {
    char *id;
    GPtrArray *answers; /* by the setting's questions; empty if blank */
    double score;
} Writer;

static void free_writer(gpointer data) {
    Writer *writer = data;
    g_free(writer->id);
    g_ptr_array_unref(writer->answers);
    g_free(writer);
}

static double in_unit(const Key *key, const Value *value) {
    return rational_estimate(&value->amount) / rational_estimate(&key->unit.size.amount);
}

/* A known mistake, a slip by a round factor, a round guess, or something merely off. */
static char *wrong_number(GRand *random, Key *key) {
    static const double slips[] = {2, 0.5, 2, 0.5, 4, 8, 0.125, 10, 0.1, 1000, 0.001};
    static const double guesses[] = {1,  2,  4,  5,  8,  10, 12, 16, 20,
                                     24, 30, 32, 40, 50, 64, 80, 100};
    const GArray *mistakes = key_distractors(key);
    const double right = in_unit(key, &key->right.value);
    const int sort = g_rand_int_range(random, 0, 20);
    double number = right * exp(g_rand_double_range(random, -1.5, 1.5));
    if (sort < 8 && mistakes->len > 0) {
        number = in_unit(
            key, &g_array_index(mistakes, Distractor, g_rand_int(random) % mistakes->len).result);
    } else if (sort < 12) {
        number = right * PICK(random, slips);
    } else if (sort < 15) {
        number = PICK(random, guesses);
    }
    return g_strdup_printf("%.*g %s", g_rand_int_range(random, 2, 5), number, key->unit.text);
}

/* One wrong answer in ten is right for another variant, as if a figure had been misread. */
static char *wrong_answer(const Setting *setting, Key *key) {
    static const char *const verdicts[] = {
        "plausible", "impossible: fit", "impossible: bandwidth", "optimistic", "yes", "no"};
    GRand *random = setting->random;
    g_autoptr(Faults) ignored = faults_new_silent();
    g_autoptr(Key) misread =
        g_rand_int(random) % 10 == 0
            ? key_set_variant(setting->key_set, key->question,
                              g_rand_int(random) % variants_count(key->question), ignored)
            : NULL;
    if (misread != NULL) {
        return g_strdup(misread->text);
    }
    if (key->is_number) {
        return wrong_number(random, key);
    }
    return key->choice_list != NULL ? g_strdup(PICK(random, verdicts))
                                    : g_strdup_printf("%d", g_rand_int_range(random, 2, 90));
}

/* An honest paper. Its true score is marked here, against the writer's own keys. */
static Writer *write_paper(const Setting *setting, char *id, double ability) {
    Writer *writer = g_new(Writer, 1);
    *writer = (Writer){id, g_ptr_array_new_with_free_func(g_free), 0};
    Carry *carry = carry_new();
    key_set_choose_student(setting->key_set, setting->seed, id);
    for (guint i = 0; i < setting->questions->len; i++) {
        g_autoptr(Key) key = key_set_draw(setting->key_set, setting->questions->pdata[i]);
        char *answer = g_rand_double(setting->random) < ability ? g_strdup(key->text)
                                                                : wrong_answer(setting, key);
        Mark mark;
        mark_answer(key, answer, 0, carry, &mark);
        if (mark.status == STATUS_UNCLEAR) {
            answer[0] = '\0';
        } else {
            mark_carry_on(key, &mark, carry);
            writer->score += mark.share * key->question->points;
        }
        g_ptr_array_add(writer->answers, answer);
    }
    carry_free(carry);
    return writer;
}

static const char *id_of(const Setting *setting, guint question) {
    return ((const Question *)setting->questions->pdata[question])->id;
}

static FILE *open_in(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0777);
    FILE *out = fopen(path, "a");
    assert_non_null(out);
    return out;
}

static void add_long_rows(FILE *out, const Setting *setting, const Writer *writer, const char *id) {
    fputs(ftell(out) == 0 ? "student,question,answer\n" : "", out);
    for (guint i = 0; i < setting->questions->len; i++) {
        csv_out_row(out, (const char *const[]){id, id_of(setting, i), writer->answers->pdata[i]},
                    3);
    }
}

/* The students of a report in JSON; NULL if the run was refused. */
static json_t *grade(const char *folder, const char *options) {
    g_autofree char *command =
        g_strdup_printf("floordrill grade in %s --format json 2>/dev/null; true", options);
    g_autofree char *output = testing_shell(folder, command);
    json_t *report = json_loads(output, 0, NULL);
    json_t *students = json_incref(json_object_get(report, "students"));
    json_decref(report);
    return students;
}

static bool has_standing(const json_t *student, const char *standing) {
    return strcmp(json_string_value(json_object_get(student, "standing")), standing) == 0;
}

/* The held papers of a class in which nobody gets more than half right. */
static size_t count_held(const Setting *setting, const char *part, unsigned students) {
    char *folder = testing_folder();
    FILE *out = open_in(folder, "in/class.csv");
    for (unsigned i = 0; i < students; i++) {
        Writer *writer = write_paper(setting, g_strdup_printf("s%u", g_rand_int(setting->random)),
                                     g_rand_double_range(setting->random, 0, 0.5));
        add_long_rows(out, setting, writer, writer->id);
        free_writer(writer);
    }
    fclose(out);
    g_autofree char *options = g_strdup_printf(
        "--drill %s %s%s %s", key_set_drill(setting->key_set)->name, part != NULL ? "--part " : "",
        part != NULL ? part : "", setting->seed != NULL ? "--seed secret" : "");
    json_t *graded = grade(folder, options);
    size_t held = students;
    for (size_t i = 0; i < json_array_size(graded); i++) {
        held -= !has_standing(json_array_get(graded, i), "held");
    }
    json_decref(graded);
    testing_remove(folder);
    return held;
}

static void an_honest_weak_paper_is_seldom_held(G_GNUC_UNUSED void **state) {
    static const unsigned sizes[] = {8, 42, 250, 1200};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t all = 0;
    size_t all_held = 0;
    for (size_t i = 0; i < 2 * (G_N_ELEMENTS(drills) + 1); i++) {
        const bool is_short = i / 2 == G_N_ELEMENTS(drills);
        KeySet *key_set = testing_drill(drills[is_short ? 0 : i / 2]);
        const char *part = is_short ? "A" : NULL;
        g_autoptr(GPtrArray) questions = bank_select(key_set, part, NULL);
        const Setting setting = {random, key_set, questions, i % 2 == 0 ? NULL : "secret"};
        size_t papers = 0;
        size_t held = 0;
        for (unsigned round = 0; round < 2 * scale(); round++) {
            held += count_held(&setting, part, sizes[round % G_N_ELEMENTS(sizes)]);
            papers += sizes[round % G_N_ELEMENTS(sizes)];
        }
        if (scale() > 1) {
            printf("%s%s, %s: %zu of %zu held\n", key_set_drill(key_set)->name,
                   is_short ? " part A" : "", i % 2 == 0 ? "no seed" : "seeded", held, papers);
        }
        all += papers;
        all_held += held;
    }
    assert_true(100 * all_held < all);
}

typedef enum {
    MISHAP_NONE,
    MISHAP_NO_SEED,
    MISHAP_OTHER_SEED,
    MISHAP_NO_DRILL,
    MISHAP_SWAPPED_NAMES,
    MISHAP_STRANGE_NAME,
    MISHAPS
} Mishap;

static char *make_id(GRand *random, unsigned number) {
    switch (g_rand_int(random) % 4) {
    case 0:
        return g_strdup_printf("s%u", number);
    case 1:
        return g_strdup_printf("00%u%02u", g_rand_int(random) % 1000, number);
    case 2:
        return g_strdup_printf("made.up%u@example.edu", number);
    default:
        return g_strdup_printf("Zoë-%c%u", 'a' + g_rand_int(random) % 26, number);
    }
}

static void add_list(FILE *out, const Setting *setting, const Writer *writer) {
    static const char *const styles[][2] = {
        {"", ": "}, {"", ") "}, {"- **", ".** "}, {"## ", "\n"}, {"", " - "}};
    const char *const *style = PICK(setting->random, styles);
    const bool in_small_letters = g_rand_boolean(setting->random);
    for (guint i = 0; i < setting->questions->len; i++) {
        g_autofree char *small = g_ascii_strdown(id_of(setting, i), -1);
        fprintf(out, "%s%s%s%s\n\n", style[0], in_small_letters ? small : id_of(setting, i),
                style[1], (const char *)writer->answers->pdata[i]);
    }
}

static void add_wide_row(FILE *out, const Setting *setting, const Writer *writer, const char *id,
                         const char *code) {
    if (ftell(out) == 0) {
        fputs("student,notes", out);
        for (guint i = setting->questions->len; i-- > 0;) {
            fprintf(out, ",%s", id_of(setting, i));
        }
        putc('\n', out);
    }
    fprintf(out, "%s,%s,", id, code);
    for (guint i = setting->questions->len; i-- > 0;) {
        csv_out_cell(out, writer->answers->pdata[i], i > 0 ? ',' : '\n');
    }
}

/* Hands a paper in under `id`, in one of the layouts. */
static void hand_in(const char *folder, const Setting *setting, const Writer *writer,
                    const char *id, bool with_code) {
    enum { LONG_TABLE, WIDE_TABLE, OWN_TABLE, NAMED_LIST, SIGNED_LIST, LAYOUTS };
    const Drill *drill = key_set_drill(setting->key_set);
    const SheetCodeText code = sheet_code_text(sheet_code_make(drill, setting->seed, writer->id));
    const int layout = g_rand_int_range(setting->random, with_code ? WIDE_TABLE : 0, LAYOUTS);
    g_autofree char *own = g_strdup_printf("in/%s.%s", id, layout == OWN_TABLE ? "csv" : "txt");
    g_autofree char *any = g_strdup_printf("in/final (%u).md", g_rand_int(setting->random));
    const char *const names[] = {"in/long.csv", "in/wide.csv", own, own, any};
    FILE *out = open_in(folder, names[layout]);
    if (layout == LONG_TABLE) {
        add_long_rows(out, setting, writer, id);
    } else if (layout == WIDE_TABLE) {
        add_wide_row(out, setting, writer, id, with_code ? code.text : "");
    } else if (layout == OWN_TABLE) {
        fprintf(out, "Homework %s\nanswer,question\n", with_code ? code.text : "");
        for (guint i = 0; i < setting->questions->len; i++) {
            csv_out_row(out, (const char *const[]){writer->answers->pdata[i], id_of(setting, i)},
                        2);
        }
    } else {
        fprintf(out, "%s%s\n%s\n\n", layout == SIGNED_LIST ? "Student: " : "",
                layout == SIGNED_LIST ? id : "", with_code ? code.text : "");
        add_list(out, setting, writer);
    }
    fclose(out);
}

static const char *name_used(const GPtrArray *writers, guint index, Mishap mishap) {
    if (mishap == MISHAP_STRANGE_NAME && index == 0) {
        return "homework";
    }
    const guint named = mishap == MISHAP_SWAPPED_NAMES && index < 2 ? 1 - index : index;
    return ((const Writer *)writers->pdata[named])->id;
}

typedef struct {
    size_t papers, final, wrong;
} Outcome;

static void compare(const json_t *graded, const GPtrArray *writers, Outcome *outcome) {
    outcome->papers += writers->len;
    for (size_t i = 0; i < json_array_size(graded); i++) {
        const json_t *student = json_array_get(graded, i);
        const char *id = json_string_value(json_object_get(student, "student"));
        double truth = NAN;
        for (guint j = 0; j < writers->len; j++) {
            const Writer *writer = writers->pdata[j];
            truth = strcmp(writer->id, id) == 0 ? writer->score : truth;
        }
        const double score = json_number_value(json_object_get(student, "score"));
        if (has_standing(student, "final")) {
            outcome->final++;
            outcome->wrong += !(fabs(score - truth) < 0.001);
        }
    }
}

static void try_class(guint32 number, Mishap mishap, bool with_code, Outcome *outcome) {
    g_autoptr(GRand) random = g_rand_new_with_seed(number);
    /* Without a code, verdicts alone say too little about whose numbers they are. */
    const char *drill =
        drills[g_rand_int_range(random, mishap == MISHAP_NO_DRILL,
                                (int)G_N_ELEMENTS(drills) - (mishap != MISHAP_NONE && !with_code))];
    const bool seeded =
        g_rand_boolean(random) || (mishap != MISHAP_NONE && mishap != MISHAP_NO_DRILL);
    g_autofree char *seed = seeded ? g_strdup_printf("seed-%u", g_rand_int(random)) : NULL;
    g_autoptr(GPtrArray) questions = bank_select(testing_drill(drill), NULL, NULL);
    const Setting setting = {random, testing_drill(drill), questions, seed};
    g_autoptr(GPtrArray) writers = g_ptr_array_new_with_free_func(free_writer);
    char *folder = testing_folder();
    FILE *roster = open_in(folder, "roster.txt");
    for (unsigned i = 0, count = 3 + g_rand_int(random) % 12; i < count; i++) {
        const double ability =
            g_rand_double_range(random, with_code || mishap == MISHAP_NONE ? 0.3 : 0.8, 1);
        Writer *writer = write_paper(&setting, make_id(random, i), ability);
        fprintf(roster, "%s\n", writer->id);
        g_ptr_array_add(writers, writer);
    }
    fclose(roster);
    for (guint i = 0; i < writers->len; i++) {
        hand_in(folder, &setting, writers->pdata[i], name_used(writers, i, mishap), with_code);
    }
    const char *given = mishap == MISHAP_OTHER_SEED ? "another" : seed;
    const bool gives_seed = given != NULL && mishap != MISHAP_NO_SEED;
    g_autofree char *options = g_strdup_printf(
        "--roster roster.txt --drill %s %s%s", mishap == MISHAP_NO_DRILL ? drills[0] : drill,
        gives_seed ? "--seed " : "", gives_seed ? given : "");
    json_t *graded = grade(folder, options);
    const size_t wrong = outcome->wrong;
    compare(graded, writers, outcome);
    json_decref(graded);
    if (outcome->wrong > wrong) {
        printf("class %u has a wrong final score: see %s, graded with %s\n", number, folder,
               options);
        g_free(folder);
    } else {
        testing_remove(folder);
    }
}

static void every_final_score_is_the_true_one(G_GNUC_UNUSED void **state) {
    Outcome outcomes[MISHAPS] = {{0}};
    for (guint32 i = 0; i < 8 * MISHAPS * scale(); i++) {
        try_class(i, i % MISHAPS, i / MISHAPS % 2 == 0, &outcomes[i % MISHAPS]);
    }
    for (Mishap mishap = 0; scale() > 1 && mishap < MISHAPS; mishap++) {
        printf("mishap %d: %zu papers, %zu final, %zu wrongly\n", (int)mishap,
               outcomes[mishap].papers, outcomes[mishap].final, outcomes[mishap].wrong);
    }
    for (Mishap mishap = 0; mishap < MISHAPS; mishap++) {
        assert_int_equal(outcomes[mishap].wrong, 0);
    }
    assert_true(100 * outcomes[MISHAP_NONE].final >= 95 * outcomes[MISHAP_NONE].papers);
    assert_true(2 * outcomes[MISHAP_SWAPPED_NAMES].final > outcomes[MISHAP_SWAPPED_NAMES].papers);
}

static void a_code_survives_retyping_but_not_a_slip(G_GNUC_UNUSED void **state) {
    const SheetCode made = sheet_code_make(key_set_drill(testing_drill("units")), "secret", "s1");
    SheetCodeText code = sheet_code_text(made);
    SheetCode found;
    const char *end = NULL;
    g_autofree char *small = g_strdelimit(g_ascii_strdown(code.text, -1), "-", ' ');
    assert_non_null(sheet_code_find(small, &found, &end));
    assert_memory_equal(&found, &made, sizeof made);
    for (size_t i = strlen("FD-"); code.text[i] != '\0'; i++) {
        const char right = code.text[i];
        for (code.text[i] = 'A'; right != '-' && code.text[i] <= 'Z'; code.text[i]++) {
            assert_int_equal(sheet_code_find(code.text, &found, &end) != NULL,
                             code.text[i] == right);
        }
        code.text[i] = right;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_code_survives_retyping_but_not_a_slip),
                                       cmocka_unit_test(an_honest_weak_paper_is_seldom_held),
                                       cmocka_unit_test(every_final_score_is_the_true_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
