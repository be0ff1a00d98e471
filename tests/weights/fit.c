/* Fits the weights of the reader's features to labelled answers: `make weights`.
 *
 * An answer teaches that one of the candidates which would earn its label is its conclusion. One
 * that is left to a person teaches that the candidates which earn full marks and the others are
 * equally likely. Each weight is drawn towards its feature's starting value. */
#include "answers/mark/decide.h"
#include "answers/mark/mark.h"
#include "answers/read/hedges.h"
#include "answers/read/weights.h"
#include "drills/bank/bank.h"
#include "grader/input/files.h"

#include <stdio.h>
#include <string.h>

enum { FOLDS = 5, ROUNDS = 200, SEED = 23, FOR_A_PERSON = -1 };
static const double pull = 1;

/* A live candidate, with the indices of the features that it has. */
typedef struct {
    GByteArray *features;
    double share; /* what it would earn; FOR_A_PERSON if it is unclear */
} Option;

typedef struct {
    const char *file;
    Key *key;
    char *answer;
    double label; /* a share of the points, or FOR_A_PERSON */
    int fold;
    GArray *options;
} Example;

typedef struct {
    unsigned count, agreed, set_aside, too_high, too_low;
} Tally;

static double share_of(const Mark *mark) {
    return mark->status == STATUS_UNCLEAR ? FOR_A_PERSON : mark->share;
}

static double label_of(const char *word) {
    static const struct {
        const char *word;
        double share;
    } labels[] = {{"full", 1},      {"correct", 1},           {"part", 0.5},
                  {"partial", 0.5}, {"person", FOR_A_PERSON}, {"unclear", FOR_A_PERSON}};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        if (strcmp(labels[i].word, word) == 0) {
            return labels[i].share;
        }
    }
    return 0;
}

static void take_options(const Submission *submission, void *data) {
    const Example *example = data;
    const Graph *graph = &submission->graph;
    if (graph->live_count < 2 ||
        (example->label == FOR_A_PERSON && hedges_find(graph, submission->heaviest) != NULL)) {
        return;
    }
    for (const Candidate *candidate = graph->first; candidate < graph->end; candidate++) {
        if (!candidate_is_live(candidate)) {
            continue;
        }
        Mark mark;
        decide_mark_as(submission, candidate, &mark);
        const Option option = {g_byte_array_new(), share_of(&mark)};
        const FeatureSet set = features_of(graph, candidate);
        for (size_t i = 0; i < feature_count; i++) {
            const guint8 index = (guint8)i;
            g_byte_array_append(option.features, &index, features_have(set, i));
        }
        g_array_append_val(example->options, option);
    }
}

static Key *key_of(const char *drill, const char *id) {
    static GData *opened;
    if (g_datalist_get_data(&opened, drill) == NULL) {
        g_datalist_set_data(&opened, drill, bank_open(drill));
    }
    const KeySet *key_set = g_datalist_get_data(&opened, drill);
    return key_set_written(key_set, drill_find(key_set_drill(key_set), id));
}

/* The file has a remark, a header, and then rows of drill, question, answer and label. The answers
 * to one question share a fold, so that none is scored on weights that its twin has taught. */
static void read_examples(const char *path, GArray *examples) {
    g_autoptr(Messages) messages = messages_new(NULL);
    g_autoptr(Table) table = files_open(path, NULL, messages);
    for (const Row *row = table_next(table); row != NULL; row = table_next(table)) {
        if (row->origin.line <= 2) {
            continue;
        }
        g_autoptr(GRand) random = g_rand_new_with_seed(SEED + g_str_hash(row_cell(row, 1)));
        Example example = {path,
                           key_of(row_cell(row, 0), row_cell(row, 1)),
                           g_strdup(row_cell(row, 2)),
                           label_of(row_cell(row, 3)),
                           g_rand_int_range(random, 0, FOLDS),
                           g_array_new(FALSE, FALSE, sizeof(Option))};
        Mark mark;
        mark_in_view(example.key, example.answer, MARK_SCORE_ONLY, NULL, &mark, take_options,
                     &example);
        g_array_append_val(examples, example);
    }
}

static double odds_of(const Option *option, const double *weights) {
    double score = 0;
    for (guint i = 0; i < option->features->len; i++) {
        score += weights[option->features->data[i]];
    }
    return exp(score);
}

/* Adds the slope of -log(the chance of an option that earns `share`), or of one that does not. */
static void add_slope(const Example *example, double share, bool earns, double times,
                      double *slope) {
    const double *weights = weights_get();
    const Option *first = (const Option *)(const void *)example->options->data;
    const Option *end = first + example->options->len;
    double all = 0;
    double wanted = 0;
    for (const Option *option = first; option < end; option++) {
        all += odds_of(option, weights);
        wanted += (option->share == share) == earns ? odds_of(option, weights) : 0;
    }
    for (const Option *option = first; wanted > 0 && option < end; option++) {
        const double odds = odds_of(option, weights);
        const double excess = odds / all - ((option->share == share) == earns ? odds / wanted : 0);
        for (guint i = 0; i < option->features->len; i++) {
            slope[option->features->data[i]] += times * excess;
        }
    }
}

/* Gradient descent, with each step scaled by the size of the slopes so far (Adagrad). */
static void fit(const GArray *examples, int held_out) {
    double *weights = weights_get();
    g_autofree double *squares = g_new0(double, feature_count);
    g_autofree double *slope = g_new(double, feature_count);
    for (size_t i = 0; i < feature_count; i++) {
        weights[i] = features[i].start;
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < feature_count; i++) {
            slope[i] = pull * (weights[i] - features[i].start);
        }
        for (guint i = 0; i < examples->len; i++) {
            const Example *example = &g_array_index(examples, Example, i);
            if (example->fold == held_out || example->options->len == 0) {
                continue;
            }
            if (example->label == FOR_A_PERSON) {
                add_slope(example, 1, true, 0.5, slope);
                add_slope(example, 1, false, 0.5, slope);
            } else {
                add_slope(example, example->label, true, 1, slope);
            }
        }
        for (size_t i = 0; i < feature_count; i++) {
            squares[i] += slope[i] * slope[i];
            weights[i] -= 0.5 * slope[i] / sqrt(squares[i] + 1e-9);
        }
    }
}

static void score(const Example *example, Tally *tally) {
    Mark mark;
    mark_answer(example->key, example->answer, MARK_SCORE_ONLY, NULL, &mark);
    const double share = share_of(&mark);
    const bool is_silent = share != FOR_A_PERSON;
    tally->count++;
    tally->agreed += share == example->label;
    tally->set_aside += !is_silent && example->label != FOR_A_PERSON;
    tally->too_high += example->label == FOR_A_PERSON ? share == 1 : share > example->label;
    tally->too_low += is_silent && share < example->label;
}

static void cross_validate(const GArray *examples, char **files, int file_count) {
    g_autofree Tally *tallies = g_new0(Tally, (size_t)file_count);
    for (int fold = 0; fold < FOLDS; fold++) {
        fit(examples, fold);
        int file = 0;
        for (guint i = 0; i < examples->len; i++) {
            const Example *example = &g_array_index(examples, Example, i);
            file += example->file != files[file];
            if (example->fold == fold) {
                score(example, &tallies[file]);
            }
        }
    }
    printf("Each answer is marked with weights fitted without its question (%d folds).\n", FOLDS);
    for (const Tally *tally = tallies; tally < tallies + file_count; tally++) {
        printf("%s: %u answers, %.1f%% agreed, %.1f%% set aside, %u too high, %u too low\n",
               files[tally - tallies], tally->count, 100.0 * tally->agreed / tally->count,
               100.0 * tally->set_aside / tally->count, tally->too_high, tally->too_low);
    }
}

int main(int count, char **words) {
    g_autoptr(GArray) examples = g_array_new(FALSE, FALSE, sizeof(Example));
    for (size_t i = 0; i < feature_count; i++) { /* so that the last fit has no say in this one */
        weights_get()[i] = features[i].start;
    }
    for (int i = 2; i < count; i++) {
        read_examples(words[i], examples);
    }
    cross_validate(examples, words + 2, count - 2);
    fit(examples, -1);
    g_autoptr(GString) text =
        g_string_new("# The weight of each feature in answers/read/features.c. `make weights` "
                     "writes this file.\n");
    for (size_t i = 0; i < feature_count; i++) {
        g_string_append_printf(text, "%s: %.2f\n", features[i].name, weights_get()[i]);
    }
    return !g_file_set_contents(words[1], text->str, (gssize)text->len, NULL);
}
