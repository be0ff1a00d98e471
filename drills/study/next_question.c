#include "drills/study/next_question.h"

#include "answers/base/lent.h"
#include "answers/base/text.h"
#include "answers/drill/variants.h"
#include "answers/key/new_figures.h"
#include "answers/key/wording.h"
#include "drills/study/remake.h"

#include <string.h>

enum { MOST_DRAWS = 60 };

/* A variant's merit is the sum of those that hold of it, so each outweighs all before it. */
enum {
    UNASKED = 1,
    HOPED_FOR = 2, /* its verdict was picked at random; or, half the time, it is a telling remake */
    EXPOSING = 4,
    FAIR = 8, /* its verdict has had no more than a third of the turns, or half if there are two */
    NEW_WORDING = 16,
    NEW_NUMBERS = 32, /* they are not the drill's own */
    FRESH = NEW_WORDING | NEW_NUMBERS,
};

const Kind kinds[KIND_COUNT] = {{"plain", NULL},
                                {"estimate", remake_as_estimate},
                                {"what-if", remake_as_what_if},
                                {"find-the-slip", remake_as_find_the_slip}};

struct NextQuestion {
    GRand *random;
    char *seed;
    size_t draws;
    guint asked;
    const Kind *kind;     /* NULL to mix them */
    Machine *machine;     /* or NULL */
    GHashTable *times;    /* how often each Question was asked, and each interned verdict right */
    GHashTable *wordings; /* that were asked */
    GHashTable *written;  /* the drills' own wordings, by KeySet */
    GHashTable *spent;    /* the Questions for which no new wording was found */
    Key *last;            /* that was asked; or NULL */
};

NextQuestion *next_question_new(const char *seed) {
    NextQuestion *picker = g_new(NextQuestion, 1);
    *picker = (NextQuestion){
        .random = g_rand_new_with_seed(g_str_hash(seed)),
        .seed = g_strdup(seed),
        .written = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
        .times = g_hash_table_new(NULL, NULL),
        .spent = g_hash_table_new(NULL, NULL),
        .wordings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return picker;
}

void next_question_free(NextQuestion *picker) {
    g_rand_free(picker->random);
    g_free(picker->seed);
    g_hash_table_unref(picker->written);
    g_hash_table_unref(picker->times);
    g_hash_table_unref(picker->spent);
    g_hash_table_unref(picker->wordings);
    g_clear_pointer(&picker->last, key_unref);
    g_clear_pointer(&picker->machine, machine_free);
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
    return (guint)g_rand_int_range(picker->random, 0, (gint32)count);
}

/* A variant on the student's card; NULL if the one that is drawn does not hold there. */
static Key *draw(NextQuestion *picker, Shelved shelved) {
    g_autofree char *student = g_strdup_printf("%zu", ++picker->draws);
    key_set_choose_student(shelved.key_set, picker->seed, student);
    g_autoptr(Key) key = key_set_draw(shelved.key_set, shelved.question);
    if (picker->machine == NULL) {
        return g_steal_pointer(&key);
    }
    return shelved.question->problem == NULL ? machine_apply(picker->machine, key) : NULL;
}

/* NULL if it cannot be of the kind that was asked for. A kind that is only mixed in gives way. A
 * problem is asked only as it is written, and on its own card. */
static Key *recast(NextQuestion *picker, Key *key, const Kind *kind) {
    if (kind->make == NULL) {
        return key_ref(key);
    }
    Key *other = key->question->problem == NULL ? kind->make(key, picker->random) : NULL;
    return other != NULL || picker->kind != NULL ? other : key_ref(key);
}

void next_question_narrow(NextQuestion *picker, const Kind *kind, Machine *machine, GArray *pool) {
    picker->kind = kind;
    picker->machine = machine;
    guint kept = 0;
    for (guint i = 0; i < pool->len; i++) {
        const Shelved shelved = g_array_index(pool, Shelved, i);
        bool can_be_set = kind == NULL && machine == NULL;
        for (int j = 0; !can_be_set && j < MOST_DRAWS / 4; j++) {
            g_autoptr(Key) key = draw(picker, shelved);
            g_autoptr(Key) set =
                key != NULL ? recast(picker, key, kind != NULL ? kind : kinds) : NULL;
            can_be_set = set != NULL;
        }
        g_array_index(pool, Shelved, kept) = shelved;
        kept += can_be_set ? 1 : 0;
    }
    g_array_set_size(pool, kept);
}

/* The other kinds come in as a skill grows. A miss is gone over plainly. */
static const Kind *choose_kind(NextQuestion *picker, const Skill *skill) {
    enum { FIRST_LEVEL = 2 };
    if (picker->kind != NULL || skill == NULL || skill->missed || skill->level < FIRST_LEVEL) {
        return picker->kind != NULL ? picker->kind : kinds;
    }
    const guint open = skill->level > FIRST_LEVEL ? KIND_COUNT : KIND_COUNT - 1;
    return &kinds[next_question_random(picker, open + 1) % open];
}

static guint times_of(const NextQuestion *picker, gconstpointer what) {
    return GPOINTER_TO_UINT(g_hash_table_lookup(picker->times, what));
}

static void count_once_more(NextQuestion *picker, gconstpointer what) {
    g_hash_table_insert(picker->times, lent(what), GUINT_TO_POINTER(times_of(picker, what) + 1));
}

/* The answer that would be right with no working, interned: an option, n/a, or a what-if's "no
 * change". NULL if there is none. */
static const char *guess_for(const Key *key) {
    if (key->choice_list != NULL) {
        return key->choice_list
            ->choices[g_bit_nth_lsf(key->right_choices & ~key->question->accepted, -1)]
            .option;
    }
    if (key->recast != NULL && remake_of(key)->is_unchanged) {
        return text_intern("no change");
    }
    return key->right.value.kind == VALUE_NA ? text_intern(key->text) : NULL;
}

/* HOPED_FOR and FAIR. `hope` is a random number, which picks one of the key's options. */
static int merit_against_guessing(const NextQuestion *picker, const Key *key, guint hope) {
    const char *guess = guess_for(key);
    const char *options[CHOICE_MOST];
    guint count = 0;
    guint total = key->choice_list != NULL ? 0 : picker->asked;
    for (unsigned i = 0; key->choice_list != NULL && i < key->choice_list->count; i++) {
        const Choice *choice = &key->choice_list->choices[i];
        if (g_bit_nth_lsf(choice->siblings, -1) == (gint)i) {
            options[count++] = choice->option;
            total += times_of(picker, choice->option);
        }
    }
    const double share = 1.0 / (count == 2 ? 2 : 3);
    const bool is_hoped_for = key->recast != NULL ? remake_of(key)->is_telling || hope % 2 == 0
                                                  : count == 0 || guess == options[hope % count];
    return (guess == NULL || times_of(picker, guess) < share * total + 1 ? FAIR : 0) +
           (is_hoped_for ? HOPED_FOR : 0);
}

/* A question without variants has no numbers but its own. */
static bool has_new_numbers(NextQuestion *picker, Shelved shelved, const Key *key) {
    const Drill *drill = key->drill;
    GHashTable *written = g_hash_table_lookup(picker->written, shelved.key_set);
    if (written == NULL) {
        written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_hash_table_insert(picker->written, shelved.key_set, written);
        for (guint i = 0; i < drill->questions->len; i++) {
            g_hash_table_add(
                written,
                wording_question(key_set_written(shelved.key_set, drill_question(drill, i)), NULL));
        }
    }
    g_autofree char *wording = wording_question(key, NULL);
    return variants_count(shelved.question) == 1 || !g_hash_table_contains(written, wording);
}

/* What is looked for in one question. */
typedef struct {
    const Kind *kind;
    const char *mistake; /* to expose; or NULL */
    guint hope;
} Wish;

/* Draws one variant into `*key`, and gives its merit; -1 if it cannot be set. */
static int try_variant(NextQuestion *picker, Shelved shelved, const Wish *wish, Key **key) {
    g_autoptr(Key) plain = draw(picker, shelved);
    *key = plain != NULL ? recast(picker, plain, wish->kind) : NULL;
    if (*key == NULL) {
        return -1;
    }
    g_autofree char *wording = wording_question(*key, NULL);
    return (has_new_numbers(picker, shelved, plain) ? NEW_NUMBERS : 0) +
           (g_hash_table_contains(picker->wordings, wording) ? 0 : NEW_WORDING) +
           merit_against_guessing(picker, *key, wish->hope) +
           (wish->mistake == NULL || next_question_exposes(plain, wish->mistake) ? EXPOSING : 0) +
           (times_of(picker, shelved.question) == 0 ? UNASKED : 0);
}

/* Draws variants until none could be better, or MOST_DRAWS times, and gives the best. NULL if its
 * merit is below `least`. If none was fresh, the candidates are spent. */
static Key *draw_best(NextQuestion *picker, const GArray *candidates, const Skill *skill,
                      int least) {
    const Wish wish = {choose_kind(picker, skill), skill != NULL ? skill->mistake : NULL,
                       g_rand_int(picker->random)};
    int attainable = (least > 0 ? FRESH : NEW_NUMBERS) + FAIR + EXPOSING + HOPED_FOR;
    for (guint i = 0; i < candidates->len; i++) {
        const Question *question = g_array_index(candidates, Shelved, i).question;
        attainable |= times_of(picker, question) == 0 ? UNASKED : 0;
    }
    g_autoptr(Key) best = NULL;
    int highest = -1;
    for (int i = 0; i < MOST_DRAWS && highest < attainable; i++) {
        const guint index = next_question_random(picker, candidates->len);
        g_autoptr(Key) key = NULL;
        const int merit =
            try_variant(picker, g_array_index(candidates, Shelved, index), &wish, &key);
        if (merit > highest) {
            g_clear_pointer(&best, key_unref);
            best = g_steal_pointer(&key);
            highest = merit;
        }
    }
    for (guint i = 0; highest < FRESH && i < candidates->len; i++) {
        g_hash_table_add(picker->spent, lent(g_array_index(candidates, Shelved, i).question));
    }
    return highest >= least ? g_steal_pointer(&best) : NULL;
}

static bool are_neighbours(const Question *a, const Question *b) {
    return a->part == b->part && (a->index + 1 == b->index || b->index + 1 == a->index);
}

/* Each question here is drawn alone. Only two neighbours in a row can pass for one problem, so
 * then the second says which figures are new. */
static Key *announce(NextQuestion *picker, Key *key) {
    g_autoptr(Key) last = picker->last;
    picker->last = key_ref(key);
    const bool is_as_drawn =
        key->recast == NULL && key->question->problem == NULL && picker->machine == NULL;
    if (last == NULL || !is_as_drawn || !are_neighbours(last->question, key->question)) {
        return key;
    }
    g_autoptr(NewFigures) recent = new_figures_new();
    key_unref(new_figures_next(recent, key_ref(last)));
    return new_figures_next(recent, key);
}

static void count_as_asked(NextQuestion *picker, const Key *key) {
    picker->asked++;
    count_once_more(picker, drill_question(key->drill, key->question->index));
    count_once_more(picker, guess_for(key));
    g_hash_table_add(picker->wordings, wording_question(key, NULL));
}

void next_question_add_whole(NextQuestion *picker, Key *key, GPtrArray *keys) {
    const Question *problem = key->question->problem;
    if (problem == NULL) {
        g_ptr_array_add(keys, key_ref(key));
        return;
    }
    for (size_t i = 0; i < problem->part_count; i++) {
        const Question *part = drill_question(key->drill, problem->index + i);
        if (part == key->question) {
            g_ptr_array_add(keys, key_ref(key));
        } else if (!part->by_hand) {
            g_ptr_array_add(keys, key_new(key->drill, part, key->drawn, NULL));
            count_as_asked(picker, keys->pdata[keys->len - 1]);
        }
    }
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
            least_merit > 0 && g_hash_table_contains(picker->spent, shelved.question);
        if (is_spent || times_of(picker, shelved.question) >= most) {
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

static guint most_times(const NextQuestion *picker) {
    return NEXT_QUESTION_MOST_TIMES + picker->asked / NEXT_QUESTION_ONCE_MORE_AFTER;
}

Key *next_question_pick_fresh(NextQuestion *picker, const GArray *pool, const Schedule *schedule,
                              int64_t now) {
    return pick(picker, pool, schedule, now, most_times(picker), FRESH + FAIR);
}

Key *next_question_pick(NextQuestion *picker, const GArray *pool, const Schedule *schedule,
                        int64_t now) {
    guint fewest = G_MAXUINT;
    for (guint i = 0; i < pool->len; i++) {
        fewest = MIN(fewest, times_of(picker, g_array_index(pool, Shelved, i).question));
    }
    /* New figures are better than a repeat, however often the question came. Once every wording has
     * been asked, the questions take turns. */
    const struct {
        guint most;
        int least_merit;
    } standards[] = {{most_times(picker), FRESH + FAIR},
                     {most_times(picker), FRESH},
                     {G_MAXUINT, FRESH},
                     {fewest + 1, 0},
                     {G_MAXUINT, 0}};
    Key *key = NULL;
    for (size_t i = 0; key == NULL && i < G_N_ELEMENTS(standards); i++) {
        key = pick(picker, pool, schedule, now, standards[i].most, standards[i].least_merit);
    }
    return key;
}
