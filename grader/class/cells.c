#include "grader/class/cells.h"

#include "answers/base/file.h"
#include "answers/base/text.h"
#include "answers/passage/passage.h"
#include "grader/class/outer_unit.h"
#include "grader/input/html_in.h"
#include "grader/service/tag.h"

#include <string.h>

static int32_t attempt_number(const Cells *cells, const Row *row) {
    const char *cell = row_cell(row, cells->layout->columns.at[COLUMN_ATTEMPT]);
    if (cell[0] == '\0') {
        return -1;
    }
    char *end = NULL;
    const double number = g_ascii_strtod(cell, &end);
    return end != cell && number >= 0 && number < INT32_MAX ? (int32_t)number : -1;
}

static Timestamp attempt_time(const Cells *cells, const Row *row) {
    const char *date = row_cell(row, cells->layout->columns.at[COLUMN_DATE]);
    const char *time = row_cell(row, cells->layout->columns.at[COLUMN_TIME]);
    if (date[0] == '\0' && time[0] == '\0') {
        return (Timestamp){.kind = TIMESTAMP_NONE};
    }
    const bool apart = strchr(date, ':') == NULL && strchr(time, ':') != NULL;
    g_autofree char *joined = apart ? g_strconcat(date, " ", time, NULL) : NULL;
    const char *alone = date[0] != '\0' ? date : time;
    const Timestamp stamp = timestamp_read(apart ? joined : alone);
    if (stamp.kind == TIMESTAMP_READ) {
        cells->source->date_orders &= stamp.orders;
    }
    return stamp;
}

static bool same_attempt(const Attempt *a, const Attempt *b) {
    return a->number == b->number && a->completion == b->completion && a->garbled == b->garbled &&
           a->time.kind == b->time.kind && a->time.orders == b->time.orders &&
           memcmp(a->time.seconds, b->time.seconds, sizeof a->time.seconds) == 0;
}

static bool has_garbled_id(const Cells *cells, const Row *row) {
    if (!row->garbled) {
        return false;
    }
    g_autoptr(GString) buffer = g_string_new("");
    const Identity identity = columns_identity(&cells->layout->columns, row, buffer);
    bool any = false;
    for (Column column = COLUMN_STUDENT; column <= COLUMN_NAME; column++) {
        any |= identity.id[column] != NULL && row_is_garbled(row, identity.id[column]);
    }
    return any;
}

/* Such as "second", which may or may not come after attempt 1. */
static bool has_odd_attempt(const Cells *cells, const Row *row) {
    const char *cell = row_cell(row, cells->layout->columns.at[COLUMN_ATTEMPT]);
    return attempt_number(cells, row) < 0 && cell[strspn(cell, "- ")] != '\0';
}

static void read_attempt(Cells *cells, const Row *row) {
    const Attempt attempt = {.source = cells->source,
                             .time = attempt_time(cells, row),
                             .number = attempt_number(cells, row),
                             .completion = columns_completion(&cells->layout->columns, row),
                             .garbled = has_garbled_id(cells, row) || has_odd_attempt(cells, row)};
    if (cells->attempt == NULL || !same_attempt(cells->attempt, &attempt)) {
        cells->attempt = class_keep_block(cells->class, &attempt, sizeof attempt);
    }
}

/* The answer of a row, without its text. */
static Answer describe(Cells *cells, const Row *row) {
    const int *at = cells->layout->columns.at;
    const bool may_differ = at[COLUMN_ATTEMPT] >= 0 || at[COLUMN_STATE] >= 0 ||
                            at[COLUMN_DATE] >= 0 || at[COLUMN_TIME] >= 0 || row->garbled;
    if (may_differ || cells->attempt == NULL) {
        read_attempt(cells, row);
    }
    return (Answer){.attempt = cells->attempt,
                    .line = row->origin.line,
                    .trouble = row->broken ? TROUBLE_QUOTE : TROUBLE_NONE};
}

/* A cell without its service's markup; NULL if it has none. See Service. */
static char *unescape(const Cells *cells, const char *cell, bool *doubtful) {
    const Service *service = cells->layout->columns.service;
    char *plain = service->has_html ? html_in_cell(cell) : NULL;
    return plain == NULL && service->unescape != NULL ? service->unescape(cell, doubtful) : plain;
}

static void set_text(const Cells *cells, const Row *row, const Question *question, const char *cell,
                     Answer *answer) {
    bool doubtful = false;
    g_autofree char *typed = unescape(cells, cell, &doubtful);
    const char *text = typed != NULL ? typed : cell;
    if (doubtful && answer->trouble == TROUBLE_NONE) {
        answer->trouble = TROUBLE_EXPORT;
    }
    if (row->garbled && answer->trouble == TROUBLE_NONE && row_is_garbled(row, text)) {
        answer->trouble = TROUBLE_ENCODING;
    }
    answer->text = class_keep_answer(cells->class, question, text);
}

/* In CSV an error is only text: "#N/A", "#DIV/0!", "#NAME?", "Err:502". */
static bool is_error(const char *cell) {
    if (cell[0] != '#') {
        return cell[0] == 'E' && g_str_has_prefix(cell, "Err:");
    }
    const char *end = cell + 1 + strspn(cell + 1, G_CSET_A_2_Z "/0");
    return g_str_has_prefix(cell, "#N/") || (end > cell + 1 && (*end == '!' || *end == '?'));
}

/* What was typed to make a cell, or NULL if that is the cell's own text. If a spreadsheet has made
 * something else of it, such as a date, the answer gets that trouble. */
static char *retype(const Cells *cells, const Row *row, int column, Answer *answer) {
    static const Trouble troubles[] = {[CELL_DATE] = TROUBLE_DATE,
                                       [CELL_UNCOMPUTED] = TROUBLE_UNCOMPUTED,
                                       [CELL_ERROR] = TROUBLE_ERROR,
                                       [CELL_UNSURE] = TROUBLE_FORMAT};
    const CellKind kind = is_error(row_cell(row, column)) ? CELL_ERROR : row_kind(row, column);
    if (troubles[kind] != TROUBLE_NONE) {
        answer->trouble = (uint8_t)troubles[kind];
    }
    if (kind == CELL_NUMBER && cells->decimal_comma) {
        return g_strdelimit(g_strdup(row_cell(row, column)), ".", ',');
    }
    const Columns *columns = &cells->layout->columns;
    const char *match = row_cell(row, columns->at[COLUMN_MATCH]);
    bool doubtful = false;
    char *chosen =
        match[0] != '\0' ? columns->service->choose(row_cell(row, column), match, &doubtful) : NULL;
    if (doubtful) {
        answer->trouble = TROUBLE_EXPORT;
    }
    return chosen;
}

const Question *cells_question(const Cells *cells, const char *text) {
    const Question *question = layout_question(cells->class->drill, text);
    bool doubtful = false;
    g_autofree char *plain = question == NULL ? unescape(cells, text, &doubtful) : NULL;
    return plain != NULL ? layout_question(cells->class->drill, plain) : question;
}

/* What the tag in a quiz's question says, with the text after it. NULL if there is no tag. */
static const Printed *read_tag(const Class *class, const char *text) {
    Tag tag;
    if (!tag_find(text, &tag)) {
        return NULL;
    }
    g_autofree char *plain = html_in_cell(text);
    if (plain != NULL) {
        tag_find(plain, &tag);
    }
    const Printed printed = {.variant = class_share(class, tag.variant),
                             .text = class_share(class, tag.rest),
                             .version = tag.version,
                             .is_from_quiz = true};
    return class_keep_block(class, &printed, sizeof printed);
}

static const Printed *read_either_tag(const Class *class, const char *first, const char *second) {
    const Printed *printed = read_tag(class, first);
    return printed != NULL ? printed : read_tag(class, second);
}

static Spill check_spill(const Cells *cells, const Row *row, Answer *answer) {
    const Spill spill = row->broken ? (Spill){false, -1} : spills_find(&cells->spills, row);
    if (spill.found) {
        answer->trouble = TROUBLE_SHIFTED;
        messages_problem(
            cells->class->messages, row->origin,
            "this row is unclear: an answer seems to spill into the next cell; put one "
            "that holds '%c' in quotes",
            row->separator);
    }
    return spill;
}

static void set_split_text(const Cells *cells, const Row *row, int column, Answer *answer) {
    g_autofree char *joined =
        g_strconcat(row_cell(row, column), ",", row_cell(row, column + 1), NULL);
    answer->trouble = TROUBLE_SPLIT;
    set_text(cells, row, NULL, joined, answer);
}

const char *cells_other_drill(const Cells *cells, const Row *row) {
    const char *named = row_cell(row, cells->layout->columns.at[COLUMN_DRILL]);
    const char *own = cells->class->drill->name;
    const bool is_own =
        named[0] == '\0' || strcmp(named, own) == 0 || g_ascii_strcasecmp(named, own) == 0;
    return is_own ? NULL : named;
}

static const Printed *read_printed(const Cells *cells, const Row *row, bool has_bare_id) {
    static const Printed undrawn = {.variant = ""};
    const int *at = cells->layout->columns.at;
    const Class *class = cells->class;
    const char *drill = cells_other_drill(cells, row);
    const char *variant = row_cell(row, at[COLUMN_VARIANT]);
    const char *label = row_cell(row, at[COLUMN_QUESTION]);
    const bool may_be_tagged = at[COLUMN_VARIANT] < 0 && (at[COLUMN_TEXT] >= 0 || !has_bare_id);
    const Printed *tagged =
        may_be_tagged ? read_either_tag(class, row_cell(row, at[COLUMN_TEXT]), label) : NULL;
    if (tagged != NULL) {
        return tagged;
    }
    /* Only a sheet that names its drill is sure to have the questions' own words. */
    const bool is_sheet = row_cell(row, at[COLUMN_DRILL])[0] != '\0';
    const char *text = is_sheet ? row_cell(row, at[COLUMN_TEXT]) : "";
    if (drill == NULL && variant[0] == '\0' && text[0] == '\0') {
        return at[COLUMN_VARIANT] >= 0 ? &undrawn : NULL;
    }
    const Printed printed = {.variant =
                                 class_share(class, at[COLUMN_VARIANT] >= 0 ? variant : NULL),
                             .drill = class_share(class, drill),
                             .text = class_share(class, text[0] != '\0' ? text : NULL)};
    return class_keep_block(class, &printed, sizeof printed);
}

static bool ends_in_unit(const char *text, const char *unit) {
    const size_t before = strlen(text) - strlen(unit);
    return file_has_ending(text, unit) && before > 0 && !g_ascii_isalpha(text[before - 1]);
}

static void read_heading_units(Cells *cells) {
    const size_t width = cells->layout->columns.width;
    if (cells->units == NULL) {
        cells->units = pool_take(cells->class->pool, width * sizeof *cells->units);
        for (size_t i = 0; i < width; i++) {
            cells->units[i] = outer_unit_of_heading(cells->class->drill, cells->header[i]);
        }
    }
}

/* The cell with an answer's unit: the next cell if that has no heading and looks like one, or else
 * that in its slot's column of units. Empty if there is none. */
static const char *unit_cell(const Cells *cells, const Row *row, const Slot *slot) {
    enum { LONGEST_UNIT = 12 };
    const int column = slot->answer;
    const char *next = row_cell(row, column + 1);
    const bool is_last = (size_t)column + 1 == cells->layout->columns.width;
    const bool has_no_heading =
        is_last ? row->separator == '\0' : cells->header[column + 1][0] == '\0';
    if (!has_no_heading || next[0] == '\0') {
        return row_cell(row, slot->unit);
    }
    const bool is_one_word =
        strlen(next) <= LONGEST_UNIT && strpbrk(next, G_CSET_DIGITS " ") == NULL;
    const bool is_unit = (is_last && is_one_word && row_kind(row, column) == CELL_NUMBER) ||
                         outer_unit_of_cell(cells->class->drill, next) != NULL;
    return is_unit ? next : row_cell(row, slot->unit);
}

/* Where one row's answer stands, and what is said of it around its cell. */
typedef struct {
    const Question *question;
    const Slot *slot;
    const char *unit;  /* from a heading; or NULL */
    bool unit_is_sure; /* to be meant for this column */
} Spot;

static const char *unit_for(const Cells *cells, const Row *row, const Spot *spot, const char *text,
                            Answer *answer) {
    const char *beside = unit_cell(cells, row, spot->slot);
    const char *next = row_cell(row, spot->slot->answer + 1);
    if (spot->slot->spans && next[0] != '\0' && next != beside) {
        answer->trouble = TROUBLE_MERGED;
    }
    /* A unit cell that disagrees with the answer's own unit leaves two, which is unclear. */
    if (beside[0] != '\0' && strpbrk(text, G_CSET_DIGITS) != NULL &&
        spot->question->choice_list == NULL && !passage_text_is_blank(beside)) {
        return ends_in_unit(text, beside) ? NULL : beside;
    }
    const OuterUnitRole role =
        outer_unit_role(cells->class->drill, spot->question, spot->unit, text);
    if (role == OUTER_UNIT_JOINS && spot->unit_is_sure) {
        return spot->unit;
    }
    if (role != OUTER_UNIT_IDLE && answer->trouble == TROUBLE_NONE) {
        answer->trouble = TROUBLE_UNIT;
    }
    return NULL;
}

/* `joined` is the text if it overflowed its cell, and else NULL. */
static void set_answer(const Cells *cells, const Row *row, const Spot *spot, const char *joined,
                       Answer *answer) {
    g_autofree char *retyped =
        joined == NULL ? retype(cells, row, spot->slot->answer, answer) : NULL;
    const char *text = retyped != NULL ? retyped : row_cell(row, spot->slot->answer);
    text = joined != NULL ? joined : text;
    const char *unit = unit_for(cells, row, spot, text, answer);
    g_autofree char *with_unit = unit != NULL ? g_strconcat(text, " ", unit, NULL) : NULL;
    set_text(cells, row, spot->question, with_unit != NULL ? with_unit : text, answer);
}

/* Whether merged cells make this row a further line of the same student's same answer. */
static bool goes_on_from_above(const Columns *columns, const Row *row) {
    const int answer = columns->at[COLUMN_ANSWER];
    bool goes_on = row_is_covered(row, columns->at[COLUMN_QUESTION]) &&
                   !row_is_covered(row, answer) && row_cell(row, answer)[0] != '\0';
    for (Column column = COLUMN_STUDENT; goes_on && column <= COLUMN_NAME; column++) {
        goes_on = row_cell(row, columns->at[column])[0] == '\0' ||
                  row_is_covered(row, columns->at[column]);
    }
    return goes_on;
}

Answer cells_long_answer(Cells *cells, const Row *row, const Question *question) {
    const Columns *columns = &cells->layout->columns;
    const int column = columns->at[COLUMN_ANSWER];
    Answer answer = describe(cells, row);
    const char *label = row_cell(row, columns->at[COLUMN_QUESTION]);
    const bool has_bare_id = text_is_same(label, question->id);
    answer.printed = read_printed(cells, row, has_bare_id);
    /* What overflows the last column can only belong to it. */
    const bool last = (size_t)column + 1 == columns->width;
    g_autofree char *joined =
        last && row->count > columns->width ? row_tail(row, (size_t)column) : NULL;
    if (joined == NULL && check_spill(cells, row, &answer).column == column) {
        set_split_text(cells, row, column, &answer);
        return answer;
    }
    read_heading_units(cells);
    const char *unit = has_bare_id ? NULL : outer_unit_of_heading(cells->class->drill, label);
    const Spot spot = {question, &cells->layout->only_slot,
                       unit != NULL ? unit : cells->units[column], true};
    set_answer(cells, row, &spot, joined, &answer);
    if (goes_on_from_above(columns, row)) {
        answer.trouble = TROUBLE_MERGED;
    }
    return answer;
}

bool cells_take_units(Cells *cells, const Row *row) {
    const GArray *slots = cells->layout->slots;
    const Drill *drill = cells->class->drill;
    const int *at = cells->layout->columns.at;
    bool any = false;
    for (Column column = COLUMN_STUDENT; column <= COLUMN_NAME; column++) {
        const char *id = row_cell(row, at[column]);
        if (id[0] != '\0' && !row_is_covered(row, at[column]) && !layout_heads_units(id)) {
            return false;
        }
    }
    for (guint i = 0; i < slots->len; i++) {
        const int column = g_array_index(slots, Slot, i).answer;
        const char *cell = row_is_covered(row, column) ? "" : row_cell(row, column);
        if (strpbrk(cell, G_CSET_DIGITS) != NULL) {
            return false;
        }
        any |= outer_unit_of_cell(drill, cell) != NULL;
    }
    read_heading_units(cells);
    for (size_t i = 0; any && i < MIN(row->count, cells->layout->columns.width); i++) {
        const char *unit = outer_unit_of_cell(drill, row->cells[i]);
        cells->units[i] = unit != NULL ? unit : cells->units[i];
    }
    return any;
}

WideRow cells_wide_row(Cells *cells, const Row *row) {
    const GArray *slots = cells->layout->slots;
    WideRow wide = {.answer = describe(cells, row)};
    wide.answer.in_wide_row = true;
    read_heading_units(cells);
    for (guint i = 0; i < slots->len && !wide.answer.whole; i++) {
        wide.answer.whole =
            !passage_text_is_blank(row_cell(row, g_array_index(slots, Slot, i).answer));
    }
    wide.spill = check_spill(cells, row, &wide.answer);
    return wide;
}

Answer cells_wide_answer(const Cells *cells, const Row *row, const WideRow *wide, const Slot *slot,
                         const Question *question) {
    const int column = slot->answer;
    Answer answer = wide->answer;
    answer.lacks_text =
        cells->layout->responses > 0 && strlen(row_cell(row, slot->text)) <= strlen("-");
    answer.printed =
        read_either_tag(cells->class, cells->header[column], row_cell(row, slot->text));
    if (column == wide->spill.column) {
        set_split_text(cells, row, column, &answer);
        return answer;
    }
    Spot spot = {question, slot, cells->units[column], true};
    /* A lone "unit" column after the last question may be meant for all of them. */
    const int lone = cells->layout->columns.at[COLUMN_UNIT];
    if (spot.unit == NULL && lone > cells->layout->last_answer && lone != slot->unit) {
        spot.unit = outer_unit_of_cell(cells->class->drill, row_cell(row, lone));
        spot.unit_is_sure = cells->layout->slots->len == 1;
    }
    set_answer(cells, row, &spot, NULL, &answer);
    /* One answer is merged over several questions, unless this is a line such as "Section 2". */
    if (wide->answer.whole && row_is_covered(row, column) && answer.text[0] == '\0') {
        answer.trouble = TROUBLE_MERGED;
    }
    return answer;
}
