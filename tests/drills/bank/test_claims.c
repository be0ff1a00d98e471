/* Only the arithmetic tells a claim's verdict: a rule that looks at one feature of a question's
 * surface, even the best such rule in hindsight, does little better than a blind guess. */
#include "support/testing.h"

#include "answers/key/wording.h"

#include <string.h>

enum { STUDENTS = 300 };

typedef struct {
    char *text;
    char *speed; /* the claim as it is written, without its unit */
    int position;
    bool follows_plausible;
    const char *verdict;
} Claim;

static void claim_free(gpointer data) {
    Claim *claim = data;
    g_free(claim->text);
    g_free(claim->speed);
    g_free(claim);
}

static void add_sheet(GPtrArray *claims, const char *seed, int student) {
    KeySet *key_set = testing_drill("lie-detection");
    const Drill *drill = key_set_drill(key_set);
    g_autofree char *id = g_strdup_printf("student-%d", student);
    key_set_choose_student(key_set, seed, id);
    bool plausible = false;
    for (guint i = 0; i < drill->questions->len; i++) {
        g_autoptr(Key) key = key_set_draw(key_set, drill_question(drill, i));
        Claim *claim = g_new(Claim, 1);
        char *text = wording_question(key, NULL);
        const char *speed = text + strcspn(text, G_CSET_DIGITS);
        *claim = (Claim){text, g_strndup(speed, strcspn(speed, " ")), (int)i, plausible,
                         g_intern_string(key->text)};
        /* As written, verdicts often alternate. That order has to stay, since a service's export
         * may know a question only by its number. */
        plausible = seed != NULL && strcmp(key->text, "plausible") == 0;
        g_ptr_array_add(claims, claim);
    }
}

static int count_among(const char *text, const char *characters) {
    int count = 0;
    for (; *text != '\0'; text++) {
        count += strchr(characters, *text) != NULL;
    }
    return count;
}

static int significant_digits(const char *number) {
    g_autofree char *copy = g_strdup(number);
    g_strreverse(copy);
    return count_among(copy + strspn(copy, "0,"), G_CSET_DIGITS);
}

/* A feature is a number, on which a rule draws a line. Each word is one too: there or not. */
static GHashTable *features_of(const Claim *claim) {
    const char last = claim->speed[strlen(claim->speed) - 1];
    const struct {
        const char *name;
        int value;
    } measures[] = {
        {"a decimal point", count_among(claim->speed, ".")},
        {"digits", count_among(claim->speed, G_CSET_DIGITS)},
        {"significant digits", significant_digits(claim->speed)},
        {"a round number", last == '0' || last == '5'},
        {"an even number", last % 2},
        {"length", (int)strlen(claim->text)},
        {"figures listed", count_among(claim->text, "=")},
        {"points in the text", count_among(claim->text, ".")},
        {"position", claim->position},
        {"an odd position", claim->position % 2},
        {"the verdict before", claim->follows_plausible},
    };
    GHashTable *features = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++) {
        g_hash_table_insert(features, GUINT_TO_POINTER(g_quark_from_string(measures[i].name)),
                            GINT_TO_POINTER(measures[i].value));
    }
    g_auto(GStrv) words = g_strsplit_set(claim->text, " \n;", -1);
    for (char **word = words; *word != NULL; word++) {
        if (g_ascii_isalpha(**word)) {
            g_autofree char *quoted = g_strdup_printf("'%s'", *word);
            g_hash_table_insert(features, GUINT_TO_POINTER(g_quark_from_string(quoted)),
                                GINT_TO_POINTER(1));
        }
    }
    return features;
}

/* The share of claims that the best line through a feature's values sorts rightly. */
static double best_rule(const GPtrArray *claims, const GPtrArray *features, gconstpointer feature,
                        const char *verdict) {
    enum { MOST_VALUE = 1000 };
    int lead[MOST_VALUE] = {0}; /* of those with the verdict over those without, by value */
    int right = 0;              /* if all from the line upwards are said to have it */
    for (guint i = 0; i < claims->len; i++) {
        const int value = GPOINTER_TO_INT(g_hash_table_lookup(features->pdata[i], feature));
        const bool has = g_str_has_prefix(((const Claim *)claims->pdata[i])->verdict, verdict);
        assert_in_range(value, 0, MOST_VALUE - 1);
        lead[value] += has ? 1 : -1;
        right += has;
    }
    int best = 0;
    for (int line = 0; line < MOST_VALUE; line++) {
        best = MAX(best, MAX(right, (int)claims->len - right));
        right -= lead[line];
    }
    return (double)best / claims->len;
}

static void assert_no_feature_tells(const GPtrArray *claims, const char *verdict,
                                    double most_gain) {
    g_autoptr(GPtrArray) features =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < claims->len; i++) {
        g_ptr_array_add(features, features_of(claims->pdata[i]));
        g_autoptr(GList) own = g_hash_table_get_keys(features->pdata[i]);
        for (const GList *name = own; name != NULL; name = name->next) {
            g_hash_table_add(names, name->data);
        }
    }
    const double blind = best_rule(claims, features, NULL, verdict);
    double best = blind;
    const char *best_name = "nothing";
    g_autoptr(GList) all = g_hash_table_get_keys(names);
    for (const GList *name = all; name != NULL; name = name->next) {
        const double share = best_rule(claims, features, name->data, verdict);
        if (share > best) {
            best = share;
            best_name = g_quark_to_string(GPOINTER_TO_UINT(name->data));
        }
    }
    print_message("%s or not: a blind guess gets %.0f%%, and the best feature, %s, %.0f%%\n",
                  verdict, 100 * blind, best_name, 100 * best);
    assert_true(best <= blind + most_gain);
}

/* Among twenty claims, the best of this many rules wins a few by chance alone. */
static void no_feature_tells_as_written(void **state) {
    (void)state;
    const double four_of_twenty = 0.201;
    g_autoptr(GPtrArray) claims = g_ptr_array_new_with_free_func(claim_free);
    add_sheet(claims, NULL, 0);
    assert_no_feature_tells(claims, "plausible", four_of_twenty);
    assert_no_feature_tells(claims, "impossible", four_of_twenty);
}

static void no_feature_tells_in_variants(void **state) {
    (void)state;
    const double most_gain = 0.08;
    g_autoptr(GPtrArray) claims = g_ptr_array_new_with_free_func(claim_free);
    for (int student = 0; student < STUDENTS; student++) {
        add_sheet(claims, "surface", student);
    }
    assert_no_feature_tells(claims, "plausible", most_gain);
    assert_no_feature_tells(claims, "impossible", most_gain);
}

/* A name marks the source of a measurement, and a prefill claim cannot be judged without
 * compute. */
static void claims_give_figures_and_no_names(void **state) {
    (void)state;
    g_autoptr(GPtrArray) claims = g_ptr_array_new_with_free_func(claim_free);
    for (int student = 0; student < STUDENTS / 10; student++) {
        add_sheet(claims, student > 0 ? "names" : NULL, student);
    }
    for (guint i = 0; i < claims->len; i++) {
        const char *text = ((const Claim *)claims->pdata[i])->text;
        assert_false(g_regex_match_simple("[A-Za-z]-?\\d", text, 0, 0));
        assert_true(strstr(text, "prefill") == NULL || strstr(text, "TFLOP/s") != NULL);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_feature_tells_as_written),
        cmocka_unit_test(no_feature_tells_in_variants),
        cmocka_unit_test(claims_give_figures_and_no_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
