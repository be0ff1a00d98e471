/* Normalising text in pieces, and the limit on a name. */
#include "answers/base/text.h"
#include "support/testing.h"

static char *repeated(const char *piece, size_t times) {
    GString *text = g_string_new("");
    for (size_t i = 0; i < times; i++) {
        g_string_append(text, piece);
    }
    return g_string_free(text, FALSE);
}

static void pieces_give_what_the_whole_would(void **state) {
    static const char *const words[] = {"e\u0301", "a\u0301\u0316", " ",     "\u1112\u1161\u11AB ",
                                        "x",       "\u00B5",        "\uFB01"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    (void)state;
    for (int round = 0; round < 200; round++) {
        g_autoptr(GString) text = g_string_new("");
        for (int i = 0; i < round; i++) {
            g_string_append(text, words[g_rand_int(random) % G_N_ELEMENTS(words)]);
        }
        const GNormalizeMode mode = round % 2 == 0 ? G_NORMALIZE_NFC : G_NORMALIZE_NFKC;
        g_autofree char *whole = g_utf8_normalize(text->str, -1, mode);
        g_autofree char *in_pieces = text_normalize(text->str, mode);
        assert_string_equal(in_pieces, whole);
    }
}

static void only_a_name_is_folded_in_full(void **state) {
    (void)state;
    g_autofree char *name = repeated("É", TEXT_LONGEST_NAME / 2);
    g_autofree char *small = repeated("é", TEXT_LONGEST_NAME / 2);
    g_autofree char *folded = text_fold(name);
    assert_string_equal(folded, small);
    g_autofree char *longer = g_strconcat(" ", name, "A", NULL);
    g_autofree char *expected = g_strconcat(name, "a", NULL);
    g_autofree char *left_alone = text_fold(longer);
    assert_string_equal(left_alone, expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pieces_give_what_the_whole_would),
        cmocka_unit_test(only_a_name_is_folded_in_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL) > 0;
}
