#include "answers/evaluate/solution.h"

#include "answers/base/text.h"
#include "answers/evaluate/replay.h"

#include <math.h>
#include <string.h>

static const char *const spellings[][2] = {{"**", "^"}, {"*", "×"},  {"<=", "≤"},
                                           {">=", "≥"}, {"==", "="}, {"!=", "≠"}};

enum { USUAL_LINE = 120, USUAL_LINES = 8 }; /* room that saves growing */

static void append_symbols(GString *text, const Step *step);

Unit solution_unit(const Step *step) {
    const bool was_written = step->given != NULL && step->given->unit.text != NULL &&
                             quantity_alike(&step->given->unit.size, &step->value);
    return was_written ? step->given->unit : display_unit(&step->value, step_unit(step));
}

void solution_append_value_in(GString *text, const Step *step, const Unit *unit) {
    const Scope *top = step->scope;
    while (top->parent != NULL) {
        top = top->parent;
    }
    g_autofree char *whole = top->shows_all_digits ? display_exactly(&step->value, unit) : NULL;
    const bool is_fraction = whole == NULL && top->shows_all_digits && step->given != NULL &&
                             step->given->written[0] != '\0' &&
                             expression_is_constant(step->given->expression);
    if (whole != NULL || is_fraction) {
        text_append(text, is_fraction ? step->given->written : whole, NULL);
    } else {
        display_append_in(text, &step->value, unit, DISPLAY_DIGITS);
    }
}

void solution_append_value(GString *text, const Step *step) {
    const Preset *preset = step->given != NULL ? step->given->preset : NULL;
    const bool is_number = step->value.kind == VALUE_NUMBER;
    const Step *shown = is_number ? solution_shown_step(step) : step;
    if (preset != NULL && preset->title != NULL) {
        text_append(text, preset->title, NULL);
    } else if (step->is_symbolic) {
        append_symbols(text, step);
    } else if (shown != step) {
        solution_append_value(text, shown);
    } else if (step->given == NULL || !is_number) {
        display_append(text, &step->value, step_unit(step));
    } else {
        const Unit unit = solution_unit(step);
        solution_append_value_in(text, step, &unit);
    }
}

char *solution_value(const Step *step) {
    GString *text = g_string_new("");
    solution_append_value(text, step);
    return g_string_free(text, FALSE);
}

/* `other` is the step that it renames, and so has the same amount. */
static bool is_shown_alike(const Step *step, const Step *other) {
    const Value *a = &step->value;
    const Value *b = &other->value;
    const Unit *unit = step_unit(step);
    const Unit *others = step_unit(other);
    const bool has_same_unit =
        unit == others || (unit != NULL && others != NULL && unit->text == others->text);
    const bool has_same_form = a->prefix == b->prefix && a->family == b->family &&
                               quantity_noun(a) == quantity_noun(b) && quantity_alike(a, b);
    return a->kind != VALUE_NUMBER || (has_same_unit && has_same_form) ||
           display_unit(a, unit).text == display_unit(b, others).text;
}

const Step *solution_shown_step(const Step *step) {
    const Step *other = step->alias;
    return other != NULL && is_shown_alike(step, other) ? solution_shown_step(other) : step;
}

/* What a step is called, without its caption. */
static void append_bare_words(GString *text, const Formulary *formulary, const Step *step) {
    if (step->name != NULL && step->definition == NULL) {
        g_autofree char *words = formulas_words(formulary, step->name);
        text_append(text, words, NULL);
    } else {
        text_append(text, step->name != NULL ? step->definition->words : "answer", NULL);
    }
}

void solution_append_words(GString *text, const Evaluation *evaluation, const Step *step) {
    append_bare_words(text, evaluation->formulary, step);
    if (step->caption != NULL) {
        text_append(text, " (", step->caption, ")", NULL);
    }
}

char *solution_words(const Evaluation *evaluation, const Step *step) {
    GString *text = g_string_new("");
    solution_append_words(text, evaluation, step);
    return g_string_free(text, FALSE);
}

static void append_written(GString *text, const char *from, const char *to) {
    while (from < to) {
        size_t i = *from == ' ' ? G_N_ELEMENTS(spellings) : 0;
        while (i < G_N_ELEMENTS(spellings) &&
               (*from != spellings[i][0][0] || !g_str_has_prefix(from, spellings[i][0]))) {
            i++;
        }
        if (i < G_N_ELEMENTS(spellings)) {
            text_append(text, spellings[i][1], NULL);
            from += strlen(spellings[i][0]);
        } else {
            g_string_append_c(text, *from == '_' ? ' ' : *from);
            from++;
        }
    }
}

typedef struct {
    const Formulary *formulary; /* or NULL, for names as they are written */
    const Evaluation *evaluation;
    const Step *step;
    bool values;   /* in place of words */
    Family family; /* to convert sizes to, or FAMILY_NONE */
} Filling;

/* The words for a name in a formula. */
static void append_words(GString *text, const Filling *filling, const Node *node, const Use *use) {
    const Step *shown = use != NULL ? solution_shown_step(use->step) : NULL;
    if (shown == NULL) {
        g_autofree char *words = filling->formulary != NULL
                                     ? formulas_words(filling->formulary, node->name)
                                     : g_strdup(node->name);
        text_append(text, words, NULL);
    } else if (shown->caption == filling->step->caption) {
        append_bare_words(text, filling->formulary, shown);
    } else {
        solution_append_words(text, filling->evaluation, shown);
    }
}

/* The value for a name in a formula. A size is brought to the filling's family. */
static void append_operand(GString *text, const Filling *filling, const Step *step) {
    const Value *value = &step->value;
    if (filling->family == FAMILY_NONE || value->family == FAMILY_NONE ||
        (value->family == filling->family && value->dimension.seconds != 0)) {
        solution_append_value(text, step);
        return;
    }
    Value converted = *value;
    converted.family = filling->family;
    converted.prefix = 0;
    display_append(text, &converted, NULL);
}

/* A formula that is being filled in, at the end of a text. */
typedef struct {
    GString *text;
    size_t start;
    const char *rest;  /* of the formula as written */
    bool has_any_unit; /* among the values so far */
} Line;

/* The character that stands so many before `at`; a zero byte if the line does not reach there. */
static char before(const Line *line, size_t at, size_t distance) {
    return *(at - line->start >= distance ? &line->text->str[at - distance] : "");
}

/* Brackets keep the line true when it is typed back in, as in "1 / (47 ms)". The value starts at
 * `at`. `is_formula` says that it is in symbols, and stands inside a larger formula. */
static bool needs_brackets(const Line *line, size_t at, bool is_formula) {
    const char *value = line->text->str + at;
    const bool is_below = before(line, at, before(line, at, 1) == ' ' ? 2 : 1) == '/';
    const bool is_raised = line->rest[strspn(line->rest, " ")] == '^';
    const bool is_fraction = is_below && value[strspn(value, G_CSET_DIGITS)] == '/';
    if (is_fraction || (is_formula && strpbrk(value, is_below ? " /" : "+-/") != NULL)) {
        return true;
    }
    const bool has_unit = strchr(value, ' ') != NULL;
    const bool has_multiplier = g_ascii_isdigit(*value) && strpbrk(value, "BM%") != NULL;
    return (is_below && !line->has_any_unit && has_unit) ||
           (is_raised && (has_unit || has_multiplier));
}

/* "4h" becomes "4 × 32", but "2B" in symbols stays as it is. */
static bool needs_times_sign(const Line *line, size_t at) {
    const char last = before(line, at, 1);
    return (g_ascii_isalnum(last) || last == ')') &&
           (line->text->len - at > 1 || g_ascii_isdigit(line->text->str[at]));
}

static void append_name(Line *line, const Filling *filling, const Node *node, bool is_root) {
    GString *text = line->text;
    const size_t at = text->len;
    const Use *use = step_use(filling->step, node);
    const bool has_value = filling->values && use != NULL;
    if (has_value) {
        append_operand(text, filling, use->step);
    } else {
        append_words(text, filling, node, use);
    }
    const bool is_formula = has_value && use->step->is_symbolic && !is_root;
    const bool is_bracketed =
        text->str[at] == '-' || (filling->values && needs_brackets(line, at, is_formula));
    const bool is_factor = needs_times_sign(line, at);
    line->has_any_unit |= filling->values && strchr(text->str + at, ' ') != NULL;
    if (is_bracketed) {
        g_string_insert_c(g_string_append_c(text, ')'), (gssize)at, '(');
    }
    if (is_factor) {
        g_string_insert(text, (gssize)at, " × ");
    }
}

/* Appends the expression as it was written, with words or values in place of its names. */
static void fill(GString *text, const Filling *filling, const Expression *expression) {
    Line line = {text, text->len, expression->text, false};
    const Node *root = expression_root(expression);
    for (const Node *node = expression->tree.nodes; node <= root; node++) {
        if (node->kind == NODE_NAME) {
            append_written(text, line.rest, expression->text + node->span.start);
            line.rest = expression->text + node->span.end;
            append_name(&line, filling, node, node == root);
        }
    }
    append_written(text, line.rest, line.rest + strlen(line.rest));
}

char *solution_formula(const Formulary *formulary, const Expression *formula) {
    GString *text = g_string_new("");
    fill(text, &(Filling){.formulary = formulary, .step = &(Step){.uses = NULL}}, formula);
    return g_string_free(text, FALSE);
}

static void append_symbols(GString *text, const Step *step) {
    if (step->given != NULL) {
        text_append(text, step->given->is_symbol ? step->name : step->given->written, NULL);
    } else {
        fill(text, &(Filling){.step = step, .values = true}, step->chosen->is);
    }
}

/* The family that a step's sizes must be brought to, or FAMILY_NONE if they all agree. */
static Family common_family(const Step *step) {
    unsigned met = 1U << step->value.family;
    Family last = FAMILY_NONE;
    for (guint i = 0; i < step->use_count; i++) {
        const Use *use = &step->uses[i];
        if (!use->decides && use->step->value.family != FAMILY_NONE) {
            last = use->step->value.family;
            met |= 1U << last;
        }
    }
    const bool mixed = (met & 1U << FAMILY_DECIMAL) != 0 && (met & 1U << FAMILY_BINARY) != 0;
    if (!mixed) {
        return FAMILY_NONE;
    }
    return step->value.family != FAMILY_NONE ? step->value.family : last;
}

/* The pieces of one SolutionLine after another, and the step's value. */
typedef struct {
    GString *rule;
    GString *work;
    GString *result;
    GString *value;
} Draft;

static Draft draft_new(void) {
    return (Draft){g_string_sized_new(USUAL_LINE), g_string_sized_new(USUAL_LINE),
                   g_string_sized_new(USUAL_LINE), g_string_sized_new(USUAL_LINE)};
}

static void draft_clear(Draft *draft) {
    g_string_free(draft->rule, TRUE);
    g_string_free(draft->work, TRUE);
    g_string_free(draft->result, TRUE);
    g_string_free(draft->value, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

/* A label or n/a: the reason is in the conditions that were tried. */
static void draft_decision(const Draft *draft, Filling filling) {
    const Step *step = filling.step;
    const char *because = step->chosen->because;
    filling.values = true;
    for (const Case *one = &g_array_index(step->definition->cases, Case, 0);
         because == NULL && one <= step->chosen && one->when != NULL; one++) {
        fill(draft->result, &filling, one->when);
        text_append(draft->result, one == step->chosen ? "? Yes. " : "? No. ", NULL);
    }
    g_string_append_c(draft->rule, ':');
    text_append(draft->result, draft->result->len > 0 ? "So: " : "", draft->value->str,
                because != NULL ? ", since " : NULL, because, NULL);
}

/* Says how the sides of a comparison differ, if they may look alike: "24 GB ≤ 24 GB". */
static void append_hidden_gap(GString *text, const Step *step) {
    const double unseen = 0.001;
    const Expression *formula = step->chosen->is;
    const Node *root = expression_root(formula);
    const Node *nodes = formula->tree.nodes;
    Value left;
    Value right;
    if (root->kind != NODE_OPERATOR || root->op < OP_LESS || root->op > OP_AT_LEAST ||
        !replay_part(step, formula, &nodes[root->left], &left) ||
        !replay_part(step, formula, &nodes[root->right], &right) ||
        !quantity_alike(&left, &right)) {
        return;
    }
    const Rational gap = rational_subtract(&left.amount, &right.amount);
    const double share = rational_estimate(&gap) / rational_estimate(&right.amount);
    if (share != 0 && fabs(share) < unseen) {
        left.amount = rational_abs(&gap);
        left.prefix = 0;
        text_append(text, " (the first is ", NULL);
        display_append(text, &left, NULL);
        text_append(text, rational_sign(&gap) > 0 ? " more)" : " less)", NULL);
    }
}

/* Adds the formula to the rule, and its figures to the work, unless they say nothing new. */
static void draft_formula(const Draft *draft, Filling filling) {
    const Step *step = filling.step;
    const Expression *formula = step->chosen->is;
    const bool is_test = step->value.kind == VALUE_BOOLEAN;
    const size_t words = draft->rule->len;
    text_append(draft->rule, is_test ? " if " : " = ", NULL);
    const size_t rule = draft->rule->len;
    fill(draft->rule, &filling, formula);
    if (strcmp(draft->rule->str + rule, draft->value->str) == 0) { /* not "x = 2 GB = 2 GB" */
        g_string_truncate(draft->rule, words);
        return;
    }
    filling.values = true;
    if (!is_test && step->alias != NULL) {
        fill(g_string_truncate(draft->rule, rule), &filling, formula);
        return;
    }
    text_append(draft->work, is_test ? "" : "= ", NULL);
    const size_t work = draft->work->len;
    fill(draft->work, &filling, formula);
    const char *figures = draft->work->str + work;
    filling.family = common_family(step);
    if (!is_test && (step->value.kind == VALUE_NA || strcmp(figures, draft->value->str) == 0 ||
                     strcmp(figures, draft->rule->str + rule) == 0)) {
        g_string_truncate(draft->work, 0);
    } else if (filling.family != FAMILY_NONE) {
        fill(g_string_append(draft->work, is_test ? ", that is " : " = "), &filling, formula);
    }
    if (is_test) {
        append_hidden_gap(draft->work, step);
    }
}

/* The result is also put in `unit`, if there is one and it has a text. The line lasts until the
 * next is drafted. */
static SolutionLine draft_line(const Draft *draft, const Evaluation *evaluation, const Step *step,
                               const Unit *unit) {
    solution_append_words(g_string_truncate(draft->rule, 0), evaluation, step);
    solution_append_value(g_string_truncate(draft->value, 0), step);
    g_string_truncate(draft->work, 0);
    g_string_truncate(draft->result, 0);
    const Filling filling = {evaluation->formulary, evaluation, .step = step};
    const bool is_number = step->value.kind == VALUE_NUMBER;
    if (step->given == NULL && !is_number && expression_is_constant(step->chosen->is)) {
        draft_decision(draft, filling);
    } else {
        if (step->given == NULL) {
            draft_formula(draft, filling);
        }
        const char *link = step->value.kind == VALUE_BOOLEAN ? ": " : " = ";
        text_append(draft->result, draft->work->len > 0 ? link : "= ", draft->value->str, NULL);
    }
    if (unit != NULL && unit->text != NULL && is_number) {
        g_autofree char *asked = display_in(&step->value, unit, DISPLAY_DIGITS);
        const bool goes_on = g_str_has_prefix(asked, draft->value->str);
        text_append(draft->result, goes_on ? asked + draft->value->len : " = ",
                    goes_on ? "" : asked, NULL);
    }
    return (SolutionLine){draft->rule->str, draft->work->str, draft->result->str, step};
}

/* A step is worth a line unless it is a given, a new name for another step, or a fixed number. */
static bool worth_a_line(const Step *step) {
    return step->shown && step->given == NULL && solution_shown_step(step) == step &&
           !(step->value.kind == VALUE_NUMBER && expression_is_constant(step->chosen->is));
}

/* Drafts the next line, from the step at `*index` on. False after the last. */
static bool draft_next(const Draft *draft, const Evaluation *evaluation, const Unit *unit,
                       guint *index, SolutionLine *line) {
    const GPtrArray *steps = evaluation->steps;
    const Step *last = solution_shown_step(evaluation->result);
    while (*index < steps->len) {
        const Step *step = steps->pdata[(*index)++];
        if (step != last && worth_a_line(step)) {
            *line = draft_line(draft, evaluation, step, NULL);
            return true;
        }
    }
    if ((*index)++ > steps->len) {
        return false;
    }
    *line = draft_line(draft, evaluation, last, unit);
    return true;
}

static void clear_line(gpointer data) {
    const SolutionLine *line = data;
    g_free(line->rule);
    g_free(line->work);
    g_free(line->result);
}

GArray *solution_lines(const Evaluation *evaluation, const Unit *unit) {
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(SolutionLine));
    g_array_set_clear_func(lines, clear_line);
    g_auto(Draft) draft = draft_new();
    SolutionLine line;
    for (guint index = 0; draft_next(&draft, evaluation, unit, &index, &line);) {
        const SolutionLine copy = {g_strdup(line.rule), g_strdup(line.work), g_strdup(line.result),
                                   line.step};
        g_array_append_val(lines, copy);
    }
    return lines;
}

static void append_line(GString *text, const SolutionLine *line, const char *end) {
    text_append(text, line->rule, line->work[0] != '\0' ? "\n     " : " ", line->work, end, NULL);
}

char *solution_line_text(const SolutionLine *line, bool finished) {
    const bool is_equation = line->result[strspn(line->result, " ")] == '=';
    const char *equals = line->work[0] != '\0' ? " = ?" : "= ?";
    const char *open_end = is_equation ? equals : "?";
    GString *text = g_string_new("");
    append_line(text, line, finished ? line->result : open_end);
    return g_string_free(text, FALSE);
}

char *solution_text(const Evaluation *evaluation, const Unit *unit) {
    GString *text = g_string_sized_new((size_t)USUAL_LINES * USUAL_LINE);
    g_auto(Draft) draft = draft_new();
    SolutionLine line;
    for (guint index = 0, count = 1; draft_next(&draft, evaluation, unit, &index, &line); count++) {
        const Rational number = rational_of(count, 1);
        text_append(text, count > 1 ? "\n" : "", rational_digits(&number).text, ". ", NULL);
        append_line(text, &line, line.result);
    }
    return g_string_free(text, FALSE);
}

char *solution_equation(const Evaluation *evaluation, const Step *step) {
    g_auto(Draft) draft = draft_new();
    const SolutionLine line = draft_line(&draft, evaluation, step, NULL);
    return g_strconcat(line.rule, " ", line.work, line.result, NULL);
}

char *solution_figures(const Evaluation *evaluation, const Step *step) {
    g_auto(Draft) draft = draft_new();
    const SolutionLine line = draft_line(&draft, evaluation, step, NULL);
    g_autofree char *words = solution_words(evaluation, step);
    const char *link = step->value.kind == VALUE_BOOLEAN ? " if " : " ";
    const bool only_renames = solution_shown_step(step) != step;
    return line.work[0] != '\0' || only_renames
               ? g_strconcat(words, link, line.work, line.result, NULL)
               : g_strconcat(line.rule, " ", line.result, NULL);
}
