#include "drills/plan/calculator.h"

#include "answers/base/text.h"
#include "answers/formula/calls.h"
#include "answers/formula/names.h"
#include "drills/terminal/terminal.h"
#include "grader/report/json_out.h"

#include <string.h>

static bool is_given(const char *argument) {
    const size_t length = strspn(argument, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-");
    return length > 0 && argument[length] == '=' && argument[length + 1] != '=';
}

static bool is_unit(const Formulary *formulary, const char *argument) {
    Value size;
    ExpressionError error;
    return parse_unit_text(argument, (Span){0, (uint32_t)strlen(argument)}, formulary->units, &size,
                           &error) &&
           !quantity_is_plain(&size);
}

void calculator_give(Formulary *formulary, GPtrArray *givens, const char *text, Faults *faults) {
    text = text_intern(text); /* a fault's place refers to it for as long as the sheet lasts */
    const Place place = fault_argument(text);
    Given *given = given_parse(formulary, text, place.span, place, faults);
    if (given != NULL) {
        givens_adopt(formulary, given);
        givens_put(givens, given);
    }
}

void calculator_read(Formulary *formulary, const char *const *arguments, GPtrArray *givens,
                     GString *rest, Faults *faults) {
    for (; *arguments != NULL; arguments++) {
        if (!is_given(*arguments)) {
            g_string_append_printf(rest, "%s%s", rest->len > 0 ? " " : "", *arguments);
            continue;
        }
        const bool parted = arguments[1] != NULL && is_unit(formulary, arguments[1]);
        g_autofree char *text = g_strconcat(*arguments, parted ? " " : NULL, arguments[1], NULL);
        const guint before = givens->len;
        if (before == GIVENS_MOST) {
            faults_add(faults, (Place){0}, "there can be at most %d givens", GIVENS_MOST);
            return;
        }
        calculator_give(formulary, givens, text, faults);
        if (givens->len == before) {
            faults_add(faults, fault_argument(text), "this name is given twice");
        }
        arguments += parted;
    }
}

void calculator_free(Calculation *calculation) {
    g_clear_pointer(&calculation->evaluation, evaluation_free);
    definition_free(calculation->asked);
    g_free(calculation);
}

Calculation *calculator_solve(Formulary *formulary, const GPtrArray *givens, const char *expression,
                              Faults *faults) {
    const bool reports = faults != NULL;
    g_autoptr(Faults) ignored = reports ? NULL : faults_new_silent();
    faults = reports ? faults : ignored;
    expression = text_intern(expression); /* the places of its arguments refer to it */
    g_autoptr(Calculation) calculation = g_new0(Calculation, 1);
    const Syntax syntax = formulas_syntax(formulary);
    Expression *formula = expression_new(expression, fault_argument(expression), &syntax, faults);
    calculation->asked = definition_new(NULL, (Place){0});
    definition_add_case(formulary, calculation->asked, NULL, formula, faults);
    if (formula != NULL && reports) {
        g_ptr_array_add(formulary->expressions, expression_ref(formula));
        formulary_parse_calls(formulary, faults);
        names_check(formulary, faults);
    } else if (formula != NULL) {
        calls_parse(formulary, formula, faults);
    }
    calculation->evaluation = evaluation_new(formulary, givens, (Place){0});
    if (!evaluation_solve(calculation->evaluation, calculation->asked, faults) ||
        faults_count(faults) > 0) {
        return NULL;
    }
    calculation->value = &calculation->evaluation->result->value;
    return g_steal_pointer(&calculation);
}

/* A size is shown in both families. */
static char *both_ways(const Value *value, const Unit *usual) {
    Value other = *value;
    display_settle(&other, usual);
    g_autofree char *text = display_value(value, usual);
    if (other.prefix == 0) {
        return g_steal_pointer(&text);
    }
    other.family = other.family == FAMILY_DECIMAL ? FAMILY_BINARY : FAMILY_DECIMAL;
    other.prefix = 0;
    g_autofree char *second = display_value(&other, NULL);
    return g_strdup_printf("%s (%s)", text, second);
}

char *calculator_text(const Calculation *calculation) {
    return both_ways(calculation->value, step_unit(calculation->evaluation->result));
}

json_t *calculator_json(const Value *value) {
    switch (value->kind) {
    case VALUE_NUMBER:
        return json_out_number(rational_estimate(&value->amount));
    case VALUE_BOOLEAN:
        return json_boolean(quantity_is_true(value));
    default:
        return json_out_text(value->label);
    }
}

typedef struct {
    Resolver resolver; /* first, so that the callback can find the rest */
    const Calculator *calculator;
    ExpressionError error;
} Recall;

static bool recall_result(Resolver *resolver, const Node *node, Value *value) {
    Recall *recall = (Recall *)resolver;
    if (node->kind != NODE_NAME || node_is_call(node) ||
        g_ascii_strcasecmp(node->name, "ans") != 0) {
        return error_set(&recall->error, node->span, "the only name that it knows is 'ans'");
    }
    *value = recall->calculator->result;
    return recall->calculator->has_result ||
           error_set(&recall->error, node->span, "'ans' is the last result, and there is none yet");
}

void calculator_plain(Calculator *calculator, const Units *units, const char *text) {
    Node nodes[PARSE_MOST_NODES];
    Tree tree = {.nodes = nodes};
    ExpressionError error;
    Value value;
    Recall recall = {.resolver = {.find = recall_result}, .calculator = calculator};
    text += strspn(text, " \t");
    g_autofree char *lower = g_ascii_strdown(text, -1);
    const Syntax syntax = {
        .names = strstr(lower, "ans") != NULL, .notations = EXPRESSION_NOTATIONS, .units = units};
    if (!parse_text(text, (Span){0, (uint32_t)strlen(text)}, &syntax, &tree, &error) ||
        !expression_compute(&tree, &recall.resolver, &value, &error)) {
        error = recall.error.message[0] != '\0' ? recall.error : error;
        g_autofree char *carets = fault_carets(text, error.span);
        terminal_say(STYLE_PLAIN, "calc takes arithmetic such as 10 GB / 500 GB/s: %s.",
                     error.message);
        printf("%s\n", carets);
        return;
    }
    value.prefix = 0;
    calculator->result = value;
    calculator->has_result = true;
    g_autofree char *result =
        calculator->one_family ? display_value(&value, NULL) : both_ways(&value, NULL);
    terminal_say(STYLE_PLAIN, "= %s", result);
    calculator_remark(tree.met);
}

void calculator_remark(unsigned met) {
    if ((met & NOTATION_UNIT_BELOW) != 0) {
        terminal_say(STYLE_DIM, "The unit went with the whole fraction. To divide by a quantity, "
                                "put it in brackets: 1 / (20 ms).");
    }
    if ((met & NOTATION_B_IS_BYTES) != 0) {
        terminal_say(STYLE_DIM, "Bits (Gb too) were turned into bytes for you: 8 bits are 1 byte.");
    }
    if ((met & NOTATION_CAPITAL_K) != 0) {
        terminal_say(STYLE_DIM, "K was read as 1024; k is 1000.");
    }
}
