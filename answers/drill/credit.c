#include "answers/drill/credit.h"

GHashTable *credit_load(const FormulaSheet *sheet, const YamlItem *map, Faults *faults) {
    map = yaml_expect(map, YAML_MAP, faults);
    if (yaml_count(map) == 0) {
        return NULL;
    }
    GHashTable *shares = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (size_t i = 0; i < yaml_count(map); i++) {
        double *share = g_new(double, 1);
        *share = known_mistakes_credit(sheet, yaml_at(map, i), faults);
        g_hash_table_insert(shares, g_strdup(yaml_key(map, i)->text), share);
    }
    return shares;
}

double credit_for(const Drill *drill, const Question *question, const Mistake *mistake,
                  double usual) {
    GHashTable *const tables[] = {question->credit, drill->credit};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        const double *share =
            tables[i] != NULL ? g_hash_table_lookup(tables[i], mistake->id) : NULL;
        if (share != NULL) {
            return *share;
        }
    }
    return usual;
}
