#include "grader/input/csv_in.h"

#include "answers/base/pool.h"

#include <csv.h>
#include <string.h>

static const char separators[] = ",;\t";

typedef struct {
    Table table;
    const char *name;
    GString *text;
    struct csv_parser parser;
    const char *at;
    const char *searched; /* a closing quote was looked for in vain up to here */
    const char *torn;     /* lines that start before here are taken apart */
    uint32_t line;
    bool row_ended;
    Pool *pool; /* holds the texts of the row's cells */
    const char **cells;
    size_t room; /* for so many of them */
    Row row;
} Csv;

/* Adds a cell to the row. */
static void take_cell(void *data, size_t length, void *context) {
    Csv *csv = context;
    const char *start = length > 0 ? data : "";
    g_autofree char *valid = csv->row.garbled ? g_utf8_make_valid(start, (gssize)length) : NULL;
    if (valid != NULL) {
        start = valid;
        length = strlen(valid);
    }
    const char *end = start + length;
    table_tidy_cell(&start, &end);
    Row *row = &csv->row;
    if (row->width == csv->room) {
        csv->room = 2 * csv->room + 1;
        row->cells = csv->cells = g_renew(const char *, csv->cells, csv->room);
    }
    csv->cells[row->width++] = pool_copy_text(csv->pool, start, (size_t)(end - start));
    row->count = end > start ? row->width : row->count;
}

static void drop_cells(Csv *csv) {
    pool_clear(csv->pool);
    csv->row.count = csv->row.width = 0;
}

static void take_row_end(int terminator, void *context) {
    (void)terminator;
    ((Csv *)context)->row_ended = true;
}

/* Feeds libcsv the next physical line. */
static void feed_line(Csv *csv) {
    const char *start = csv->at;
    const size_t length = strcspn(start, "\r\n");
    csv->at += length;
    csv->row.length = (size_t)(csv->at - csv->row.typed);
    csv->at += csv->at[0] == '\r';
    csv->at += csv->at[0] == '\n';
    csv->line++;
    if (length <= TABLE_LONGEST_ROW) {
        csv_parse(&csv->parser, start, length, take_cell, take_row_end, csv);
    }
    csv_parse(&csv->parser, "\n", 1, take_cell, take_row_end, csv);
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

static bool may_go_on(const Csv *csv) {
    const Row *row = &csv->row;
    return *csv->at != '\0' && row->typed >= csv->searched &&
           csv->line - row->origin.line + 1 < CSV_IN_MOST_LINES &&
           row->length < TABLE_LONGEST_ROW && continues_cell(csv->at, row->separator);
}

static void go_back_to_row(Csv *csv) {
    csv->searched = MAX(csv->searched, csv->at);
    csv->at = csv->row.typed;
    csv->line = csv->row.origin.line - 1;
}

static void read_cells(Csv *csv) {
    Row *row = &csv->row;
    drop_cells(csv);
    csv->row_ended = false;
    row->typed = csv->at;
    row->origin = (Origin){csv->name, csv->line + 1};
    do {
        feed_line(csv);
    } while (!csv->row_ended && may_go_on(csv));
    row->broken = !csv->row_ended || row->typed < csv->torn;
    if (!csv->row_ended) {
        csv_fini(&csv->parser, NULL, NULL, NULL);
        drop_cells(csv);
        go_back_to_row(csv);
        csv_set_quote(&csv->parser, '\0');
        feed_line(csv);
        csv_set_quote(&csv->parser, CSV_QUOTE);
    }
    if (row->length > TABLE_LONGEST_ROW) {
        drop_cells(csv);
    }
    row->spans_lines = csv->line > row->origin.line;
}

static void report_row(Csv *csv, Messages *messages) {
    const Row *row = &csv->row;
    if (row->length > TABLE_LONGEST_ROW) {
        csv->table.lost_rows = true;
        messages_problem(messages, row->origin, "this row is longer than %d MiB, and was left out",
                         TABLE_LONGEST_ROW >> 20);
    } else if (row->broken && row->count > 0) {
        messages_problem(
            messages, row->origin,
            row->typed < csv->torn
                ? "this line is unclear: stray quotes seem to join it to other rows"
                : "a quote on this line is not closed on it; the line was read by itself");
    }
}

static const Row *next_row(Table *table) {
    Csv *csv = (Csv *)table;
    Row *row = &csv->row;
    for (row->count = 0; row->count == 0 && *csv->at != '\0';) {
        for (; *csv->at == '\n'; csv->at++) {
            csv->line++;
        }
        read_cells(csv);
        if (table->messages != NULL) {
            report_row(csv, table->messages);
        }
    }
    return row->count > 0 ? row : NULL;
}

static void take_apart(Table *table) {
    Csv *csv = (Csv *)table;
    csv->torn = csv->at;
    go_back_to_row(csv);
}

static void start_again(Table *table, unsigned view) {
    Csv *csv = (Csv *)table;
    csv->at = csv->text->str + (strncmp(csv->text->str, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    csv->searched = csv->torn = csv->at;
    csv->line = 0;
    csv->row.separator = separators[view];
    csv_set_delim(&csv->parser, (unsigned char)separators[view]);
}

static void free_csv(Table *table) {
    Csv *csv = (Csv *)table;
    csv_free(&csv->parser);
    g_string_free(csv->text, TRUE);
    pool_free(csv->pool);
    g_free(csv->cells);
    g_free(csv);
}

static GString *convert(const char *name, GString *bytes, const char *encoding,
                        Messages *messages) {
    g_autoptr(GError) error = NULL;
    gsize length = 0;
    g_autofree char *text =
        g_convert(bytes->str, (gssize)bytes->len, "UTF-8", encoding, NULL, &length, &error);
    g_string_free(bytes, TRUE);
    if (text == NULL) {
        messages_problem(messages, (Origin){name, 0}, "cannot be read with --encoding %s: %s",
                         encoding, error->message);
        return NULL;
    }
    return g_string_new_len(text, (gssize)length);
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

Table *csv_in_read(const char *name, GString *bytes, const char *encoding, Messages *messages) {
    GString *text = encoding != NULL ? convert(name, bytes, encoding, messages) : bytes;
    if (text == NULL) {
        return NULL;
    }
    Csv *csv = g_new(Csv, 1);
    *csv = (Csv){.table = {.views = sizeof separators - 1,
                           .rewind = start_again,
                           .next = next_row,
                           .take_apart = take_apart,
                           .free = free_csv,
                           .messages = messages},
                 .name = name,
                 .text = text,
                 .pool = pool_new(),
                 .row.garbled = check_garbled(name, text, messages)};
    csv_init(&csv->parser, CSV_REPALL_NL | CSV_APPEND_NULL);
    csv_set_blk_size(&csv->parser, 1 << 16);
    start_again(&csv->table, 0);
    return &csv->table;
}

const GString *csv_in_text(const Table *table) {
    return ((const Csv *)table)->text;
}
