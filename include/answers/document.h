/* A YAML file as a tree of text, lists and maps, each item with its place. Duplicate keys, second
 * documents, great depth and aliases that multiply without end are refused. */
#ifndef ANSWERS_DOCUMENT_H
#define ANSWERS_DOCUMENT_H

#include "answers/fault.h"

enum {
    DOCUMENT_LARGEST = 8 << 20, /* bytes */
    DOCUMENT_DEEPEST = 32,
    DOCUMENT_MOST_ITEMS = 500000, /* with aliases written out */
};

typedef enum { ITEM_TEXT, ITEM_LIST, ITEM_MAP } ItemKind;

typedef struct Item Item;
struct Item {
    ItemKind kind;
    Place place;
    char *text;
    GPtrArray *children; /* of a map: key, value, key, value... */
};

typedef struct Document Document;

/* Copies `text`. NULL, with a fault added, if it is not YAML. Items and their places stay valid
 * until the document is freed. */
Document *document_parse(const char *file, const char *text, size_t length, Faults *faults);
void document_free(Document *document);
const Item *document_root(const Document *document);

/* The functions below take NULL for an item that is absent, and treat it as empty. */

/* The value of `key` in a map, or NULL. */
const Item *item_get(const Item *map, const char *key);
/* How many pairs a map has, or items a list; a lone text counts as a list of one. */
size_t item_count(const Item *item);
/* The item, or the pair's value, at `index`. */
const Item *item_at(const Item *item, size_t index);
const Item *item_key(const Item *map, size_t index);

/* `item` if it is of that kind; otherwise NULL, and a fault unless it is absent. */
const Item *item_expect(const Item *item, ItemKind kind, Faults *faults);
/* The text of an item that must be text, or NULL. */
static inline const char *item_text(const Item *item, Faults *faults) {
    return item != NULL && item_expect(item, ITEM_TEXT, faults) != NULL ? item->text : NULL;
}
/* A list of texts, or one text, as a NULL-terminated array that the caller frees with g_free. */
const char **item_texts(const Item *item, Faults *faults);
/* Adds a fault for each key of `map` that is not among the NULL-terminated `known`. */
void item_check_keys(const Item *map, const char *const *known, Faults *faults);

#endif
