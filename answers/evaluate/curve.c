#include "answers/evaluate/curve.h"

#include "answers/base/lent.h"
#include "answers/evaluate/replay.h"
#include "answers/evaluate/solution.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LOGARITHMIC_FROM = 30, HALVINGS = 24 };

static const Value *figure_of(const Given *given) {
    return &expression_root(given->expression)->value;
}

static bool is_figure(const Given *given) {
    return given->expression != NULL && expression_is_constant(given->expression) &&
           figure_of(given)->kind == VALUE_NUMBER;
}

bool curve_read_range(Formulary *formulary, const char *text, Place place, Sweep *sweep,
                      Faults *faults) {
    const char *dots = strstr(text, "..");
    if (dots == NULL) {
        return faults_add(faults, place, "expected a range here, such as batch=1..1024");
    }
    const uint32_t split = (uint32_t)(dots - text);
    Given *from = given_parse(formulary, text, (Span){0, split}, place, faults);
    if (from == NULL) {
        return false;
    }
    givens_adopt(formulary, from);
    const Place end = fault_within(place, (Span){split + 2, (uint32_t)strlen(text)});
    Given *to = given_new(formulary, from->name, from->name_place, dots + 2, end, faults);
    givens_adopt(formulary, to);
    if (!is_figure(from) || !is_figure(to) || !quantity_alike(figure_of(from), figure_of(to)) ||
        rational_compare(&figure_of(from)->amount, &figure_of(to)->amount) >= 0) {
        return faults_add(faults, place,
                          "a range runs from a number up to a larger one of its kind, such as "
                          "batch=1..1024 or memory=8GB..80GB");
    }
    sweep->from = from;
    sweep->to = to;
    return true;
}

Sweep *curve_load_sweep(Formulary *formulary, const YamlItem *item, Faults *faults) {
    static const char *const keys[] = {"ask", "over", NULL};
    if (yaml_expect(item, YAML_MAP, faults) == NULL) {
        return NULL;
    }
    yaml_check_keys(item, keys, faults);
    const YamlItem *ask = yaml_get(item, "ask");
    const YamlItem *over = yaml_get(item, "over");
    if (ask == NULL || yaml_text(over, faults) == NULL) {
        faults_add(faults, item->place, "a curve needs 'ask', and a range under 'over'");
        return NULL;
    }
    Sweep *sweep = g_new0(Sweep, 1);
    sweep->asked = definition_new(NULL, item->place);
    definition_add_case(formulary, sweep->asked, NULL, formulas_expression(formulary, ask, faults),
                        faults);
    if (!curve_read_range(formulary, over->text, over->place, sweep, faults) ||
        sweep->asked->broken) {
        g_clear_pointer(&sweep, curve_free_sweep);
    }
    return sweep;
}

void curve_free_sweep(Sweep *sweep) {
    definition_free(sweep->asked);
    g_free(sweep);
}

typedef struct {
    Curve *curve;
    const Formulary *formulary;
    const GPtrArray *givens;
    const Sweep *sweep;
    bool is_whole; /* x is a count */
    Faults *faults;
} Tracer;

/* The working at one point. */
typedef struct {
    Point point;
    Given *given;
    Evaluation *evaluation;
} Sample;

static void clear_sample(Sample *sample) {
    g_clear_pointer(&sample->evaluation, evaluation_free);
    g_clear_pointer(&sample->given, given_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sample, clear_sample)

static Value x_at(const Tracer *tracer, double position) {
    Value x = *figure_of(position > 0 ? tracer->sweep->to : tracer->sweep->from);
    if (position <= 0 || position >= 1) {
        return x;
    }
    const double from = rational_estimate(&figure_of(tracer->sweep->from)->amount);
    const double to = rational_estimate(&x.amount);
    x.amount = rational_of_double(tracer->curve->is_logarithmic ? from * pow(to / from, position)
                                                                : from + (to - from) * position);
    x.prefix = 0;
    if (tracer->is_whole) {
        x.amount = rational_nearest(&x.amount);
        return x;
    }
    const Unit unit = display_unit(&x, &tracer->curve->x_unit);
    return display_rounded(&x, &unit);
}

static bool take_sample(const Tracer *tracer, double position, Sample *sample) {
    clear_sample(sample);
    sample->point = (Point){.position = position, .x = x_at(tracer, position)};
    sample->given = given_copy(tracer->sweep->to, &sample->point.x);
    g_autoptr(GPtrArray) givens = g_ptr_array_copy(lent(tracer->givens), NULL, NULL);
    givens_put(givens, sample->given);
    sample->evaluation = evaluation_new(tracer->formulary, givens, tracer->sweep->asked->place);
    if (!evaluation_solve(sample->evaluation, tracer->sweep->asked, tracer->faults)) {
        return false;
    }
    sample->point.y = sample->evaluation->result->value;
    return true;
}

/* Two figures that a formula compares, takes the larger or smaller of, or adds. */
typedef struct {
    const Step *step;
    const Expression *expression;
    const Node *node;
} Contest;

static const Node *side_of(const Contest *contest, bool is_left) {
    return &contest->expression->tree.nodes[is_left ? contest->node->left : contest->node->right];
}

/* 1 if the left side leads in this evaluation, -1 if the right does, and 0 if they do not meet. */
static int leader_in(const Evaluation *evaluation, const Contest *contest) {
    for (guint i = 0; i < evaluation->steps->len; i++) {
        const Step *step = evaluation->steps->pdata[i];
        Value left;
        Value right;
        if (step->name == contest->step->name && step->caption == contest->step->caption &&
            replay_part(step, contest->expression, side_of(contest, true), &left) &&
            replay_part(step, contest->expression, side_of(contest, false), &right) &&
            left.kind == VALUE_NUMBER && right.kind == VALUE_NUMBER) {
            const int order = rational_compare(&left.amount, &right.amount);
            const Operator op = contest->node->op;
            return order > 0 || (order == 0 && (op == OP_LESS || op == OP_AT_LEAST)) ? 1 : -1;
        }
    }
    return 0;
}

static bool is_bare_count(const Node *node) {
    return node->bare && rational_is_whole(&node->value.amount);
}

/* A built-in case such as "batch > 1" only keeps a solution short, and "n + 1" has no knee. */
static bool can_bend(const Contest *contest) {
    const Operator op = contest->node->op;
    const bool has_bare_side =
        is_bare_count(side_of(contest, true)) || is_bare_count(side_of(contest, false));
    if (op >= OP_LESS && op <= OP_AT_LEAST) {
        return !has_bare_side || !contest->step->definition->built_in;
    }
    return contest->step->slot >= 0 &&
           (op == OP_MIN || op == OP_MAX || (op == OP_ADD && !has_bare_side));
}

/* A side that takes the larger or smaller of two figures goes by the one that it takes. */
static char *side_words(const Evaluation *evaluation, Contest contest, bool is_left) {
    const Node *side = contest.node = side_of(&contest, is_left);
    if (side->kind == NODE_OPERATOR && (side->op == OP_MIN || side->op == OP_MAX)) {
        return side_words(evaluation, contest,
                          (leader_in(evaluation, &contest) > 0) == (side->op == OP_MAX));
    }
    if (side->kind == NODE_NAME) {
        const Step *named = solution_shown_step(step_use(contest.step, side)->step);
        return formulas_words(evaluation->formulary, named->name);
    }
    const Syntax syntax = formulas_syntax(evaluation->formulary);
    g_autofree char *text =
        g_strndup(contest.expression->text + side->span.start, side->span.end - side->span.start);
    g_autoptr(Expression) part = expression_new(text, (Place){0}, &syntax, NULL);
    return part != NULL ? solution_formula(evaluation->formulary, part) : g_steal_pointer(&text);
}

static int by_x(const void *one, const void *other) {
    return rational_compare(&((const Bend *)one)->point.x.amount,
                            &((const Bend *)other)->point.x.amount);
}

/* Puts a bend in its place, unless one is there already. */
static void add_bend(Curve *curve, const Point *point, const char *winner, const char *loser) {
    Bend bend = {*point, NULL};
    if (curve->bend_count < CURVE_MOST_BENDS &&
        bsearch(&bend, curve->bends, curve->bend_count, sizeof bend, by_x) == NULL) {
        bend.cause = g_strdup_printf("%s overtakes %s", winner, loser);
        curve->bends[curve->bend_count++] = bend;
        qsort(curve->bends, curve->bend_count, sizeof bend, by_x);
    }
}

/* If the contest, which is from `low`, has another leader at `high`, finds where that changes. */
static void look_for_bend(const Tracer *tracer, const Contest *contest, const Sample *low,
                          const Sample *high) {
    const int first = leader_in(low->evaluation, contest);
    if (first * leader_in(high->evaluation, contest) >= 0) {
        return;
    }
    g_auto(Sample) middle = {0};
    double before = low->point.position;
    Point past = high->point;
    for (int i = 0; i < HALVINGS && take_sample(tracer, (before + past.position) / 2, &middle);
         i++) {
        if (leader_in(middle.evaluation, contest) == first) {
            before = middle.point.position;
        } else {
            past = middle.point;
        }
    }
    g_autofree char *winner = side_words(low->evaluation, *contest, first < 0);
    g_autofree char *loser = side_words(low->evaluation, *contest, first > 0);
    add_bend(tracer->curve, &past, winner, loser);
}

static void look_in_formula(const Tracer *tracer, Contest contest, const Sample *low,
                            const Sample *high) {
    for (uint16_t i = 0; contest.expression != NULL && i < contest.expression->tree.count; i++) {
        contest.node = &contest.expression->tree.nodes[i];
        if (contest.node->kind == NODE_OPERATOR && can_bend(&contest)) {
            look_for_bend(tracer, &contest, low, high);
        }
    }
}

static void look_between(const Tracer *tracer, const Sample *low, const Sample *high) {
    for (guint i = 0; i < low->evaluation->steps->len; i++) {
        const Step *step = low->evaluation->steps->pdata[i];
        if (!step->shown || step->chosen == NULL) {
            continue;
        }
        for (const Case *one = &g_array_index(step->definition->cases, Case, 0);
             one <= step->chosen; one++) {
            look_in_formula(tracer, (Contest){step, one->when, NULL}, low, high);
        }
        look_in_formula(tracer, (Contest){step, step->chosen->is, NULL}, low, high);
    }
}

static void name_the_result(Curve *curve, const Evaluation *evaluation) {
    const Step *result = evaluation->result;
    const Step *named = result->alias;
    curve->y_words = named != NULL ? solution_words(evaluation, named)
                                   : solution_formula(evaluation->formulary, result->chosen->is);
    curve->y_unit = step_unit(result) != NULL ? *step_unit(result) : (Unit){0};
}

/* Whether x must be whole: by its name's range or, if that has none, because both its ends are
 * whole and far apart. */
static bool counts_things(const Definition *definition, const Value *from, const Value *to) {
    if (definition != NULL && definition->range != RANGE_ANY) {
        return definition->range == RANGE_WHOLE || definition->range == RANGE_COUNT;
    }
    return quantity_is_plain(from) && rational_is_whole(&from->amount) &&
           rational_is_whole(&to->amount) &&
           rational_estimate(&to->amount) - rational_estimate(&from->amount) >= CURVE_POINTS;
}

bool curve_is_wide(const Value *from, const Value *to) {
    return rational_sign(&from->amount) > 0 &&
           rational_estimate(&to->amount) >= LOGARITHMIC_FROM * rational_estimate(&from->amount);
}

Curve *curve_new(const Formulary *formulary, const GPtrArray *givens, const Sweep *sweep,
                 Faults *faults) {
    if (sweep == NULL) {
        return NULL;
    }
    const Definition *definition = formulas_find(formulary, sweep->to->name);
    const Value *from = figure_of(sweep->from);
    const Value *to = figure_of(sweep->to);
    g_autoptr(Curve) curve = g_new0(Curve, 1);
    curve->x_words = formulas_words(formulary, sweep->to->name);
    curve->x_unit =
        sweep->to->unit.text == NULL && definition != NULL ? definition->unit : sweep->to->unit;
    curve->is_logarithmic = curve_is_wide(from, to);
    const Tracer tracer = {curve, formulary, givens, sweep, counts_things(definition, from, to),
                           faults};
    g_auto(Sample) even = {0};
    g_auto(Sample) odd = {0};
    for (int i = 0; i < CURVE_POINTS; i++) {
        Sample *sample = i % 2 == 0 ? &even : &odd;
        if (!take_sample(&tracer, (double)i / (CURVE_POINTS - 1), sample)) {
            return NULL;
        }
        curve->points[i] = sample->point;
        if (i == 0) {
            name_the_result(curve, sample->evaluation);
        } else {
            look_between(&tracer, sample == &even ? &odd : &even, sample);
        }
    }
    return g_steal_pointer(&curve);
}

void curve_free(Curve *curve) {
    for (unsigned i = 0; i < curve->bend_count; i++) {
        g_free(curve->bends[i].cause);
    }
    g_free(curve->x_words);
    g_free(curve->y_words);
    g_free(curve);
}
