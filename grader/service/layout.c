#include "grader/service/layout.h"

#include "answers/base/lent.h"

#include <string.h>

/* True for what follows the A1 of "A1." or "A1 2 GB", but not of "A12" or "A1.2". */
static bool ends_an_id(const char *rest) {
    return rest[0] == '\0' || rest[0] == ' ' ||
           (!g_ascii_isalnum(rest[0]) && !g_ascii_isdigit(rest[1]));
}

/* The part that follows a problem's id as in "2 (b)", "2.b" or "2 b)"; else the problem itself. */
static const Question *part_after(const Drill *drill, const Question *problem, const char *rest) {
    rest += strspn(rest, " .-_(");
    for (size_t i = 0; i < problem->part_count; i++) {
        const Question *part = drill_question(drill, problem->index + i);
        const size_t length = strlen(part->label);
        if (g_ascii_strncasecmp(rest, part->label, length) == 0 &&
            (strchr("):", rest[length]) != NULL ||
             (rest[length] == '.' && ends_an_id(rest + length)))) {
            return part;
        }
    }
    return problem;
}

const Question *layout_question(const Drill *drill, const char *text) {
    const Question *question = drill_find(drill, text);
    if (question != NULL) {
        return question;
    }
    text += strspn(text, " \t\r\n");
    text += *text == '(' || *text == '[';
    char id[DRILL_LONGEST_ID + 1];
    size_t length = MIN(strspn(text, DRILL_ID_CHARACTERS), DRILL_LONGEST_ID);
    memcpy(id, text, length);
    for (; question == NULL && length > 0; length--) { /* the longest id first */
        id[length] = '\0';
        if (ends_an_id(text + length)) {
            const Question *problem = drill_find_problem(drill, id);
            question =
                problem != NULL ? part_after(drill, problem, text + length) : drill_find(drill, id);
        }
    }
    return question;
}

/* A column such as "Response 3" or "Response A1". */
typedef struct {
    const char *label;     /* "3" or "A1"; NULL for any other kind of column */
    size_t number;         /* 0 unless the label is a number */
    const Question *named; /* by the label; or NULL */
    int text;              /* the column with the question's text, or -1 */
} Response;

static const char *label_after(const char *cell, const char *word) {
    return g_ascii_strncasecmp(cell, word, strlen(word)) == 0 ? cell + strlen(word) : NULL;
}

/* The header's columns, counted from 1, by their headings in lower case; 0 for one that repeats. */
static GHashTable *index_headings(const Row *header) {
    GHashTable *columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < header->count; i++) {
        char *heading = g_ascii_strdown(header->cells[i], -1);
        g_hash_table_insert(columns, heading,
                            GSIZE_TO_POINTER(g_hash_table_contains(columns, heading) ? 0 : i + 1));
    }
    return columns;
}

/* "Question 3" stands just before "Response 3", unless the columns were moved. It is then sought in
 * `headings`, if that is not NULL. */
static int find_text(const Row *header, size_t column, const char *word, const char *label,
                     GHashTable *headings) {
    if (g_strcmp0(label_after(row_cell(header, (int)column - 1), word), label) == 0) {
        return (int)column - 1;
    }
    g_autofree char *lower = g_ascii_strdown(label, -1);
    g_autofree char *heading = g_strconcat(word, lower, NULL);
    return headings != NULL ? GPOINTER_TO_INT(g_hash_table_lookup(headings, heading)) - 1 : -1;
}

static Response response_at(const Row *header, size_t column, const Service *service,
                            const Drill *drill, GHashTable *headings) {
    for (const Numbering *each = service->numberings; each != NULL && each->answer != NULL;
         each++) {
        const char *label = label_after(header->cells[column], each->answer);
        if (label == NULL) {
            continue;
        }
        guint64 number = 0;
        g_ascii_string_to_unsigned(label, 10, 1, DRILL_MOST_QUESTIONS, &number, NULL);
        const Response response = {.label = label,
                                   .number = number,
                                   .named = number == 0 ? drill_find(drill, label) : NULL,
                                   .text = find_text(header, column, each->text, label, headings)};
        /* "Response time" answers nothing. */
        if (response.named != NULL || response.text >= 0 || strpbrk(label, G_CSET_DIGITS) != NULL) {
            return response;
        }
    }
    return (Response){.text = -1};
}

bool layout_heads_units(const char *cell) {
    const char *second = cell + strcspn(cell, " _");
    const char *word = *second != '\0' ? second + strspn(second, " _([") : cell;
    if (g_ascii_strncasecmp(word, "unit", strlen("unit")) != 0) {
        return false;
    }
    word += strlen("unit");
    return word[strspn(word, "sS)]")] == '\0';
}

static const Question *headed_question(const Drill *drill, const Columns *columns,
                                       const char *cell) {
    const Service *service = columns->service;
    const Question *question = layout_question(
        drill, service->question_text != NULL ? service->question_text(cell) : cell);
    return question != NULL && !columns_sets_aside(columns, cell) ? question : NULL;
}

/* A long file has a row for each answer, and a wide one a column for each question. */
static bool is_long(const Columns *columns) {
    return columns->at[COLUMN_QUESTION] >= 0 && columns->at[COLUMN_ANSWER] >= 0;
}

static bool is_gradebook(const Columns *columns) {
    return columns->at[COLUMN_SERVICE_ID] >= 0 && columns->at[COLUMN_LOGIN] >= 0 &&
           columns->at[COLUMN_SECTION] >= 0;
}

/* True for a cell that no header would have: an email address, or a number just after a question.
 * A service's header may have such a number, for the question's points. */
static bool is_data(const Columns *columns, const char *cell, bool after_question) {
    const bool address = strchr(cell, '@') != NULL && strchr(cell, ' ') == NULL;
    return address ||
           (after_question && g_ascii_isdigit(cell[0]) && columns->service == &service_plain);
}

size_t layout_rate(const Row *row, const void *drill) {
    enum { FEWEST_WITHOUT_IDS = 3 }; /* questions, in a header that names no student */
    if (row->count < 2) {            /* as most lines of a write-up are */
        return 0;
    }
    const Columns columns = columns_find(row);
    if (is_long(&columns) || is_gradebook(&columns)) {
        return columns.known;
    }
    size_t questions = 0;
    bool after_question = false;
    for (size_t i = 0; i < row->count; i++) {
        const char *cell = row->cells[i];
        const bool asks = headed_question(drill, &columns, cell) != NULL ||
                          response_at(row, i, columns.service, drill, NULL).label != NULL;
        if (!asks && is_data(&columns, cell, after_question)) {
            return 0;
        }
        questions += asks;
        after_question = asks;
    }
    const size_t fewest = columns_identify(&columns) ? 1 : FEWEST_WITHOUT_IDS;
    return questions >= fewest ? columns.known + questions : 0;
}

static bool looks_like_an_id(const char *cell) {
    const size_t letters = strspn(cell, G_CSET_a_2_z G_CSET_A_2_Z);
    return letters >= 1 && letters <= 2 && g_ascii_isdigit(cell[letters]) &&
           !g_str_has_suffix(cell, "]");
}

void layout_note_numbers(const Layout *layout, Origin origin, Messages *messages) {
    if (layout->responses < layout->numbered) {
        messages_note(messages, origin,
                      "there are %zu responses for %zu questions, so they were taken as the first "
                      "ones; if the quiz left parts out, name the rest with --part",
                      layout->responses, layout->numbered);
    }
}

/* What the numbers of so many responses count. In a quiz of ours a problem is one question, but in
 * the teacher's own each part may be. */
static GPtrArray *numbered_among(const Drill *drill, const GPtrArray *graded, size_t responses) {
    g_autoptr(GPtrArray) of_graded = drill_gather(graded);
    g_autoptr(GPtrArray) of_all = drill_gather(drill->questions);
    if (responses <= of_graded->len) {
        return g_steal_pointer(&of_graded);
    }
    if (responses != graded->len && responses <= of_all->len) {
        return g_steal_pointer(&of_all);
    }
    return g_ptr_array_ref(responses <= graded->len ? lent(graded) : drill->questions);
}

/* Adds a slot for each column like "Response 3". That answers the third question graded, or the
 * drill's third if there are more responses than questions graded. If some label is like "2a", the
 * numbers cannot be trusted and the questions' texts must decide. False, with a problem, if those
 * are missing. */
static bool add_responses(const Row *header, const Drill *drill, const GPtrArray *graded,
                          Layout *layout, Messages *messages) {
    const Service *service = layout->columns.service;
    g_autoptr(GHashTable) headings = index_headings(header);
    const char *odd = NULL;
    for (size_t i = 0; i < header->count; i++) {
        const Response response = response_at(header, i, service, drill, headings);
        layout->responses += response.label != NULL;
        layout->has_texts |= response.text >= 0;
        if (response.label != NULL && response.number == 0 && response.named == NULL) {
            odd = header->cells[i];
        }
    }
    if (odd != NULL && !layout->has_texts) {
        messages_problem(messages, header->origin,
                         "not graded: nothing says which question '%s' answers; download the "
                         "responses with the question text",
                         odd);
        return false;
    }
    g_autoptr(GPtrArray) questions = numbered_among(drill, graded, layout->responses);
    for (size_t i = 0; i < header->count; i++) {
        const Response response = response_at(header, i, service, drill, headings);
        Slot slot = {.question = response.named, .answer = (int)i, .text = response.text};
        if (response.number > 0 && response.number <= questions->len && odd == NULL) {
            slot.question = questions->pdata[response.number - 1];
            layout->numbered = questions->len;
        }
        if (slot.question != NULL || response.text >= 0) {
            g_array_append_val(layout->slots, slot);
        } else if (response.label != NULL) {
            messages_problem(messages, header->origin,
                             "'%s' was left out: there are only %u questions", header->cells[i],
                             questions->len);
        }
    }
    if (!layout->has_texts) {
        layout_note_numbers(layout, header->origin, messages);
    }
    return true;
}

/* Adds a slot for `column`, unless an earlier one answers the question. `taken` holds each
 * question's column, counted from 1. False, with a problem, if either column could be meant. */
static bool add_slot(const Row *header, size_t column, const Drill *drill, const Question *question,
                     size_t *taken, Layout *layout, Messages *messages) {
    const char *cell = header->cells[column];
    const size_t other = taken[question->index];
    if (other == 0 || layout->columns.service->has_groups) {
        const Slot slot = {
            .question = question, .answer = (int)column, .text = -1, .is_twin = other != 0};
        g_array_append_val(layout->slots, slot);
        taken[question->index] = column + 1;
        return true;
    }
    if (drill_find(drill, cell) == NULL && drill_find(drill, header->cells[other - 1]) != NULL) {
        messages_note(messages, header->origin,
                      "the column '%s' was passed over, since another is headed just %s", cell,
                      question->id);
        return true;
    }
    messages_problem(messages, header->origin,
                     "not graded: columns %zu and %zu both seem to answer %s; rename or remove one",
                     other, column + 1, question->id);
    return false;
}

/* Adds a slot for each column whose heading starts with a question's id. */
static bool add_headed(const Row *header, const Drill *drill, Layout *layout, Messages *messages) {
    g_autofree size_t *taken = g_new0(size_t, drill->questions->len);
    /* A column headed by the bare id comes before one like "A1 notes". */
    for (int bare = 1; bare >= 0; bare--) {
        for (size_t i = 0; i < header->count; i++) {
            const char *cell = header->cells[i];
            const Question *question = headed_question(drill, &layout->columns, cell);
            if (question == NULL && bare && looks_like_an_id(cell)) {
                messages_problem(messages, header->origin,
                                 "the column '%s' was left out: %s has no such question", cell,
                                 drill->name);
            }
            const bool is_its_turn = question != NULL &&
                                     (drill_find(drill, cell) != NULL) == bare &&
                                     (bare || !layout_heads_units(cell));
            if (is_its_turn && !add_slot(header, i, drill, question, taken, layout, messages)) {
                return false;
            }
        }
    }
    return true;
}

/* Whether a column's heading is merged over the next column too. */
static bool spans(const Row *header, int column) {
    return row_is_covered(header, column + 1) && row_cell(header, column + 1)[0] == '\0';
}

/* A slot's units are in the column that is headed like "A1 unit", or else in the next if that is
 * headed "unit". */
static void find_units(const Row *header, const Drill *drill, const Layout *layout) {
    g_autofree int *own = g_new0(int, drill->questions->len); /* columns, counted from 1 */
    for (size_t i = 0; i < header->count; i++) {
        const Question *question =
            layout_heads_units(header->cells[i]) ? layout_question(drill, header->cells[i]) : NULL;
        if (question != NULL && drill_find(drill, header->cells[i]) == NULL) {
            own[question->index] = (int)i + 1;
        }
    }
    for (guint i = 0; i < layout->slots->len; i++) {
        Slot *slot = &g_array_index(layout->slots, Slot, i);
        const char *next = row_cell(header, slot->answer + 1);
        slot->unit = slot->question != NULL ? own[slot->question->index] - 1 : -1;
        if (slot->unit < 0 && layout_heads_units(next) && layout_question(drill, next) == NULL) {
            slot->unit = slot->answer + 1;
        }
    }
}

/* Says which questions have no column. A part that has none at all is left out here: it is reported
 * later, as one that nobody answered. */
static void note_missing_columns(const Row *header, const Drill *drill, const GPtrArray *graded,
                                 const Layout *layout, Messages *messages) {
    g_autofree bool *present = g_new0(bool, drill->questions->len);
    g_autoptr(GHashTable) parts = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) missing = g_string_new("");
    for (guint i = 0; i < layout->slots->len; i++) {
        const Question *question = g_array_index(layout->slots, Slot, i).question;
        memset(&present[question->index], true, MAX(question->part_count, 1));
        g_hash_table_add(parts, lent(question->part));
    }
    for (guint i = 0; i < graded->len; i++) {
        const Question *question = graded->pdata[i];
        if (!present[question->index] && g_hash_table_contains(parts, question->part)) {
            g_string_append_printf(missing, " %s", question->id);
        }
    }
    if (missing->len > 0) {
        messages_note(messages, header->origin,
                      "no heading starts with these ids, so they count as blank:%s", missing->str);
    }
}

static bool is_report(const Columns *columns) {
    const int *at = columns->at;
    const bool has_marks = at[COLUMN_REPORT_SIGN] >= 0 && at[COLUMN_SCORE] >= 0;
    const bool has_overrides = at[COLUMN_MEANS] >= 0 && at[COLUMN_STUDENT] >= 0 && is_long(columns);
    return has_marks || has_overrides || (is_gradebook(columns) && !is_long(columns));
}

bool layout_read(const Row *header, const Drill *drill, const GPtrArray *graded, Layout *layout,
                 Messages *messages) {
    *layout = (Layout){.columns = columns_find(header)};
    const Columns *columns = &layout->columns;
    layout->report = is_report(columns);
    if (layout->report) {
        return true;
    }
    if (columns->repeated != NULL) {
        messages_problem(messages, header->origin,
                         "not graded: there are two '%s' columns; rename or remove one",
                         columns->repeated);
        return false;
    }
    if (is_long(columns)) {
        const int column = layout->last_answer = columns->at[COLUMN_ANSWER];
        layout->only_slot = (Slot){
            .answer = column, .spans = spans(header, column), .unit = columns->at[COLUMN_UNIT]};
        if (columns->at[COLUMN_ID] >= 0 && columns->at[COLUMN_STUDENT] < 0 &&
            columns->at[COLUMN_SERVICE_ID] < 0) {
            messages_note(messages, header->origin,
                          "the column 'id' may number the rows, so it was passed over; if it names "
                          "the students, head it 'student'");
        }
        return true;
    }
    layout->slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    const bool ok = add_responses(header, drill, graded, layout, messages) &&
                    (layout->slots->len > 0 || add_headed(header, drill, layout, messages));
    find_units(header, drill, layout);
    for (guint i = 0; i < layout->slots->len; i++) {
        Slot *slot = &g_array_index(layout->slots, Slot, i);
        slot->spans = spans(header, slot->answer);
        layout->last_answer = MAX(layout->last_answer, slot->answer);
    }
    const char *next = row_cell(header, layout->last_answer + 1);
    layout->asks_on = strpbrk(next, G_CSET_DIGITS) != NULL;
    if (ok && !layout->has_texts) {
        note_missing_columns(header, drill, graded, layout, messages);
    }
    return ok;
}

void layout_clear(Layout *layout) {
    g_clear_pointer(&layout->slots, g_array_unref);
}
