#include "answers/formula/formulary.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "answers/formula/calls.h"
#include "answers/formula/catalogue.h"

#include <string.h>

enum { MOST_KINDS = 16 };

static Definition *kind_called(Formulary *formulary, const YamlItem *name, Faults *faults) {
    if (!formulas_check_name(name->text, name->place, faults)) {
        return NULL;
    }
    Definition *kind = formulas_find(formulary, text_intern(name->text));
    if (kind != NULL && kind->presets != NULL) {
        return kind;
    }
    if (formulary->kinds->len == MOST_KINDS ||
        (kind != NULL && (kind->cases->len > 0 || kind->unit.text != NULL))) {
        faults_add(faults, name->place,
                   "'%s' cannot have presets: they are for a name without a formula or unit, and "
                   "for at most %d names",
                   name->text, MOST_KINDS);
        return NULL;
    }
    if (kind == NULL) {
        kind = definition_new(name->text, name->place);
        kind->built_in = formulary->loads_built_in;
        g_hash_table_insert(formulary->definitions, lent(kind->name), kind);
    }
    kind->presets = g_ptr_array_new_with_free_func((GDestroyNotify)preset_free);
    kind->presets_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_ptr_array_add(formulary->kinds, kind);
    return kind;
}

static void load_preset(Formulary *formulary, Definition *kind, const YamlItem *name,
                        const YamlItem *map, Faults *faults) {
    Preset *preset = preset_new(name->text, name->place);
    map = yaml_expect(map, YAML_MAP, faults);
    const size_t count = givens_count(map, faults);
    for (size_t i = 0; i < count; i++) {
        const YamlItem *key = yaml_key(map, i);
        if (strcmp(key->text, "title") == 0) {
            preset->title = yaml_text(yaml_at(map, i), faults);
        } else if (strcmp(key->text, "source") == 0) {
            preset->source = yaml_text(yaml_at(map, i), faults);
        } else {
            g_ptr_array_add(preset->givens,
                            givens_load_one(formulary, key, yaml_at(map, i), faults));
        }
    }
    g_ptr_array_add(kind->presets, preset);
    g_hash_table_insert(kind->presets_by_name, preset_fold(name->text), preset);
}

static void load_presets(Formulary *formulary, const YamlItem *kinds, Faults *faults) {
    kinds = yaml_expect(kinds, YAML_MAP, faults);
    for (size_t i = 0; i < yaml_count(kinds); i++) {
        Definition *kind = kind_called(formulary, yaml_key(kinds, i), faults);
        const YamlItem *presets = yaml_expect(yaml_at(kinds, i), YAML_MAP, faults);
        const size_t count = yaml_count_up_to(presets, FORMULAS_MOST, "presets of a kind", faults);
        for (size_t j = 0; kind != NULL && j < count; j++) {
            load_preset(formulary, kind, yaml_key(presets, j), yaml_at(presets, j), faults);
        }
    }
}

/* Defaults come last, since one may name a preset. */
static void load_defaults(Formulary *formulary, const YamlItem *formulas, Faults *faults) {
    for (size_t i = 0; i < yaml_count_pairs(formulas); i++) {
        const YamlItem *name = yaml_key(formulas, i);
        const YamlItem *value = yaml_get(yaml_at(formulas, i), "default");
        Definition *definition = formulas_find(formulary, text_intern(name->text));
        if (value != NULL && definition != NULL) {
            definition->default_given = givens_load_one(formulary, name, value, faults);
        }
    }
}

/* `m: new` starts a dimension, and `km: 1000 m` is a size in one that there is. */
static void load_unit(Formulary *formulary, const YamlItem *name, const YamlItem *item,
                      Faults *faults) {
    const size_t length = strspn(name->text, G_CSET_a_2_z G_CSET_A_2_Z "_");
    const UnitWord *known = units_find(formulary->units, name->text, length);
    const bool is_new = g_strcmp0(item->text, "new") == 0;
    Value size;
    if (!g_ascii_isalpha(name->text[0]) || name->text[length] != '\0' ||
        length > UNITS_LONGEST_WORD) {
        faults_add(faults, name->place, "a unit is a word of up to %d letters", UNITS_LONGEST_WORD);
    } else if (known != NULL && (known->text != NULL || !quantity_is_plain(&known->size))) {
        faults_add(faults, name->place, "'%s' is a unit already: %s", name->text,
                   quantity_kind(&known->size));
    } else if (!is_new && !formulas_constant(formulary, item, &size, faults)) {
        return;
    } else if (!is_new && (size.kind != VALUE_NUMBER || rational_sign(&size.amount) <= 0)) {
        faults_add(faults, item->place, "a unit is 'new', or a quantity above zero such as 1000 m");
    } else if (!units_declare(formulary->units, name->text, is_new ? NULL : &size)) {
        faults_add(faults, name->place, "a drill has at most %d units, of which %d may be new",
                   UNITS_MOST_OWN, DIMENSION_OWN);
    }
}

static void load_serving_choice(Formulary *formulary, const YamlItem *item, Faults *faults) {
    Value choice;
    if (!formulas_constant(formulary, item, &choice, faults)) {
        return;
    }
    if (choice.kind != VALUE_BOOLEAN) {
        faults_add(faults, item->place, "'serving' is yes or no");
    }
    formulary->serving = quantity_is_true(&choice) ? SERVING_ALWAYS : SERVING_NEVER;
}

void formulary_extend(Formulary *formulary, YamlFile *document, Faults *faults) {
    const YamlItem *root = yaml_file_root(document);
    g_ptr_array_add(formulary->documents, document);
    const YamlItem *units = yaml_expect(yaml_get(root, "units"), YAML_MAP, faults);
    for (size_t i = 0; i < yaml_count(units); i++) {
        load_unit(formulary, yaml_key(units, i), yaml_at(units, i), faults);
    }
    load_serving_choice(formulary, yaml_get(root, "serving"), faults);
    formulas_load(formulary, yaml_get(root, "formulas"), faults);
    load_presets(formulary, yaml_get(root, "presets"), faults);
    load_defaults(formulary, yaml_get(root, "formulas"), faults);
    known_mistakes_load(formulary, yaml_get(root, "mistakes"), formulary->mistakes, faults);
}

void formulary_parse_calls(Formulary *formulary, Faults *faults) {
    /* The arguments join the list, and are parsed as they do. */
    const guint count = formulary->expressions->len;
    for (guint i = 0; i < count; i++) {
        calls_parse(formulary, formulary->expressions->pdata[i], faults);
    }
}

/* Adds givens to presets that the formulary has already. */
static void amend_presets(Formulary *formulary, const YamlItem *kinds, Faults *faults) {
    for (size_t i = 0; i < yaml_count(kinds); i++) {
        const Definition *kind = formulas_find(formulary, text_intern(yaml_key(kinds, i)->text));
        const YamlItem *presets = yaml_at(kinds, i);
        for (size_t j = 0; j < yaml_count(presets); j++) {
            const YamlItem *name = yaml_key(presets, j);
            g_autofree char *folded = preset_fold(name->text);
            const Preset *preset = g_hash_table_lookup(kind->presets_by_name, folded);
            if (preset == NULL) {
                faults_add(faults, name->place, "there is no %s '%s'", kind->name, name->text);
            } else {
                givens_load(formulary, yaml_at(presets, j), preset->givens, faults);
            }
        }
    }
}

/* Adds some built-in files, parses their calls, and spares them the checks of names_check. */
static void add_layer(Formulary *formulary, const char *const *names) {
    g_autoptr(Faults) faults = faults_new();
    formulary->loads_built_in = true;
    for (; *names != NULL; names++) {
        YamlFile *document = yaml_file_ref(catalogue_file(*names));
        formulary_extend(formulary, document, faults);
        amend_presets(formulary, yaml_get(yaml_file_root(document), "amend"), faults);
    }
    formulary->loads_built_in = false;
    formulary->built_in_documents = formulary->documents->len;
    formulary_parse_calls(formulary, faults);
    g_ptr_array_set_size(formulary->expressions, 0);
    formulary->trusted_givens = formulary->owned_givens->len;
    faults_insist_on_none(faults);
}

Formulary *formulary_new(void) {
    Formulary *formulary = g_new0(Formulary, 1);
    formulary->definitions =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)definition_free);
    formulary->kinds = g_ptr_array_new();
    formulary->mistakes = known_mistakes_new();
    formulary->units = units_new();
    formulary->names = g_hash_table_new(NULL, NULL);
    formulary->given_names = g_hash_table_new(NULL, NULL);
    formulary->serving_names = g_hash_table_new(NULL, NULL);
    formulary->mentions = mentions_new();
    formulary->expressions = g_ptr_array_new_with_free_func((GDestroyNotify)expression_free);
    formulary->documents = g_ptr_array_new_with_free_func((GDestroyNotify)yaml_file_unref);
    formulary->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    formulary->owned_givens = g_ptr_array_new_with_free_func((GDestroyNotify)given_free);
    formulary->arguments = g_ptr_array_new_with_free_func((GDestroyNotify)calls_free_arguments);
    formulary->yes_no = choices_new(NULL);
    choices_add(formulary->yes_no, "yes", (Place){0}, NULL);
    choices_add(formulary->yes_no, "no", (Place){0}, NULL);
    add_layer(formulary,
              (const char *const[]){"formulas", "models", "devices", "types", "mistakes", NULL});
    return formulary;
}

void formulary_add_layer(Formulary *formulary, const char *name) {
    add_layer(formulary, (const char *const[]){name, NULL});
}

Formulary *formulary_new_with_engines(void) {
    Formulary *formulary = formulary_new();
    formulary_add_layer(formulary, "catalogue");
    formulary_add_layer(formulary, "engines");
    return formulary;
}

static void note_serving_names(Formulary *formulary) {
    const YamlItem *formulas = yaml_get(yaml_file_root(catalogue_file("serving")), "formulas");
    for (size_t i = 0; i < yaml_count(formulas); i++) {
        const YamlItem *formula = yaml_at(formulas, i);
        const bool is_computed =
            yaml_get(formula, "is") != NULL || yaml_get(formula, "default") != NULL;
        g_hash_table_insert(formulary->serving_names,
                            lent(text_intern(yaml_key(formulas, i)->text)),
                            GINT_TO_POINTER(is_computed));
    }
}

void formulary_prepare(Formulary *formulary, const Mentions *mentions) {
    note_serving_names(formulary);
    g_autoptr(GList) defined = g_hash_table_get_keys(mentions->defined);
    for (const GList *name = defined; name != NULL; name = name->next) {
        g_hash_table_add(formulary->names, name->data);
    }
    g_clear_pointer(&formulary->local_names, g_hash_table_unref);
    formulary->local_names = g_hash_table_ref(mentions->given);
}

void formulary_pair(Formulary *basic, Formulary *serving) {
    g_hash_table_unref(serving->given_names);
    serving->given_names = g_hash_table_ref(basic->given_names);
    g_hash_table_unref(serving->files);
    serving->files = g_hash_table_ref(basic->files);
    g_ptr_array_unref(basic->mistakes);
    basic->mistakes = g_ptr_array_ref(serving->mistakes);
}

void formulary_free(Formulary *formulary) {
    g_hash_table_unref(formulary->definitions);
    g_hash_table_unref(formulary->given_names);
    g_hash_table_unref(formulary->serving_names);
    mentions_free(formulary->mentions);
    g_hash_table_unref(formulary->names);
    g_clear_pointer(&formulary->local_names, g_hash_table_unref);
    units_free(formulary->units);
    g_ptr_array_unref(formulary->kinds);
    g_ptr_array_unref(formulary->mistakes);
    g_ptr_array_unref(formulary->expressions);
    g_ptr_array_unref(formulary->owned_givens);
    g_ptr_array_unref(formulary->arguments);
    g_ptr_array_unref(formulary->documents);
    g_hash_table_unref(formulary->files);
    choices_free(formulary->yes_no);
    g_free(formulary->copies);
    g_free(formulary);
}
