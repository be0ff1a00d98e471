#include "grader/report/practice_advice.h"

#include "answers/drill/skills.h"

#include <string.h>

/* The mistakes that are practised apart from the question that they were made in. */
static const struct {
    const Mistake *mistake;
    const char *skill;
} own_skills[] = {{&mistake_gb_gib, "GB and GiB"},
                  {&mistake_bits_bytes, "bits and bytes"},
                  {&mistake_ignored_fit, "fit"}};

static const char *skill_of_step(const Key *key, const Step *step) {
    const Definition *definition = step != NULL ? step->definition : NULL;
    const bool has_one = definition != NULL && step->shown && definition->built_in &&
                         skills_has_built_in(key->question->formulary, definition->words);
    return has_one ? definition->words : NULL;
}

static const char *skill_of_slip(const Key *key, const Diagnosis *diagnosis) {
    const Finding *finding = diagnosis->findings;
    if (diagnosis->count == 0) {
        return NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(own_skills); i++) {
        if (finding->mistake == own_skills[i].mistake) {
            return own_skills[i].skill;
        }
    }
    const Step *step = finding->distractor != NULL ? finding->distractor->substitution.step : NULL;
    return step != key->asked ? skill_of_step(key, step) : NULL;
}

/* The skill of the slip, or else of the question, or else of the last step that has one. */
static const char *built_in_skill(const KeySet *key_set, const Entry *entry) {
    const Key *key = entry->key;
    const char *skill = skill_of_slip(key, &entry->mark.diagnosis);
    const char *own = key_set_skill(key_set, key->question);
    if (skill == NULL && skills_has_built_in(key->question->formulary, own)) {
        return own;
    }
    const GPtrArray *steps = key->evaluation->steps;
    for (guint i = steps->len; skill == NULL && i-- > 0;) {
        skill = skill_of_step(key, steps->pdata[i]);
    }
    return skill;
}

/* Double quotes are read alike by every shell, so they are preferred. */
static char *quoted(const char *word) {
    if (word[strspn(word, DRILL_ID_CHARACTERS)] == '\0') {
        return g_strdup(word);
    }
    return strpbrk(word, "\"$`\\!") == NULL ? g_strconcat("\"", word, "\"", NULL)
                                            : g_shell_quote(word);
}

char *practice_advice(const KeySet *key_set, const Entry *entry, bool *needs_file) {
    const Question *question = entry->key->question;
    const char *skill = built_in_skill(key_set, entry);
    g_autofree char *word = quoted(skill != NULL ? skill : key_set_skill(key_set, question));
    *needs_file = skill == NULL && !entry->key->drill->is_built_in;
    if (!*needs_file) {
        return g_strconcat("floordrill practice --skill ", word, NULL);
    }
    g_autofree char *name = g_path_get_basename(entry->key->drill->root->place.file);
    g_autofree char *file = quoted(name);
    return g_strconcat("floordrill practice ", file, " --skill ", word, NULL);
}
