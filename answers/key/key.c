#include "answers/key/key.h"

#include "answers/base/lent.h"
#include "answers/evaluate/solution.h"

#include <string.h>

void key_unref(Key *key) {
    if (--key->references > 0) {
        return;
    }
    g_clear_pointer(&key->suspects, g_array_unref);
    g_clear_pointer(&key->distractors, g_array_unref);
    g_clear_pointer(&key->ignored_fit, g_array_unref);
    g_clear_pointer(&key->branches, g_array_unref);
    g_clear_pointer(&key->slips, g_array_unref);
    g_clear_pointer(&key->context, context_free);
    formula_key_free(key->formula);
    g_clear_pointer(&key->evaluation, evaluation_free);
    g_clear_pointer(&key->drawn, g_ptr_array_unref);
    g_ptr_array_unref(key->givens);
    g_free(key->text);
    g_free(key->new_figures);
    if (key->recast != NULL) {
        key->recast->free(key->recast);
    }
    g_free(key);
}

Key *key_ref(Key *key) {
    key->references++;
    return key;
}

const GArray *key_distractors(Key *key) {
    if (key->distractors == NULL) {
        key->distractors = distractors_find(key->evaluation, key->question->mistakes,
                                            key->is_number ? &key->right : NULL, NULL);
    }
    return key->distractors;
}

const GArray *key_ignored_fit(Key *key) {
    if (key->ignored_fit == NULL) {
        key->ignored_fit = distractors_ignore_fit(key->evaluation);
    }
    return key->ignored_fit;
}

const GArray *key_slips(Key *key) {
    if (key->slips == NULL) {
        key->slips =
            slips_find(key->drill, key->evaluation, &key->right, &key->unit, key->drawn != NULL);
    }
    return key->slips;
}

const GArray *key_branches(Key *key) {
    if (key->branches == NULL) {
        key->branches =
            branches_find(key->drill, key->question, key->evaluation, key->drawn != NULL);
    }
    return key->branches;
}

const Context *key_context(Key *key) {
    if (key->context != NULL) {
        return key->context;
    }
    g_autoptr(Evaluation) explored = key_explore(key);
    Evaluation *evaluation = explored->result != NULL ? explored : key->evaluation;
    Context *context = context_new(key->question, evaluation, &key->unit, key->ignores_units);
    if (key->decider != NULL) {
        context_add_evidence(context, explored, key->decider, key->choice_list);
    }
    return key->context = context;
}

bool key_sets_credit(const Key *key) {
    return key->question->credit != NULL || key->drill->credit != NULL;
}

double key_credit(const Key *key, const Mistake *mistake, double usual) {
    GHashTable *const tables[] = {key->question->credit, key->drill->credit};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        const double *share =
            tables[i] != NULL ? g_hash_table_lookup(tables[i], mistake->id) : NULL;
        if (share != NULL) {
            return *share;
        }
    }
    return usual;
}

/* An array has room for up to twice what it holds. */
static size_t size_of_distractors(const GArray *distractors) {
    return distractors != NULL ? distractors->len * sizeof(Distractor) * 3 / 2 : 0;
}

static size_t size_of_evaluation(const Evaluation *evaluation) {
    enum { SCOPE = 1500, STEP = 400 };
    return (size_t)evaluation->scopes->len * SCOPE + (size_t)evaluation->steps->len * STEP;
}

size_t key_size(const Key *key) {
    size_t size =
        sizeof *key + size_of_distractors(key->distractors) + size_of_distractors(key->slips);
    size += size_of_evaluation(key->evaluation) * (key->context != NULL ? 3 : 2) / 2;
    for (guint i = 0; key->branches != NULL && i < key->branches->len; i++) {
        const Branch *branch = &g_array_index(key->branches, Branch, i);
        size += size_of_evaluation(branch->evaluation) + size_of_distractors(branch->distractors);
    }
    return size;
}

Evaluation *key_explore(const Key *key) {
    Evaluation *evaluation =
        evaluation_new(key->question->formulary, key->givens, key->question->place);
    evaluation->exploring = true;
    evaluation->top->shows_all_digits = key->shows_all_digits;
    evaluation_solve(evaluation, key->question->asked, NULL);
    return evaluation;
}

/* Sheets that were handed out carry this digest, so it must never change. */
KeyVariant key_variant(const Key *key) {
    const GPtrArray *drawn = key->drawn;
    if (drawn == NULL) {
        return (KeyVariant){""};
    }
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < drawn->len; i++) {
        const Given *given = drawn->pdata[i];
        const char *const line[] = {given->name, "=", given->written, "\n"};
        for (size_t j = 0; j < G_N_ELEMENTS(line); j++) {
            g_checksum_update(sum, (const guchar *)line[j], -1);
        }
    }
    KeyVariant variant = {"v"}; /* keeps a spreadsheet from taking it for a number */
    g_strlcpy(variant.text + 1, g_checksum_get_string(sum), sizeof variant.text - 1);
    return variant;
}

static uint32_t find_true_choices(const Key *key) {
    g_autoptr(Evaluation) evaluation = key_explore(key);
    uint32_t found = 0;
    for (guint i = 0; i < key->decider->cases->len; i++) {
        const Case *one = &g_array_index(key->decider->cases, Case, i);
        const int index = case_choice(one, key->choice_list);
        Value holds;
        if (index >= 0 && one->when != NULL &&
            evaluation_compute(evaluation, NULL, one->when, &holds, NULL, NULL) &&
            quantity_is_true(&holds)) {
            found |= 1U << index;
        }
    }
    return found & key->other_reasons;
}

uint32_t key_true_choices(Key *key) {
    if (!key->has_true_choices && key->decider != NULL && key->other_reasons != 0) {
        key->true_choices = find_true_choices(key);
        key->has_true_choices = true;
    }
    return key->true_choices;
}

static bool prepare_choice(Key *key, Faults *faults) {
    const Question *question = key->question;
    const Step *decider = key->evaluation->result;
    while (decider->alias != NULL &&
           (decider->definition == NULL || decider->definition->choice_list == NULL)) {
        decider = decider->alias;
    }
    key->choice_list = question->choice_list;
    if (key->choice_list == NULL && decider->definition != NULL) {
        key->choice_list = decider->definition->choice_list;
    }
    if (key->choice_list == NULL) {
        key->choice_list = key->question->formulary->yes_no;
    }
    key->text = display_value(&decider->value, NULL);
    const int right = choices_find(key->choice_list, key->text);
    if (right < 0) {
        return faults_add(faults, question->place,
                          "the key is the word '%s', but there are no choices to pick it from",
                          key->text);
    }
    key->right_choices = 1U << right | question->accepted | question->several;
    if (question->several != 0) {
        g_free(key->text);
        key->text = choices_list_all(key->choice_list, question->several);
    }
    key->decider = decider->definition;
    key->other_reasons = key->choice_list->choices[right].siblings & ~(1U << right);
    return true;
}

/* As few digits as still earn full marks; failing that, the exact fraction. */
static char *write_key(const Key *key) {
    enum { MOST_DIGITS = 16 };
    const Value *value = &key->right.value;
    if (key->tolerance.kind == TOLERANCE_USUAL) {
        return display_in(value, &key->unit, DISPLAY_DIGITS);
    }
    const Rational number = rational_divide(&value->amount, &key->unit.size.amount);
    for (long digits = DISPLAY_DIGITS; digits <= MOST_DIGITS; digits++) {
        Value shown = *value;
        shown.amount = rational_round(&number, digits);
        shown.amount = rational_multiply(&shown.amount, &key->unit.size.amount);
        if (tolerance_accepts(&key->right, &shown, 0) || !rational_is_valid(&shown.amount)) {
            return display_in(value, &key->unit, digits);
        }
    }
    return display_fraction(value, &key->unit);
}

static bool has_any_unit(const Evaluation *evaluation) {
    for (guint i = 0; i < evaluation->steps->len; i++) {
        const Step *step = evaluation->steps->pdata[i];
        const Tree *formula = step->chosen != NULL ? &step->chosen->is->tree : NULL;
        for (uint16_t j = 0; formula != NULL && j < formula->count; j++) {
            if (formula->nodes[j].kind == NODE_MEASURE &&
                !quantity_is_plain(&formula->nodes[j].value)) {
                return true;
            }
        }
        if (step->value.kind == VALUE_NUMBER && !quantity_is_plain(&step->value)) {
            return true;
        }
    }
    return false;
}

static bool rounds_on_the_way(const Evaluation *evaluation) {
    for (guint i = 0; i < evaluation->path->len; i++) {
        const Step *step = evaluation->path->pdata[i];
        for (uint16_t j = 0; step->chosen != NULL && j < step->chosen->is->tree.count; j++) {
            const Node *node = &step->chosen->is->tree.nodes[j];
            if (node->kind == NODE_OPERATOR && node->op >= OP_FLOOR) {
                return true;
            }
        }
    }
    return false;
}

/* Cards and layers are whole, and exact. A context, like any count in the thousands that comes of
 * rounding, is not. */
static bool is_count(const Key *key) {
    const double large = 1000;
    const Step *result = key->evaluation->result;
    const Value *value = &result->value;
    while (result->alias != NULL &&
           (result->definition == NULL || result->definition->range == RANGE_ANY)) {
        result = result->alias;
    }
    const Range range = result->definition != NULL ? result->definition->range : RANGE_ANY;
    return quantity_is_plain(value) && rational_is_whole(&value->amount) &&
           quantity_noun(&key->unit.size) != NOUN_TOKEN &&
           (range == RANGE_WHOLE || range == RANGE_COUNT ||
            (rational_estimate(&value->amount) < large && key->is_rounded));
}

/* How many tokens a price or an energy is asked for: a million in "the cost per million tokens". */
static uint64_t tokens_priced(const Key *key) {
    static const struct {
        const char *words;
        uint64_t tokens;
    } sizes[] = {{"Mtok", 1000000},   {"million tok", 1000000}, {"million output tok", 1000000},
                 {"1M tok", 1000000}, {"ktok", 1000},           {"thousand tok", 1000}};
    const Dimension dimension = key->unit.size.dimension;
    if (dimension.money + dimension.energy != 1 || dimension.seconds != 0) {
        return 1;
    }
    const Definition *asked = key->asked->definition;
    g_autofree char *all = g_strconcat(key->unit.text, " ", asked != NULL ? asked->words : "", " ",
                                       key->question->written_text, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        if (strstr(all, sizes[i].words) != NULL) {
            return sizes[i].tokens;
        }
    }
    return 1;
}

/* Whether the givens, rounded as they are usually shown, still lead to a right answer. */
static bool rounded_givens_will_do(const Key *key) {
    const GPtrArray *path = key->evaluation->path;
    g_autoptr(GArray) rounded = g_array_new(FALSE, FALSE, sizeof(Substitution));
    for (guint i = 0; i < path->len; i++) {
        const Step *step = path->pdata[i];
        if (step->given != NULL && step->value.kind == VALUE_NUMBER) {
            const Unit unit = solution_unit(step);
            const Substitution substitution = {step, display_rounded(&step->value, &unit)};
            g_array_append_val(rounded, substitution);
        }
    }
    Value result;
    return rounded->len == 0 || (replay(key->evaluation, &g_array_index(rounded, Substitution, 0),
                                        rounded->len, &result) &&
                                 tolerance_accepts(&key->right, &result, 0));
}

static bool prepare_number(Key *key, Faults *faults) {
    const Question *question = key->question;
    const Step *result = key->evaluation->result;
    const Value *value = &result->value;
    if (question->unit.text != NULL && !quantity_alike(value, &question->unit.size)) {
        return faults_add(faults, yaml_get(question->item, "unit")->place,
                          "%s asks for %s, but %s measures %s", question->id, quantity_kind(value),
                          question->unit.text, quantity_kind(&question->unit.size));
    }
    key->unit =
        question->unit.text != NULL ? question->unit : display_unit(value, step_unit(result));
    key->tolerance = question->tolerance;
    key->is_rounded = rounds_on_the_way(key->evaluation);
    key->is_count = is_count(key);
    if (key->tolerance.kind == TOLERANCE_USUAL && key->is_count) {
        key->is_exact_count = true;
        key->tolerance =
            (Tolerance){TOLERANCE_AMOUNT, quantity_plain(rational_of(0, 1)), question->place};
    }
    Value *slack = &key->tolerance.amount;
    if (key->tolerance.kind == TOLERANCE_AMOUNT && rational_sign(&slack->amount) != 0 &&
        !quantity_alike(slack, value)) {
        return faults_add(
            faults, key->tolerance.place,
            "the key is %s, but this tolerance is %s; give it a unit, or write a share as 5%%",
            quantity_kind(value), quantity_kind(slack));
    }
    key->right = tolerance_right(value, &key->tolerance);
    key->evaluation->top->shows_all_digits = key->shows_all_digits =
        key->tolerance.kind != TOLERANCE_USUAL && !rounded_givens_will_do(key);
    key->is_number = true;
    key->tokens_priced = tokens_priced(key);
    key->ignores_units = key->unit.text == NULL && !has_any_unit(key->evaluation);
    if (key->drawn == NULL) {
        key->distractors =
            distractors_find(key->evaluation, key->question->mistakes, &key->right, faults);
    }
    key->text = write_key(key);
    return true;
}

static bool prepare(Key *key, Faults *faults) {
    const Step *result = key->evaluation->result;
    key->asked = result->alias != NULL ? result->alias : result;
    key->is_near_edge = key->evaluation->near_edge;
    if (key->question->symbols != NULL) {
        key->formula = formula_key_new(key->question, key->evaluation, faults);
        key->text = solution_value(result);
        return key->formula != NULL;
    }
    if (result->value.kind != VALUE_NA) {
        return result->value.kind == VALUE_NUMBER ? prepare_number(key, faults)
                                                  : prepare_choice(key, faults);
    }
    const Unit *usual = key->question->unit.text != NULL ? &key->question->unit : step_unit(result);
    key->unit = usual != NULL ? *usual : (Unit){NULL, quantity_plain(rational_of(1, 1))};
    key->right.value = result->value;
    key->text = key->question->by_hand ? g_strdup("by hand") : display_value(&result->value, NULL);
    return true;
}

static bool is_drawn_for_others(const Question *question, const Given *given) {
    for (guint i = 0; question->foreign >> i != 0; i++) {
        if (!question_takes(question, i) &&
            g_ptr_array_find(((const Vary *)question->varies->pdata[i])->options, given, NULL)) {
            return true;
        }
    }
    return false;
}

GPtrArray *key_givens(const Question *question, const GPtrArray *drawn) {
    GPtrArray *givens = g_ptr_array_copy(question->givens, NULL, NULL);
    for (guint i = 0; drawn != NULL && i < drawn->len; i++) {
        if (!is_drawn_for_others(question, drawn->pdata[i])) {
            givens_put(givens, drawn->pdata[i]);
        }
    }
    return givens;
}

static GPtrArray *copy_of(const GPtrArray *givens) {
    GPtrArray *copy = g_ptr_array_new();
    if (givens != NULL) {
        g_ptr_array_extend(copy, lent(givens), NULL, NULL);
    }
    return copy;
}

Key *key_new(const Drill *drill, const Question *question, const GPtrArray *drawn, Faults *faults) {
    if (question->asked == NULL) {
        return NULL;
    }
    g_autoptr(Key) key = key_ref(g_new0(Key, 1));
    key->drill = drill;
    key->question = question;
    key->givens = key_givens(question, drawn);
    if (drawn != NULL && drawn->len > 0) {
        key->drawn = copy_of(drawn);
    }
    key->evaluation = evaluation_new(question->formulary, key->givens, question->place);
    return evaluation_solve(key->evaluation, question->asked, faults) && prepare(key, faults)
               ? g_steal_pointer(&key)
               : NULL;
}

Key *key_with(const Key *key, const GPtrArray *givens) {
    g_autoptr(GPtrArray) all = copy_of(key->drawn);
    g_ptr_array_extend(all, lent(givens), NULL, NULL);
    return key_new(key->drill, key->question, all, NULL);
}

Key *key_of_problem(const Key *key) {
    const Question *problem = key->question->problem;
    return problem != NULL ? key_new(key->drill, problem, key->drawn, NULL) : NULL;
}
