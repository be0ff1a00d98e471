/* OpenDocument workbooks. A cell has both a value and the text that shows it. */
#include "grader/input/number_format.h"
#include "grader/input/workbook.h"

#include <string.h>

enum { MOST_STYLES = 70000 };

typedef struct {
    Grid *grid;
    GString *style;      /* the name of the one that is being defined */
    GHashTable *hiding;  /* the names of the styles that hide a sheet */
    GHashTable *raising; /* and of those that make a superscript */
    size_t skipped;      /* the depth inside something that is no part of the answers */
    size_t line, rows;
    size_t column, columns;
    /* The cell at hand: */
    char type[16];
    GString *value;
    GString *formula;
    GString *shown;
    size_t paragraphs; /* that are open */
} Book;

static bool is(const char *name, const char *wanted) {
    return strcmp(name, wanted) == 0;
}

static bool is_cell(const char *name) {
    return is(name, "table-cell") || is(name, "covered-table-cell");
}

static void note_style(const Book *book, GHashTable *set, bool belongs) {
    if (belongs && g_hash_table_size(set) < MOST_STYLES) {
        g_hash_table_add(set, g_strdup(book->style->str));
    }
}

static void open_style(const Book *book, const char *name, XmlElement *element) {
    enum { LONGEST_NAME = 100 };
    if (is(name, "style")) {
        g_string_truncate(g_string_assign(book->style, xml_in_attribute(element, "name")),
                          LONGEST_NAME);
    } else if (is(name, "table-properties")) {
        note_style(book, book->hiding, is(xml_in_attribute(element, "display"), "false"));
    } else if (is(name, "text-properties")) {
        const char *position = xml_in_attribute(element, "text-position");
        note_style(book, book->raising,
                   g_str_has_prefix(position, "super") || g_ascii_strtod(position, NULL) > 0);
    }
}

static void open_cell(Book *book, XmlElement *element) {
    book->columns = xml_in_count(element, "number-columns-repeated", 1);
    g_strlcpy(book->type, xml_in_attribute(element, "value-type"), sizeof book->type);
    g_string_assign(book->value,
                    xml_in_attribute(element, is(book->type, "date") ? "date-value" : "value"));
    const char *formula = strchr(xml_in_attribute(element, "formula"), '=');
    g_string_assign(book->formula, formula != NULL ? formula : "");
    g_string_truncate(book->shown, 0);
}

static void open_text(Book *book, const char *name, XmlElement *element) {
    if (is(name, "p")) {
        g_string_append(book->shown, book->shown->len > 0 ? "\n" : "");
        book->paragraphs++;
    } else if (is(name, "s") || is(name, "tab")) {
        g_string_append_c(book->shown, ' ');
    } else if (is(name, "line-break")) {
        g_string_append_c(book->shown, '\n');
    } else if (is(name, "span") &&
               g_hash_table_contains(book->raising, xml_in_attribute(element, "style-name"))) {
        g_string_append_c(book->shown, '^');
    }
}

static bool is_aside(const Book *book, const char *name, XmlElement *element) {
    return is(name, "annotation") || is(name, "frame") || is(name, "custom-shape") ||
           is(name, "tracked-changes") ||
           (is(name, "table") &&
            g_hash_table_contains(book->hiding, xml_in_attribute(element, "style-name")));
}

static void open_element(void *context, const char *name, XmlElement *element) {
    Book *book = context;
    if (book->skipped > 0 || is_aside(book, name, element)) {
        book->skipped++;
    } else if (is_cell(name)) {
        open_cell(book, element);
    } else if (is(name, "table-row")) {
        book->rows = xml_in_count(element, "number-rows-repeated", 1);
        book->column = 0;
        grid_start_row(book->grid, book->line + 1);
    } else if (is(name, "table")) {
        grid_start_sheet(book->grid, xml_in_attribute(element, "name"));
        book->line = 0;
    } else {
        open_text(book, name, element);
        open_style(book, name, element);
    }
}

/* Whether a number's format adds to what it says: a unit, or an id's leading zeros. */
static bool shows_more(const char *shown) {
    const bool padded =
        shown[0] == '0' && shown[1] != '\0' && shown[strspn(shown, G_CSET_DIGITS)] == '\0';
    return padded || (shown[0] != '\0' && g_ascii_isalpha(shown[strlen(shown) - 1]));
}

static const char *cell_text(const Book *book, CellKind *kind) {
    const bool is_percent = is(book->type, "percentage");
    if (is(book->type, "date") || is(book->type, "time")) {
        *kind = CELL_DATE;
        return book->value->len > 0 ? book->value->str : book->shown->str;
    }
    if ((is_percent || is(book->type, "float")) && book->value->len > 0 &&
        !shows_more(book->shown->str)) {
        *kind = number_format_apply(&(NumberFormat){.is_percent = is_percent}, false, book->value);
        return book->value->str;
    }
    if (book->shown->len == 0 && book->type[0] == '\0') {
        *kind = table_formula_kind(book->formula->str);
        return book->formula->str;
    }
    return book->shown->str;
}

static void close_element(void *context, const char *name) {
    Book *book = context;
    if (book->skipped > 0) {
        book->skipped--;
    } else if (is(name, "p")) {
        book->paragraphs--;
    } else if (is_cell(name)) {
        CellKind kind = CELL_TEXT;
        const char *text = cell_text(book, &kind);
        grid_put(book->grid, book->column, book->columns, text, kind);
        book->column += book->columns;
        book->type[0] = '\0';
        g_string_truncate(book->shown, 0);
        g_string_truncate(book->formula, 0);
    } else if (is(name, "table-row")) {
        grid_repeat_row(book->grid, MAX(book->rows, 1) - 1);
        book->line += MAX(book->rows, 1);
    }
}

static void take_text(void *context, const char *text, size_t length) {
    const Book *book = context;
    if (book->paragraphs > 0 && book->skipped == 0) {
        g_string_append_len(book->shown, text, (gssize)length);
    }
}

bool workbook_read_ods(XmlPackage *package, Grid *grid, GError **error) {
    g_autoptr(GHashTable) hiding = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) raising = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) style = g_string_new("");
    g_autoptr(GString) value = g_string_new("");
    g_autoptr(GString) formula = g_string_new("");
    g_autoptr(GString) shown = g_string_new("");
    Book book = {.grid = grid,
                 .style = style,
                 .hiding = hiding,
                 .raising = raising,
                 .value = value,
                 .formula = formula,
                 .shown = shown};
    return xml_in_read(package, "content.xml",
                       &(XmlHandler){open_element, close_element, take_text}, &book, error);
}
