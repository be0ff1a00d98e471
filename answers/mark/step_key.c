#include "answers/mark/step_key.h"

#include "answers/key/wording.h"
#include "answers/mark/hints.h"

static void free_step_key(gpointer data) {
    StepKey *step_key = data;
    g_clear_pointer(&step_key->key, key_unref);
    definition_free(step_key->question.asked);
    g_ptr_array_unref(step_key->question.mistakes);
    g_free(step_key->task);
    g_free(step_key->hint);
    g_free(step_key->working);
    g_free(step_key);
}

static bool replaces_the_answer(const Mistake *mistake) {
    for (guint i = 0; i < mistake->ways->len; i++) {
        const GArray *way = mistake->ways->pdata[i];
        for (guint j = 0; j < way->len; j++) {
            if (g_array_index(way, Replacement, j).name == NULL) {
                return true;
            }
        }
    }
    return false;
}

/* The question's own Mistakes, but for those that are about its result. */
static GPtrArray *mistakes_in_steps(const Question *question) {
    GPtrArray *mistakes = g_ptr_array_new();
    for (guint i = 0; question->mistakes != NULL && i < question->mistakes->len; i++) {
        if (!replaces_the_answer(question->mistakes->pdata[i])) {
            g_ptr_array_add(mistakes, question->mistakes->pdata[i]);
        }
    }
    return mistakes;
}

/* A question that asks for the step's name under the step's own givens. */
static StepKey *ask_for(const Key *key, const Step *step, Unit unit, bool is_conversion) {
    const Question *whole = key->question;
    const Syntax syntax = formulas_syntax(key->question->formulary);
    StepKey *step_key = g_new0(StepKey, 1);
    step_key->question = (Question){.id = whole->id,
                                    .index = whole->index,
                                    .place = whole->place,
                                    .part = whole->part,
                                    .formulary = whole->formulary,
                                    .written_text = "",
                                    .givens = step->scope->givens,
                                    .asked = definition_new(NULL, whole->place),
                                    .unit = unit,
                                    .convert = is_conversion,
                                    .mistakes = mistakes_in_steps(whole)};
    definition_add_case(key->question->formulary, step_key->question.asked, NULL,
                        expression_new(step->name, whole->place, &syntax, NULL), NULL);
    const GPtrArray *drawn = key->drawn != NULL ? step->scope->givens : NULL;
    step_key->key = key_new(key->drill, &step_key->question, drawn, NULL);
    if (step_key->key == NULL) {
        free_step_key(step_key);
        return NULL;
    }
    return step_key;
}

static char *task_of(const char *rule, const Key *key) {
    if (key->choice_list != NULL) {
        return g_strdup_printf("%s. Is that so? Answer yes or no.", rule);
    }
    if (key->unit.text == NULL) {
        return g_strdup_printf("%s. What is that?", rule);
    }
    return g_strdup_printf("%s. What is that, in %s?", rule, wording_unit(key->unit.text));
}

/* "1 GB = 1,000,000,000 bytes", with the larger unit first. */
static char *conversion_of(Unit one, Unit other) {
    if (one.text == NULL || other.text == NULL) {
        return NULL;
    }
    const bool is_larger = rational_compare(&one.size.amount, &other.size.amount) > 0;
    const Unit *larger = is_larger ? &one : &other;
    g_autofree char *whole = display_in(&larger->size, larger, DISPLAY_DIGITS);
    g_autofree char *parts = display_in(&larger->size, is_larger ? &other : &one, DISPLAY_DIGITS);
    return g_strdup_printf("%s = %s", whole, parts);
}

static void add_step(GPtrArray *step_keys, Key *key, const SolutionLine *line) {
    const Step *step = line->step;
    const bool is_number = step->value.kind == VALUE_NUMBER;
    const Unit unit = is_number ? display_unit(&step->value, step_unit(step)) : (Unit){0};
    const bool is_conversion = step->alias != NULL && unit.text != NULL;
    StepKey *step_key = ask_for(key, step, unit, is_conversion);
    if (step_key == NULL) {
        return;
    }
    step_key->task = task_of(line->rule, step_key->key);
    step_key->hint = is_conversion ? conversion_of(solution_unit(step->alias), unit)
                                   : hints_open_line(key, line);
    step_key->working = hints_step_tells(key, step) ? NULL : solution_line_text(line, true);
    g_ptr_array_add(step_keys, step_key);
}

/* From GB to GiB is one line of a solution, but two steps for a beginner. */
static bool goes_through_bytes(const Key *key, const Step *last) {
    const Value *value = &last->value;
    return key->question->convert && last->given != NULL && value->prefix != 0 &&
           value->dimension.seconds == 0 && key->unit.size.prefix != 0;
}

static void add_step_to_bytes(GPtrArray *step_keys, const Key *key, const Step *last) {
    Value byte = last->value;
    byte.amount = rational_of(1, 1);
    byte.family = FAMILY_NONE;
    byte.prefix = 0;
    StepKey *step_key = ask_for(key, last, display_unit(&byte, NULL), true);
    if (step_key != NULL) {
        g_autofree char *size = solution_value(last);
        step_key->task = g_strdup_printf("go through bytes. How many is %s?", size);
        step_key->hint = conversion_of(solution_unit(last), step_key->key->unit);
        step_key->working = g_strdup_printf("%s = %s", size, step_key->key->text);
        g_ptr_array_add(step_keys, step_key);
    }
}

GPtrArray *step_keys_new(Key *key) {
    GPtrArray *step_keys = g_ptr_array_new_with_free_func(free_step_key);
    g_autoptr(GArray) lines = hints_lines(key);
    for (guint i = 0; i + 1 < lines->len; i++) {
        const SolutionLine *line = &g_array_index(lines, SolutionLine, i);
        const Step *step = line->step;
        const bool is_worked_out = !expression_is_constant(step->chosen->is);
        if (is_worked_out &&
            (step->value.kind == VALUE_NUMBER || step->value.kind == VALUE_BOOLEAN)) {
            add_step(step_keys, key, line);
        }
        if (step->value.kind != VALUE_NUMBER && hints_step_tells(key, step)) {
            break;
        }
    }
    const Step *last = solution_shown_step(key->evaluation->result);
    if (lines->len > 0 && goes_through_bytes(key, last)) {
        add_step_to_bytes(step_keys, key, last);
    }
    return step_keys;
}

char *step_keys_last(Key *key) {
    g_autoptr(GArray) lines = hints_lines(key);
    if (lines->len == 0) {
        return NULL;
    }
    const SolutionLine *line = &g_array_index(lines, SolutionLine, lines->len - 1);
    g_autofree char *open = hints_open_line(key, line);
    return open != NULL ? g_strdup(line->rule) : hints_comparison(key);
}
