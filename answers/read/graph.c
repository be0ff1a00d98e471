#include "answers/read/graph.h"

#include <string.h>

/* How many of the numbers before one are tried, two at a time, as its operands. */
enum { MOST_OPERANDS = 8 };

static bool has_value(const Candidate *candidate) {
    return candidate->number != NULL && !candidate->number->broken;
}

/* True for one positive number, written out. */
static bool is_figure(const Candidate *candidate) {
    return has_value(candidate) && candidate->number->written && candidate->number->value > 0;
}

/* Whether `typed` is `value` with its unit left off: 13.04 for 14e9 bytes. */
static bool is_in_some_unit(double typed, double value, double share) {
    static const double units[] = {1e3,  1e6,    1e9,    1e12,   1e15,  1e-3,
                                   1e-6, 0x1p10, 0x1p20, 0x1p30, 0x1p40};
    const bool may_be = figure_sieve()->cells[figure_cell(value / typed)] || value == 0;
    for (size_t i = 0; may_be && i < G_N_ELEMENTS(units); i++) {
        if (candidates_are_within(typed * units[i], value, share)) {
            return true;
        }
    }
    return false;
}

static bool numbers_are_same(const Number *a, const Number *b) {
    const double exact_below = 200; /* 99 is not 100, but 1,143 may be 1,140 */
    const double share = CLAMP(MAX(a->slack, b->slack), 0.006, 0.03);
    bool are_near = candidates_are_within(a->value, b->value, share);
    if (a->has_dimension != b->has_dimension) {
        const Number *plain = a->has_dimension ? b : a;
        const Number *measure = a->has_dimension ? a : b;
        are_near = are_near || candidates_are_within(a->typed, b->typed, share) ||
                   (!plain->has_unit && plain->slack > 0 &&
                    is_in_some_unit(plain->value, measure->value, share));
    } else if (are_near && a->has_dimension) {
        are_near = a->may_be_rate || b->may_be_rate || dimension_equal(a->dimension, b->dimension);
    }
    return are_near && !(a->is_whole && b->is_whole && fabs(a->typed - b->typed) == 1 &&
                         a->typed < exact_below);
}

bool graph_are_same(const Candidate *a, const Candidate *b) {
    if (a->number != NULL && b->number != NULL) {
        return a == b || (has_value(a) && has_value(b) && numbers_are_same(a->number, b->number));
    }
    const Number *number = a->number != NULL ? a->number : b->number;
    return number != NULL ? !number->broken && number->value == 0 : a->options == b->options;
}

static bool mixes_up_prefixes(double a, double b) {
    const double ratio = MAX(a, b) / MIN(a, b);
    double gap = 1;
    for (int power = 1; power <= 4; power++) {
        gap *= 1.024;
        if (candidates_are_near(ratio, gap)) {
            return true;
        }
    }
    return false;
}

/* How `later` comes from `earlier`, which has another value: it converts it, rounds it or says it
 * more coarsely. 0 if it does none of those. */
static Link form_of(const Graph *graph, const Candidate *earlier, const Candidate *later) {
    const Number *a = earlier->number;
    const Number *b = later->number;
    const bool are_far_apart = !candidates_are_within(a->value, b->value, 0.5) &&
                               !candidates_are_within(a->typed, b->typed, 0.5);
    if (are_far_apart) {
        return 0;
    }
    const bool are_alike = dimension_equal(a->dimension, b->dimension);
    const bool changes_unit =
        b->has_dimension &&
        (are_alike ? !candidates_are_near(a->value / a->typed, b->value / b->typed)
                   : !a->has_dimension);
    if (changes_unit && b->slack > 0 && a->value > 1000 && mixes_up_prefixes(a->value, b->value)) {
        return LINK_CONVERTS;
    }
    if (changes_unit && are_alike) {
        const double slack = b->slack > 0 ? b->slack : 0.5 / MAX(b->typed, 1);
        const bool is_beside = earlier->clause->sentence == later->clause->sentence;
        return is_beside && candidates_are_within(a->value, b->value, slack) ? LINK_COARSER : 0;
    }
    /* "30.77, which is about 30" */
    const bool is_rough = later->source == earlier && !graph->context->is_whole && a->written &&
                          !a->is_whole && b->is_whole &&
                          candidates_are_within(a->typed, b->typed, 0.1);
    if (is_rough) {
        return LINK_COARSER;
    }
    const bool rounds =
        !a->is_whole && b->is_whole && a->typed > 1 && fabs(a->typed - b->typed) < 1;
    const bool may_round = (are_alike || !a->has_dimension || !b->has_dimension) &&
                           !earlier->is_given && !later->is_computed;
    return rounds && may_round ? LINK_ROUNDS : 0;
}

static void link_pair(const Graph *graph, Candidate *earlier, Candidate *later) {
    if (earlier->has_result && earlier->is_arithmetic) {
        return;
    }
    if (graph_are_same(earlier, later)) {
        later->links |= LINK_REPEATS | (candidate_is_na(earlier) ? LINK_MEANS_NA : 0);
        earlier->links |= candidate_is_live(later) ? LINK_REPEATED : 0;
        earlier->links |= candidate_is_na(later) ? LINK_MEANS_NA : 0;
        return;
    }
    const bool may_be_form =
        has_value(earlier) && earlier->number->value > 0 && is_figure(later) && !later->is_operand;
    const Link form = may_be_form ? form_of(graph, earlier, later) : 0;
    if (form == 0) {
        return;
    }
    later->links |= form;
    later->origin = earlier;
    earlier->has_result &= form != LINK_COARSER;
    later->is_given &= form != LINK_ROUNDS;
    earlier->links |= form == LINK_CONVERTS ? LINK_CONVERTED : 0;
    earlier->links |= form == LINK_ROUNDS ? LINK_ROUNDED : 0;
}

/* What the arithmetic at `sum` comes to in the end. */
static Candidate *result_of(const Graph *graph, Candidate *sum) {
    Candidate *last = sum;
    for (Candidate *next = sum + 1; next < graph_near_end(graph, sum); last = next++) {
        const bool is_next_operand = next->is_operand && last->is_operand &&
                                     next->clause->sentence == last->clause->sentence;
        if (next->source != last && !is_next_operand) {
            break;
        }
    }
    return last;
}

static bool is_term(const Number *number, double term) {
    return candidates_are_near(term, number->typed) || candidates_are_near(term, number->value) ||
           (number->slack > 0 && number->slack < 0.005 && term != floor(term) &&
            is_in_some_unit(term, number->value, 0.006));
}

/* Links to `sum` the earlier numbers that are one of its terms. */
static void link_term(const Graph *graph, Candidate *sum, double term) {
    Candidate *result = result_of(graph, sum);
    const bool is_asked = result->suits >= (graph->has_asked_unit ? SUITS_UNIT : SUITS_BARE);
    if ((result->clause->within & (ROLE(OPEN) | ROLE(REMARKS))) != 0) {
        return;
    }
    for (Candidate *earlier = graph_near_first(graph, sum); earlier < sum; earlier++) {
        if (has_value(earlier) && candidate_is_live(earlier) && is_term(earlier->number, term)) {
            earlier->links |= LINK_USED;
            result->links |=
                (earlier->lead & ROLE(EQUALS)) != 0 && !earlier->is_given ? LINK_CARRIES_ON : 0;
            earlier->links |=
                is_asked && !graph_are_same(earlier, result) ? LINK_USED_FOR_ASKED : 0;
        }
    }
}

static void link_uses(const Graph *graph) {
    const Passage *passage = graph->passage;
    const Term *term = passage->terms;
    for (Candidate *sum = graph->first; sum < graph->end; sum++) {
        for (; term < passage->terms + passage->term_count &&
               &passage->numbers[term->number] == sum->number;
             term++) {
            if (sum->is_arithmetic && has_value(sum)) {
                link_term(graph, sum, term->typed);
            }
        }
    }
}

/* Whether + - * or / makes `result` of the two. */
static bool make(double a, double b, double result) {
    const double share = 0.004;
    return candidates_are_within(a + b, result, share) ||
           candidates_are_within(fabs(a - b), result, share) ||
           candidates_are_within(a * b, result, share) ||
           candidates_are_within(a, result * b, share) ||
           candidates_are_within(b, result * a, share);
}

/* Links a number that has no sum before it to the earlier two that make it. */
static void link_unshown_sum(const Graph *graph, Candidate *result) {
    Candidate *operands[MOST_OPERANDS];
    size_t count = 0;
    const Number *made = result->number;
    for (Candidate *next = result;
         next > graph_near_first(graph, result) && count < MOST_OPERANDS;) {
        if (!is_figure(--next) || graph_are_same(next, result)) {
            continue;
        }
        for (size_t i = 0; i < count; i++) {
            const Number *a = operands[i]->number;
            if (make(a->typed, next->number->typed, made->typed) ||
                make(a->value, next->number->value, made->value)) {
                const bool is_total =
                    made->has_dimension &&
                    candidates_are_within(a->value + next->number->value, made->value, 0.002);
                result->links |= LINK_DERIVES | (is_total ? LINK_SUMS : 0);
                next->links |= LINK_FEEDS;
                operands[i]->links |= LINK_FEEDS;
            }
        }
        operands[count++] = next;
    }
}

static bool may_be_part(const Candidate *part, const Candidate *total) {
    return is_figure(part) && !part->has_result && !part->is_given &&
           dimension_equal(part->number->dimension, total->number->dimension) &&
           part->number->value < 0.99 * total->number->value;
}

/* Links a total to its parts, if they are the nearest smaller numbers of its kind. They stand
 * before it if `step` is -1, and after it if that is 1. */
static void link_total(const Graph *graph, Candidate *total, ptrdiff_t step) {
    const ptrdiff_t room = step < 0 ? total - graph_near_first(graph, total)
                                    : graph_near_end(graph, total) - total - 1;
    const double aim = total->number->value;
    double sum = 0;
    ptrdiff_t far = 0;
    while (far < room && sum < aim * 0.998) {
        const Candidate *part = total + step * ++far;
        sum += may_be_part(part, total) ? part->number->value : 0;
    }
    for (; far > 0 && candidates_are_within(sum, aim, 0.002); far--) {
        total->links |= LINK_SUMS;
        total[step * far].links |= may_be_part(total + step * far, total) ? LINK_SUMMED : 0;
    }
}

/* Whether `ratio` is 2, a half, or what a plain number near by makes it: 1.2 or 0.8 for "20%". */
static bool is_stated_factor(const Graph *graph, const Candidate *later, double ratio) {
    bool found = candidates_are_near(ratio, 2) || candidates_are_near(ratio, 0.5);
    for (const Candidate *other = graph_near_first(graph, later);
         !found && other < graph_near_end(graph, later); other++) {
        if (is_figure(other) && !other->number->has_dimension && other != later) {
            const double factor = other->number->value;
            found = candidates_are_near(ratio, factor) || candidates_are_near(1 / ratio, factor) ||
                    (factor < 1 && candidates_are_near(fabs(ratio - 1), factor));
        }
    }
    return found;
}

/* Links a main number to the main one before it, if it is a multiple of that. */
static void link_scaled(const Graph *graph, Candidate *earlier, Candidate *later) {
    if (is_figure(earlier) && is_figure(later) && !graph_are_same(earlier, later) &&
        dimension_equal(earlier->number->dimension, later->number->dimension) &&
        is_stated_factor(graph, later, later->number->value / earlier->number->value)) {
        earlier->links |= LINK_SCALED;
        later->links |= LINK_SCALES;
    }
}

static void follow_main_line(Graph *graph) {
    Candidate *last_main = NULL;
    for (Candidate *candidate = graph->first; candidate < graph->end; candidate++) {
        if ((candidate->links & LINK_COARSER) != 0) {
            continue;
        }
        graph->last_fit = graph_is_fit(candidate) ? candidate : graph->last_fit;
        if (!graph_is_main(graph, candidate)) {
            continue;
        }
        if (last_main == NULL) {
            graph->first_main = candidate;
        } else {
            link_scaled(graph, last_main, candidate);
        }
        last_main = candidate;
        const bool is_result = candidate->is_computed ||
                               ((candidate->lead & ROLE(EQUALS)) != 0 && !candidate->is_arithmetic);
        graph->last_result = is_result ? candidate : graph->last_result;
        graph->last_concluded = candidate->is_concluded ? candidate : graph->last_concluded;
    }
    graph->last_main = last_main;
}

static void find_corrections(Graph *graph) {
    const Passage *passage = graph->passage;
    for (const Clause *clause = passage->clauses; clause < passage->clauses + passage->clause_count;
         clause++) {
        if ((clause->holds & ROLE(CORRECTS)) != 0) {
            graph->first_correction =
                graph->last_correction == NULL ? clause : graph->first_correction;
            graph->last_correction = clause;
        }
    }
}

void graph_link(Graph *graph) {
    for (const Candidate *candidate = graph->first; candidate < graph->end; candidate++) {
        graph->live_count += candidate_is_live(candidate);
        graph->has_asked_unit |= graph_is_fit(candidate) && candidate->suits == SUITS_UNIT &&
                                 candidate->number != NULL && !candidate->is_given;
    }
    if (graph->live_count < 2) {
        return;
    }
    for (Candidate *later = graph->first; later < graph->end; later++) {
        for (Candidate *earlier = graph_near_first(graph, later); earlier < later; earlier++) {
            link_pair(graph, earlier, later);
        }
        const bool shows_no_sum = !later->is_computed && !later->is_given && !later->is_operand;
        if (shows_no_sum && is_figure(later) && later->number->slack > 0) {
            const bool parts_follow =
                later->is_headline ||
                passage_word_is(graph->passage, later->end, ROLE(COLON) | ROLE(OPEN));
            link_total(graph, later, -1);
            if (parts_follow) {
                link_total(graph, later, 1);
            }
            link_unshown_sum(graph, later);
        }
    }
    graph->has_bold = strstr(graph->passage->written, "**") != NULL;
    link_uses(graph);
    follow_main_line(graph);
    find_corrections(graph);
}
