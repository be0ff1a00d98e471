#include "answers/formula/formula_sheet.h"

#include "answers/base/embedded.h"
#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "answers/formula/calls.h"

#include <string.h>

enum { MOST_KINDS = 16 };

static Definition *kind_called(FormulaSheet *sheet, const YamlItem *name, Faults *faults) {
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
        kind->built_in = sheet->loads_built_in;
        g_hash_table_insert(sheet->definitions, lent(kind->name), kind);
    }
    kind->presets = g_ptr_array_new_with_free_func((GDestroyNotify)preset_free);
    kind->presets_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_ptr_array_add(sheet->kinds, kind);
    return kind;
}

static void load_preset(FormulaSheet *sheet, Definition *kind, const YamlItem *name,
                        const YamlItem *map, Faults *faults) {
    Preset *preset = preset_new(name->text, name->place);
    map = yaml_expect(map, YAML_MAP, faults);
    if (yaml_count(map) > GIVENS_MOST) {
        faults_add(faults, map->place, "there can be at most %d givens here", GIVENS_MOST);
    }
    for (size_t i = 0; i < MIN(yaml_count(map), GIVENS_MOST); i++) {
        const YamlItem *key = yaml_key(map, i);
        if (strcmp(key->text, "title") == 0) {
            preset->title = yaml_text(yaml_at(map, i), faults);
        } else if (strcmp(key->text, "source") == 0) {
            preset->source = yaml_text(yaml_at(map, i), faults);
        } else {
            g_ptr_array_add(preset->givens, givens_load_one(sheet, key, yaml_at(map, i), faults));
        }
    }
    g_ptr_array_add(kind->presets, preset);
    g_hash_table_insert(kind->presets_by_name, preset_fold(name->text), preset);
}

static void load_presets(FormulaSheet *sheet, const YamlItem *kinds, Faults *faults) {
    kinds = yaml_expect(kinds, YAML_MAP, faults);
    for (size_t i = 0; i < yaml_count(kinds); i++) {
        Definition *kind = kind_called(sheet, yaml_key(kinds, i), faults);
        const YamlItem *presets = yaml_expect(yaml_at(kinds, i), YAML_MAP, faults);
        if (yaml_count(presets) > FORMULAS_MOST) {
            faults_add(faults, presets->place, "a file has at most %d presets of a kind",
                       FORMULAS_MOST);
        }
        for (size_t j = 0; kind != NULL && j < MIN(yaml_count(presets), FORMULAS_MOST); j++) {
            load_preset(sheet, kind, yaml_key(presets, j), yaml_at(presets, j), faults);
        }
    }
}

/* Defaults come last, since one may name a preset. */
static void load_defaults(FormulaSheet *sheet, const YamlItem *formulas, Faults *faults) {
    for (size_t i = 0; formulas != NULL && formulas->kind == YAML_MAP && i < yaml_count(formulas);
         i++) {
        const YamlItem *name = yaml_key(formulas, i);
        const YamlItem *value = yaml_get(yaml_at(formulas, i), "default");
        Definition *definition = formulas_find(sheet, text_intern(name->text));
        if (value != NULL && definition != NULL) {
            definition->default_given = givens_load_one(sheet, name, value, faults);
        }
    }
}

/* `m: new` starts a dimension, and `km: 1000 m` is a size in one that there is. */
static void load_unit(FormulaSheet *sheet, const YamlItem *name, const YamlItem *item,
                      Faults *faults) {
    const size_t length = strspn(name->text, G_CSET_a_2_z G_CSET_A_2_Z "_");
    const UnitWord *known = units_find(sheet->units, name->text, length);
    const bool is_new = g_strcmp0(item->text, "new") == 0;
    Value size;
    if (!g_ascii_isalpha(name->text[0]) || name->text[length] != '\0' ||
        length > UNITS_LONGEST_WORD) {
        faults_add(faults, name->place, "a unit is a word of up to %d letters", UNITS_LONGEST_WORD);
    } else if (known != NULL && (known->text != NULL || !quantity_is_plain(&known->size))) {
        faults_add(faults, name->place, "'%s' is a unit already: %s", name->text,
                   quantity_kind(&known->size));
    } else if (!is_new && !formulas_constant(sheet, item, &size, faults)) {
        return;
    } else if (!is_new && (size.kind != VALUE_NUMBER || rational_sign(&size.amount) <= 0)) {
        faults_add(faults, item->place, "a unit is 'new', or a quantity above zero such as 1000 m");
    } else if (!units_declare(sheet->units, name->text, is_new ? NULL : &size)) {
        faults_add(faults, name->place, "a drill has at most %d units, of which %d may be new",
                   UNITS_MOST_OWN, DIMENSION_OWN);
    }
}

static void load_serving_choice(FormulaSheet *sheet, const YamlItem *item, Faults *faults) {
    Value choice;
    if (!formulas_constant(sheet, item, &choice, faults)) {
        return;
    }
    if (choice.kind != VALUE_BOOLEAN) {
        faults_add(faults, item->place, "'serving' is yes or no");
    }
    sheet->serving = quantity_is_true(&choice) ? SERVING_ALWAYS : SERVING_NEVER;
}

void formula_sheet_extend(FormulaSheet *sheet, YamlFile *document, Faults *faults) {
    const YamlItem *root = yaml_file_root(document);
    g_ptr_array_add(sheet->documents, document);
    if (!sheet->loads_built_in) {
        g_ptr_array_add(sheet->files, g_strdup(root->place.file));
    }
    const YamlItem *units = yaml_expect(yaml_get(root, "units"), YAML_MAP, faults);
    for (size_t i = 0; i < yaml_count(units); i++) {
        load_unit(sheet, yaml_key(units, i), yaml_at(units, i), faults);
    }
    load_serving_choice(sheet, yaml_get(root, "serving"), faults);
    formulas_load(sheet, yaml_get(root, "formulas"), faults);
    load_presets(sheet, yaml_get(root, "presets"), faults);
    load_defaults(sheet, yaml_get(root, "formulas"), faults);
    known_mistakes_load(sheet, yaml_get(root, "mistakes"), sheet->mistakes, faults);
}

void formula_sheet_parse_calls(FormulaSheet *sheet, Faults *faults) {
    /* The arguments join the list, and are parsed as they do. */
    const guint count = sheet->expressions->len;
    for (guint i = 0; i < count; i++) {
        calls_parse(sheet, sheet->expressions->pdata[i], faults);
    }
}

/* Adds givens to presets that the sheet has already. */
static void amend_presets(FormulaSheet *sheet, const YamlItem *kinds, Faults *faults) {
    for (size_t i = 0; i < yaml_count(kinds); i++) {
        const Definition *kind = formulas_find(sheet, text_intern(yaml_key(kinds, i)->text));
        const YamlItem *presets = yaml_at(kinds, i);
        for (size_t j = 0; j < yaml_count(presets); j++) {
            const YamlItem *name = yaml_key(presets, j);
            g_autofree char *folded = preset_fold(name->text);
            const Preset *preset = g_hash_table_lookup(kind->presets_by_name, folded);
            if (preset == NULL) {
                faults_add(faults, name->place, "there is no %s '%s'", kind->name, name->text);
            } else {
                givens_load(sheet, yaml_at(presets, j), preset->givens, faults);
            }
        }
    }
}

/* Each is parsed once, for all the sheets of a run. The caller unrefs it. */
static YamlFile *open_built_in(const char *name) {
    static GData *parsed = NULL;
    if (g_datalist_get_data(&parsed, name) == NULL) {
        const Embedded *file = embedded_data;
        while (strcmp(file->name, name) != 0) {
            file++;
        }
        g_datalist_set_data(&parsed, name, yaml_file_built_in(file));
    }
    return yaml_file_ref(g_datalist_get_data(&parsed, name));
}

static void insist_on_none(const Faults *faults) {
    if (faults_count(faults) > 0) {
        g_error("the built-in data is faulty:\n%s", faults_text(faults));
    }
}

static void add_built_in(FormulaSheet *sheet, YamlFile *document) {
    g_autoptr(Faults) faults = faults_new();
    sheet->loads_built_in = true;
    formula_sheet_extend(sheet, document, faults);
    sheet->loads_built_in = false;
    amend_presets(sheet, yaml_get(yaml_file_root(document), "amend"), faults);
    sheet->built_in_documents = sheet->documents->len;
    insist_on_none(faults);
}

/* Parses the calls in all that has been added so far, and spares it the checks of names_check. */
static void finish_built_in(FormulaSheet *sheet) {
    g_autoptr(Faults) faults = faults_new();
    formula_sheet_parse_calls(sheet, faults);
    g_ptr_array_set_size(sheet->expressions, 0);
    sheet->trusted_givens = sheet->owned_givens->len;
    insist_on_none(faults);
}

FormulaSheet *formula_sheet_new(void) {
    static const char *const files[] = {"formulas", "models", "devices", "types", "mistakes"};
    FormulaSheet *sheet = g_new0(FormulaSheet, 1);
    sheet->definitions = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)definition_free);
    sheet->kinds = g_ptr_array_new();
    sheet->mistakes = known_mistakes_new();
    sheet->units = units_new();
    sheet->names = g_hash_table_new(NULL, NULL);
    sheet->given_names = g_hash_table_new(NULL, NULL);
    sheet->serving_names = g_hash_table_new(NULL, NULL);
    sheet->mentions = mentions_new();
    sheet->expressions = g_ptr_array_new_with_free_func((GDestroyNotify)expression_free);
    sheet->documents = g_ptr_array_new_with_free_func((GDestroyNotify)yaml_file_unref);
    sheet->files = g_ptr_array_new_with_free_func(g_free);
    sheet->owned_givens = g_ptr_array_new_with_free_func((GDestroyNotify)given_free);
    sheet->arguments = g_ptr_array_new_with_free_func((GDestroyNotify)calls_free_arguments);
    sheet->yes_no = choices_new(NULL);
    g_autoptr(Faults) faults = faults_new_silent();
    choices_add(sheet->yes_no, "yes", (Place){0}, faults);
    choices_add(sheet->yes_no, "no", (Place){0}, faults);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        add_built_in(sheet, open_built_in(files[i]));
    }
    finish_built_in(sheet);
    return sheet;
}

void formula_sheet_add_layer(FormulaSheet *sheet, const char *name) {
    add_built_in(sheet, open_built_in(name));
    finish_built_in(sheet);
}

FormulaSheet *formula_sheet_new_with_engines(void) {
    FormulaSheet *sheet = formula_sheet_new();
    formula_sheet_add_layer(sheet, "engines");
    return sheet;
}

static void note_serving_names(FormulaSheet *sheet) {
    YamlFile *serving = open_built_in("serving");
    const YamlItem *formulas = yaml_get(yaml_file_root(serving), "formulas");
    for (size_t i = 0; i < yaml_count(formulas); i++) {
        const YamlItem *formula = yaml_at(formulas, i);
        const bool is_computed =
            yaml_get(formula, "is") != NULL || yaml_get(formula, "default") != NULL;
        g_hash_table_insert(sheet->serving_names, lent(text_intern(yaml_key(formulas, i)->text)),
                            GINT_TO_POINTER(is_computed));
    }
    yaml_file_unref(serving);
}

void formula_sheet_prepare(FormulaSheet *sheet, const Mentions *mentions) {
    note_serving_names(sheet);
    g_autoptr(GList) defined = g_hash_table_get_keys(mentions->defined);
    for (const GList *name = defined; name != NULL; name = name->next) {
        g_hash_table_add(sheet->names, name->data);
    }
    g_clear_pointer(&sheet->local_names, g_hash_table_unref);
    sheet->local_names = g_hash_table_ref(mentions->given);
}

void formula_sheet_pair(FormulaSheet *basic, FormulaSheet *serving) {
    g_hash_table_unref(serving->given_names);
    serving->given_names = g_hash_table_ref(basic->given_names);
    g_ptr_array_unref(serving->files);
    serving->files = g_ptr_array_ref(basic->files);
    g_ptr_array_unref(basic->mistakes);
    basic->mistakes = g_ptr_array_ref(serving->mistakes);
}

void formula_sheet_free(FormulaSheet *sheet) {
    g_hash_table_unref(sheet->definitions);
    g_hash_table_unref(sheet->given_names);
    g_hash_table_unref(sheet->serving_names);
    mentions_free(sheet->mentions);
    g_hash_table_unref(sheet->names);
    g_clear_pointer(&sheet->local_names, g_hash_table_unref);
    units_free(sheet->units);
    g_ptr_array_unref(sheet->kinds);
    g_ptr_array_unref(sheet->mistakes);
    g_ptr_array_unref(sheet->expressions);
    g_ptr_array_unref(sheet->owned_givens);
    g_ptr_array_unref(sheet->arguments);
    g_ptr_array_unref(sheet->documents);
    g_ptr_array_unref(sheet->files);
    choices_free(sheet->yes_no);
    g_free(sheet->folder);
    g_free(sheet);
}
