#include "drills/handout/page.h"

#include "answers/base/embedded.h"
#include "answers/key/wording.h"
#include "grader/class/roster.h"
#include "grader/report/html_out.h"
#include "grader/report/report.h"

#include <string.h>

extern const Embedded embedded_page[];

static char *embedded(const char *name) {
    const Embedded *file = embedded_page;
    while (strcmp(file->name, name) != 0) {
        file++;
    }
    return g_strndup(file->text, file->length);
}

/* NULL for a key, which has nothing to do. */
static char *script_for(const Sheet *sheet) {
    return sheet->with_key ? NULL : embedded("page.js");
}

void page_begin(FILE *out, const Sheet *first) {
    g_autofree char *style = embedded("page.css");
    g_autofree char *script = script_for(first);
    html_out_begin(out, report_title(first->drill), style, script);
}

void page_end(FILE *out, const Sheet *last) {
    g_autofree char *script = script_for(last);
    html_out_end(out, script);
}

static void write_paragraph(FILE *out, const char *class, const char *paragraph) {
    g_autofree char *trimmed = paragraph != NULL ? g_strchomp(g_strdup(paragraph)) : NULL;
    if (trimmed != NULL) {
        html_out(out, "<p class=\"%s\">%s</p>\n", class, trimmed);
    }
}

static void write_top(FILE *out, const Sheet *sheet) {
    const Drill *drill = sheet->drill;
    const char *student = sheet->student;
    if (sheet->with_key) {
        html_out(out, "<article>\n<h1>%s: key</h1>\n<p>Student: %s</p>\n", report_title(drill),
                 student[0] != '\0' ? student : "____________________");
        return;
    }
    /* Two courses may each have a drill of one name, but hardly with the same title too. */
    html_out(out,
             "<article data-drill=\"%s\" data-student=\"%s\" data-draft=\"%s %s\">\n<h1>%s</h1>\n",
             drill->name, student, drill->name, report_title(drill), report_title(drill));
    if (student[0] != '\0') {
        html_out(out, "<p>Student: %s</p>\n", student);
    } else {
        html_out(out,
                 "<p><label>Student: <input maxlength=\"%d\" autocapitalize=\"off\" "
                 "spellcheck=\"false\" title=\"Your id, as your course knows it\"></label></p>\n",
                 ROSTER_LONGEST_ID);
    }
    html_out(out, "<p>Sheet code: <b>%s</b>. " SHEET_CODE_ADVICE "</p>\n", sheet->code.text);
    fputs("<noscript><p>Open this file in a browser that runs scripts to save your answers, or "
          "print it.</p></noscript>\n",
          out);
    write_paragraph(out, "opening", drill->intro);
}

static void write_question(FILE *out, const Key *key, bool with_key) {
    const char *id = key->question->id;
    g_autofree char *question = wording_question(key, NULL);
    if (with_key) {
        g_autofree char *solution = wording_solution(key, NULL);
        html_out(out, "<div class=\"question\"><p><b>%s.</b> %s</p>\n<p><b>Key: %s</b></p>\n", id,
                 question, key->text);
        write_paragraph(out, "solution", solution);
    } else {
        /* A phone would make "Gb" of "gb", and words of units. */
        html_out(
            out,
            "<div class=\"question\"><p><b>%s.</b> <span>%s</span></p>\n"
            "<textarea rows=\"1\" aria-label=\"Your answer to %s\" data-question=\"%s\" "
            "data-variant=\"%s\" autocapitalize=\"off\" autocorrect=\"off\" "
            "autocomplete=\"off\" spellcheck=\"false\"></textarea><div class=\"line\"></div>\n",
            id, question, id, id, key->variant);
    }
    fputs("</div>\n", out);
}

void page_write(FILE *out, const Sheet *sheet) {
    write_top(out, sheet);
    for (guint i = 0; i < sheet->keys->len; i++) {
        const Part *part = sheet_opened_part(sheet, i);
        if (part != NULL) {
            html_out(out, "<h2>%s</h2>\n", part->title != NULL ? part->title : part->id);
            write_paragraph(out, "intro", sheet->with_key ? NULL : part->intro);
        }
        write_question(out, sheet->keys->pdata[i], sheet->with_key);
    }
    write_paragraph(out, "closing", sheet->drill->closing);
    if (!sheet->with_key) {
        fputs("<div class=\"bar\"><button class=\"save\">Save answers</button><span "
              "class=\"status\" role=\"status\"></span><button "
              "class=\"clear\">Clear</button></div>\n",
              out);
    }
    fputs("</article>\n", out);
}
