/* One pass over the tokens writes a web page, which html_in.c reads. Styles and list tables are not
 * needed: the format repeats a style wherever it is used, and gives each item its number as text.
 */
#include "grader/document/rtf.h"

#include "answers/base/fault.h"
#include "grader/document/repairs.h"
#include "grader/document/rtf_tokens.h"
#include "grader/input/html_in.h"
#include "grader/input/prose.h"

#include <stdbool.h>
#include <string.h>

/* The content of a PICTURE, and of those after it, is not read. */
typedef enum {
    TEXT,
    FONTS,
    FIELD,
    INSTRUCTION,
    NOTE,
    NUMBER,
    MATH,
    PICTURE,
    SHAPE,
    UNSHOWN,
    UNKNOWN
} Destination;

/* What a group holds, by its first word. Any other is text, unless it starts with "\*". */
static const char *const words_of[] = {
    [TEXT] = " fldrslt moMath moMathPara nesttableprops ",
    [FONTS] = " fonttbl ",
    [FIELD] = " field ",
    [INSTRUCTION] = " fldinst ",
    [NOTE] = " footnote ",
    [NUMBER] = " listtext pntext ",
    [MATH] = " mmath mr me mf mfPr mnum mden md mdPr msSup msSupPr msup msSub msSubPr msub ",
    [PICTURE] = " pict shppict object NeXTGraphic ",
    [SHAPE] = " shp shpgrp do ",
    [UNSHOWN] = (" colortbl stylesheet listtable listoverridetable revtbl info header headerl "
                 "headerr headerf footer footerl footerr footerf ftnsep ftnsepc aftnsep aftnsepc "
                 "pn pntxta pntxtb nonshppict nonesttables mmathPr mmathPict moMathParaPr "
                 "mctrlPr "),
};

/* The text that a word stands for, and what ends the group that it starts. */
typedef struct {
    const char *word;
    const char *text;
    const char *ending;
} Sign;

static const Sign signs[] = {
    {"tab", " ", ""},     {"~", " ", ""},      {"emspace", " ", ""},   {"enspace", " ", ""},
    {"qmspace", " ", ""}, {"_", "-", ""},      {"endash", "–", ""},    {"emdash", "—", ""},
    {"lquote", "‘", ""},  {"rquote", "’", ""}, {"ldblquote", "“", ""}, {"rdblquote", "”", ""},
    {"bullet", "•", ""},  {"line", "\n", ""},  {"softline", "\n", ""}, {"mnum", "((", ")"},
    {"mden", "/(", "))"}, {"md", "(", ")"},    {"msup", "^(", ")"},    {"msub", "_", ""},
};

/* Each is switched on and off by itself, and is a bit of Group's `looks`. */
static const char *const look_words[] = {"strike", "striked", "deleted", "mvf", "v", "super", "up"};
enum { STRUCK = 0x03, TRACKED = 0x0C, REMOVED = 0x1C, SUPER = 0x20, RAISED = 0x60 };

/* The code page of each \fcharset that is not the document's own. */
enum { SYMBOL_PAGE = 42, MAC_PAGE = 10000, WESTERN_PAGE = 1252 };
static const int code_pages[] = {
    [0] = WESTERN_PAGE, [2] = SYMBOL_PAGE, [77] = MAC_PAGE, [128] = 932,  [129] = 949,
    [130] = 1361,       [134] = 936,       [136] = 950,     [161] = 1253, [162] = 1254,
    [163] = 1258,       [177] = 1255,      [178] = 1256,    [186] = 1257, [204] = 1251,
    [222] = 874,        [238] = 1250,      [254] = 437,     [255] = 850,
};

/* A group that is open. It starts as a copy of the one around it. */
typedef struct {
    Destination destination;
    GString *output;
    unsigned looks;
    int font;
    int fallback; /* how many characters follow a \u, for readers that do not know it */
    int tables;   /* how many are around the paragraph */
    int heading;  /* the paragraph's level, or 0 */
    int depth;    /* of the paragraph in its list */
    const char *ending;
    size_t field_start; /* 1 more than `written` was at its start, if it is a field; else 0 */
} Group;

/* What a paragraph has had so far. One with a number, whose words have all been removed as a
 * tracked change, may be an answer that is now blank, or an item that no longer counts. LibreOffice
 * writes the two alike, and numbers the later items as if it were still there. */
typedef struct {
    bool has_number;
    bool has_words;
    bool has_removed_words;
} Item;

typedef struct {
    RtfTokens tokens;
    Group groups[RTF_DEEPEST + 1];
    Group *group;      /* the innermost */
    GHashTable *pages; /* the code pages of fonts, by number */
    int page;
    int default_font;
    GString *run; /* bytes that are not yet decoded */
    bool run_has_hex;
    gunichar high_half; /* of a character that takes two \u */
    GString *instruction;
    GString *line; /* the paragraph so far */
    Item item;
    bool follows_removed_item;
    bool is_misnumbered; /* a numbered item has come after that one */
    bool has_shape;
    int row; /* how many tables are around the row that is open */
    bool in_cell;
    GString *html;
    GString *notes;
    size_t written; /* bytes of text, and paragraphs */
    size_t longest;
} Reader;

static bool is(const RtfToken *token, const char *word) {
    return token->word[0] == word[0] && strcmp(token->word, word) == 0;
}

/* Opens an element, or goes on with one that has just closed: a power may come in several runs. */
static void reopen(GString *output, const char *opener, const char *closer) {
    const size_t start = output->len - MIN(output->len, strlen(closer));
    if (strcmp(output->str + start, closer) == 0) {
        g_string_truncate(output, start);
    } else {
        g_string_append(output, opener);
    }
}

static bool is_shown(const Group *group) {
    return (group->looks & REMOVED) == 0 && group->destination != FONTS &&
           group->destination != INSTRUCTION;
}

static void follow_item(Item *item, const Group *group, const char *text) {
    if (group->destination == NUMBER) {
        item->has_number |= strpbrk(text, G_CSET_DIGITS ".)") != NULL;
    } else if (text[strspn(text, " ")] != '\0') {
        item->has_words |= is_shown(group);
        item->has_removed_words |= (group->looks & TRACKED) != 0;
    }
}

static void put(Reader *reader, const char *text) {
    const Group *group = reader->group;
    follow_item(&reader->item, group, text);
    if (!is_shown(group) || *text == '\0') {
        return;
    }
    GString *output = group->output;
    const char *strike_end = (group->looks & STRUCK) != 0 ? "</s>" : "";
    const char *power_end = (group->looks & RAISED) != 0 ? "</sup>" : "";
    reopen(output, "<s>", strike_end);
    reopen(output, "<sup>", power_end);
    for (; *text != '\0' && reader->written <= reader->longest; text++, reader->written++) {
        if (*text == '<' || *text == '&') {
            g_string_append_printf(output, "&#%d;", *text);
        } else if (strncmp(text, REPAIRS_SOFT_HYPHEN, strlen(REPAIRS_SOFT_HYPHEN)) == 0) {
            text += strlen(REPAIRS_SOFT_HYPHEN) - 1;
        } else if (*text == '\n') {
            g_string_append(output, "<br>");
        } else {
            g_string_append_c(output, *text);
        }
    }
    g_string_append(g_string_append(output, power_end), strike_end);
}

static void put_character(Reader *reader, gunichar character) {
    char bytes[8] = "";
    g_unichar_to_utf8(character, bytes);
    const GUnicodeType type = g_unichar_type(character);
    if (type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR) {
        put(reader, "\n");
    } else {
        put(reader, g_unichar_validate(character) ? bytes : REPAIRS_UNREAD);
    }
}

/* A font of symbols has private-use characters, which private_use.c knows. */
static void put_symbol(Reader *reader, guchar byte) {
    enum { SYMBOLS = 0xF000 };
    put_character(reader, byte > ' ' ? SYMBOLS + (gunichar)byte : ' ');
}

static void put_run(Reader *reader) {
    const GString *run = reader->run;
    const int own_page =
        GPOINTER_TO_INT(g_hash_table_lookup(reader->pages, GINT_TO_POINTER(reader->group->font)));
    const int page = own_page != 0 ? own_page : reader->page;
    if (reader->group->destination == INSTRUCTION) {
        g_string_append(reader->instruction, run->str);
    } else if (page == SYMBOL_PAGE) {
        for (size_t i = 0; i < run->len; i++) {
            put_symbol(reader, (guchar)run->str[i]);
        }
    } else if (!reader->run_has_hex && g_utf8_validate(run->str, -1, NULL)) {
        put(reader, run->str);
    } else if (reader->group->destination != FONTS) {
        g_autofree char *name =
            page == MAC_PAGE ? g_strdup("MACINTOSH") : g_strdup_printf("CP%d", page);
        g_autofree char *text = g_convert(run->str, -1, "UTF-8", name, NULL, NULL, NULL);
        put(reader, text != NULL ? text : REPAIRS_UNREAD);
    }
    g_string_truncate(reader->run, 0);
    reader->run_has_hex = false;
}

/* Adds the UTF-16 unit of a \u, and passes over its fallback. */
static void put_unit(Reader *reader, gunichar unit) {
    enum { HIGH = 0xD800, LOW = 0xDC00, HALF = 0x400, PLANE = 0x10000 };
    const gunichar high = reader->high_half;
    reader->high_half = unit - HIGH < HALF ? unit : 0;
    if (high != 0 && unit - LOW < HALF) {
        put_character(reader, PLANE + (high - HIGH) * HALF + (unit - LOW));
    } else if (reader->high_half == 0) {
        put_character(reader, unit);
    }
    for (int i = 0; i < reader->group->fallback; i++) {
        RtfTokens rest = reader->tokens;
        const RtfKind kind = rtf_tokens_next(&rest).kind;
        if (kind != RTF_BYTE && kind != RTF_HEX_BYTE) {
            return;
        }
        reader->tokens = rest;
    }
}

/* Closes the row that is open, and opens one that is inside this many tables. */
static void change_row(Reader *reader, int tables) {
    g_string_append(reader->html, reader->row > 0 ? "</tr>" : "");
    g_string_append(reader->html, tables > 0 ? "<tr>" : "");
    reader->row = tables;
    reader->in_cell = false;
}

/* Makes a line an item of a list without numbers, inside `depth` others. */
static void indent(GString *line, int depth) {
    g_string_prepend(line, "<li>");
    for (int i = 0; i <= depth; i++) {
        g_string_append(g_string_prepend(line, "<ul>"), "</ul>");
    }
}

/* A shape may be drawn anywhere, so it follows the words of its paragraph. */
static void end_paragraph(Reader *reader, bool ends_cell) {
    const Group *group = reader->group;
    if (group->output != reader->line) {
        put(reader, "\n");
        return;
    }
    const int tables = MAX(group->tables, ends_cell ? 1 : 0);
    if (tables != reader->row) {
        change_row(reader, tables);
    }
    const bool is_heading = group->heading > 0 && tables == 0 && reader->line->len > 0;
    const char *tag = is_heading ? (const char[]){'h', (char)('0' + group->heading), '\0'} : "p";
    if (reader->item.has_number && group->depth > 0 && tables == 0 && !is_heading) {
        indent(reader->line, group->depth);
    }
    g_string_append_printf(reader->html, "%s<%s>%s</%s>%s",
                           tables > 0 && !reader->in_cell ? "<td>" : "", tag, reader->line->str,
                           tag,
                           reader->has_shape ? "<p>" PROSE_PICTURE " " PROSE_FLOATING "</p>" : "");
    g_string_truncate(reader->line, 0);
    const Item item = reader->item;
    reader->item = (Item){.has_number = false};
    reader->is_misnumbered |= reader->follows_removed_item && item.has_number;
    reader->follows_removed_item |= item.has_number && item.has_removed_words && !item.has_words;
    reader->has_shape = false;
    reader->in_cell = !ends_cell;
    reader->written++;
}

/* Acts on a word that says how bytes are to be decoded. */
static void follow_encoding(Reader *reader, const RtfToken *token) {
    Group *group = reader->group;
    const int value = token->value;
    if (is(token, "f")) {
        group->font = value;
    } else if (is(token, "deff")) {
        group->font = reader->default_font = value;
    } else if (is(token, "fcharset") && (size_t)value < G_N_ELEMENTS(code_pages)) {
        g_hash_table_insert(reader->pages, GINT_TO_POINTER(group->font),
                            GINT_TO_POINTER(code_pages[value]));
    } else if (is(token, "ansicpg") && value > 0) {
        reader->page = value;
    } else if (is(token, "mac")) {
        reader->page = MAC_PAGE;
    } else if (is(token, "uc")) {
        group->fallback = value;
    } else if (is(token, "u")) {
        put_unit(reader, (guint16)value);
    }
}

/* Acts on a word about paragraphs and tables. */
static void follow_layout(Reader *reader, const RtfToken *token) {
    enum { HEADINGS = 6, BODY_LEVEL = 9 };
    Group *group = reader->group;
    if (is(token, "par") || is(token, "sect") || is(token, "page") || is(token, "column")) {
        end_paragraph(reader, false);
    } else if (is(token, "cell") || is(token, "nestcell")) {
        end_paragraph(reader, true);
    } else if (is(token, "row") || is(token, "nestrow")) {
        change_row(reader, 0);
    } else if (is(token, "pard")) {
        group->tables = group->heading = group->depth = 0;
    } else if (is(token, "ilvl")) {
        group->depth = (unsigned)token->value < BODY_LEVEL ? token->value : 0;
    } else if (is(token, "intbl")) {
        group->tables = MAX(group->tables, 1);
    } else if (is(token, "itap")) {
        group->tables = token->value;
    } else if (is(token, "outlinelevel")) {
        group->heading = (unsigned)token->value < BODY_LEVEL ? MIN(token->value + 1, HEADINGS) : 0;
    }
}

/* Acts on a word about how text looks, or that stands for text. */
static void follow_text(Reader *reader, const RtfToken *token) {
    Group *group = reader->group;
    if (is(token, "plain")) {
        group->looks = 0;
        group->font = reader->default_font;
    } else if (is(token, "nosupersub") || (is(token, "sub") && token->value != 0)) {
        group->looks &= ~(unsigned)SUPER;
    }
    for (unsigned i = 0; i < G_N_ELEMENTS(look_words); i++) {
        if (is(token, look_words[i])) {
            group->looks = token->value > 0 ? group->looks | 1U << i : group->looks & ~(1U << i);
        }
    }
    for (const Sign *sign = signs; sign < signs + G_N_ELEMENTS(signs); sign++) {
        if (is(token, sign->word)) {
            put(reader, sign->text);
            group->ending = *sign->ending != '\0' ? sign->ending : group->ending;
        }
    }
}

/* What the group that has just opened holds. Only a part of an equation can be UNKNOWN. */
static Destination destination_of(const Reader *reader) {
    RtfTokens rest = reader->tokens;
    RtfToken first = rtf_tokens_next(&rest);
    const bool is_optional = is(&first, "*");
    first = is_optional ? rtf_tokens_next(&rest) : first;
    char word[RTF_LONGEST_WORD + sizeof "  "] = " ";
    g_stpcpy(g_stpcpy(word + 1, first.word), " ");
    for (Destination each = TEXT; each <= UNSHOWN; each++) {
        if (strstr(words_of[each], word) != NULL) {
            return each;
        }
    }
    if (reader->group->destination == MATH && first.word[0] == 'm') {
        return UNKNOWN;
    }
    return is_optional ? UNSHOWN : TEXT;
}

/* Passes over the rest of a group. */
static void skip_group(RtfTokens *tokens) {
    for (size_t depth = 1; depth > 0 && tokens->at < tokens->end;) {
        const RtfKind kind = rtf_tokens_next(tokens).kind;
        depth += kind == RTF_OPEN;
        depth -= kind == RTF_CLOSE;
    }
}

static void open_group(Reader *reader) {
    const Destination destination = destination_of(reader);
    if (destination >= PICTURE) {
        const bool has_shape = destination == SHAPE && is_shown(reader->group);
        put(reader, destination == PICTURE ? PROSE_PICTURE : "");
        put(reader, destination == UNKNOWN ? REPAIRS_UNREAD : "");
        reader->has_shape |= has_shape;
        reader->written += has_shape;
        skip_group(&reader->tokens);
        return;
    }
    Group *group = ++reader->group;
    *group = group[-1];
    if (destination != TEXT && group->destination != INSTRUCTION) {
        group->destination = destination;
    }
    group->ending = "";
    group->field_start = destination == FIELD ? reader->written + 1 : 0;
    if (destination == FIELD) {
        g_string_truncate(reader->instruction, 0);
    } else if (destination == NOTE) {
        group->output = reader->notes;
        group->looks &= ~(unsigned)RAISED;
        put(reader, "\n");
    }
}

/* A field with no result shows what its instruction says: a sign, a formula, a choice in a list. */
static void put_instruction(Reader *reader) {
    char *rest = g_strchug(reader->instruction->str);
    const guint64 code = g_str_has_prefix(rest, "SYMBOL ")
                             ? g_ascii_strtoull(rest + strlen("SYMBOL "), &rest, 10)
                             : 0;
    if (code > 0 && code <= G_MAXUINT8 && g_str_has_prefix(rest, " \\f \"Symbol\"")) {
        put_symbol(reader, (guchar)code);
    } else {
        put(reader, REPAIRS_UNREAD);
    }
    g_string_truncate(reader->instruction, 0);
}

static void close_group(Reader *reader) {
    put(reader, reader->group->ending);
    if (reader->group->field_start == reader->written + 1) {
        put_instruction(reader);
    }
    if (reader->group == reader->groups + 1) {
        end_paragraph(reader, false);
        change_row(reader, 0);
    }
    reader->group--;
}

static void follow(Reader *reader, const RtfToken *token) {
    if (token->kind == RTF_BYTE || token->kind == RTF_HEX_BYTE) {
        g_string_append_c(reader->run, (char)MAX(token->value, ' '));
        reader->run_has_hex |= token->kind == RTF_HEX_BYTE;
        return;
    }
    if (reader->run->len > 0) {
        put_run(reader);
    }
    if (token->kind == RTF_OPEN) {
        open_group(reader);
    } else if (token->kind == RTF_CLOSE) {
        close_group(reader);
    } else {
        follow_encoding(reader, token);
        follow_layout(reader, token);
        follow_text(reader, token);
    }
}

static bool too_large(const Reader *reader, GError **error) {
    g_set_error(error, FAULT_ERROR, 0,
                "it has more than %zu MiB of text, or groups more than %d deep",
                reader->longest >> 20, RTF_DEEPEST);
    return false;
}

/* Reads the outermost group. It is damaged if it is cut short, or more of the document follows. */
static bool read_groups(Reader *reader, GError **error) {
    RtfToken token;
    do {
        token = rtf_tokens_next(&reader->tokens);
        if (token.kind == RTF_OPEN && reader->group == reader->groups + RTF_DEEPEST) {
            return too_large(reader, error);
        }
        follow(reader, &token);
        if (reader->written > reader->longest) {
            return too_large(reader, error);
        }
    } while (token.kind != RTF_END && reader->group > reader->groups);
    const char *rest = reader->tokens.at + strspn(reader->tokens.at, "} \r\n");
    if (token.kind != RTF_CLOSE || strchr(rest, '}') != NULL) {
        g_set_error_literal(error, FAULT_ERROR, 0, "it is damaged, or not what its name says");
        return false;
    }
    return true;
}

GString *rtf_read(const GString *bytes, size_t longest, GError **error) {
    g_autoptr(GHashTable) pages = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) run = g_string_new("");
    g_autoptr(GString) instruction = g_string_new("");
    g_autoptr(GString) line = g_string_new("");
    g_autoptr(GString) html = g_string_new("");
    g_autoptr(GString) notes = g_string_new("");
    const char *start = strstr(bytes->str, "{\\rtf");
    const char *end = bytes->str + bytes->len;
    Reader reader = {.tokens = {start != NULL ? start : end, end},
                     .groups = {{.output = line, .fallback = 1}},
                     .group = reader.groups,
                     .pages = pages,
                     .page = WESTERN_PAGE,
                     .run = run,
                     .instruction = instruction,
                     .line = line,
                     .html = html,
                     .notes = notes,
                     .longest = longest};
    if (!read_groups(&reader, error)) {
        return NULL;
    }
    if (reader.is_misnumbered) {
        g_set_error_literal(error, FAULT_ERROR, 0,
                            "a tracked change removes a numbered item, so the later numbers may be "
                            "out; it must be saved with its changes accepted");
        return NULL;
    }
    if (notes->len > 0) {
        g_string_append_printf(html, "<section class=\"footnotes\">%s", notes->str);
    }
    return html_in_text(html->str);
}
