#include "answers/formula/givens.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "answers/formula/catalogue.h"
#include "answers/formula/copies.h"
#include "answers/model/model_file.h"

#include <string.h>

Preset *preset_new(const char *name, Place place) {
    Preset *preset = g_new(Preset, 1);
    *preset = (Preset){.name = g_strdup(name), .givens = g_ptr_array_new(), .place = place};
    return preset;
}

void preset_free(Preset *preset) {
    if (preset != NULL) {
        g_free(preset->name);
        g_ptr_array_unref(preset->givens);
        g_free(preset);
    }
}

char *preset_fold(const char *name) {
    return g_strdelimit(text_fold(name), " _", '-');
}

Given *given_copy(const Given *given, const Value *value) {
    Given *copy = g_memdup2(given, sizeof *given);
    copy->written = g_strdup(given->written);
    copy->own_preset = NULL;
    copy->unit.text = value == NULL ? given->unit.text : NULL;
    copy->expression = value != NULL
                           ? expression_of(value, given->expression->text, given->expression->place)
                           : expression_ref(given->expression);
    return copy;
}

Given *given_of(const char *name, const Value *value) {
    Given *given = g_new(Given, 1);
    *given = (Given){.name = text_intern(name),
                     .written = g_strdup(""),
                     .expression = expression_of(value, "", (Place){0})};
    return given;
}

void given_free(Given *given) {
    expression_free(given->expression);
    preset_free(given->own_preset);
    g_free(given->written);
    g_free(given);
}

static const char *range_complaint(Range range, const Value *value) {
    const int sign = rational_sign(&value->amount);
    const bool whole = quantity_is_plain(value) && rational_is_whole(&value->amount);
    const bool number = value->kind == VALUE_NUMBER;
    switch (range) {
    case RANGE_NOT_NEGATIVE:
        return number && sign >= 0 ? NULL : "a number that is not negative";
    case RANGE_POSITIVE:
        return number && sign > 0 ? NULL : "a number above zero";
    case RANGE_WHOLE:
        return whole && sign >= 0 ? NULL : "a whole number";
    case RANGE_COUNT:
        return whole && sign > 0 ? NULL : "a whole number, 1 or more";
    case RANGE_SHARE:
        return number && sign > 0 && rational_estimate(&value->amount) <= 1
                   ? NULL
                   : "a share above 0, and at most 100%";
    case RANGE_YES_NO:
        return value->kind == VALUE_BOOLEAN ? NULL : "yes or no";
    default:
        return NULL;
    }
}

bool given_check_unit(const Definition *definition, Value *value, Place place, Faults *faults) {
    const Unit *unit = &definition->unit;
    if (unit->text == NULL || value->kind == VALUE_NA) {
        return true;
    }
    if (quantity_is_plain(value) && rational_sign(&value->amount) == 0) {
        value->dimension = unit->size.dimension;
    }
    return quantity_alike(value, &unit->size) ||
           faults_add(faults, place, "%s must be %s, in a unit such as %s, but this is %s",
                      definition->name, quantity_kind(&unit->size), unit->text,
                      quantity_kind(value));
}

bool given_check(const Definition *definition, Value *value, Place place, Faults *faults) {
    if (definition == NULL || !given_check_unit(definition, value, place, faults)) {
        return definition == NULL;
    }
    const char *complaint = range_complaint(definition->range, value);
    return complaint == NULL ||
           faults_add(faults, place, "%s must be %s", definition->name, complaint);
}

static Expression *label_of(const char *label, Place place) {
    const Value value = quantity_label(label);
    return expression_of(&value, label, place);
}

/* Adds a figure that is read apart from any drill, whose own names might hide a unit. */
static void add_figure(const Formulary *formulary, Preset *preset, const char *name,
                       const char *text, Faults *faults) {
    const Formulary plain = {.definitions = formulary->definitions, .units = formulary->units};
    Place place = preset->place;
    place.verbatim = false;
    g_ptr_array_set_free_func(preset->givens, (GDestroyNotify)given_free);
    g_ptr_array_add(preset->givens, given_new(&plain, name, place, text, place, faults));
}

static Preset *preset_from_file(const Formulary *formulary, const char *path, Place place,
                                Faults *faults) {
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) figures = copies_read_model(formulary, path, &error);
    if (figures == NULL) {
        faults_add(faults, place, "%s", error->message);
        return NULL;
    }
    g_autofree char *name = g_path_get_basename(path);
    Preset *preset = preset_new(name, place);
    for (size_t i = 0; figures[i] != NULL; i += 2) {
        add_figure(formulary, preset, figures[i], figures[i + 1], faults);
        ((Given *)preset->givens->pdata[i / 2])->unit.text = NULL; /* nobody wrote it */
    }
    return preset;
}

static Preset *preset_from_catalogue(const Formulary *formulary, const char *name,
                                     const YamlItem *entry, Place place, Faults *faults) {
    Preset *preset = preset_new(name, place);
    for (size_t i = 0; i < yaml_count(entry); i++) {
        const char *key = yaml_key(entry, i)->text;
        if (strcmp(key, "title") == 0) {
            preset->title = yaml_at(entry, i)->text;
        } else if (strcmp(key, "source") != 0) {
            add_figure(formulary, preset, key, yaml_at(entry, i)->text, faults);
        }
    }
    return preset;
}

/* Looks in the formulary, and then in the catalogue. False if neither has the name. */
static bool find_preset(const Formulary *formulary, const Definition *kind, const char *name,
                        Given *given, Faults *faults) {
    g_autofree char *folded = preset_fold(name);
    given->preset = g_hash_table_lookup(kind->presets_by_name, folded);
    const YamlItem *entry = given->preset == NULL ? catalogue_entry(kind, folded) : NULL;
    if (entry != NULL) {
        given->preset = given->own_preset =
            preset_from_catalogue(formulary, folded, entry, given->name_place, faults);
    }
    return given->preset != NULL;
}

/* A model's own folder may be called Qwen3-8B, and then it outranks the catalogue's entry. */
static bool names_local_model(const Definition *kind, const char *text) {
    g_autofree char *folded = preset_fold(text);
    return strcmp(kind->name, "model") == 0 && g_file_test(text, G_FILE_TEST_EXISTS) &&
           (!g_hash_table_contains(kind->presets_by_name, folded) ||
            catalogue_entry(kind, folded) != NULL);
}

static void choose_preset(const Formulary *formulary, const Definition *kind, Given *given,
                          Place place, Faults *faults) {
    const char *text = given->written;
    const bool is_typed = place.file == NULL; /* a drill must spell names as `list` does */
    const bool is_unknown =
        !names_local_model(kind, text) && !find_preset(formulary, kind, text, given, faults);
    const char *meant = is_unknown && is_typed ? catalogue_meant(kind, text) : NULL;
    if (meant != NULL) {
        find_preset(formulary, kind, meant, given, faults);
    }
    if (given->preset == NULL && strcmp(kind->name, "model") == 0 && model_file_is_path(text)) {
        given->preset = given->own_preset = preset_from_file(formulary, text, place, faults);
    } else if (given->preset == NULL) {
        g_autofree char *help =
            faults_full(faults) ? g_strdup("") : catalogue_help(kind, text, is_typed);
        faults_add(faults, place, "unknown %s '%s'%s", kind->name, text, help);
    }
    if (given->preset != NULL) {
        given->expression = label_of(given->preset->name, place);
    }
}

static Expression *choose_word(const Definition *definition, const char *text, Place place,
                               Faults *faults) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *word = definition->one_of; *word != NULL; word++) {
        if (g_ascii_strcasecmp(*word, text) == 0) {
            return label_of(*word, place);
        }
        g_ptr_array_add(words, g_strdup(*word));
    }
    g_autofree char *list = text_join(words, "or");
    faults_add(faults, place, "%s must be %s", definition->name, list);
    return NULL;
}

bool given_counts_tokens(const char *name) {
    return strstr(name, "token") != NULL || strstr(name, "context") != NULL;
}

/* The name settles what K and B mean: `context: 8k` is 8192, and `memory: 7B` is seven bytes. */
static unsigned notations_for(const Definition *definition, const Given *given) {
    const char *name = given->name;
    const Unit *unit =
        definition != NULL && definition->unit.text != NULL ? &definition->unit : NULL;
    const bool tokens = unit != NULL
                            ? quantity_is_plain(&unit->size) && g_str_has_prefix(unit->text, "tok")
                            : given_counts_tokens(name);
    if (tokens) {
        return NOTATION_SMALL_K | NOTATION_CAPITAL_K;
    }
    if (unit != NULL) {
        return unit->size.dimension.bytes != 0 ? NOTATION_EVERY_B : 0;
    }
    const bool is_rate = strchr(given->written, '/') != NULL;
    return is_rate ? 0 : EXPRESSION_NOTATIONS;
}

/* The unit of "120 bits" or "40%". It is spelt the usual way if it is the usual one. */
static Unit written_unit(const Expression *expression, const Value *value, const Unit *usual) {
    const Node *root = expression_root(expression);
    const Node *number = &expression->tree.nodes[root->left];
    if (root->kind != NODE_MEASURE || !number->bare || !root->written) {
        return (Unit){0};
    }
    g_autofree char *suffix = g_strstrip(
        g_strndup(expression->text + number->span.end, root->span.end - number->span.end));
    if (quantity_is_plain(value) && strcmp(suffix, "%") != 0) {
        return (Unit){0};
    }
    const Unit shown = display_unit(value, usual);
    if (rational_compare(&shown.size.amount, &root->value.amount) == 0 && shown.text != NULL &&
        root->value.counted.power == shown.size.counted.power) {
        return shown;
    }
    const bool after_dollars = expression->text[root->span.start] == '$';
    g_autofree char *text =
        g_strconcat(after_dollars ? "USD" : "",
                    after_dollars && g_ascii_isalpha(suffix[0]) ? " " : "", suffix, NULL);
    return (Unit){text_intern(text), root->value};
}

/* True for a name whose value may go without its unit: claim=19, bits_per_weight=4. */
static bool leaves_no_doubt_of_unit(const Definition *definition) {
    if (definition == NULL || definition->unit.text == NULL) {
        return false;
    }
    const Dimension kind = definition->unit.size.dimension;
    return definition->unit.size.prefix == 0 && (kind.bytes != 0 || kind.seconds < 0) &&
           kind.flop == 0 && kind.energy == 0;
}

static Expression *parse_value(const Formulary *formulary, const Definition *definition,
                               Given *given, Place place, Faults *faults) {
    Syntax syntax = formulas_syntax(formulary);
    syntax.notations = notations_for(definition, given);
    syntax.products = false;
    syntax.symbols = NULL;
    g_autoptr(Expression) expression = expression_new(given->written, place, &syntax, faults);
    if (expression == NULL || !expression_is_constant(expression)) {
        return g_steal_pointer(&expression);
    }
    Value value;
    ExpressionError error;
    if (!expression_compute(&expression->tree, NULL, &value, &error)) {
        faults_add(faults, fault_within(place, error.span), "%s", error.message);
        return NULL;
    }
    if ((expression->tree.met & NOTATION_B_IS_BYTES) != 0 && definition != NULL &&
        definition->unit.size.prefix != 0) {
        faults_add(faults, place,
                   "a small b means bits: write GB for gigabytes, or Gbit for gigabits");
        return NULL;
    }
    given->unit = written_unit(expression, &value, definition != NULL ? &definition->unit : NULL);
    if (quantity_is_plain(&value) && leaves_no_doubt_of_unit(definition) &&
        !operator_apply(OP_MULTIPLY, &value, &definition->unit.size, &error)) {
        faults_add(faults, place, "%s", error.message);
        return NULL;
    }
    return given_check(definition, &value, place, faults)
               ? expression_of(&value, given->written, place)
               : NULL;
}

Given *given_new(const Formulary *formulary, const char *name, Place name_place, const char *text,
                 Place place, Faults *faults) {
    Given *given = g_new(Given, 1);
    *given =
        (Given){.name = text_intern(name), .written = g_strdup(text), .name_place = name_place};
    const Definition *definition = formulas_find(formulary, given->name);
    given->unknown = strcmp(text, "?") == 0;
    if (!formulas_check_name(name, name_place, faults) || given->unknown) {
        return given;
    }
    if (definition != NULL && definition->presets != NULL) {
        choose_preset(formulary, definition, given, place, faults);
    } else if (definition != NULL && definition->one_of != NULL) {
        given->expression = choose_word(definition, text, place, faults);
    } else if (definition != NULL && definition->range == RANGE_TEXT) {
        given->expression = label_of(text, place);
    } else {
        given->expression = parse_value(formulary, definition, given, place, faults);
    }
    return given;
}

static char *trimmed(const char *text, Span *part) {
    const char *start = text + part->start;
    const char *end = text + part->end;
    text_trim(&start, &end);
    *part = (Span){(uint32_t)(start - text), (uint32_t)(end - text)};
    return g_strndup(start, (size_t)(end - start));
}

Given *given_parse(const Formulary *formulary, const char *text, Span part, Place place,
                   Faults *faults) {
    const char *sign = memchr(text + part.start, '=', part.end - part.start);
    if (sign == NULL) {
        faults_add(faults, fault_within(place, part), "expected name=value here");
        return NULL;
    }
    Span left = {part.start, (uint32_t)(sign - text)};
    Span right = {left.end + 1, part.end};
    g_autofree char *name = trimmed(text, &left);
    g_autofree char *value = trimmed(text, &right);
    return given_new(formulary, name, fault_within(place, left), value, fault_within(place, right),
                     faults);
}

void givens_adopt(Formulary *formulary, Given *given) {
    g_ptr_array_add(formulary->owned_givens, given);
    g_hash_table_add(formulary->given_names, lent(given->name));
    if (given->expression != NULL && !expression_is_constant(given->expression)) {
        g_ptr_array_add(formulary->expressions, expression_ref(given->expression));
    }
}

Given *givens_load_one(Formulary *formulary, const YamlItem *name, const YamlItem *value,
                       Faults *faults) {
    const char *text =
        formulas_count_terms(formulary, 2, value->place, faults) ? yaml_text(value, faults) : NULL;
    Given *given = given_new(formulary, name->text, name->place, text != NULL ? text : "",
                             value->place, text != NULL ? faults : NULL);
    formulas_count_terms(formulary,
                         given->expression != NULL ? given->expression->tree.count - 1U : 0,
                         value->place, faults);
    givens_adopt(formulary, given);
    return given;
}

size_t givens_count(const YamlItem *map, Faults *faults) {
    if (yaml_count(map) > GIVENS_MOST) {
        faults_add(faults, map->place, "there can be at most %d givens here", GIVENS_MOST);
    }
    return MIN(yaml_count(map), GIVENS_MOST);
}

void givens_load(Formulary *formulary, const YamlItem *map, GPtrArray *givens, Faults *faults) {
    const size_t count = givens_count(yaml_expect(map, YAML_MAP, faults), faults);
    for (size_t i = 0; i < count; i++) {
        givens_put(givens, givens_load_one(formulary, yaml_key(map, i), yaml_at(map, i), faults));
    }
}

void givens_put(GPtrArray *givens, Given *given) {
    g_ptr_array_remove(givens, givens_find(givens, given->name));
    g_ptr_array_add(givens, given);
}
