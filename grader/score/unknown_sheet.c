#include "grader/score/unknown_sheet.h"

#include <math.h>

enum {
    MOST_TRIED = 200,    /* variants of a question, for one answer... */
    TRIED_IN_ALL = 8000, /* ...unless the drill is long */
    FEWEST_TRIED = 8,
    SAMPLED_ONE_IN = 4, /* of those, where not all can be tried */
    MOST_KEYS = 100000, /* that are computed in a run; after that, only those are tried */
};

static const double hopeless = -6; /* a weight at which the rest of a paper is not looked at */

struct UnknownSheet {
    KeySet *key_set;
    uint64_t most_tried;
    GArray *keys;       /* floats; NAN for a variant that is never drawn */
    GHashTable **known; /* by question: from a variant's number to one more than its key's index */
};

UnknownSheet *unknown_sheet_new(KeySet *key_set) {
    UnknownSheet *sheet = g_new(UnknownSheet, 1);
    const guint questions = key_set_drill(key_set)->questions->len;
    *sheet =
        (UnknownSheet){key_set, CLAMP(TRIED_IN_ALL / questions, FEWEST_TRIED, MOST_TRIED),
                       g_array_new(FALSE, FALSE, sizeof(float)), g_new0(GHashTable *, questions)};
    return sheet;
}

void unknown_sheet_free(UnknownSheet *sheet) {
    for (guint i = 0; i < key_set_drill(sheet->key_set)->questions->len; i++) {
        g_clear_pointer(&sheet->known[i], g_hash_table_unref);
    }
    g_free(sheet->known);
    g_array_unref(sheet->keys);
    g_free(sheet);
}

/* Variants of one question whose keys are to be computed, and put at the end of the sheet's. */
typedef struct {
    const UnknownSheet *sheet;
    const Question *question;
    guint count;
    uint64_t numbers[MOST_TRIED];
} Missing;

/* One more than the index of a variant's key; 0 if there is no room for it. */
static guint find_key(Missing *missing, uint64_t number) {
    G_STATIC_ASSERT(sizeof(gpointer) >= sizeof number);
    GHashTable **known = &missing->sheet->known[missing->question->index];
    *known = *known != NULL ? *known : g_hash_table_new(NULL, NULL);
    guint place = GPOINTER_TO_UINT(g_hash_table_lookup(*known, GSIZE_TO_POINTER(number)));
    if (place == 0 && missing->sheet->keys->len + missing->count < MOST_KEYS) {
        missing->numbers[missing->count++] = number;
        place = missing->sheet->keys->len + missing->count;
        g_hash_table_insert(*known, GSIZE_TO_POINTER(number), GUINT_TO_POINTER(place));
    }
    return place;
}

static void compute_key(gpointer data, KeyPicker *picker, size_t index) {
    const Missing *missing = data;
    const GArray *keys = missing->sheet->keys;
    g_autoptr(Key) key =
        key_set_variant(picker->key_set, missing->question, missing->numbers[index], NULL);
    g_array_index(keys, float, keys->len - missing->count + index) =
        key != NULL ? reading_of_key(key) : NAN;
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

/* `index` counts the possible variants, as a variant's number counts them all. */
static uint64_t number_of(const Trial *trial, uint64_t index) {
    const GPtrArray *varies = trial->question->varies;
    uint64_t number = 0;
    for (guint i = trial->varied; i-- > 0;) {
        number = number * ((const Vary *)varies->pdata[i])->options->len +
                 trial->figures[i]->options[index % trial->figures[i]->count];
        index /= trial->figures[i]->count;
    }
    return number;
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

static void try_variants(const UnknownSheet *sheet, Trial *trial, const Reading *reading,
                         uint64_t count) {
    enum { ANSWERS_TO_A_KEY = 20 };  /* that take as long */
    const uint64_t stride = 1000003; /* a prime above any list's length */
    uint64_t numbers[MOST_TRIED];
    guint places[MOST_TRIED];
    Missing missing = {sheet, trial->question, .count = 0};
    for (uint64_t i = 0; i < count; i++) {
        numbers[i] = number_of(trial, i * stride % trial->possible);
        places[i] = find_key(&missing, numbers[i]);
    }
    if (missing.count > 0) {
        g_array_set_size(sheet->keys, sheet->keys->len + missing.count);
        key_picker_share((KeyWork){
            {.key_set = sheet->key_set}, missing.count, ANSWERS_TO_A_KEY, compute_key, &missing});
    }
    for (uint64_t i = 0; i < count; i++) {
        if (places[i] != 0) {
            try_variant(trial, reading, numbers[i],
                        g_array_index(sheet->keys, float, places[i] - 1));
        }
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
