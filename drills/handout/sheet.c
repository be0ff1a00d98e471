#include "drills/handout/sheet.h"

#include "answers/base/text.h"
#include "answers/key/new_figures.h"
#include "answers/key/wording.h"
#include "answers/value/wrap.h"
#include "grader/report/csv_out.h"
#include "grader/report/report.h"
#include "grader/score/printed_text.h"
#include "grader/score/score.h"

#include <string.h>

enum { WIDTH = 78 };

Sheet sheet_draw(KeySet *key_set, const GPtrArray *questions, const char *seed,
                 const char *student) {
    GPtrArray *keys = g_ptr_array_new_with_free_func((GDestroyNotify)key_unref);
    key_set_choose_student(key_set, seed, student);
    g_autoptr(NewFigures) recent = new_figures_new();
    for (guint i = 0; i < questions->len; i++) {
        g_ptr_array_add(keys, new_figures_next(recent, key_set_draw(key_set, questions->pdata[i])));
    }
    const Drill *drill = key_set_drill(key_set);
    return (Sheet){drill, student, keys, false,
                   sheet_code_text(sheet_code_make(drill, seed, student))};
}

void sheet_clear(Sheet *sheet) {
    g_ptr_array_unref(sheet->keys);
}

static const Key *const *keys_from(const Sheet *sheet, guint index) {
    return (const Key *const *)&sheet->keys->pdata[index];
}

static const Question *question_at(const Sheet *sheet, guint index) {
    return (*keys_from(sheet, index))->question;
}

/* NULL if the keys do not each have a cell to themselves. */
static PartGrid *grid_of(const Sheet *sheet, const Key *const *keys, guint count) {
    g_autoptr(PartGrid) grid = part_grid_new();
    for (guint i = 0; i < count; i++) {
        char **cell = part_grid_cell(grid, keys[i]);
        if (cell == NULL || *cell != NULL) {
            return NULL;
        }
        *cell = g_strdup(sheet->with_key ? keys[i]->text : keys[i]->question->id);
    }
    return g_steal_pointer(&grid);
}

static void open_part(const Sheet *sheet, guint index, SheetItem *item) {
    const Part *part = question_at(sheet, index)->part;
    guint count = 1;
    while (index + count < sheet->keys->len && question_at(sheet, index + count)->part == part) {
        count++;
    }
    item->title = part->title == NULL && part->intro != NULL ? part->id : part->title;
    if (!sheet->with_key) {
        item->intro =
            wording_intro(part->intro, &part->figures, keys_from(sheet, index), count, NULL);
    }
    if (part->row != NULL && count > 1) {
        item->grid = grid_of(sheet, keys_from(sheet, index), count);
    }
}

char *sheet_points(const Drill *drill, double points) {
    const char *noun = points == 1 ? " point" : " points";
    return drill->is_weighted ? g_strconcat(score_text(points).text, noun, NULL) : NULL;
}

static void open_problem(const Sheet *sheet, guint index, SheetItem *item) {
    item->problem = question_at(sheet, index)->problem;
    item->statement = wording_statement(*keys_from(sheet, index), NULL);
    double points = 0;
    for (guint i = index; i < sheet->keys->len && question_at(sheet, i)->problem == item->problem;
         i++) {
        points += question_at(sheet, i)->points;
    }
    item->problem_points = sheet_points(sheet->drill, points);
}

SheetItem sheet_item(const Sheet *sheet, guint index) {
    const Question *question = question_at(sheet, index);
    const Question *before = index > 0 ? question_at(sheet, index - 1) : NULL;
    SheetItem item = {.points = sheet_points(sheet->drill, question->points),
                      .text = wording_below_statement(*keys_from(sheet, index))};
    if (before == NULL || before->part != question->part) {
        open_part(sheet, index, &item);
    }
    if (question->problem != NULL && (before == NULL || before->problem != question->problem)) {
        open_problem(sheet, index, &item);
    }
    return item;
}

void sheet_item_clear(SheetItem *item) {
    g_free(item->intro);
    g_clear_pointer(&item->grid, part_grid_free);
    g_free(item->problem_points);
    g_free(item->statement);
    g_free(item->points);
    g_free(item->text);
}

char *sheet_intro(const Sheet *sheet) {
    const Drill *drill = sheet->drill;
    return sheet->with_key ? NULL
                           : wording_intro(drill->intro, &drill->figures, keys_from(sheet, 0),
                                           sheet->keys->len, NULL);
}

static void append_paragraph(GString *text, const char *paragraph) {
    g_autofree char *trimmed = paragraph != NULL ? g_strchomp(g_strdup(paragraph)) : NULL;
    if (trimmed != NULL) {
        text_append(text, trimmed, "\n\n", NULL);
    }
}

void sheet_append_label(GString *text, const char *id, const char *points) {
    text_append(text, id, ". ", points != NULL ? "(" : NULL, points, ") ", NULL);
}

/* A blank sheet's cells say "see B1", so that they are not read as labels if it is handed in. */
static void write_grid(FILE *out, const PartGrid *grid, const char *lead) {
    size_t widths[PART_GRID_MOST_COLUMNS + 1] = {0};
    for (int is_measured = 0; is_measured < 2; is_measured++) {
        for (size_t i = 0; i < grid->rows; i++) {
            for (size_t j = 0; j < grid->columns; j++) {
                g_autofree char *safe = text_safe(part_grid_text(grid, i, j), false);
                const bool is_led = i > 0 && j > 0 && safe[0] != '\0';
                g_autofree char *cell = g_strconcat(is_led ? lead : "", safe, NULL);
                const size_t width = text_width(cell, strlen(cell));
                widths[j] = MAX(widths[j], width);
                if (is_measured) {
                    fprintf(out, "| %s%*s %s", cell, (int)(widths[j] - width), "",
                            j + 1 == grid->columns ? "|\n" : "");
                }
            }
        }
    }
    fputc('\n', out);
}

/* `text` is what has not been written yet. */
static void add_heading(FILE *out, GString *text, const Sheet *sheet, const SheetItem *item) {
    if (item->title != NULL) {
        text_append(text, "== ", item->title, " ==\n\n", NULL);
    }
    append_paragraph(text, item->intro);
    if (item->grid != NULL) {
        wrap_print(out, text->str, WIDTH, 0);
        g_string_truncate(text, 0);
        write_grid(out, item->grid, sheet->with_key ? "" : "see ");
    }
    if (item->statement != NULL) {
        sheet_append_label(text, item->problem->id, item->problem_points);
        append_paragraph(text, item->statement);
    }
}

void sheet_write_text(FILE *out, const Sheet *sheet) {
    g_autoptr(GString) text = g_string_new("");
    g_string_printf(text, "%s%s\nStudent: %s\nSheet code: %s\n%s\n", report_title(sheet->drill),
                    sheet->with_key ? ": key" : "",
                    sheet->student[0] != '\0' ? sheet->student : "____________________",
                    sheet->code.text, sheet->with_key ? "" : SHEET_CODE_ADVICE "\n");
    g_autofree char *intro = sheet_intro(sheet);
    append_paragraph(text, intro);
    for (guint i = 0; i < sheet->keys->len; i++) {
        const Key *key = sheet->keys->pdata[i];
        g_auto(SheetItem) item = sheet_item(sheet, i);
        add_heading(out, text, sheet, &item);
        sheet_append_label(text, key->question->id, item.points);
        text_append(text, item.text, "\n", NULL);
        if (sheet->with_key) {
            g_autofree char *solution = wording_solution(key, NULL);
            text_append(text, "Key: ", key->text, "\n", solution, "\n\n", NULL);
        } else {
            text_append(text, key->question->by_hand ? "\n\n\n\n" : "",
                        "\n    ______________________________\n\n", NULL);
        }
    }
    append_paragraph(text, sheet->drill->closing);
    wrap_print(out, text->str, WIDTH, 0);
}

void sheet_begin_csv(FILE *out, G_GNUC_UNUSED const Sheet *first) {
    fputs(SHEET_CSV_HEADER, out);
}

void sheet_write_csv(FILE *out, const Sheet *sheet) {
    for (guint i = 0; i < sheet->keys->len; i++) {
        const Key *key = sheet->keys->pdata[i];
        g_autofree char *wording = wording_question(key, NULL);
        g_autofree char *points = sheet_points(sheet->drill, key->question->points);
        g_autoptr(GString) question = g_string_new(sheet->with_key ? PRINTED_TEXT_KEY_MARK : "");
        text_append(question, points != NULL ? "(" : NULL, points, ") ", NULL);
        g_string_append(question, wording);
        const KeyVariant variant = key_variant(key);
        const char *const cells[] = {sheet->student, sheet->drill->name,
                                     variant.text,   key->question->id,
                                     question->str,  sheet->with_key ? key->text : ""};
        csv_out_row(out, cells, G_N_ELEMENTS(cells));
    }
}
