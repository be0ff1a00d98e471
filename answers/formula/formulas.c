#include "answers/formula/formulas.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"

#include <string.h>

enum { MOST_CASES = 64 };

static const char *const range_names[] = {"any",   "not-negative", "positive", "whole", "count",
                                          "share", "yes-no",       "text",     NULL};

static void clear_case(gpointer data) {
    const Case *one = data;
    expression_free(one->when);
    expression_free(one->is);
}

Definition *definition_new(const char *name, Place place) {
    Definition *definition = g_new0(Definition, 1);
    definition->name = text_intern(name);
    definition->words = g_strdelimit(g_strdup(name != NULL ? name : "answer"), "_", ' ');
    definition->place = place;
    definition->cases = g_array_new(FALSE, FALSE, sizeof(Case));
    g_array_set_clear_func(definition->cases, clear_case);
    return definition;
}

void definition_free(Definition *definition) {
    if (definition == NULL) {
        return;
    }
    g_free(definition->words);
    g_free(definition->one_of);
    g_array_unref(definition->cases);
    choices_free(definition->choice_list);
    g_clear_pointer(&definition->presets, g_ptr_array_unref);
    g_clear_pointer(&definition->presets_by_name, g_hash_table_unref);
    g_free(definition);
}

bool formulas_count_terms(Formulary *formulary, size_t terms, Place place, Faults *faults) {
    const bool was_within = formulary->terms <= FORMULAS_MOST_TERMS;
    formulary->terms += terms;
    if (was_within && formulary->terms > FORMULAS_MOST_TERMS) {
        faults_add(faults, place, "by here the drill has more than %d terms and steps; split it",
                   FORMULAS_MOST_TERMS);
    }
    return formulary->terms <= FORMULAS_MOST_TERMS;
}

Syntax formulas_syntax(const Formulary *formulary) {
    return (Syntax){.names = true,
                    .products = true,
                    .notations = EXPRESSION_NOTATIONS,
                    .units = formulary->units,
                    .scope = {formulary->names, formulary->local_names},
                    .symbols = formulary->symbols};
}

Expression *formulas_expression(Formulary *formulary, const YamlItem *item, Faults *faults) {
    const Syntax syntax = formulas_syntax(formulary);
    const char *text = yaml_text(item, faults);
    Expression *expression =
        item != NULL && text != NULL && formulas_count_terms(formulary, 1, item->place, faults)
            ? expression_new(text, item->place, &syntax, faults)
            : NULL;
    if (expression != NULL) {
        formulas_count_terms(formulary, expression->tree.count, item->place, faults);
        g_ptr_array_add(formulary->expressions, expression_ref(expression));
    }
    return expression;
}

Unit formulas_unit(const Formulary *formulary, const YamlItem *item, Faults *faults) {
    const char *text = yaml_text(item, faults);
    Unit unit = {0};
    ExpressionError error;
    if (text != NULL && parse_unit_text(text, (Span){0, (uint32_t)strlen(text)}, formulary->units,
                                        &unit.size, &error)) {
        unit.text = text_intern(text);
    } else if (text != NULL) {
        faults_add(faults, item->place,
                   "'%s' is not a unit such as GB, ms, tok/s or USD, or one under 'units'", text);
    }
    return unit;
}

bool formulas_constant(const Formulary *formulary, const YamlItem *item, Value *value,
                       Faults *faults) {
    const Syntax syntax = {
        .names = true, .notations = EXPRESSION_NOTATIONS, .units = formulary->units};
    const char *text = yaml_text(item, faults);
    g_autoptr(Expression) expression =
        text != NULL ? expression_new(text, item->place, &syntax, faults) : NULL;
    ExpressionError error;
    if (expression == NULL) {
        return false;
    }
    if (!expression_is_constant(expression)) {
        faults_add(faults, item->place, "expected a number here");
        return false;
    }
    return expression_compute(&expression->tree, NULL, value, &error) ||
           faults_add(faults, fault_within(item->place, error.span), "%s", error.message);
}

const char *case_label(const Case *one) {
    const Node *root = one->is != NULL ? expression_root(one->is) : NULL;
    return root != NULL && root->kind == NODE_CONSTANT ? root->value.label : NULL;
}

int case_choice(const Case *one, const ChoiceList *choice_list) {
    return case_label(one) != NULL ? choices_find(choice_list, case_label(one)) : -1;
}

bool case_gives_na(const Case *one) {
    const Node *root = expression_root(one->is);
    return root->kind == NODE_CONSTANT && root->value.kind == VALUE_NA;
}

bool case_stops_early(const Definition *definition, const Case *one) {
    const Case *last = &g_array_index(definition->cases, Case, definition->cases->len - 1);
    return one != last && (case_gives_na(one) || case_label(one) != NULL);
}

void definition_add_case(Formulary *formulary, Definition *definition, const YamlItem *when,
                         Expression *is, Faults *faults) {
    const Case one = {.when = formulas_expression(formulary, when, faults), .is = is};
    const GArray *cases = definition->cases;
    if (is != NULL && cases->len > 0 && !definition->broken &&
        g_array_index(cases, Case, cases->len - 1).when == NULL) {
        faults_add(faults, is->place, "this is never reached: the one before it has no 'when'");
    }
    if (cases->len == MOST_CASES) {
        faults_add(faults, definition->place, "a formula has at most %d cases", MOST_CASES);
    }
    definition->broken |=
        is == NULL || (when != NULL && one.when == NULL) || cases->len >= MOST_CASES;
    g_array_append_val(definition->cases, one);
    if (is != NULL && case_label(&one) != NULL) {
        definition->choice_list =
            definition->choice_list != NULL ? definition->choice_list : choices_new(NULL);
        choices_add(definition->choice_list, case_label(&one), is->place, faults);
    }
}

static void load_cases(Formulary *formulary, Definition *definition, const YamlItem *cases,
                       Faults *faults) {
    if (cases != NULL && cases->kind != YAML_LIST) {
        definition_add_case(formulary, definition, NULL,
                            formulas_expression(formulary, cases, faults), faults);
        return;
    }
    for (size_t i = 0; i < yaml_count(cases); i++) {
        const YamlItem *item = yaml_expect(yaml_at(cases, i), YAML_MAP, faults);
        yaml_check_keys(item, (const char *const[]){"when", "is", "because", NULL}, faults);
        if (item != NULL && yaml_get(item, "is") == NULL) {
            faults_add(faults, item->place, "a case needs an 'is'");
        }
        definition_add_case(formulary, definition, yaml_get(item, "when"),
                            formulas_expression(formulary, yaml_get(item, "is"), faults), faults);
        g_array_index(definition->cases, Case, i).because =
            yaml_text(yaml_get(item, "because"), faults);
    }
}

static Range load_range(const YamlItem *item, Faults *faults) {
    const char *text = yaml_text(item, faults);
    for (size_t i = 0; text != NULL && range_names[i] != NULL; i++) {
        if (strcmp(text, range_names[i]) == 0) {
            return (Range)i;
        }
    }
    if (text != NULL) {
        faults_add(faults, item->place,
                   "a range is not-negative, positive, whole, count, share, yes-no or text");
    }
    return RANGE_ANY;
}

static bool load_flag(const Formulary *formulary, const YamlItem *map, const char *key,
                      Faults *faults) {
    Value flag;
    return formulas_constant(formulary, yaml_get(map, key), &flag, faults) &&
           quantity_is_true(&flag);
}

static void load_details(Formulary *formulary, Definition *definition, const YamlItem *item,
                         Faults *faults) {
    yaml_check_keys(item,
                    (const char *const[]){"words", "unit", "is", "default", "range", "one_of",
                                          "choices", "neutral", "fine_print", "per_token", NULL},
                    faults);
    definition->fine_print = load_flag(formulary, item, "fine_print", faults);
    definition->per_token = load_flag(formulary, item, "per_token", faults);
    const char *words = yaml_text(yaml_get(item, "words"), faults);
    if (words != NULL) {
        g_free(definition->words);
        definition->words = g_strdup(words);
    }
    definition->unit = formulas_unit(formulary, yaml_get(item, "unit"), faults);
    definition->range = load_range(yaml_get(item, "range"), faults);
    if (yaml_get(item, "one_of") != NULL) {
        definition->one_of = yaml_texts(yaml_get(item, "one_of"), faults);
    }
    const YamlItem *choices = yaml_expect(yaml_get(item, "choices"), YAML_LIST, faults);
    if (choices != NULL) {
        definition->choice_list = choices_new(NULL);
        for (size_t i = 0; i < yaml_count(choices); i++) {
            choices_load(definition->choice_list, yaml_at(choices, i), faults);
        }
        choices_load_neutral(definition->choice_list, yaml_get(item, "neutral"), faults);
    }
    load_cases(formulary, definition, yaml_get(item, "is"), faults);
}

bool formulas_check_name(const char *text, Place place, Faults *faults) {
    const size_t length = text_name_length(text);
    return (g_ascii_isalpha(text[0]) && text[length] == '\0' && length <= FORMULAS_LONGEST_NAME) ||
           faults_add(faults, place,
                      "a name is a letter, then up to %d letters, digits and underscores",
                      FORMULAS_LONGEST_NAME - 1);
}

void formulas_load(Formulary *formulary, const YamlItem *formulas, Faults *faults) {
    formulas = yaml_expect(formulas, YAML_MAP, faults);
    const size_t count = yaml_count_up_to(formulas, FORMULAS_MOST, "formulas", faults);
    for (size_t i = 0; i < count; i++) {
        const YamlItem *key = yaml_key(formulas, i);
        const YamlItem *item = yaml_at(formulas, i);
        if (!formulas_check_name(key->text, key->place, faults)) {
            continue;
        }
        const Definition *old = formulas_find(formulary, text_intern(key->text));
        if (old != NULL && (old->presets != NULL || old->place.text == key->place.text)) {
            faults_add(faults, key->place, "'%s' cannot be defined again", key->text);
            continue;
        }
        Definition *definition = definition_new(key->text, key->place);
        definition->built_in = formulary->loads_built_in;
        g_hash_table_add(formulary->names, lent(definition->name));
        if (old != NULL && item->kind != YAML_MAP) { /* a new formula for a known name */
            g_free(definition->words);
            definition->words = g_strdup(old->words);
            definition->unit = old->unit;
            definition->per_token = old->per_token;
            definition->choice_list =
                old->choice_list != NULL ? choices_new(old->choice_list) : NULL;
        }
        if (item->kind == YAML_MAP) {
            load_details(formulary, definition, item, faults);
        } else {
            load_cases(formulary, definition, item, faults);
        }
        g_hash_table_insert(formulary->definitions, lent(definition->name), definition);
    }
}

Definition *formulas_find(const Formulary *formulary, const char *name) {
    return g_hash_table_lookup(formulary->definitions, name);
}

bool formulas_knows(const Formulary *formulary, const char *name) {
    return formulas_find(formulary, name) != NULL ||
           g_hash_table_contains(formulary->given_names, name) ||
           g_hash_table_contains(formulary->serving_names, name);
}

char *formulas_words(const Formulary *formulary, const char *name) {
    const Definition *definition = formulas_find(formulary, name);
    return definition != NULL ? g_strdup(definition->words)
                              : g_strdelimit(g_strdup(name), "_", ' ');
}

static void consider(gpointer name, G_GNUC_UNUSED gpointer value, gpointer guess) {
    text_consider(guess, name);
}

char *formulas_suggest(const Formulary *formulary, const char *name) {
    Suggestion guess = {.word = name};
    g_hash_table_foreach(formulary->definitions, consider, &guess);
    g_hash_table_foreach(formulary->given_names, consider, &guess);
    g_hash_table_foreach(formulary->serving_names, consider, &guess);
    return text_suggestion(&guess);
}

bool formulas_check_known(const Formulary *formulary, const char *name, Place place,
                          Faults *faults) {
    if (formulas_knows(formulary, name)) {
        return true;
    }
    g_autofree char *suggestion =
        faults_full(faults) ? g_strdup("") : formulas_suggest(formulary, name);
    return faults_add(faults, place, "unknown name '%s'%s", name, suggestion);
}
