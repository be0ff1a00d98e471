#include "grader/document/notebook.h"

#include "answers/base/fault.h"
#include "grader/input/html_in.h"
#include "grader/input/prose.h"

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

static bool member_is(const json_t *object, const char *name, const char *value) {
    return g_strcmp0(json_string_value(json_object_get(object, name)), value) == 0;
}

/* A notebook keeps a text as one string, or as a list of them. */
static GString *joined(const json_t *strings) {
    GString *text = g_string_new(json_string_value(strings));
    for (size_t i = 0; i < json_array_size(strings); i++) {
        const char *string = json_string_value(json_array_get(strings, i));
        g_string_append(text, string != NULL ? string : "");
    }
    return text;
}

static void add_lines(GString *text, const json_t *strings) {
    g_autoptr(GString) lines = joined(strings);
    g_string_append_printf(text, "%s\n", g_strchomp(g_strdelimit(lines->str, PROSE_BREAK, ' ')));
}

/* NumPy shows 13.0 as "np.float64(13.0)". */
static void add_value(GString *text, const json_t *strings) {
    g_autoptr(GString) value = joined(strings);
    const char *inside = strchr(value->str, '(');
    if (g_str_has_prefix(value->str, "np.") && inside != NULL) {
        g_string_append_printf(text, "%.*s\n", (int)strcspn(inside + 1, ")"), inside + 1);
    } else {
        add_lines(text, strings);
    }
}

static void add_data(GString *text, const json_t *data) {
    const json_t *markdown = json_object_get(data, "text/markdown");
    const json_t *latex = json_object_get(data, "text/latex");
    const json_t *html = json_object_get(data, "text/html");
    if (markdown != NULL || latex != NULL) {
        add_lines(text, markdown != NULL ? markdown : latex);
    } else if (html != NULL) {
        g_autoptr(GString) page = joined(html);
        g_autoptr(GString) shown = html_in_text(page->str);
        g_string_append_printf(text, "%s\n", shown->str);
    } else if (json_object_size(data) > 1) {
        g_string_append(text, PROSE_PICTURE "\n");
    } else if (json_object_size(data) == 1) {
        add_value(text, json_object_get(data, "text/plain"));
    }
}

/* Errors and warnings are no results. */
static void add_code(GString *text, const json_t *cell) {
    g_string_append(text, PROSE_CODE "\n");
    add_lines(text, json_object_get(cell, "source"));
    g_string_append(text, "```\n");
    const json_t *outputs = json_object_get(cell, "outputs");
    for (size_t i = 0; i < json_array_size(outputs); i++) {
        const json_t *output = json_array_get(outputs, i);
        if (member_is(output, "name", "stdout")) {
            add_lines(text, json_object_get(output, "text"));
        }
        add_data(text, json_object_get(output, "data"));
    }
}

GString *notebook_read(const GString *bytes, GError **error) {
    const size_t mark = g_str_has_prefix(bytes->str, "\uFEFF") ? strlen("\uFEFF") : 0;
    json_t *notebook = json_loadb(bytes->str + mark, bytes->len - mark, JSON_ALLOW_NUL, NULL);
    const json_t *cells = json_object_get(notebook, "cells");
    GString *text = json_is_array(cells) ? g_string_new("") : NULL;
    for (size_t i = 0; i < json_array_size(cells); i++) {
        const json_t *cell = json_array_get(cells, i);
        if (member_is(cell, "cell_type", "code")) {
            add_code(text, cell);
        } else {
            add_lines(text, json_object_get(cell, "source"));
        }
        g_string_append(text, PROSE_BREAK "\n");
    }
    json_decref(notebook);
    if (text == NULL) {
        g_set_error_literal(error, FAULT_ERROR, 0, "it is damaged, or not what its name says");
    }
    return text;
}
