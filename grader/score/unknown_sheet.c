#include "grader/score/unknown_sheet.h"

#include <math.h>

enum {
    MOST_TRIED = 200,    /* variants of a question, for one answer... */
    TRIED_IN_ALL = 8000, /* ...unless the drill is long */
    FEWEST_TRIED = 8,
    SAMPLED_ONE_IN = 4, /* of those, where not all can be tried */
    MOST_KEYS = 100000, /* that are computed in a run; after that, only those are tried */
    PLACES = 1 << 18,   /* to keep them in */
};

static const double hopeless = -6; /* a weight at which the rest of a paper is not looked at */

typedef struct {
    const Question *question; /* NULL in an empty place */
    uint64_t number;          /* of the variant */
    float key;
} Known;

struct UnknownSheet {
    KeySet *key_set;
    uint64_t most_tried;
    guint computed;
    Known known[PLACES];
};

UnknownSheet *unknown_sheet_new(KeySet *key_set) {
    UnknownSheet *sheet = g_new0(UnknownSheet, 1);
    const guint questions = key_set_drill(key_set)->questions->len;
    sheet->key_set = key_set;
    sheet->most_tried = CLAMP(TRIED_IN_ALL / questions, FEWEST_TRIED, MOST_TRIED);
    return sheet;
}

void unknown_sheet_free(UnknownSheet *sheet) {
    g_free(sheet);
}

/* NAN for a variant that is never drawn, or is past the limit. A question's variants are kept side
 * by side, and a later key takes the place of an earlier one. */
static float find_key(UnknownSheet *sheet, const Question *question, uint64_t number) {
    const uint64_t apart = 162013; /* the golden section of PLACES */
    Known *known = &sheet->known[(question->index * apart + number) % PLACES];
    if (known->question == question && known->number == number) {
        return known->key;
    }
    if (sheet->computed == MOST_KEYS) {
        return NAN;
    }
    sheet->computed++;
    g_autoptr(Key) key = key_set_variant(sheet->key_set, question, number, NULL);
    *known = (Known){question, number, key != NULL ? reading_of_key(key) : NAN};
    return known->key;
}

/* The options that one varied figure may still have. */
typedef struct {
    guint count;
    uint8_t options[QUESTION_MOST_OPTIONS];
} OpenOptions;

/* `open` holds them by Vary. */
static OpenOptions *options_of(GHashTable *open, Vary *vary) {
    OpenOptions *figures = g_hash_table_lookup(open, vary);
    if (figures == NULL) {
        figures = g_new(OpenOptions, 1);
        for (figures->count = 0; figures->count < vary->options->len; figures->count++) {
            figures->options[figures->count] = (uint8_t)figures->count;
        }
        g_hash_table_insert(open, vary, figures);
    }
    return figures;
}

/* One answer, held against the variants of its question that are still possible. */
typedef struct {
    const Question *question;
    guint varied; /* figures */
    OpenOptions *figures[QUESTION_MOST_VARIED];
    uint64_t possible;
    unsigned drawn;   /* of the variants tried, those that a sheet can have */
    unsigned fitting; /* and those that the answer fits */
    bool fit[QUESTION_MOST_VARIED][QUESTION_MOST_OPTIONS]; /* the options that these have */
} Trial;

/* Goes through the possible variants in long strides, so that a few are a fair sample. It counts as
 * an odometer does, with a wheel for the open options of each figure. */
static void choose_variants(const Trial *trial, uint64_t *numbers, uint64_t count) {
    uint64_t stride = 1000003; /* a prime above any list's length */
    bool carries[MOST_TRIED];
    for (uint64_t j = 0; j < count; j++) {
        numbers[j] = 0;
        carries[j] = false;
    }
    for (guint i = trial->varied; i-- > 0;) {
        const OpenOptions *wheel = trial->figures[i];
        const guint options = ((const Vary *)trial->question->varies->pdata[i])->options->len;
        g_assert(wheel->count > 0);
        const uint64_t step = stride % wheel->count;
        stride /= wheel->count;
        for (uint64_t j = 0, at = 0; j < count; j++) {
            numbers[j] = numbers[j] * options + wheel->options[at];
            at += step + carries[j];
            carries[j] = at >= wheel->count;
            at -= carries[j] ? wheel->count : 0;
        }
    }
}

static void try_variant(Trial *trial, const Reading *reading, uint64_t number, float key) {
    if (!isnan(key)) {
        trial->drawn++;
    }
    if (reading_fits(reading, key)) {
        trial->fitting++;
        for (guint i = 0; i < trial->varied; i++) {
            const guint options = ((const Vary *)trial->question->varies->pdata[i])->options->len;
            trial->fit[i][number % options] = true;
            number /= options;
        }
    }
}

static void try_variants(UnknownSheet *sheet, Trial *trial, const Reading *reading,
                         uint64_t count) {
    uint64_t numbers[MOST_TRIED];
    choose_variants(trial, numbers, count);
    for (uint64_t i = 0; i < count; i++) {
        try_variant(trial, reading, numbers[i], find_key(sheet, trial->question, numbers[i]));
    }
}

static void narrow(const Trial *trial) {
    for (guint i = 0; i < trial->varied; i++) {
        OpenOptions *figures = trial->figures[i];
        guint kept = 0;
        for (guint j = 0; j < figures->count; j++) {
            figures->options[kept] = figures->options[j];
            kept += trial->fit[i][figures->options[j]];
        }
        figures->count = kept;
    }
}

/* The share of the possible variants that an answer fits. If there are too many to try them all, an
 * amount that fits none of those tried is given the chance that it has anyway. */
static double weigh_answer(UnknownSheet *sheet, GHashTable *open, const Question *question,
                           const Reading *reading, unsigned *fits) {
    Trial trial = {.question = question, .varied = question->varies->len, .possible = 1};
    for (guint i = 0; i < trial.varied; i++) {
        trial.figures[i] = options_of(open, question->varies->pdata[i]);
        trial.possible *= trial.figures[i]->count;
    }
    const bool is_sample = trial.possible > sheet->most_tried;
    try_variants(sheet, &trial, reading,
                 is_sample ? sheet->most_tried / SAMPLED_ONE_IN : trial.possible);
    const double share = (double)trial.fitting / MAX(trial.drawn, 1);
    *fits += reading_misses(reading) && trial.fitting > 0;
    if (is_sample) {
        return MAX(share, (double)reading->slack);
    }
    if (trial.fitting > 0) {
        narrow(&trial);
    }
    return share;
}

unsigned unknown_sheet_weigh(UnknownSheet *sheet, const GPtrArray *questions,
                             const Reading *readings, Odds *odds) {
    g_autoptr(GHashTable) open = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    unsigned fits = 0;
    for (guint i = 0; i < questions->len && odds_weight(odds, false) > hopeless; i++) {
        if (readings[i].fit != FIT_NONE) {
            odds_add(odds, &readings[i],
                     weigh_answer(sheet, open, questions->pdata[i], &readings[i], &fits));
        }
    }
    return fits;
}
