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

/* Of two accounts of one power of ten, the departure is the one that quotes the student's figure.
 */
static bool explains_most(const Departure *departure, const GArray *suspects) {
    for (guint i = 0; i < suspects->len; i++) {
        const Suspect *suspect = &g_array_index(suspects, Suspect, i);
        const bool yields = departure->mistake == &mistake_power_of_ten &&
                            suspect->finding.mistake == departure->mistake;
        if (!suspect->support.is_contradicted &&
            suspect->support.strays >= departure->strays + yields) {
            return false;
        }
    }
    return true;
}

Diagnosis diagnosis_choose(GArray *suspects, Departure *departure) {
    g_array_sort(suspects, by_likelihood);
    if (departure->kind == DEPARTURE_NONE || !explains_most(departure, suspects)) {
        *departure = (Departure){.kind = DEPARTURE_NONE};
    }
    Diagnosis diagnosis = {{{departure->mistake, NULL}}, .count = departure->mistake != NULL};
    unsigned most_strays = departure->strays;
    for (guint i = 0; i < suspects->len && diagnosis.count < DIAGNOSIS_MOST; i++) {
        const Suspect *suspect = &g_array_index(suspects, Suspect, i);
        const Finding *finding = &suspect->finding;
        const bool is_outdone = suspect->support.strays < most_strays && leaves_figures(finding);
        const bool is_far_fetched = diagnosis.count > 0 && most_strays > 0 &&
                                    leaves_figures(finding) && finding->distractor->is_borrowed;
        if (suspect->support.is_contradicted || is_outdone || is_far_fetched) {
            continue;
        }
        most_strays = MAX(most_strays, suspect->support.strays);
        const bool is_named = diagnosis.count > 0 &&
                              strcmp(diagnosis.findings[0].mistake->id, finding->mistake->id) == 0;
        if (!is_named) {
            diagnosis.findings[diagnosis.count++] = *finding;
        }
    }
    return diagnosis;
}
