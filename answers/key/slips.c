#include "answers/key/slips.h"

#include "answers/evaluate/solution.h"

typedef struct {
    DistractorSearch search;
    const Drill *drill;
    const Unit *unit;
    bool is_variant;
} Slips;

static Rational unit_shown(const Value *value, const Step *step) {
    return display_unit_size(value, step != NULL ? step_unit(step) : NULL);
}

static Rational number_shown(const Value *value, const Step *step) {
    return display_number(value, step != NULL ? step_unit(step) : NULL);
}

static Value with_amount(const Value *value, Rational amount) {
    Value changed = *value;
    changed.amount = amount;
    return changed;
}

/* The value of a given that is a plain figure; else NULL. */
static const Value *figure_of(const Given *given) {
    const Node *root =
        given != NULL && given->expression != NULL ? expression_root(given->expression) : NULL;
    return root != NULL && root->kind == NODE_CONSTANT && root->value.kind == VALUE_NUMBER
               ? &root->value
               : NULL;
}

static void add_substitution(const Slips *slips, Distractor distractor, const Step *step,
                             const Value *value) {
    if (value != NULL && quantity_alike(value, &step->value)) {
        distractors_add_replayed(&slips->search, distractor, &(Substitution){step, *value}, 1);
    }
}

/* All the figures that `via` brought, taken from another preset of its kind. */
static void add_preset(const Slips *slips, const Given *via, const Preset *other) {
    const GPtrArray *path = slips->search.evaluation->path;
    Substitution substitutions[GIVENS_MOST];
    size_t count = 0;
    for (guint slot = 0; slot < path->len && count < GIVENS_MOST; slot++) {
        const Step *step = path->pdata[slot];
        const Value *figure =
            step->via == via ? figure_of(givens_find(other->givens, step->name)) : NULL;
        if (figure != NULL && quantity_alike(figure, &step->value) &&
            quantity_hash(figure) != quantity_hash(&step->value)) {
            substitutions[count++] = (Substitution){step, *figure};
        }
    }
    const bool is_type = count > 0 && step_is_type_size(substitutions[0].step);
    const Distractor distractor = {.mistake = is_type ? &mistake_wrong_type : &mistake_wrong_figure,
                                   .owner = other->title != NULL ? other->title : other->name,
                                   .is_borrowed = !is_type};
    distractors_add_replayed(&slips->search, distractor, substitutions, count);
}

/* The same name's figure, or the same kind's preset, from another question of the drill. */
static void add_other_questions(const Slips *slips, const Step *step) {
    const Given *given = step->via != NULL ? step->via : step->given;
    const GPtrArray *others = drill_figures(slips->drill, given->name, slips->is_variant);
    for (guint i = 0; others != NULL && i < others->len; i++) {
        const Given *other = others->pdata[i];
        if (other->preset != NULL) {
            add_preset(slips, given, other->preset);
        } else {
            add_substitution(slips,
                             (Distractor){.mistake = step_is_type_size(step)
                                                         ? &mistake_wrong_type
                                                         : &mistake_wrong_figure,
                                          .is_borrowed = !step_is_type_size(step)},
                             step, figure_of(other));
        }
    }
}

/* Memory for bandwidth, or the card's memory for the weights. */
static void add_mixed_up_givens(const Slips *slips, const Step *step) {
    const GPtrArray *steps = slips->search.evaluation->steps;
    for (guint i = 0; i < steps->len; i++) {
        const Step *other = steps->pdata[i];
        const bool same_kind = quantity_alike(&other->value, &step->value);
        if (other == step || !other->shown || other->given == NULL || other->value.prefix == 0 ||
            (!same_kind && step->given == NULL)) {
            continue;
        }
        const Rational number = number_shown(&other->value, other);
        const Rational unit = unit_shown(&step->value, step);
        const Value value =
            same_kind ? other->value : with_amount(&step->value, rational_multiply(&number, &unit));
        add_substitution(slips, (Distractor){.mistake = &mistake_wrong_figure, .operand = other},
                         step, &value);
    }
}

static bool is_first_of_its_preset(const GPtrArray *path, const Step *step) {
    for (int slot = 0; step->via != NULL && slot < step->slot; slot++) {
        if (((const Step *)path->pdata[slot])->via == step->via) {
            return false;
        }
    }
    return true;
}

/* A ratio of two models has each name twice, and a student who forgets one forgets both. */
static void add_left_out_twice(const Slips *slips, const Step *step) {
    const GPtrArray *path = slips->search.evaluation->path;
    for (guint slot = (guint)step->slot + 1; step->given != NULL && slot < path->len; slot++) {
        const Step *twin = path->pdata[slot];
        if (twin->name == step->name) {
            distractors_add_replayed(&slips->search, (Distractor){.mistake = &mistake_left_out},
                                     &(Substitution){twin, step->value}, 1);
        }
    }
}

static void add_wrong_figures(const Slips *slips, const Step *step) {
    const Evaluation *evaluation = slips->search.evaluation;
    if (step_is_type_size(step)) {
        const Value in_bytes = with_amount(&step->value, rational_scale(&step->value.amount, 8, 1));
        add_substitution(slips, (Distractor){.mistake = &mistake_bits_bytes}, step, &in_bytes);
    }
    for (uint64_t bits = 4; step_is_type_size(step) && bits <= 32; bits *= 2) {
        const Value size = with_amount(&step->value, rational_of(bits, 8));
        add_substitution(slips, (Distractor){.mistake = &mistake_wrong_type}, step, &size);
    }
    if (step->given != NULL && is_first_of_its_preset(evaluation->path, step)) {
        add_other_questions(slips, step);
    }
    if (step->value.prefix != 0 && step->alias == NULL &&
        step != solution_shown_step(evaluation->result)) {
        add_mixed_up_givens(slips, step);
    }
}

/* A step's own value, and its number in the question's unit: 35 tok/s for a floor of 35 ms. */
static void add_stopped_early(const Slips *slips, const Step *step) {
    if (step->given != NULL || step->alias != NULL || step->use_count == 0) {
        return;
    }
    Distractor distractor = {
        .mistake = &mistake_stopped_early, .operand = step, .result = step->value};
    distractors_add(&slips->search, distractor);
    const Rational number = number_shown(&step->value, step);
    distractor.result =
        with_amount(&slips->unit->size, rational_multiply(&number, &slips->unit->size.amount));
    if (quantity_hash(&step->value) != quantity_hash(&slips->search.right->value) &&
        quantity_hash(&step->value) != quantity_hash(&distractor.result)) {
        distractors_add(&slips->search, distractor);
    }
}

/* One side of an operator in a step's formula. */
typedef struct {
    const Node *node;
    const Step *step; /* if it is a lone name */
    Value value;
} Operand;

static bool read_operand(const Step *step, uint16_t index, Operand *operand) {
    operand->node = &step->chosen->is->tree.nodes[index];
    const Use *use = step_use(step, operand->node);
    operand->step = use != NULL ? use->step : NULL;
    return replay_part(step, step->chosen->is, operand->node, &operand->value) &&
           operand->value.kind == VALUE_NUMBER;
}

/* The slip of giving `operand` another amount, in this step alone. */
static void add_changed(const Slips *slips, const Mistake *mistake, const Step *step,
                        const Operand *operand, Rational amount) {
    const Value changed = with_amount(&operand->value, amount);
    Value value;
    if (rational_is_valid(&amount) && replay_step(step, operand->node, &changed, &value)) {
        value.prefix = 0;
        add_substitution(slips, (Distractor){.mistake = mistake, .operand = operand->step}, step,
                         &value);
    }
}

static void add_factor_slips(const Slips *slips, const Step *step, const Operand *factor) {
    const Rational shown_in = unit_shown(&factor->value, factor->step);
    /* Without a factor of 40% there is 100%, not 1%. */
    const bool is_share = quantity_is_plain(&factor->value) && rational_estimate(&shown_in) < 1;
    const Rational unit = is_share ? rational_of(1, 1) : shown_in;
    const Rational number = rational_divide(&factor->value.amount, &unit);
    if (factor->node->kind != NODE_OPERATOR) {
        add_changed(slips, &mistake_left_out, step, factor, unit);
    }
    add_changed(slips, &mistake_inverted, step, factor, rational_divide(&unit, &number));
}

static void add_term_slips(const Slips *slips, const Step *step, const Operand *term) {
    static const long shifts[] = {1, -1, 3}; /* a thousandth of a term is as good as none */
    add_changed(slips, &mistake_left_out, step, term, rational_of(0, 1));
    for (size_t i = 0; i < G_N_ELEMENTS(shifts); i++) {
        add_changed(slips, &mistake_power_of_ten, step, term,
                    rational_shift(&term->value.amount, shifts[i]));
    }
}

/* 3350 / 70 for 70 / 3350, taken to be in the unit that the result is shown in. */
static void add_upside_down(const Slips *slips, const Step *step, const Operand *whole,
                            const Operand *above, const Operand *below) {
    const Rational top = number_shown(&below->value, below->step);
    const Rational bottom = number_shown(&above->value, above->step);
    const bool is_result =
        quantity_hash(&whole->value) == quantity_hash(&slips->search.right->value);
    const Rational unit = is_result ? slips->unit->size.amount : unit_shown(&whole->value, step);
    const Rational number = rational_divide(&top, &bottom);
    add_changed(slips, &mistake_inverted, step, whole, rational_multiply(&number, &unit));
}

/* "x * 4/3" for "x * 3/4". */
static void add_fraction_upside_down(const Slips *slips, const Step *step, const Operand *whole,
                                     const Operand *product, const Operand *below) {
    Operand above;
    if (product->node->kind != NODE_OPERATOR || product->node->op != OP_MULTIPLY ||
        !below->node->bare || !read_operand(step, product->node->right, &above) ||
        !above.node->bare) {
        return;
    }
    const Rational flipped = rational_divide(&below->value.amount, &above.value.amount);
    const Rational twice = rational_multiply(&flipped, &flipped);
    add_changed(slips, &mistake_inverted, step, whole,
                rational_multiply(&whole->value.amount, &twice));
}

static void add_rounding_slips(const Slips *slips, const Step *step, const Operand *whole,
                               const Operand *exact) {
    const Rational one = rational_of(1, 1);
    const Rational *amount = &whole->value.amount;
    Rational other =
        whole->node->op == OP_FLOOR ? rational_add(amount, &one) : rational_subtract(amount, &one);
    if (whole->node->op == OP_POWER_OF_TWO) {
        other = rational_scale(amount, 2, 1);
    }
    add_changed(slips, &mistake_rounding, step, whole, other);
    add_changed(slips, &mistake_rounding, step, whole, exact->value.amount);
}

/* One side of the last operation, if that is a bracket or the like: the working without its end. */
static void add_unfinished(const Slips *slips, const Operand *side) {
    const bool is_bracket = side->node->kind == NODE_OPERATOR &&
                            (side->node->op == OP_ADD || side->node->op == OP_SUBTRACT);
    if (is_bracket) {
        distractors_add(&slips->search,
                        (Distractor){.mistake = &mistake_stopped_early, .result = side->value});
    }
}

static void add_operator_slips(const Slips *slips, const Step *step, uint16_t index) {
    const Node *node = &step->chosen->is->tree.nodes[index];
    Operand whole;
    Operand left;
    Operand right;
    if (node->kind != NODE_OPERATOR || !read_operand(step, index, &whole) ||
        !read_operand(step, node->left, &left) || !read_operand(step, node->right, &right)) {
        return;
    }
    if (node == expression_root(step->chosen->is) &&
        step == solution_shown_step(slips->search.evaluation->result)) {
        add_unfinished(slips, &left);
        add_unfinished(slips, &right);
    }
    if (node->op == OP_MULTIPLY || node->op == OP_DIVIDE) {
        add_factor_slips(slips, step, &right);
    }
    if (node->op == OP_ADD || node->op == OP_SUBTRACT) {
        add_term_slips(slips, step, &right);
    }
    if (node->op == OP_MULTIPLY) {
        add_factor_slips(slips, step, &left);
    } else if (node->op == OP_DIVIDE) {
        add_upside_down(slips, step, &whole, &left, &right);
        add_fraction_upside_down(slips, step, &whole, &left, &right);
    } else if (node->op == OP_ADD) {
        add_term_slips(slips, step, &left);
    } else if (node->op == OP_MIN || node->op == OP_MAX) {
        const bool left_wins = rational_compare(&left.value.amount, &whole.value.amount) == 0;
        whole.step = left_wins ? left.step : right.step;
        add_changed(slips, &mistake_left_out, step, &whole,
                    left_wins ? right.value.amount : left.value.amount);
    } else if (node->op == OP_FLOOR || node->op == OP_CEIL || node->op == OP_POWER_OF_TWO) {
        add_rounding_slips(slips, step, &whole, &left);
    }
}

static void add_powers_of_ten(const Slips *slips) {
    static const long shifts[] = {1, -1, 2, -2, 3, -3, 4, -4, 6, -6, 9, -9};
    const Value *key = &slips->search.right->value;
    for (size_t i = 0; i < G_N_ELEMENTS(shifts); i++) {
        distractors_add(
            &slips->search,
            (Distractor){.mistake = &mistake_power_of_ten,
                         .result = with_amount(key, rational_shift(&key->amount, shifts[i]))});
    }
}

/* In a question that only converts a size: times 8 for over 8, or times 1.074 for over 1.074. */
static void add_converted_wrong_way(const Slips *slips) {
    const Step *source = slips->search.evaluation->path->pdata[0];
    const Value *key = &slips->search.right->value;
    if (key->dimension.bytes == 0 || quantity_hash(&source->value) != quantity_hash(key)) {
        return;
    }
    Distractor distractor = {.mistake = &mistake_inverted,
                             .result = with_amount(key, rational_scale(&key->amount, 64, 1))};
    distractors_add(&slips->search, distractor);
    const Rational from = unit_shown(&source->value, source);
    const Rational flipped = rational_divide(&slips->unit->size.amount, &from);
    const Rational twice = rational_multiply(&flipped, &flipped);
    distractor.result.amount = rational_multiply(&key->amount, &twice);
    distractors_add(&slips->search, distractor);
}

/* 0.0467 tok/s for 21.4 tok/s: the time per token, under the name of a rate. Any other answer may
 * be upside down in the unit that it is asked in. */
static void add_reciprocal(const Slips *slips) {
    const Value *key = &slips->search.right->value;
    const bool is_in_base_units = key->dimension.bytes == 0 && key->dimension.flop == 0;
    const Rational square = rational_power(&slips->unit->size.amount, is_in_base_units ? 0 : 2);
    distractors_add(&slips->search, (Distractor){.mistake = &mistake_inverted,
                                                 .result = with_amount(
                                                     key, rational_divide(&square, &key->amount))});
}

/* A size that is out by one prefix: a factor of 1024 was left out of a conversion. */
static void add_lost_prefix(const Slips *slips) {
    const Value *key = &slips->search.right->value;
    for (int up = 0; key->dimension.bytes != 0 && up < 2; up++) {
        const Value result =
            with_amount(key, rational_scale(&key->amount, up ? 1024 : 1, up ? 1 : 1024));
        distractors_add(&slips->search,
                        (Distractor){.mistake = &mistake_power_of_ten, .result = result});
        distractors_add(&slips->search,
                        (Distractor){.mistake = &mistake_left_out, .result = result});
    }
}

/* The likelier come first, and among equals those that name an owner. */
static GArray *in_order(const GArray *found) {
    static const Mistake *const likelier_first[] = {
        &mistake_rounding,      &mistake_power_of_ten, &mistake_bits_bytes, &mistake_wrong_type,
        &mistake_stopped_early, &mistake_wrong_figure, &mistake_left_out,   &mistake_inverted};
    GArray *ordered = g_array_sized_new(FALSE, FALSE, sizeof(Distractor), found->len);
    for (size_t rank = 0; rank < 2 * G_N_ELEMENTS(likelier_first); rank++) {
        for (guint i = 0; i < found->len; i++) {
            const Distractor *slip = &g_array_index(found, Distractor, i);
            if (slip->mistake == likelier_first[rank / 2] && (slip->owner == NULL) == rank % 2) {
                g_array_append_vals(ordered, slip, 1);
            }
        }
    }
    return ordered;
}

GArray *slips_find(const Drill *drill, Evaluation *evaluation, const ToleranceBand *right,
                   const Unit *unit, bool is_variant) {
    enum { USUAL_SLIPS = 100 }; /* room that saves growing */
    g_autoptr(GArray) found = g_array_sized_new(FALSE, FALSE, sizeof(Distractor), USUAL_SLIPS);
    const Slips slips = {{evaluation, right, found}, drill, unit, is_variant};
    add_powers_of_ten(&slips);
    add_converted_wrong_way(&slips);
    add_reciprocal(&slips);
    add_lost_prefix(&slips);
    for (guint slot = 0; slot < evaluation->path->len; slot++) {
        const Step *step = evaluation->path->pdata[slot];
        if (step->value.kind != VALUE_NUMBER) {
            continue;
        }
        add_wrong_figures(&slips, step);
        add_left_out_twice(&slips, step);
        add_stopped_early(&slips, step);
        for (uint16_t i = 0; step->chosen != NULL && i < step->chosen->is->tree.count; i++) {
            add_operator_slips(&slips, step, i);
        }
    }
    return in_order(found);
}
