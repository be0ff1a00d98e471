#include "grader/input/csv_in.h"

#include "answers/base/relay.h"

#include <csv.h>
#include <string.h>

/* Rows are cut in batches, each a little longer than the last, so that little is lost when the
 * reader goes back. Once they are long, the next is cut while one is being read. */
enum { LONG_BATCH = 32 << 10, FULL_BATCH = 512 << 10 }; /* bytes */

static const char separators[] = ",;\t";

/* A row, without its cells. It is small, since it must go from one core's cache to another's. */
typedef struct {
    const char *typed;
    uint32_t length; /* at most one more than TABLE_LONGEST_ROW */
    uint32_t line;
    uint32_t width;
    bool spans_lines;
    bool broken;
} Cut;

typedef struct {
    GArray *cuts;
    GString *cells; /* of them all, each with a zero byte after it */
} Batch;

typedef struct {
    struct csv_parser parser;
    bool garbled;
    const char *at;
    const char *searched; /* a closing quote was looked for in vain up to here */
    const char *torn;     /* lines that start before here are taken apart */
    uint32_t line;
    bool row_ended;
    Cut row;
    Batch batch;
    size_t reach; /* the bytes to cut for that batch */
} Cutter;

typedef struct {
    Table table;
    GString *text;
    Cutter *cutter;
    Errand cutting;
    bool is_cut_ahead; /* the Cutter's batch is the next, or soon will be */
    Batch batch;
    guint left; /* of its rows, from the next on */
    const Cut *next;
    const char *next_cell;
    Row row;
    const char **cells; /* of that row */
    size_t room;        /* for so many of them */
} Csv;

/* Adds a cell to the row. */
static void take_cell(void *data, size_t length, void *context) {
    Cutter *cutter = context;
    const char *start = length > 0 ? data : "";
    g_autofree char *valid = cutter->garbled ? g_utf8_make_valid(start, (gssize)length) : NULL;
    if (valid != NULL) {
        start = valid;
        length = strlen(valid);
    }
    const char *end = start + length;
    table_tidy_cell(&start, &end);
    text_add(cutter->batch.cells, start, (size_t)(end - start));
    text_add(cutter->batch.cells, "", 1);
    cutter->row.width++;
}

/* `first` is where the row's cells start in the batch's. */
static void drop_cells(Cutter *cutter, size_t first) {
    cutter->row.width = 0;
    g_string_truncate(cutter->batch.cells, first);
}

static void take_row_end(int terminator, void *context) {
    (void)terminator;
    ((Cutter *)context)->row_ended = true;
}

/* Feeds libcsv the next physical line. */
static void feed_line(Cutter *cutter) {
    const char *start = cutter->at;
    const size_t length = strcspn(start, "\r\n");
    cutter->at += length;
    cutter->row.length = (uint32_t)MIN(cutter->at - cutter->row.typed, TABLE_LONGEST_ROW + 1);
    cutter->at += cutter->at[0] == '\r';
    cutter->at += cutter->at[0] == '\n';
    cutter->line++;
    const bool is_kept = length <= TABLE_LONGEST_ROW;
    const bool has_own_end = is_kept && start[length] == '\n';
    if (is_kept) {
        csv_parse(&cutter->parser, start, length + has_own_end, take_cell, take_row_end, cutter);
    }
    if (!has_own_end) {
        csv_parse(&cutter->parser, "\n", 1, take_cell, take_row_end, cutter);
    }
}

/* Whether a line can go on with a quoted cell: its first single quote, if any, ends a cell. */
static bool continues_cell(const char *line, char separator) {
    const char *at = line + strcspn(line, "\"\r\n");
    while (at[0] == '"' && at[1] == '"') {
        at += 2 + strcspn(at + 2, "\"\r\n");
    }
    if (*at != '"') {
        return true;
    }
    at += 1 + strspn(at + 1, " ");
    return *at == separator || *at == '\r' || *at == '\n' || *at == '\0';
}

static bool may_go_on(Cutter *cutter) {
    const Cut *row = &cutter->row;
    return *cutter->at != '\0' && row->typed >= cutter->searched &&
           cutter->line - row->line + 1 < CSV_IN_MOST_LINES && row->length < TABLE_LONGEST_ROW &&
           continues_cell(cutter->at, (char)csv_get_delim(&cutter->parser));
}

static void go_back_to(Cutter *cutter, const Cut *row) {
    cutter->at = row->typed;
    cutter->line = row->line - 1;
}

static void cut_row(Cutter *cutter) {
    const size_t first = cutter->batch.cells->len;
    Cut *row = &cutter->row;
    *row = (Cut){.typed = cutter->at, .line = cutter->line + 1};
    cutter->row_ended = false;
    do {
        feed_line(cutter);
    } while (!cutter->row_ended && may_go_on(cutter));
    row->broken = !cutter->row_ended || row->typed < cutter->torn;
    if (!cutter->row_ended) {
        csv_fini(&cutter->parser, NULL, NULL, NULL);
        drop_cells(cutter, first);
        cutter->searched = MAX(cutter->searched, cutter->at);
        go_back_to(cutter, row);
        csv_set_quote(&cutter->parser, '\0');
        feed_line(cutter);
        csv_set_quote(&cutter->parser, CSV_QUOTE);
    }
    if (row->length > TABLE_LONGEST_ROW) {
        drop_cells(cutter, first);
    }
    row->spans_lines = cutter->line > row->line;
    g_array_append_vals(cutter->batch.cuts, row, 1);
}

/* Wiping it takes its memory back from the reader's core all at once, which is much quicker than
 * taking it row by row. */
static void wipe(Batch batch) {
    memset(batch.cuts->data, 0, batch.cuts->len * sizeof(Cut));
    memset(batch.cells->str, 0, batch.cells->len);
    g_array_set_size(batch.cuts, 0);
    g_string_truncate(batch.cells, 0);
}

static gpointer cut_batch(gpointer data) {
    Cutter *cutter = data;
    wipe(cutter->batch);
    const char *start = cutter->at;
    while (*cutter->at != '\0' && (size_t)(cutter->at - start) < cutter->reach) {
        for (; *cutter->at == '\n'; cutter->at++) {
            cutter->line++;
        }
        cut_row(cutter);
    }
    cutter->reach = MIN(cutter->reach + (size_t)(cutter->at - start) / 4, FULL_BATCH);
    return NULL;
}

static Batch batch_new(void) {
    return (Batch){g_array_sized_new(FALSE, FALSE, sizeof(Cut), 1), g_string_new("")};
}

static void batch_free(Batch batch) {
    g_array_unref(batch.cuts);
    g_string_free(batch.cells, TRUE);
}

/* False at the end of the text. */
static bool next_batch(Csv *csv) {
    Cutter *cutter = csv->cutter;
    relay_await(&csv->cutting);
    if (!csv->is_cut_ahead) {
        cut_batch(cutter);
    }
    const Batch spent = csv->batch;
    csv->batch = cutter->batch;
    csv->next = &g_array_index(csv->batch.cuts, Cut, 0);
    csv->left = csv->batch.cuts->len;
    csv->next_cell = csv->batch.cells->str;
    cutter->batch = spent;
    csv->is_cut_ahead = cutter->reach >= LONG_BATCH && *cutter->at != '\0';
    if (csv->is_cut_ahead) {
        relay_send(&csv->cutting, cut_batch, cutter);
    }
    return csv->left > 0;
}

/* Drops the rows that were cut but not read, and gives the Cutter, for the caller to move. */
static Cutter *stop_cutting(Csv *csv) {
    relay_await(&csv->cutting);
    csv->left = 0;
    csv->is_cut_ahead = false;
    csv->cutter->reach = 1;
    return csv->cutter;
}

static void report_row(Csv *csv, const Row *row, Messages *messages) {
    if (row->length > TABLE_LONGEST_ROW) {
        csv->table.lost_rows = true;
        messages_problem(messages, row->origin, "this row is longer than %d MiB, and was left out",
                         TABLE_LONGEST_ROW >> 20);
    } else if (row->broken && row->count > 0) {
        messages_problem(
            messages, row->origin,
            row->typed < csv->cutter->torn
                ? "this line is unclear: stray quotes seem to join it to other rows"
                : "a quote on this line is not closed on it; the line was read by itself");
    }
}

static const Row *take_row(Csv *csv) {
    const Cut *cut = csv->next++;
    csv->left--;
    if (cut->width > csv->room) {
        csv->room = cut->width;
        csv->cells = g_renew(const char *, csv->cells, csv->room);
    }
    Row *row = &csv->row;
    row->cells = csv->cells;
    row->count = 0;
    row->width = cut->width;
    row->origin.line = cut->line;
    row->typed = cut->typed;
    row->length = cut->length;
    row->spans_lines = cut->spans_lines;
    row->broken = cut->broken;
    for (size_t i = 0; i < row->width; i++) {
        csv->cells[i] = csv->next_cell;
        row->count = *csv->next_cell != '\0' ? i + 1 : row->count;
        csv->next_cell += strlen(csv->next_cell) + 1;
    }
    return row;
}

static const Row *next_row(Table *table) {
    Csv *csv = (Csv *)table;
    while (csv->left > 0 || next_batch(csv)) {
        const Row *row = take_row(csv);
        if (table->messages != NULL) {
            report_row(csv, row, table->messages);
        }
        if (row->count > 0) {
            return row;
        }
    }
    return NULL;
}

static void take_apart(Table *table) {
    Csv *csv = (Csv *)table;
    Cutter *cutter = stop_cutting(csv);
    const Cut *latest = csv->next - 1;
    cutter->searched = cutter->torn = latest->typed + latest->length;
    go_back_to(cutter, latest);
}

static void start_again(Table *table, unsigned view) {
    Csv *csv = (Csv *)table;
    Cutter *cutter = stop_cutting(csv);
    cutter->at = csv->text->str + (strncmp(csv->text->str, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    cutter->searched = cutter->torn = cutter->at;
    cutter->line = 0;
    csv->row.separator = separators[view];
    csv_set_delim(&cutter->parser, (unsigned char)separators[view]);
}

static void free_csv(Table *table) {
    Csv *csv = (Csv *)table;
    Cutter *cutter = stop_cutting(csv);
    csv_free(&cutter->parser);
    batch_free(cutter->batch);
    g_free(cutter);
    batch_free(csv->batch);
    g_free(csv->cells);
    g_string_free(csv->text, TRUE);
    g_free(csv);
}

/* Whether there are bytes that are not UTF-8, which is then said. A zero byte is made one. */
static bool check_garbled(const char *name, GString *text, Messages *messages) {
    const char *bad = NULL;
    if (g_utf8_validate_len(text->str, text->len, &bad)) {
        return false;
    }
    Origin origin = {name, 1};
    for (char *at = text->str; at < text->str + text->len; at++) {
        origin.line += at < bad && (*at == '\n' || (*at == '\r' && at[1] != '\n'));
        if (*at == '\0') {
            *at = '\xFF';
        }
    }
    messages_problem(messages, origin,
                     "some cells from here on are not UTF-8; save the file as CSV UTF-8, or name "
                     "its encoding, as in --encoding %s=windows-1252 (or utf-16)",
                     name);
    return true;
}

Table *csv_in_read(const char *name, GString *text, Messages *messages) {
    Cutter *cutter = g_new(Cutter, 1);
    *cutter = (Cutter){.garbled = check_garbled(name, text, messages), .batch = batch_new()};
    csv_init(&cutter->parser, CSV_REPALL_NL | CSV_APPEND_NULL);
    csv_set_blk_size(&cutter->parser, 1 << 16);
    Csv *csv = g_new(Csv, 1);
    *csv = (Csv){.table = {.views = sizeof separators - 1,
                           .rewind = start_again,
                           .next = next_row,
                           .take_apart = take_apart,
                           .free = free_csv,
                           .messages = messages},
                 .text = text,
                 .cutter = cutter,
                 .batch = batch_new(),
                 .row = {.origin.file = name, .garbled = cutter->garbled}};
    start_again(&csv->table, 0);
    return &csv->table;
}
