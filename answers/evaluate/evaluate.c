#include "answers/evaluate/evaluate.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "answers/evaluate/failures.h"
#include "answers/formula/calls.h"

#include <string.h>

enum { USUAL_USES = 16, USUAL_STEPS = 31 }; /* room that saves growing */

/* One expression being computed for one step. */
typedef struct {
    Resolver resolver; /* first, so that the callback can find the rest */
    Evaluation *evaluation;
    Step *step;
    const Expression *expression;
    bool decides;
    Faults *faults;
} Frame;

static Step *find_step(Evaluation *evaluation, Scope *scope, const char *name, Place place,
                       Faults *faults);
static bool compute(Frame *frame, Value *value);

static uint64_t mix(uint64_t hash, uint64_t more) {
    hash = (hash ^ more) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ (hash >> 31);
}

static void push_use(Evaluation *evaluation, Step *user, Use use) {
    if (evaluation->use_count == evaluation->use_room) {
        evaluation->use_room *= 2;
        evaluation->uses = g_renew(Use, evaluation->uses, evaluation->use_room);
    }
    evaluation->uses[evaluation->use_count++] = use;
    user->use_count++;
}

/* Takes the uses of the innermost unfinished step off the list. They last until the next push. */
static const Use *pop_uses(Evaluation *evaluation, const Step *step) {
    evaluation->use_count -= step->use_count;
    return &evaluation->uses[evaluation->use_count];
}

static void drop_uses(Evaluation *evaluation, Step *step) {
    pop_uses(evaluation, step);
    step->use_count = 0;
}

/* An argument is computed where the call stands, so that `batch=batch * 2` means what it says. */
static Given *compute_argument(Frame frame, const Given *argument) {
    if (expression_is_constant(argument->expression)) {
        return given_copy(argument, NULL);
    }
    Value value;
    Step holder = {.scope = frame.step->scope};
    frame.step = &holder;
    frame.expression = argument->expression;
    const bool ok = compute(&frame, &value);
    drop_uses(frame.evaluation, &holder);
    return ok ? given_copy(argument, &value) : NULL;
}

/* NULL on failure, or if the call had a fault when it was parsed. */
static Scope *open_scope(const Frame *frame, const Arguments *arguments) {
    Evaluation *evaluation = frame->evaluation;
    const Scope *parent = frame->step->scope;
    if (arguments == NULL) {
        return NULL;
    }
    for (guint i = 0; i < evaluation->scopes->len; i++) {
        Scope *scope = evaluation->scopes->pdata[i];
        if (scope->parent == parent && strcmp(scope->caption, arguments->caption) == 0) {
            return scope;
        }
    }
    if (evaluation->scopes->len > EVALUATE_MOST_STEPS) {
        faults_add(frame->faults, frame->expression->place, "this takes more than %d steps",
                   EVALUATE_MOST_STEPS);
        return NULL;
    }
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func((GDestroyNotify)given_free);
    for (guint i = 0; i < arguments->givens->len; i++) {
        Given *value = compute_argument(*frame, arguments->givens->pdata[i]);
        if (value == NULL) {
            return NULL;
        }
        g_ptr_array_add(values, value);
    }
    Scope *scope = scope_new(evaluation->formulary, parent->givens, g_steal_pointer(&values));
    scope->parent = parent;
    scope->shows_all_digits = parent->shows_all_digits;
    scope->caption = arguments->caption;
    g_ptr_array_add(evaluation->scopes, scope);
    return scope;
}

static void touch(Evaluation *evaluation, const Binding *binding) {
    g_ptr_array_add(evaluation->touched,
                    lent(binding->via != NULL ? binding->via : binding->given));
}

static bool find_name(Resolver *resolver, const Node *node, Value *value) {
    const Frame *frame = (const Frame *)resolver;
    Step *user = frame->step;
    if (node->kind == NODE_GIVEN) {
        const Binding binding = scope_find(user->scope, node->name);
        *value = quantity_boolean(binding.given != NULL ||
                                  (node->derives && scope_has(user->scope, node)));
        if (binding.given != NULL) {
            touch(frame->evaluation, &binding);
        }
        return true;
    }
    Scope *scope = node_is_call(node) ? open_scope(frame, node->arguments) : user->scope;
    const Place place = frame->expression->place;
    const Use use = {node,
                     scope != NULL
                         ? find_step(frame->evaluation, scope, node->name, place, frame->faults)
                         : NULL,
                     frame->decides};
    if (use.step == NULL) {
        return false;
    }
    push_use(frame->evaluation, user, use);
    user->identity = use.decides ? user->identity : mix(user->identity, use.step->identity);
    user->is_symbolic |= use.step->is_symbolic && !use.decides;
    *value = use.step->value;
    return true;
}

static bool compute(Frame *frame, Value *value) {
    Evaluation *evaluation = frame->evaluation;
    const Expression *expression = frame->expression;
    if (evaluation->depth == FORMULAS_DEEPEST) {
        return faults_add(frame->faults, expression->place,
                          "formulas lean on one another more than %d deep", FORMULAS_DEEPEST);
    }
    if (expression_root(expression)->kind == NODE_CONSTANT) {
        *value = expression_root(expression)->value;
        return true;
    }
    frame->resolver = (Resolver){.find = find_name, .watch_edges = evaluation->result == NULL};
    ExpressionError error;
    evaluation->depth++;
    const bool ok = expression_compute(&expression->tree, &frame->resolver, value, &error);
    evaluation->depth--;
    evaluation->near_edge |= frame->resolver.near_edge;
    if (!ok && error.message[0] != '\0') {
        failures_add_error(evaluation, frame->step, expression, &error, frame->faults);
    }
    return ok;
}

static bool choose_case(Frame *frame) {
    Step *step = frame->step;
    const GArray *cases = step->definition->cases;
    frame->decides = true;
    for (guint i = 0; i < cases->len; i++) {
        const Case *one = &g_array_index(cases, Case, i);
        Value holds;
        frame->expression = one->when;
        if (one->when != NULL && !compute(frame, &holds)) {
            return false;
        }
        if (one->when != NULL && holds.kind != VALUE_BOOLEAN && holds.kind != VALUE_NA) {
            return faults_add(frame->faults, one->when->place,
                              "'when' must be yes or no, but this is %s", quantity_kind(&holds));
        }
        if ((one->when == NULL || quantity_is_true(&holds)) &&
            !(frame->evaluation->exploring && case_stops_early(step->definition, one))) {
            step->chosen = one;
            return true;
        }
    }
    return faults_add(frame->faults, step->definition->place,
                      "no case holds here; end the list with one that has no 'when'");
}

static bool follow_formula(Frame *frame) {
    Step *step = frame->step;
    if (step->definition->broken || !choose_case(frame)) {
        return false;
    }
    frame->decides = false;
    frame->expression = step->chosen->is;
    step->identity = mix((uintptr_t)step->name, frame->expression->hash);
    return compute(frame, &step->value);
}

static bool derive(Frame *frame) {
    Step *step = frame->step;
    if (!follow_formula(frame)) {
        drop_uses(frame->evaluation, step);
        return false;
    }
    step->uses = pool_copy(frame->evaluation->pool, pop_uses(frame->evaluation, step),
                           step->use_count * sizeof(Use));
    const Use *whole = step_use(step, expression_root(step->chosen->is));
    step->alias = whole != NULL ? whole->step : NULL;
    if (step->alias == NULL) {
        step->value.prefix = 0;
    }
    return given_check_unit(step->definition, &step->value, step->chosen->is->place, frame->faults);
}

static bool take_given(Frame *frame, const Binding *binding) {
    Step *step = frame->step;
    step->given = binding->given;
    step->via = binding->via;
    step->assumed = binding->assumed;
    step->is_symbolic = binding->given->is_symbol;
    touch(frame->evaluation, binding);
    frame->expression = step->given->expression;
    const bool near_edge = frame->evaluation->near_edge;
    const bool ok =
        frame->expression != NULL && compute(frame, &step->value) &&
        given_check(step->definition, &step->value, frame->expression->place, frame->faults);
    /* The student sees a given's value and not its formula, so an edge in that cannot matter. */
    frame->evaluation->near_edge = near_edge;
    drop_uses(frame->evaluation, step);
    step->identity = mix((uintptr_t)step->name, quantity_hash(&step->value));
    return ok;
}

/* A step's value comes from a given, else from its default, else from its formula. */
static bool find_value(Frame *frame) {
    const Step *step = frame->step;
    const Definition *definition = step->definition;
    const Binding binding = scope_find(step->scope, step->name);
    if (binding.given != NULL && !binding.given->unknown) {
        return take_given(frame, &binding);
    }
    if (binding.given != NULL || definition == NULL) {
        return failures_add_missing(frame->evaluation, step, frame->faults);
    }
    if (definition->default_given != NULL) {
        return take_given(frame, &(Binding){definition->default_given, NULL, true});
    }
    return definition->cases->len > 0
               ? derive(frame)
               : failures_add_missing(frame->evaluation, step, frame->faults);
}

/* A name knows what it counts better than the arithmetic does. */
static void settle_counted(Step *step) {
    const Definition *definition = step->definition;
    Counted *counted = &step->value.counted;
    if (definition != NULL && definition->per_token) {
        *counted = (Counted){NOUN_TOKEN, -1};
    } else if (definition != NULL && definition->unit.text != NULL) {
        *counted = definition->unit.size.counted;
    } else if (step->given != NULL && counted->power == 0 && given_counts_tokens(step->name)) {
        *counted = (Counted){
            NOUN_TOKEN,
            strstr(step->name, "per_token") != NULL || step->value.dimension.seconds > 0 ? -1 : 1};
    }
}

static Step *open_step(Evaluation *evaluation, Scope *scope, const char *name) {
    static const Step blank = {.slot = -1};
    Step *step = evaluation->spare;
    if (step != NULL) {
        evaluation->spare = step->earlier;
    } else {
        step = pool_take(evaluation->pool, sizeof *step);
    }
    *step = blank;
    step->name = name;
    step->scope = scope;
    step->caption = scope->caption;
    step->chained = scope->steps[step_chain(name)];
    step->earlier = evaluation->unfinished;
    evaluation->unfinished = scope->steps[step_chain(name)] = step;
    evaluation->step_count++;
    return step;
}

static Step *take_step(Evaluation *evaluation, Scope *scope, const char *name,
                       const Definition *definition, Faults *faults) {
    if (evaluation->step_count >= EVALUATE_MOST_STEPS) {
        faults_add(faults, evaluation->place, "this takes more than %d steps", EVALUATE_MOST_STEPS);
        return NULL;
    }
    Step *step = open_step(evaluation, scope, name);
    step->definition = definition;
    Frame frame;
    frame.evaluation = evaluation;
    frame.step = step;
    frame.decides = false;
    frame.faults = faults;
    const bool ok = find_value(&frame);
    step->state = ok ? STEP_DONE : STEP_FAILED;
    if (!ok) {
        return NULL;
    }
    settle_counted(step);
    if (step->value.dimension.bytes != 0) {
        display_settle(&step->value, step_unit(step));
    }
    /* The steps that it needed have finished, so it is the latest unfinished one. */
    evaluation->unfinished = step->earlier;
    g_ptr_array_add(evaluation->steps, step);
    return step;
}

static Step *find_step(Evaluation *evaluation, Scope *scope, const char *name, Place place,
                       Faults *faults) {
    Step *step = step_named(scope, name);
    if (step == NULL) {
        return take_step(evaluation, scope, name, formulas_find(evaluation->formulary, name),
                         faults);
    }
    if (step->state == STEP_OPEN) {
        failures_add_cycle(evaluation, step, place, faults);
    }
    return step->state == STEP_DONE ? step : NULL;
}

/* Drops the steps that failed, so that a later request for them reports the cause again. */
static void forget_failures(Evaluation *evaluation) {
    while (evaluation->unfinished != NULL) {
        Step *step = evaluation->unfinished;
        Step **link = &step->scope->steps[step_chain(step->name)];
        while (*link != step) {
            link = &(*link)->chained;
        }
        *link = step->chained;
        evaluation->unfinished = step->earlier;
        step->earlier = evaluation->spare;
        evaluation->spare = step;
        evaluation->step_count--;
    }
}

/* Marks what the result rests on. Steps finish after those they use, so one pass back is enough. */
static void trace_result(Evaluation *evaluation) {
    evaluation->result->shown = true;
    evaluation->result->slot = 0;
    for (guint i = evaluation->steps->len; i-- > 0;) {
        const Step *step = evaluation->steps->pdata[i];
        for (guint j = 0; step->shown && j < step->use_count; j++) {
            const Use *use = &step->uses[j];
            use->step->shown = true;
            use->step->slot = step->slot >= 0 && !use->decides ? 0 : use->step->slot;
        }
    }
    for (guint i = 0; i < evaluation->steps->len; i++) {
        Step *step = evaluation->steps->pdata[i];
        if (step->slot >= 0) {
            step->slot = (int)evaluation->path->len;
            g_ptr_array_add(evaluation->path, step);
        }
    }
}

static bool finish(Evaluation *evaluation, Step *result) {
    evaluation->result = result;
    evaluation->solved = evaluation->steps->len;
    forget_failures(evaluation);
    if (evaluation->result != NULL) {
        trace_result(evaluation);
    }
    return evaluation->result != NULL;
}

bool evaluation_solve(Evaluation *evaluation, const Definition *asked, Faults *faults) {
    return finish(evaluation, take_step(evaluation, evaluation->top, NULL, asked, faults));
}

bool evaluation_solve_name(Evaluation *evaluation, const char *name, Faults *faults) {
    return finish(evaluation,
                  find_step(evaluation, evaluation->top, name, evaluation->place, faults));
}

const Step *evaluation_name(Evaluation *evaluation, const char *name, Faults *faults) {
    const Step *step =
        find_step(evaluation, evaluation->top, text_intern(name), evaluation->place, faults);
    forget_failures(evaluation);
    return step;
}

bool evaluation_compute(Evaluation *evaluation, Scope *scope, const Expression *expression,
                        Value *value, const Step **named, Faults *faults) {
    Step holder = {.scope = scope != NULL ? scope : evaluation->top};
    const bool ok = compute(
        &(Frame){
            .evaluation = evaluation, .step = &holder, .expression = expression, .faults = faults},
        value);
    forget_failures(evaluation);
    holder.uses = pop_uses(evaluation, &holder);
    const Use *use = ok ? step_use(&holder, expression_root(expression)) : NULL;
    if (named != NULL) {
        *named = use != NULL ? use->step : NULL;
    }
    if (ok && use == NULL && !expression_is_constant(expression)) {
        value->prefix = 0;
    }
    return ok;
}

Evaluation *evaluation_new(const Formulary *formulary, const GPtrArray *givens, Place place) {
    Evaluation *evaluation = g_new(Evaluation, 1);
    *evaluation = (Evaluation){
        .formulary = formulary,
        .place = place,
        .steps = g_ptr_array_sized_new(USUAL_STEPS),
        .path = g_ptr_array_sized_new(USUAL_STEPS),
        .touched = g_ptr_array_sized_new(USUAL_STEPS),
        .top = scope_new(formulary, givens, NULL),
        .scopes = g_ptr_array_new_with_free_func((GDestroyNotify)scope_free),
        .uses = g_new(Use, USUAL_USES),
        .use_room = USUAL_USES,
        .pool = pool_new(),
    };
    g_ptr_array_add(evaluation->scopes, evaluation->top);
    return evaluation;
}

void evaluation_free(Evaluation *evaluation) {
    g_ptr_array_unref(evaluation->steps);
    g_ptr_array_unref(evaluation->path);
    g_ptr_array_unref(evaluation->touched);
    g_ptr_array_unref(evaluation->scopes);
    g_free(evaluation->uses);
    pool_free(evaluation->pool);
    g_free(evaluation);
}
