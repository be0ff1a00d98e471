/* Rows of text, whatever type of file they come from. */
#ifndef GRADER_INPUT_TABLE_H
#define GRADER_INPUT_TABLE_H

#include "answers/base/text.h"
#include "grader/input/messages.h"

#include <stdbool.h>

enum {
    TABLE_LONGEST_ROW = 4 << 20,   /* bytes */
    TABLE_ROWS_BEFORE_HEADER = 50, /* and no more bytes than a row may have */
    TABLE_MOST_COLUMNS = 40000,    /* in a header */
    TABLE_LARGEST_PROSE = 8 << 20, /* bytes of a list or a page */
};

/* What a spreadsheet made of what was typed. */
typedef enum {
    CELL_TEXT,
    CELL_NUMBER,
    CELL_DATE,
    CELL_UNCOMPUTED,
    CELL_ERROR,  /* such as #N/A */
    CELL_UNSURE, /* a number whose format could not be followed */
} CellKind;

/* Added to the kind of a cell that is covered by a merged one. Below that one's first column it has
 * the same text, and further right it is empty. */
enum { CELL_COVERED = 0x80 };

/* Valid until the next row is read. Cells are trimmed and valid UTF-8; empty ones at the end are
 * left out. */
typedef struct {
    const char *const *cells;
    const uint8_t *kinds; /* `width` CellKinds; NULL if all are text */
    size_t count;
    size_t width; /* with those empty ones */
    Origin origin;
    bool garbled; /* its file has bytes that are not UTF-8; see row_is_garbled */

    /* Zero where a file's cells cannot run into one another, as in a workbook: */
    char separator;
    const char *typed; /* the row as it stands in the file */
    size_t length;
    bool spans_lines;
    bool broken; /* a stray quote, already reported; the cells are those of one line */
} Row;

/* A reader's own state starts with this. A file may offer several views, and the one with the best
 * header is used: a CSV file has one for each separator. */
typedef struct Table Table;
struct Table {
    unsigned views;
    unsigned hidden_views; /* come after those, and are used only if asked for by number */
    const char *name;      /* of the file, and of the tab at hand; only if `has_tabs` */
    const char *title;     /* of the tab at hand; NULL if it has none */
    bool has_tabs;         /* its views hold different rows */
    const GString *prose;  /* the whole text of a file that may be a list instead; or NULL */
    void (*rewind)(Table *table, unsigned view);
    const Row *(*next)(Table *table);
    /* For a row on several lines that two stray quotes have made out of several rows: its lines are
     * the next rows, each of them broken. Needed only if rows have a separator. */
    void (*take_apart)(Table *table);
    void (*free)(Table *table);
    Messages *messages; /* NULL while rows are only looked over */
    unsigned view;
    bool lost_rows;       /* some were too long to be read */
    uint32_t header_line; /* 0 if none was found */
};

typedef size_t RateHeader(const Row *row, const void *context);
typedef void VisitRow(const Row *row, void *context);

void table_free(Table *table);

/* The first row that is a header in some view, which is then used for the rest. `rate` gives 0 for
 * a row that is none, and more the better it fits. If NULL is returned, reading starts again from
 * the top of the first view. */
const Row *table_find_header(Table *table, RateHeader *rate, const void *context);
/* The same within one view. */
const Row *table_find_header_in(Table *table, unsigned view, RateHeader *rate, const void *context);
/* Calls `visit` for the rows above the header and the first `below` rows under it, without
 * messages. The next row is then the one below the header. */
void table_survey(Table *table, size_t below, VisitRow *visit, void *context);
/* The next row that is not empty, or NULL. */
const Row *table_next(Table *table);

/* The cell at `column`; empty if the row is shorter or the column is negative. */
static inline const char *row_cell(const Row *row, int column) {
    return column >= 0 && (size_t)column < row->count ? row->cells[column] : "";
}
static inline CellKind row_kind(const Row *row, int column) {
    const bool known = row->kinds != NULL && column >= 0 && (size_t)column < row->count;
    return known ? (CellKind)(row->kinds[column] & ~CELL_COVERED) : CELL_TEXT;
}
static inline bool row_is_covered(const Row *row, int column) {
    return row->kinds != NULL && column >= 0 && (size_t)column < row->width &&
           (row->kinds[column] & CELL_COVERED) != 0;
}
/* True for a line such as "```" or "-----", or the Ctrl-Z that ends a DOS file, which is about
 * nobody. */
bool row_is_ruling(const Row *row);
/* The separator that a short row seems to be parted by, if that is not its file's; else 0. */
char row_other_separator(const Row *row);
/* A copy of its cells that ends with NULL, for g_strfreev. */
char **row_copy(const Row *row);
/* Of a formula that was saved without its value. "=70*2" is an answer as it is, but not "=B2*2". */
CellKind table_formula_kind(const char *formula);
/* Narrows [*start, *end), in valid UTF-8, to what a Row's cell holds of it. */
static inline void table_tidy_cell(const char **start, const char **end) {
    if (*start < *end && !(g_ascii_isgraph(**start) && g_ascii_isgraph((*end)[-1]))) {
        text_trim(start, end);
    }
    /* An apostrophe before these was put there to keep a spreadsheet from running the text. */
    *start += *end - *start > 1 && **start == '\'' && strchr("=+-@", (*start)[1]) != NULL;
}
/* Whether `text`, from this row, has U+FFFD in place of bytes that were not UTF-8. */
bool row_is_garbled(const Row *row, const char *text);
/* The row from `column` to its end as it was typed, separators and all; NULL if quotes make that
 * uncertain. The caller frees it. */
char *row_tail(const Row *row, size_t column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

#endif
