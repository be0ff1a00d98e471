#include "grader/input/csv_in.h"

#include "answers/base/pool.h"
#include "answers/base/relay.h"

#include <csv.h>
#include <string.h>

/* Rows are cut in batches, each a little longer than the last, so that little is lost when the
 * reader goes back. Once they are long, the next is cut while one is being read. */
enum { LONG_BATCH = 32 << 10, FULL_BATCH = 256 << 10 }; /* bytes */

static const char separators[] = ",;\t";

/* A row, and where it left the Cutter. */
typedef struct {
    Row row;
    const char *end;
    const char *searched;
} Cut;

typedef struct {
    GArray *cuts;
    Pool *pool; /* holds their cells */
} Batch;

typedef struct {
    struct csv_parser parser;
    const char *at;
    const char *searched; /* a closing quote was looked for in vain up to here */
    const char *torn;     /* lines that start before here are taken apart */
    uint32_t line;
    bool row_ended;
    Row row;
    const char **cells; /* of that row */
    size_t room;        /* for so many of them */
    Batch batch;
    size_t reach; /* the bytes to cut for that batch */
} Cutter;

typedef struct {
    Table table;
    GString *text;
    Cutter *cutter;
    Errand cutting;
    Batch batch;
    guint taken; /* of its rows */
    Cut latest;
} Csv;

/* Adds a cell to the row. */
static void take_cell(void *data, size_t length, void *context) {
    Cutter *cutter = context;
    const char *start = length > 0 ? data : "";
    g_autofree char *valid = cutter->row.garbled ? g_utf8_make_valid(start, (gssize)length) : NULL;
    if (valid != NULL) {
        start = valid;
        length = strlen(valid);
    }
    const char *end = start + length;
    table_tidy_cell(&start, &end);
    Row *row = &cutter->row;
    if (row->width == cutter->room) {
        cutter->room = 2 * cutter->room + 1;
        cutter->cells = g_renew(const char *, cutter->cells, cutter->room);
    }
    cutter->cells[row->width++] = pool_copy_text(cutter->batch.pool, start, (size_t)(end - start));
    row->count = end > start ? row->width : row->count;
}

static void drop_cells(Cutter *cutter) {
    cutter->row.count = cutter->row.width = 0;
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
    cutter->row.length = (size_t)(cutter->at - cutter->row.typed);
    cutter->at += cutter->at[0] == '\r';
    cutter->at += cutter->at[0] == '\n';
    cutter->line++;
    if (length <= TABLE_LONGEST_ROW) {
        csv_parse(&cutter->parser, start, length, take_cell, take_row_end, cutter);
    }
    csv_parse(&cutter->parser, "\n", 1, take_cell, take_row_end, cutter);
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

static bool may_go_on(const Cutter *cutter) {
    const Row *row = &cutter->row;
    return *cutter->at != '\0' && row->typed >= cutter->searched &&
           cutter->line - row->origin.line + 1 < CSV_IN_MOST_LINES &&
           row->length < TABLE_LONGEST_ROW && continues_cell(cutter->at, row->separator);
}

static void go_back_to(Cutter *cutter, const Row *row) {
    cutter->at = row->typed;
    cutter->line = row->origin.line - 1;
}

static void read_cells(Cutter *cutter) {
    Row *row = &cutter->row;
    drop_cells(cutter);
    cutter->row_ended = false;
    row->typed = cutter->at;
    row->origin.line = cutter->line + 1;
    do {
        feed_line(cutter);
    } while (!cutter->row_ended && may_go_on(cutter));
    row->broken = !cutter->row_ended || row->typed < cutter->torn;
    if (!cutter->row_ended) {
        csv_fini(&cutter->parser, NULL, NULL, NULL);
        drop_cells(cutter);
        cutter->searched = MAX(cutter->searched, cutter->at);
        go_back_to(cutter, row);
        csv_set_quote(&cutter->parser, '\0');
        feed_line(cutter);
        csv_set_quote(&cutter->parser, CSV_QUOTE);
    }
    if (row->length > TABLE_LONGEST_ROW) {
        drop_cells(cutter);
    }
    row->spans_lines = cutter->line > row->origin.line;
}

static gpointer cut_batch(gpointer data) {
    Cutter *cutter = data;
    const Batch *batch = &cutter->batch;
    const char *start = cutter->at;
    while (*cutter->at != '\0' && (size_t)(cutter->at - start) < cutter->reach) {
        for (; *cutter->at == '\n'; cutter->at++) {
            cutter->line++;
        }
        read_cells(cutter);
        Cut cut = {cutter->row, cutter->at, cutter->searched};
        if (cut.row.width > 0) {
            cut.row.cells = pool_copy(batch->pool, cutter->cells, cut.row.width * sizeof(char *));
        }
        g_array_append_val(batch->cuts, cut);
    }
    cutter->reach = MIN(cutter->reach + (size_t)(cutter->at - start) / 4, FULL_BATCH);
    return NULL;
}

static Batch batch_new(void) {
    return (Batch){g_array_new(FALSE, FALSE, sizeof(Cut)), pool_new()};
}

static Batch emptied(Batch batch) {
    g_array_set_size(batch.cuts, 0);
    pool_clear(batch.pool);
    return batch;
}

static void batch_free(Batch batch) {
    g_array_unref(batch.cuts);
    pool_free(batch.pool);
}

/* False at the end of the text. */
static bool next_batch(Csv *csv) {
    Cutter *cutter = csv->cutter;
    relay_await(&csv->cutting);
    if (cutter->batch.cuts->len == 0) {
        cut_batch(cutter);
    }
    const Batch spent = csv->batch;
    csv->batch = cutter->batch;
    csv->taken = 0;
    cutter->batch = emptied(spent);
    if (cutter->reach >= LONG_BATCH && *cutter->at != '\0') {
        relay_send(&csv->cutting, cut_batch, cutter);
    }
    return csv->batch.cuts->len > 0;
}

/* Drops the rows that were cut but not read, and gives the Cutter, for the caller to move. */
static Cutter *stop_cutting(Csv *csv) {
    relay_await(&csv->cutting);
    csv->taken = csv->batch.cuts->len;
    csv->cutter->batch = emptied(csv->cutter->batch);
    csv->cutter->reach = 1;
    return csv->cutter;
}

static void report_row(Csv *csv, Messages *messages) {
    const Row *row = &csv->latest.row;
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

static const Row *next_row(Table *table) {
    Csv *csv = (Csv *)table;
    while (csv->taken < csv->batch.cuts->len || next_batch(csv)) {
        csv->latest = g_array_index(csv->batch.cuts, Cut, csv->taken++);
        if (table->messages != NULL) {
            report_row(csv, table->messages);
        }
        if (csv->latest.row.count > 0) {
            return &csv->latest.row;
        }
    }
    return NULL;
}

static void take_apart(Table *table) {
    Csv *csv = (Csv *)table;
    Cutter *cutter = stop_cutting(csv);
    cutter->torn = csv->latest.end;
    cutter->searched = MAX(csv->latest.searched, csv->latest.end);
    go_back_to(cutter, &csv->latest.row);
}

static void start_again(Table *table, unsigned view) {
    Csv *csv = (Csv *)table;
    Cutter *cutter = stop_cutting(csv);
    cutter->at = csv->text->str + (strncmp(csv->text->str, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    cutter->searched = cutter->torn = cutter->at;
    cutter->line = 0;
    cutter->row.separator = separators[view];
    csv_set_delim(&cutter->parser, (unsigned char)separators[view]);
}

static void free_csv(Table *table) {
    Csv *csv = (Csv *)table;
    Cutter *cutter = stop_cutting(csv);
    csv_free(&cutter->parser);
    batch_free(cutter->batch);
    g_free(cutter->cells);
    g_free(cutter);
    batch_free(csv->batch);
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
    *cutter = (Cutter){.row = {.origin.file = name, .garbled = check_garbled(name, text, messages)},
                       .batch = batch_new()};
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
                 .batch = batch_new()};
    start_again(&csv->table, 0);
    return &csv->table;
}
