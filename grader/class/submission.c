#include "grader/class/submission.h"

#include "grader/class/tabs.h"
#include "grader/service/layout.h"
#include "grader/service/list.h"

#include <string.h>

/* How many tables of a file were read, and how many of those held answers rather than marks. */
typedef struct {
    const Course *course;
    const Sender *sender;
    size_t tables;
    size_t submissions;
} Yield;

/* False if the table, which may be NULL, has no header. */
static bool take(Yield *yield, Table *table) {
    const Row *header =
        table != NULL ? table_find_header(table, layout_rate, yield->course->class->drill) : NULL;
    if (header != NULL) {
        yield->tables++;
        yield->submissions += intake_rows(yield->course, table, header, yield->sender);
    }
    return header != NULL;
}

/* In a list, "A1: 14, A2: 7, A3: 26" or "A1, A2, A3 are alike" would pass for a header. */
static bool is_prose(Table *table, const Drill *drill) {
    if (table->prose == NULL || table->prose->len > TABLE_LARGEST_PROSE) {
        return false;
    }
    const Row *header = table_find_header(table, layout_rate, drill);
    if (header == NULL) {
        return true;
    }
    const Columns columns = columns_find(header);
    return columns.known == 0 && list_has_answer(drill, table->prose->str);
}

static void take_prose(Yield *yield, const GString *prose, const char *name) {
    const Class *class = yield->course->class;
    g_autoptr(Table) table = list_read_table(name, prose, class->messages);
    const bool had_header = take(yield, table);
    g_autoptr(Table) list = list_read(name, prose, class->drill, !had_header, class->messages);
    take(yield, list);
}

/* The instructor's own, which may be lying among the submissions with a student's id on it. */
static bool is_a_key(const GString *prose) {
    return prose != NULL && strstr(prose->str, "key\nStudent: ") != NULL &&
           strstr(prose->str, "\nKey: ") != NULL;
}

static char *why_not(const Class *class, const Table *table) {
    if (table->prose == NULL) {
        return g_strdup_printf(
            "no header names a 'question' and an 'answer' column, or a column for each "
            "question of %s; 'floordrill sheet --format csv' writes a blank sheet to fill in",
            class->drill->name);
    }
    if (table->prose->len > TABLE_LARGEST_PROSE) {
        return g_strdup_printf("it has no header, and a list has at most %d MiB",
                               TABLE_LARGEST_PROSE >> 20);
    }
    return g_strdup_printf("no line starts with a question of %s, as in '%s: ...', and no "
                           "header names a 'question' and an 'answer' column",
                           class->drill->name, drill_question(class->drill, 0)->id);
}

bool submission_read_table(const Course *course, Table *table, const char *name,
                           const Sender *sender) {
    Yield yield = {course, sender, 0, 0};
    if (is_a_key(table->prose)) {
        intake_unread(course, sender, (Origin){name, 0}, "this is a key", NULL);
        return true;
    }
    if (table->has_sheets) {
        yield.tables = tabs_read(course, table, sender, &yield.submissions);
    } else if (is_prose(table, course->class->drill)) {
        take_prose(&yield, table->prose, name);
    }
    if (yield.tables == 0 && !take(&yield, table)) {
        g_autofree char *reason = why_not(course->class, table);
        intake_unread(course, sender, (Origin){name, 0}, reason,
                      table->prose != NULL ? table->prose->str : NULL);
        return true;
    }
    return yield.submissions > 0;
}

bool submission_read(const Course *course, const Sender *sender) {
    const InputFile *file = sender->file;
    Messages *messages = course->class->messages;
    const Origin origin = {class_keep(course->class, file->path), 0};
    if (file->refusal != NULL) {
        intake_unread(course, sender, origin, file->refusal, NULL);
        return true;
    }
    messages_catch(messages);
    g_autoptr(Table) table = files_read(file, origin.file, course->encodings, messages);
    if (table == NULL) {
        g_autofree char *cause = messages_caught(messages);
        intake_unread(course, sender, origin, cause, NULL);
        return true;
    }
    messages_release(messages);
    return submission_read_table(course, table, origin.file, sender);
}
