#include "answers/key/wording.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "answers/evaluate/solution.h"

#include <string.h>

static char *fill(const Key *key, const Template *template, GPtrArray *shown, Faults *faults) {
    return template_fill(template, key->evaluation, shown, faults);
}

char *wording_fill(const Key *key, const Template *template, Faults *faults) {
    return fill(key, template, NULL, faults);
}

static void append_figure(GString *list, const Evaluation *evaluation, const Step *step) {
    text_append(list, list->len > 0 ? "; " : "", NULL);
    solution_append_words(list, evaluation, step);
    text_append(list, " = ", NULL);
    solution_append_value(list, step);
}

static char *describe_task(const Key *key) {
    if (yaml_get(key->question->item, "choices") != NULL) {
        return g_strdup("Which holds?");
    }
    const bool is_name = key->asked->name != NULL;
    g_autofree char *asked = is_name
                                 ? solution_words(key->evaluation, key->asked)
                                 : g_strdelimit(g_strdup(key->asked->chosen->is->text), "_", ' ');
    if (key->asked->value.kind == VALUE_BOOLEAN) {
        return g_strdup_printf("Is it true that %s?", asked);
    }
    return g_strdup_printf(is_name ? "Find the %s." : "Find %s.", asked);
}

static char *list_givens(const Key *key, GPtrArray *shown) {
    GString *list = g_string_new("");
    for (guint i = 0; i < key->givens->len; i++) {
        const Step *step =
            evaluation_name(key->evaluation, ((const Given *)key->givens->pdata[i])->name, NULL);
        if (step != NULL && !step->given->is_symbol) {
            append_figure(list, key->evaluation, step);
            g_ptr_array_add(shown, lent(step));
        }
    }
    return g_string_free(list, FALSE);
}

/* A question without text: its givens, and the name asked. */
static char *describe(const Key *key, GPtrArray *shown) {
    g_autofree char *list = list_givens(key, shown);
    g_autofree char *task = describe_task(key);
    return list[0] != '\0' ? g_strdup_printf("Given: %s. %s", list, task) : g_steal_pointer(&task);
}

static bool is_shown(const GPtrArray *shown, const Step *step) {
    for (guint i = 0; i < shown->len; i++) {
        const Step *other = shown->pdata[i];
        if (other->identity == step->identity) {
            return true;
        }
    }
    return false;
}

/* Whether the key would be another if a name had its default. */
static bool changes_the_key(const Key *key, const Definition *definition) {
    g_autoptr(GPtrArray) givens = g_ptr_array_copy(key->givens, NULL, NULL);
    if (definition->default_given != NULL) {
        givens_put(givens, definition->default_given);
    }
    g_autoptr(Evaluation) other =
        evaluation_new(key->question->formulary, givens, key->question->place);
    return evaluation_solve(other, key->question->asked, NULL) &&
           quantity_hash(&other->result->value) != quantity_hash(&key->evaluation->result->value);
}

/* Whether a given need not be listed: a built-in default (one card, batch 1), which anyone would
 * assume, or fine print that makes no difference here. */
static bool goes_without_saying(const Key *key, const Step *step) {
    const Definition *definition = step->definition;
    if (definition == NULL) {
        return false;
    }
    return (step->assumed && step->via == NULL && definition->built_in) ||
           (definition->fine_print && !changes_the_key(key, definition));
}

/* Whether it took a case that key_explore would pass over. */
static bool stops_early(const Evaluation *evaluation) {
    for (guint i = 0; i < evaluation->steps->len; i++) {
        const Step *step = evaluation->steps->pdata[i];
        if (step->chosen != NULL && case_stops_early(step->definition, step->chosen)) {
            return true;
        }
    }
    return false;
}

/* Lists the givens that the text leaves out. The list is the same whatever the verdict, or else
 * a missing bandwidth would tell the student that the model does not fit. */
static char *missing_figures(const Key *key, GPtrArray *shown) {
    g_autoptr(Evaluation) explored = stops_early(key->evaluation) ? key_explore(key) : NULL;
    const Evaluation *evaluation =
        explored != NULL && explored->result != NULL ? explored : key->evaluation;
    GString *list = g_string_new("");
    for (guint i = 0; i < evaluation->steps->len; i++) {
        Step *step = evaluation->steps->pdata[i];
        if (step->shown && step->given != NULL && !step->is_symbolic && !is_shown(shown, step) &&
            !goes_without_saying(key, step)) {
            append_figure(list, evaluation, step);
            g_ptr_array_add(shown, step);
        }
    }
    return g_string_free(list, FALSE);
}

const char *wording_unit(const char *unit) {
    if (strcmp(unit, "B") == 0) {
        return "bytes";
    }
    if (strcmp(unit, "/s") == 0) {
        return "units per second";
    }
    return strcmp(unit, "tok") == 0 ? "tokens" : unit;
}

static char *form_of_formula(const Question *question) {
    g_autoptr(GPtrArray) symbols = g_ptr_array_new();
    for (const char *const *symbol = question->symbols; *symbol != NULL; symbol++) {
        g_ptr_array_add(symbols, lent(*symbol));
    }
    g_autofree char *list = text_join(symbols, "and");
    const char *unit = question->unit.text;
    return g_strconcat("Answer with a formula in ", list, unit != NULL ? ", in " : ".",
                       unit != NULL ? wording_unit(unit) : NULL, ".", NULL);
}

static char *form_of_answer(const Key *key) {
    if (key->formula != NULL) {
        return form_of_formula(key->question);
    }
    if (key->question->several != 0) {
        g_autofree char *all = choices_list_all(key->choice_list, UINT32_MAX);
        return g_strdup_printf("Name all that apply among %s.", all);
    }
    if (key->choice_list == NULL && key->unit.text == NULL) {
        return g_strdup("");
    }
    if (key->choice_list == NULL) {
        return g_strconcat(key->question->convert ? "Answer with a plain number, not a sum, in "
                                                  : "Answer in ",
                           wording_unit(key->unit.text), ".", NULL);
    }
    g_autofree char *options = choices_list(key->choice_list, UINT32_MAX, false);
    const uint32_t reasoned = key->choice_list->reasoned;
    g_autofree char *with_reasons = choices_list(key->choice_list, reasoned, false);
    if (reasoned == 0 || strcmp(options, with_reasons) == 0) {
        return g_strdup_printf("Answer %s%s.", options, reasoned != 0 ? ", and say why" : "");
    }
    return g_strconcat("Answer ", options, ". If ", with_reasons, ", say why.", NULL);
}

/* `problem` is the key of the question's problem, or NULL. */
static char *own_wording(const Key *key, const Key *problem, GPtrArray *shown, Faults *faults) {
    g_autofree char *text = fill(key, key->question->text, shown, faults);
    if (text == NULL) {
        text = problem != NULL ? describe_task(key) : describe(key, shown);
    }
    g_autofree char *figures = missing_figures(key, shown);
    g_autofree char *form = form_of_answer(key);
    const bool any = figures[0] != '\0';
    g_autofree char *question = g_strchomp(
        g_strconcat(text, "\n", any ? "Use: " : "", figures, any ? ". " : "", form, NULL));
    return key->new_figures != NULL
               ? g_strconcat(question, "\n" WORDING_NEW_FIGURES, key->new_figures, ".", NULL)
               : g_steal_pointer(&question);
}

/* The figures that a problem's statement shows are not listed again under its parts. */
static char *word(const Key *key, bool with_statement, Faults *faults) {
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    g_autoptr(Key) problem = key_of_problem(key);
    g_autofree char *statement =
        problem != NULL ? fill(problem, problem->question->text, shown, faults) : NULL;
    g_autofree char *own = own_wording(key, problem, shown, faults);
    return with_statement && statement != NULL ? g_strconcat(statement, "\n", own, NULL)
                                               : g_steal_pointer(&own);
}

char *wording_question(const Key *key, Faults *faults) {
    const Recast *recast = key->recast;
    return recast != NULL ? g_strjoin("\n", recast->text, recast->figures, recast->form, NULL)
                          : word(key, true, faults);
}

char *wording_below_statement(const Key *key) {
    return word(key, false, NULL);
}

char *wording_statement(const Key *key, Faults *faults) {
    g_autoptr(Key) problem = key_of_problem(key);
    return problem != NULL ? fill(problem, problem->question->text, NULL, faults) : NULL;
}

/* What the first of the keys to inherit a given has drawn for it. */
static Given *as_drawn(Given *given, const Key *const *keys, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Given *written = givens_find(keys[i]->question->givens, given->name);
        if (written != NULL && given_is_same_entry(written, given)) {
            return givens_find(keys[i]->givens, given->name);
        }
    }
    return given;
}

char *wording_intro(const char *intro, const IntroFigures *figures, const Key *const *keys,
                    size_t count, Faults *faults) {
    if (figures->template == NULL) {
        return g_strdup(intro);
    }
    g_autoptr(GPtrArray) givens = g_ptr_array_copy(keys[0]->givens, NULL, NULL);
    for (guint i = 0; i < figures->givens->len; i++) {
        givens_put(givens, as_drawn(figures->givens->pdata[i], keys, count));
    }
    const Question *first = keys[0]->question;
    const bool is_lent = yaml_get(first->item, "from") != NULL;
    g_autoptr(Evaluation) evaluation = evaluation_new(
        is_lent ? keys[0]->drill->formulary : first->formulary, givens, first->place);
    g_autoptr(Faults) ignored = faults_new_silent();
    faults = faults != NULL ? faults : ignored;
    const size_t before = faults_count(faults);
    g_autofree char *filled = template_fill(figures->template, evaluation, NULL, faults);
    return faults_count(faults) == before ? g_steal_pointer(&filled) : g_strdup(intro);
}

static bool comes_from(const Step *step, const Given *given) {
    return step->given == given || step->via == given;
}

/* Whether a text above or in the question shows a given, or the key may rest on it under some
 * verdict. */
static bool bears_on_the_question(const Key *key, const Given *given) {
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    g_autoptr(Evaluation) explored = key_explore(key);
    const Question *question = key->question;
    const Template *const texts[] = {question->text, question->part->figures.template,
                                     key->drill->figures.template,
                                     question->problem != NULL ? question->problem->text : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(fill(key, texts[i], shown, NULL));
    }
    const GPtrArray *steps = (explored->result != NULL ? explored : key->evaluation)->steps;
    bool bears = key->question->text == NULL;
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        bears |= step->shown && comes_from(step, given);
    }
    for (guint i = 0; i < shown->len; i++) {
        bears |= comes_from(shown->pdata[i], given);
    }
    return bears;
}

char *wording_figure(const Key *key, const Given *given) {
    const Step *step = bears_on_the_question(key, given)
                           ? evaluation_name(key->evaluation, given->name, NULL)
                           : NULL;
    if (step == NULL || step->is_symbolic) {
        return NULL;
    }
    GString *figure = g_string_new("");
    append_figure(figure, key->evaluation, step);
    return g_string_free(figure, FALSE);
}

/* Moves "(300 GB/s, 24 GB)" after a card's name, labelled or not, from the text to the list. */
static void lift_figures(const Key *key, const GPtrArray *shown, GString *text, GString *list) {
    g_autoptr(GString) bare = g_string_new("");
    g_autoptr(GString) labelled = g_string_new("");
    g_autoptr(GString) figures = g_string_new(list->str);
    for (guint i = 0; i < shown->len; i++) {
        const Step *step = shown->pdata[i];
        if (step->via != NULL && step->via->name == text_intern("device")) {
            g_autofree char *words = solution_words(key->evaluation, step);
            g_autofree char *value = solution_value(step);
            const char *lead = bare->len > 0 ? ", " : " (";
            text_append(bare, lead, value, NULL);
            text_append(labelled, lead, words, " ", value, NULL);
            append_figure(figures, key->evaluation, step);
        }
    }
    if (bare->len > 0 &&
        (g_string_replace(text, g_string_append_c(bare, ')')->str, "", 1) > 0 ||
         g_string_replace(text, g_string_append_c(labelled, ')')->str, "", 1) > 0)) {
        g_string_assign(list, figures->str);
    }
}

WordingParts wording_parts(const Key *key, bool with_statement) {
    if (key->recast != NULL) {
        return (WordingParts){g_strdup(key->recast->text), g_strdup(key->recast->figures),
                              g_strdup(key->recast->form)};
    }
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    g_autoptr(Key) problem = with_statement ? key_of_problem(key) : NULL;
    g_autofree char *statement =
        problem != NULL ? fill(problem, problem->question->text, shown, NULL) : NULL;
    g_autofree char *written = fill(key, key->question->text, shown, NULL);
    g_autofree char *task = written == NULL ? describe_task(key) : NULL;
    g_autoptr(GPtrArray) in_text = g_ptr_array_copy(shown, NULL, NULL);
    const bool lists_all = written == NULL && key->question->problem == NULL;
    g_autofree char *given = lists_all ? list_givens(key, shown) : g_strdup("");
    g_autofree char *missing = missing_figures(key, shown);
    GString *text = g_string_new(statement != NULL ? g_strchomp(statement) : "");
    text_append(text, text->len > 0 ? "\n\n" : "", written != NULL ? g_strchomp(written) : task,
                NULL);
    GString *list = g_string_new(given);
    text_append(list, given[0] != '\0' && missing[0] != '\0' ? "; " : "", missing, NULL);
    lift_figures(key, in_text, text, list);
    if (key->new_figures != NULL) {
        text_append(text, "\n" WORDING_NEW_FIGURES, key->new_figures, ".", NULL);
    }
    return (WordingParts){g_string_free(text, FALSE), g_string_free(list, FALSE),
                          form_of_answer(key)};
}

void wording_parts_clear(WordingParts *parts) {
    g_free(parts->text);
    g_free(parts->figures);
    g_free(parts->form);
}

bool wording_has_steps(const Key *key) {
    return yaml_get(key->question->item, "answer") == NULL && key->formula == NULL &&
           !key->question->by_hand;
}

char *wording_solution(const Key *key, Faults *faults) {
    if (key->question->by_hand) {
        char *guide = wording_fill(key, key->question->explain, faults);
        return guide != NULL ? guide : g_strdup("");
    }
    g_autofree char *steps = wording_has_steps(key) ? solution_text(key->evaluation, &key->unit)
                                                    : g_strconcat("Answer: ", key->text, NULL);
    g_autofree char *explanation = wording_fill(key, key->question->explain, faults);
    return explanation != NULL ? g_strconcat(steps, "\n", explanation, NULL)
                               : g_steal_pointer(&steps);
}
