#include "answers/mark/hints.h"

#include "answers/evaluate/comparison.h"
#include "answers/key/wording.h"
#include "answers/mark/mark.h"

#include <math.h>
#include <string.h>

static bool is_marked_right(Key *key, const char *answer) {
    Mark mark;
    mark_answer(key, answer, MARK_SCORE_ONLY, NULL, &mark);
    return mark.status == STATUS_CORRECT;
}

static bool number_tells(Key *key, const Step *step) {
    const double near = TOLERANCE_RIGHT_WITHIN / 1000.0;
    if (!key->is_number || !quantity_alike(&step->value, &key->right.value)) {
        return false;
    }
    g_autofree char *shown = solution_value(step);
    if (step->given != NULL || key->question->convert) {
        return is_marked_right(key, shown);
    }
    const double gap = fabs(rational_estimate(&step->value.amount) - key->right.estimate);
    return gap <= near * fabs(key->right.estimate) ||
           (gap < 1 && step_is_whole(key->evaluation->result)) || is_marked_right(key, shown);
}

/* Whether this is the last thing that the key's own formula, or its conditions, looked at. */
static bool has_the_last_word(const Key *key, const Step *step) {
    const Step *result = solution_shown_step(key->evaluation->result);
    return result->use_count > 0 &&
           solution_shown_step(result->uses[result->use_count - 1].step) == step;
}

bool hints_step_tells(Key *key, const Step *step) {
    switch (step->value.kind) {
    case VALUE_NUMBER:
        return number_tells(key, step);
    case VALUE_NA:
        return !key->is_number;
    default:
        return !key->is_number &&
               (has_the_last_word(key, step) ||
                (step->value.kind == VALUE_BOOLEAN && !quantity_is_true(&step->value)) ||
                quantity_hash(&step->value) == quantity_hash(&key->evaluation->result->value));
    }
}

static bool figures_tell(Key *key, const Step *step) {
    for (guint i = 0; i < step->use_count; i++) {
        const Use *use = &step->uses[i];
        if (!use->decides && hints_step_tells(key, solution_shown_step(use->step))) {
            return true;
        }
    }
    return false;
}

char *hints_open_line(Key *key, const SolutionLine *line) {
    const Step *step = line->step;
    const bool has_formula = step->chosen != NULL && !expression_is_constant(step->chosen->is);
    if (!has_formula || step->value.kind == VALUE_NA) {
        return NULL;
    }
    if (!figures_tell(key, step)) {
        return solution_line_text(line, false);
    }
    /* The rule of a mere conversion has the figure in it. */
    return step->alias == NULL ? g_strdup(line->rule) : NULL;
}

/* The length of the figure that `text` starts with: a number, and the word after it if
 * `with_word`. */
static size_t figure_length(const char *text, bool with_word) {
    size_t length = 0;
    while (g_ascii_isdigit(text[length]) ||
           (text[length] != '\0' && strchr(".,e", text[length]) != NULL &&
            g_ascii_isdigit(text[length + 1]))) {
        length++;
    }
    if (with_word) {
        length += text[length] == ' ';
        length += strcspn(text + length, " \n.,;:)!?");
    }
    return length;
}

/* How much of `text` is the key, or 0. A number goes with its unit: "8 bits" is not 8 GB. */
static size_t length_of_number(Key *key, const char *text) {
    if (!g_ascii_isdigit(text[0])) {
        return 0;
    }
    g_autofree char *with_word = g_strndup(text, figure_length(text, true));
    g_autofree char *bare = g_strndup(text, figure_length(text, false));
    Figure figure;
    ExpressionError error;
    unsigned met = 0;
    const Syntax syntax = mark_syntax(key, 0);
    const bool has_unit = figure_read(with_word, (Span){0, (uint32_t)strlen(with_word)},
                                      (Span){0, 0}, &syntax, &figure, &met, &error);
    const char *said = has_unit ? g_strchomp(with_word) : bare;
    return is_marked_right(key, said) ? strlen(said) : 0;
}

/* The same for a key that is a formula, however it is written. */
static size_t length_of_formula(const Key *key, const char *text) {
    Node nodes[PARSE_MOST_NODES];
    Tree tree = {.nodes = nodes};
    ExpressionError error;
    const Syntax syntax = mark_syntax(key, 0);
    Span span = {0, (uint32_t)strnlen(text, PARSE_LONGEST_TEXT)};
    return parse_prefix(text, &span, &syntax, &tree, &error) &&
                   formula_key_match(key->formula, &tree).is_equal
               ? span.end
               : 0;
}

static bool has_phrase_at(const char *text, const char *at, const char *phrase) {
    const size_t length = strlen(phrase);
    return g_ascii_strncasecmp(at, phrase, length) == 0 && !g_ascii_isalnum(at[length]) &&
           (at == text || !g_ascii_isalnum(at[-1]));
}

/* The right choice, if the text names no other; "yes" and "no" are too common to mean anything. */
static const char *lone_right_choice(const Key *key, const char *text) {
    uint32_t named = 0;
    for (unsigned i = 0; i < key->choice_list->count; i++) {
        for (const char *at = text; *at != '\0'; at++) {
            named |= has_phrase_at(text, at, key->choice_list->choices[i].label) ? 1U << i : 0;
        }
    }
    const bool tells = named != 0 && (named & ~key->right_choices) == 0;
    const char *label = tells ? key->choice_list->choices[g_bit_nth_lsf(named, -1)].label : NULL;
    return tells && choices_find(key->drill->formulary->yes_no, label) < 0 ? label : NULL;
}

static size_t length_of_key(Key *key, const char *text, const char *choice) {
    if (key->formula != NULL) {
        return length_of_formula(key, text);
    }
    if (key->is_number) {
        return length_of_number(key, text);
    }
    return choice != NULL && has_phrase_at(text, text, choice) ? strlen(choice) : 0;
}

/* The author's hint, with a gap wherever it states the key. */
static char *authors_hint(Key *key) {
    g_autofree char *text = wording_fill(key, key->question->hint, NULL);
    const char *choice = key->choice_list != NULL ? lone_right_choice(key, text) : NULL;
    GString *safe = g_string_new("");
    for (const char *at = text; *at != '\0';) {
        const bool starts_word = *at != ' ' && (at == text || strchr(" \n(=~$\"'", at[-1]) != NULL);
        const size_t gap = starts_word ? length_of_key(key, at, choice) : 0;
        g_string_append_len(safe, gap > 0 ? "___" : at, gap > 0 ? -1 : 1);
        at += MAX(gap, 1);
    }
    return g_string_free(safe, FALSE);
}

GArray *hints_lines(const Key *key) {
    return wording_has_steps(key) ? solution_lines(key->evaluation, &key->unit)
                                  : g_array_new(FALSE, FALSE, sizeof(SolutionLine));
}

char *hints_comparison(const Key *key) {
    Comparison comparison;
    if (key->is_number || !comparison_find(key->evaluation, NULL, &comparison) ||
        comparison.left.step == NULL) {
        return NULL;
    }
    g_autofree char *left = solution_words(key->evaluation, comparison.left.step);
    if (comparison.right.step == NULL) {
        return g_strdup_printf("see what follows from the %s", left);
    }
    g_autofree char *right = solution_words(key->evaluation, comparison.right.step);
    return g_strdup_printf("see what follows from the %s and the %s", left, right);
}

GPtrArray *hints_for(Key *key) {
    GPtrArray *hints = g_ptr_array_new_with_free_func(g_free);
    if (key->question->hint != NULL) {
        g_ptr_array_add(hints, authors_hint(key));
    }
    g_autoptr(GArray) lines = hints_lines(key);
    for (guint i = 0; i < lines->len; i++) {
        const SolutionLine *line = &g_array_index(lines, SolutionLine, i);
        const Step *step = line->step;
        const bool tells = hints_step_tells(key, step);
        const bool is_open = tells || i + 1 == lines->len || figures_tell(key, step);
        char *hint = is_open ? hints_open_line(key, line) : solution_line_text(line, true);
        g_autofree char *comparison = hint == NULL && tells ? hints_comparison(key) : NULL;
        hint = comparison != NULL ? g_strdup_printf("Now %s.", comparison) : hint;
        if (hint != NULL) {
            g_ptr_array_add(hints, hint);
        }
        if (tells && step->value.kind != VALUE_NUMBER) { /* what follows would show its outcome */
            break;
        }
    }
    return hints;
}
