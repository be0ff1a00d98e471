#include "answers/mark/why.h"

#include "answers/base/text.h"
#include "answers/mark/decide.h"
#include "answers/mark/feedback.h"
#include "answers/read/hedges.h"
#include "answers/read/weights.h"

static void clear(gpointer data) {
    Why *why = data;
    g_free(why->text);
    g_free(why->part);
    g_ptr_array_unref(why->features);
}

static char *part_of(const Submission *submission, const Candidate *candidate, bool is_hedge) {
    if (!candidate_is_live(candidate)) {
        return g_strdup(candidate->is_denied ? "is denied or taken back."
                                             : "is working, whose result follows.");
    }
    if (submission->heaviest == NULL) {
        return g_strdup("is one of a list.");
    }
    Mark mark;
    decide_mark_as(submission, candidate, &mark);
    g_autofree char *read_as = feedback_read_as(submission->key, &mark);
    GString *part = g_string_new("");
    g_string_printf(part, "has %.0f%% of the weight. As the conclusion, it is ",
                    100 * candidate->weight);
    text_append(part, read_as[0] != '\0' ? "read as " : NULL, read_as, " and is ", NULL);
    text_append(part, mark_status_name(mark.status), ".", NULL);
    if (is_hedge) {
        g_string_append(part, " It is offered beside another, which makes the answer unclear.");
    }
    return g_string_free(part, FALSE);
}

static gint by_size(gconstpointer left, gconstpointer right) {
    const double a = fabs(g_ascii_strtod(*(const char *const *)left, NULL));
    const double b = fabs(g_ascii_strtod(*(const char *const *)right, NULL));
    return (a < b) - (a > b);
}

/* A feature that all the candidates have decides nothing. */
static FeatureSet shared_features(const Graph *graph) {
    FeatureSet shared;
    memset(&shared, 0xFF, sizeof shared);
    for (const Candidate *one = graph->first; one < graph->end; one++) {
        const FeatureSet own = candidate_is_live(one) ? features_of(graph, one) : shared;
        for (size_t i = 0; i < G_N_ELEMENTS(shared.bits); i++) {
            shared.bits[i] &= own.bits[i];
        }
    }
    return shared;
}

static void add_features(FeatureSet own, FeatureSet shared, GPtrArray *lines) {
    for (size_t i = 0; i < feature_count; i++) {
        const double weight = weights_get()[i];
        if (features_have(own, i) && !features_have(shared, i) && fabs(weight) >= 0.05) {
            g_ptr_array_add(lines, g_strdup_printf("%+.1f %s (%s)", weight, features[i].meaning,
                                                   features[i].name));
        }
    }
    g_ptr_array_sort(lines, by_size);
}

GArray *why_list(const Submission *submission) {
    const Graph *graph = &submission->graph;
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Why));
    g_array_set_clear_func(list, clear);
    const Candidate *hedge =
        submission->heaviest != NULL ? hedges_find(graph, submission->heaviest) : NULL;
    const bool has_rivals = graph->live_count > 1;
    const FeatureSet shared = has_rivals ? shared_features(graph) : (FeatureSet){{0}};
    for (const Candidate *candidate = graph->first; candidate < graph->end; candidate++) {
        const Span span = candidate_span(graph->passage, candidate);
        const Why why = {g_strndup(graph->passage->text->str + span.start, span.end - span.start),
                         part_of(submission, candidate, candidate == hedge),
                         g_ptr_array_new_with_free_func(g_free)};
        if (has_rivals && candidate_is_live(candidate)) {
            add_features(features_of(graph, candidate), shared, why.features);
        }
        g_array_append_val(list, why);
    }
    return list;
}
