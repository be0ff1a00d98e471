#include "grader/service/columns.h"

#include "answers/base/text.h"

#include <string.h>

/* A cell in the form in which a Heading is written. */
static char *normalise(const char *cell) {
    return g_strstrip(g_strdelimit(text_fold(cell), "_-:*", ' '));
}

static bool matches(const char *name, const char *pattern) {
    if (pattern[0] == '*') {
        return g_str_has_suffix(name, pattern + 1);
    }
    if (name[0] != pattern[0]) {
        return false;
    }
    const size_t length = strcspn(pattern, "*");
    return strncmp(name, pattern, length) == 0 && (pattern[length] == '*' || name[length] == '\0');
}

static bool has_heading(const GPtrArray *names, const char *pattern) {
    for (guint i = 0; i < names->len; i++) {
        if (matches(names->pdata[i], pattern)) {
            return true;
        }
    }
    return false;
}

static const Service *recognise(const GPtrArray *names) {
    for (const Service *const *service = services; *service != NULL; service++) {
        const char *needed = (*service)->needed;
        for (const char *const *sign = (*service)->signs; sign != NULL && *sign != NULL; sign++) {
            if (has_heading(names, *sign) && (needed == NULL || has_heading(names, needed))) {
                return *service;
            }
        }
    }
    return &service_plain;
}

static const Heading *look_up(const Heading *headings, const char *name) {
    for (; headings != NULL && headings->text != NULL; headings++) {
        if (matches(name, headings->text)) {
            return headings;
        }
    }
    return NULL;
}

/* Notes what the column `at` holds. False if its heading is unknown, or is a bare "id". */
static bool place(Columns *columns, const char *name, int at) {
    const Service *owner = columns->service;
    const Heading *heading = look_up(owner->headings, name);
    heading = heading != NULL ? heading : look_up(service_plain.shared_headings, name);
    for (const Service *const *other = services; heading == NULL && *other != NULL; other++) {
        owner = *other;
        heading = look_up(owner->shared_headings, name);
    }
    if (heading == NULL) {
        return false;
    }
    const Column column = heading->column;
    columns->known++;
    if (columns->at[column] < 0) {
        columns->at[column] = at;
        columns->issuer = column == COLUMN_SERVICE_ID ? owner : columns->issuer;
    } else if (column == COLUMN_STUDENT || column == COLUMN_QUESTION || column == COLUMN_ANSWER) {
        columns->repeated = heading->text;
    }
    return column != COLUMN_ID;
}

/* Beside a "question" column, a heading such as "Answer (GB)" or "answer in GB" will do. */
static void place_longer_answer(Columns *columns, const GPtrArray *names) {
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (matches(name, "answer (*") || matches(name, "answer(*") || matches(name, "answer [*") ||
            matches(name, "answer in *")) {
            place(columns, "answer", (int)i);
            columns->unknown = columns->unknown == (int)i ? -1 : columns->unknown;
        }
    }
}

Columns columns_find(const Row *header) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_full((guint)header->count, g_free);
    for (size_t i = 0; i < header->count; i++) {
        g_ptr_array_add(names, normalise(header->cells[i]));
    }
    Columns columns = {.service = recognise(names), .width = header->count, .unknown = -1};
    int *at = columns.at;
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        at[i] = -1;
    }
    for (guint i = 0; i < names->len; i++) {
        if (!place(&columns, names->pdata[i], (int)i) && columns.unknown < 0) {
            columns.unknown = (int)i;
        }
    }
    if (at[COLUMN_QUESTION] >= 0 && at[COLUMN_ANSWER] < 0) {
        place_longer_answer(&columns, names);
    }
    /* Where each row is a student, a bare "id" is theirs. Where it is an answer, it may not be. */
    if (at[COLUMN_NUMBER] < 0 && at[COLUMN_ANSWER] < 0) {
        at[COLUMN_NUMBER] = at[COLUMN_ID];
    }
    return columns;
}

bool columns_sets_aside(const Columns *columns, const char *heading) {
    g_autofree char *name = columns->service->headings != NULL ? normalise(heading) : NULL;
    const Heading *found = name != NULL ? look_up(columns->service->headings, name) : NULL;
    return found != NULL && found->column == COLUMN_ASIDE;
}

bool columns_identify(const Columns *columns) {
    bool any = columns->at[COLUMN_LAST_NAME] >= 0 || columns->at[COLUMN_TYPED_NAME] >= 0;
    for (size_t i = 0; i <= COLUMN_NAME; i++) {
        any |= columns->at[i] >= 0;
    }
    return any;
}

static const char *id_in(const Columns *columns, const Row *row, Column column) {
    const char *cell = row_cell(row, columns->at[column]);
    const char *mark = column < COLUMN_NAME ? columns->service->id_mark : NULL;
    cell += mark != NULL && g_str_has_prefix(cell, mark) ? strlen(mark) : 0;
    const char *nobody = column != COLUMN_STUDENT ? columns->service->nobody : NULL;
    const bool empty = cell[0] == '\0' || strcmp(cell, "-") == 0 ||
                       (nobody != NULL && g_ascii_strcasecmp(cell, nobody) == 0);
    return empty ? NULL : cell;
}

Identity columns_identity(const Columns *columns, const Row *row, GString *buffer) {
    Identity identity = {.issuer = columns->issuer};
    for (Column column = 0; column <= COLUMN_SECTION; column++) {
        identity.id[column] = id_in(columns, row, column);
    }
    const char *last = row_cell(row, columns->at[COLUMN_LAST_NAME]);
    const char *first = row_cell(row, columns->at[COLUMN_FIRST_NAME]);
    if (identity.id[COLUMN_NAME] == NULL && last[0] != '\0') {
        g_string_printf(buffer, "%s%s%s", last, first[0] != '\0' ? ", " : "", first);
        identity.id[COLUMN_NAME] = buffer->str;
    }
    if (identity.id[COLUMN_NAME] == NULL && columns->at[COLUMN_TYPED_NAME] >= 0) {
        identity.id[COLUMN_NAME] = id_in(columns, row, COLUMN_TYPED_NAME);
    }
    for (int column = COLUMN_NAME; row->garbled && column >= 0; column--) {
        const char *id = identity.id[column];
        if (id != NULL && row_is_garbled(row, id) && identity_count(&identity) > 1) {
            identity.id[column] = NULL;
        }
    }
    return identity;
}

bool columns_is_filler(const Columns *columns, const Identity *identity) {
    return columns->service->is_filler != NULL && columns->service->is_filler(identity);
}

bool columns_names_summary(const char *id) {
    static const char *const words[] = {
        "total",    "totals",        "grand total",     "total students", "count",  "average",
        "averages", "class average", "overall average", "mean",           "median", NULL};
    g_autofree char *name = normalise(id);
    return g_strv_contains(words, name);
}

Completion columns_completion(const Columns *columns, const Row *row) {
    const Service *service = columns->service;
    const char *cell = row_cell(row, columns->at[COLUMN_STATE]);
    g_autofree char *state = cell[0] != '\0' && service->finished != NULL ? text_fold(cell) : NULL;
    if (state == NULL || g_strv_contains(service->finished, state)) {
        return COMPLETION_FINISHED;
    }
    if (service->no_attempt == NULL) {
        return COMPLETION_UNFINISHED;
    }
    return g_strv_contains(service->no_attempt, state) ? COMPLETION_NONE : COMPLETION_DRAFT;
}

size_t identity_count(const Identity *identity) {
    size_t count = 0;
    for (size_t i = 0; i <= COLUMN_NAME; i++) {
        count += identity->id[i] != NULL;
    }
    return count;
}
