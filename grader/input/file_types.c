#include "grader/input/file_types.h"

#include "answers/base/file.h"
#include "grader/input/csv_in.h"
#include "grader/input/html_in.h"
#include "grader/input/workbook.h"

#include <string.h>

/* A type of file has just one of the last four. */
typedef struct {
    const char *endings; /* each between spaces */
    FileRole role;
    ProseLines lines;
    const char *place;
    const char *format;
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

static const FileType types[] = {
    {" .csv .tsv .tab ", .read_text = csv_in_read},
    {" .txt ", FILE_TABLE, PROSE_WRAPPED, "line", .read_text = read_prose},
    {" .md .markdown ", FILE_TABLE, PROSE_MARKDOWN, "line", .read_text = read_prose},
    {" .html .htm ", .read_text = read_page},
    {" .xlsx .xlsm ", .read_workbook = workbook_read_xlsx},
    {" .ods ", .read_workbook = workbook_read_ods},
    {" .pdf ", FILE_DOCUMENT, PROSE_WRAPPED, "page", .format = "pdf"},
    {" .docx ", FILE_DOCUMENT, .format = "docx"},
    {" .odt ", FILE_DOCUMENT, .format = "odt"},
    {" .rtf ", FILE_DOCUMENT, .format = "rtf"},
    {" .tex ", FILE_DOCUMENT, .format = "latex"},
    {" .ipynb ", FILE_DOCUMENT, PROSE_MARKDOWN, "cell", .format = "ipynb"},
    {" .xls .numbers ",
     .refusal = "this kind of workbook is not read; save it as xlsx, ods or CSV"},
    {" .doc .pages ", .refusal = "this kind of document is not read; save it as docx or PDF"},
    {" .zip .gz .7z .rar ", .refusal = "this is an archive; unpack it first"},
    {" .png .jpg .jpeg .heic .heif .gif .webp .bmp .tif .tiff .svg .eps ", FILE_PICTURE,
     .refusal = "it is a picture"},
    {" thumbs.db desktop.ini .synctex.gz .aux .log .out .toc .fls .fdb_latexmk .bbl .blg .bib .sty "
     ".cls "
     ".pyc ",
     FILE_BY_PRODUCT, .refusal = "a program made it, and it holds no answers"},
};

/* The type that has `ending`, in any letter case; or NULL. */
static const FileType *find_type(const char *ending) {
    g_autofree char *spaced = g_strconcat(" ", ending, " ", NULL);
    g_autofree char *lower = g_ascii_strdown(spaced, -1);
    for (size_t i = 0; strchr(ending, ' ') == NULL && i < G_N_ELEMENTS(types); i++) {
        if (strstr(types[i].endings, lower) != NULL) {
            return &types[i];
        }
    }
    return NULL;
}

/* The whole name counts before the ending. */
static const FileType *type_of(const char *path) {
    static const FileType other = {.read_text = csv_in_read};
    const char *name = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    const FileType *type = find_type(name);
    for (const char *at = name; type == NULL && (at = strchr(at, '.')) != NULL; at++) {
        type = find_type(at);
    }
    return type != NULL ? type : &other;
}

FileRole file_types_role(const char *path) {
    return type_of(path)->role;
}

const char *file_types_document(const char *path) {
    return type_of(path)->format;
}

const char *file_types_refusal(const char *path, bool named) {
    const FileType *type = type_of(path);
    return type->endings != NULL || named ? type->refusal
                                          : "its name does not end in .pdf, .docx, .odt, .rtf, "
                                            ".tex, .ipynb, .txt, .md, .html, .csv, "
                                            ".tsv, .xlsx, .ods or .zip";
}

bool file_types_is_workbook(const char *path) {
    return type_of(path)->read_workbook != NULL;
}

ProseLines file_types_lines(const char *path) {
    return type_of(path)->lines;
}

const char *file_types_place(const char *path) {
    return type_of(path)->place;
}

static Table *refuse_for_its_share(const char *name, Messages *messages) {
    messages_problem(messages, (Origin){name, 0},
                     "it has more than its share of the lines and cells that are read "
                     "from one zip; unpack it first");
    return NULL;
}

static Table *read_workbook(const FileType *type, const char *name, GString *bytes,
                            size_t most_cells, Messages *messages) {
    g_autoptr(GError) error = NULL;
    g_autoptr(Archive) package = archive_from_bytes(bytes, &error);
    g_autoptr(Grid) grid = grid_new(name);
    grid_set_share(grid, most_cells);
    const bool filled =
        package != NULL && type->read_workbook(&(XmlPackage){package, 0}, grid, &error);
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
    const FileType *type = type_of(name);
    if (type->read_workbook != NULL) {
        return read_workbook(type, name, bytes, most_lines, messages);
    }
    g_autoptr(Table) table = type->read_text(name, bytes, encoding, messages);
    if (table != NULL && has_more_lines(csv_in_text(table), most_lines)) {
        return refuse_for_its_share(name, messages);
    }
    return g_steal_pointer(&table);
}
