#include "answers/drill/question.h"

#include "answers/base/file.h"
#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "answers/drill/serving.h"
#include "answers/drill/symbols.h"
#include "answers/evaluate/curve.h"

#include <string.h>

static const char *const question_keys[] = {
    "id",     "part",    "text",    "given",     "ask",   "choices",   "answer",
    "accept", "unit",    "points",  "expect",    "tests", "tolerance", "convert",
    "hint",   "explain", "skill",   "require",   "vary",  "symbols",   "mistakes",
    "credit", "from",    "by_hand", "questions", "curve", "idea",      NULL};
static const char *const by_hand_keys[] = {"id",   "part",    "text",  "given",   "points",
                                           "hint", "explain", "skill", "require", "vary",
                                           "from", "by_hand", "idea",  NULL};
static const char *const problem_keys[] = {"id",      "part", "text",      "given",
                                           "require", "vary", "questions", NULL};

void question_clear(Question *question) {
    g_ptr_array_unref(question->inherited);
    g_clear_pointer(&question->givens, g_ptr_array_unref);
    g_clear_pointer(&question->varies, g_ptr_array_unref);
    g_clear_pointer(&question->mistakes, g_ptr_array_unref);
    g_clear_pointer(&question->credit, g_hash_table_unref);
    g_free(question->symbols);
    expression_free(question->require);
    definition_free(question->asked);
    g_clear_pointer(&question->curve, curve_free_sweep);
    choices_free(question->choice_list);
    template_free(question->text);
    template_free(question->hint);
    template_free(question->explain);
}

void question_free(Question *question) {
    question_clear(question);
    g_free(question);
}

static Expression *label_at(const ChoiceList *choice_list, int index, Place place) {
    const Value label = quantity_label(choice_list->choices[index].label);
    return expression_of(&label, label.label, place);
}

/* The index of the right choice, or of the first if there are several; -1 with a fault. */
static int load_answer(Question *question, const YamlItem *answer, Faults *faults) {
    const bool is_list = answer->kind == YAML_LIST && yaml_count(answer) > 0;
    uint32_t named = 0;
    for (size_t i = 0; i < (is_list ? yaml_count(answer) : 1); i++) {
        const YamlItem *item = is_list ? yaml_at(answer, i) : answer;
        const int index =
            yaml_text(item, faults) != NULL ? choices_find(question->choice_list, item->text) : -1;
        if (index < 0) {
            faults_add(faults, item->place, "the answer is not one of the choices");
            return -1;
        }
        named |= 1U << index;
    }
    if (is_list &&
        (question->choice_list->reasoned != 0 || yaml_get(question->item, "accept") != NULL)) {
        faults_add(faults, answer->place,
                   "several answers go with plain choices: no reasons, and no 'accept'");
    }
    question->several = is_list ? named : 0;
    return g_bit_nth_lsf(named, -1);
}

/* As choices_load, but refuses a label that differs from an earlier one only in letter case. */
static int load_choice(ChoiceList *choice_list, const YamlItem *item, Faults *faults) {
    const int index = choices_load(choice_list, item, faults);
    const YamlItem *option = yaml_get(item, "option");
    const char *label = option != NULL ? option->text : item->text;
    if (index >= 0 && g_strcmp0(label, choice_list->choices[index].label) != 0) {
        faults_add(faults, item->place,
                   "answers are read in any letter case, so this cannot be told from '%s'",
                   choice_list->choices[index].label);
    }
    return index;
}

static bool ends_in_a_default(const GArray *cases) {
    return cases->len > 0 && g_array_index(cases, Case, cases->len - 1).when == NULL;
}

/* Choices become ordered cases that end in labels, so the evaluator picks the key as usual. */
static void load_choices(Formulary *formulary, Question *question, const YamlItem *choices,
                         Faults *faults) {
    const YamlItem *answer = yaml_get(question->item, "answer");
    ChoiceList *choice_list = question->choice_list = choices_new(NULL);
    bool any_when = false;
    for (size_t i = 0; i < yaml_count(choices); i++) {
        any_when |= yaml_get(yaml_at(choices, i), "when") != NULL;
    }
    for (size_t i = 0; i < yaml_count(choices); i++) {
        const YamlItem *item = yaml_at(choices, i);
        const YamlItem *when = yaml_get(item, "when");
        const int index = load_choice(choice_list, item, faults);
        /* A choice without `when` is the key if none before it holds; later ones only distract. */
        if (any_when && (when != NULL || !ends_in_a_default(question->asked->cases))) {
            definition_add_case(formulary, question->asked, when,
                                index >= 0 ? label_at(choice_list, index, item->place) : NULL,
                                faults);
        }
    }
    if (any_when == (answer != NULL) || choice_list->count < 2) {
        faults_add(faults, choices->place,
                   "give two or more choices, and either a 'when' for them or an 'answer'");
        return;
    }
    const int named = answer != NULL ? load_answer(question, answer, faults) : -1;
    if (named >= 0) {
        definition_add_case(formulary, question->asked, NULL,
                            label_at(choice_list, named, answer->place), faults);
    }
}

/* The name that is asked, if it is a lone name. */
static const Definition *asked_name(const Formulary *formulary, const Question *question) {
    const Case *first = &g_array_index(question->asked->cases, Case, 0);
    const Node *root = expression_root(first->is);
    return root->kind == NODE_NAME ? formulas_find(formulary, root->name) : NULL;
}

static void load_asked(Formulary *formulary, Question *question, Faults *faults) {
    const YamlItem *ask = yaml_get(question->item, "ask");
    const YamlItem *choices = yaml_get(question->item, "choices");
    question->asked = definition_new(NULL, question->place);
    if (question->by_hand || question->part_count > 0) {
        const Value nothing = quantity_na();
        definition_add_case(formulary, question->asked, NULL,
                            expression_of(&nothing, "n/a", question->place), faults);
    } else if ((ask != NULL) == (choices != NULL) ||
               (ask != NULL && yaml_get(question->item, "answer") != NULL)) {
        faults_add(
            faults, question->place,
            "a question needs one of 'ask', 'choices' and 'by_hand'; 'answer' goes with 'choices'");
    } else if (ask != NULL) {
        definition_add_case(formulary, question->asked, NULL,
                            formulas_expression(formulary, ask, faults), faults);
    } else if (yaml_expect(choices, YAML_LIST, faults) != NULL) {
        load_choices(formulary, question, choices, faults);
    }
    if (question->asked->broken || question->asked->cases->len == 0) {
        g_clear_pointer(&question->asked, definition_free);
    }
}

static void load_accept(const Formulary *formulary, Question *question, const YamlItem *accept,
                        Faults *faults) {
    const Definition *name = asked_name(formulary, question);
    if (question->choice_list == NULL && (name == NULL || name->choice_list == NULL)) {
        faults_add(
            faults, accept->place,
            "'accept' goes with 'choices', or with a name that has choices, such as verdict");
        return;
    }
    if (question->choice_list == NULL) {
        question->choice_list = choices_new(name->choice_list);
    }
    for (size_t i = 0; i < (accept->kind == YAML_LIST ? yaml_count(accept) : 1); i++) {
        const YamlItem *item = accept->kind == YAML_LIST ? yaml_at(accept, i) : accept;
        const unsigned known = question->choice_list->count;
        const int index = choices_load(question->choice_list, item, faults);
        const bool is_new_option =
            index >= (int)known && question->choice_list->choices[index].siblings == 1U << index;
        if (is_new_option) {
            faults_add(faults, item->place, "this is not one of the question's options");
        }
        question->accepted |= index >= 0 ? 1U << index : 0;
    }
}

static Tolerance load_tolerance(const Formulary *formulary, const YamlItem *item, Faults *faults) {
    Tolerance tolerance = {.kind = TOLERANCE_AMOUNT};
    if (!formulas_constant(formulary, item, &tolerance.amount, faults)) {
        return (Tolerance){0};
    }
    const Value *amount = &tolerance.amount;
    tolerance.place = item->place;
    if (strchr(item->text, '%') != NULL) {
        tolerance.kind = TOLERANCE_SHARE;
    } else if (quantity_is_plain(amount) &&
               (file_has_ending(item->text, "x") || g_str_has_suffix(item->text, "×"))) {
        tolerance.kind = TOLERANCE_FACTOR;
    }
    if (amount->kind != VALUE_NUMBER ||
        rational_estimate(&amount->amount) < (tolerance.kind == TOLERANCE_FACTOR ? 1 : 0)) {
        faults_add(
            faults, item->place,
            "a tolerance is a share (5%%), an amount (0.1 GB), a factor of 1 or more (3x), or 0");
    }
    return tolerance;
}

/* Reads a key that is true or false, and that can be true only beside the key `needed`. */
static bool load_flag(const Question *question, const char *key, const char *needed,
                      Faults *faults) {
    const YamlItem *item = yaml_get(question->item, key);
    Value value;
    if (!formulas_constant(question->formulary, item, &value, faults)) {
        return false;
    }
    if (value.kind != VALUE_BOOLEAN ||
        (quantity_is_true(&value) && yaml_get(question->item, needed) == NULL)) {
        faults_add(faults, item->place, "'%s' is true or false, and needs a '%s'", key, needed);
    }
    return quantity_is_true(&value);
}

static void load_scoring(const Formulary *formulary, Question *question, Faults *faults) {
    enum { MOST_POINTS = 1000000 };
    const YamlItem *item = yaml_get(question->item, "points");
    Value value;
    question->points = 1;
    if (formulas_constant(formulary, item, &value, faults)) {
        question->points = rational_estimate(&value.amount);
        if (!quantity_is_plain(&value) || question->points < 0 || question->points > MOST_POINTS) {
            faults_add(faults, item->place, "points must be a plain number from 0 to %d",
                       MOST_POINTS);
        }
    }
    question->credit =
        known_mistakes_credits(formulary, yaml_get(question->item, "credit"), faults);
    question->tolerance = load_tolerance(formulary, yaml_get(question->item, "tolerance"), faults);
    question->convert = load_flag(question, "convert", "unit", faults);
}

/* The Vary that `map` has for a given. Its entry is a list, or a list for each written value. */
static Vary *find_vary(GHashTable *varies, Formulary *formulary, const YamlItem *map,
                       const char *name, const char *written, Faults *faults) {
    const YamlItem *list = yaml_get(map, name);
    if (list != NULL && list->kind == YAML_MAP) {
        list = yaml_get(list, written);
    }
    if (list == NULL || yaml_expect(list, YAML_LIST, faults) == NULL) {
        return NULL;
    }
    if (yaml_count(list) == 0 || yaml_count(list) > QUESTION_MOST_OPTIONS) {
        faults_add(faults, list->place, "a given varies over 1 to %d values",
                   QUESTION_MOST_OPTIONS);
        return NULL;
    }
    g_autofree char *id =
        g_strdup_printf("%p %p %s %s", (void *)formulary, (const void *)list, name, written);
    Vary *vary = g_hash_table_lookup(varies, id);
    if (vary == NULL) {
        vary = g_new(Vary, 1);
        *vary = (Vary){text_intern(name), text_intern(written), g_ptr_array_new(), list->place};
        for (size_t i = 0; i < yaml_count(list); i++) {
            const YamlItem key = {.kind = YAML_TEXT, .place = list->place, .text = name};
            g_ptr_array_add(vary->options,
                            givens_load_one(formulary, &key, yaml_at(list, i), faults));
        }
        g_hash_table_insert(varies, g_steal_pointer(&id), vary);
    }
    return vary;
}

static bool has_vary(const Question *question, const char *name) {
    for (guint i = 0; i < question->varies->len; i++) {
        if (((const Vary *)question->varies->pdata[i])->name == name) {
            return true;
        }
    }
    return false;
}

/* A part takes its problem's draws, except for a given of the problem's that it replaces. */
static void inherit_varies(Question *question, const YamlItem *own, Faults *faults) {
    const Question *problem = question->problem;
    for (guint i = 0; i < problem->varies->len; i++) {
        Vary *vary = problem->varies->pdata[i];
        const Given *shared = givens_find(problem->givens, vary->name);
        if (shared == NULL || shared == givens_find(question->givens, vary->name)) {
            g_ptr_array_add(question->varies, vary);
        }
    }
    for (size_t i = 0; i < yaml_count(own); i++) {
        const char *name = text_intern(yaml_key(own, i)->text);
        const Given *shared = givens_find(problem->givens, name);
        if (has_vary(question, name) ||
            (shared != NULL && shared == givens_find(question->givens, name))) {
            faults_add(
                faults, yaml_key(own, i)->place,
                "all the parts share this figure, so its list belongs to the problem's 'vary'");
        }
    }
}

/* The nearest list for a given: the question's own, or else one in the file that has the given. */
static Vary *nearest_vary(const Surroundings *around, const Question *question, const Given *given,
                          Faults *faults) {
    const bool is_own = given->name_place.text == around->own.root->place.text;
    const Nesting *nesting = is_own ? &around->own : &around->lent;
    const YamlItem *const entries[] = {question->item, nesting->question, nesting->part,
                                       nesting->root};
    Vary *vary = NULL;
    for (size_t i = 0; vary == NULL && i < G_N_ELEMENTS(entries); i++) {
        vary = find_vary(around->varies, question->formulary, yaml_get(entries[i], "vary"),
                         given->name, given->written, faults);
    }
    return vary;
}

/* A question's own `vary` may have names that it does not give. */
static void vary_the_rest(const Surroundings *around, Question *question, const YamlItem *map,
                          Faults *faults) {
    for (size_t i = 0; i < MIN(yaml_count(map), GIVENS_MOST); i++) {
        const char *name = text_intern(yaml_key(map, i)->text);
        Vary *vary = givens_find(question->givens, name) == NULL && !has_vary(question, name)
                         ? find_vary(around->varies, question->formulary, map, name, "", faults)
                         : NULL;
        if (vary != NULL) {
            g_ptr_array_add(question->varies, vary);
        }
    }
}

static void limit_varies(const Question *question, Faults *faults) {
    if (question->varies->len > QUESTION_MOST_VARIED) {
        faults_add(faults, question->place, "at most %d givens of a %s can vary",
                   QUESTION_MOST_VARIED, question->part_count > 0 ? "problem" : "question");
        g_ptr_array_set_size(question->varies, QUESTION_MOST_VARIED);
    }
}

static void load_varies(const Surroundings *around, Question *question, Faults *faults) {
    const YamlItem *own = yaml_expect(yaml_get(question->item, "vary"), YAML_MAP, faults);
    question->varies = g_ptr_array_new();
    if (question->problem != NULL) {
        inherit_varies(question, own, faults);
    }
    for (guint i = 0; i < question->givens->len; i++) {
        const Given *given = question->givens->pdata[i];
        Vary *vary =
            has_vary(question, given->name) ? NULL : nearest_vary(around, question, given, faults);
        if (vary != NULL) {
            g_ptr_array_add(question->varies, vary);
        }
    }
    vary_the_rest(around, question, own, faults);
    vary_the_rest(around, question, yaml_get(around->lent.question, "vary"), faults);
    limit_varies(question, faults);
}

static void replace_varies(Question *question, GPtrArray *all) {
    for (guint i = 0; i < all->len; i++) {
        question->foreign |= g_ptr_array_find(question->varies, all->pdata[i], NULL) ? 0 : 1U << i;
    }
    g_ptr_array_unref(question->varies);
    question->varies = g_ptr_array_ref(all);
}

void question_share_varies(Question *problem, Question *const *parts, Faults *faults) {
    const guint own = problem->varies->len;
    for (size_t i = 0; i < problem->part_count; i++) {
        for (guint j = 0; j < parts[i]->varies->len; j++) {
            if (!g_ptr_array_find(problem->varies, parts[i]->varies->pdata[j], NULL)) {
                g_ptr_array_add(problem->varies, parts[i]->varies->pdata[j]);
            }
        }
    }
    limit_varies(problem, faults);
    problem->foreign = (1U << problem->varies->len) - (1U << own);
    for (size_t i = 0; i < problem->part_count; i++) {
        replace_varies(parts[i], problem->varies);
    }
}

/* Adds a fault for each key that a question may have, but not one of this kind. */
static void refuse_keys(const Question *question, const char *const *allowed, const char *why,
                        Faults *faults) {
    for (size_t i = 0; i < yaml_count(question->item); i++) {
        const YamlItem *key = yaml_key(question->item, i);
        if (g_strv_contains(question_keys, key->text) && !g_strv_contains(allowed, key->text)) {
            faults_add(faults, key->place, "'%s' %s", key->text, why);
        }
    }
}

static void load_kind(Question *question, Faults *faults) {
    question->by_hand = load_flag(question, "by_hand", "text", faults);
    yaml_check_keys(question->item, question_keys, faults);
    if (question->part_count > 0) {
        refuse_keys(question, problem_keys, "belongs to one of the problem's 'questions'", faults);
    } else if (question->by_hand) {
        refuse_keys(question, by_hand_keys,
                    "has no use in a question that is marked by hand; its guide is 'explain'",
                    faults);
    }
}

static void load_in_scope(const Surroundings *around, Question *question, Faults *faults) {
    Formulary *formulary = question->formulary;
    const YamlItem *item = question->item;
    load_kind(question, faults);
    question->givens = g_ptr_array_copy(question->inherited, NULL, NULL);
    givens_load(formulary, yaml_get(item, "given"), question->givens, faults);
    load_varies(around, question, faults);
    formulary->symbols = question->symbols =
        symbols_load(formulary, yaml_get(item, "symbols"), question->givens, faults);
    if (yaml_get(item, "mistakes") != NULL) {
        question->mistakes = known_mistakes_new();
        known_mistakes_load(formulary, yaml_get(item, "mistakes"), question->mistakes, faults);
    }
    question->require = formulas_expression(formulary, yaml_get(item, "require"), faults);
    question->unit = formulas_unit(formulary, yaml_get(item, "unit"), faults);
    question->text = template_load(formulary, yaml_get(item, "text"), faults);
    question->written_text = question->text != NULL ? yaml_get(item, "text")->text : "";
    question->idea = yaml_text(yaml_get(item, "idea"), faults);
    question->hint = template_load(formulary, yaml_get(item, "hint"), faults);
    question->explain = template_load(formulary, yaml_get(item, "explain"), faults);
    question->skill = yaml_text(yaml_get(item, "skill"), faults);
    question->curve = curve_load_sweep(formulary, yaml_get(item, "curve"), faults);
    load_scoring(formulary, question, faults);
    load_asked(formulary, question, faults);
    if (question->asked == NULL) {
        return;
    }
    if (yaml_get(item, "accept") != NULL) {
        load_accept(formulary, question, yaml_get(item, "accept"), faults);
    }
    formulas_count_terms(formulary,
                         question->choice_list != NULL ? question->choice_list->cues->len : 0,
                         question->place, faults);
    if (question->skill == NULL) {
        const Definition *name = asked_name(formulary, question);
        const char *topic = question->by_hand ? "explaining" : around->topic;
        question->skill = name != NULL ? name->words : text_intern(topic);
    }
}

void question_load(const Surroundings *around, Question *question, Faults *faults) {
    Formulary *formulary = question->formulary;
    GHashTable *of_the_file = formulary->local_names;
    g_autoptr(Mentions) own = mentions_new();
    mentions_add(own, question->item);
    for (guint i = 0; i < question->inherited->len; i++) {
        const Given *given = question->inherited->pdata[i];
        g_hash_table_add(own->given, lent(given->name));
    }
    formulary->local_names = own->given;
    load_in_scope(around, question, faults);
    formulary->local_names = of_the_file;
    formulary->symbols = NULL;
}

bool question_needs_serving(const Question *question) {
    g_autoptr(Mentions) asked = mentions_new();
    mentions_add(asked, question->item);
    if (question->part->row != NULL) {
        mentions_add(asked, yaml_get(question->part->item, "grid"));
    }
    for (guint i = 0; i < question->varies->len; i++) {
        const GPtrArray *options = ((const Vary *)question->varies->pdata[i])->options;
        for (guint j = 0; j < options->len; j++) {
            const Given *option = options->pdata[j];
            if (option->expression != NULL && !expression_is_constant(option->expression)) {
                mentions_add_argument(asked, option->written);
            }
        }
    }
    return serving_is_needed(question->formulary, question->givens, asked);
}
