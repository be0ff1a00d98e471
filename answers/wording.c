#include "answers/wording.h"

#include "answers/solution.h"

#include <string.h>

static char *fill(const Key *key, const Template *template, GPtrArray *shown, Faults *faults) {
    g_autoptr(Faults) unheard = faults == NULL ? faults_new_silent() : NULL;
    return template_fill(template, key->evaluation, shown, faults != NULL ? faults : unheard);
}

char *wording_fill(const Key *key, const Template *template, Faults *faults) {
    return fill(key, template, NULL, faults);
}

static void append_figure(GString *list, const Evaluation *evaluation, const Step *step) {
    g_autofree char *words = solution_words(evaluation, step);
    g_autofree char *value = solution_value(step);
    g_string_append_printf(list, "%s%s = %s", list->len > 0 ? "; " : "", words, value);
}

/* A question without text: its givens, and the name asked. */
static char *describe(const Key *key, GPtrArray *shown) {
    g_autoptr(GString) list = g_string_new("");
    g_autoptr(Faults) unheard = faults_new_silent();
    for (guint i = 0; i < key->givens->len; i++) {
        const Step *step =
            evaluation_name(key->evaluation, ((const Given *)key->givens->pdata[i])->name, unheard);
        if (step != NULL) {
            append_figure(list, key->evaluation, step);
            g_ptr_array_add(shown, (gpointer)(uintptr_t)step);
        }
    }
    g_autofree char *asked = key->asked->name != NULL
                                 ? solution_words(key->evaluation, key->asked)
                                 : g_strdelimit(g_strdup(key->asked->chosen->is->text), "_", ' ');
    const bool own_choices = item_get(key->question->item, "choices") != NULL;
    const bool yes_no = key->asked->value.kind == VALUE_BOOLEAN;
    return g_strconcat(list->len > 0 ? "Given: " : "", list->str, list->len > 0 ? ". " : "",
                       own_choices                ? "Which holds?"
                       : yes_no                   ? "Is it true that "
                       : key->asked->name != NULL ? "Find the "
                                                  : "Find ",
                       own_choices ? "" : asked,
                       own_choices ? ""
                       : yes_no    ? "?"
                                   : ".",
                       NULL);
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
static bool turns_on(const Key *key, const Definition *definition) {
    g_autoptr(GPtrArray) givens = g_ptr_array_copy(key->givens, NULL, NULL);
    g_autoptr(Faults) unheard = faults_new_silent();
    if (definition->fallback != NULL) {
        givens_put(givens, definition->fallback);
    }
    g_autoptr(Evaluation) other = evaluation_new(key->drill->sheet, givens, key->question->place);
    return evaluation_solve(other, key->question->asked, unheard) &&
           quantity_hash(&other->result->value) != quantity_hash(&key->evaluation->result->value);
}

/* The givens that any way of working the question out needs, so that the list hints at nothing. */
static char *missing_figures(const Key *key, GPtrArray *shown) {
    g_autoptr(Evaluation) explored = key_explore(key);
    const Evaluation *evaluation = explored->result != NULL ? explored : key->evaluation;
    GString *list = g_string_new("");
    for (guint i = 0; i < evaluation->steps->len; i++) {
        Step *step = evaluation->steps->pdata[i];
        const Definition *definition = step->definition;
        /* The built-in defaults (one card, batch 1...) are what anyone would assume. */
        const bool goes_without_saying =
            definition != NULL && ((definition->fine_print && !turns_on(key, definition)) ||
                                   (step->assumed && step->via == NULL &&
                                    definition->place.file != key->question->place.file));
        if (step->shown && step->given != NULL && !goes_without_saying && !is_shown(shown, step)) {
            append_figure(list, evaluation, step);
            g_ptr_array_add(shown, step);
        }
    }
    return g_string_free(list, FALSE);
}

static char *form_of_answer(const Key *key) {
    if (key->menu == NULL) {
        const char *unit = g_strcmp0(key->unit.text, "B") == 0     ? "bytes"
                           : g_strcmp0(key->unit.text, "tok") == 0 ? "tokens"
                                                                   : key->unit.text;
        return unit == NULL ? g_strdup("")
                            : g_strdup_printf(key->question->convert
                                                  ? "Answer with a plain number, not a sum, in %s."
                                                  : "Answer in %s.",
                                              unit);
    }
    g_autofree char *options = menu_list(key->menu, UINT32_MAX, false);
    g_autofree char *reasons = menu_list(key->menu, UINT32_MAX, true);
    return g_strdup_printf("Answer %s%s.", options, reasons[0] != '\0' ? ", and say why" : "");
}

char *wording_question(const Key *key, Faults *faults) {
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    g_autofree char *text = key->question->text != NULL
                                ? fill(key, key->question->text, shown, faults)
                                : describe(key, shown);
    g_autofree char *figures = missing_figures(key, shown);
    g_autofree char *form = form_of_answer(key);
    const bool any = figures[0] != '\0';
    return g_strchomp(
        g_strconcat(text, "\n", any ? "Use: " : "", figures, any ? ". " : "", form, NULL));
}

/* A question on concepts has nothing to work out. */
static bool has_steps(const Key *key) {
    return item_get(key->question->item, "answer") == NULL;
}

GPtrArray *wording_hints(const Key *key, Faults *faults) {
    GPtrArray *hints = g_ptr_array_new_with_free_func(g_free);
    if (key->question->hint != NULL) {
        g_ptr_array_add(hints, wording_fill(key, key->question->hint, faults));
    }
    g_autoptr(GArray) lines = solution_lines(key->evaluation, &key->unit);
    for (guint i = 0; has_steps(key) && i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        /* A step that fails the fit is the answer in all but name, so the hints stop before its
         * end. */
        const bool last = i + 1 == lines->len || line->settles;
        if (!last || line->work[0] != '\0' || strchr(line->rule, '=') != NULL) {
            g_ptr_array_add(hints, solution_line_text(line, !last));
        }
        if (last) {
            break;
        }
    }
    return hints;
}

char *wording_solution(const Key *key, Faults *faults) {
    g_autofree char *steps = has_steps(key) ? solution_text(key->evaluation, &key->unit)
                                            : g_strconcat("Answer: ", key->text, NULL);
    g_autofree char *explanation = wording_fill(key, key->question->explain, faults);
    return g_strconcat(steps, explanation != NULL ? "\n" : NULL, explanation, NULL);
}
