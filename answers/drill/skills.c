#include "answers/drill/skills.h"

#include "answers/base/text.h"

static void check_names(const Formulary *formulary, const YamlItem *names, Faults *faults) {
    for (size_t i = 0; i < yaml_count(names); i++) {
        const char *name = yaml_text(yaml_at(names, i), faults);
        if (name != NULL) {
            formulas_check_known(formulary, text_intern(name), yaml_at(names, i)->place, faults);
        }
    }
}

void skills_check(const Formulary *formulary, const YamlItem *skills, Faults *faults) {
    skills = yaml_expect(skills, YAML_MAP, faults);
    const size_t count = yaml_count_up_to(skills, SKILLS_MOST, "skills", faults);
    for (size_t i = 0; i < count; i++) {
        const YamlItem *rule = yaml_expect(yaml_at(skills, i), YAML_MAP, faults);
        yaml_check_keys(rule, (const char *const[]){"asks", "uses", "answers", "also", NULL},
                        faults);
        check_names(formulary, yaml_get(rule, "asks"), faults);
        check_names(formulary, yaml_get(rule, "uses"), faults);
        g_free(yaml_texts(yaml_get(rule, "answers"), faults));
        g_free(yaml_texts(yaml_get(rule, "also"), faults));
    }
}

typedef struct {
    const Question *question;
    const Evaluation *evaluation;
    const char *key;
    bool is_built_in; /* whether the rule is */
} Match;

/* A built-in rule does not apply to a name that the drill has defined for itself. */
static bool rule_applies(const Match *match, const Step *step) {
    return !match->is_built_in || (step->definition != NULL && step->definition->built_in);
}

/* True for a batch of one: a question with that does not train the use of `batch`. */
static bool has_default_value(const Step *step) {
    if (step->chosen != NULL && step->definition->built_in &&
        expression_is_constant(step->chosen->is)) {
        return true; /* such as the one token a step of a model without a draft */
    }
    const Given *usual = step->definition != NULL ? step->definition->default_given : NULL;
    const Expression *value = usual != NULL ? usual->expression : NULL;
    return step->assumed ||
           (value != NULL && expression_root(value)->kind == NODE_CONSTANT &&
            quantity_hash(&expression_root(value)->value) == quantity_hash(&step->value));
}

static bool uses_any(const Match *match, const YamlItem *names) {
    const GPtrArray *steps = match->evaluation->steps;
    for (guint i = 0; names != NULL && i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        if (step->shown && yaml_lists(names, step->name) && rule_applies(match, step) &&
            step->alias == NULL && !has_default_value(step)) {
            return true;
        }
    }
    return false;
}

static bool suits(const Match *match, const YamlItem *rule) {
    if (yaml_get(match->question->item, "skill") != NULL) {
        return yaml_lists(yaml_get(rule, "also"), match->question->skill);
    }
    const Step *result = match->evaluation->result;
    const Step *asked = result->alias != NULL ? result->alias : result;
    const bool is_about_it = yaml_lists(yaml_get(rule, "asks"), asked->name) ||
                             yaml_lists(yaml_get(rule, "answers"), match->key);
    return (is_about_it && rule_applies(match, asked)) || uses_any(match, yaml_get(rule, "uses"));
}

const char *skills_find(const Question *question, const Evaluation *evaluation, const char *key) {
    const Formulary *formulary = evaluation->formulary;
    for (guint i = formulary->documents->len; i-- > 0;) {
        const YamlItem *skills = yaml_get(yaml_file_root(formulary->documents->pdata[i]), "skills");
        const Match match = {question, evaluation, key, i < formulary->built_in_documents};
        for (size_t j = 0; j < yaml_count(skills); j++) {
            if (suits(&match, yaml_at(skills, j))) {
                return yaml_key(skills, j)->text;
            }
        }
    }
    return question->skill;
}

bool skills_has_built_in(const Formulary *formulary, const char *skill) {
    return yaml_get(yaml_get(yaml_file_root(formulary->documents->pdata[0]), "skills"), skill) !=
           NULL;
}
