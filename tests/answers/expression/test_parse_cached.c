/* An ending that was parsed before must mean just what it means afresh. All draws are seeded. */
#include "support/testing.h"

#include "answers/expression/expression.h"
#include "answers/expression/parse_cached.h"

#include <string.h>

enum { SEED = 77, TEXTS = 30000 };

static const char *const numbers[] = {"14", "0.5",   "21.428", "1,400", "1.4e10", "10", "7",
                                      "8",  "1 024", "46,7",   "14.",   "0",      "-3", "$2"};
static const char *const endings[] = {
    "",        " ",         " GB",   "GB",       " GB  ",  " Gb",   "B",        " B params",
    "k",       "K",         "%",     "x",        " tok/s", " /s",   " million", " million tokens",
    " bits",   " bits / 8", " s^2",  " s^1.000", " flops", "/Mtok", " GB/s/s",  " apples",
    " * 2 GB", " 000",      "e3 ms", "²"};
static const unsigned notations[] = {
    0, 0, 0, NOTATION_DECIMAL_COMMA, NOTATION_B_IS_BYTES, NOTATION_SMALL_K | NOTATION_FIRST_B};

#define ANY(list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

/* All that a caller can learn from a parse, as text. */
static char *outcome(__typeof__(parse_text) *parse, const char *text, Span part,
                     const Syntax *syntax) {
    Node nodes[PARSE_MOST_NODES];
    Tree tree = {.nodes = nodes};
    ExpressionError error;
    Value value;
    if (!parse(text, part, syntax, &tree, &error) ||
        !expression_compute(&tree, NULL, &value, &error)) {
        return g_strdup_printf("%u %s", tree.met, error.message);
    }
    GString *all = g_string_new("");
    g_string_printf(all, "%u %zx %d %d %d %d", tree.met, (size_t)quantity_hash(&value),
                    value.family, value.prefix, value.counted.noun, value.counted.power);
    for (const Node *node = nodes; node < nodes + tree.count; node++) {
        g_string_append_printf(all, "; %d %u-%u %zu %d%d%d", node->kind, node->span.start,
                               node->span.end, (size_t)node->digits, node->bare, node->written,
                               node->counted);
    }
    return g_string_free(all, FALSE);
}

static void a_known_ending_reads_as_it_does_afresh(void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    (void)state;
    for (int i = 0; i < TEXTS; i++) {
        const char *before = i % 3 == 0 ? "so " : "";
        g_autofree char *text = g_strconcat(before, ANY(numbers), ANY(endings), NULL);
        const Span part = {(uint32_t)strlen(before), (uint32_t)strlen(text)};
        const Syntax syntax = {.notations = ANY(notations)};
        g_autofree char *cached = outcome(parse_cached, text, part, &syntax);
        g_autofree char *afresh = outcome(parse_text, text, part, &syntax);
        assert_string_equal(cached, afresh);
    }
}

static void a_drills_own_unit_is_not_taken_for_a_built_in_one(void **state) {
    Units *own = units_new();
    (void)state;
    units_declare(own, "t", NULL);
    g_autofree char *tokens = outcome(parse_cached, "31 t", (Span){0, 4}, &(Syntax){0});
    g_autofree char *tonnes = outcome(parse_cached, "31 t", (Span){0, 4}, &(Syntax){.units = own});
    assert_string_not_equal(tokens, tonnes);
    units_free(own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_ending_reads_as_it_does_afresh),
        cmocka_unit_test(a_drills_own_unit_is_not_taken_for_a_built_in_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
