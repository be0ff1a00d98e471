/* A line that is only cut apart must give the cells that libcsv gives. All draws are seeded. */
#include "support/testing.h"

#include "grader/input/csv_in.h"

#include <csv.h>

enum { SEED = 5, LINES = 20000 };

static void add_cell(void *data, size_t length, void *cells) {
    const char *start = length > 0 ? data : "";
    const char *end = start + length;
    table_tidy_cell(&start, &end);
    g_string_append_printf(cells, "%.*s|", (int)(end - start), start);
}

static void end_row(G_GNUC_UNUSED int terminator, void *cells) {
    g_string_append_c(cells, '$');
}

static GString *cells_by_libcsv(const GString *line) {
    struct csv_parser parser;
    GString *cells = g_string_new("");
    csv_init(&parser, CSV_APPEND_NULL);
    csv_parse(&parser, line->str, line->len, add_cell, end_row, cells);
    csv_free(&parser);
    return cells;
}

static void a_line_has_the_cells_that_libcsv_finds(void **state) {
    static const char *const pieces[] = {",",    ",", "\"", ",\"", "\",",
                                         "\"\"", " ", "14", "é",   "'="};
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    g_autoptr(Messages) messages = messages_new(NULL);
    unsigned compared = 0;
    (void)state;
    for (int i = 0; i < LINES; i++) {
        GString *line = g_string_new(i % 2 == 0 ? "s1" : "\"s1");
        for (int count = g_rand_int_range(random, 0, 8); count > 0; count--) {
            g_string_append(line, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        }
        g_autoptr(GString) expected = cells_by_libcsv(g_string_append_c(line, '\n'));
        g_autoptr(Table) table = csv_in_read("made-up.csv", line, NULL, messages);
        table->messages = NULL;
        const Row *row = table_next(table);
        assert_int_equal(row->broken, !g_str_has_suffix(expected->str, "$"));
        g_autoptr(GString) found = g_string_new("");
        for (size_t j = 0; j < row->width; j++) {
            g_string_append_printf(found, "%s|", row->cells[j]);
        }
        if (!row->broken) {
            assert_string_equal(g_string_append_c(found, '$')->str, expected->str);
            compared++;
        }
    }
    assert_true(compared > LINES / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_line_has_the_cells_that_libcsv_finds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
