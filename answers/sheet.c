#include "answers/sheet.h"

#include "answers/embedded.h"
#include "answers/text.h"

#include <string.h>

enum { MOST_MISTAKES = 100, MOST_WAYS = 8, MOST_KINDS = 16 };

static void free_mistake(gpointer data) {
    Mistake *mistake = data;
    g_ptr_array_unref(mistake->ways);
    g_free(mistake);
}

static void clear_replacement(gpointer data) {
    expression_free(((Replacement *)data)->expression);
}

static GArray *load_way(Sheet *sheet, const Item *map, Faults *faults) {
    GArray *way = g_array_new(FALSE, FALSE, sizeof(Replacement));
    g_array_set_clear_func(way, clear_replacement);
    map = item_expect(map, ITEM_MAP, faults);
    for (size_t i = 0; i < item_count(map); i++) {
        const Item *key = item_key(map, i);
        const Replacement replacement = {text_intern(key->text),
                                         formulas_expression(sheet, item_at(map, i), faults)};
        if (replacement.expression != NULL) {
            g_array_append_val(way, replacement);
        }
        /* Noted as a use of the name, so that a misspelt one is found. */
        if (formulas_check_name(key->text, key->place, faults)) {
            expression_free(formulas_expression(sheet, key, faults));
        }
    }
    return way;
}

static void load_mistake(Sheet *sheet, const Item *item, Faults *faults) {
    item_check_keys(item, (const char *const[]){"id", "instead", "say", "credit", NULL}, faults);
    const Item *id = item_get(item, "id");
    const Item *instead = item_get(item, "instead");
    if (item_text(id, faults) == NULL || instead == NULL || id->text[0] == '\0' ||
        strpbrk(id->text, " \t\n") != NULL) {
        faults_add(faults, item->place, "a mistake needs an 'id' without spaces, and 'instead'");
        return;
    }
    for (guint i = 0; i < sheet->mistakes->len; i++) {
        if (strcmp(((const Mistake *)sheet->mistakes->pdata[i])->id, id->text) == 0) {
            faults_add(faults, id->place, "the mistake id '%s' is repeated", id->text);
        }
    }
    Mistake *mistake = g_new0(Mistake, 1);
    mistake->id = id->text;
    mistake->say = item_text(item_get(item, "say"), faults);
    mistake->ways = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_ptr_array_add(sheet->mistakes, mistake);
    const bool several = instead->kind == ITEM_LIST;
    if (item_count(instead) > MOST_WAYS) {
        faults_add(faults, instead->place, "'instead' holds at most %d entries", MOST_WAYS);
        return;
    }
    for (size_t i = 0; i < (several ? item_count(instead) : 1); i++) {
        g_ptr_array_add(mistake->ways,
                        load_way(sheet, several ? item_at(instead, i) : instead, faults));
    }
    Value credit;
    if (formulas_constant(item_get(item, "credit"), &credit, faults)) {
        mistake->credit = rational_estimate(&credit.amount);
        if (!quantity_is_plain(&credit) || mistake->credit < 0 || mistake->credit >= 1) {
            faults_add(faults, item_get(item, "credit")->place,
                       "credit is a share of the points: at least 0, and below 1");
        }
    }
}

static Definition *kind_called(Sheet *sheet, const Item *name, Faults *faults) {
    if (!formulas_check_name(name->text, name->place, faults)) {
        return NULL;
    }
    Definition *kind = formulas_find(sheet, text_intern(name->text));
    if (kind != NULL && kind->presets != NULL) {
        return kind;
    }
    if (sheet->kinds->len == MOST_KINDS ||
        (kind != NULL && (kind->cases->len > 0 || kind->unit.text != NULL))) {
        faults_add(faults, name->place,
                   "'%s' cannot have presets: they are for a name without a formula or unit, and "
                   "for at most %d names",
                   name->text, MOST_KINDS);
        return NULL;
    }
    if (kind == NULL) {
        kind = definition_new(name->text, name->place);
        g_hash_table_insert(sheet->definitions, (gpointer)(uintptr_t)kind->name, kind);
    }
    kind->presets = g_ptr_array_new_with_free_func((GDestroyNotify)preset_free);
    kind->presets_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_ptr_array_add(sheet->kinds, kind);
    return kind;
}

static void load_preset(Sheet *sheet, Definition *kind, const Item *name, const Item *map,
                        Faults *faults) {
    Preset *preset = preset_new(name->text, name->place);
    map = item_expect(map, ITEM_MAP, faults);
    if (item_count(map) > GIVENS_MOST) {
        faults_add(faults, map->place, "there can be at most %d givens here", GIVENS_MOST);
    }
    for (size_t i = 0; i < MIN(item_count(map), GIVENS_MOST); i++) {
        const Item *key = item_key(map, i);
        if (strcmp(key->text, "title") == 0) {
            preset->title = item_text(item_at(map, i), faults);
        } else if (strcmp(key->text, "source") == 0) {
            preset->source = item_text(item_at(map, i), faults);
        } else {
            g_ptr_array_add(preset->givens, givens_load_one(sheet, key, item_at(map, i), faults));
        }
    }
    g_ptr_array_add(kind->presets, preset);
    g_hash_table_insert(kind->presets_by_name, preset_fold(name->text), preset);
}

static void load_presets(Sheet *sheet, const Item *kinds, Faults *faults) {
    kinds = item_expect(kinds, ITEM_MAP, faults);
    for (size_t i = 0; i < item_count(kinds); i++) {
        Definition *kind = kind_called(sheet, item_key(kinds, i), faults);
        const Item *presets = item_expect(item_at(kinds, i), ITEM_MAP, faults);
        if (item_count(presets) > FORMULAS_MOST) {
            faults_add(faults, presets->place, "a file has at most %d presets of a kind",
                       FORMULAS_MOST);
        }
        for (size_t j = 0; kind != NULL && j < MIN(item_count(presets), FORMULAS_MOST); j++) {
            load_preset(sheet, kind, item_key(presets, j), item_at(presets, j), faults);
        }
    }
}

/* Defaults come last, since one may name a preset. */
static void load_defaults(Sheet *sheet, const Item *formulas, Faults *faults) {
    for (size_t i = 0; formulas != NULL && formulas->kind == ITEM_MAP && i < item_count(formulas);
         i++) {
        const Item *name = item_key(formulas, i);
        const Item *value = item_get(item_at(formulas, i), "default");
        Definition *definition = formulas_find(sheet, text_intern(name->text));
        if (value != NULL && definition != NULL) {
            definition->fallback = givens_load_one(sheet, name, value, faults);
        }
    }
}

void sheet_extend(Sheet *sheet, Document *document, Faults *faults) {
    const Item *root = document_root(document);
    g_ptr_array_add(sheet->documents, document);
    formulas_load(sheet, item_get(root, "formulas"), faults);
    load_presets(sheet, item_get(root, "presets"), faults);
    load_defaults(sheet, item_get(root, "formulas"), faults);
    const Item *mistakes = item_expect(item_get(root, "mistakes"), ITEM_LIST, faults);
    if (item_count(mistakes) > MOST_MISTAKES) {
        faults_add(faults, mistakes->place, "a file has at most %d mistakes", MOST_MISTAKES);
        return;
    }
    for (size_t i = 0; i < item_count(mistakes); i++) {
        if (item_expect(item_at(mistakes, i), ITEM_MAP, faults) != NULL) {
            load_mistake(sheet, item_at(mistakes, i), faults);
        }
    }
}

Sheet *sheet_new(void) {
    Sheet *sheet = g_new0(Sheet, 1);
    sheet->definitions = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)definition_free);
    sheet->kinds = g_ptr_array_new();
    sheet->mistakes = g_ptr_array_new_with_free_func(free_mistake);
    sheet->given_names = g_hash_table_new(NULL, NULL);
    sheet->expressions = g_ptr_array_new_with_free_func((GDestroyNotify)expression_free);
    sheet->documents = g_ptr_array_new_with_free_func((GDestroyNotify)document_free);
    sheet->owned_givens = g_ptr_array_new_with_free_func((GDestroyNotify)given_free);
    sheet->yes_no = menu_new(NULL);
    g_autoptr(Faults) faults = faults_new();
    menu_add(sheet->yes_no, "yes", (Place){0}, faults);
    menu_add(sheet->yes_no, "no", (Place){0}, faults);
    for (const Embedded *file = embedded_data; file->name != NULL; file++) {
        Document *document = document_parse(file->name, file->text, file->length, faults);
        if (document != NULL) {
            sheet_extend(sheet, document, faults);
        }
    }
    if (faults_count(faults) > 0) {
        g_error("the built-in data is faulty:\n%s", faults_text(faults));
    }
    g_ptr_array_set_size(sheet->expressions, 0);
    return sheet;
}

void sheet_free(Sheet *sheet) {
    g_hash_table_unref(sheet->definitions);
    g_hash_table_unref(sheet->given_names);
    g_ptr_array_unref(sheet->kinds);
    g_ptr_array_unref(sheet->mistakes);
    g_ptr_array_unref(sheet->expressions);
    g_ptr_array_unref(sheet->owned_givens);
    g_ptr_array_unref(sheet->documents);
    menu_free(sheet->yes_no);
    g_free(sheet->folder);
    g_free(sheet);
}
