#include "grader/document/pandoc.h"

#include "grader/document/converter.h"
#include "grader/document/repairs.h"
#include "grader/input/html_in.h"

#include <stdbool.h>
#include <string.h>

/* pandoc takes a title or an author out of the body, so a template must put them back. Its own has
 * a style sheet too, which is slow to compile. */
static char *template_option(void) {
    static const guchar page[] =
        "$if(title)$<h1>$title$</h1><p>$subtitle$</p>$for(author)$<p>$author$</p>$endfor$"
        "<p>$date$</p><div>$abstract$</div>$endif$$body$";
    g_autofree char *encoded = g_base64_encode(page, sizeof page - 1);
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

/* A course's own class or package is never read, so pandoc leaves out "\answer{26 GB}". This
 * defines each command that it said so of, unless that is about layout, to give "answer 26 GB". */
static GString *define_skipped(const GString *remarks) {
    g_autoptr(GRegex) skipped = g_regex_new(
        "Skipped '\\\\(?!\\w{0,30}(?:space|skip|style|counter|head|foot|ref|rule|color|size|page)|"
        "set|add|use|new|renew|def|label|bib|cite|document|geometry|arabic|alph|begin|end)"
        "([a-zA-Z]{1,40}+)\\*?(?:\\[[^]]{0,80}+\\])?\\{",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *definitions = g_string_new("");
    for (g_regex_match(skipped, remarks->str, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_string_append_printf(definitions, "\\providecommand{\\%s}[1]{ %s #1 }", name, name);
    }
    return definitions;
}

static GString *tidy(GString *text) {
    g_string_replace(text, "◻", "", 0); /* which ends a proof */
    if (strstr(text->str, REPAIRS_OWN_LABEL) != NULL) {
        g_autoptr(GRegex) number =
            g_regex_new("(?:(?<![^ \\n])\\w++\\.\\s++)?" REPAIRS_OWN_LABEL, G_REGEX_RAW, 0, NULL);
        g_autofree char *rest = g_regex_replace_literal(number, text->str, -1, 0, "", 0, NULL);
        g_string_assign(text, rest != NULL ? rest : "");
    }
    return text;
}

GString *pandoc_read(const char *format, const GString *bytes, GError **error) {
    g_autoptr(GString) input = repairs_apply(format, bytes, error);
    g_autoptr(GString) remarks = g_string_new("");
    g_autoptr(GString) html = input != NULL ? to_html(format, input, remarks, error) : NULL;
    g_autoptr(GString) definitions = define_skipped(remarks);
    if (html != NULL && definitions->len > 0) {
        g_string_free(html, TRUE);
        html = to_html(format, g_string_prepend(input, definitions->str), NULL, error);
    }
    return html != NULL ? tidy(html_in_text(html->str)) : NULL;
}
