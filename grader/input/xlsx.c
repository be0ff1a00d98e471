/* Excel's workbooks. workbook.xml lists the sheets, and its relations say where each part is. */
#include "grader/input/number_format.h"
#include "grader/input/workbook.h"

#include <string.h>

enum { MOST_LISTED = 70000 }; /* formats and relations; Excel allows fewer */

/* A string that is being read. It comes in runs, one for each change of font. */
typedef struct {
    GString *text;
    GString *target; /* where characters go; NULL between the elements that hold any */
    bool raised;     /* 10 and a raised 9 are not 109 */
    bool phonetic;
} Runs;

typedef struct {
    const char *title;
    const char *relation; /* its id */
} Sheet;

typedef struct {
    Grid *grid;
    GStringChunk *strings;
    GHashTable *parts; /* by the id of a relation, and by the last word of its type */
    GArray *sheets;    /* those that are not hidden */
    GHashTable *codes; /* NumberFormats by id */
    GArray *formats;   /* NumberFormats by a cell's style */
    GPtrArray *shared; /* strings */
    bool in_cell_styles;
    bool from_1904;
    Runs runs;
    /* The cell at hand: */
    size_t line, column, style;
    char type[16];
    GString *formula;
} Book;

static bool is(const char *name, const char *wanted) {
    return name[0] == wanted[0] && strcmp(name, wanted) == 0;
}

static char *keep(const Book *book, const char *text) {
    return g_string_chunk_insert(book->strings, text);
}

static void open_relation(void *context, const char *name, XmlElement *element) {
    const Book *book = context;
    if (!is(name, "Relationship") || g_hash_table_size(book->parts) > MOST_LISTED) {
        return;
    }
    const char *target = xml_in_attribute(element, "Target");
    g_autofree char *absolute = g_canonicalize_filename(target, "/xl");
    char *part = keep(book, absolute + 1);
    g_hash_table_insert(book->parts, keep(book, xml_in_attribute(element, "Id")), part);
    const char *type = strrchr(xml_in_attribute(element, "Type"), '/');
    if (type != NULL) {
        g_hash_table_insert(book->parts, keep(book, type), part);
    }
}

static void open_listing(void *context, const char *name, XmlElement *element) {
    Book *book = context;
    const char *state = xml_in_attribute(element, "state");
    const bool is_hidden = is(state, "hidden") || is(state, "veryHidden");
    if (is(name, "workbookPr")) {
        const char *flag = xml_in_attribute(element, "date1904");
        book->from_1904 |= is(flag, "1") || is(flag, "true");
    } else if (is(name, "sheet") && !is_hidden && book->sheets->len <= GRID_MOST_SHEETS) {
        Sheet sheet = {.title = keep(book, xml_in_attribute(element, "name"))};
        sheet.relation = keep(book, xml_in_attribute(element, "id"));
        g_array_append_val(book->sheets, sheet);
    }
}

static void open_style(void *context, const char *name, XmlElement *element) {
    Book *book = context;
    const size_t id = xml_in_count(element, "numFmtId", 0);
    book->in_cell_styles |= is(name, "cellXfs");
    if (is(name, "numFmt") && g_hash_table_size(book->codes) < MOST_LISTED) {
        const NumberFormat format = number_format_read(xml_in_attribute(element, "formatCode"));
        g_hash_table_insert(book->codes, GSIZE_TO_POINTER(id), g_memdup2(&format, sizeof format));
    } else if (is(name, "xf") && book->in_cell_styles && book->formats->len < MOST_LISTED) {
        const NumberFormat *own = g_hash_table_lookup(book->codes, GSIZE_TO_POINTER(id));
        const NumberFormat format = own != NULL ? *own : number_format_built_in(id);
        g_array_append_val(book->formats, format);
    }
}

static void close_style(void *context, const char *name) {
    ((Book *)context)->in_cell_styles &= !is(name, "cellXfs");
}

static void open_run(void *context, const char *name, XmlElement *element) {
    Runs *runs = &((Book *)context)->runs;
    if (is(name, "t") && !runs->phonetic) {
        g_string_append(runs->text, runs->raised ? "^" : "");
        runs->target = runs->text;
    } else if (is(name, "vertAlign")) {
        runs->raised = is(xml_in_attribute(element, "val"), "superscript");
    } else if (is(name, "rPh")) {
        runs->phonetic = true;
    }
}

static void close_run(Runs *runs, const char *name) {
    runs->target = NULL;
    runs->raised &= !is(name, "r");
    runs->phonetic &= !is(name, "rPh");
}

static void take_text(void *context, const char *text, size_t length) {
    GString *target = ((Book *)context)->runs.target;
    if (target != NULL) {
        g_string_append_len(target, text, (gssize)length);
    }
}

/* Excel writes a carriage return as _x000D_, and a real "_x000D_" as _x005F_x000D_. */
static void unescape(GString *text) {
    enum { LENGTH = sizeof "_x000D_" - 1 };
    char *kept = text->str;
    for (const char *at = text->str; *at != '\0';) {
        const bool escaped = at[0] == '_' && strncmp(at, "_x00", 4) == 0 && at[4] >= '0' &&
                             at[4] <= '7' && g_ascii_isxdigit(at[5]) && at[6] == '_';
        const int code = escaped ? 16 * (at[4] - '0') + g_ascii_xdigit_value(at[5]) : *at;
        if (code != '\0' && code != '\r') {
            *kept++ = (char)code;
        }
        at += escaped ? LENGTH : 1;
    }
    g_string_truncate(text, (size_t)(kept - text->str));
}

static void close_shared(void *context, const char *name) {
    Book *book = context;
    close_run(&book->runs, name);
    if (is(name, "si") && book->shared->len <= GRID_MOST_CELLS) {
        unescape(book->runs.text);
        g_ptr_array_add(book->shared, keep(book, book->runs.text->str));
        g_string_truncate(book->runs.text, 0);
    }
}

/* 2 for "C7"; `otherwise` if there are no letters. */
static size_t column_of(const char *reference, size_t otherwise) {
    size_t column = 0;
    for (const char *at = reference; g_ascii_isupper(*at) && column <= GRID_MOST_CELLS; at++) {
        column = column * 26 + (size_t)(*at - 'A' + 1);
    }
    return column > 0 ? column - 1 : otherwise;
}

static void open_cell(void *context, const char *name, XmlElement *element) {
    Book *book = context;
    if (is(name, "c")) {
        book->column = column_of(xml_in_attribute(element, "r"), book->column);
        book->style = xml_in_count(element, "s", 0);
        g_strlcpy(book->type, xml_in_attribute(element, "t"), sizeof book->type);
        g_string_truncate(book->runs.text, 0);
        g_string_assign(book->formula, "");
    } else if (is(name, "v")) {
        book->runs.target = book->runs.text;
    } else if (is(name, "f")) {
        book->runs.target = g_string_assign(book->formula, "=");
    } else if (is(name, "row")) {
        const size_t line = xml_in_count(element, "r", 0);
        book->line = MAX(book->line + 1, line);
        book->column = 0;
        grid_start_row(book->grid, book->line);
    } else {
        open_run(book, name, element);
    }
}

/* True for a formula that was saved without its value, or with the 0 that some programs put. */
static bool is_uncomputed(const Book *book) {
    const GString *value = book->runs.text;
    if (book->formula->len == 0 || is(book->type, "str")) {
        return false;
    }
    return value->len == 0 || (is(value->str, "0") && !is(book->type, "b"));
}

static const NumberFormat *cell_format(const Book *book) {
    static const NumberFormat general = {.is_date = false};
    return book->style < book->formats->len
               ? &g_array_index(book->formats, NumberFormat, book->style)
               : &general;
}

static const char *cell_text(const Book *book, CellKind *kind) {
    GString *value = book->runs.text;
    if (is_uncomputed(book)) {
        *kind = table_formula_kind(book->formula->str);
        return book->formula->str;
    }
    if (value->len == 0) {
        return "";
    }
    if (is(book->type, "s")) {
        const guint64 index = g_ascii_strtoull(value->str, NULL, 10);
        return index < book->shared->len ? book->shared->pdata[index] : "#REF!";
    }
    if (is(book->type, "b")) {
        return is(value->str, "0") ? "FALSE" : "TRUE";
    }
    if (book->type[0] == '\0' || is(book->type, "n")) {
        *kind = number_format_apply(cell_format(book), book->from_1904, value);
    } else {
        *kind = is(book->type, "d") ? CELL_DATE : CELL_TEXT;
        unescape(value);
    }
    return value->str;
}

static void close_cell(void *context, const char *name) {
    Book *book = context;
    close_run(&book->runs, name);
    if (is(name, "c")) {
        CellKind kind = CELL_TEXT;
        const char *text = cell_text(book, &kind);
        grid_put(book->grid, book->column++, 1, text, kind);
    }
}

static bool read_sheets(Book *book, XmlPackage *package, GError **error) {
    /* A part is read once, however often it is listed, so that the work stays within its size. */
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < book->sheets->len; i++) {
        const Sheet *sheet = &g_array_index(book->sheets, Sheet, i);
        char *part = g_hash_table_lookup(book->parts, sheet->relation);
        grid_start_sheet(book->grid, sheet->title);
        book->line = 0;
        if ((part == NULL || g_hash_table_add(seen, part)) &&
            !xml_in_read(package, part != NULL ? part : "a sheet",
                         &(XmlHandler){open_cell, close_cell, take_text}, book, error)) {
            return false;
        }
    }
    return true;
}

static bool read_parts(Book *book, XmlPackage *package, GError **error) {
    if (!xml_in_read(package, "xl/workbook.xml", &(XmlHandler){.open = open_listing}, book,
                     error) ||
        !xml_in_read(package, "xl/_rels/workbook.xml.rels", &(XmlHandler){.open = open_relation},
                     book, error)) {
        return false;
    }
    const char *styles = g_hash_table_lookup(book->parts, "/styles");
    const char *strings = g_hash_table_lookup(book->parts, "/sharedStrings");
    size_t member = 0;
    bool ok =
        styles == NULL ||
        xml_in_read(package, styles, &(XmlHandler){open_style, close_style, NULL}, book, error);
    /* Some programs list shared strings, have none, and leave the part out. */
    if (ok && strings != NULL && archive_find(package->archive, strings, &member)) {
        ok = xml_in_read(package, strings, &(XmlHandler){open_run, close_shared, take_text}, book,
                         error);
    }
    return ok && read_sheets(book, package, error);
}

bool workbook_read_xlsx(XmlPackage *package, Grid *grid, GError **error) {
    g_autoptr(GStringChunk) strings = g_string_chunk_new(4096);
    g_autoptr(GHashTable) parts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) codes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GArray) sheets = g_array_new(FALSE, FALSE, sizeof(Sheet));
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    g_autoptr(GArray) formats = g_array_new(FALSE, FALSE, sizeof(NumberFormat));
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(GString) formula = g_string_new("");
    Book book = {.grid = grid,
                 .strings = strings,
                 .parts = parts,
                 .sheets = sheets,
                 .codes = codes,
                 .formats = formats,
                 .shared = shared,
                 .runs.text = text,
                 .formula = formula};
    return read_parts(&book, package, error);
}
