#include "grader/score/statistics.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "answers/mark/feedback.h"
#include "grader/score/alike.h"

#include <math.h>
#include <string.h>

enum { LEAST_FOR_DISCRIMINATION = 10 };

static void free_tally(gpointer tally) {
    g_hash_table_unref(((MistakeTally *)tally)->losses);
    g_free(tally);
}

static void free_group(gpointer data) {
    Group *group = data;
    g_clear_pointer(&group->unclear_answers, g_array_unref);
    g_clear_pointer(&group->strings, g_string_chunk_free);
    g_free(group->text);
    g_free(group);
}

Statistics *statistics_new(const GPtrArray *questions, bool grouping) {
    Statistics *statistics = g_new(Statistics, 1);
    *statistics = (Statistics){
        .grouping = grouping,
        .book = register_new(),
        .totals = g_array_new(FALSE, FALSE, sizeof(Total)),
        .questions = g_array_new(FALSE, FALSE, sizeof(QuestionTally)),
        .mistakes = g_ptr_array_new_with_free_func(free_tally),
        .unclear = g_ptr_array_new_with_free_func(free_group),
        .unexplained = g_ptr_array_new_with_free_func(free_group),
        .groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    for (guint i = 0; i < questions->len; i++) {
        const QuestionTally tally = {.question = questions->pdata[i]};
        g_array_append_val(statistics->questions, tally);
        statistics->points += tally.question->points;
    }
    return statistics;
}

void statistics_free(Statistics *statistics) {
    register_free(statistics->book);
    g_array_unref(statistics->totals);
    g_array_unref(statistics->questions);
    g_ptr_array_unref(statistics->mistakes);
    g_ptr_array_unref(statistics->unclear);
    g_ptr_array_unref(statistics->unexplained);
    g_hash_table_unref(statistics->groups);
    g_free(statistics);
}

/* The tally of a mistake, which is added if it is new. */
static MistakeTally *tally_of(Statistics *statistics, const Mistake *mistake) {
    for (guint i = 0; i < statistics->mistakes->len; i++) {
        MistakeTally *tally = statistics->mistakes->pdata[i];
        if (strcmp(tally->mistake->id, mistake->id) == 0) {
            return tally;
        }
    }
    MistakeTally *tally = g_new(MistakeTally, 1);
    *tally = (MistakeTally){.mistake = mistake,
                            .losses = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    g_ptr_array_add(statistics->mistakes, tally);
    return tally;
}

static void count_mistake(MistakeTally *tally, const Student *student, QuestionTally *question,
                          double lost) {
    tally->answers++;
    tally->students += tally->last != student;
    tally->last = student;
    tally->lost += lost;
    Loss *loss = g_hash_table_lookup(tally->losses, question);
    if (loss == NULL) {
        loss = g_new0(Loss, 1);
        g_hash_table_insert(tally->losses, question, loss);
    }
    loss->answers++;
    loss->points += lost;
}

static Group *join_group(Statistics *statistics, GPtrArray *list, const Question *question,
                         const char *text, const char *reading) {
    g_autofree char *key =
        g_strdup_printf("%d %zu %s", list == statistics->unclear, question->index, reading);
    Group *group = g_hash_table_lookup(statistics->groups, key);
    if (group == NULL) {
        group = g_new(Group, 1);
        *group = (Group){.question = question, .text = g_strdup(text)};
        if (list == statistics->unclear) {
            group->unclear_answers = g_array_new(FALSE, FALSE, sizeof(UnclearAnswer));
            group->strings = g_string_chunk_new(0);
        }
        g_hash_table_insert(statistics->groups, g_steal_pointer(&key), group);
        g_ptr_array_add(list, group);
    }
    group->count++;
    return group;
}

static void group_unclear(Statistics *statistics, const Student *student, const Entry *entry) {
    const Key *key = entry->key;
    g_autofree char *read_as = feedback_read_as(key, &entry->mark);
    g_autofree char *feedback = entry_feedback(entry);
    g_autofree char *signature = alike_signature(key, entry->text, &entry->mark);
    const char *owner = entry_is_personal(entry) ? student->id : "";
    g_autofree char *reading = g_strdup_printf(
        "%d %s\n%s", class_answer(student, key->question)->trouble, owner, signature);
    Group *group = join_group(statistics, statistics->unclear, key->question, entry->text, reading);
    group->is_personal = owner[0] != '\0';
    GStringChunk *strings = group->strings;
    const UnclearAnswer unclear = {student,
                                   g_string_chunk_insert_const(strings, entry->text),
                                   g_string_chunk_insert_const(strings, read_as),
                                   g_string_chunk_insert_const(strings, key->text),
                                   g_string_chunk_insert_const(strings, feedback),
                                   entry->score};
    g_array_append_val(group->unclear_answers, unclear);
}

static void group_unexplained(Statistics *statistics, const Entry *entry) {
    enum { DIGITS = 3 }; /* so that 42.9 and 42.86 count as one answer */
    const Key *key = entry->key;
    Value value = entry->mark.value;
    if (key->choice_list == NULL && quantity_alike(&value, &key->unit.size)) {
        value.amount = rational_divide(&value.amount, &key->unit.size.amount);
        value.amount = rational_round(&value.amount, DIGITS);
        value.amount = rational_multiply(&value.amount, &key->unit.size.amount);
    }
    g_autofree char *text = key->choice_list == NULL && rational_is_valid(&value.amount)
                                ? display_in(&value, &key->unit, DISPLAY_DIGITS)
                                : feedback_read_as(key, &entry->mark);
    join_group(statistics, statistics->unexplained, key->question, text, text)->is_number =
        key->is_number && value.kind == VALUE_NUMBER;
}

static void group_entry(Statistics *statistics, const Student *student, const Entry *entry) {
    if (entry->override != NULL) {
        return;
    }
    if (entry->mark.status == STATUS_UNCLEAR) {
        group_unclear(statistics, student, entry);
    } else if (entry->mark.status == STATUS_WRONG && entry->mark.diagnosis.count == 0) {
        group_unexplained(statistics, entry);
    }
}

static void count_entry(Statistics *statistics, QuestionTally *tally, const Paper *paper,
                        const Entry *entry) {
    const double points = tally->question->points;
    const double x = points > 0 ? entry->score / points : entry->mark.share;
    const double y = paper->score - entry->score;
    const double lost = entry->status != STATUS_UNCLEAR ? points - entry->score : 0;
    tally->statuses[entry->status]++;
    tally->missed.answers += lost > 0;
    tally->missed.points += lost;
    tally->x += x;
    tally->xx += x * x;
    tally->y += y;
    tally->yy += y * y;
    tally->xy += x * y;
    if (entry->doubt != NULL) {
        tally->doubt = entry->doubt;
        return;
    }
    const Diagnosis *diagnosis = &entry->mark.diagnosis;
    for (unsigned i = 0; entry->status != STATUS_CORRECT && i < diagnosis_made(diagnosis); i++) {
        count_mistake(tally_of(statistics, diagnosis->findings[i].mistake), paper->student, tally,
                      lost);
    }
}

void statistics_add(Statistics *statistics, const Paper *paper) {
    if (statistics->keeps_rows) {
        register_add(statistics->book, paper);
    }
    if (!paper_counts(paper)) {
        return;
    }
    statistics->provisional += paper->unclear > 0;
    const Total total = {paper->student, paper->score, paper->unclear};
    g_array_append_val(statistics->totals, total);
    for (size_t i = 0; i < paper->count; i++) {
        const Entry *entry = &paper->entries[i];
        count_entry(statistics, &g_array_index(statistics->questions, QuestionTally, i), paper,
                    entry);
        if (statistics->grouping) {
            group_entry(statistics, paper->student, entry);
        }
    }
}

static gint order(double a, double b) {
    return (a > b) - (a < b);
}

static gint by_students(gconstpointer left, gconstpointer right) {
    const MistakeTally *a = *(MistakeTally *const *)left;
    const MistakeTally *b = *(MistakeTally *const *)right;
    if (a->students != b->students) {
        return order(b->students, a->students);
    }
    return a->answers != b->answers ? order(b->answers, a->answers)
                                    : strcmp(a->mistake->id, b->mistake->id);
}

/* Answers that are marked by hand come last, question by question. */
static size_t rank(const Group *group) {
    return group->question->by_hand ? group->question->index + 1 : 0;
}

static gint by_size(gconstpointer left, gconstpointer right) {
    const Group *a = *(Group *const *)left;
    const Group *b = *(Group *const *)right;
    if (rank(a) != rank(b)) {
        return rank(a) > rank(b) ? 1 : -1;
    }
    if (a->count != b->count) {
        return order(b->count, a->count);
    }
    return a->question != b->question
               ? order((double)a->question->index, (double)b->question->index)
               : strcmp(a->text, b->text);
}

static gint by_score(gconstpointer a, gconstpointer b) {
    return order(((const Total *)a)->score, ((const Total *)b)->score);
}

static void sum_scores(Statistics *statistics) {
    g_autoptr(GArray) sorted = g_array_copy(statistics->totals);
    g_array_sort(sorted, by_score);
    const Total *totals = &g_array_index(sorted, Total, 0);
    const guint count = sorted->len;
    for (guint i = 0; i < count; i++) {
        statistics->mean += totals[i].score / count;
    }
    statistics->median = (totals[(count - 1) / 2].score + totals[count / 2].score) / 2;
    statistics->lowest = totals[0].score;
    statistics->highest = totals[count - 1].score;
}

/* A question that nobody could answer is hard, even if they said so in words that are unclear. */
static void count_unanswerable(QuestionTally *tally, unsigned students) {
    if (tally->x == 0 && tally->doubt == NULL && !tally->question->by_hand) {
        tally->missed = (Loss){students, students * tally->question->points};
    }
}

void statistics_finish(Statistics *statistics) {
    enum { SHARED_BY_ONE_IN = 40 };
    g_ptr_array_sort(statistics->mistakes, by_students);
    g_ptr_array_sort(statistics->unclear, by_size);
    g_ptr_array_sort(statistics->unexplained, by_size);
    const guint many = MAX(2, statistics->totals->len / SHARED_BY_ONE_IN);
    guint shared = 0;
    while (shared < statistics->unexplained->len &&
           ((const Group *)statistics->unexplained->pdata[shared])->count >= many) {
        shared++;
    }
    g_ptr_array_set_size(statistics->unexplained, (gint)shared);
    for (guint i = 0; i < statistics->questions->len; i++) {
        count_unanswerable(&g_array_index(statistics->questions, QuestionTally, i),
                           statistics->totals->len);
    }
    if (statistics->totals->len > 0) {
        sum_scores(statistics);
    }
}

double statistics_facility(const Statistics *statistics, const QuestionTally *tally) {
    return tally->x / MAX(1, statistics->totals->len);
}

double statistics_discrimination(const Statistics *statistics, const QuestionTally *tally) {
    const double n = statistics->totals->len;
    const double spread_here = n * tally->xx - tally->x * tally->x;
    const double spread_elsewhere = n * tally->yy - tally->y * tally->y;
    const double noise = 1e-9; /* of the sums' rounding */
    const bool all_alike =
        spread_here <= noise * n * tally->xx || spread_elsewhere <= noise * n * tally->yy;
    if (n < LEAST_FOR_DISCRIMINATION || all_alike) {
        return (double)NAN;
    }
    return (n * tally->xy - tally->x * tally->y) / sqrt(spread_here * spread_elsewhere);
}

GPtrArray *statistics_doubts(const Statistics *statistics) {
    GPtrArray *reasons = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < statistics->questions->len; i++) {
        const QuestionDoubt *doubt = g_array_index(statistics->questions, QuestionTally, i).doubt;
        if (doubt != NULL && g_hash_table_add(seen, lent(doubt->reason))) {
            g_ptr_array_add(reasons, lent(doubt->reason));
        }
    }
    return reasons;
}

static gint by_frequency(gconstpointer left, gconstpointer right, gpointer losses) {
    const Loss *a = g_hash_table_lookup(losses, left);
    const Loss *b = g_hash_table_lookup(losses, right);
    const gint sizes = order(b->answers, a->answers);
    return sizes != 0 ? sizes
                      : order((double)((const QuestionTally *)left)->question->index,
                              (double)((const QuestionTally *)right)->question->index);
}

static GList *questions_of(const MistakeTally *tally) {
    return g_list_sort_with_data(g_hash_table_get_keys(tally->losses), by_frequency, tally->losses);
}

const QuestionTally *statistics_commonest(const MistakeTally *tally) {
    g_autoptr(GList) questions = questions_of(tally);
    return questions->data;
}

char *statistics_where(const MistakeTally *tally) {
    enum { MOST_NAMED = 4 };
    g_autoptr(GList) questions = questions_of(tally);
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (const GList *link = questions; link != NULL && ids->len < MOST_NAMED; link = link->next) {
        g_ptr_array_add(ids, lent(((const QuestionTally *)link->data)->question->id));
    }
    return text_join_first(ids, g_hash_table_size(tally->losses));
}

char *statistics_who(const Group *group, unsigned most_named) {
    g_autoptr(GPtrArray) ids = g_ptr_array_new();
    for (guint i = 0; i < MIN(group->count, most_named); i++) {
        g_ptr_array_add(ids,
                        lent(g_array_index(group->unclear_answers, UnclearAnswer, i).student->id));
    }
    return text_join_first(ids, group->count);
}
