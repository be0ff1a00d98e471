#include "answers/mark/key_set.h"

#include "answers/base/lent.h"
#include "answers/drill/skills.h"
#include "answers/evaluate/curve.h"
#include "answers/key/wording.h"
#include "answers/mark/variant_cache.h"

struct KeySet {
    Drill *drill;
    bool owns_drill;
    KeySet *copy; /* for another thread; or NULL */
    GPtrArray *written;
    const char **skills; /* by question, each found when it is first needed */
    VariantCache *variants;
    Draws *draws;            /* of the chosen student; NULL for the questions as written */
    const Question *problem; /* the last that was drawn for that student; or NULL */
    unsigned round;          /* that suited it */
    bool all_computed;       /* so a key that is still missing has a fault */
};

static void unref_if_any(gpointer key) {
    if (key != NULL) {
        key_unref(key);
    }
}

void key_set_try_texts(const Key *key, Faults *faults) {
    const Question *question = key->question;
    const Template *const texts[] = {question->text, question->hint, question->explain,
                                     question->part->row, question->part->column};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_free(wording_fill(key, texts[i], faults));
    }
    g_free(wording_statement(key, faults));
}

static KeySet *new_with(Drill *drill) {
    KeySet *key_set = g_new0(KeySet, 1);
    key_set->drill = drill;
    key_set->skills = g_new0(const char *, drill->questions->len);
    key_set->variants = variant_cache_new(drill->questions->len);
    key_set->written = g_ptr_array_new_with_free_func(unref_if_any);
    g_ptr_array_set_size(key_set->written, (gint)drill->questions->len);
    return key_set;
}

KeySet *key_set_new(Drill *drill) {
    KeySet *key_set = new_with(drill);
    key_set->owns_drill = true;
    return key_set;
}

/* `of_questions` holds the ids of the questions' own mistakes, and of those that came with them. */
static void check_mistake_id(const Drill *drill, GHashTable *of_questions, const YamlItem *item,
                             Faults *faults) {
    const char *id = yaml_text(item, faults);
    if (id != NULL && !g_hash_table_contains(of_questions, id) &&
        mistakes_find(drill->formulary, id) == NULL) {
        faults_add(faults, item->place, "no mistake has the id '%s'", id);
    }
}

static void note_ids(GHashTable *ids, const GPtrArray *mistakes) {
    for (guint i = 0; mistakes != NULL && i < mistakes->len; i++) {
        g_hash_table_add(ids, lent(((const Mistake *)mistakes->pdata[i])->id));
    }
}

/* Adds a fault for each id under `teaches` or `credit` that no mistake has. */
static void check_mistake_ids(const Drill *drill, Faults *faults) {
    g_autoptr(GHashTable) of_questions = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < drill->questions->len; i++) {
        note_ids(of_questions, drill_question(drill, i)->mistakes);
    }
    for (guint i = 1; i < drill->files->len; i++) {
        note_ids(of_questions,
                 ((const QuestionFile *)drill->files->pdata[i])->basic.formulary->mistakes);
    }
    for (guint i = 0; i < drill->parts->len; i++) {
        const YamlItem *ids = yaml_get(((const Part *)drill->parts->pdata[i])->item, "teaches");
        for (size_t j = 0; j < yaml_count(ids); j++) {
            check_mistake_id(drill, of_questions, yaml_at(ids, j), faults);
        }
    }
    for (guint i = 0; i <= drill->questions->len; i++) {
        const YamlItem *credit =
            yaml_get(i == 0 ? drill->root : drill_question(drill, i - 1)->item, "credit");
        for (size_t j = 0; credit != NULL && credit->kind == YAML_MAP && j < yaml_count(credit);
             j++) {
            check_mistake_id(drill, of_questions, yaml_key(credit, j), faults);
        }
    }
}

GPtrArray *key_set_share(KeySet *key_set, unsigned threads) {
    const unsigned count = MIN(threads, DRILL_MOST_QUESTIONS / key_set->written->len);
    GPtrArray *all = g_ptr_array_new();
    for (KeySet **next = &key_set; all->len < count; next = &(*next)->copy) {
        *next = *next != NULL ? *next : new_with(key_set->drill);
        variant_cache_divide((*next)->variants, count);
        g_ptr_array_add(all, *next);
    }
    return all;
}

void key_set_compute_all(KeySet *key_set, Faults *faults) {
    Formulary *formulary = key_set->drill->formulary;
    check_mistake_ids(key_set->drill, faults);
    key_set->all_computed = true;
    for (guint i = 0; i < key_set->written->len &&
                      formulas_count_terms(formulary, 0, key_set->drill->root->place, faults);
         i++) {
        const Question *question = drill_question(key_set->drill, i);
        Key *key = key_set->written->pdata[i] = key_new(key_set->drill, question, NULL, faults);
        if (key != NULL) {
            G_GNUC_UNUSED g_autoptr(Curve) curve =
                curve_new(question->formulary, key->givens, question->curve, faults);
            key_set_try_texts(key, faults);
            formulas_count_terms(formulary,
                                 key->evaluation->steps->len +
                                     (key->is_number ? key_distractors(key)->len : 0),
                                 question->place, faults);
        } else if (faults_count(faults) == 0) {
            faults_add(faults, question->place, "%s cannot be computed", question->id);
        }
    }
}

void key_set_free(KeySet *key_set) {
    g_clear_pointer(&key_set->copy, key_set_free);
    g_clear_pointer(&key_set->draws, variants_draws_free);
    g_ptr_array_unref(key_set->written);
    g_free(key_set->skills);
    variant_cache_free(key_set->variants);
    if (key_set->owns_drill) {
        drill_free(key_set->drill);
    }
    g_free(key_set);
}

const Drill *key_set_drill(const KeySet *key_set) {
    return key_set->drill;
}

Key *key_set_written(const KeySet *key_set, const Question *question) {
    gpointer *key = &key_set->written->pdata[question->index];
    if (*key == NULL && !key_set->all_computed) {
        *key = key_new(key_set->drill, question, NULL, NULL);
    }
    return *key;
}

const char *key_set_skill(const KeySet *key_set, const Question *question) {
    const char **skill = &key_set->skills[question->index];
    if (*skill == NULL) {
        const Key *key = key_set_written(key_set, question);
        *skill = skills_find(question, key->evaluation, key->text);
    }
    return *skill;
}

/* Checks `require` before the key is computed: it may be there to rule out a division by zero. */
static bool is_allowed(const Question *question, const GPtrArray *drawn, Faults *faults) {
    if (question == NULL || question->require == NULL) {
        return true;
    }
    g_autoptr(GPtrArray) givens = key_givens(question, drawn);
    g_autoptr(Evaluation) evaluation = evaluation_new(question->formulary, givens, question->place);
    Value holds;
    if (!evaluation_compute(evaluation, NULL, question->require, &holds, NULL, faults)) {
        return false;
    }
    if (holds.kind != VALUE_BOOLEAN && holds.kind != VALUE_NA) {
        faults_add(faults, question->require->place, "'require' must be yes or no, but this is %s",
                   quantity_kind(&holds));
    }
    return quantity_is_true(&holds);
}

Key *key_set_variant(const KeySet *key_set, const Question *question, uint64_t number,
                     Faults *faults) {
    g_autoptr(GPtrArray) drawn = variants_givens(question, number);
    return is_allowed(question->problem, drawn, faults) && is_allowed(question, drawn, faults)
               ? key_new(key_set->drill, question, drawn, faults)
               : NULL;
}

void key_set_choose_student(KeySet *key_set, const char *seed, const char *student) {
    key_set->problem = NULL;
    g_clear_pointer(&key_set->draws, variants_draws_free);
    if (seed != NULL) {
        key_set->draws = variants_draws_new(seed, student != NULL ? student : "");
    }
}

/* Like key_set_variant, but it may be a kept key. */
static Key *find_variant(KeySet *key_set, const Question *question, uint64_t number) {
    Key *key = NULL;
    if (variant_cache_find(key_set->variants, question, number, &key)) {
        return key;
    }
    key = key_set_variant(key_set, question, number, NULL);
    variant_cache_keep(key_set->variants, question, number, key);
    return key;
}

bool key_set_suits(KeySet *key_set, const Question *problem, uint64_t number, bool *is_near_edge) {
    for (size_t i = 0; i < problem->part_count; i++) {
        g_autoptr(Key) key =
            find_variant(key_set, drill_question(key_set->drill, problem->index + i), number);
        if (key == NULL) {
            return false;
        }
        *is_near_edge |= key->is_near_edge;
    }
    return true;
}

/* As key_set_draw chooses for a lone question. VARIANTS_MOST_ROUNDS if no round will do. */
static unsigned find_round(KeySet *key_set, const Question *problem) {
    unsigned second_best = VARIANTS_MOST_ROUNDS;
    for (unsigned round = 0; round < VARIANTS_MOST_ROUNDS; round++) {
        bool is_near_edge = false;
        if (key_set_suits(key_set, problem, variants_draw(key_set->draws, problem, round),
                          &is_near_edge)) {
            if (!is_near_edge) {
                return round;
            }
            second_best = MIN(second_best, round);
        }
    }
    return second_best;
}

static Key *draw_part(KeySet *key_set, const Question *part) {
    if (key_set->problem != part->problem) {
        key_set->problem = part->problem;
        key_set->round = find_round(key_set, part->problem);
    }
    return key_set->round < VARIANTS_MOST_ROUNDS
               ? find_variant(key_set, part, variants_draw(key_set->draws, part, key_set->round))
               : key_ref(key_set_written(key_set, part));
}

/* The first draw that is allowed and clear of every edge; or else the first that is allowed. */
Key *key_set_draw(KeySet *key_set, const Question *question) {
    const bool varies = key_set->draws != NULL && question->varies->len > 0;
    if (varies && question->problem != NULL) {
        return draw_part(key_set, question);
    }
    g_autoptr(Key) second_best = NULL;
    for (unsigned round = 0; varies && round < VARIANTS_MOST_ROUNDS; round++) {
        g_autoptr(Key) key =
            find_variant(key_set, question, variants_draw(key_set->draws, question, round));
        if (key != NULL && !key->is_near_edge) {
            return g_steal_pointer(&key);
        }
        if (second_best == NULL) {
            second_best = g_steal_pointer(&key);
        }
    }
    return key_ref(second_best != NULL ? second_best : key_set_written(key_set, question));
}
