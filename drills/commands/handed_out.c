#include "drills/commands/handed_out.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "drills/terminal/terminal.h"

#include <string.h>

/* Draws stand in for the students, whose roster may change. So many miss an edit that touches one
 * student in 30 about once in 900 times. */
enum { DRAWS = 200, DIGEST_LENGTH = 12, MOST_NAMED = 5 };

/* No given can have these names. */
static const char draws_entry[] = "its draws";
static const char points_entry[] = "its points";

static void add_text(GHashTable *sums, const char *name, const char *text) {
    if (!g_hash_table_contains(sums, name)) {
        g_hash_table_insert(sums, lent(name), g_checksum_new(G_CHECKSUM_SHA256));
    }
    g_checksum_update(g_hash_table_lookup(sums, name), (const guchar *)text,
                      (gssize)strlen(text) + 1);
}

/* `sums` has a GChecksum for each given's name. */
static void add_figures(GHashTable *sums, const Key *key) {
    const Evaluation *evaluation = key->evaluation;
    for (guint i = 0; i < evaluation->steps->len; i++) {
        const Step *step = evaluation->steps->pdata[i];
        if (step->given == NULL || step->scope != evaluation->top) {
            continue;
        }
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        const char *figure = step->value.kind == VALUE_NUMBER
                                 ? g_ascii_formatd(number, sizeof number, "%.12g",
                                                   rational_estimate(&step->value.amount))
                                 : step->given->written;
        add_text(sums, step->name, figure);
    }
}

static void describe(GKeyFile *record, const Question *question, GHashTable *sums) {
    g_key_file_set_double(record, question->id, points_entry, question->points);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(sums), (GCompareFunc)strcmp);
    for (const GList *name = names; name != NULL; name = name->next) {
        g_autofree char *digest =
            g_strndup(g_checksum_get_string(g_hash_table_lookup(sums, name->data)), DIGEST_LENGTH);
        g_key_file_set_value(record, question->id, name->data, digest);
    }
}

typedef struct {
    const GPtrArray *questions;
    KeyVariant *variants; /* a row for each draw */
} Drawing;

static void draw_sheet(gpointer data, KeyPicker *picker, size_t index) {
    const Drawing *drawing = data;
    for (guint i = 0; i < drawing->questions->len; i++) {
        g_autoptr(Key) key =
            key_picker_for_version(picker, (unsigned)index + 1, drawing->questions->pdata[i]);
        drawing->variants[index * drawing->questions->len + i] = key_variant(key);
    }
}

GKeyFile *handed_out_describe(KeyPicker picker, const GPtrArray *questions) {
    const size_t draws = picker.seed != NULL ? DRAWS : 1;
    g_autofree KeyVariant *variants = g_new(KeyVariant, draws * questions->len);
    key_picker_share(
        (KeyWork){picker, draws, questions->len, draw_sheet, &(Drawing){questions, variants}});
    GKeyFile *record = g_key_file_new();
    for (guint i = 0; i < questions->len; i++) {
        g_autoptr(GHashTable) sums =
            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_checksum_free);
        for (size_t draw = 0; draw < draws; draw++) {
            add_text(sums, draws_entry, variants[draw * questions->len + i].text);
        }
        g_autoptr(Key) key = key_picker_for_version(&picker, 1, questions->pdata[i]);
        add_figures(sums, key);
        describe(record, questions->pdata[i], sums);
    }
    return record;
}

static bool differs(GKeyFile *before, GKeyFile *now, const char *id, const char *name) {
    g_autofree char *old = g_key_file_get_value(before, id, name, NULL);
    g_autofree char *value = g_key_file_get_value(now, id, name, NULL);
    return old != NULL && strcmp(old, value) != 0;
}

/* Adds "1a (params)" for the first of a question's entries that has another value now. */
static void add_change(GPtrArray *changes, GKeyFile *before, GKeyFile *now, const char *id) {
    g_auto(GStrv) names = g_key_file_get_keys(now, id, NULL, NULL);
    char **name = names;
    while (*name != NULL && !differs(before, now, id, *name)) {
        name++;
    }
    if (*name != NULL) {
        g_ptr_array_add(changes, g_strdup_printf("%s (%s)", id, *name));
    }
}

static char *list_some(GPtrArray *changes) {
    const guint count = changes->len;
    g_ptr_array_set_size(changes, (gint)MIN(count, MOST_NAMED));
    return text_join_first(changes, count);
}

bool handed_out_check(const char *path, GKeyFile *now, GHashTable *scored, Messages *messages) {
    g_autoptr(GKeyFile) before = g_key_file_new();
    g_autoptr(GError) error = NULL;
    if (!g_key_file_load_from_file(before, path, G_KEY_FILE_NONE, &error) &&
        !g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT)) {
        terminal_fail("%s cannot be read; restore it, or remove it", path);
        return false;
    }
    g_autoptr(GPtrArray) corrections = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) upsets = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) ids = g_key_file_get_groups(now, NULL);
    for (char **id = ids; *id != NULL; id++) {
        if (differs(before, now, *id, draws_entry)) {
            g_ptr_array_add(upsets, g_strdup_printf("the draws of %s", *id));
        } else if (differs(before, now, *id, points_entry) && scored != NULL &&
                   g_hash_table_contains(scored, *id)) {
            g_ptr_array_add(upsets,
                            g_strdup_printf("the points of %s, which has settled scores", *id));
        } else {
            add_change(corrections, before, now, *id);
        }
    }
    g_autofree char *list = list_some(upsets->len > 0 ? upsets : corrections);
    g_autofree char *folder = g_path_get_dirname(path);
    if (upsets->len > 0) {
        terminal_fail(
            "an edit to the drill has changed %s; undo it. To keep it, with settled scores "
            "as they are, run: floordrill assign %s --new-figures",
            list, folder);
    } else if (corrections->len > 0) {
        messages_note(messages, (Origin){0},
                      "the drill has been corrected in %s since it was handed out, "
                      "and the marks follow it",
                      list);
    }
    return upsets->len == 0;
}
