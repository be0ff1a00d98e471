#include "grader/term/term.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "answers/key/distractors.h"

#include <math.h>
#include <string.h>

/* A mistake that a student made at least once in an assignment. */
typedef struct {
    Habit *habit;
    guint assignment;
} Lapse;

static void free_learner(gpointer data) {
    Learner *learner = data;
    g_free(learner->id);
    g_free(learner->name);
    g_free(learner->works);
    g_array_unref(learner->masteries);
    g_array_unref(learner->lapses);
    g_free(learner);
}

TermRecord *term_new(guint count) {
    TermRecord *term = g_new(TermRecord, 1);
    *term = (TermRecord){
        .count = count,
        .homeworks = g_new0(Homework, count),
        .learners = g_ptr_array_new_with_free_func(free_learner),
        .skills = g_ptr_array_new(),
        .habits = g_ptr_array_new(),
        .learners_by_id = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .habits_by_title = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free),
        .skill_indices = g_array_new(FALSE, FALSE, sizeof(guint))};
    return term;
}

void term_free(TermRecord *term) {
    for (guint i = 0; i < term->count; i++) {
        g_free(term->homeworks[i].name);
    }
    g_free(term->homeworks);
    g_ptr_array_unref(term->learners);
    g_ptr_array_unref(term->skills);
    g_ptr_array_unref(term->habits);
    g_hash_table_unref(term->learners_by_id);
    g_hash_table_unref(term->habits_by_title);
    g_array_unref(term->skill_indices);
    g_free(term);
}

/* Notes that the mistake can be made in the assignment at hand. Two drills may use one id for
 * different mistakes, so it goes by its title. */
static Habit *make_possible(TermRecord *term, const Mistake *mistake) {
    Habit *habit = g_hash_table_lookup(term->habits_by_title, mistake->title);
    if (habit == NULL) {
        habit = g_malloc(sizeof *habit + term->count * sizeof(int));
        *habit = (Habit){.id = text_intern(mistake->id), .title = text_intern(mistake->title)};
        memset(habit->students, -1, term->count * sizeof(int));
        g_hash_table_insert(term->habits_by_title, lent(habit->title), habit);
    }
    habit->students[term->begun - 1] = MAX(habit->students[term->begun - 1], 0);
    return habit;
}

static void make_all_possible(TermRecord *term, const GArray *distractors) {
    for (guint i = 0; i < distractors->len; i++) {
        const Distractor *distractor = &g_array_index(distractors, Distractor, i);
        if (!distractor->passes) {
            make_possible(term, distractor->mistake);
        }
    }
}

static void note_question(TermRecord *term, const KeySet *key_set, const Question *question) {
    const char *skill = text_intern(key_set_skill(key_set, question));
    guint index = term->skills->len;
    if (!g_ptr_array_find(term->skills, skill, &index)) {
        g_ptr_array_add(term->skills, lent(skill));
    }
    g_array_append_val(term->skill_indices, index);
    Key *key = key_set_written(key_set, question);
    if (key->is_number || key->choice_list != NULL) {
        make_all_possible(term, key_distractors(key));
    }
    if (key->is_number) {
        make_all_possible(term, key_slips(key));
        make_possible(term, &mistake_arithmetic);
        make_possible(term, &mistake_dimension);
    }
}

void term_begin(TermRecord *term, const char *name, const GPtrArray *questions) {
    Homework *homework = &term->homeworks[term->begun++];
    homework->name = g_strdup(name);
    for (guint i = 0; i < questions->len; i++) {
        homework->points += ((const Question *)questions->pdata[i])->points;
    }
}

/* "jdoe" for "JDoe@example.edu". */
static char *stem_of(const char *id) {
    return g_strdelimit(text_fold(id), "@", '\0');
}

/* The students' ids by their stems; NULL where two have the same. */
static GHashTable *ids_by_stem(const Class *class) {
    GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < class->students->len; i++) {
        const char *id = ((const Student *)class->students->pdata[i])->id;
        char *stem = stem_of(id);
        g_hash_table_insert(ids, stem, g_hash_table_contains(ids, stem) ? NULL : lent(id));
    }
    return ids;
}

/* The id in the class that is like the learner's; or NULL. */
static const char *find_like(const Class *class, GHashTable *by_stem, const Learner *learner) {
    bool by_likeness = false;
    const Person *person = roster_find(class->roster, learner->id, COLUMN_LOGIN, &by_likeness);
    if (person != NULL) {
        return by_likeness ? person->id : NULL;
    }
    g_autofree char *stem = stem_of(learner->id);
    return g_hash_table_lookup(by_stem, stem);
}

/* One service knows a student as jdoe, and another as jdoe@example.edu. The class's id for them
 * becomes one of the learner's, unless it could be either of two learners'. */
static void match_addresses(TermRecord *term, const Class *class) {
    g_autoptr(GHashTable) by_stem = ids_by_stem(class);
    g_autoptr(GHashTable) claims = g_hash_table_new(g_str_hash, g_str_equal); /* NULL for two */
    for (guint i = 0; i < term->learners->len; i++) {
        Learner *learner = term->learners->pdata[i];
        const char *id = find_like(class, by_stem, learner);
        if (id != NULL && (strchr(id, '@') != NULL) != (strchr(learner->id, '@') != NULL)) {
            g_hash_table_insert(claims, lent(id),
                                g_hash_table_contains(claims, id) ? NULL : learner);
        }
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, claims);
    for (gpointer id = NULL, learner = NULL; g_hash_table_iter_next(&each, &id, &learner);) {
        g_autofree char *folded = text_fold(id);
        if (learner != NULL && !g_hash_table_contains(term->learners_by_id, folded)) {
            g_hash_table_insert(term->learners_by_id, g_steal_pointer(&folded), learner);
        }
    }
}

void term_expect(TermRecord *term, const ScoringOptions *rules, const Class *class,
                 WorkState of_unlisted) {
    match_addresses(term, class);
    term->homeworks[term->begun - 1].of_unlisted = of_unlisted;
    g_array_set_size(term->skill_indices, 0);
    for (guint i = 0; i < rules->questions->len; i++) {
        note_question(term, rules->key_set, rules->questions->pdata[i]);
    }
}

/* What a student may go by in another assignment, the surest first. Only a roster vouches for more
 * than one id, and a service's number must not be taken for a university's. */
static GPtrArray *ids_of(const Student *student) {
    static const Column others[] = {COLUMN_LOGIN, COLUMN_EMAIL, COLUMN_NUMBER};
    const Identity *identity = &student->identity;
    GPtrArray *ids = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(ids, g_strdup(student->folded));
    for (size_t i = 0; student->person != NULL && i < G_N_ELEMENTS(others); i++) {
        if (identity->id[others[i]] != NULL) {
            g_ptr_array_add(ids, text_fold(identity->id[others[i]]));
        }
    }
    if (identity->id[COLUMN_SERVICE_ID] != NULL && identity->issuer != NULL &&
        !identity->issuer->renumbers) {
        g_ptr_array_add(
            ids, g_strconcat("\n", identity->issuer->name, identity->id[COLUMN_SERVICE_ID], NULL));
    }
    return ids;
}

static Learner *add_learner(TermRecord *term, const Student *student) {
    Learner *learner = g_new(Learner, 1);
    *learner = (Learner){.id = g_strdup(student->id),
                         .works = g_new0(Work, term->count),
                         .masteries = g_array_new(FALSE, TRUE, sizeof(Mastery)),
                         .lapses = g_array_new(FALSE, FALSE, sizeof(Lapse))};
    g_ptr_array_add(term->learners, learner);
    return learner;
}

/* Two students of one assignment are never one learner. */
static Learner *find_learner(TermRecord *term, const Student *student) {
    g_autoptr(GPtrArray) ids = ids_of(student);
    Learner *learner = NULL;
    for (guint i = 0; learner == NULL && i < ids->len; i++) {
        Learner *found = g_hash_table_lookup(term->learners_by_id, ids->pdata[i]);
        learner =
            found != NULL && found->works[term->begun - 1].state == WORK_NOT_SET ? found : NULL;
    }
    learner = learner != NULL ? learner : add_learner(term, student);
    for (guint i = 0; i < ids->len; i++) {
        if (!g_hash_table_contains(term->learners_by_id, ids->pdata[i])) {
            g_hash_table_insert(term->learners_by_id, g_strdup(ids->pdata[i]), learner);
        }
    }
    if (learner->name == NULL) {
        learner->name = g_strdup(student->identity.id[COLUMN_NAME]);
    }
    return learner;
}

static void add_to_mastery(Learner *learner, guint skill, guint assignment, const Entry *entry) {
    g_array_set_size(learner->masteries, MAX(learner->masteries->len, skill + 1));
    Mastery *mastery = &g_array_index(learner->masteries, Mastery, skill);
    const double kept = mastery->latest == assignment ? 1 : 0.5;
    *mastery = (Mastery){kept * mastery->earned + entry->score,
                         kept * mastery->possible + entry->key->question->points, assignment};
}

static void add_lapse(TermRecord *term, Learner *learner, Lapse lapse) {
    const Lapse *lapses = &g_array_index(learner->lapses, Lapse, 0);
    for (guint i = learner->lapses->len; i-- > 0 && lapses[i].assignment == lapse.assignment;) {
        if (lapses[i].habit == lapse.habit) {
            return;
        }
    }
    g_array_append_val(learner->lapses, lapse);
    lapse.habit->students[lapse.assignment]++;
    if (lapse.habit->total++ == 0) {
        g_ptr_array_add(term->habits, lapse.habit);
    }
}

static void learn_from(TermRecord *term, Learner *learner, const Paper *paper) {
    const guint assignment = term->begun - 1;
    term->homeworks[assignment].marked++;
    term->homeworks[assignment].total += paper->score;
    for (size_t i = 0; i < paper->count; i++) {
        const Entry *entry = &paper->entries[i];
        if (entry->status == STATUS_UNCLEAR) {
            continue;
        }
        add_to_mastery(learner, g_array_index(term->skill_indices, guint, i), assignment, entry);
        const Diagnosis *diagnosis = &entry->mark.diagnosis;
        for (unsigned j = 0; entry->status != STATUS_CORRECT && j < diagnosis_made(diagnosis);
             j++) {
            add_lapse(term, learner,
                      (Lapse){make_possible(term, diagnosis->findings[j].mistake), assignment});
        }
    }
}

static WorkState state_of(const Paper *paper) {
    static const WorkState states[] = {[STANDING_FINAL] = WORK_FINAL,
                                       [STANDING_PROVISIONAL] = WORK_PROVISIONAL,
                                       [STANDING_HELD] = WORK_HELD};
    const WorkState state = states[paper_standing(paper)];
    return state == WORK_FINAL && paper_is_absent(paper) ? WORK_MISSING : state;
}

void term_add(TermRecord *term, const Paper *paper, WorkState state) {
    state = state == WORK_FINAL ? state_of(paper) : state;
    const bool is_scored = state == WORK_FINAL || state == WORK_PROVISIONAL;
    Learner *learner = find_learner(term, paper->student);
    learner->works[term->begun - 1] =
        (Work){state, is_scored ? paper->score : 0, paper->student->late};
    term->homeworks[term->begun - 1].not_final += state >= WORK_PROVISIONAL ? 1 : 0;
    if (is_scored) {
        learn_from(term, learner, paper);
    }
}

static gint by_id(gconstpointer a, gconstpointer b) {
    return g_ascii_strcasecmp((*(Learner *const *)a)->id, (*(Learner *const *)b)->id);
}

static gint by_total(gconstpointer left, gconstpointer right) {
    const Habit *a = *(Habit *const *)left;
    const Habit *b = *(Habit *const *)right;
    return a->total != b->total ? (int)b->total - (int)a->total : strcmp(a->title, b->title);
}

void term_finish(TermRecord *term) {
    for (guint i = 0; i < term->learners->len; i++) {
        Work *works = ((Learner *)term->learners->pdata[i])->works;
        for (guint j = 0; j < term->count; j++) {
            works[j].state =
                works[j].state == WORK_NOT_SET ? term->homeworks[j].of_unlisted : works[j].state;
        }
    }
    g_ptr_array_sort(term->learners, by_id);
    g_ptr_array_sort(term->habits, by_total);
}

const char *term_state_name(WorkState state) {
    static const char *const names[] = {
        [WORK_NOT_SET] = "not set", [WORK_EXCUSED] = "excused",         [WORK_MISSING] = "missing",
        [WORK_FINAL] = "final",     [WORK_PROVISIONAL] = "provisional", [WORK_HELD] = "held"};
    return names[state];
}

TermTotal term_total(const TermRecord *term, const Learner *learner) {
    TermTotal total = {.is_final = true};
    for (guint i = 0; i < term->count; i++) {
        const WorkState state = learner->works[i].state;
        total.score += learner->works[i].score;
        total.points += state >= WORK_MISSING && state != WORK_HELD ? term->homeworks[i].points : 0;
        total.is_final &= state < WORK_PROVISIONAL;
    }
    return total;
}

double term_mastery(const Learner *learner, guint skill) {
    const Mastery *mastery =
        skill < learner->masteries->len ? &g_array_index(learner->masteries, Mastery, skill) : NULL;
    return mastery != NULL && mastery->possible > 0 ? mastery->earned / mastery->possible
                                                    : (double)NAN;
}

static gint by_mastery(gconstpointer a, gconstpointer b, gpointer skill) {
    const double left = term_mastery(*(Learner *const *)a, GPOINTER_TO_UINT(skill));
    const double right = term_mastery(*(Learner *const *)b, GPOINTER_TO_UINT(skill));
    return (left > right) - (left < right);
}

double term_class_mastery(const TermRecord *term, guint skill, GPtrArray **weak) {
    double sum = 0;
    unsigned count = 0;
    *weak = g_ptr_array_new();
    for (guint i = 0; i < term->learners->len; i++) {
        const double mastery = term_mastery(term->learners->pdata[i], skill);
        sum += isnan(mastery) ? 0 : mastery;
        count += isnan(mastery) ? 0 : 1;
        if (mastery < term_least_mastery) {
            g_ptr_array_add(*weak, term->learners->pdata[i]);
        }
    }
    g_ptr_array_sort_with_data(*weak, by_mastery, GUINT_TO_POINTER(skill));
    return count > 0 ? sum / count : (double)NAN;
}

GPtrArray *term_recurring(const Learner *learner) {
    g_autoptr(GPtrArray) seen = g_ptr_array_new();
    GPtrArray *again = g_ptr_array_new();
    for (guint i = 0; i < learner->lapses->len; i++) {
        Habit *habit = g_array_index(learner->lapses, Lapse, i).habit;
        if (!g_ptr_array_find(again, habit, NULL)) {
            g_ptr_array_add(g_ptr_array_find(seen, habit, NULL) ? again : seen, habit);
        }
    }
    return again;
}

const char *term_trend(const TermRecord *term, const Habit *habit) {
    double highest = 0;
    double last = 0;
    bool is_in_latest = false;
    for (guint i = 0; i < term->count; i++) {
        is_in_latest = term->homeworks[i].marked > 0 ? habit->students[i] > 0 : is_in_latest;
        if (habit->students[i] >= 0 && term->homeworks[i].marked > 0) {
            highest = MAX(highest, last);
            last = (double)habit->students[i] / term->homeworks[i].marked;
        }
    }
    if (highest == 0) {
        return is_in_latest ? "new" : "not asked again";
    }
    return last <= highest / 2 ? "faded" : "persists";
}
