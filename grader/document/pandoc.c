#include "grader/document/pandoc.h"

#include "answers/base/fault.h"
#include "grader/document/converter.h"
#include "grader/document/item_number.h"
#include "grader/document/latex.h"
#include "grader/document/repairs.h"
#include "grader/input/html_in.h"

#include <stdbool.h>
#include <string.h>

/* pandoc takes a title or an author out of the body, so a template must put them back. pandoc's own
 * has a style sheet too, which is slow to compile. */
static char *template_option(void) {
    static const char page[] =
        "$if(title)$<h1>$title$</h1>$endif$<p>$subtitle$</p>$for(author)$<p>$author$</p>$endfor$"
        "<p>$date$</p><div>$abstract$</div>$body$";
    g_autofree char *encoded = g_base64_encode((const guchar *)page, strlen(page));
    /* pandoc adds an ending to a name that has none after its last slash. */
    g_autofree char *escaped = g_uri_escape_string(encoded, "+=", FALSE);
    return g_strconcat("--template=data:page.html;base64,", escaped, NULL);
}

static GString *to_html(const char *format, const GString *input, GString *remarks,
                        GError **error) {
    g_autofree char *template = template_option();
    const bool numbers_headings = strcmp(format, "latex") == 0;
    const char *const words[] = {
        "pandoc",
        "+RTS",
        "-A16m", /* more room is slow to map, and less needs full collections */
        "-V0",   /* no timer, whose last tick it would wait for */
        "-RTS",
        "--sandbox",
        "--from",
        format,
        "--to=html",
        template,
        "--metadata=pagetitle:-",
        "--mathjax",
        "--no-highlight",
        "--wrap=none",
        "--verbose",
        numbers_headings ? "--number-sections" : NULL,
        NULL};
    return converter_run("pandoc", words, input, remarks, error);
}

/* Each reading may bring to light further commands, inside those that the last one skipped. */
static GString *latex_to_html(GString *source, GError **error) {
    latex_define_common(source);
    for (int depth = 0; depth <= PANDOC_DEEPEST_UNKNOWN; depth++) {
        g_autoptr(GString) remarks = g_string_new("");
        g_autoptr(GString) html = to_html("latex", source, remarks, error);
        g_autoptr(GString) definitions =
            html != NULL ? latex_define_skipped(remarks->str, error) : NULL;
        if (definitions == NULL) {
            return NULL;
        }
        if (definitions->len == 0) {
            g_string_replace(html, LATEX_LINE_BREAK, "<br>", 0);
            return g_steal_pointer(&html);
        }
        g_string_prepend(source, definitions->str);
    }
    g_set_error(error, FAULT_ERROR, 0, "it has unknown commands more than %d deep",
                PANDOC_DEEPEST_UNKNOWN);
    return NULL;
}

static void replace_all(GString *text, const char *pattern, const char *replacement) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autofree char *replaced = g_regex_replace(regex, text->str, -1, 0, replacement, 0, NULL);
    g_string_assign(text, replaced != NULL ? replaced : "");
}

/* Reads pandoc's page, and acts on the signs that were put in for it to pass on. */
static GString *text_of(GString *html) {
    if (strstr(html->str, ITEM_NUMBER) != NULL) {
        replace_all(html, "<li>(?:<p>)?" ITEM_NUMBER "(\\d++)(?:</p>)?\\s*+", "<li value=\"\\1\">");
        replace_all(html, ITEM_NUMBER "\\d*+", "");
    }
    /* Some versions of pandoc 3 put the footnotes in another element. */
    g_string_replace(html, "<aside id=\"footnotes\"", "<section", 1);
    GString *text = html_in_text(html->str);
    replace_all(text, "◻|" REPAIRS_SOFT_HYPHEN, ""); /* the square ends a proof */
    if (strstr(text->str, REPAIRS_OWN_LABEL) != NULL) {
        replace_all(text, "(?:(?<![^ \\n])\\w++\\.\\s++)?" REPAIRS_OWN_LABEL, "");
    }
    return text;
}

GString *pandoc_read(const char *format, const GString *bytes, GError **error) {
    g_autoptr(GString) input = repairs_apply(format, bytes, error);
    if (input == NULL) {
        return NULL;
    }
    g_autoptr(GString) html = strcmp(format, "latex") == 0 ? latex_to_html(input, error)
                                                           : to_html(format, input, NULL, error);
    return html != NULL ? text_of(html) : NULL;
}
