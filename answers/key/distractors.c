#include "answers/key/distractors.h"

#include "answers/base/text.h"

void distractors_add(const DistractorSearch *search, Distractor distractor) {
    const Value *result = &distractor.result;
    const bool is_sound = result->kind != VALUE_NA &&
                          (result->kind != VALUE_NUMBER || rational_is_valid(&result->amount));
    if (is_sound && quantity_hash(result) != quantity_hash(&search->evaluation->result->value)) {
        distractor.estimate = rational_estimate(&result->amount);
        distractor.passes = search->right != NULL && tolerance_accepts(search->right, result, 0);
        g_array_append_val(search->found, distractor);
    }
}

void distractors_add_replayed(const DistractorSearch *search, Distractor distractor,
                              const Substitution *substitutions, size_t count) {
    if (count == 0) {
        return;
    }
    distractor.substitution = substitutions[0];
    /* A number keeps its cases, so fit is not judged again. A choice is all in its cases. */
    if (search->right != NULL
            ? replay(search->evaluation, substitutions, count, &distractor.result)
            : replay_afresh(search->evaluation, substitutions, count, &distractor.result)) {
        distractors_add(search, distractor);
    }
}

/* The steps that a mistake can be made in. */
static GPtrArray *open_steps(const DistractorSearch *search) {
    const Evaluation *evaluation = search->evaluation;
    GPtrArray *steps = g_ptr_array_sized_new(evaluation->steps->len);
    for (guint i = 0; i < evaluation->steps->len; i++) {
        Step *step = evaluation->steps->pdata[i];
        const bool decides = step->shown && step->name != NULL && step->scope == evaluation->top;
        if (search->right != NULL ? step->slot >= 0 : decides) {
            g_ptr_array_add(steps, step);
        }
    }
    return steps;
}

/* False if the replacement does not apply to the step, or, with a fault, has another dimension. */
static bool substitute(const DistractorSearch *search, const Replacement *replacement,
                       Substitution *substitution, Faults *faults) {
    const Step *step = substitution->step;
    Value *value = &substitution->value;
    /* A mistake that needs what this question does not give cannot be made in it. */
    if (!evaluation_compute(search->evaluation, step->scope, replacement->expression, value, NULL,
                            NULL) ||
        value->kind != VALUE_NUMBER) {
        return false;
    }
    if (rational_sign(&value->amount) == 0) {
        value->dimension = step->value.dimension;
    }
    return quantity_alike(value, &step->value) ||
           faults_add(faults, replacement->expression->place, "%s is %s, but this is %s",
                      step->name != NULL ? step->name : "the answer", quantity_kind(&step->value),
                      quantity_kind(value));
}

/* `substitutions` is room to work in. */
static void add_way(const DistractorSearch *search, const GPtrArray *steps, const Mistake *mistake,
                    const GArray *way, GArray *substitutions, Faults *faults) {
    g_array_set_size(substitutions, 0);
    for (guint i = 0; i < way->len; i++) {
        const Replacement *replacement = &g_array_index(way, Replacement, i);
        for (guint j = 0; j < steps->len; j++) {
            Substitution substitution;
            substitution.step = steps->pdata[j];
            if (substitution.step->name == replacement->name &&
                substitute(search, replacement, &substitution, faults)) {
                g_array_append_val(substitutions, substitution);
            }
        }
    }
    if (substitutions->len > 0) {
        distractors_add_replayed(search, (Distractor){.mistake = mistake},
                                 &g_array_index(substitutions, Substitution, 0),
                                 substitutions->len);
    }
}

static void add_mistakes(const DistractorSearch *search, const GPtrArray *steps,
                         const GPtrArray *mistakes, Faults *faults) {
    g_autoptr(GArray) substitutions = g_array_new(FALSE, FALSE, sizeof(Substitution));
    for (guint i = 0; mistakes != NULL && i < mistakes->len; i++) {
        const Mistake *mistake = mistakes->pdata[i];
        for (guint j = 0; j < mistake->ways->len; j++) {
            /* A drill may use a built-in mistake's name for something of another dimension. */
            add_way(search, steps, mistake, mistake->ways->pdata[j], substitutions,
                    mistake->built_in ? NULL : faults);
        }
    }
}

static void add_ignored_fit(const DistractorSearch *search, const Step *step) {
    if (step->value.kind == VALUE_BOOLEAN && step != search->evaluation->result->alias &&
        g_strcmp0(step->name, "fits") == 0) {
        distractors_add_replayed(search, (Distractor){.mistake = &mistake_ignored_fit},
                                 &(Substitution){step, quantity_boolean(true)}, 1);
    }
}

static void add_general(const DistractorSearch *search, const GPtrArray *steps) {
    bool any_bytes = false;
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        any_bytes |= step->value.dimension.bytes != 0;
        if (step->value.prefix != 0 && step->alias == NULL) {
            distractors_add_replayed(search, (Distractor){.mistake = &mistake_gb_gib},
                                     &(Substitution){step, quantity_swap_family(&step->value)}, 1);
        }
        add_ignored_fit(search, step);
    }
    for (int up = 0; any_bytes && search->right != NULL && up < 2; up++) {
        Distractor distractor = {.mistake = &mistake_bits_bytes, .result = search->right->value};
        distractor.result.amount =
            rational_scale(&distractor.result.amount, up ? 8 : 1, up ? 1 : 8);
        distractors_add(search, distractor);
    }
}

GArray *distractors_ignore_fit(Evaluation *evaluation) {
    const DistractorSearch search = {evaluation, NULL,
                                     g_array_new(FALSE, FALSE, sizeof(Distractor))};
    g_autoptr(GPtrArray) steps = open_steps(&search);
    for (guint i = 0; i < steps->len; i++) {
        add_ignored_fit(&search, steps->pdata[i]);
    }
    return search.found;
}

GArray *distractors_find(Evaluation *evaluation, const GPtrArray *own, const ToleranceBand *right,
                         Faults *faults) {
    const DistractorSearch search = {evaluation, right,
                                     g_array_new(FALSE, FALSE, sizeof(Distractor))};
    g_autoptr(GPtrArray) steps = open_steps(&search);
    add_mistakes(&search, steps, own, faults);
    add_mistakes(&search, steps, evaluation->formulary->mistakes, faults);
    add_general(&search, steps);
    return search.found;
}
