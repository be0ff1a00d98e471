/* OpenDocument workbooks. A cell has both a value and the text that shows it. */
#include "grader/input/number_format.h"
#include "grader/input/ods_styles.h"
#include "grader/input/workbook.h"

enum { MOST_COLUMNS = 16384 }; /* that can have a style of their own */

typedef struct {
    Grid *grid;
    OdsStyles *styles;
    GArray *column_styles; /* an OdsStyle for each, for cells that name none */
    OdsStyle row_style;    /* goes before those, if `row_has_style` */
    bool row_has_style;
    size_t skipped; /* the depth inside something that is no part of the answers */
    size_t line, rows;
    size_t column, columns;
    /* The cell at hand: */
    char type[16];
    GString *value;
    GString *formula;
    RichText shown;
    OdsStyle style;
    GArray *fonts; /* of the paragraph and the spans that are open */
} Book;

static bool is_cell(const char *name) {
    return xml_in_is(name, "table-cell") || xml_in_is(name, "covered-table-cell");
}

static bool has_font(const char *name) {
    return xml_in_is(name, "p") || xml_in_is(name, "span");
}

static OdsStyle find_style(const Book *book, const char *name) {
    return ods_styles_find(book->styles, name, (Font){.struck = false});
}

static void open_column(const Book *book, XmlElement *element) {
    const OdsStyle style = find_style(book, xml_in_attribute(element, "default-cell-style-name"));
    const size_t count = xml_in_count(element, "number-columns-repeated", 1);
    for (size_t i = 0; i < count && book->column_styles->len < MOST_COLUMNS; i++) {
        g_array_append_val(book->column_styles, style);
    }
}

static OdsStyle cell_style(const Book *book, XmlElement *cell) {
    const char *own = xml_in_attribute(cell, "style-name");
    if (own[0] != '\0') {
        return find_style(book, own);
    }
    const bool by_column = !book->row_has_style && book->column < book->column_styles->len;
    return by_column ? g_array_index(book->column_styles, OdsStyle, book->column) : book->row_style;
}

static void open_row(Book *book, XmlElement *element) {
    const size_t rows = xml_in_count(element, "number-rows-repeated", 1);
    const char *style = xml_in_attribute(element, "default-cell-style-name");
    book->rows = MAX(rows, 1);
    book->row_has_style = style[0] != '\0';
    book->row_style = find_style(book, style);
    book->column = 0;
    grid_start_row(book->grid, book->line + 1);
}

static void open_cell(Book *book, XmlElement *element) {
    book->columns = xml_in_count(element, "number-columns-repeated", 1);
    book->style = cell_style(book, element);
    /* Only LibreOffice's own second type tells an error from a string. */
    const bool is_error = xml_in_has(element, "value-type", "error");
    g_strlcpy(book->type, is_error ? "error" : xml_in_attribute(element, "value-type"),
              sizeof book->type);
    g_string_assign(
        book->value,
        xml_in_attribute(element, xml_in_is(book->type, "date") ? "date-value" : "value"));
    const char *formula = strchr(xml_in_attribute(element, "formula"), '=');
    g_string_assign(book->formula, formula != NULL ? formula : "");
    const GridRange range = {book->line + 1, xml_in_count(element, "number-rows-spanned", 1),
                             book->column, xml_in_count(element, "number-columns-spanned", 1)};
    if (range.lines > 0 && range.columns > 0 && range.lines + range.columns > 2) {
        grid_merge(book->grid, range);
    }
}

static Font font_at_hand(const Book *book) {
    const GArray *fonts = book->fonts;
    return fonts->len > 0 ? g_array_index(fonts, Font, fonts->len - 1)
                          : (Font){.struck = book->style.font.struck};
}

static void open_text(Book *book, const char *name, XmlElement *element) {
    if (xml_in_is(name, "p") || xml_in_is(name, "line-break")) {
        rich_text_add(&book->shown, "\n", book->shown.text->len > 0, (Font){.raised = false});
    } else if (xml_in_is(name, "s") || xml_in_is(name, "tab")) {
        rich_text_add(&book->shown, " ", 1, font_at_hand(book));
    }
    if (has_font(name)) {
        const Font font = ods_styles_find(book->styles, xml_in_attribute(element, "style-name"),
                                          font_at_hand(book))
                              .font;
        g_array_append_val(book->fonts, font);
    }
}

static void open_tab(Book *book, XmlElement *element) {
    const bool hidden = find_style(book, xml_in_attribute(element, "style-name")).hides_tab;
    grid_start_tab(book->grid, xml_in_attribute(element, "name"), hidden);
    g_array_set_size(book->column_styles, 0);
    book->line = 0;
}

static bool is_aside(const char *name) {
    return xml_in_is(name, "annotation") || xml_in_is(name, "frame") ||
           xml_in_is(name, "custom-shape") || xml_in_is(name, "tracked-changes");
}

static void open_element(void *context, const char *name, XmlElement *element) {
    Book *book = context;
    if (book->skipped > 0 || is_aside(name) || grid_is_full(book->grid)) {
        book->skipped++;
    } else if (is_cell(name)) {
        rich_text_reset(&book->shown);
        open_cell(book, element);
    } else if (xml_in_is(name, "table-row")) {
        open_row(book, element);
    } else if (xml_in_is(name, "table-column")) {
        open_column(book, element);
    } else if (xml_in_is(name, "table")) {
        open_tab(book, element);
    } else {
        open_text(book, name, element);
        ods_styles_open(book->styles, name, element);
    }
}

static const char *cell_text(Book *book, CellKind *kind) {
    const char *type = book->type;
    const char *shown = rich_text_finish(&book->shown)->str;
    const bool is_percent = xml_in_is(type, "percentage");
    if (book->style.font.struck) { /* but a span in it may not be */
        return shown;
    }
    if (xml_in_is(type, "date") || xml_in_is(type, "time")) {
        *kind = CELL_DATE;
        return book->value->len > 0 ? book->value->str : shown;
    }
    if ((is_percent || xml_in_is(type, "float") || xml_in_is(type, "currency")) &&
        book->value->len > 0) {
        *kind = number_format_by_shown(shown, is_percent, book->style.may_scale, book->value);
        return book->value->str;
    }
    if (shown[0] == '\0' && type[0] == '\0') {
        *kind = table_formula_kind(book->formula->str);
        return book->formula->str;
    }
    *kind = xml_in_is(type, "error") ? CELL_ERROR : CELL_TEXT;
    return shown;
}

static void close_element(void *context, const char *name) {
    Book *book = context;
    if (book->skipped > 0) {
        book->skipped--;
    } else if (has_font(name)) {
        g_array_set_size(book->fonts, book->fonts->len - 1);
    } else if (is_cell(name)) {
        CellKind kind = CELL_TEXT;
        const char *text = cell_text(book, &kind);
        grid_put(book->grid, book->column, book->columns, text, kind);
        book->column += book->columns;
        book->type[0] = '\0';
        rich_text_reset(&book->shown);
        g_string_truncate(book->formula, 0);
    } else if (xml_in_is(name, "table-row")) {
        grid_repeat_row(book->grid, book->rows - 1);
        book->line += book->rows;
    } else if (xml_in_is(name, "table")) {
        grid_end_tab(book->grid);
    }
}

static void take_text(void *context, const char *text, size_t length) {
    Book *book = context;
    if (book->fonts->len > 0 && book->skipped == 0) {
        rich_text_add(&book->shown, text, length, font_at_hand(book));
    }
}

bool workbook_read_ods(XmlPackage *package, Grid *grid, GError **error) {
    g_autoptr(OdsStyles) styles = ods_styles_new();
    g_autoptr(GArray) column_styles = g_array_new(FALSE, FALSE, sizeof(OdsStyle));
    g_autoptr(GString) value = g_string_new("");
    g_autoptr(GString) formula = g_string_new("");
    g_autoptr(GString) shown = g_string_new("");
    g_autoptr(GArray) fonts = g_array_new(FALSE, FALSE, sizeof(Font));
    Book book = {.grid = grid,
                 .styles = styles,
                 .column_styles = column_styles,
                 .value = value,
                 .formula = formula,
                 .shown.text = shown,
                 .fonts = fonts};
    return (!xml_in_exists(package, "styles.xml") ||
            xml_in_read(package, "styles.xml", &(XmlHandler){.open = ods_styles_open}, styles,
                        error)) &&
           xml_in_read(package, "content.xml",
                       &(XmlHandler){open_element, close_element, take_text}, &book, error);
}
