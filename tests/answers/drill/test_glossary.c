/* Every name, type, unit and device can be explained. */
#include "support/testing.h"

#include "answers/drill/built_in_words.h"
#include "answers/drill/explanation.h"
#include "answers/value/units.h"

#include <string.h>

static void check(Formulary *formulary, const char *word, bool needs_example) {
    g_autoptr(Explanation) explanation = explanation_find(&(Subject){formulary, NULL, true}, word);
    if (explanation == NULL || (needs_example && explanation->example == NULL)) {
        fail_msg("'%s' has no %s", word, explanation == NULL ? "explanation" : "example");
    }
}

static void check_sheet(Formulary *formulary, bool needs_entries) {
    g_autoptr(GList) all = g_hash_table_get_values(formulary->definitions);
    for (const GList *link = all; link != NULL; link = link->next) {
        const Definition *definition = link->data;
        check(formulary, definition->name, needs_entries);
        check(formulary, definition->words, false);
        if (definition->unit.text != NULL) {
            check(formulary, definition->unit.text, true);
        }
        const bool is_catalogue = definition->presets != NULL && definition->built_in;
        for (guint i = 0; is_catalogue && i < definition->presets->len; i++) {
            const Preset *preset = definition->presets->pdata[i];
            check(formulary, preset->name, true);
            check(formulary, preset->title != NULL ? preset->title : preset->name, true);
        }
    }
}

static void the_sheet_has_an_entry_and_an_example_for_each_name(void **state) {
    (void)state;
    g_autoptr(Formulary) formulary = formulary_new();
    check_sheet(formulary, true);
    formulary_add_layer(formulary, "serving");
    g_auto(GStrv) names =
        g_strsplit("prefill_floor prompt_tokens ridge critical_batch intensity acceptance "
                   "draft_tokens cost_per_million hourly_price",
                   " ", -1);
    for (char **name = names; *name != NULL; name++) {
        check(formulary, *name, true);
    }
}

static void other_names_are_explained_at_least_by_their_formulas(void **state) {
    (void)state;
    g_autoptr(Formulary) formulary = formulary_new_with_engines();
    formulary_add_layer(formulary, "serving");
    check_sheet(formulary, false);
    for (const Embedded *drill = embedded_bank; drill->name != NULL; drill++) {
        check_sheet(key_set_drill(testing_drill(drill->name))->formulary, false);
    }
    g_autoptr(Explanation) cells =
        explanation_find(&(Subject){formulary, NULL, true}, "context_cells");
    assert_string_equal(cells->formula, "cells for a sequence = 256 × round up(context / 256)");
}

static void units_are_explained(void **state) {
    (void)state;
    g_autoptr(Formulary) formulary = formulary_new();
    g_auto(GStrv) units = g_strsplit(
        "B bit b Bps bps kbps s ms µs ns min h day week month year Hz GHz tps FLOP FLOPS TFLOP/s "
        "OPS "
        "USD cent J pJ Wh kWh W mW MW tok word param value layer head GPU step request percent % "
        "GB/s ms/token",
        " ", -1);
    for (char **unit = units; *unit != NULL; unit++) {
        check(formulary, *unit, true);
    }
    for (int prefix = 1; prefix <= UNITS_LARGEST_PREFIX; prefix++) {
        check(formulary, units_size_symbol(FAMILY_DECIMAL, (uint8_t)prefix), true);
        check(formulary, units_size_symbol(FAMILY_BINARY, (uint8_t)prefix), true);
    }
}

static void every_basic_word_has_its_details(void **state) {
    (void)state;
    const GPtrArray *terms = glossary_terms(built_in_words_basic());
    for (guint i = 0; i < terms->len; i++) {
        const Meaning *term = terms->pdata[i];
        assert_ptr_equal(built_in_words_find(term->name), term);
        assert_non_null(term->more);
        assert_non_null(term->example);
    }
}

static void a_word_is_found_however_it_is_spelled(void **state) {
    static const char *const rows[][2] = {
        {"KV heads", "KV head"},
        {"kv_heads", "KV head"},
        {"kv-cache", "cache"},
        {"GB", "GB"},
        {"gb", "GB"},
        {"Gb", "Gb"},
        {"70B", "B"},
        {"5e9", "e9"},
        {"FLOPs", "FLOP"},
        {"flops", "compute"},
        {"Weights", "parameter"},
    };
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        assert_string_equal(built_in_words_find(rows[i][0])->name, rows[i][1]);
    }
}

static void a_text_yields_its_longest_phrases(void **state) {
    (void)state;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    glossary_scan(NULL, built_in_words_basic(), "8 KV heads, at 50 tok/s; the native context.",
                  found);
    assert_int_equal(found->len, 3);
    assert_string_equal(((const Meaning *)found->pdata[0])->name, "KV head");
    assert_string_equal(((const Meaning *)found->pdata[1])->name, "tok/s");
    assert_string_equal(((const Meaning *)found->pdata[2])->name, "native context");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sheet_has_an_entry_and_an_example_for_each_name),
        cmocka_unit_test(other_names_are_explained_at_least_by_their_formulas),
        cmocka_unit_test(units_are_explained),
        cmocka_unit_test(every_basic_word_has_its_details),
        cmocka_unit_test(a_word_is_found_however_it_is_spelled),
        cmocka_unit_test(a_text_yields_its_longest_phrases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
