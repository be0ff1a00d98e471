#include "grader/input/table.h"

#include <string.h>

void table_free(Table *table) {
    table->free(table);
}

const Row *table_next(Table *table) {
    return table->next(table);
}

/* Reads again from the top, and gives the header; `visit`, unless NULL, sees the rows above it. */
static const Row *go_to_header(Table *table, VisitRow *visit, void *context) {
    table->rewind(table, table->view);
    const Row *row = table->header_line > 0 ? table_next(table) : NULL;
    for (; row != NULL && row->origin.line < table->header_line; row = table_next(table)) {
        if (visit != NULL) {
            visit(row, context);
        }
    }
    return row;
}

static const Row *find_header(Table *table, unsigned first, unsigned end, RateHeader *rate,
                              const void *context) {
    Messages *messages = g_steal_pointer(&table->messages);
    uint32_t line = UINT32_MAX;
    size_t best = 0;
    table->view = first;
    for (unsigned view = first; view < end; view++) {
        table->rewind(table, view);
        size_t bytes = 0;
        for (int i = 0; i <= TABLE_ROWS_BEFORE_HEADER && bytes < TABLE_LONGEST_ROW; i++) {
            const Row *row = table_next(table);
            if (row == NULL || row->origin.line > line) {
                break;
            }
            bytes += row->length;
            const size_t rating = row->count <= TABLE_MOST_COLUMNS ? rate(row, context) : 0;
            if (rating > 0 && (row->origin.line < line || rating > best)) {
                line = row->origin.line;
                best = rating;
                table->view = view;
            }
        }
    }
    table->header_line = best > 0 ? line : 0;
    const Row *header = go_to_header(table, NULL, NULL);
    table->messages = messages;
    return header;
}

const Row *table_find_header(Table *table, RateHeader *rate, const void *context) {
    return find_header(table, 0, table->views, rate, context);
}

const Row *table_find_header_in(Table *table, unsigned view, RateHeader *rate,
                                const void *context) {
    return find_header(table, view, view + 1, rate, context);
}

CellKind table_formula_kind(const char *formula) {
    const bool is_sum = formula[strspn(formula, G_CSET_DIGITS "=.+-*/^() ")] == '\0';
    return is_sum && strcmp(formula, "=") != 0 ? CELL_TEXT : CELL_UNCOMPUTED;
}

void table_survey(Table *table, size_t below, VisitRow *visit, void *context) {
    Messages *messages = g_steal_pointer(&table->messages);
    go_to_header(table, visit, context);
    for (const Row *row = NULL; below > 0 && (row = table_next(table)) != NULL; below--) {
        visit(row, context);
    }
    go_to_header(table, NULL, NULL);
    table->messages = messages;
}

bool row_is_garbled(const Row *row, const char *text) {
    return row->garbled && strstr(text, "\uFFFD") != NULL;
}

bool row_is_ruling(const Row *row) {
    return row->count == 1 && row->cells[0][strspn(row->cells[0], "`~-=_*#\x1A")] == '\0';
}

char row_other_separator(const Row *row) {
    const char *found = strpbrk(row->cells[0], ",;\t");
    if (found == NULL || row->typed == NULL || row->typed[0] == '"' || found[1] == ' ') {
        return '\0';
    }
    size_t count = 0;
    for (size_t i = 0; i < row->length; i++) {
        count += row->typed[i] == *found;
    }
    return *(count >= row->width && *found != row->separator ? found : "");
}

char **row_copy(const Row *row) {
    char **cells = g_new0(char *, row->count + 1);
    for (size_t i = 0; i < row->count; i++) {
        cells[i] = g_strdup(row->cells[i]);
    }
    return cells;
}

char *row_tail(const Row *row, size_t column) {
    if (row->spans_lines || row->separator == '\0') {
        return NULL;
    }
    const char *end = row->typed + row->length;
    while (end > row->typed && (end[-1] == row->separator || end[-1] == ' ')) {
        end--;
    }
    const char *start = end;
    for (size_t cells = row->count - column; start > row->typed; start--) {
        if (start[-1] == '"') {
            return NULL;
        }
        if (start[-1] == row->separator && --cells == 0) {
            break;
        }
    }
    return g_strstrip(g_utf8_make_valid(start, end - start));
}
