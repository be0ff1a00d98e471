#include "grader/document/open_document.h"

#include "grader/document/item_number.h"
#include "grader/input/html_in.h"
#include "grader/input/prose.h"

#include <string.h>

#define LINE_BREAK "<text:line-break/>"
#define STRUCK_STYLE "floordrill-struck"

typedef enum {
    WRAPPER, /* only its content is kept; any element that is not listed below */
    INLINE,
    PARAGRAPH,
    STRUCTURE,
    CELL,
    NOTE,
    LIST_HEADER,
    PICTURE,
    OBJECT,
    UNSHOWN,
} Kind;

static const char *const names_of[] = {
    [WRAPPER] = "",
    [INLINE] = " text:span text:s text:tab text:line-break text:note ",
    [PARAGRAPH] = " text:p text:h ",
    [STRUCTURE] = " text:list text:list-item table:table table:table-column table:table-row ",
    [CELL] = " table:table-cell ",
    [NOTE] = " text:note-body ",
    [LIST_HEADER] = " text:list-header ",
    [PICTURE] = (" draw:image draw:object-ole draw:plugin draw:control draw:path draw:polyline "
                 "field:fieldmark "),
    [OBJECT] = " draw:object ",
    [UNSHOWN] = (" office:annotation office:forms text:tracked-changes text:note-citation "
                 "text:number text:ruby-text text:script text:table-of-content "
                 "text:illustration-index text:table-index text:alphabetical-index "
                 "table:covered-table-cell svg:title svg:desc "),
};

static const char *const hiding_attributes[] = {"text:display=\"none\"", "text:is-hidden=\"true\"",
                                                "showing-place-holder=\"true\""};

/* What pandoc reads inside an element. */
typedef enum { HOLDS_BLOCKS, HOLDS_PARAGRAPHS, HOLDS_TEXT, HOLDS_NOTHING } Holds;

enum { LIST_LEVELS = 10 }; /* the format has no more */

/* The count of a list, which later lists may go on with. */
typedef struct {
    int before[LIST_LEVELS]; /* by level: the number before the first, as its style has it */
    int items[LIST_LEVELS];  /* how far it has counted from there */
} Numbering;

/* An element that is open. */
typedef struct {
    Holds holds;
    GString *output; /* for its content */
    char *ending;    /* written when it closes; may be NULL */
    bool is_struck;
    bool is_anchor;       /* a paragraph, which the shapes that float beside it follow */
    bool has_picture;     /* so that an image after it is the same thing in another form */
    Numbering *numbering; /* of the list that it is in */
    size_t level;         /* how many lists are around its content */
} Element;

typedef struct {
    Archive *archive;
    GArray *open;      /* Elements, the innermost last */
    GString *floating; /* the content of shapes, until their paragraph ends */
    size_t math_left;
    GHashTable *strikes;     /* whether a style strikes out or hides, by name; only if it says */
    GHashTable *list_styles; /* Numberings with no items, by name */
    GHashTable *lists;       /* Numberings, by "#" and a list's id, and by its style */
    GPtrArray *numberings;   /* owns them all */
    const char *next;        /* what follows the piece that is being read */
} Simplifier;

static bool is_hidden(const char *tag) {
    for (size_t i = 0; i < G_N_ELEMENTS(hiding_attributes); i++) {
        if (strstr(tag, hiding_attributes[i]) != NULL) {
            return true;
        }
    }
    return false;
}

static Kind kind_of(const char *tag, const char *name) {
    g_autofree char *word = g_strconcat(" ", name, " ", NULL);
    Kind kind = UNSHOWN;
    while (kind != WRAPPER && strstr(names_of[kind], word) == NULL) {
        kind--;
    }
    return is_hidden(tag) ? UNSHOWN : kind;
}

/* The value that follows `start`, such as `href="`; empty if there is none. */
static char *attribute(const char *tag, const char *start) {
    const char *found = strstr(tag, start);
    const char *value = found != NULL ? found + strlen(start) : "";
    return g_strndup(value, strcspn(value, "\""));
}

/* The text of the formula that an object's tag points to. NULL for a chart, and for a formula with
 * parts that are struck out, hidden or stacked. */
static char *formula_of(Simplifier *simplifier, const char *tag) {
    g_autofree char *folder = attribute(tag, "xlink:href=\"");
    g_autofree char *path =
        g_build_path("/", folder + (g_str_has_prefix(folder, "./") ? 2 : 0), "content.xml", NULL);
    size_t member = 0;
    if (!archive_find(simplifier->archive, path, &member) ||
        archive_size(simplifier->archive, member) > simplifier->math_left) {
        return NULL;
    }
    simplifier->math_left -= archive_size(simplifier->archive, member);
    g_autoptr(GString) math = archive_read(simplifier->archive, member, SIZE_MAX, NULL);
    if (math == NULL || !g_utf8_validate(math->str, -1, NULL) ||
        strstr(math->str, "<math ") == NULL ||
        g_regex_match_simple("strike\\b|<m(?:phantom|under|over|multiscripts)", math->str, 0, 0)) {
        return NULL;
    }
    g_autoptr(GString) text = html_in_text(math->str);
    return g_markup_escape_text(g_strstrip(text->str), -1);
}

static void add_text(const Element *parent, const char *text) {
    const bool is_inline = parent->holds == HOLDS_TEXT;
    g_string_append(parent->output, is_inline ? "" : "<text:p>");
    if (parent->is_struck) {
        g_string_append_printf(
            parent->output, "<text:span text:style-name=\"" STRUCK_STYLE "\">%s</text:span>", text);
    } else {
        g_string_append(parent->output, text);
    }
    g_string_append(parent->output, is_inline ? "" : "</text:p>");
}

static void add_picture(Simplifier *simplifier, Element *parent, const char *tag, Kind kind) {
    g_autofree char *formula = kind == OBJECT ? formula_of(simplifier, tag) : NULL;
    if (!parent->has_picture || !g_str_has_prefix(tag, "<draw:image")) {
        add_text(parent, formula != NULL ? formula : PROSE_PICTURE);
    }
    parent->has_picture = true;
}

/* Writes an element's opening tag under this name, with the attributes that it has. */
static void keep(Element *element, const char *name, const char *tag) {
    const char *attributes = tag + strcspn(tag, " \t\r\n/>");
    const size_t length = strlen(attributes) - (g_str_has_suffix(attributes, "/>") ? 2 : 1);
    g_string_append_printf(element->output, "<%s%.*s>", name, (int)length, attributes);
    element->ending = g_strdup_printf("</%s>", name);
}

/* A paragraph inside another, as in a text box, becomes a line of it. */
static void open_paragraph(Element *element, const char *name, const char *tag) {
    if (element->holds == HOLDS_TEXT) {
        g_string_append(element->output, LINE_BREAK);
        keep(element, "text:span", tag);
        g_free(element->ending);
        element->ending = g_strdup("</text:span>" LINE_BREAK);
    } else {
        keep(element, element->holds == HOLDS_BLOCKS ? name : "text:p", tag);
        element->is_anchor = true;
    }
    element->holds = HOLDS_TEXT;
}

/* The unnumbered entry that starts a list goes before the list. */
static void open_list_header(Element *element) {
    GString *output = element->output;
    const char *last_tag =
        g_strrstr_len(output->str + output->len - MIN(output->len, 1000), -1, "<");
    if (last_tag != NULL && g_str_has_prefix(last_tag, "<text:list")) {
        element->ending = g_strdup(last_tag);
        g_string_truncate(output, (gsize)(last_tag - output->str));
    }
}

/* A shape that floats is stored before the words of its paragraph, and may be drawn anywhere. */
static void open_wrapper(const Simplifier *simplifier, Element *element, const char *tag) {
    const bool floats = strstr(tag, "text:anchor-type=") != NULL && strstr(tag, "as-char") == NULL;
    if (floats && element->holds == HOLDS_TEXT) {
        element->output = simplifier->floating;
        element->ending = g_strdup(LINE_BREAK PROSE_FLOATING);
    }
}

static int number_in(const char *tag, const char *start, int otherwise) {
    g_autofree char *value = attribute(tag, start);
    guint64 number = 0;
    const bool is_given = g_ascii_string_to_unsigned(value, 10, 0, G_MAXUINT16, &number, NULL);
    return is_given ? (int)number : otherwise;
}

static Numbering *new_numbering(Simplifier *simplifier, const Numbering *style) {
    Numbering *numbering = g_memdup2(style != NULL ? style : &(Numbering){0}, sizeof *numbering);
    g_ptr_array_add(simplifier->numberings, numbering);
    return numbering;
}

/* A list may go on from the one that it names, or from the last of its style. */
static Numbering *numbering_of(Simplifier *simplifier, const char *tag) {
    char *style = attribute(tag, "text:style-name=\"");
    g_autofree char *id = attribute(tag, "xml:id=\"");
    g_autofree char *named = attribute(tag, "text:continue-list=\"");
    g_autofree char *earlier = named[0] != '\0' ? g_strconcat("#", named, NULL) : g_strdup(style);
    const bool goes_on = named[0] != '\0' || strstr(tag, "continue-numbering=\"true\"") != NULL;
    Numbering *numbering = goes_on ? g_hash_table_lookup(simplifier->lists, earlier) : NULL;
    if (numbering == NULL) {
        numbering = new_numbering(simplifier, g_hash_table_lookup(simplifier->list_styles, style));
    }
    g_hash_table_insert(simplifier->lists, g_strconcat("#", id, NULL), numbering);
    g_hash_table_insert(simplifier->lists, style, numbering);
    return numbering;
}

/* An item that starts with a list only indents it, and keeps the number of the item before. */
static void number_item(const Simplifier *simplifier, const Element *item, const char *tag) {
    const size_t level = item->level - 1;
    const int before = item->numbering->before[level];
    int *items = item->numbering->items;
    const char *child = simplifier->next + strspn(simplifier->next, " \t\r\n");
    const bool indents =
        g_str_has_prefix(child, "<text:list ") || g_str_has_prefix(child, "<text:list>");
    if (!indents || items[level] == 0) {
        items[level] = number_in(tag, "text:start-value=\"", before + items[level] + 1) - before;
        memset(items + item->level, 0, (LIST_LEVELS - item->level) * sizeof *items);
    }
    if (item->holds == HOLDS_BLOCKS) {
        g_string_append_printf(item->output, "<text:p>" ITEM_NUMBER "%d</text:p>",
                               before + items[level]);
    }
}

static void follow_lists(Simplifier *simplifier, Element *element, const char *name,
                         const char *tag) {
    if (strcmp(name, "text:list") == 0 && element->level++ == 0) {
        element->numbering = numbering_of(simplifier, tag);
    } else if (strcmp(name, "text:list-item") == 0 && element->level - 1 < LIST_LEVELS) {
        number_item(simplifier, element, tag);
    } else if (element->holds == HOLDS_TEXT) { /* a list in a note or a box is a new one */
        element->level = 0;
    }
}

static Element *innermost(const Simplifier *simplifier) {
    return &g_array_index(simplifier->open, Element, simplifier->open->len - 1);
}

static bool is_struck(const Simplifier *simplifier, const Element *parent, const char *tag) {
    g_autofree char *style = attribute(tag, "text:style-name=\"");
    gpointer strikes = NULL;
    return g_hash_table_lookup_extended(simplifier->strikes, style, NULL, &strikes)
               ? strikes != NULL
               : parent->is_struck;
}

static void open_element(Simplifier *simplifier, const char *tag) {
    Element *parent = innermost(simplifier);
    Element element = {.holds = parent->holds,
                       .output = parent->output,
                       .is_struck = is_struck(simplifier, parent, tag),
                       .numbering = parent->numbering,
                       .level = parent->level};
    g_autofree char *name = g_strndup(tag + 1, strcspn(tag + 1, " \t\r\n/>"));
    const Kind kind = parent->holds == HOLDS_NOTHING ? UNSHOWN : kind_of(tag, name);
    const bool among_blocks = parent->holds == HOLDS_BLOCKS;
    if (kind == UNSHOWN) {
        element.holds = HOLDS_NOTHING;
    } else if (kind == PICTURE || kind == OBJECT) {
        add_picture(simplifier, parent, tag, kind);
        element.holds = HOLDS_NOTHING;
    } else if (kind == PARAGRAPH) {
        open_paragraph(&element, name, tag);
    } else if (kind == NOTE || (kind == CELL && among_blocks)) {
        keep(&element, name, tag);
        element.holds = HOLDS_PARAGRAPHS;
    } else if (kind == INLINE || (kind == STRUCTURE && among_blocks)) {
        keep(&element, name, tag);
    } else if (kind == LIST_HEADER && among_blocks) {
        open_list_header(&element);
    } else {
        open_wrapper(simplifier, &element, tag);
    }
    if (kind != UNSHOWN) {
        follow_lists(simplifier, &element, name, tag);
    }
    g_array_append_val(simplifier->open, element);
}

static void close_element(Simplifier *simplifier) {
    const Element *element = innermost(simplifier);
    if (element->is_anchor && element->output != simplifier->floating) {
        g_string_append(element->output, simplifier->floating->str);
        g_string_truncate(simplifier->floating, 0);
    }
    g_string_append(element->output, element->ending != NULL ? element->ending : "");
    g_array_set_size(simplifier->open, simplifier->open->len - 1);
}

/* The length of the tag, comment or text at `at`. */
static size_t piece_length(const char *at) {
    if (*at != '<') {
        return strcspn(at, "<");
    }
    const char *closer = g_str_has_prefix(at, "<!--") ? "-->" : NULL;
    closer = g_str_has_prefix(at, "<![CDATA[") ? "]]>" : closer;
    if (closer != NULL) {
        const char *end = strstr(at, closer);
        return end != NULL ? (size_t)(end - at) + strlen(closer) : strlen(at);
    }
    const char *end = at + strcspn(at, ">\"'");
    while (*end == '"' || *end == '\'') {
        end += 1 + strcspn(end + 1, (const char[]){*end, '\0'});
        end += *end != '\0';
        end += strcspn(end, ">\"'");
    }
    return (size_t)(end - at) + (*end == '>');
}

static void add_piece(Simplifier *simplifier, const char *piece) {
    const Element *parent = innermost(simplifier);
    if (g_str_has_prefix(piece, "</")) {
        close_element(simplifier);
    } else if (piece[0] == '<' && g_ascii_isalpha(piece[1]) && g_str_has_suffix(piece, ">")) {
        open_element(simplifier, piece);
        if (g_str_has_suffix(piece, "/>")) {
            close_element(simplifier);
        }
    } else if (parent->holds == HOLDS_TEXT) {
        add_text(parent, piece);
    }
}

/* Notes which of the styles in `xml` strike out or hide. One that does not say is as its parent. */
static void note_strikes(GHashTable *strikes, const char *xml) {
    g_autofree char *style = NULL;
    for (const char *at = xml; *at != '\0'; at += piece_length(at)) {
        g_autofree char *tag = g_strndup(at, piece_length(at));
        g_autofree char *line = attribute(tag, "style:text-line-through-style=\"");
        if (g_str_has_prefix(tag, "<style:style")) {
            g_autofree char *parent = attribute(tag, "style:parent-style-name=\"");
            g_free(style);
            style = attribute(tag, "style:name=\"");
            if (g_hash_table_lookup(strikes, parent) != NULL) {
                g_hash_table_insert(strikes, g_strdup(style), GINT_TO_POINTER(true));
            }
        } else if (style != NULL && (line[0] != '\0' || is_hidden(tag))) {
            const bool is_shown = strcmp(line, "none") == 0 && !is_hidden(tag);
            g_hash_table_insert(strikes, g_steal_pointer(&style), GINT_TO_POINTER(!is_shown));
        }
    }
}

/* Notes the number that each level of the list styles in `xml` starts at. */
static void note_list_styles(Simplifier *simplifier, const char *xml) {
    Numbering *style = NULL;
    for (const char *at = xml; *at != '\0'; at += piece_length(at)) {
        g_autofree char *tag = g_strndup(at, piece_length(at));
        if (g_str_has_prefix(tag, "<text:list-style")) {
            style = new_numbering(simplifier, NULL);
            g_hash_table_insert(simplifier->list_styles, attribute(tag, "style:name=\""), style);
        } else if (style != NULL && g_str_has_prefix(tag, "<text:list-level-style-number")) {
            const int level = number_in(tag, "text:level=\"", 1);
            style->before[CLAMP(level, 1, LIST_LEVELS) - 1] =
                number_in(tag, "text:start-value=\"", 1) - 1;
        }
    }
}

/* pandoc 2 overlooks a paragraph's line through its text, and every version shows hidden text. So
 * this notes which of the named styles and of those in `head` do either, and puts one style of its
 * own in their place. */
static void take_styles(Simplifier *simplifier, GString *head) {
    g_autoptr(GString) named = archive_read_optional(simplifier->archive, "styles.xml");
    const char *const parts[] = {named->str, head->str};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        note_strikes(simplifier->strikes, parts[i]);
        note_list_styles(simplifier, parts[i]);
    }
    g_string_replace(head, "style:text-line-through-style=", "style:unused-line-style=", 0);
    g_string_replace(head, "</office:automatic-styles>",
                     "<style:style style:name=\"" STRUCK_STYLE "\" style:family=\"text\">"
                     "<style:text-properties style:text-line-through-style=\"solid\"/>"
                     "</style:style></office:automatic-styles>",
                     1);
}

static GHashTable *new_table(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static void clear_element(gpointer element) {
    g_free(((Element *)element)->ending);
}

bool open_document_simplify(GString *content, Archive *archive) {
    const char *at = strstr(content->str, "<office:text");
    if (at == NULL || at[piece_length(at) - 2] == '/') {
        return true;
    }
    at += piece_length(at);
    g_autoptr(GString) output = g_string_new_len(content->str, at - content->str);
    g_autoptr(GString) floating = g_string_new("");
    g_autoptr(GArray) open = g_array_new(FALSE, FALSE, sizeof(Element));
    g_array_set_clear_func(open, clear_element);
    g_array_append_vals(open, &(Element){.output = output, .ending = g_strdup("</office:text>")},
                        1);
    g_autoptr(GHashTable) strikes = new_table();
    g_autoptr(GHashTable) list_styles = new_table();
    g_autoptr(GHashTable) lists = new_table();
    g_autoptr(GPtrArray) numberings = g_ptr_array_new_with_free_func(g_free);
    Simplifier simplifier = {archive, open,        floating, OPEN_DOCUMENT_MOST_MATH,
                             strikes, list_styles, lists,    numberings,
                             at};
    take_styles(&simplifier, output);
    while (*at != '\0' && open->len > 0) {
        g_autofree char *piece = g_strndup(at, piece_length(at));
        simplifier.next = at += strlen(piece);
        add_piece(&simplifier, piece);
    }
    g_string_assign(content, g_string_append(output, at)->str);
    return open->len == 0;
}
