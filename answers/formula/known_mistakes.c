#include "answers/formula/known_mistakes.h"

#include "answers/base/text.h"

#include <string.h>

enum { MOST_MISTAKES = 100, MOST_WAYS = 8 };

static void free_mistake(gpointer data) {
    Mistake *mistake = data;
    g_ptr_array_unref(mistake->ways);
    g_free(mistake);
}

static void clear_replacement(gpointer data) {
    expression_free(((Replacement *)data)->expression);
}

static GArray *load_way(Formulary *formulary, const YamlItem *map, bool in_question,
                        Faults *faults) {
    GArray *way = g_array_new(FALSE, FALSE, sizeof(Replacement));
    g_array_set_clear_func(way, clear_replacement);
    map = yaml_expect(map, YAML_MAP, faults);
    for (size_t i = 0; i < yaml_count(map); i++) {
        const YamlItem *key = yaml_key(map, i);
        const bool is_answer = in_question && strcmp(key->text, "answer") == 0;
        const Replacement replacement = {is_answer ? NULL : text_intern(key->text),
                                         formulas_expression(formulary, yaml_at(map, i), faults)};
        if (replacement.expression != NULL) {
            g_array_append_val(way, replacement);
        }
        /* Noted as a use of the name, so that a misspelt one is found. */
        if (!is_answer && formulas_check_name(key->text, key->place, faults)) {
            expression_free(formulas_expression(formulary, key, faults));
        }
    }
    return way;
}

/* Without a `title`, the id `one-token` is headed "One token". */
static const char *title_of(const YamlItem *mistake, Faults *faults) {
    const char *title = yaml_text(yaml_get(mistake, "title"), faults);
    g_autofree char *words = g_strdelimit(g_strdup(yaml_get(mistake, "id")->text), "-_", ' ');
    words[0] = g_ascii_toupper(words[0]);
    return title != NULL ? title : text_intern(words);
}

/* 0 if `item` is NULL. */
static double load_credit(const Formulary *formulary, const YamlItem *item, Faults *faults) {
    Value credit;
    if (!formulas_constant(formulary, item, &credit, faults)) {
        return 0;
    }
    const double share = rational_estimate(&credit.amount);
    if (!quantity_is_plain(&credit) || share < 0 || share >= 1) {
        faults_add(faults, item->place, "credit is a share of the points: at least 0, and below 1");
    }
    return share;
}

static void load_mistake(Formulary *formulary, const YamlItem *item, GPtrArray *mistakes,
                         Faults *faults) {
    yaml_check_keys(item, (const char *const[]){"id", "title", "instead", "say", "credit", NULL},
                    faults);
    const YamlItem *id = yaml_get(item, "id");
    const YamlItem *instead = yaml_get(item, "instead");
    if (yaml_text(id, faults) == NULL || instead == NULL || id->text[0] == '\0' ||
        strpbrk(id->text, " \t\n") != NULL) {
        faults_add(faults, item->place, "a mistake needs an 'id' without spaces, and 'instead'");
        return;
    }
    for (guint i = 0; i < mistakes->len; i++) {
        if (strcmp(((const Mistake *)mistakes->pdata[i])->id, id->text) == 0) {
            faults_add(faults, id->place, "the mistake id '%s' is repeated", id->text);
        }
    }
    Mistake *mistake = g_new0(Mistake, 1);
    mistake->id = id->text;
    mistake->place = id->place;
    mistake->built_in = formulary->loads_built_in;
    mistake->title = title_of(item, faults);
    mistake->say = yaml_text(yaml_get(item, "say"), faults);
    mistake->ways = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_ptr_array_add(mistakes, mistake);
    const bool several = instead->kind == YAML_LIST;
    if (yaml_count(instead) > MOST_WAYS) {
        faults_add(faults, instead->place, "'instead' holds at most %d entries", MOST_WAYS);
        return;
    }
    for (size_t i = 0; i < (several ? yaml_count(instead) : 1); i++) {
        g_ptr_array_add(mistake->ways, load_way(formulary, several ? yaml_at(instead, i) : instead,
                                                mistakes != formulary->mistakes, faults));
    }
    mistake->credit = load_credit(formulary, yaml_get(item, "credit"), faults);
}

GHashTable *known_mistakes_credits(const Formulary *formulary, const YamlItem *map,
                                   Faults *faults) {
    map = yaml_expect(map, YAML_MAP, faults);
    if (yaml_count(map) == 0) {
        return NULL;
    }
    GHashTable *shares = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; i < yaml_count(map); i++) {
        const double share = load_credit(formulary, yaml_at(map, i), faults);
        g_hash_table_insert(shares, g_strdup(yaml_key(map, i)->text),
                            g_memdup2(&share, sizeof share));
    }
    return shares;
}

GPtrArray *known_mistakes_new(void) {
    return g_ptr_array_new_with_free_func(free_mistake);
}

void known_mistakes_load(Formulary *formulary, const YamlItem *list, GPtrArray *mistakes,
                         Faults *faults) {
    list = yaml_expect(list, YAML_LIST, faults);
    const size_t count = yaml_count_up_to(list, MOST_MISTAKES, "mistakes", faults);
    for (size_t i = 0; i < count; i++) {
        if (yaml_expect(yaml_at(list, i), YAML_MAP, faults) != NULL) {
            load_mistake(formulary, yaml_at(list, i), mistakes, faults);
        }
    }
}
