#include "answers/mark/diagnosis.h"

#include <string.h>

static bool is_likelier(const Suspect *one, const Suspect *other) {
    if (one->support.strays != other->support.strays) {
        return one->support.strays > other->support.strays;
    }
    if (one->prior != other->prior) {
        return one->prior > other->prior;
    }
    if (one->support.is_hinted != other->support.is_hinted) {
        return one->support.is_hinted;
    }
    return one->credit > other->credit;
}

static gint by_likelihood(gconstpointer a, gconstpointer b) {
    return is_likelier(b, a) - is_likelier(a, b);
}

/* A mistake that changes no step, such as a factor of 8 overall, leaves no figures to look for. */
static bool leaves_figures(const Finding *finding) {
    return finding->distractor != NULL && finding->distractor->substitution.step != NULL;
}

/* Whether the departure beats a finding that explains as many figures. It does if both say "a power
 * of ten", since it can quote the student's figure. It does too if its figure is the one given that
 * differs in the working, and the finding blames another step. */
static bool wins_a_tie(const Departure *departure, const Finding *finding) {
    if (departure->mistake == &mistake_power_of_ten && finding->mistake == departure->mistake) {
        return true;
    }
    return departure->is_only_change && leaves_figures(finding) &&
           quantity_hash(&finding->distractor->substitution.step->value) !=
               quantity_hash(&departure->step->value);
}

static bool explains_most(const Departure *departure, const GArray *suspects) {
    for (guint i = 0; i < suspects->len; i++) {
        const Suspect *suspect = &g_array_index(suspects, Suspect, i);
        if (!suspect->support.is_contradicted &&
            suspect->support.strays >=
                departure->strays + wins_a_tie(departure, &suspect->finding)) {
            return false;
        }
    }
    return true;
}

/* A known mistake may be written as a change to another step than the student's figures show it in,
 * so a departure that gives the same result does not rule it out. */
static bool is_ruled_out(const Suspect *suspect, const Departure *departure, unsigned most_strays) {
    const Finding *finding = &suspect->finding;
    if (suspect->support.is_contradicted || !leaves_figures(finding)) {
        return suspect->support.is_contradicted;
    }
    const bool is_by_proxy =
        finding->distractor->mistake->ways != NULL && !departure->is_only_change;
    const unsigned needed =
        is_by_proxy ? most_strays : MAX(most_strays, departure->strays + departure->is_only_change);
    /* Some wrong figure can always be found to match, so that is not named beside real evidence. */
    return suspect->support.strays < needed ||
           (needed > 0 && finding->mistake == &mistake_wrong_figure);
}

/* "Leaving out the reserve" is not also "leaving something out", namely the reserve. */
static bool says_the_same(const Finding *first, const Finding *second) {
    g_assert(first->mistake != NULL && second->mistake != NULL);
    const bool is_same_omission =
        second->mistake == &mistake_left_out && leaves_figures(first) &&
        second->distractor != NULL &&
        second->distractor->operand == first->distractor->substitution.step &&
        rational_sign(&first->distractor->substitution.value.amount) == 0;
    return is_same_omission || strcmp(first->mistake->id, second->mistake->id) == 0;
}

GArray *diagnosis_begin(Key *key) {
    if (key->suspects == NULL) {
        key->suspects = g_array_new(FALSE, FALSE, sizeof(Suspect));
    }
    return g_array_set_size(key->suspects, 0);
}

Diagnosis diagnosis_choose(GArray *suspects, Departure *departure) {
    if (suspects->len > 1) {
        g_array_sort(suspects, by_likelihood);
    }
    if (departure->kind == DEPARTURE_NONE || !explains_most(departure, suspects)) {
        departure_clear(departure);
    }
    Diagnosis diagnosis = {.count = 0};
    if (departure->mistake != NULL) {
        diagnosis.findings[diagnosis.count++] = (Finding){departure->mistake, NULL};
    }
    unsigned most_strays = 0;
    for (guint i = 0; i < suspects->len && diagnosis.count < DIAGNOSIS_MOST; i++) {
        const Suspect *suspect = &g_array_index(suspects, Suspect, i);
        const Finding *finding = &suspect->finding;
        if (is_ruled_out(suspect, departure, most_strays)) {
            continue;
        }
        most_strays = MAX(most_strays, suspect->support.strays);
        if (diagnosis.count == 0 || !says_the_same(diagnosis.findings, finding)) {
            diagnosis.findings[diagnosis.count++] = *finding;
        }
    }
    return diagnosis;
}
