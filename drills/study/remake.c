#include "drills/study/remake.h"

#include "answers/base/text.h"
#include "answers/evaluate/comparison.h"
#include "answers/evaluate/solution.h"
#include "answers/key/wording.h"

#include <math.h>

enum { ESTIMATE_WITHIN = 25 }; /* percent */

static void free_remake(Recast *recast) {
    Remake *remake = (Remake *)recast;
    const Question *question = &remake->question;
    if (question->hint != remake->original->question->hint) {
        template_free(question->hint);
    }
    if (question->explain != remake->original->question->explain) {
        template_free(question->explain);
    }
    if (question->asked != remake->original->question->asked) {
        definition_free(question->asked);
        choices_free(question->choice_list);
    }
    g_ptr_array_unref(remake->givens);
    key_unref(remake->original);
    g_free(recast->text);
    g_free(recast->figures);
    g_free(recast->form);
    g_free(remake);
}

Given *remake_figure(Remake *remake, const Step *step, const Value *value) {
    Given *given = given_of(step->name, value);
    if (step->given != NULL && value->family == step->value.family) {
        given->unit = step->given->unit;
    }
    g_ptr_array_add(remake->givens, given);
    return given;
}

Remake *remake_new(Key *original, const char *title) {
    const WordingParts parts = wording_parts(original, true);
    g_autofree char *heading = g_strconcat(original->question->skill, ": ", title, NULL);
    Remake *remake = g_new(Remake, 1);
    *remake = (Remake){.recast = {parts.text, parts.figures, parts.form, NULL, free_remake},
                       .original = key_ref(original),
                       .question = *original->question,
                       .givens = g_ptr_array_new_with_free_func((GDestroyNotify)given_free)};
    remake->question.skill = text_intern(heading);
    for (guint i = 0; i < original->givens->len; i++) {
        const Given *given = original->givens->pdata[i];
        const Step *step = step_named(original->evaluation->top, given->name);
        if (step != NULL && given != givens_find(original->question->givens, given->name) &&
            !expression_is_constant(given->expression)) {
            remake_figure(remake, step, &step->value);
        }
    }
    return remake;
}

static Template *template_of(Formulary *formulary, const char *text) {
    if (text == NULL) {
        return NULL;
    }
    g_autoptr(Faults) ignored = faults_new_silent();
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "{", "{{", 0);
    g_string_replace(plain, "}", "}}", 0);
    return template_load(formulary, &(YamlItem){.kind = YAML_TEXT, .text = plain->str}, ignored);
}

void remake_help(Remake *remake, const char *hint, const char *explanation) {
    remake->question.hint = template_of(remake->question.formulary, hint);
    remake->question.explain = template_of(remake->question.formulary, explanation);
}

Key *remake_key_of(const Question *copy, const Key *original, GPtrArray *givens) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    if (original->drawn != NULL) {
        g_ptr_array_extend(all, original->drawn, NULL, NULL);
    }
    g_ptr_array_extend(all, givens, NULL, NULL);
    return key_new(original->drill, copy, all, NULL);
}

Key *remake_finish(Remake *remake) {
    Key *key = remake->key = remake_key_of(&remake->question, remake->original, remake->givens);
    if (key == NULL) {
        free_remake(&remake->recast);
        return NULL;
    }
    key->recast = &remake->recast;
    return key;
}

bool remake_is_key(const Key *key, const Value *value) {
    return key->is_number ? tolerance_accepts(&key->right, value, 0)
                          : quantity_hash(value) == quantity_hash(&key->evaluation->result->value);
}

bool remake_is_loose(const Key *key) {
    Value edge = key->right.value;
    edge.amount = rational_scale(&edge.amount, 100 + ESTIMATE_WITHIN, 100);
    return key->is_number && remake_is_key(key, &edge);
}

char *remake_match(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

bool remake_is_stated(const Step *step) {
    return (!step->assumed || step->via != NULL) &&
           (step->definition == NULL || !step->definition->fine_print);
}

static bool is_known_by_heart(const Remake *remake, const Step *step) {
    const double near = 0.01;
    if (!step_is_type_size(step) || step->via == NULL || step->caption != NULL ||
        !text_has_word(remake->recast.text, step->via->written)) {
        return false;
    }
    const char *name = step->via->written;
    const double bits = (double)g_ascii_strtoull(name + strcspn(name, G_CSET_DIGITS), NULL, 10);
    return fabs(bits / 8 / rational_estimate(&step->value.amount) - 1) < near;
}

void remake_hide_what_is_known(Remake *remake) {
    g_autoptr(Evaluation) explored = key_explore(remake->original);
    g_autoptr(GString) list = g_string_new("; ");
    text_append(list, remake->recast.figures, "; ", NULL);
    for (guint i = 0; i < explored->steps->len; i++) {
        const Step *step = explored->steps->pdata[i];
        if (is_known_by_heart(remake, step)) {
            g_autofree char *words = solution_words(explored, step);
            g_autofree char *value = solution_value(step);
            g_autofree char *figure = g_strconcat("; ", words, " = ", value, "; ", NULL);
            g_string_replace(list, figure, "; ", 1);
        }
    }
    g_free(remake->recast.figures);
    remake->recast.figures = g_strndup(list->str + 2, MAX(list->len, 4) - 4);
}

/* Whether rough sums could tip a verdict, or whether there is a number at all. */
static bool is_close_call(const Key *key) {
    Comparison sides;
    if (!comparison_find(key->evaluation, NULL, &sides)) {
        return !key->is_number;
    }
    const double left = fabs(rational_estimate(&sides.left.value.amount));
    const double right = fabs(rational_estimate(&sides.right.value.amount));
    return 100 * MAX(left, right) < (100 + ESTIMATE_WITHIN) * MIN(left, right);
}

Key *remake_as_estimate(Key *original, G_GNUC_UNUSED GRand *random) {
    if (!wording_has_steps(original) || original->question->convert || is_close_call(original)) {
        return NULL;
    }
    Remake *remake = remake_new(original, "estimate");
    const Tolerance loose = {TOLERANCE_SHARE, quantity_plain(rational_of(ESTIMATE_WITHIN, 100)),
                             original->question->place};
    if (original->is_number && !remake_is_loose(original)) {
        remake->question.tolerance = loose;
    }
    remake_hide_what_is_known(remake);
    remake->is_telling = true;
    g_autofree char *form = remake->recast.form;
    remake->recast.form =
        original->choice_list != NULL
            ? g_strconcat("Judge it in your head, with round figures. ", form, NULL)
            : g_strdup_printf("Estimate it in your head: within %d%% is right. %s", ESTIMATE_WITHIN,
                              form);
    return remake_finish(remake);
}
