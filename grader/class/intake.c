#include "grader/class/intake.h"

#include "answers/base/text.h"
#include "answers/passage/passage.h"
#include "grader/class/cells.h"
#include "grader/class/clues.h"
#include "grader/class/essay.h"
#include "grader/class/gaps.h"
#include "grader/class/groups.h"
#include "grader/class/repeats.h"

#include <string.h>

enum { MOST_ORPHANS = 100000 };

/* An answer on a row that names no student, held until the whole file has been seen. */
typedef struct {
    const Question *question;
    Answer answer;
    guint unknown; /* a hash of its cell in a column that was not understood; 0 if that is empty */
} Orphan;

typedef struct {
    const Intake *intake;
    Class *class;
    const Sender *sender;
    const Layout *layout;
    Table *table;
    Cells cells;
    GString *name;
    GString *ids;         /* of the row at hand */
    GHashTable *students; /* by those ids, so that each is looked up and remarked on once */
    GArray *orphans;
    Gaps *gaps;
    Student *last;
    Student *author;     /* of the row at hand, if it names one */
    size_t next_index;   /* of the question after the last row's */
    bool only_typed;     /* no service's id stands beside the `student` column */
    bool several;        /* more than one student was named */
    const char *refusal; /* why its rows are read only to learn whose they are; or NULL */
    bool counted;        /* responses have been taken by their numbers */
    bool passed_over;    /* or left out, for a text without an id */
    bool absences;       /* some row was of a student without an attempt */
    const char *names;   /* from a line "Students: s1, s2" above the header; or NULL */
    size_t rows;
} Reader;

Student *intake_student(const Intake *intake, const Identity *identity, const Sender *sender,
                        Origin origin) {
    return intake->student != NULL
               ? identify(intake->class, (Identity){.id = {intake->student}}, &(Sender){0}, origin)
               : identify(intake->class, *identity, sender, origin);
}

static void give(const Reader *reader, Student *student, const Question *question,
                 const Answer *answer) {
    (question->part_count > 0 ? essay_add : repeats_add)(reader->class, student, question, answer);
}

static void hold_unread(const Reader *reader, Student *student, const char *reason) {
    doubts_raise(reader->class, student, DOUBT_UNREAD, (Origin){reader->cells.source->path, 0},
                 "%s", reason);
}

static Identity identity_of(const Reader *reader, const Row *row) {
    return columns_identity(&reader->layout->columns, row, reader->name);
}

/* Text that is equal for rows with the same ids, until the next call; empty if there are none. */
static const char *join_ids(const Reader *reader, const Identity *identity) {
    g_string_truncate(reader->ids, 0);
    for (size_t i = 0; i <= COLUMN_NAME; i++) {
        if (identity->id[i] != NULL) {
            g_string_append_c(reader->ids, (char)(i + 1));
            g_string_append(reader->ids, identity->id[i]);
        }
    }
    return reader->ids->str;
}

/* Notes that a cell which may be an answer was not used. */
static void lose_cell(const Reader *reader, const Row *row, int column) {
    const Identity identity = identity_of(reader, row);
    gaps_add(reader->class, reader->gaps, join_ids(reader, &identity), row_cell(row, column),
             row->origin.line);
}

/* Notes that rows or columns were left out without being read. */
static void lose_unread(const Reader *reader, uint32_t line) {
    gaps_add(reader->class, reader->gaps, GAPS_ANYWHERE, "(not read)", line);
}

static Student *find_student(Reader *reader, const Identity *identity, Origin origin) {
    gpointer known = NULL;
    if (!g_hash_table_lookup_extended(reader->students, join_ids(reader, identity), NULL, &known)) {
        Student *student = intake_student(reader->intake, identity, reader->sender, origin);
        /* A sheet is drawn for the id that stands on it, which the roster may know by another. */
        const char *typed = identity->id[COLUMN_STUDENT];
        if (student != NULL && typed != NULL && reader->layout->columns.at[COLUMN_VARIANT] >= 0 &&
            class_find(reader->class, typed) == student) {
            student->seed_id = class_keep(reader->class, typed);
        }
        if (g_hash_table_size(reader->students) < ROSTER_MOST_STUDENTS) {
            g_hash_table_insert(reader->students, g_strdup(reader->ids->str), student);
        }
        known = student;
    }
    reader->several |= reader->last != NULL && known != reader->last;
    reader->last = known != NULL ? known : reader->last;
    reader->author = known;
    return known;
}

static void leave_out_other_drill(Reader *reader, const Row *row, const char *drill) {
    const Identity identity = identity_of(reader, row);
    doubts_raise(reader->class, find_student(reader, &identity, row->origin), DOUBT_OTHER_DRILL,
                 row->origin, "these answers are for the drill '%s', not '%s'", drill,
                 reader->class->drill->name);
}

static void leave_out_unknown(Reader *reader, const Row *row, const char *id) {
    clues_add_label(reader->class, row->origin.file, id);
    const bool answered = row->count > 1 || strpbrk(row->cells[0], ",;\t") != NULL;
    (answered ? messages_problem : messages_note)(reader->class->messages, row->origin,
                                                  "left out: %s has no question '%s'",
                                                  reader->class->drill->name, id);
    const Identity identity = identity_of(reader, row);
    const char *typed = identity.id[COLUMN_STUDENT];
    if (answered) {
        lose_cell(reader, row, row->count > 1 ? reader->layout->columns.at[COLUMN_ANSWER] : 0);
    }
    if (answered && typed != NULL && class_find(reader->class, typed) != NULL) {
        find_student(reader, &identity, row->origin);
    }
}

/* Whether a row shows enough of its question to tell later if the drill is a copy of its own. */
static bool shows_question(const Columns *columns, const Row *row) {
    return row_cell(row, columns->at[COLUMN_VARIANT])[0] != '\0' ||
           row_cell(row, columns->at[COLUMN_TEXT])[0] != '\0';
}

/* Rows mostly follow the drill's order, which saves a search. */
static const Question *find_question(Reader *reader, const char *id) {
    const GPtrArray *all = reader->class->drill->questions;
    const Question *question = all->pdata[reader->next_index < all->len ? reader->next_index : 0];
    if (!text_is_same(question->id, id)) {
        question = cells_question(&reader->cells, id);
    }
    reader->next_index = question != NULL ? question->index + 1 : 0;
    return question;
}

static void read_long_row(Reader *reader, const Row *row) {
    const Columns *columns = &reader->layout->columns;
    const char *id = row_cell(row, columns->at[COLUMN_QUESTION]);
    const Question *question = find_question(reader, id);
    if (question == NULL && columns->service != &service_plain) {
        question = cells_question(&reader->cells, row_cell(row, columns->at[COLUMN_TEXT]));
    }
    const char *other_drill = cells_other_drill(&reader->cells, row);
    if (other_drill != NULL && (question == NULL || !shows_question(columns, row))) {
        leave_out_other_drill(reader, row, other_drill);
        return;
    }
    if (question == NULL) {
        leave_out_unknown(reader, row, id);
        return;
    }
    Orphan orphan = {question, cells_long_answer(&reader->cells, row, question), 0};
    const char *typed = row_cell(row, columns->at[COLUMN_STUDENT]);
    if (reader->only_typed && reader->last != NULL && text_is_same(typed, reader->last->id)) {
        /* As most rows do, it goes on with the same student. */
        reader->author = reader->last;
        give(reader, reader->last, question, &orphan.answer);
        return;
    }
    const Identity identity = identity_of(reader, row);
    if (identity_count(&identity) == 0) {
        const char *unknown = row_cell(row, columns->unknown);
        orphan.unknown = unknown[0] != '\0' ? g_str_hash(unknown) : 0;
        g_array_append_val(reader->orphans, orphan);
        return;
    }
    Student *student = find_student(reader, &identity, row->origin);
    if (student != NULL) {
        give(reader, student, question, &orphan.answer);
    }
}

/* Whether questions repeat beside other values of an unknown column, as they would if that column
 * named several students. */
static bool hides_students(const Reader *reader) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; reader->last == NULL && reader->layout->columns.at[COLUMN_ATTEMPT] < 0 &&
                      i < reader->orphans->len;
         i++) {
        const Orphan *orphan = &g_array_index(reader->orphans, Orphan, i);
        const guint before =
            GPOINTER_TO_UINT(g_hash_table_lookup(seen, GSIZE_TO_POINTER(orphan->question->index)));
        if (before != 0 && orphan->unknown != 0 && before != orphan->unknown) {
            messages_problem(reader->class->messages, answer_origin(&orphan->answer),
                             "not graded: questions repeat, but no column is headed 'student'; if "
                             "column %d names the students, head it so",
                             reader->layout->columns.unknown + 1);
            return true;
        }
        g_hash_table_insert(seen, GSIZE_TO_POINTER(orphan->question->index),
                            GUINT_TO_POINTER(orphan->unknown));
    }
    return false;
}

/* Rows without a student belong to the file's sender, or to the one student whom it names. */
static void adopt_orphans(Reader *reader) {
    Student *student = reader->last;
    for (guint i = 0; i < reader->orphans->len; i++) {
        const Orphan *orphan = &g_array_index(reader->orphans, Orphan, i);
        const Origin origin = answer_origin(&orphan->answer);
        if (reader->several) {
            messages_problem(reader->class->messages, origin,
                             "left out: this row names no student");
            gaps_add(reader->class, reader->gaps,
                     orphan->question->part_count > 0 ? GAPS_ANYWHERE : orphan->question->id,
                     orphan->answer.text, origin.line);
            continue;
        }
        if (i == 0 && student != NULL) {
            messages_note(
                reader->class->messages, origin,
                "rows that name no student were taken to be by '%s', the only one in the file",
                student->id);
        }
        student = student != NULL ? student : find_student(reader, &(Identity){0}, origin);
        if (student != NULL) {
            give(reader, student, orphan->question, &orphan->answer);
        }
    }
}

/* The "Total" or "Average" that is a row's only id, or else starts it, unless the roster has
 * someone of that name. NULL if there is none. */
static const char *find_summary(const Reader *reader, const Row *row, const Identity *identity) {
    const char *word = row->cells[0];
    for (Column column = COLUMN_STUDENT; column <= COLUMN_NAME; column++) {
        const char *id = identity->id[column];
        word = id != NULL && columns_names_summary(id) ? id : word;
    }
    const bool is_summary =
        identity_count(identity) <= 1 && columns_names_summary(word) &&
        row_cell(row, reader->layout->columns.at[COLUMN_FIRST_NAME])[0] == '\0' &&
        class_find(reader->class, word) == NULL;
    return is_summary ? word : NULL;
}

static Student *wide_student(Reader *reader, const Row *row) {
    const Columns *columns = &reader->layout->columns;
    Identity identity = identity_of(reader, row);
    if (columns_is_filler(columns, &identity)) {
        return NULL;
    }
    if (columns_completion(columns, row) == COMPLETION_NONE) {
        reader->absences = true;
        return NULL;
    }
    const char *summary = find_summary(reader, row, &identity);
    if (summary != NULL) {
        messages_note(reader->class->messages, row->origin,
                      "the row '%s' was taken for a summary, and passed over", summary);
        return NULL;
    }
    const bool sender_will_do = !columns_identify(columns) && reader->cells.spills.rows <= 1;
    if (identity_count(&identity) > 0 || sender_will_do || reader->intake->student != NULL ||
        reader->sender->service != NULL) {
        return find_student(reader, &identity, row->origin);
    }
    g_autofree char *file = g_path_get_basename(row->origin.file);
    g_autofree char *label = g_strdup_printf("%s line %u", file, row->origin.line);
    messages_problem(reader->class->messages, row->origin,
                     "this row names no student, so it was graded as '%s'", label);
    identity.id[COLUMN_STUDENT] = label;
    return find_student(reader, &identity, row->origin);
}

static bool has_named_text(const Reader *reader, const Row *row) {
    const GArray *slots = reader->layout->slots;
    for (guint i = 0; reader->layout->has_texts && i < slots->len; i++) {
        if (cells_question(&reader->cells, row_cell(row, g_array_index(slots, Slot, i).text)) !=
            NULL) {
            return true;
        }
    }
    return false;
}

/* Questions may be shuffled, so a text that starts with an id says which this is. Where some do,
 * one that does not is the teacher's own. NULL if the column answers no question. */
static const Question *slot_question(Reader *reader, const Row *row, const Slot *slot,
                                     bool by_text) {
    Messages *messages = reader->class->messages;
    if (slot->text < 0) {
        /* In a group, the points beside an answer show who drew its version. */
        const bool undrawn = slot->is_twin && row_cell(row, slot->answer)[0] == '\0' &&
                             row_cell(row, slot->answer + 1)[0] == '\0';
        return undrawn ? NULL : slot->question;
    }
    const Question *named =
        by_text ? cells_question(&reader->cells, row_cell(row, slot->text)) : NULL;
    if (named != NULL || (slot->question != NULL && !by_text)) {
        if (named == NULL && !reader->counted) {
            reader->counted = true;
            layout_note_numbers(reader->layout, row->origin, messages);
        }
        return named != NULL ? named : slot->question;
    }
    lose_cell(reader, row, slot->answer);
    if (!reader->passed_over && !passage_text_is_blank(row_cell(row, slot->answer))) {
        reader->passed_over = true;
        messages_problem(
            messages, row->origin,
            "responses like '%s' were left out: the question's text starts with no id of %s",
            reader->cells.header[slot->answer], reader->class->drill->name);
    }
    return NULL;
}

static void read_wide_row(Reader *reader, const Row *row) {
    const GArray *slots = reader->layout->slots;
    const char *other_drill = cells_other_drill(&reader->cells, row);
    if (other_drill != NULL) {
        leave_out_other_drill(reader, row, other_drill);
        return;
    }
    if (reader->rows == 1 && cells_take_units(&reader->cells, row)) {
        return;
    }
    Student *student = wide_student(reader, row);
    if (student == NULL) {
        return;
    }
    const WideRow wide = cells_wide_row(&reader->cells, row);
    const bool by_text = has_named_text(reader, row);
    for (guint i = 0; i < slots->len; i++) {
        const Slot *slot = &g_array_index(slots, Slot, i);
        const Question *question = slot_question(reader, row, slot, by_text);
        if (question != NULL) {
            const Answer answer = cells_wide_answer(&reader->cells, row, &wide, slot, question);
            give(reader, student, question, &answer);
        }
    }
}

static void read_row(Reader *reader, const Row *row) {
    if (row_is_ruling(row)) {
        return;
    }
    if (reader->refusal != NULL) {
        const Identity identity = identity_of(reader, row);
        if (!columns_is_filler(&reader->layout->columns, &identity)) {
            hold_unread(reader, find_student(reader, &identity, row->origin), reader->refusal);
        }
    } else if (row->width < reader->layout->columns.width && row_other_separator(row) != '\0') {
        messages_problem(reader->class->messages, row->origin,
                         "left out: this row has another separator than the header; use one "
                         "throughout the file");
        lose_unread(reader, row->origin.line);
    } else if (spills_swallows_rows(&reader->cells.spills, reader->class->drill, row)) {
        reader->table->take_apart(reader->table);
    } else {
        reader->author = NULL;
        (reader->layout->slots != NULL ? read_wide_row : read_long_row)(reader, row);
        clues_read_row(reader->class, reader->author, row);
    }
}

/* Files that were joined end to end repeat their header, or at least its first cell. */
static bool is_a_header(const Reader *reader, const Row *row) {
    return g_ascii_strcasecmp(row->cells[0], reader->cells.header[0]) == 0 &&
           layout_rate(row, reader->class->drill) > 0;
}

/* A file that was sorted along with its header has rows above it. */
static void check_above(const Reader *reader, const Row *row) {
    const GArray *slots = reader->layout->slots;
    guint numbers = 0;
    for (guint i = 0; slots != NULL && i < slots->len; i++) {
        numbers += g_ascii_isdigit(row_cell(row, g_array_index(slots, Slot, i).answer)[0]);
    }
    const int *at = reader->layout->columns.at;
    const bool is_wide_row = slots != NULL && 2 * numbers > slots->len && row->cells[0][0] != '\0';
    const bool is_long_row =
        slots == NULL && row_cell(row, at[COLUMN_ANSWER])[0] != '\0' &&
        drill_find(reader->class->drill, row_cell(row, at[COLUMN_QUESTION])) != NULL;
    if (is_wide_row || is_long_row) {
        messages_problem(reader->class->messages, row->origin,
                         "left out: this looks like answers, but stands above the header; move the "
                         "header to the top");
        lose_unread(reader, row->origin.line);
    }
}

/* Whether the supposed header is a row of data, as the next row has the same question's text. */
static bool repeats_heading(const Reader *reader, const Row *row) {
    const GArray *slots = reader->layout->slots;
    const int column = slots != NULL && slots->len > 0 ? g_array_index(slots, Slot, 0).answer : -1;
    return column >= 0 && !columns_identify(&reader->layout->columns) &&
           !is_a_header(reader, row) &&
           strcmp(row_cell(row, column), reader->cells.header[column]) == 0;
}

static void find_names(Reader *reader, const Row *row) {
    static const char heading[] = "students:";
    if (g_ascii_strncasecmp(row->cells[0], heading, strlen(heading)) == 0) {
        g_auto(GStrv) cells = row_copy(row);
        g_autofree char *line = g_strjoinv(row->separator == ';' ? "; " : ", ", cells);
        reader->names = class_keep(reader->class, line + strlen(heading));
    }
}

static void survey_row(const Row *row, void *context) {
    Reader *reader = context;
    if (row->origin.line < reader->table->header_line) {
        clues_read_row(reader->class, NULL, row);
        check_above(reader, row);
        find_names(reader, row);
        return;
    }
    if (reader->cells.spills.rows == 0 && repeats_heading(reader, row)) {
        reader->refusal = "the questions stand in the rows, and no heading is known";
    }
    spills_survey(&reader->cells.spills, row);
}

static bool is_this_header(const Reader *reader, const Row *row) {
    size_t same = 0;
    while (same < row->count && reader->cells.header[same] != NULL &&
           g_ascii_strcasecmp(row->cells[same], reader->cells.header[same]) == 0) {
        same++;
    }
    return same == row->count && reader->cells.header[same] == NULL;
}

static void read_rows(Reader *reader) {
    for (const Row *row = NULL; (row = table_next(reader->table)) != NULL;) {
        if (++reader->rows > CLASS_MOST_ANSWERS || reader->orphans->len == MOST_ORPHANS) {
            lose_unread(reader, row->origin.line);
            messages_problem(
                reader->class->messages, row->origin,
                "left out from here on: a file has at most %d rows, and %d that name no student",
                CLASS_MOST_ANSWERS, MOST_ORPHANS);
            return;
        }
        if (!is_a_header(reader, row)) {
            read_row(reader, row);
        } else if (!is_this_header(reader, row)) {
            messages_problem(reader->class->messages, row->origin,
                             "left out from here on: this is another header; put its rows in a "
                             "file of their own");
            lose_unread(reader, row->origin.line);
            return;
        }
    }
}

/* A student who is named in the file, but got no answer from it, is held and not absent. */
static void finish(Reader *reader) {
    const Origin origin = {reader->cells.source->path, 0};
    if (!hides_students(reader)) {
        adopt_orphans(reader);
    }
    if (reader->names != NULL && !reader->several && reader->intake->student == NULL) {
        groups_name(reader->class, reader->last, reader->names, origin);
    }
    if (reader->table->lost_rows) {
        lose_unread(reader, 0);
    }
    gaps_fill(reader->class, reader->gaps, reader->intake->graded, reader->students,
              reader->cells.source);
    const char *cause = reader->rows == 0 ? "there are no rows below the header"
                                          : "no answer of theirs could be taken from this file";
    if (reader->last == NULL && !reader->absences) {
        hold_unread(reader, find_student(reader, &(Identity){0}, origin),
                    reader->refusal != NULL ? reader->refusal : cause);
    }
    g_autoptr(GList) students = g_hash_table_get_values(reader->students);
    for (const GList *link = students; link != NULL; link = link->next) {
        if (link->data != NULL && !class_handed_in(link->data)) {
            hold_unread(reader, link->data, cause);
        }
    }
}

static void read_below(Reader *reader, const Row *header) {
    reader->only_typed = true;
    for (Column column = COLUMN_SERVICE_ID; column <= COLUMN_NUMBER; column++) {
        reader->only_typed &= reader->layout->columns.at[column] < 0;
    }
    if (reader->refusal == NULL &&
        (header->origin.line > 1 || spills_need_survey(&reader->cells.spills, header))) {
        table_survey(reader->table, SPILLS_ROWS_SURVEYED, survey_row, reader);
    }
    read_rows(reader);
    finish(reader);
}

Student *intake_sender(const Intake *intake, const Sender *sender, Origin origin) {
    return intake_student(intake, &(Identity){0}, sender, origin);
}

void intake_unread(const Intake *intake, const Sender *sender, Origin origin, const char *reason,
                   const char *shown) {
    doubts_add(
        intake->class, intake_sender(intake, sender, origin),
        (Doubt){DOUBT_UNREAD, origin, shown, reason, intake->class->messages->for_receipt, NULL});
}

/* For a table of marks. In a student's download it holds their paper; else it is passed over. */
static Yield refuse_marks(const Intake *intake, const Sender *sender, Origin origin) {
    if (sender->service != NULL) {
        intake_unread(intake, sender, origin, "this holds marks, not answers", NULL);
        return YIELD_ANSWERS;
    }
    (sender->file->named ? messages_problem : messages_note)(
        intake->class->messages, origin, "not graded: this holds marks, not answers");
    return YIELD_MARKS;
}

Yield intake_rows(const Intake *intake, Table *table, const Row *header, const Sender *sender) {
    Class *class = intake->class;
    const char *file = header->origin.file;
    clues_read_row(class, NULL, header);
    for (size_t i = 0; i < header->count; i++) {
        clues_add_label(class, file, header->cells[i]);
    }
    g_auto(Layout) layout = {0};
    const size_t problems = class->messages->problems;
    const bool usable = layout_read(header, class->drill, intake->graded, &layout, class->messages);
    if (layout.report) {
        return refuse_marks(intake, sender, (Origin){file, 0});
    }
    g_auto(GStrv) headings = row_copy(header);
    g_autoptr(GString) name = g_string_new("");
    g_autoptr(GString) ids = g_string_new("");
    g_autoptr(GHashTable) students = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GArray) orphans = g_array_new(FALSE, FALSE, sizeof(Orphan));
    g_autoptr(GHashTable) gaps = gaps_new();
    const Source source = {file, DATE_EITHER_ORDER, sender->download.upload};
    const Cells cells = {class,
                         &layout,
                         (const char *const *)headings,
                         class_keep_block(class, &source, sizeof source),
                         intake->decimal_comma,
                         .spills = {.layout = &layout, .header_width = header->width}};
    Reader reader = {
        intake,  class, sender,
        &layout, table, cells,
        name,    ids,   students,
        orphans, gaps,  .refusal = usable ? NULL : "the header of this file cannot be used"};
    if (class->messages->problems > problems) { /* columns were left out */
        lose_unread(&reader, header->origin.line);
    }
    read_below(&reader, header);
    return YIELD_ANSWERS;
}
