#include "grader/input/grid.h"

#include "answers/base/fault.h"
#include "answers/base/text.h"

#include <string.h>

typedef struct {
    uint32_t first; /* of its cells */
    uint32_t count;
    uint32_t line;
    uint32_t bytes : 31;
    uint32_t garbled : 1;
} Line;

typedef struct {
    const char *name; /* of the file, with the sheet's title */
    guint first;      /* of its lines */
} Sheet;

struct Grid {
    Table table;
    const char *name;
    GStringChunk *strings;
    GPtrArray *cells;
    GByteArray *kinds;
    GArray *lines;
    GArray *sheets;
    Line open; /* the last row, which joins the lines when the next starts */
    uint64_t cell_count;
    uint64_t bytes;
    size_t share;  /* of cells */
    guint at, end; /* of the lines that are being read */
    Row row;
};

void grid_set_share(Grid *grid, size_t cells) {
    grid->share = cells;
}

bool grid_is_past_share(const Grid *grid) {
    return grid->cell_count > grid->share || grid->bytes / GRID_TEXT_PER_CELL > grid->share;
}

static bool is_over(const Grid *grid) {
    return grid->cell_count > GRID_MOST_CELLS || grid->bytes > GRID_MOST_TEXT ||
           grid->sheets->len > GRID_MOST_SHEETS || grid_is_past_share(grid);
}

static void start_again(Table *table, unsigned view) {
    Grid *grid = (Grid *)table;
    const Sheet *sheet = &g_array_index(grid->sheets, Sheet, view);
    grid->at = sheet->first;
    grid->end = view + 1 < table->views ? sheet[1].first : grid->lines->len;
    grid->row.origin.file = table->views > 1 ? sheet->name : grid->name;
}

static const Row *next_row(Table *table) {
    Grid *grid = (Grid *)table;
    if (grid->at == grid->end) {
        return NULL;
    }
    const Line *line = &g_array_index(grid->lines, Line, grid->at++);
    grid->row = (Row){.cells = (const char *const *)grid->cells->pdata + line->first,
                      .kinds = grid->kinds->data + line->first,
                      .count = line->count,
                      .width = line->count,
                      .origin = {grid->row.origin.file, line->line},
                      .garbled = line->garbled,
                      .length = line->bytes};
    return &grid->row;
}

void grid_free(Grid *grid) {
    g_string_chunk_free(grid->strings);
    g_ptr_array_unref(grid->cells);
    g_byte_array_unref(grid->kinds);
    g_array_unref(grid->lines);
    g_array_unref(grid->sheets);
    g_free(grid);
}

static void free_table(Table *table) {
    grid_free((Grid *)table);
}

Grid *grid_new(const char *name) {
    Grid *grid = g_new(Grid, 1);
    *grid = (Grid){
        .table = {.has_sheets = true, .rewind = start_again, .next = next_row, .free = free_table},
        .name = name,
        .share = SIZE_MAX,
        .strings = g_string_chunk_new(4096),
        .cells = g_ptr_array_new(),
        .kinds = g_byte_array_new(),
        .lines = g_array_new(FALSE, FALSE, sizeof(Line)),
        .sheets = g_array_new(FALSE, FALSE, sizeof(Sheet))};
    return grid;
}

void grid_start_row(Grid *grid, size_t line) {
    if (grid->open.count > 0) {
        g_array_append_val(grid->lines, grid->open);
    }
    grid->open = (Line){.first = grid->cells->len, .line = (uint32_t)CLAMP(line, 1, INT32_MAX)};
}

void grid_start_sheet(Grid *grid, const char *title) {
    enum { LONGEST_TITLE = 40 };
    grid_start_row(grid, 1);
    if (!is_over(grid)) {
        g_autofree char *brief = text_brief(title, LONGEST_TITLE);
        g_autofree char *name = g_strdup_printf("%s[%s]", grid->name, brief);
        const Sheet sheet = {text_intern(name), grid->lines->len};
        g_array_append_val(grid->sheets, sheet);
    }
}

static void add_cells(Grid *grid, size_t count, const char *text, CellKind kind) {
    for (size_t i = 0; i < count; i++) {
        g_ptr_array_add(grid->cells, (gpointer)(uintptr_t)text);
        g_byte_array_append(grid->kinds, &(guint8){(guint8)kind}, 1);
    }
    grid->open.count += (uint32_t)count;
}

void grid_put(Grid *grid, size_t column, size_t count, const char *text, CellKind kind) {
    if (is_over(grid) || text[0] == '\0' || count == 0) {
        return;
    }
    g_autofree char *valid = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    const char *start = valid != NULL ? valid : text;
    const char *end = start + strlen(start);
    grid->bytes += (uint64_t)(end - start) * count;
    table_tidy_cell(&start, &end);
    const size_t gap = column - MIN(column, grid->open.count);
    grid->cell_count += start < end ? gap + count : 0;
    if (start < end && !is_over(grid)) {
        add_cells(grid, gap, "", CELL_TEXT);
        add_cells(grid, count, g_string_chunk_insert_len(grid->strings, start, end - start), kind);
        grid->open.bytes = (grid->open.bytes + (size_t)(end - start) * count) & INT32_MAX;
        grid->open.garbled |= valid != NULL;
    }
}

void grid_repeat_row(Grid *grid, size_t count) {
    grid->cell_count += (uint64_t)grid->open.count * count;
    grid->bytes += (uint64_t)grid->open.bytes * count;
    for (size_t i = 0; i < count && grid->open.count > 0 && !is_over(grid); i++) {
        g_array_append_val(grid->lines, grid->open);
        grid->open.line++;
    }
}

Table *grid_finish(Grid *grid, Messages *messages, GError **error) {
    if (is_over(grid)) {
        g_set_error(error, FAULT_ERROR, 0,
                    "it has more than %d sheets, %d cells or %d MiB of text; save it as CSV",
                    GRID_MOST_SHEETS, GRID_MOST_CELLS, GRID_MOST_TEXT >> 20);
        grid_free(grid);
        return NULL;
    }
    grid_start_row(grid, 1);
    if (grid->sheets->len == 0) {
        g_array_append_vals(grid->sheets, &(Sheet){grid->name, 0}, 1);
    }
    grid->table.views = grid->sheets->len;
    grid->table.messages = messages;
    start_again(&grid->table, 0);
    return &grid->table;
}
