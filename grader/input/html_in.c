/* libxml2's HTML parser takes time that grows with the square of a tag's attributes, and no tree is
 * needed here. So tags are read in one pass. */
#include "grader/input/html_in.h"

#include "grader/input/html_entities.h"
#include "grader/input/html_lists.h"
#include "grader/input/prose.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *name;
    const char *before; /* NULL if the content is not shown */
    const char *after;
} Element;

static const Element elements[] = {
    {"p", "\n", "\n"},       {"div", "\n", "\n"},     {"br", "\n", ""},
    {"li", "\n", "\n"},      {"pre", "\n", "\n"},     {"blockquote", "\n", "\n"},
    {"dt", "\n", "\n"},      {"dd", "\n", "\n"},      {"hr", "\n", ""},
    {"h1", "\n# ", "\n"},    {"h2", "\n## ", "\n"},   {"h3", "\n### ", "\n"},
    {"h4", "\n#### ", "\n"}, {"h5", "\n#### ", "\n"}, {"h6", "\n#### ", "\n"},
    {"tr", "\n", " |\n"},    {"td", " | ", ""},       {"th", " | ", ""},
    {"sup", "^(", ")"},      {"script", NULL, ""},    {"style", NULL, ""},
    {"title", NULL, ""},
};

/* An element of MathML. Any that is not listed is just its content. */
typedef struct {
    const char *name;
    const char *before;
    const char *between; /* its children */
    const char *after;
} MathElement;

static const MathElement math_elements[] = {
    {"mfrac", "((", ")/(", "))"}, {"msup", "", "^(", ")"},       {"msub", "", "_", ""},
    {"msqrt", " sqrt(", "", ")"}, {"mfenced", "(", ", ", ")"},   {"mspace", " ", "", ""},
    {"mtable", "", "; ", ""},     {"mroot", "", " [root] ", ""}, {"msubsup", "", " [index] ", ""},
};

typedef struct {
    GString *text;
    bool in_cell; /* where a line break would end the row */
    bool preformatted;
    size_t raised;       /* where the last superscript's content starts */
    const char *striker; /* the name of the element that strikes text out; NULL outside one */
    size_t strikers;     /* how many of that name are open */
    HtmlLists *lists;    /* NULL if their numbers are not wanted */
    size_t item;         /* where the text of the last item of a list starts */
    bool in_tildes;      /* a "~~" has been written, and not yet closed */
} Page;

/* Adds a character. Spaces and line breaks in a row become one. */
static void put(Page *page, char c) {
    GString *text = page->text;
    const char last = (char)(text->len > 0 ? text->str[text->len - 1] : '\n');
    if (c == '\n' && last == ' ') {
        text->str[text->len - 1] = '\n';
    } else if ((c != ' ' && c != '\n') || (last != ' ' && last != '\n')) {
        g_string_append_c(text, c);
    }
}

static bool ends_in(const GString *text, const char *ending) {
    return text->len >= strlen(ending) &&
           strcmp(text->str + text->len - strlen(ending), ending) == 0;
}

/* Markdown strikes out "~~28~~ 14", but neither "~~28 ~~14" nor "~~28~~14". */
static void close_tildes(Page *page) {
    if (page->in_tildes) {
        g_string_truncate(page->text, page->text->len - ends_in(page->text, " "));
        g_string_append(page->text, "~~ ");
        page->in_tildes = false;
    }
}

/* Adds a byte of the text that the page shows, between tildes if it is struck out. */
static void put_shown(Page *page, char c) {
    if (page->striker == NULL || c == ' ') {
        put(page, c);
    } else if (c == '\n') {
        close_tildes(page);
        put(page, c);
    } else if (c != '~') {
        if (!page->in_tildes) {
            put(page, ' ');
            g_string_append(page->text, "~~");
            page->in_tildes = true;
        }
        put(page, c);
    }
}

static void put_all_shown(Page *page, const char *text) {
    for (; *text != '\0'; text++) {
        put_shown(page, *text);
    }
}

/* Adds what stands for an element's tag. */
static void put_layout(Page *page, const char *text) {
    if (strpbrk(text, "\n|") != NULL) {
        close_tildes(page);
    }
    for (; *text != '\0'; text++) {
        if (*text != '\n' || !page->in_cell) {
            put(page, *text);
        } else if (!ends_in(page->text, "| ") && !ends_in(page->text, "<br>")) {
            g_string_append(page->text, "<br>");
        }
    }
}

/* Reads the "&times;" or "&#215;" at `at`, and gives what follows; NULL if it is none. */
static const char *read_entity(const char *at, gunichar *character) {
    enum { LONGEST = 10 };
    char name[LONGEST + 1] = "";
    size_t length = 0;
    for (; length < LONGEST && (g_ascii_isalnum(at[length + 1]) || at[length + 1] == '#');
         length++) {
        name[length] = at[length + 1];
    }
    const bool hex = g_ascii_tolower(name[1]) == 'x';
    *character = html_entities_find(name);
    if (name[0] == '#') {
        *character = (gunichar)g_ascii_strtoull(name + 1 + hex, NULL, hex ? 16 : 10);
    }
    return at[length + 1] == ';' && *character != 0 && g_unichar_validate(*character)
               ? at + length + 2
               : NULL;
}

/* Adds the character or entity at `at`, and gives what follows. */
static const char *put_character(Page *page, const char *at) {
    enum { NO_BREAK_SPACE = 0xA0, LONGEST_CHARACTER = 6 };
    gunichar character = 0;
    const char *next = *at == '&' ? read_entity(at, &character) : NULL;
    if (next == NULL) {
        const bool breaks = *at == '\n' && page->preformatted;
        put_shown(page, (char)(g_ascii_isspace(*at) && !breaks ? ' ' : *at));
        return at + 1;
    }
    char bytes[LONGEST_CHARACTER + 1] = "";
    g_unichar_to_utf8(character == NO_BREAK_SPACE ? ' ' : character, bytes);
    put_all_shown(page, bytes);
    return next;
}

/* The ">" that closes the tag at `at`, or the end of the text. */
static const char *tag_end(const char *at) {
    for (at += strcspn(at, "=>"); *at == '='; at += strcspn(at, "=>")) {
        at += 1 + strspn(at + 1, " ");
        if (*at == '"' || *at == '\'') {
            at += 1 + strcspn(at + 1, (const char[]){*at, '\0'});
        }
    }
    return at;
}

static bool is_named(const char *at, const char *name) {
    return g_ascii_strncasecmp(at, name, strlen(name)) == 0 && !g_ascii_isalnum(at[strlen(name)]);
}

static const char *skip_content(const char *at, const char *name) {
    while (*at != '\0' && !(at[0] == '<' && at[1] == '/' && is_named(at + 2, name))) {
        at++;
    }
    return at;
}

static bool is_ordinal_ending(const char *text) {
    return is_named(text, "st") || is_named(text, "nd") || is_named(text, "rd") ||
           is_named(text, "th");
}

/* "10^(9)" needs no brackets, and "2^(nd)" is no power. */
static void close_superscript(Page *page) {
    GString *text = page->text;
    const size_t start = page->raised;
    page->raised = 0;
    if (start == 0 || start > text->len) {
        return;
    }
    const char *content = text->str + start;
    if (content[strspn(content, " ")] == '\0' || is_ordinal_ending(content)) {
        g_string_erase(text, (gssize)start - 2, 2);
    } else if (content[strspn(content, G_CSET_DIGITS " ")] == '\0') {
        g_string_erase(text, (gssize)start - 1, 1);
    } else {
        put(page, ')');
    }
}

static void put_element(Page *page, const Element *element, bool closes) {
    const bool is_sup = strcmp(element->name, "sup") == 0;
    const bool is_cell = strcmp(element->before, " | ") == 0;
    if (is_sup && closes) {
        close_superscript(page);
        return;
    }
    if (page->in_cell && (is_cell || strcmp(element->name, "tr") == 0)) {
        page->in_cell = false;
        g_string_truncate(page->text,
                          page->text->len - (ends_in(page->text, "<br>") ? strlen("<br>") : 0));
    }
    /* An item's first paragraph stands beside its number. */
    const bool opens_item =
        page->item == page->text->len && !closes && strcmp(element->name, "p") == 0;
    put_layout(page, closes ? element->after : element->before + opens_item);
    page->in_cell |= is_cell && !closes;
    page->raised = is_sup ? page->text->len : page->raised;
    page->preformatted = strcmp(element->name, "pre") == 0 ? !closes : page->preformatted;
}

/* A tag, as in the text. */
typedef struct {
    const char *name; /* with all that follows it */
    const char *end;  /* its ">", or the end of the text */
    const char *next; /* what follows it */
    bool closes;
} HtmlTag;

static bool starts_tag(const char *at) {
    return at[0] == '<' && (g_ascii_isalpha(at[1]) || at[1] == '/' || at[1] == '!' || at[1] == '?');
}

static HtmlTag read_tag(const char *at) {
    const bool closes = at[1] == '/';
    const char *end = tag_end(at);
    return (HtmlTag){at + 1 + closes, end, end + (*end != '\0'), closes};
}

static const char *find_in_tag(const HtmlTag *tag, const char *text) {
    return g_strstr_len(tag->name, tag->end - tag->name, text);
}

/* The tag's name if it starts struck-out text; else NULL. */
static const char *striker_of(const HtmlTag *tag) {
    static const char *const names[] = {"s", "del", "strike"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (is_named(tag->name, names[i])) {
            return names[i];
        }
    }
    return is_named(tag->name, "span") && find_in_tag(tag, "line-through") != NULL ? "span" : NULL;
}

static void follow_striking(Page *page, const HtmlTag *tag) {
    if (page->striker == NULL && !tag->closes) {
        page->striker = striker_of(tag);
    }
    if (page->striker == NULL || !is_named(tag->name, page->striker)) {
        return;
    }
    if (!tag->closes) {
        page->strikers++;
    } else if (--page->strikers == 0) {
        page->striker = NULL;
        close_tildes(page);
    }
}

/* Canvas's editor shows a formula as a picture, with its LaTeX in an attribute. */
static void put_picture(Page *page, const HtmlTag *tag) {
    static const char attribute[] = "data-equation-content=\"";
    const char *at = find_in_tag(tag, attribute);
    if (at == NULL) {
        put_all_shown(page, PROSE_PICTURE);
        return;
    }
    put_shown(page, '$');
    for (at += strlen(attribute); at < tag->end && *at != '"';) {
        at = put_character(page, at);
    }
    put_shown(page, '$');
}

static const MathElement *math_element_of(const HtmlTag *tag) {
    static const MathElement other = {NULL, "", "", ""};
    for (size_t i = 0; i < G_N_ELEMENTS(math_elements); i++) {
        if (is_named(tag->name, math_elements[i].name)) {
            return &math_elements[i];
        }
    }
    return &other;
}

/* Adds the MathML element that `tag` opens, as a sum is typed, and gives what follows the element.
 * Without this, 300 over 14 would be 30014. */
static const char *put_math(Page *page, const HtmlTag *tag, unsigned depth) {
    enum { DEEPEST = 50 };
    bool is_open = tag->end[-1] != '/' && depth < DEEPEST;
    if (is_open && is_named(tag->name, "annotation")) { /* the formula again, in another notation */
        const char *end = skip_content(tag->end, "annotation");
        return *end != '\0' ? read_tag(end).next : end;
    }
    const MathElement *element = math_element_of(tag);
    const char *at = tag->next;
    put_all_shown(page, element->before);
    for (size_t children = 0; is_open && *at != '\0';) {
        if (!starts_tag(at)) {
            at = *at == '\n' ? at + 1 + strspn(at + 1, " \t") : put_character(page, at);
            continue;
        }
        const HtmlTag inner = read_tag(at);
        at = inner.next;
        is_open = !inner.closes;
        if (is_open && g_ascii_isalpha(*inner.name)) {
            put_all_shown(page, children++ > 0 ? element->between : "");
            at = put_math(page, &inner, depth + 1);
        }
    }
    put_all_shown(page, element->after);
    return at;
}

static const Element *element_of(const HtmlTag *tag) {
    for (const Element *each = elements; each < elements + G_N_ELEMENTS(elements); each++) {
        if (each->name[0] == g_ascii_tolower(*tag->name) && is_named(tag->name, each->name)) {
            return each;
        }
    }
    return NULL;
}

static void follow_lists(Page *page, const HtmlTag *tag) {
    const bool is_ordered = is_named(tag->name, "ol");
    const bool is_item = is_named(tag->name, "li") && !tag->closes;
    if (!is_ordered && !is_item && !is_named(tag->name, "ul")) {
        return;
    }
    g_autofree char *attributes = g_strndup(tag->name, (size_t)(tag->end - tag->name));
    if (is_item) {
        html_lists_add_item(page->lists, attributes, page->text);
        page->item = page->text->len;
    } else if (tag->closes) {
        html_lists_close(page->lists);
    } else {
        html_lists_open(page->lists, is_ordered ? attributes : NULL);
    }
}

/* Acts on the tag or comment at `at`, and gives what follows. */
static const char *put_tag(Page *page, const char *at) {
    if (strncmp(at, "<!--", strlen("<!--")) == 0) {
        while (*at != '\0' && strncmp(at, "-->", strlen("-->")) != 0) {
            at++;
        }
        return *at != '\0' ? at + strlen("-->") : at;
    }
    const HtmlTag tag = read_tag(at);
    const Element *element = element_of(&tag);
    if (element != NULL && element->before == NULL) {
        return tag.closes ? tag.next : skip_content(tag.end, element->name);
    }
    if (is_named(tag.name, "a") && find_in_tag(&tag, "class=\"footnote-") != NULL) {
        return skip_content(tag.end, "a");
    }
    if (element != NULL) {
        put_element(page, element, tag.closes);
    } else if (is_named(tag.name, "section") && find_in_tag(&tag, "class=\"footnotes") != NULL) {
        put_layout(page, "\n# Footnotes\n");
        page->lists = NULL;
    } else if (is_named(tag.name, "math") && !tag.closes) {
        return put_math(page, &tag, 0);
    } else if (is_named(tag.name, "img")) {
        put_picture(page, &tag);
    } else {
        follow_striking(page, &tag);
    }
    if (page->lists != NULL) {
        follow_lists(page, &tag);
    }
    return tag.next;
}

static GString *read_text(const char *html, HtmlLists *lists) {
    Page page = {.text = g_string_new(""), .lists = lists};
    for (const char *at = html; *at != '\0';) {
        at = starts_tag(at) ? put_tag(&page, at) : put_character(&page, at);
    }
    close_tildes(&page);
    return page.text;
}

GString *html_in_text(const char *html) {
    return read_text(html, &(HtmlLists){.depth = 0});
}

char *html_in_cell(const char *cell) {
    const char *sign = strchr(cell, '&');
    gunichar character = 0;
    const bool is_html = strstr(cell, "</") != NULL || strstr(cell, "<br") != NULL ||
                         (sign != NULL && read_entity(sign, &character) != NULL);
    return is_html ? g_strstrip(g_string_free(read_text(cell, NULL), FALSE)) : NULL;
}
