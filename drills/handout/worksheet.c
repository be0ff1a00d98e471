#include "drills/handout/worksheet.h"

#include "answers/base/text.h"
#include "answers/key/wording.h"
#include "answers/value/wrap.h"
#include "grader/report/csv_out.h"
#include "grader/report/report.h"
#include "grader/score/printed_text.h"

enum { WIDTH = 78 };

const Part *worksheet_opened_part(const Worksheet *worksheet, guint index) {
    const Part *part = ((const Key *)worksheet->keys->pdata[index])->question->part;
    const bool first =
        index == 0 || ((const Key *)worksheet->keys->pdata[index - 1])->question->part != part;
    return first && (part->title != NULL || part->intro != NULL) ? part : NULL;
}

static void append_paragraph(GString *text, const char *paragraph) {
    g_autofree char *trimmed = paragraph != NULL ? g_strchomp(g_strdup(paragraph)) : NULL;
    if (trimmed != NULL) {
        g_string_append_printf(text, "%s\n\n", trimmed);
    }
}

void worksheet_write_text(FILE *out, const Worksheet *worksheet) {
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "%s%s\nStudent: %s\nSheet code: %s\n%s\n", report_title(worksheet->drill),
                    worksheet->with_key ? ": key" : "",
                    worksheet->student[0] != '\0' ? worksheet->student : "____________________",
                    worksheet->code.text, worksheet->with_key ? "" : WORKSHEET_CODE_ADVICE "\n");
    append_paragraph(text, worksheet->with_key ? NULL : worksheet->drill->intro);
    for (guint i = 0; i < worksheet->keys->len; i++) {
        const Key *key = worksheet->keys->pdata[i];
        const Part *part = worksheet_opened_part(worksheet, i);
        if (part != NULL) {
            g_string_append_printf(text, "== %s ==\n\n",
                                   part->title != NULL ? part->title : part->id);
            append_paragraph(text, worksheet->with_key ? NULL : part->intro);
        }
        g_autofree char *question = wording_question(key, NULL);
        text_append(text, key->question->id, ". ", question, "\n", NULL);
        if (worksheet->with_key) {
            g_autofree char *solution = wording_solution(key, NULL);
            text_append(text, "Key: ", key->text, "\n", solution, "\n\n", NULL);
        } else {
            g_string_append(text, "\n    ______________________________\n\n");
        }
    }
    append_paragraph(text, worksheet->drill->closing);
    wrap_print(out, text->str, WIDTH, 0);
}

void worksheet_begin_csv(FILE *out, G_GNUC_UNUSED const Worksheet *first) {
    fputs(WORKSHEET_CSV_HEADER, out);
}

void worksheet_write_csv(FILE *out, const Worksheet *worksheet) {
    for (guint i = 0; i < worksheet->keys->len; i++) {
        const Key *key = worksheet->keys->pdata[i];
        g_autofree char *wording = wording_question(key, NULL);
        g_autofree char *question =
            g_strconcat(worksheet->with_key ? PRINTED_TEXT_KEY_MARK : "", wording, NULL);
        const char *const cells[] = {worksheet->student, worksheet->drill->name,
                                     key->variant,       key->question->id,
                                     question,           worksheet->with_key ? key->text : ""};
        csv_out_row(out, cells, G_N_ELEMENTS(cells));
    }
}
