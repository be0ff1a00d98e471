#include "answers/names.h"

#include "answers/evaluate.h"

typedef struct {
    const Sheet *sheet;
    GHashTable *done;
    GPtrArray *open; /* the definitions being followed, outermost first */
    Faults *faults;
} Walk;

static void follow(const Walk *walk, Definition *definition);

static void report_cycle(const Walk *walk, guint from, Place place) {
    g_autoptr(GString) chain = g_string_new("");
    for (guint i = from; i < walk->open->len; i++) {
        Definition *definition = walk->open->pdata[i];
        g_string_append_printf(chain, "%s -> ", definition->name);
        definition->broken = true;
    }
    const Definition *outermost = walk->open->pdata[0];
    faults_add(walk->faults, place.file == outermost->place.file ? place : outermost->place,
               "a cycle: %s%s", chain->str, ((const Definition *)walk->open->pdata[from])->name);
}

static void follow_names(const Walk *walk, const Expression *expression) {
    for (uint16_t i = 0; expression != NULL && i < expression->tree.count; i++) {
        const Node *node = &expression->tree.nodes[i];
        /* Under other givens, a name may well lead back to itself and still end. */
        Definition *next = node->kind == NODE_NAME && node->arguments.end == 0
                               ? formulas_find(walk->sheet, node->name)
                               : NULL;
        guint from = 0;
        if (next != NULL && g_ptr_array_find(walk->open, next, &from)) {
            report_cycle(walk, from, fault_within(expression->place, node->span));
        } else if (next != NULL) {
            follow(walk, next);
        }
    }
}

static void follow(const Walk *walk, Definition *definition) {
    if (walk->open->len > EVALUATE_DEEPEST || !g_hash_table_add(walk->done, definition)) {
        return;
    }
    g_ptr_array_add(walk->open, definition);
    for (guint i = 0; i < definition->cases->len; i++) {
        follow_names(walk, g_array_index(definition->cases, Case, i).when);
        follow_names(walk, g_array_index(definition->cases, Case, i).is);
    }
    g_ptr_array_set_size(walk->open, (gint)walk->open->len - 1);
}

static void check_cycles(const Sheet *sheet, Faults *faults) {
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    const Walk walk = {sheet, done, open, faults};
    const Item *formulas =
        item_get(document_root(sheet->documents->pdata[sheet->documents->len - 1]), "formulas");
    for (size_t i = 0; formulas != NULL && formulas->kind == ITEM_MAP && i < item_count(formulas);
         i++) {
        Definition *definition = formulas_find(sheet, g_intern_string(item_key(formulas, i)->text));
        if (definition != NULL) {
            follow(&walk, definition);
        }
    }
}

static void report_unknown(const Sheet *sheet, const char *name, Place place, const char *remark,
                           Faults *faults) {
    g_autofree char *suggestion =
        faults_full(faults) ? g_strdup("") : formulas_suggest(sheet, name);
    faults_add(faults, place, "unknown name '%s'%s%s", name, remark, suggestion);
}

void names_check(const Sheet *sheet, Faults *faults) {
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sheet->expressions->len; i++) {
        const Expression *expression = sheet->expressions->pdata[i];
        for (const Node *node = expression->tree.nodes; node <= expression_root(expression);
             node++) {
            if (node->kind != NODE_NAME && node->kind != NODE_GIVEN) {
                continue;
            }
            g_hash_table_add(used, (gpointer)(uintptr_t)node->name);
            if (!formulas_knows(sheet, node->name)) {
                report_unknown(sheet, node->name, fault_within(expression->place, node->span), "",
                               faults);
            }
        }
    }
    for (guint i = 0; i < sheet->owned_givens->len; i++) {
        const Given *given = sheet->owned_givens->pdata[i];
        if (formulas_find(sheet, given->name) == NULL &&
            !g_hash_table_contains(used, given->name)) {
            report_unknown(sheet, given->name, given->name_place, ": it is given, but never used",
                           faults);
        }
    }
    check_cycles(sheet, faults);
}
