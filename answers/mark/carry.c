#include "answers/mark/carry.h"

#include "answers/base/text.h"
#include "answers/key/wording.h"
#include "answers/mark/shortcut.h"

#include <math.h>
#include <string.h>

enum { MOST_INPUTS = 16, CHAINS = 1024 };

typedef struct {
    Key *key;
    Value value;
    SlipKind kind;
    guint earlier; /* one more than the index of the slip before it in its chain; or 0 */
} Slip;

struct Carry {
    GArray *slips;
    guint latest[CHAINS]; /* by the identity of the step asked: one more than a slip's index */
};

static const Slip *slip_at(const Carry *carry, guint index) {
    return &g_array_index(carry->slips, Slip, index);
}

/* The index of the earliest slip that is still looked through. */
static guint first_recent(const Carry *carry) {
    return carry->slips->len - MIN(carry->slips->len, CARRY_MOST_RECENT);
}

Carry *carry_new(void) {
    Carry *carry = g_new0(Carry, 1);
    carry->slips = g_array_new(FALSE, FALSE, sizeof(Slip));
    return carry;
}

void carry_free(Carry *carry) {
    carry_clear(carry);
    g_array_unref(carry->slips);
    g_free(carry);
}

void carry_clear(Carry *carry) {
    for (guint i = 0; i < carry->slips->len; i++) {
        Key *key = slip_at(carry, i)->key;
        carry->latest[key->asked->identity % CHAINS] = 0;
        key_unref(key);
    }
    g_array_set_size(carry->slips, 0);
}

static double in_unit_asked(const Key *key, const Value *value) {
    return rational_estimate(&value->amount) / rational_estimate(&key->unit.size.amount);
}

void carry_add(Carry *carry, Key *key, const Value *value, SlipKind kind) {
    guint *latest = &carry->latest[key->asked->identity % CHAINS];
    const Slip slip = {key_ref(key), *value, kind, *latest};
    *latest = g_array_append_val(carry->slips, slip)->len;
}

static bool comes_before(const Slip *slip, const Key *key) {
    return slip->key->question->index < key->question->index;
}

/* An earlier answer, and the step that it stands in for. */
typedef struct {
    const Slip *slip;
    const Step *step;
    const Value *value; /* that the step gets */
} StandIn;

/* Finds at most CARRY_MOST: from the last step back, and for each from the latest answer back. */
static unsigned find_stand_ins(const Carry *carry, const Key *key, const GPtrArray *steps,
                               StandIn *found) {
    unsigned count = 0;
    for (guint i = MIN(steps->len, key->evaluation->solved); carry->slips->len > 0 && i-- > 0;) {
        const Step *step = steps->pdata[i];
        for (guint next = carry->latest[step->identity % CHAINS];
             next != 0 && count < CARRY_MOST;) {
            const Slip *slip = slip_at(carry, next - 1);
            if (slip->key->asked->identity == step->identity && comes_before(slip, key)) {
                found[count++] = (StandIn){slip, step, &slip->value};
            }
            next = slip->earlier;
        }
    }
    return count;
}

/* There must be one stand-in or more. */
static bool work_out(const Key *key, const Working *working, const StandIn *stand_ins,
                     unsigned count, Carried *result) {
    Substitution substitutions[CARRY_MOST];
    substitutions[0] = (Substitution){stand_ins->step, *stand_ins->value};
    for (unsigned i = 1; i < count; i++) {
        substitutions[i] = (Substitution){stand_ins[i].step, *stand_ins[i].value};
    }
    result->count = count;
    result->has_working = result->is_wild = false;
    if (!replay(key->evaluation, substitutions, count, &result->value)) {
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        const Slip *slip = stand_ins[i].slip;
        const bool is_shown =
            working != NULL && working_uses(working, &slip->value, &result->value);
        result->from[i] = slip->key->question;
        result->has_working |= is_shown || (working != NULL && working->has_operand);
        result->is_wild |= slip->kind == SLIP_WILD && !is_shown;
    }
    return true;
}

/* Adds stand-ins for the answers to earlier parts of the key's problem that have none among the
 * first `count`. Their values are kept in `changes`. Gives the new count. */
static unsigned add_shortcuts(const Carry *carry, const Key *key, StandIn *all, unsigned count,
                              Substitution *changes) {
    const Question *problem = key->question->problem;
    for (guint i = carry->slips->len;
         problem != NULL && count < CARRY_MOST && i-- > first_recent(carry);) {
        const Slip *slip = slip_at(carry, i);
        bool is_open = slip->key->question->problem == problem && comes_before(slip, key);
        for (unsigned j = 0; j < count; j++) {
            is_open &= all[j].slip != slip;
        }
        if (is_open && shortcut_find(slip->key, &slip->value, key, &changes[count])) {
            all[count] = (StandIn){slip, changes[count].step, &changes[count].value};
            count++;
        }
    }
    return count;
}

/* Only an id with a letter and a digit is plainly one, and not if the question has it too, as it
 * may have "the M4" or "7B". */
static bool names_question(const Passage *passage, const Key *key, const char *id) {
    if (!text_has_word(passage->written, id) || strpbrk(id, G_CSET_DIGITS) == NULL ||
        strpbrk(id, G_CSET_a_2_z G_CSET_A_2_Z) == NULL) {
        return false;
    }
    g_autofree char *question = wording_question(key, NULL);
    g_autofree char *folded = g_ascii_strdown(question, -1);
    g_autofree char *word = g_ascii_strdown(id, -1);
    return !text_has_word(folded, word);
}

/* "428 tok/s, twice B1" does not show the earlier answer, but is out by the same factor as that, or
 * by its inverse. Adds those two results for the last one that is named, and gives their number. */
static size_t add_named(const Carry *carry, const Key *key, const Passage *passage,
                        Carried *results) {
    for (guint i = carry->slips->len; i-- > first_recent(carry);) {
        const Slip *slip = slip_at(carry, i);
        const Question *question = slip->key->question;
        if (slip->kind == SLIP_WILD || !comes_before(slip, key) ||
            !names_question(passage, key, question->id)) {
            continue;
        }
        const Rational factor =
            rational_divide(&slip->value.amount, &slip->key->right.value.amount);
        results[0] = results[1] = (Carried){key->right.value, {question}, 1, .has_working = true};
        rational_multiply_by(&results[0].value.amount, &factor);
        rational_divide_by(&results[1].value.amount, &factor);
        const bool are_valid = rational_is_valid(&results[0].value.amount) &&
                               rational_is_valid(&results[1].value.amount);
        return are_valid ? 2 : 0;
    }
    return 0;
}

size_t carry_results(const Carry *carry, Key *key, const Passage *passage, Carried *results) {
    StandIn all[CARRY_MOST];
    Substitution changes[CARRY_MOST];
    const unsigned count = add_shortcuts(
        carry, key, all, find_stand_ins(carry, key, key->evaluation->path, all), changes);
    g_autoptr(Working) working =
        count > 0 && passage != NULL ? working_new(passage, key_context(key)) : NULL;
    StandIn together[CARRY_MOST];
    unsigned steps = 0;
    for (const StandIn *one = all; one < all + count; one++) {
        const bool is_trusted = one->slip->kind != SLIP_WILD ||
                                (working != NULL && working_uses(working, &one->slip->value, NULL));
        if (is_trusted && (steps == 0 || together[steps - 1].step != one->step)) {
            together[steps++] = *one;
        }
    }
    size_t found = steps > 1 && work_out(key, working, together, steps, results);
    for (unsigned i = 0; i < count; i++) {
        found += work_out(key, working, &all[i], 1, &results[found]);
    }
    return passage != NULL ? found + add_named(carry, key, passage, &results[found]) : found;
}

static bool is_same(double one, double other) {
    return fabs(one - other) <= 1e-9 * fabs(other);
}

/* Whether it takes five digits or more to write `answer`, and they are those of `exact`. */
static bool agrees_to_five_digits(double answer, double exact) {
    const double fourth_place = pow(10, floor(log10(fabs(answer))) - 3);
    return fabs(answer - exact) <= fourth_place / 10 &&
           !is_same(round(answer / fourth_place) * fourth_place, answer);
}

/* `measure` is the number with the unit that it was typed with; NULL if it had none. */
static bool repeats_a_given(Key *key, double typed, const Value *measure) {
    const GArray *givens = key_context(key)->givens;
    for (guint i = 0; i < givens->len; i++) {
        const KnownFigure *given = &g_array_index(givens, KnownFigure, i);
        if (is_same(typed, given->shown) &&
            (measure == NULL || quantity_alike(measure, &given->value))) {
            return true;
        }
    }
    return false;
}

/* Two questions may ask for one thing, and then the answer is rightly the same. */
static bool repeats_another_answer(const Carry *carry, const Key *key, const Carried *carried,
                                   const Value *answer) {
    const double typed = in_unit_asked(key, answer);
    bool repeats = false;
    for (guint i = first_recent(carry); i < carry->slips->len; i++) {
        const Slip *slip = slip_at(carry, i);
        if (slip->key->question == carried->from[0] &&
            quantity_hash(&slip->value) == quantity_hash(&carried->value)) {
            return false;
        }
        repeats |= slip->kind != SLIP_CARRIED && slip->key->question != key->question &&
                   is_same(in_unit_asked(slip->key, &slip->value), typed);
    }
    return repeats;
}

bool carry_is_earned(const Carry *carry, Key *key, const Carried *carried, const Value *answer,
                     bool has_unit) {
    if (carried->is_wild &&
        !agrees_to_five_digits(in_unit_asked(key, answer), in_unit_asked(key, &carried->value))) {
        return false;
    }
    return carried->has_working ||
           (!repeats_a_given(key, in_unit_asked(key, answer), has_unit ? answer : NULL) &&
            !repeats_another_answer(carry, key, carried, answer));
}

bool carry_has_any(const Carry *carry) {
    return carry != NULL && carry->slips->len > 0;
}

/* The identities of the first few givens that a key is worked out from. */
typedef struct {
    uint64_t identities[MOST_INPUTS];
    unsigned count;
} Inputs;

static Inputs inputs_of(const Key *key) {
    Inputs inputs = {.count = 0};
    for (guint i = 0; i < key->evaluation->path->len && inputs.count < MOST_INPUTS; i++) {
        const Step *step = key->evaluation->path->pdata[i];
        if (step->given != NULL && !step->assumed) {
            inputs.identities[inputs.count++] = step->identity;
        }
    }
    return inputs;
}

static unsigned count_shared(const Inputs *one, const Inputs *other) {
    unsigned count = 0;
    for (unsigned i = 0; i < one->count; i++) {
        bool is_shared = false;
        for (unsigned j = 0; j < other->count; j++) {
            is_shared |= one->identities[i] == other->identities[j];
        }
        count += is_shared;
    }
    return count;
}

/* Whether a figure with the earlier answer's value is more than a coincidence. It is if this
 * question rests on all that the earlier one does. Else it must be no bare digit or figure of the
 * question, and needs its unit if the two have no given in common. */
static bool stands_for(const Shown *figure, const Slip *slip, Key *key) {
    const Inputs inputs = inputs_of(key);
    const Inputs earlier = inputs_of(slip->key);
    const unsigned shared = count_shared(&earlier, &inputs);
    if (shared > 0 && shared == earlier.count) {
        return true;
    }
    const bool is_bare = quantity_is_plain(&figure->value);
    const bool is_digit = figure->place >= 1 && figure->amount < 10;
    const bool are_apart = shared == 0 && inputs.count > 0 && earlier.count > 0;
    return !repeats_a_given(key, figure->typed, NULL) && !(is_bare && (is_digit || are_apart));
}

/* Whether the operand at `index` is added or taken away in the sum that gives the answer. */
static bool is_term_of_answer(const Rework *rework, guint index) {
    const Working *working = rework->working;
    if (!working_figure(working, index)->is_term) {
        return false;
    }
    guint whole = index;
    while (whole + 1 < working->figures->len && working_figure(working, whole)->tree.count == 0) {
        whole++;
    }
    const guint result = MIN(whole + 1, working->figures->len - 1);
    return working_figure_is(working_figure(working, result), rework->answer);
}

/* Whether the working uses an earlier answer. One of another kind than this answer does not count
 * as a term of its last sum: a time that is added to a size gives the key only by luck. */
static bool is_used(const Slip *slip, Key *key, const Rework *rework) {
    const Working *working = rework->working;
    for (guint i = 0; i < working->figures->len; i++) {
        const Shown *figure = working_figure(working, i);
        if ((figure->as == SHOWN_OPERAND || !working->has_operand) &&
            working_figure_is(figure, &slip->value) && stands_for(figure, slip, key) &&
            (quantity_alike(&slip->value, rework->answer) || !is_term_of_answer(rework, i))) {
            return true;
        }
    }
    return false;
}

void carry_find_errors(const Carry *carry, Key *key, Rework *rework) {
    if (carry == NULL || rework->working->figures->len < 2) {
        return;
    }
    for (guint i = carry->slips->len;
         i-- > first_recent(carry) && rework->error_count < REWORK_MOST_ERRORS;) {
        const Slip *slip = slip_at(carry, i);
        if (comes_before(slip, key) && is_used(slip, key, rework)) {
            const double to_key =
                slip->key->right.estimate / rational_estimate(&slip->value.amount);
            rework->errors[rework->error_count++] =
                (EarlierError){slip->key->question, slip->value, to_key};
        }
    }
}

bool carry_follows_working(const Rework *rework, Carried *carried) {
    G_STATIC_ASSERT((int)REWORK_MOST_ERRORS <= CARRY_MOST);
    unsigned replaced = 0;
    if (!rework_gives_key(rework, NULL, &replaced)) {
        return false;
    }
    *carried = (Carried){.value = *rework->answer, .has_working = true};
    for (unsigned i = 0; i < rework->error_count; i++) {
        if ((replaced & 1U << i) != 0) {
            carried->from[carried->count++] = rework->errors[i].question;
        }
    }
    return true;
}

bool carry_bears_on(const Carry *carry, const Key *key) {
    StandIn found[CARRY_MOST];
    return carry != NULL && find_stand_ins(carry, key, key->evaluation->steps, found) > 0;
}

GPtrArray *carry_givens(const Carry *carry, Key *key, const Passage *passage, Carried *carried) {
    StandIn all[CARRY_MOST];
    const unsigned count = find_stand_ins(carry, key, key->evaluation->steps, all);
    g_autoptr(Working) working = working_new(passage, key_context(key));
    g_autoptr(GPtrArray) givens = g_ptr_array_new_with_free_func((GDestroyNotify)given_free);
    *carried = (Carried){.has_working = true};
    for (const StandIn *one = all; one < all + count; one++) {
        const Step *step = one->step;
        const bool is_open = step->name != NULL && step->scope == key->evaluation->top &&
                             givens_find(givens, step->name) == NULL;
        /* A verdict is easy to hit, so the figure must not also be a given or the right step. */
        const bool is_plain =
            !repeats_a_given(key, in_unit_asked(one->slip->key, &one->slip->value), NULL) &&
            !working_uses(working, &step->value, NULL);
        if (is_open && is_plain && working_uses(working, &one->slip->value, NULL)) {
            g_ptr_array_add(givens, given_of(step->name, &one->slip->value));
            carried->from[carried->count++] = one->slip->key->question;
        }
    }
    return givens->len > 0 ? g_steal_pointer(&givens) : NULL;
}
