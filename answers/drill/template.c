#include "answers/drill/template.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "answers/evaluate/solution.h"

#include <string.h>

/* Some text, then perhaps a value. */
typedef struct {
    char *text;
    Expression *expression;
    Unit unit;
} Piece;

struct Template {
    GArray *pieces;
};

static void clear_piece(gpointer data) {
    const Piece *piece = data;
    g_free(piece->text);
    expression_free(piece->expression);
}

/* Part of an item's text, as an item of its own. `text` is a copy of the part at `start`. */
static YamlItem part_of(const YamlItem *item, const char *start, const char *text) {
    const char *end = start + strlen(text);
    const Span span = {(uint32_t)(start - item->text), (uint32_t)(end - item->text)};
    YamlItem part = {.kind = YAML_TEXT, .place = fault_within(item->place, span), .text = text};
    if (!item->place.verbatim) { /* folded over several lines: look for it as it is written */
        g_autofree char *braced = g_strconcat("{", part.text, NULL);
        const char *whole = item->place.text + item->place.span.start;
        const uint32_t length = item->place.span.end - item->place.span.start;
        const char *found =
            length <= PARSE_LONGEST_TEXT * 4 ? g_strstr_len(whole, length, braced) : NULL;
        part.place.verbatim = found != NULL;
        if (found != NULL) {
            const uint32_t offset = (uint32_t)(found - whole) + 1;
            part.place = fault_within(part.place, (Span){offset, offset + span.end - span.start});
        }
    }
    return part;
}

static void load_value(Formulary *formulary, const YamlItem *item, const char *start,
                       const char *end, Piece *piece, Faults *faults) {
    const char *in = g_strrstr_len(start, end - start, " in ");
    g_autofree char *formula_text = g_strndup(start, (size_t)((in != NULL ? in : end) - start));
    const YamlItem formula = part_of(item, start, formula_text);
    piece->expression = formulas_expression(formulary, &formula, faults);
    if (in != NULL) {
        const char *after = in + strlen(" in ");
        g_autofree char *unit_text = g_strndup(after, (size_t)(end - after));
        const YamlItem unit = part_of(item, after, unit_text);
        piece->unit = formulas_unit(formulary, &unit, faults);
    }
}

Template *template_load(Formulary *formulary, const YamlItem *item, Faults *faults) {
    enum { MOST_PIECES = 200 };
    const char *at = yaml_text(item, faults);
    if (at == NULL) {
        return NULL;
    }
    Template *template = g_new(Template, 1);
    template->pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
    g_array_set_clear_func(template->pieces, clear_piece);
    while (*at != '\0') {
        const size_t length = strcspn(at, "{}");
        const bool doubled = at[length] != '\0' && at[length + 1] == at[length];
        const bool opens = at[length] == '{' && !doubled;
        Piece piece = {.text = g_strndup(at, length + (at[length] != '\0' && !opens ? 1 : 0))};
        const char *close = opens ? strchr(at + length, '}') : NULL;
        if ((opens && close == NULL) || template->pieces->len == MOST_PIECES) {
            faults_add(faults, item->place,
                       "a '{' is never closed, or there are more than %d (write '{{' for a brace)",
                       MOST_PIECES);
            g_free(piece.text);
            break;
        }
        if (opens) {
            load_value(formulary, item, at + length + 1, close, &piece, faults);
        }
        at = opens ? close + 1 : at + strlen(piece.text) + (doubled ? 1 : 0);
        g_array_append_val(template->pieces, piece);
    }
    return template;
}

static bool knows_names(const Formulary *formulary, const Expression *expression) {
    for (const Node *node = expression->tree.nodes; node <= expression_root(expression); node++) {
        if (node->name != NULL && !formulas_knows(formulary, node->name) &&
            !g_hash_table_contains(formulary->local_names, node->name)) {
            return false;
        }
    }
    return true;
}

Template *template_try(Formulary *formulary, const YamlItem *item) {
    if (item == NULL || item->kind != YAML_TEXT || strchr(item->text, '{') == NULL) {
        return NULL;
    }
    g_autoptr(Faults) faults = faults_new_silent();
    const guint before = formulary->expressions->len;
    Template *template = template_load(formulary, item, faults);
    bool is_sound = faults_count(faults) == 0;
    for (guint i = before; i < formulary->expressions->len; i++) {
        is_sound &= knows_names(formulary, formulary->expressions->pdata[i]);
    }
    if (!is_sound) {
        g_ptr_array_set_size(formulary->expressions, (gint)before);
        g_clear_pointer(&template, template_free);
    }
    return template;
}

void template_free(Template *template) {
    if (template != NULL) {
        g_array_unref(template->pieces);
        g_free(template);
    }
}

static bool has_symbols(const Expression *expression, const Evaluation *evaluation) {
    for (const Node *node = expression->tree.nodes; node <= expression_root(expression); node++) {
        const Step *step = node->kind == NODE_NAME ? step_named(evaluation->top, node->name) : NULL;
        if (step != NULL && step->is_symbolic) {
            return true;
        }
    }
    return false;
}

static void append_value(GString *text, const Piece *piece, Evaluation *evaluation,
                         GPtrArray *shown, Faults *faults) {
    Value value;
    const Step *step = NULL;
    const bool ok = evaluation_compute(evaluation, NULL, piece->expression, &value, &step, faults);
    if (!ok || (step == NULL && has_symbols(piece->expression, evaluation))) {
        text_append(text, ok ? piece->expression->text : "?", NULL);
        return;
    }
    for (const Step *same = step; shown != NULL && same != NULL; same = same->alias) {
        g_ptr_array_add(shown, lent(same));
    }
    const bool has_unit = piece->unit.text != NULL && value.kind == VALUE_NUMBER;
    const bool is_in_unit = has_unit && quantity_alike(&value, &piece->unit.size);
    if (has_unit && !is_in_unit) {
        faults_add(faults, piece->expression->place, "this is %s, so it cannot be shown in %s",
                   quantity_kind(&value), piece->unit.text);
    }
    const size_t start = text->len;
    if (is_in_unit && step != NULL) {
        solution_append_value_in(text, step, &piece->unit);
    } else if (is_in_unit) {
        display_append_in(text, &value, &piece->unit, DISPLAY_DIGITS);
    } else if (step != NULL) {
        solution_append_value(text, step);
    } else {
        display_append(text, &value, NULL);
    }
    /* The author writes the noun after a count: "{context} tokens". */
    if (!is_in_unit && quantity_is_plain(&value) && (step == NULL || !step->is_symbolic)) {
        g_string_truncate(text, start + strcspn(text->str + start, " "));
    }
}

char *template_fill(const Template *template, Evaluation *evaluation, GPtrArray *shown,
                    Faults *faults) {
    enum { USUAL_LENGTH = 200 }; /* room that saves growing */
    if (template == NULL) {
        return NULL;
    }
    GString *text = g_string_sized_new(USUAL_LENGTH);
    for (guint i = 0; i < template->pieces->len; i++) {
        const Piece *piece = &g_array_index(template->pieces, Piece, i);
        text_append(text, piece->text, NULL);
        if (piece->expression != NULL) {
            append_value(text, piece, evaluation, shown, faults);
        }
    }
    return g_strchomp(g_string_free(text, FALSE));
}
