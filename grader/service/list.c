#include "grader/service/list.h"

#include "answers/base/text.h"
#include "grader/input/grid.h"

#include <string.h>

#define LETTERS G_CSET_a_2_z G_CSET_A_2_Z
#define EMPHASIS "*_`"

/* What starts an item: "A1: ", "- **A1.** ", "## Question A1". */
typedef struct {
    char id[DRILL_LONGEST_ID + 1];
    const Question *question; /* NULL if the id only looks like one */
    const char *rest;
    bool firm;    /* it has a colon or the like, so it is not just a mention: "A1 was 14 GB" */
    size_t level; /* of a heading; else 0 */
    size_t indent;
} Label;

typedef struct {
    const Drill *drill;
    Grid *grid;
    char *student;
    GHashTable *seen; /* Questions */
    size_t items;
    Label label; /* of the item at hand; its id is empty if there is none */
    size_t line; /* where it starts */
    GString *answer;
    bool after_gap;
    bool in_fence;
} List;

/* Gives each line in turn, without spaces at its end; NULL after the last. */
static char *next_line(const char **at, GString *line) {
    if (**at == '\0') {
        return NULL;
    }
    *at += strncmp(*at, "\uFEFF", strlen("\uFEFF")) == 0 ? strlen("\uFEFF") : 0;
    const size_t length = strcspn(*at, "\r\n");
    g_string_append_len(g_string_truncate(line, 0), *at, (gssize)length);
    *at += length;
    *at += **at == '\r';
    *at += **at == '\n';
    return g_strchomp(line->str);
}

/* Skips any of the `characters`, and spaces of any kind. */
static const char *skip(const char *at, const char *characters) {
    for (size_t step = 1; step > 0; at += step) {
        step = *at != '\0' && strchr(characters, *at) != NULL ? 1 : text_space(at);
    }
    return at;
}

/* The length of whichever of the `words` `at` starts with; 0 for none. */
static size_t word_length(const char *at, const char *const *words) {
    for (; *words != NULL; words++) {
        if (g_ascii_tolower(*at) == **words &&
            g_ascii_strncasecmp(at, *words, strlen(*words)) == 0) {
            return strlen(*words);
        }
    }
    return 0;
}

/* Reads the longest id at `at`, or else letters with one or two digits. Gives what follows. */
static const char *read_id(const Drill *drill, const char *at, Label *label) {
    size_t length = MIN(strspn(at, DRILL_ID_CHARACTERS), DRILL_LONGEST_ID);
    memcpy(label->id, at, length);
    for (label->question = NULL; length > 0; length--) {
        label->id[length] = '\0';
        label->question = g_ascii_isalnum(at[length]) ? NULL : drill_find(drill, label->id);
        if (label->question != NULL) {
            return at + length;
        }
    }
    const size_t letters = strspn(at, LETTERS);
    const size_t digits = strspn(at + letters, G_CSET_DIGITS);
    length = letters + digits + g_ascii_islower(at[letters + digits]);
    if (letters < 1 || letters > 2 || digits < 1 || digits > 2 || g_ascii_isalnum(at[length])) {
        return NULL;
    }
    g_snprintf(label->id, sizeof label->id, "%.*s", (int)length, at);
    return at + length;
}

/* Reads what stands between an id and its answer. False if it cannot. */
static bool read_separator(const char *id_end, Label *label) {
    static const char *const firm[] = {":",  "：", ")", "]", "|",  "->",
                                       "=>", "→",  "–", "—", "- ", NULL};
    const char *closed = id_end + strspn(id_end, EMPHASIS);
    const char *at = skip(closed, "");
    const bool spaced_stop = at[0] == '.' && (at == closed || !g_ascii_isdigit(at[1]));
    const bool tight_dash = at[0] == '-' && at[1] != '>' && (at == closed || at[1] == '\0');
    const size_t length = spaced_stop || tight_dash ? 1 : word_length(at, firm);
    label->firm = length > 0 || *at == '\0' || closed > id_end;
    /* Where ids are numbers, "2 * 7", "2 - 1" and "2.5" are working. */
    if (g_ascii_isdigit(label->id[0]) &&
        (length == 0 || strchr(".):", *at) == NULL || g_ascii_isdigit(at[1]))) {
        return *at == '\0' && label->level > 0;
    }
    const char *after = at + length + (length == 0 && *at == '=');
    after += length > 0 && (*after == ':' || (*at == ')' && *after == '.'));
    /* The stars close the label's emphasis in "**A1:** 14", and open the answer's in
     * "A1:**14**". */
    const char *after_stars = after + strspn(after, EMPHASIS);
    const bool stars_close = text_space(after_stars) > 0 || *after_stars == '\0';
    label->rest = skip(stars_close ? after_stars : after, "");
    return label->firm || after > id_end;
}

static bool read_label_at(const Drill *drill, const char *at, Label *label) {
    static const char *const nouns[] = {"question ", "answer to ", "answer ", "problem ",
                                        "exercise ", "task ",      "q ",      NULL};
    at = skip(at + word_length(at, nouns), EMPHASIS "([");
    const char *end = read_id(drill, at, label);
    return end != NULL && read_separator(end, label);
}

static bool read_label(const Drill *drill, const char *line, Label *label) {
    static const char *const bullets[] = {"•", "·", "[ ]", "[x]", NULL};
    const char *at = skip(line, "");
    *label = (Label){.level = strspn(at, "#"), .indent = (size_t)(at - line)};
    at = skip(at, "#>|+-" EMPHASIS);
    at = skip(at + word_length(at, bullets), EMPHASIS);
    const size_t digits = strspn(at, G_CSET_DIGITS);
    const bool numbered = digits > 0 && (at[digits] == '.' || at[digits] == ')');
    const char *after_number = numbered ? skip(at + digits + 1, EMPHASIS) : NULL; /* "1. A1: 14" */
    if (numbered && !g_ascii_isdigit(*after_number) && read_label_at(drill, after_number, label) &&
        label->question != NULL) {
        return true;
    }
    return read_label_at(drill, at, label);
}

bool list_has_answer(const Drill *drill, const char *text) {
    g_autoptr(GString) buffer = g_string_new("");
    Label label;
    for (const char *line = NULL; (line = next_line(&text, buffer)) != NULL;) {
        if (read_label(drill, line, &label) && label.question != NULL && label.rest != NULL &&
            g_ascii_isdigit(label.rest[0])) {
            return true;
        }
    }
    return false;
}

/* Whether a label starts a new item. It may instead be a line of working, which cites another
 * answer or names a card: "A1 = 14 GB", "L4: 300 GB/s". */
static bool starts_item(const List *list, const Label *label) {
    const Label *open = &list->label;
    if (label->question == NULL) {
        const size_t letters = strspn(label->id, LETTERS);
        return label->firm && label->indent <= open->indent &&
               letters == strspn(open->id, LETTERS) &&
               g_ascii_strncasecmp(label->id, open->id, letters) == 0;
    }
    const bool seen = g_hash_table_contains(list->seen, label->question);
    if (open->question == NULL || (!seen && label->question->index > open->question->index)) {
        return true;
    }
    const bool awaited = list->answer->len == 0 && !list->after_gap;
    const bool stands_out = seen ? label->firm && label->level == open->level
                                 : label->firm || !open->firm || list->after_gap;
    return stands_out && label->indent <= open->indent && (!awaited || label->level > 0);
}

static void put_row(List *list, size_t line, const char *const *cells) {
    enum { CELLS = 3 };
    grid_start_row(list->grid, line);
    for (size_t i = 0; i < CELLS; i++) {
        grid_put(list->grid, i, 1, cells[i] != NULL ? cells[i] : "", CELL_TEXT);
    }
}

static void close_item(List *list) {
    if (list->label.id[0] != '\0') {
        put_row(list, list->line,
                (const char *const[]){list->student, list->label.id, list->answer->str});
        list->items += list->label.question != NULL;
    }
    list->label = (Label){.question = NULL};
    g_string_truncate(list->answer, 0);
}

/* Adds a line of an answer, without the rule that it was typed on or a table's last bar. */
static void add_text(List *list, const char *start, const char *end) {
    start += strncmp(start, "___", 3) == 0 ? strspn(start, "_") : 0;
    while (end > start && (end[-1] == '|' || end[-1] == ' ')) {
        end--;
    }
    if (start < end) {
        g_string_append(list->answer, list->answer->len > 0 ? "\n" : "");
        g_string_append_len(list->answer, start, end - start);
    }
}

/* The comma in "14 GB, A2: 7 GB", where A2 is still to be answered; or NULL. */
static const char *find_next_on_line(const List *list, const char *text, Label *next) {
    for (const char *at = strpbrk(text, ",;"); at != NULL; at = strpbrk(at + 1, ",;")) {
        *next = list->label;
        if (read_label_at(list->drill, skip(at + 1, ""), next) && next->question != NULL &&
            next->firm && !g_ascii_isdigit(next->id[0]) && next->rest[0] != '\0' &&
            !g_hash_table_contains(list->seen, next->question)) {
            return at;
        }
    }
    return NULL;
}

static void open_items(List *list, Label label, size_t line) {
    for (const char *comma = ""; comma != NULL;) {
        close_item(list);
        list->label = label;
        list->line = line;
        g_hash_table_add(list->seen, (gpointer)(uintptr_t)label.question);
        const char *rest = label.rest != NULL ? label.rest : "";
        comma = find_next_on_line(list, rest, &label);
        add_text(list, rest, comma != NULL ? comma : rest + strlen(rest));
    }
}

/* True for "# Part B", "== Ceilings ==" or "Part B: ceilings", but not for "### Working" under
 * "## A1", nor for "# of params = 7e9". */
static bool starts_section(const List *list, const char *line) {
    const size_t level = list->in_fence ? 0 : strspn(line, "#");
    const bool means_number = g_ascii_strncasecmp(line, "# of ", strlen("# of ")) == 0;
    if (level > 0 && line[level] == ' ' && !means_number) {
        return list->label.level > 0 ? level <= list->label.level : list->answer->len > 0;
    }
    const char *word = skip(line, EMPHASIS);
    const char *name =
        g_ascii_strncasecmp(word, "part ", strlen("part ")) == 0 ? word + strlen("part ") : "";
    return (g_ascii_isupper(name[0]) && !g_ascii_isalpha(name[1])) ||
           (g_str_has_prefix(line, "== ") && g_str_has_suffix(line, " =="));
}

/* "Student: s1" above the items, as on a sheet. */
static void read_student(List *list, const char *line) {
    const char *at = skip(line, "#-" EMPHASIS);
    if (g_hash_table_size(list->seen) == 0 && list->student == NULL &&
        g_ascii_strncasecmp(at, "student:", strlen("student:")) == 0) {
        list->student = g_strdup(skip(at + strlen("student:"), EMPHASIS));
        for (size_t i = strlen(list->student);
             i > 0 && strchr(EMPHASIS, list->student[i - 1]) != NULL;) {
            list->student[--i] = '\0';
        }
    }
}

static void read_line(List *list, const char *line, size_t number) {
    const char *text = skip(line, "");
    Label label;
    const bool is_fence =
        strncmp(text, "```", 3) == 0 && strchr(text + strspn(text, "`"), '`') == NULL;
    /* An empty line or a rule. A lone "-" is an answer. */
    const bool is_gap = *skip(text, "-=_*|:") == '\0' && strlen(text) != 1;
    if (is_fence) {
        list->in_fence = !list->in_fence;
    } else if (is_gap) {
        list->after_gap = true;
        return;
    } else if (read_label(list->drill, line, &label) && starts_item(list, &label)) {
        open_items(list, label, number);
    } else if (starts_section(list, text)) {
        close_item(list);
        read_student(list, text);
    } else if (list->label.id[0] != '\0') {
        add_text(list, text, text + strlen(text));
    } else {
        read_student(list, text);
    }
    list->after_gap = false;
}

/* A table's cell has "<br>" between its lines. */
static char **split_at_breaks(const char *text) {
    return g_strsplit(text, "<br>", -1);
}

static Table *finish(Grid *grid, const char *name, bool any, Messages *messages) {
    g_autoptr(GError) error = NULL;
    Table *table = grid_finish(grid, messages, &error);
    if (table == NULL) {
        messages_problem(messages, (Origin){name, 0}, "%s", error->message);
    } else if (!any) {
        g_clear_pointer(&table, table_free);
    }
    return table;
}

Table *list_read(const char *name, const GString *text, const Drill *drill, bool tables_too,
                 Messages *messages) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) answer = g_string_new("");
    g_autoptr(GString) buffer = g_string_new("");
    List list = {.drill = drill, .grid = grid_new(name), .seen = seen, .answer = answer};
    put_row(&list, 1, (const char *const[]){"student", "question", "answer"});
    const char *at = text->str;
    size_t number = 0;
    for (const char *line = NULL; (line = next_line(&at, buffer)) != NULL;) {
        number++;
        if (strchr(line, '|') == NULL) {
            read_line(&list, line, number);
        } else if (tables_too) {
            g_auto(GStrv) lines = split_at_breaks(line);
            for (char **each = lines; *each != NULL; each++) {
                read_line(&list, g_strchomp(*each), number);
            }
        }
    }
    close_item(&list);
    g_free(list.student);
    Table *table = finish(list.grid, name, list.items > 0, messages);
    if (table != NULL) {
        table->is_list = true;
    }
    return table;
}

/* A cell without the emphasis around it, and with a line for each "<br>". */
static void put_cell(Grid *grid, size_t column, const GString *cell) {
    g_auto(GStrv) lines = split_at_breaks(cell->str);
    g_autofree char *joined = g_strstrip(g_strjoinv("\n", lines));
    char *start = joined;
    for (size_t length = strlen(joined);
         length > 2 && strchr(EMPHASIS, start[0]) != NULL && start[length - 1] == start[0];
         length -= 2) {
        start[length - 1] = '\0';
        start++;
    }
    grid_put(grid, column, 1, start, CELL_TEXT);
}

static void put_cells(Grid *grid, const char *line) {
    g_autoptr(GString) cell = g_string_new("");
    size_t column = 0;
    for (const char *at = line + (*line == '|'); *at != '\0'; at++) {
        if (*at == '|') {
            put_cell(grid, column++, cell);
            g_string_truncate(cell, 0);
        } else {
            at += at[0] == '\\' && at[1] == '|';
            g_string_append_c(cell, *at);
        }
    }
    put_cell(grid, column, cell);
}

Table *list_read_table(const char *name, const GString *text, Messages *messages) {
    g_autoptr(GString) buffer = g_string_new("");
    Grid *grid = grid_new(name);
    const char *at = text->str;
    size_t number = 0;
    bool any = false;
    for (const char *line = NULL; (line = next_line(&at, buffer)) != NULL;) {
        number++;
        if (strchr(line, '|') != NULL && *skip(line, "|:-+=") != '\0') {
            grid_start_row(grid, number);
            put_cells(grid, skip(line, ""));
            any = true;
        }
    }
    return finish(grid, name, any, messages);
}
