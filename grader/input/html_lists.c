#include "grader/input/html_lists.h"

#include <string.h>

/* The value of an attribute, up to the end of the tag; empty if there is none. */
static const char *value_of(const char *tag, const char *attribute) {
    const char *at = strstr(tag, attribute);
    at = at != NULL ? at + strlen(attribute) : "";
    return at + strspn(at, "\"'");
}

static unsigned number_of(const char *tag, const char *attribute, unsigned otherwise) {
    const char *value = value_of(tag, attribute);
    return g_ascii_isdigit(*value) ? (unsigned)MIN(g_ascii_strtoull(value, NULL, 10), G_MAXUINT16)
                                   : otherwise;
}

static char type_of(const char *tag) {
    static const char *const styles[] = {"1decimal",     "alower-alpha", "alower-latin",
                                         "Aupper-alpha", "Aupper-latin", "ilower-roman",
                                         "Iupper-roman"};
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
        if (strstr(tag, styles[i] + 1) != NULL) {
            return styles[i][0];
        }
    }
    const char type = *value_of(tag, " type=");
    return (char)(type != '\0' && strchr("aAiI", type) != NULL ? type : '1');
}

void html_lists_open(HtmlLists *lists, const char *tag) {
    if (lists->depth < HTML_LISTS_DEEPEST) {
        lists->open[lists->depth].type = (char)(tag != NULL ? type_of(tag) : '\0');
        lists->open[lists->depth].next = tag != NULL ? number_of(tag, " start=", 1) : 1;
    }
    lists->depth++;
}

void html_lists_close(HtmlLists *lists) {
    lists->depth -= lists->depth > 0;
}

void html_lists_add_item(HtmlLists *lists, const char *tag, GString *text) {
    static const char *const numerals[] = {"i",   "ii",   "iii", "iv", "v",  "vi",
                                           "vii", "viii", "ix",  "x",  "xi", "xii"};
    enum { LETTERS = 26, INDENT = 4 };
    if (lists->depth == 0 || lists->depth > HTML_LISTS_DEEPEST) {
        return;
    }
    const char type = lists->open[lists->depth - 1].type;
    const unsigned number = number_of(tag, " value=", lists->open[lists->depth - 1].next);
    lists->open[lists->depth - 1].next = number + 1;
    g_string_append_printf(text, "%*s", (int)(lists->depth - 1) * INDENT, "");
    if (g_ascii_tolower(type) == 'a' && number - 1 < LETTERS) {
        g_string_append_printf(text, "%c. ", type + (int)number - 1);
    } else if (g_ascii_tolower(type) == 'i' && number - 1 < G_N_ELEMENTS(numerals)) {
        g_autofree char *upper = g_ascii_strup(numerals[number - 1], -1);
        g_string_append_printf(text, "%s. ", type == 'I' ? upper : numerals[number - 1]);
    } else if (type != '\0') {
        g_string_append_printf(text, "%u. ", number);
    }
}
