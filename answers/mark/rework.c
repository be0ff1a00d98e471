#include "answers/mark/rework.h"

#include "answers/mark/arithmetic.h"
#include "answers/mark/goal.h"

#include <math.h>

static bool are_same(const Shown *one, const Shown *other) {
    return working_figure_is(one, &other->value) || working_figure_is(other, &one->value);
}

static double factor_of_operand(const Rework *rework, unsigned replaced, const Shown *operand) {
    for (unsigned i = 0; i < rework->error_count; i++) {
        if ((replaced & 1U << i) != 0 && working_figure_is(operand, &rework->errors[i].value)) {
            return rework->errors[i].to_key;
        }
    }
    return 1;
}

/* The power to which `error` is raised, if `result` is its product or quotient with a given. */
static int power_in(const Key *key, const Shown *error, const Shown *result) {
    const GPtrArray *path = key->evaluation->path;
    for (guint slot = 0; slot < path->len; slot++) {
        const Step *step = path->pdata[slot];
        const double given = rational_estimate(&step->value.amount);
        const double amounts[] = {given / error->amount, given * error->amount,
                                  error->amount / given};
        for (size_t i = 0; step->given != NULL && i < G_N_ELEMENTS(amounts); i++) {
            if (fabs(amounts[i] / result->amount - 1) <= result->slack) {
                return i == 0 ? -1 : 1;
            }
        }
    }
    return 0;
}

/* For a result whose sum is not written: "at 32.8 tok/s, 600 tokens take 18.3 s". */
static double factor_of_unsaid_sum(const Rework *rework, unsigned replaced, const Shown *result) {
    for (guint i = 0; i < rework->working->figures->len; i++) {
        const Shown *error = working_figure(rework->working, i);
        const double factor = error != result ? factor_of_operand(rework, replaced, error) : 1;
        const int power = factor != 1 ? power_in(rework->key, error, result) : 0;
        if (power != 0) {
            return pow(factor, power);
        }
    }
    return 1;
}

/* How many times larger a figure becomes, given the same for those before it. */
static double factor_of(const Rework *rework, unsigned replaced, const double *factors,
                        guint index) {
    const Working *working = rework->working;
    const Shown *figure = working_figure(working, index);
    if (figure->as == SHOWN_IMPLIED) {
        return working_redo(working, index, factors);
    }
    if (figure->as == SHOWN_RESULT && index > 0 && figure[-1].as != SHOWN_OPERAND) {
        return factors[index - 1];
    }
    for (guint i = index; i-- > 0;) {
        const Shown *earlier = working_figure(working, i);
        if (factors[i] != 1 && earlier->as != SHOWN_OPERAND && are_same(figure, earlier)) {
            return factors[i];
        }
    }
    if (figure->as == SHOWN_OPERAND) {
        return factor_of_operand(rework, replaced, figure);
    }
    const bool concludes_in_words =
        !working->has_operand && working_figure_is(figure, rework->answer);
    return concludes_in_words ? factor_of_unsaid_sum(rework, replaced, figure) : 1;
}

/* The count is rounded the way that the student rounded theirs. */
static bool is_right_count(const Rework *rework, double was, double factor) {
    const double dust = 1e-9;
    const double answer = rational_estimate(&rework->answer->amount);
    const double key = rework->key->right.estimate;
    return answer == floor(answer) && fabs(was - answer) < 1 &&
           ((answer <= was && floor(was * factor + dust) == key) ||
            (answer >= was && ceil(was * factor - dust) == key));
}

static bool is_right_amount(const Rework *rework, double factor) {
    const double dust = 1e-7;
    const Key *key = rework->key;
    const double answer = rational_estimate(&rework->answer->amount);
    const Value aim = goal_scaled_value(&key->right.value, 1 / factor);
    const ToleranceBand band = tolerance_right(&aim, &key->tolerance);
    return fabs(answer * factor / key->right.estimate - 1) < dust ||
           tolerance_accepts(&band, rework->answer, rework->digits);
}

/* Whether the answer comes from a figure, and is right once that has changed. A count that the
 * student has rounded no longer says what it was rounded from. */
static bool leads_to_key(const Rework *rework, const Shown *figure, double factor, bool is_mended) {
    if (figure->as == SHOWN_OPERAND || factor == 1 || !isnormal(factor) || factor < 0) {
        return false;
    }
    if (rework->key->is_exact_count) {
        return (figure->as == SHOWN_IMPLIED || is_mended) &&
               is_right_count(rework, figure->amount, factor);
    }
    return working_figure_is(figure, rework->answer) && is_right_amount(rework, factor);
}

static bool is_wrong_result(const Working *working, guint index) {
    for (guint i = 0; i < working->sums->len; i++) {
        const Sum *sum = &g_array_index(working->sums, Sum, i);
        if (sum->result == index) {
            return arithmetic_is_wrong(working, sum);
        }
    }
    return false;
}

static bool gives_key(const Rework *rework, const Mend *mend, unsigned replaced) {
    const Working *working = rework->working;
    g_autofree double *factors = g_new0(double, working->figures->len);
    for (guint i = 0; i < working->figures->len; i++) {
        const Shown *figure = working_figure(working, i);
        const bool is_mended = mend != NULL && mend->figure == i;
        factors[i] = factor_of(rework, replaced, factors, i);
        if (is_mended) {
            factors[i] *= pow(figure->amount * factors[i], mend->power - 1) * mend->factor;
        } else if (factors[i] != 1 && figure->as == SHOWN_RESULT && is_wrong_result(working, i)) {
            return false;
        }
        if (leads_to_key(rework, figure, factors[i], is_mended)) {
            return mend == NULL || mend->figure <= i;
        }
    }
    return false;
}

bool rework_gives_key(const Rework *rework, const Mend *mend, unsigned *replaced) {
    unsigned sets[REWORK_MOST_ERRORS + 2] = {0};
    unsigned count = mend != NULL;
    for (unsigned i = 0; i < rework->error_count; i++) {
        sets[count++] = 1U << i;
    }
    if (rework->error_count > 1) {
        sets[count++] = (1U << rework->error_count) - 1;
    }
    const bool is_alike = quantity_alike(rework->answer, &rework->key->right.value);
    for (unsigned i = 0; is_alike && i < count; i++) {
        if (gives_key(rework, mend, sets[i])) {
            if (replaced != NULL) {
                *replaced = sets[i];
            }
            return true;
        }
    }
    return false;
}
