#include "drills/study/next_question.h"

#include "answers/base/lent.h"
#include "answers/key/new_figures.h"
#include "answers/key/wording.h"

#include <string.h>

enum { MOST_DRAWS = 60 };

/* A variant's merit is the sum of those that hold of it, so each outweighs all before it. */
enum { UNASKED = 1, EXPOSING = 2, NEW_WORDING = 4 };

struct NextQuestion {
    char *seed;
    size_t draws;
    guint asked;
    GHashTable *times;    /* how often each Question was asked */
    GHashTable *wordings; /* that were asked */
    GHashTable *spent;    /* the Questions for which no new wording was found */
    Key *last;            /* that was asked; or NULL */
};

NextQuestion *next_question_new(const char *seed) {
    NextQuestion *picker = g_new(NextQuestion, 1);
    *picker =
        (NextQuestion){.seed = g_strdup(seed),
                       .times = g_hash_table_new(NULL, NULL),
                       .spent = g_hash_table_new(NULL, NULL),
                       .wordings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return picker;
}

void next_question_free(NextQuestion *picker) {
    g_free(picker->seed);
    g_hash_table_unref(picker->times);
    g_hash_table_unref(picker->spent);
    g_hash_table_unref(picker->wordings);
    g_clear_pointer(&picker->last, key_unref);
    g_free(picker);
}

static bool has_mistake(const GArray *distractors, const char *id) {
    for (guint i = 0; i < distractors->len; i++) {
        const Distractor *distractor = &g_array_index(distractors, Distractor, i);
        if (!distractor->passes && strcmp(distractor->mistake->id, id) == 0) {
            return true;
        }
    }
    return false;
}

bool next_question_exposes(Key *key, const char *id) {
    if (key->choice_list != NULL) {
        return has_mistake(key_distractors(key), id);
    }
    if (!key->is_number) {
        return strcmp(id, mistake_ignored_fit.id) == 0;
    }
    return has_mistake(key_distractors(key), id) || has_mistake(key_slips(key), id) ||
           strcmp(id, mistake_dimension.id) == 0;
}

guint next_question_random(NextQuestion *picker, guint count) {
    g_assert(count > 0);
    g_autofree char *turn = g_strdup_printf("%zu %s", picker->draws++, picker->seed);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, turn, -1);
    digest[8] = '\0';
    return (guint)(g_ascii_strtoull(digest, NULL, 16) % count);
}

static Key *draw(NextQuestion *picker, const GArray *candidates) {
    const Shelved shelved =
        g_array_index(candidates, Shelved, next_question_random(picker, candidates->len));
    g_autofree char *student = g_strdup_printf("%zu", picker->draws);
    key_set_choose_student(shelved.key_set, picker->seed, student);
    return key_set_draw(shelved.key_set, shelved.question);
}

static guint times_asked(const NextQuestion *picker, const Question *question) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(picker->times, question));
}

static int merit_of(const NextQuestion *picker, Key *key, const char *mistake) {
    g_autofree char *wording = wording_question(key, NULL);
    return (g_hash_table_contains(picker->wordings, wording) ? 0 : NEW_WORDING) +
           (mistake == NULL || next_question_exposes(key, mistake) ? EXPOSING : 0) +
           (times_asked(picker, key->question) == 0 ? UNASKED : 0);
}

/* Draws variants until none could be better, or MOST_DRAWS times, and gives the best. NULL if its
 * merit is below `least`; the candidates are then spent. */
static Key *draw_best(NextQuestion *picker, const GArray *candidates, const Skill *skill,
                      int least) {
    int attainable = least + EXPOSING;
    for (guint i = 0; i < candidates->len; i++) {
        const Question *question = g_array_index(candidates, Shelved, i).question;
        attainable |= times_asked(picker, question) == 0 ? UNASKED : 0;
    }
    Key *best = NULL;
    int highest = least - 1;
    for (int i = 0; i < MOST_DRAWS && highest < attainable; i++) {
        g_autoptr(Key) key = draw(picker, candidates);
        const int merit = merit_of(picker, key, skill != NULL ? skill->mistake : NULL);
        if (merit > highest) {
            g_clear_pointer(&best, key_unref);
            best = g_steal_pointer(&key);
            highest = merit;
        }
    }
    for (guint i = 0; best == NULL && i < candidates->len; i++) {
        g_hash_table_add(picker->spent, lent(g_array_index(candidates, Shelved, i).question));
    }
    return best;
}

static bool are_neighbours(const Question *a, const Question *b) {
    return a->part == b->part && (a->index + 1 == b->index || b->index + 1 == a->index);
}

/* Each question here is drawn alone. Only two neighbours in a row can pass for one problem, so
 * then the second says which figures are new. */
static Key *announce(NextQuestion *picker, Key *key) {
    g_autoptr(Key) last = picker->last;
    picker->last = key_ref(key);
    if (last == NULL || !are_neighbours(last->question, key->question)) {
        return key;
    }
    g_autoptr(NewFigures) recent = new_figures_new();
    key_unref(new_figures_next(recent, key_ref(last)));
    return new_figures_next(recent, key);
}

static void count_as_asked(NextQuestion *picker, const Key *key) {
    picker->asked++;
    g_hash_table_insert(picker->times, lent(key->question),
                        GUINT_TO_POINTER(times_asked(picker, key->question) + 1));
    g_hash_table_add(picker->wordings, wording_question(key, NULL));
}

/* Tries the skills from the most urgent on, among the questions asked fewer than `most` times. */
static Key *pick(NextQuestion *picker, const GArray *pool, const Schedule *schedule, int64_t now,
                 guint most, int least_merit) {
    g_autoptr(GPtrArray) skills = g_ptr_array_new();
    g_autoptr(GHashTable) by_skill =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < pool->len; i++) {
        const Shelved shelved = g_array_index(pool, Shelved, i);
        const bool is_spent =
            least_merit == NEW_WORDING && g_hash_table_contains(picker->spent, shelved.question);
        if (is_spent || times_asked(picker, shelved.question) >= most) {
            continue;
        }
        gpointer name = lent(shelved_skill(shelved));
        if (!g_hash_table_contains(by_skill, name)) {
            g_hash_table_insert(by_skill, name, g_array_new(FALSE, FALSE, sizeof(Shelved)));
            g_ptr_array_add(skills, name);
        }
        g_array_append_val(g_hash_table_lookup(by_skill, name), shelved);
    }
    Key *key = NULL;
    while (key == NULL && skills->len > 0) {
        const char *name = schedule_pick(schedule, skills, now);
        key = draw_best(picker, g_hash_table_lookup(by_skill, name), schedule_find(schedule, name),
                        least_merit);
        g_ptr_array_remove(skills, lent(name));
    }
    if (key == NULL) {
        return NULL;
    }
    count_as_asked(picker, key);
    return announce(picker, key);
}

Key *next_question_pick_fresh(NextQuestion *picker, const GArray *pool, const Schedule *schedule,
                              int64_t now) {
    const guint most = NEXT_QUESTION_MOST_TIMES + picker->asked / NEXT_QUESTION_ONCE_MORE_AFTER;
    return pick(picker, pool, schedule, now, most, NEW_WORDING);
}

Key *next_question_pick(NextQuestion *picker, const GArray *pool, const Schedule *schedule,
                        int64_t now) {
    Key *key = next_question_pick_fresh(picker, pool, schedule, now);
    if (key == NULL) { /* new figures are better than a repeat, however often the question came */
        key = pick(picker, pool, schedule, now, G_MAXUINT, NEW_WORDING);
    }
    if (key != NULL) {
        return key;
    }
    /* Every wording has been asked, so the questions take turns. */
    guint fewest = G_MAXUINT;
    for (guint i = 0; i < pool->len; i++) {
        fewest = MIN(fewest, times_asked(picker, g_array_index(pool, Shelved, i).question));
    }
    return pick(picker, pool, schedule, now, fewest + 1, 0);
}
