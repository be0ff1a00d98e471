#include "grader/score/odds.h"

#include <math.h>

/* Each sort of writer is right so often by their own numbers, and so often by the others. */
static const struct {
    double own, other;
} writers[] = {{0.95, 0}, {0.8, 0}, {0.6, 0}, {0.4, 0},     {0.2, 0},   {0.01, 0},
               {0, 0.95}, {0, 0.7}, {0, 0.4}, {0.45, 0.45}, {0.3, 0.3}, {0.8, 0.15}};
G_STATIC_ASSERT(G_N_ELEMENTS(writers) == ODDS_WRITERS);

static bool is_power(double ratio, double base) {
    const double exponent = log(ratio) / log(base);
    return fabs(exponent - round(exponent)) * log(base) < 0.01;
}

double odds_chance(const Reading *reading) {
    const double of_a_habit = 0.95;
    const double of_a_choice = 0.4;
    const double of_a_mistake = 0.15;
    const double of_a_slip = 0.08;
    if (reading->is_habit) {
        return of_a_habit;
    }
    if (reading->slack == 0) {
        return of_a_choice;
    }
    if (reading->fit == FIT_MISTAKE) {
        return of_a_mistake;
    }
    const double ratio = (double)reading->answer / (double)reading->key;
    const bool is_slip = reading->fit == FIT_STRAY && (is_power(ratio, 2) || is_power(ratio, 10));
    /* Other wrong amounts spread over about a factor of seven, whose logarithm is 2. */
    return is_slip ? of_a_slip : (double)reading->slack;
}

void odds_add(Odds *odds, const Reading *reading, double share) {
    if (reading->fit == FIT_NONE) {
        return;
    }
    const double chance = odds_chance(reading);
    const bool fits_own = reading->fit == FIT_RIGHT || reading->fit == FIT_CARRIED;
    for (size_t i = 0; i < ODDS_WRITERS; i++) {
        const double wrong = 1 - writers[i].own - writers[i].other;
        /* Even a weak student carries a slip on correctly. */
        const double own = reading->fit == FIT_CARRIED && writers[i].other == 0
                               ? MAX(writers[i].own, 0.5)
                               : writers[i].own;
        odds->logs[i] += log(own * fits_own + writers[i].other * share + wrong * chance);
    }
}

double odds_weight(const Odds *odds, bool partly) {
    double honest = -HUGE_VAL;
    double other = -HUGE_VAL;
    for (size_t i = 0; i < ODDS_WRITERS; i++) {
        if (writers[i].other == 0) {
            honest = MAX(honest, odds->logs[i]);
        } else if (partly || writers[i].own == 0) {
            other = MAX(other, odds->logs[i]);
        }
    }
    return other - honest;
}
