#include "answers/read/weights.h"

#include "answers/base/yaml.h"

#include <pthread.h>

static double *weights;

/* A feature that is new since the last fit has its starting weight. */
static void load(void) {
    YamlFile *file = yaml_file_built_in(embedded_weights);
    weights = g_new(double, feature_count);
    for (size_t i = 0; i < feature_count; i++) {
        const YamlItem *item = yaml_get(yaml_file_root(file), features[i].name);
        weights[i] = item != NULL ? g_ascii_strtod(item->text, NULL) : features[i].start;
    }
    yaml_file_unref(file);
}

double *weights_get(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return weights;
}

static double score_of(const Graph *graph, const Candidate *candidate) {
    const double *each = weights_get();
    const FeatureSet set = features_of(graph, candidate);
    double score = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(set.bits); i++) {
        for (uint64_t bits = set.bits[i]; bits != 0; bits &= bits - 1) {
            score += each[i * 64 + (size_t)__builtin_ctzll(bits)];
        }
    }
    return score;
}

const Candidate *weights_share(const Graph *graph) {
    const Candidate *heaviest = NULL;
    double total = 0;
    for (Candidate *candidate = graph->first; candidate < graph->end; candidate++) {
        if (candidate_is_live(candidate)) {
            candidate->weight = graph->live_count > 1 ? exp(score_of(graph, candidate)) : 1;
            total += candidate->weight;
            heaviest =
                heaviest == NULL || candidate->weight >= heaviest->weight ? candidate : heaviest;
        }
    }
    for (Candidate *candidate = graph->first; heaviest != NULL && candidate < graph->end;
         candidate++) {
        candidate->weight /= total;
    }
    return heaviest;
}
