#include "answers/mark/working.h"

#include "answers/evaluate/replay.h"
#include "answers/passage/clauses.h"

#include <math.h>

static const double rounded_within = 0.02;

static bool is_near(double a, double b) {
    return fabs(a - b) <= rounded_within * fabs(b);
}

static bool is_power(double number, double base) {
    const double exponent = round(log(number) / log(base));
    return fabs(number / pow(base, exponent) - 1) < 0.001;
}

/* 8, 1000, 1024, 1.074, and the 9 of 10^9. */
static bool converts_units(const Passage *passage, const Term *term) {
    const char *text = passage->text->str;
    const uint32_t at = term->span.start;
    const bool is_exponent = (at > 0 && text[at - 1] == '^') || (at > 1 && text[at - 2] == '^') ||
                             !g_ascii_isdigit(text[at]);
    const bool is_base = text[term->span.end] == '^' || (guchar)text[term->span.end] >= 0x80;
    const bool is_family_ratio =
        term->typed > 0.9 && term->typed < 1.1 && is_power(term->typed, 1.024);
    return is_exponent || is_base || is_family_ratio || term->typed == 8 ||
           is_power(term->typed, 1000) || is_power(term->typed, 1024);
}

static bool is_value(const Number *number, double typed, const Value *value) {
    if (value->kind != VALUE_NUMBER) {
        return false;
    }
    if (number->written && !dimension_is_none(number->dimension)) {
        return dimension_equal(number->dimension, value->dimension) &&
               is_near(number->value, rational_estimate(&value->amount));
    }
    return figure_is_in_some_unit(typed, value, rounded_within);
}

static bool is_in_step(const Number *number, double typed, const Step *step) {
    const Tree *formula = step->chosen != NULL ? &step->chosen->is->tree : NULL;
    for (uint16_t i = 0; formula != NULL && i < formula->count; i++) {
        Value part;
        if (formula->nodes[i].kind != NODE_NAME &&
            replay_part(step, step->chosen->is, &formula->nodes[i], &part) &&
            is_value(number, typed, &part)) {
            return true;
        }
    }
    return is_value(number, typed, &step->value);
}

/* A figure that only decides fit may be mentioned, but has no place in a sum. */
static bool is_in_steps(const Number *number, double typed, const Evaluation *evaluation) {
    for (guint i = 0; i < evaluation->steps->len; i++) {
        const Step *step = evaluation->steps->pdata[i];
        if ((step->slot >= 0 || number->written) && is_in_step(number, typed, step)) {
            return true;
        }
    }
    return false;
}

/* A partial result, such as the 256 of "32 * 8 = 256, 256 * 128 = ...". */
static bool follows_from_sum(const Passage *passage, const Number *number) {
    const bool is_last = number + 1 == passage->numbers + passage->number_count;
    const Number *sum = number > passage->numbers ? number - 1 : NULL;
    return !is_last && sum != NULL && (!sum->written || follows_from_sum(passage, sum)) &&
           (is_near(number->typed, sum->value) || is_near(number->value, sum->value));
}

static bool was_reached_before(const Passage *passage, const Term *term) {
    for (const Term *earlier = passage->terms; earlier < term; earlier++) {
        if (is_near(term->typed, earlier->typed) && !passage->numbers[term->number].written) {
            return true;
        }
    }
    return false;
}

Span working_first_departure(const Passage *passage, const Evaluation *evaluation) {
    bool has_sum = false;
    for (unsigned i = 0; i < passage->number_count; i++) {
        has_sum |= !passage->numbers[i].written;
    }
    for (const Term *term = passage->terms; has_sum && term < passage->terms + passage->term_count;
         term++) {
        const Number *number = &passage->numbers[term->number];
        const bool is_aside =
            (clause_of(passage, number->first)->within & (ROLE(OPEN) | ROLE(REMARKS))) != 0;
        const bool is_sound = number->written ? is_in_steps(number, number->typed, evaluation) ||
                                                    follows_from_sum(passage, number)
                                              : is_in_steps(number, term->typed, evaluation) ||
                                                    converts_units(passage, term) ||
                                                    was_reached_before(passage, term);
        if (!is_sound && !is_aside && !number->broken) {
            return number->written ? number->span : term->span;
        }
    }
    return (Span){0, 0};
}

bool working_shows(const Passage *passage, const Value *value) {
    for (unsigned i = 0; i + 1 < passage->term_count; i++) {
        if (figure_is_in_some_unit(passage->terms[i].typed, value, rounded_within / 4)) {
            return true;
        }
    }
    return false;
}

static bool is_figure(double number, double figure, double answer) {
    return number != answer && fabs(number - figure) <= rounded_within / 4 * fabs(figure);
}

bool working_has(const Passage *passage, double figure, double answer) {
    for (const Term *term = passage->terms; term < passage->terms + passage->term_count; term++) {
        const Number *number = &passage->numbers[term->number];
        if (is_figure(term->typed, figure, answer) ||
            (!number->broken && is_figure(number->value, figure, answer))) {
            return true;
        }
    }
    return false;
}
