/* Holds a question's `text` against its key. */
#include "drills/author/lint.h"

#include "answers/base/text.h"
#include "answers/evaluate/solution.h"
#include "answers/passage/passage.h"

#include <math.h>
#include <string.h>

typedef struct {
    const Key *key;
    const YamlItem *item;
    const Evaluation *explored;
    GPtrArray *shown; /* the steps in its braces */
    Passage passage;  /* of the rest */
    Faults *faults;
} Text;

/* The text with a stand-in for each pair of braces. */
static char *without_braces(const char *text) {
    GString *rest = g_string_new("");
    for (const char *open = NULL; (open = strchr(text, '{')) != NULL;) {
        g_string_append_len(rest, text, open - text);
        g_string_append(rest, "some");
        text = open + strcspn(open, "}");
    }
    return g_string_free(g_string_append(rest, text), FALSE);
}

static bool is_shown(const Text *text, const char *name) {
    for (guint i = 0; i < text->shown->len; i++) {
        if (((const Step *)text->shown->pdata[i])->name == name) {
            return true;
        }
    }
    return false;
}

static bool says_value(const Number *number, const Value *value) {
    const double amount = rational_estimate(&value->amount);
    const bool is_same =
        fabs(number->value - amount) <= 5e-4 * fabs(amount) ||
        (number->value != number->typed && number->value * 1.024 == amount); /* 32K */
    return value->kind == VALUE_NUMBER && number->written && !number->broken && !number->spelled &&
           dimension_equal(number->dimension, value->dimension) && is_same;
}

/* Whether a given step, or the preset that brought it, has another value in some variant. */
static bool varies(const Question *question, const Step *step) {
    const Given *given = step->via != NULL ? step->via : step->given;
    for (guint i = 0; step->caption == NULL && i < question->varies->len; i++) {
        const Vary *vary = question->varies->pdata[i];
        for (guint j = 0;
             vary->name == given->name && question_takes(question, i) && j < vary->options->len;
             j++) {
            if (strcmp(((const Given *)vary->options->pdata[j])->written, given->written) != 0) {
                return true;
            }
        }
    }
    return false;
}

/* Whether a number in the text is a constant of the drill's own formulas, or the value of a given
 * that never varies; with `counts_varied`, of any given. */
static bool is_fixed_figure(const Text *text, const Number *number, bool counts_varied) {
    const GPtrArray *steps = text->explored->steps;
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        if (step->given != NULL && says_value(number, &step->value) &&
            (counts_varied || !varies(text->key->question, step))) {
            return true;
        }
        const bool is_own = step->chosen != NULL && !step->definition->built_in;
        for (uint16_t j = 0; is_own && j < step->chosen->is->tree.count; j++) {
            const Node *node = &step->chosen->is->tree.nodes[j];
            if (node->kind == NODE_CONSTANT &&
                rational_estimate(&node->value.amount) == number->typed) {
                return true;
            }
        }
    }
    return false;
}

/* Whether `name`, which may be NULL or empty, stands in the text as whole words. */
static bool holds_name(const char *text, const char *name) {
    g_autofree char *part = preset_fold(name != NULL ? name : "");
    g_autofree char *whole = preset_fold(text);
    return text_has_word(whole, part);
}

static bool is_written_out(const Text *text, const Step *step) {
    enum { SMALL_COUNT = 1000 };
    const Passage *passage = &text->passage;
    const Preset *preset = step->given->preset;
    if (preset != NULL) {
        return step->via == NULL && (holds_name(passage->text->str, preset->name) ||
                                     holds_name(passage->text->str, preset->title));
    }
    /* A preset has so many small counts that one is bound to match by chance. */
    const bool may_be_chance = step->via != NULL && quantity_is_plain(&step->value) &&
                               rational_estimate(&step->value.amount) < SMALL_COUNT;
    for (unsigned i = 0; !may_be_chance && i < passage->number_count; i++) {
        if (says_value(&passage->numbers[i], &step->value) &&
            !is_fixed_figure(text, &passage->numbers[i], false)) {
            return true;
        }
    }
    return false;
}

static void check_varied_figures(const Text *text) {
    const GPtrArray *steps = text->explored->steps;
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        if (step->given != NULL && !is_shown(text, step->name) &&
            varies(text->key->question, step) && is_written_out(text, step)) {
            g_autofree char *value = solution_value(step);
            faults_add(text->faults, text->item->place,
                       "this text says %s in every variant, but '%s' varies; write {%s}", value,
                       step->name, step->name);
        }
    }
}

/* Whether the sentence at `at` is the one that asks: a question, or the last. */
static bool is_in_question(const Passage *passage, unsigned at) {
    while (at < passage->word_count && !word_is(&passage->words[at], ROLE(STOP))) {
        at++;
    }
    return at + 1 >= passage->word_count || passage_has_sign(passage, at, '?');
}

/* The unit after "how many" or "in" at `at`; its span is empty if there is none. */
static Span unit_asked_at(const Passage *passage, unsigned at, Value *size) {
    if (!(passage_word_says(passage, at, "many") || passage_word_says(passage, at, "in")) ||
        at + 1 == passage->word_count || !is_in_question(passage, at)) {
        return (Span){0, 0};
    }
    Lexer lexer;
    ExpressionError error;
    UnitKind kind = UNIT_NONE;
    const uint32_t start = passage->words[at + 1].span.start;
    lex_begin(&lexer, passage->text->str, (Span){start, (uint32_t)passage->text->len},
              &passage->syntax, &error);
    const bool is_unit = token_length(lexer.token) > 1 &&
                         parse_unit_suffix(&lexer, false, size, &kind) && kind == UNIT_MEASURE;
    const bool goes_on = lex_at_word(&lexer, "a") || lex_at_word(&lexer, "each") ||
                         lex_at_word(&lexer, "per") || lex_at_word(&lexer, "every");
    return is_unit && !goes_on ? (Span){start, lexer.last_end} : (Span){0, 0};
}

/* Finds "How many GiB?" where the key is in GB. A base unit, as in "How many bytes?", is let pass,
 * since a bare number is right in that anyway. */
static void check_unit(const Text *text) {
    const Key *key = text->key;
    const Rational one = rational_of(1, 1);
    Span other = {0, 0};
    for (unsigned at = 0; at < text->passage.word_count; at++) {
        Value size;
        const Span span = unit_asked_at(&text->passage, at, &size);
        const bool is_alike = span.end != 0 && quantity_alike(&size, &key->unit.size);
        if (is_alike && rational_compare(&size.amount, &key->unit.size.amount) == 0) {
            return;
        }
        const bool is_request =
            is_alike || (span.end != 0 && passage_word_says(&text->passage, at, "many"));
        if (is_request && rational_compare(&size.amount, &one) != 0) {
            other = span;
        }
    }
    if (other.end != 0) {
        faults_add(text->faults, text->item->place,
                   "this text asks for %.*s, but the key is %s; make the text and 'unit' agree",
                   (int)(other.end - other.start), text->passage.text->str + other.start,
                   key->text);
    }
}

/* The kind of number that the words at `at` ask for, such as "a time" for "how long", if the key is
 * not of that kind; else NULL. */
static const char *other_kind_asked(const Text *text, unsigned at) {
    const Passage *passage = &text->passage;
    const Key *key = text->key;
    const Word *next = &passage->words[at + 1];
    Value size;
    const bool is_nameless = key->right.value.units == NULL &&
                             strstr(quantity_kind(&key->right.value), "another") != NULL;
    if (passage_word_says(passage, at, "how") && passage_word_says(passage, at + 1, "long") &&
        is_nameless) {
        return "a time";
    }
    if (passage_word_says(passage, at, "many") && is_nameless &&
        unit_asked_at(passage, at, &size).end != 0 && !quantity_alike(&size, &key->unit.size)) {
        return quantity_kind(&size);
    }
    const bool is_plain = key->unit.text == NULL;
    if (is_plain && passage_word_says(passage, at, "what") &&
        (passage_word_says(passage, at + 1, "percentage") ||
         passage_word_says(passage, at + 1, "percent")) &&
        key->right.estimate < 1) {
        return "a percentage (unit: \"%\")";
    }
    const bool is_multiple =
        passage_word_says(passage, at, "many") &&
        units_find_multiplier(passage_text(passage, next), word_length(next), &size);
    return is_plain && is_multiple && key->right.estimate >= rational_estimate(&size.amount)
               ? "a multiple (such as unit: billion)"
               : NULL;
}

static void check_kind(const Text *text) {
    if (text->key->question->unit.text != NULL) {
        return;
    }
    for (unsigned at = 0; at + 1 < text->passage.word_count; at++) {
        const char *kind = other_kind_asked(text, at);
        if (kind != NULL && !faults_at(text->faults, text->item->place)) {
            faults_add(text->faults, text->item->place, "this text asks for %s, but the key is %s",
                       kind, text->key->text);
        }
    }
}

/* Finds "How many bytes, exactly?", but not "It has exactly 80 GB", which is about a given. */
static void check_exactness(const Text *text) {
    const Passage *passage = &text->passage;
    const ToleranceBand *right = &text->key->right;
    bool asks = false;
    for (unsigned at = 0; at < passage->word_count; at++) {
        const bool is_before_figure =
            passage_word_says(passage, at + 1, "some") ||
            (at + 1 < passage->word_count &&
             g_ascii_isdigit(*passage_text(passage, &passage->words[at + 1])));
        asks |= (passage_word_says(passage, at, "exactly") ||
                 passage_word_says(passage, at, "exact")) &&
                !is_before_figure;
    }
    if (asks && rational_compare(&right->low, &right->value.amount) != 0) {
        faults_add(text->faults, text->item->place,
                   "this text asks for an exact answer, but one that is only close would pass; add "
                   "'tolerance: 0', or word it another way");
    }
}

static bool shows_the_key(const Text *text, const char *filled) {
    const Key *key = text->key;
    const Step *source = key->evaluation->result;
    while (source->alias != NULL) {
        source = source->alias;
    }
    if (source->given != NULL) { /* a conversion */
        return false;
    }
    g_autofree char *value = solution_value(source);
    if (quantity_is_plain(&source->value)) { /* "4,096 tok" is sought as "4,096" */
        value[strcspn(value, " ")] = '\0';
    }
    if (g_ptr_array_find(text->shown, source, NULL) &&
        (strstr(filled, value) != NULL || strstr(filled, key->text) != NULL)) {
        return true;
    }
    for (unsigned i = 0; key->is_number && i < text->passage.number_count; i++) {
        const Number *number = &text->passage.numbers[i];
        if (number->has_unit && says_value(number, &source->value) &&
            !is_fixed_figure(text, number, true)) {
            return true;
        }
    }
    return false;
}

/* `owner` is the key's question, or its problem. */
static void check_text_of(const Question *owner, const Key *key, Faults *faults) {
    const Question *question = key->question;
    if (owner == NULL || owner->text == NULL) {
        return;
    }
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    g_autoptr(Evaluation) explored = key_explore(key);
    g_autofree char *filled = template_fill(owner->text, key->evaluation, shown, NULL);
    for (guint i = 0; i < key->givens->len; i++) {
        evaluation_name(explored, ((const Given *)key->givens->pdata[i])->name, NULL);
    }
    Text text = {key, yaml_get(owner->item, "text"), explored, shown, .faults = faults};
    g_autofree char *rest = without_braces(text.item->text);
    ExpressionError error;
    if (passage_read(&text.passage, rest, &(Syntax){.units = key->drill->formulary->units},
                     &error)) {
        check_varied_figures(&text);
        if (key->is_number && owner == question) {
            check_exactness(&text);
        }
        if (key->is_number && owner == question && !question->convert) {
            check_unit(&text);
            check_kind(&text);
        }
        if (!question->convert && !question->by_hand && shows_the_key(&text, filled)) {
            faults_add(faults, text.item->place, "this text shows the key, %s", key->text);
        }
    }
    passage_clear(&text.passage);
}

void lint_text(const Key *key, Faults *faults) {
    check_text_of(key->question, key, faults);
    check_text_of(key->question->problem, key, faults);
}
