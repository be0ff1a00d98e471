#include "grader/class/roster.h"

#include "answers/base/text.h"

#include <string.h>

/* Each table is by folded id. An id that two people share maps to NULL. */
struct Roster {
    GPtrArray *people;
    GStringChunk *strings;
    GHashTable *by_id;
    GHashTable *by_other_id;
    GHashTable *by_service_id;
    GHashTable *by_likeness;
    GHashTable *groups; /* arrays of Persons, by the service's key for the name */
    Export export;
};

static void add_alias(GHashTable *table, char *folded, Person *person) {
    gpointer other = NULL;
    const bool shared =
        g_hash_table_lookup_extended(table, folded, NULL, &other) && other != person;
    g_hash_table_insert(table, folded, shared ? NULL : person);
}

/* Letters and digits alone, up to any "@": "Doe, Jane" and doe_jane@x are both doejane. A number
 * loses its leading zeros, as it does in a spreadsheet. */
static char *likeness(const char *id) {
    char *folded = text_fold(id);
    char *kept = folded;
    const bool number = folded[strspn(folded, G_CSET_DIGITS)] == '\0';
    for (const char *at = folded + (number ? strspn(folded, "0") : 0); *at != '\0' && *at != '@';
         at++) {
        if (g_ascii_isalnum(*at) || (guchar)*at >= 0x80) {
            *kept++ = *at;
        }
    }
    *kept = '\0';
    return folded;
}

static void add_aliases(Roster *roster, Person *person) {
    const char *const *id = person->identity.id;
    for (Column column = COLUMN_STUDENT; column <= COLUMN_NAME; column++) {
        if (id[column] != NULL && column != COLUMN_NAME) {
            add_alias(column == COLUMN_SERVICE_ID ? roster->by_service_id : roster->by_other_id,
                      text_fold(id[column]), person);
        }
        if (id[column] != NULL && column != COLUMN_SERVICE_ID) {
            add_alias(roster->by_likeness, likeness(id[column]), person);
        }
    }
    /* A name is also written the other way round. */
    const char *name = id[COLUMN_NAME] != NULL ? id[COLUMN_NAME] : person->id;
    const char *middle = strchr(name, ',') != NULL ? strchr(name, ',') : strrchr(name, ' ');
    if (middle != NULL) {
        g_autofree char *turned = g_strdup_printf("%s%.*s", middle, (int)(middle - name), name);
        add_alias(roster->by_likeness, likeness(turned), person);
    }
}

/* Whether a second row with a person's id may be about someone else: it differs, or the id is only
 * a name. */
static bool may_be_two(const Person *person, const Identity *second) {
    bool differs = strchr(person->id, ' ') != NULL;
    for (Column column = COLUMN_SERVICE_ID; column <= COLUMN_NAME; column++) {
        differs |= g_strcmp0(person->identity.id[column], second->id[column]) != 0;
    }
    return differs;
}

/* The "Total" of a row that has no other id, or only the number of students above it; else NULL. */
static const char *find_summary(const Roster *roster, const Identity *identity) {
    char count[sizeof "4294967295"];
    g_snprintf(count, sizeof count, "%u", roster->people->len);
    const char *only = NULL;
    for (Column column = COLUMN_STUDENT; column <= COLUMN_NAME; column++) {
        const char *id = identity->id[column];
        if (id == NULL || strcmp(id, count) == 0) {
            continue;
        }
        if (only != NULL) {
            return NULL;
        }
        only = id;
    }
    return only != NULL && columns_names_summary(only) ? only : NULL;
}

/* NULL, with a message, if they cannot be added. */
static Person *add_person(Roster *roster, Identity identity, Origin origin, Messages *messages) {
    static const Column preferred[] = {COLUMN_STUDENT, COLUMN_LOGIN,      COLUMN_EMAIL,
                                       COLUMN_NUMBER,  COLUMN_SERVICE_ID, COLUMN_NAME};
    const char *summary = find_summary(roster, &identity);
    if (summary != NULL) {
        messages_note(messages, origin, "the row '%s' was taken for a summary, and passed over",
                      summary);
        return NULL;
    }
    const char *id = NULL;
    for (size_t i = 0; id == NULL && i < G_N_ELEMENTS(preferred); i++) {
        id = identity.id[preferred[i]];
    }
    if (id == NULL || strlen(id) > ROSTER_LONGEST_ID) {
        messages_problem(messages, origin,
                         "left out: this row has no id, or one of more than %d bytes",
                         ROSTER_LONGEST_ID);
        return NULL;
    }
    char *folded = text_fold(id);
    Person *first = g_hash_table_lookup(roster->by_id, folded);
    if (first != NULL) {
        first->has_namesake |= may_be_two(first, &identity);
        messages_problem(
            messages, origin,
            "'%s' is on the roster twice; if these are two students, give each an id of their own",
            id);
        g_free(folded);
        return NULL;
    }
    Person *person = g_new0(Person, 1);
    person->identity.issuer = identity.issuer;
    person->id = g_string_chunk_insert(roster->strings, id);
    for (size_t i = 0; i < G_N_ELEMENTS(identity.id); i++) {
        person->identity.id[i] =
            identity.id[i] != NULL ? g_string_chunk_insert(roster->strings, identity.id[i]) : NULL;
    }
    g_ptr_array_add(roster->people, person);
    g_hash_table_insert(roster->by_id, folded, person);
    add_aliases(roster, person);
    return person;
}

static bool is_late(const Columns *columns, const Row *row) {
    const char *word = columns->service->late_state;
    const char *found =
        word != NULL ? strstr(row_cell(row, columns->at[COLUMN_STATE]), word) : NULL;
    return found != NULL && !g_ascii_isalpha(found[strlen(word)]);
}

static bool is_draft(const Columns *columns, const Row *row) {
    const char *const *start = columns->service->drafts;
    const char *state = row_cell(row, columns->at[COLUMN_STATE]);
    while (start != NULL && *start != NULL &&
           g_ascii_strncasecmp(state, *start, strlen(*start)) != 0) {
        start++;
    }
    return start != NULL && *start != NULL;
}

static void join_group(Roster *roster, Person *person, const char *group) {
    g_autofree char *key = roster->export.service->group_key(group);
    GPtrArray *members = g_hash_table_lookup(roster->groups, key);
    if (members == NULL) {
        members = g_ptr_array_new();
        g_hash_table_insert(roster->groups, g_steal_pointer(&key), members);
    }
    person->group = g_string_chunk_insert_const(roster->strings, group);
    g_ptr_array_add(members, person);
}

/* What a service's own roster says of a student's work. */
static void read_standing(Roster *roster, Person *person, const Columns *columns, const Row *row) {
    const char *group = row_cell(row, columns->at[COLUMN_GROUP]);
    const char *changeable = row_cell(row, columns->at[COLUMN_CHANGEABLE]);
    const char *locked = roster->export.service->upload->locked;
    person->cells = row_copy(row);
    person->draft = is_draft(columns, row);
    person->locked = locked != NULL && g_ascii_strcasecmp(changeable, locked) == 0;
    if (group[0] != '\0') {
        join_group(roster, person, group);
    }
}

static void add_row(Roster *roster, const Columns *columns, const Row *row, Identity identity,
                    Messages *messages) {
    Export *export = &roster->export;
    if (columns_is_filler(columns, &identity)) {
        if (export->service != NULL && export->points == NULL &&
            g_strcmp0(identity.id[COLUMN_NAME], export->service->upload->points_row) == 0) {
            export->points = row_copy(row);
        }
        return;
    }
    if (row_cell(row, columns->at[COLUMN_COMMENT])[0] != '\0' &&
        strcmp(row_cell(row, columns->at[COLUMN_DATE]), "-") != 0) {
        export->stored_comments = columns->at[COLUMN_COMMENT];
    }
    Person *person = add_person(roster, identity, row->origin, messages);
    if (person != NULL) {
        person->late = is_late(columns, row);
    }
    if (person != NULL && export->service != NULL) {
        read_standing(roster, person, columns, row);
    }
}

static size_t rate_header(const Row *row, G_GNUC_UNUSED const void *context) {
    const Columns columns = columns_find(row);
    return columns_identify(&columns) ? columns.known : 0;
}

/* The one name on a line of a plain list, which may be "Doe, Jane". NULL for "jdoe,1234", which is
 * from a table that lacks its header. */
static char *name_on_line(const Row *row) {
    g_autofree char *line = row->count > 1 ? row_tail(row, 0) : g_strdup(row->cells[0]);
    const bool has_columns = line == NULL || strpbrk(line, ";\t") != NULL ||
                             (row->count > 1 && (strstr(line, ", ") == NULL ||
                                                 strpbrk(line, "@" G_CSET_DIGITS) != NULL));
    return has_columns ? NULL : g_steal_pointer(&line);
}

static bool read_people(Roster *roster, Table *table, Messages *messages) {
    const Row *header = table_find_header(table, rate_header, NULL);
    const Columns columns = header != NULL ? columns_find(header) : (Columns){.width = 1};
    if (header != NULL && columns.service->upload != NULL && columns.issuer == columns.service) {
        roster->export = (Export){columns.service, row_copy(header), NULL, -1};
    }
    g_autoptr(GString) buffer = g_string_new("");
    for (const Row *row = table_next(table); row != NULL; row = table_next(table)) {
        if (row_is_ruling(row)) {
            continue;
        }
        if (roster->people->len == ROSTER_MOST_STUDENTS) {
            messages_problem(messages, row->origin, "a roster has at most %d students",
                             ROSTER_MOST_STUDENTS);
            return false;
        }
        g_autofree char *line = columns.width == 1 ? name_on_line(row) : NULL;
        if (columns.width == 1 && line == NULL) {
            messages_problem(messages, row->origin,
                             "a roster with several columns needs a header that names them, such "
                             "as student,name,email");
            return false;
        }
        Row whole = *row;
        whole.cells = columns.width == 1 ? (const char *const *)&line : row->cells;
        if (header == NULL) {
            add_person(roster, (Identity){.id = {line}}, row->origin, messages);
        } else {
            add_row(roster, &columns, row, columns_identity(&columns, &whole, buffer), messages);
        }
    }
    return true;
}

static void free_person(gpointer person) {
    g_strfreev(((Person *)person)->cells);
    g_free(person);
}

static GHashTable *new_index(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

Roster *roster_load(const char *path, const Encodings *encodings, Messages *messages) {
    g_autoptr(Table) table = files_open(path, encodings, messages);
    g_autoptr(Roster) roster = g_new(Roster, 1);
    *roster = (Roster){
        g_ptr_array_new_with_free_func(free_person),
        g_string_chunk_new(4096),
        new_index(),
        new_index(),
        new_index(),
        new_index(),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref),
        {NULL, NULL, NULL, -1}};
    if (table == NULL || !read_people(roster, table, messages)) {
        return NULL;
    }
    if (roster->people->len == 0) {
        const char *encoding = encodings_find(encodings, path);
        g_autofree char *cause =
            encoding != NULL
                ? g_strdup_printf(
                      " when it is read as %s; --encoding PATH=NAME covers just one file", encoding)
                : g_strdup("");
        messages_problem(messages, (Origin){path, 0}, "the roster names no student%s", cause);
        return NULL;
    }
    return g_steal_pointer(&roster);
}

void roster_free(Roster *roster) {
    g_ptr_array_unref(roster->people);
    g_string_chunk_free(roster->strings);
    g_hash_table_unref(roster->by_id);
    g_hash_table_unref(roster->by_other_id);
    g_hash_table_unref(roster->by_service_id);
    g_hash_table_unref(roster->by_likeness);
    g_hash_table_unref(roster->groups);
    g_strfreev(roster->export.header);
    g_strfreev(roster->export.points);
    g_free(roster);
}

const GPtrArray *roster_people(const Roster *roster) {
    return roster->people;
}

const Export *roster_export(const Roster *roster) {
    return roster->export.service != NULL ? &roster->export : NULL;
}

const Person *roster_find_issued(const Roster *roster, const Service *issuer, const char *id) {
    if (roster == NULL || id == NULL) {
        return NULL;
    }
    g_autofree char *folded = text_fold(id);
    const Person *person = g_hash_table_lookup(roster->by_service_id, folded);
    return person != NULL && person->identity.issuer == issuer ? person : NULL;
}

bool roster_has_issued(const Roster *roster, const Service *issuer) {
    const Person *first = roster->people->pdata[0];
    return first->identity.issuer == issuer;
}

bool roster_has_groups(const Roster *roster) {
    return g_hash_table_size(roster->groups) > 0;
}

const GPtrArray *roster_find_group(const Roster *roster, const Service *service, const char *name) {
    if (service != roster->export.service || service->group_key == NULL) {
        return NULL;
    }
    g_autofree char *key = service->group_key(name);
    const GPtrArray *members = g_hash_table_lookup(roster->groups, key);
    for (guint i = 1; members != NULL && i < members->len; i++) {
        const Person *member = members->pdata[i];
        const Person *first = members->pdata[0];
        if (member->group != first->group) {
            return NULL;
        }
    }
    return members;
}

const Person *roster_find(const Roster *roster, const char *id, Column column, bool *by_likeness) {
    bool unused = false;
    if (roster == NULL || id == NULL) {
        return NULL;
    }
    by_likeness = by_likeness != NULL ? by_likeness : &unused;
    g_autofree char *folded = text_fold(id);
    /* A service's numbers and a university's may overlap, so one is never taken for the other. */
    GHashTable *const tables[] = {roster->by_id, roster->by_other_id, roster->by_service_id};
    for (size_t i = 0; i < G_N_ELEMENTS(tables) - (column == COLUMN_NUMBER); i++) {
        const Person *person = g_hash_table_lookup(tables[i], folded);
        if (person != NULL) {
            const Person *numbered = g_hash_table_lookup(roster->by_service_id, folded);
            *by_likeness = column == COLUMN_STUDENT && numbered != NULL && numbered != person;
            return person;
        }
    }
    g_autofree char *like = likeness(id);
    const Person *person = like[0] != '\0' ? g_hash_table_lookup(roster->by_likeness, like) : NULL;
    /* Two whole addresses that differ belong to two people. */
    if (person != NULL && strchr(id, '@') != NULL &&
        (person->identity.id[COLUMN_EMAIL] != NULL || strchr(person->id, '@') != NULL)) {
        return NULL;
    }
    *by_likeness = person != NULL;
    return person;
}
