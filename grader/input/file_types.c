#include "grader/input/file_types.h"

#include "answers/base/file.h"
#include "grader/input/csv_in.h"
#include "grader/input/html_in.h"
#include "grader/input/workbook.h"

#include <string.h>

/* A type of file has just one of the last three. */
typedef struct {
    const char *ending;
    Table *(*read_text)(const char *name, GString *bytes, const char *encoding, Messages *messages);
    bool (*read_workbook)(XmlPackage *package, Grid *grid, GError **error);
    const char *refusal;
} FileType;

static Table *read_prose(const char *name, GString *bytes, const char *encoding,
                         Messages *messages) {
    Table *table = csv_in_read(name, bytes, encoding, messages);
    if (table != NULL) {
        table->prose = csv_in_text(table);
    }
    return table;
}

static Table *read_page(const char *name, GString *bytes, const char *encoding,
                        Messages *messages) {
    g_autoptr(Table) source = csv_in_read(name, bytes, encoding, messages);
    if (source == NULL) {
        return NULL;
    }
    const GString *html = csv_in_text(source);
    if (html->len > TABLE_LARGEST_PROSE) {
        messages_problem(messages, (Origin){name, 0}, "this page is larger than %d MiB",
                         TABLE_LARGEST_PROSE >> 20);
        return NULL;
    }
    if (strstr(html->str, "<div class=\"question\"") != NULL) {
        messages_problem(messages, (Origin){name, 0},
                         "this is the sheet itself, which holds no answers; they are in "
                         "the file that its button saves");
        return NULL;
    }
    g_autoptr(Messages) said_already = messages_new(NULL);
    Table *table = read_prose(name, html_in_text(html->str), NULL, said_already);
    table->messages = messages;
    return table;
}

static const char workbook[] = "this kind of workbook is not read; save it as xlsx, ods or CSV";
static const char archive[] = "this is an archive; unpack it first";
static const char document[] = "this is a document, not a table of answers";

static const FileType types[] = {
    {".csv", .read_text = csv_in_read},
    {".tsv", .read_text = csv_in_read},
    {".tab", .read_text = csv_in_read},
    {".txt", .read_text = read_prose},
    {".md", .read_text = read_prose},
    {".markdown", .read_text = read_prose},
    {".html", .read_text = read_page},
    {".htm", .read_text = read_page},
    {".xlsx", .read_workbook = workbook_read_xlsx},
    {".xlsm", .read_workbook = workbook_read_xlsx},
    {".ods", .read_workbook = workbook_read_ods},
    {".xls", .refusal = workbook},
    {".numbers", .refusal = workbook},
    {".zip", .refusal = archive},
    {".gz", .refusal = archive},
    {".7z", .refusal = archive},
    {".rar", .refusal = archive},
    {".pdf", .refusal = document},
    {".docx", .refusal = document},
    {".doc", .refusal = document},
    {".odt", .refusal = document},
    {".rtf", .refusal = document},
};

static const FileType *type_of(const char *path) {
    static const FileType other = {.read_text = csv_in_read};
    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (file_has_ending(path, types[i].ending)) {
            return &types[i];
        }
    }
    return &other;
}

const char *file_types_refusal(const char *path, bool named) {
    const FileType *type = type_of(path);
    return type->ending != NULL || named
               ? type->refusal
               : "its name does not end in .csv, .tsv, .xlsx, .ods, .txt, .md, .html or .zip";
}

bool file_types_is_workbook(const char *path) {
    return type_of(path)->read_workbook != NULL;
}

static Table *refuse_for_its_share(const char *name, Messages *messages) {
    messages_problem(messages, (Origin){name, 0},
                     "it has more than its share of the lines and cells that are read "
                     "from one zip; unpack it first");
    return NULL;
}

static Table *read_workbook(const char *name, GString *bytes, size_t most_cells,
                            Messages *messages) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Archive) package = archive_from_bytes(bytes, &error);
    g_autoptr(Grid) grid = grid_new(name);
    grid_set_share(grid, most_cells);
    const bool filled =
        package != NULL && type_of(name)->read_workbook(&(XmlPackage){package, 0}, grid, &error);
    if (filled && grid_is_past_share(grid)) {
        return refuse_for_its_share(name, messages);
    }
    Table *table = filled ? grid_finish(g_steal_pointer(&grid), messages, &error) : NULL;
    if (table == NULL) {
        messages_problem(messages, (Origin){name, 0}, "it cannot be read: %s", error->message);
    }
    return table;
}

static bool has_more_lines(const GString *text, size_t most) {
    if (text->len <= most) {
        return false;
    }
    size_t lines = 0;
    for (const char *at = text->str; *at != '\0' && lines <= most; lines++) {
        at += strcspn(at, "\r\n");
        at += *at == '\r';
        at += *at == '\n';
    }
    return lines > most;
}

Table *file_types_read(const char *name, GString *bytes, const char *encoding, size_t most_lines,
                       Messages *messages) {
    if (file_types_is_workbook(name)) {
        return read_workbook(name, bytes, most_lines, messages);
    }
    g_autoptr(Table) table = type_of(name)->read_text(name, bytes, encoding, messages);
    if (table != NULL && has_more_lines(csv_in_text(table), most_lines)) {
        return refuse_for_its_share(name, messages);
    }
    return g_steal_pointer(&table);
}
