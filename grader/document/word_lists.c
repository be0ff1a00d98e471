#include "grader/document/word_lists.h"

#include "grader/document/item_number.h"

#include <string.h>

enum { LEVELS = 9 };

typedef struct List List;

typedef struct {
    guint start[LEVELS];
    guint next[LEVELS]; /* 0 until the level has an item */
    const List *first;  /* to use it */
    bool is_shared;     /* another has used it since */
} Count;

struct List {
    Count *count;          /* NULL if it has no definition */
    guint restart[LEVELS]; /* the number of its first item at each level; or 0 */
};

/* What a paragraph or a style says of its place in a list. */
typedef struct {
    List *list; /* or NULL */
    guint level;
} Place;

typedef struct {
    GHashTable *counts; /* these three by their ids */
    GHashTable *lists;
    GHashTable *styles;
    Count *count; /* these three are being defined; or NULL */
    List *list;
    Place *place;
    guint level;
} Numberer;

static guint number_in(const char *value, guint most) {
    return (guint)MIN(g_ascii_strtoull(value, NULL, 10), most);
}

static void *entry(GHashTable *table, const char *id, size_t size) {
    if (!g_hash_table_contains(table, id)) {
        g_hash_table_insert(table, g_strdup(id), g_malloc0(size));
    }
    return g_hash_table_lookup(table, id);
}

static void define_list(Numberer *numberer, const char *tag, const char *value) {
    if (strcmp(tag, "abstractNum") == 0) {
        numberer->count = entry(numberer->counts, value, sizeof(Count));
    } else if (strcmp(tag, "num") == 0) {
        numberer->count = NULL;
        numberer->list = entry(numberer->lists, value, sizeof(List));
    } else if (g_str_has_prefix(tag, "lvl")) {
        numberer->level = number_in(value, LEVELS - 1);
    } else if (strcmp(tag, "start") == 0 && numberer->count != NULL) {
        numberer->count->start[numberer->level] = number_in(value, G_MAXUINT16);
    } else if (strcmp(tag, "startOverride") == 0 && numberer->list != NULL) {
        numberer->list->restart[numberer->level] = number_in(value, G_MAXUINT16);
    } else if (strcmp(tag, "abstractNumId") == 0 && numberer->list != NULL) {
        numberer->list->count = g_hash_table_lookup(numberer->counts, value);
    }
}

static void read_place(Numberer *numberer, const char *tag, const char *value) {
    if (strcmp(tag, "style") == 0) {
        numberer->place = entry(numberer->styles, value, sizeof(Place));
    } else if (strcmp(tag, "pStyle") == 0 || strcmp(tag, "basedOn") == 0) {
        const Place *style = g_hash_table_lookup(numberer->styles, value);
        *numberer->place = style != NULL ? *style : (Place){NULL, 0};
    } else if (strcmp(tag, "numId") == 0) {
        numberer->place->list = g_hash_table_lookup(numberer->lists, value);
    } else if (strcmp(tag, "ilvl") == 0) {
        numberer->place->level = number_in(value, LEVELS - 1);
    }
}

static void count_item(Place place, GString *body) {
    Count *count = place.list->count;
    guint *restart = &place.list->restart[place.level];
    guint *next = &count->next[place.level];
    const guint number = *restart > 0 ? *restart : *next > 0 ? *next : count->start[place.level];
    memset(next, 0, (LEVELS - place.level) * sizeof *next);
    *next = number + 1;
    *restart = 0;
    count->first = count->first != NULL ? count->first : place.list;
    count->is_shared |= count->first != place.list;
    if (count->is_shared) {
        g_string_append_printf(
            body, "<w:r><w:t xml:space=\"preserve\">" ITEM_NUMBER "%u </w:t></w:r>", number);
    }
}

static gboolean on_body_tag(const GMatchInfo *match, GString *body, gpointer data) {
    Numberer *numberer = data;
    g_autofree char *whole = g_match_info_fetch(match, 0);
    g_autofree char *tag = g_match_info_fetch(match, 1);
    g_autofree char *value = g_match_info_fetch(match, 2);
    g_string_append(body, whole);
    read_place(numberer, tag, value);
    if (strcmp(tag, "pPr") == 0) {
        if (numberer->place->list != NULL && numberer->place->list->count != NULL) {
            count_item(*numberer->place, body);
        }
        *numberer->place = (Place){NULL, 0};
    }
    return FALSE;
}

static void read_part(Numberer *numberer, const GRegex *tags, Archive *archive, const char *part,
                      void (*read)(Numberer *, const char *tag, const char *value)) {
    g_autoptr(GString) text = archive_read_optional(archive, part);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(tags, text->str, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *tag = g_match_info_fetch(match, 1);
        g_autofree char *value = g_match_info_fetch(match, 2);
        read(numberer, tag, value);
    }
}

static GHashTable *new_table(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void word_lists_number(GString *body, Archive *archive) {
    /* The end of a paragraph's properties, or a tag with the one attribute that matters in it. */
    g_autoptr(GRegex) tags = g_regex_new(
        "(?|</w:(pPr)()>|<w:(abstractNum(?:Id)?|num(?:Id)?|(?:lvl|start)(?:Override)?|ilvl|style|"
        "pStyle|basedOn)\\b[^<>]*? w:(?:val|abstractNumId|numId|ilvl|styleId)=\"([^<>\"]*+)\")",
        G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) counts = new_table();
    g_autoptr(GHashTable) lists = new_table();
    g_autoptr(GHashTable) styles = new_table();
    Place paragraph = {NULL, 0};
    Numberer numberer = {counts, lists, styles, .place = &paragraph};
    read_part(&numberer, tags, archive, "word/numbering.xml", define_list);
    if (g_hash_table_size(lists) < 2) {
        return;
    }
    read_part(&numberer, tags, archive, "word/styles.xml", read_place);
    numberer.place = &paragraph;
    g_autofree char *numbered =
        g_regex_replace_eval(tags, body->str, -1, 0, 0, on_body_tag, &numberer, NULL);
    if (numbered != NULL) {
        g_string_assign(body, numbered);
    }
}
