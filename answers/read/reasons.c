#include "answers/read/reasons.h"

#include "answers/passage/clauses.h"
#include "answers/passage/vocabulary.h"

#include <math.h>

typedef struct {
    const Passage *passage;
    const Context *context;
    uint32_t option;
    Reasons reasons;
} Finder;

static bool is_single(uint32_t set) {
    return set != 0 && (set & (set - 1)) == 0;
}

/* "Not bandwidth" and "Fit: yes" rule a reason out. "Can't beat the ceiling" does not. */
static bool is_ruled_out(const Passage *passage, const CueMatch *match) {
    const Clause *clause = clause_of(passage, match->first);
    for (unsigned at = match->first; at-- > clause->first;) {
        const Word *word = &passage->words[at];
        if (word_is(word, ROLE(DENIAL))) {
            return true;
        }
        if (!word_is(word, (PASSAGE_IDLE & ~ROLE(COLON)) | ROLE(LIMITS) | ROLE(PREPOSITION))) {
            break;
        }
    }
    const Word *after = &passage->words[match->end];
    return match->end + 1 < passage->word_count && word_is(after, ROLE(COLON) | ROLE(STOP)) &&
           word_is(after + 1, ROLE(YES));
}

/* Finds the figures of the evidence that equal a number, to within the share `tolerance`, and gives
 * their choices together. With HUGE_VAL, any figure with the number's dimension will do. */
static KnownFigure figures_like(const Finder *finder, const Number *number, double typed,
                                double tolerance) {
    const GArray *evidence = finder->context->evidence;
    const bool has_dimension = number->written && number->has_dimension;
    KnownFigure all = {.choices = 0};
    for (guint i = 0; i < evidence->len && (has_dimension || tolerance < HUGE_VAL); i++) {
        const KnownFigure *figure = &g_array_index(evidence, KnownFigure, i);
        const bool is_alike =
            figure->value.kind == VALUE_NUMBER &&
            (!has_dimension || dimension_equal(number->dimension, figure->value.dimension));
        if (is_alike && (figure->choices & finder->option) != 0 &&
            figure_is_in_some_unit(typed, &figure->value, tolerance)) {
            all.choices |= figure->choices & finder->option;
            all.derived |= figure->derived && tolerance < HUGE_VAL;
        }
    }
    return all;
}

/* A number is evidence by its exact value, else by a rounded one (21 for 21.43), else by its
 * unit. */
static void add_figure(Finder *finder, const Number *number, double typed, bool is_compared) {
    static const double tolerances[] = {0.005, 0.025, HUGE_VAL};
    KnownFigure found = {.choices = 0};
    for (size_t i = 0; found.choices == 0 && i < G_N_ELEMENTS(tolerances); i++) {
        found = figures_like(finder, number, typed, tolerances[i]);
    }
    if (is_single(found.choices)) {
        finder->reasons.computed |= found.derived ? found.choices : 0;
        finder->reasons.compared |= is_compared ? found.choices : 0;
        finder->reasons.touched |= found.choices;
    }
}

static void add_figures(Finder *finder, const Clause *clause) {
    const Passage *passage = finder->passage;
    const bool is_compared = (clause->holds & (ROLE(COMPARES) | ROLE(LIMITS) | ROLE(EXCEEDS))) != 0;
    for (const Term *term = passage->terms; term < passage->terms + passage->term_count; term++) {
        const Number *number = &passage->numbers[term->number];
        if (!number->broken && clause_of(passage, number->first) == clause) {
            add_figure(finder, number, number->written ? number->typed : term->typed,
                       is_compared && number->written);
        }
    }
}

/* The number that is said to be a cue, as in "a ceiling of 21" or "the 21 tok/s ceiling"; or NULL.
 */
static const Number *figure_of_cue(const Passage *passage, const CueMatch *match) {
    unsigned at = match->end;
    while (passage_word_is_free(passage, at) &&
           (passage_word_is(passage, at, PASSAGE_IDLE | ROLE(EQUALS)) ||
            passage_word_says(passage, at, "of"))) {
        at++;
    }
    if (at < passage->word_count && !passage_word_is_free(passage, at)) {
        return &passage->numbers[passage->words[at].number];
    }
    const int before = match->first > 0 ? passage->words[match->first - 1].number : -1;
    return before >= 0 && passage->numbers[before].has_unit ? &passage->numbers[before] : NULL;
}

/* Whether a bound could be this figure, roughly. One without a unit is never a time, and a size
 * only to the digit: the 44.8 of "the ceiling is 44.8" is neither 44.6 ms nor 360 GB/s in bits. */
static bool may_be_bound(const Number *number, const KnownFigure *figure) {
    const double roughly = 0.1;
    const double exactly = 1e-6;
    const Value *value = &figure->value;
    const bool is_alike = number->has_dimension
                              ? dimension_equal(number->dimension, value->dimension)
                              : value->dimension.seconds <= 0;
    return value->kind == VALUE_NUMBER && is_alike &&
           figure_is_in_some_unit(number->written ? number->typed : number->value, value,
                                  number->has_dimension || value->dimension.bytes == 0 ? roughly
                                                                                       : exactly);
}

/* Whether a cue gives a bound that the evidence does not have. */
static bool is_misstated(const Finder *finder, const CueMatch *match) {
    const Word *words = finder->passage->words;
    const Number *number = figure_of_cue(finder->passage, match);
    if (number == NULL || number->broken || (number->has_unit && !number->has_dimension) ||
        !vocabulary_finds(LIST_BOUNDS, words + match->first, words + match->end)) {
        return false;
    }
    const GArray *evidence = finder->context->evidence;
    for (guint i = 0; i < evidence->len; i++) {
        if (may_be_bound(number, &g_array_index(evidence, KnownFigure, i))) {
            return false;
        }
    }
    return evidence->len > 0;
}

static bool says_more(const Passage *passage, const CueMatch *matches, size_t count) {
    const CueMatch *match = matches;
    for (unsigned at = 0; at < passage->word_count; at++) {
        match += match < matches + count && at >= match->end;
        const bool is_option = match < matches + count && at >= match->first && match->options != 0;
        const Roles empty = PASSAGE_IDLE | PASSAGE_PUNCTUATION | ROLE(ANSWER) | ROLE(CONCLUDES) |
                            ROLE(SEEMS) | ROLE(WOULD) | ROLE(ALTERNATIVE) | ROLE(CHATTER) |
                            ROLE(BLANK) | ROLE(JOINS) | ROLE(PREPOSITION) | ROLE(SUPPORTS);
        if (!is_option && !word_is(&passage->words[at], empty)) {
            return true;
        }
    }
    return false;
}

Reasons reasons_find(const Passage *passage, const Context *context, uint32_t option,
                     const CueMatch *matches, size_t count) {
    Finder finder = {passage, context, option, {.says_more = says_more(passage, matches, count)}};
    Reasons *found = &finder.reasons;
    uint32_t hints[CUES_MOST_MATCHES]; /* the reasons of each match that counts */
    size_t hint_count = 0;
    const CueMatch *match = matches;
    for (const Clause *clause = passage->clauses; clause < passage->clauses + passage->clause_count;
         clause++) {
        /* A neutral phrase clears its whole clause: "it fits in VRAM" does not blame the VRAM. Nor
         * is "I forgot the bandwidth" a reason. */
        bool is_cleared = false;
        bool is_neutral = false;
        uint32_t misstated = 0;
        const size_t earlier = hint_count;
        for (; match < matches + count && match->first < clause->end; match++) {
            const uint32_t reasons = hints[hint_count++] = match->reasons & option;
            is_cleared |= (match->is_neutral && !is_single(option)) ||
                          (reasons != 0 && (clause->holds & ROLE(BLANK)) != 0) ||
                          (reasons != 0 && is_ruled_out(passage, match));
            is_neutral |= match->is_neutral;
            misstated |= reasons != 0 && is_misstated(&finder, match) ? reasons : 0;
        }
        if (is_cleared) {
            hint_count = earlier;
            continue;
        }
        const uint32_t touched = found->touched;
        const uint32_t compared = found->compared;
        const uint32_t computed = found->computed;
        add_figures(&finder, clause);
        found->misstated |= misstated;
        found->computed &= computed | ~misstated; /* a false bound may equal some other step */
        found->exceeded |= (clause->holds & ROLE(EXCEEDS)) != 0 ? found->compared & ~compared : 0;
        found->touched = is_neutral ? touched : found->touched;
    }
    for (size_t i = 0; i < hint_count; i++) {
        found->named |= is_single(hints[i]) ? hints[i] : 0;
        found->hinted |= hints[i];
    }
    for (size_t i = 0; found->named != 0 && i < hint_count; i++) {
        found->also_hinted |= (hints[i] & found->named) == 0 ? hints[i] : 0;
    }
    return *found;
}
