#include "grader/input/relationships.h"

enum { MOST_LISTED = 70000, LONGEST_FOLDER = 1000 };

typedef struct {
    GHashTable *parts;
    const char *folder; /* that targets start from, such as "/xl" */
} Listing;

static void open_relationship(void *context, const char *name, XmlElement *element) {
    const Listing *listing = context;
    if (!xml_in_is(name, "Relationship") || g_hash_table_size(listing->parts) > MOST_LISTED) {
        return;
    }
    g_autofree char *target = g_strdup(xml_in_attribute(element, "Target"));
    g_autofree char *path =
        g_canonicalize_filename(g_strdelimit(target, "\\", '/'), listing->folder);
    const char *part = path + strspn(path, "/");
    g_hash_table_insert(listing->parts, g_strdup(xml_in_attribute(element, "Id")), g_strdup(part));
    const char *type = strrchr(xml_in_attribute(element, "Type"), '/');
    if (type != NULL) {
        g_hash_table_insert(listing->parts, g_strdup(type), g_strdup(part));
    }
}

GHashTable *relationships_read(XmlPackage *package, const char *part, GError **error) {
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    const char *slash = strrchr(part, '/');
    const int length = slash != NULL ? (int)MIN(slash + 1 - part, LONGEST_FOLDER) : 0;
    g_autofree char *folder = g_strdup_printf("/%.*s", length, part);
    g_autofree char *list = g_strdup_printf("%s_rels/%s.rels", folder + 1, part + length);
    const bool ok = !xml_in_exists(package, list) ||
                    xml_in_read(package, list, &(XmlHandler){.open = open_relationship},
                                &(Listing){parts, folder}, error);
    return ok ? g_steal_pointer(&parts) : NULL;
}
