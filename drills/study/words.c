#include "drills/study/words.h"

#include "answers/base/lent.h"
#include "answers/drill/built_in_words.h"
#include "drills/terminal/terminal.h"

#include <string.h>

char *words_without_marks(const char *text) {
    static const char marks[] = "?!.,:;'\"` \t";
    char *bare = g_strdup(text + strspn(text, marks));
    for (size_t end = strlen(bare); end > 0 && strchr(marks, bare[end - 1]) != NULL;) {
        bare[--end] = '\0';
    }
    return bare;
}

double words_number(const char *text) {
    char *end = NULL;
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, ",", "", 0);
    const double above = g_ascii_strtod(plain->str, &end);
    return *end == '/' && g_ascii_isdigit(end[1]) ? above / g_ascii_strtod(end + 1, NULL) : above;
}

static const char *full_stop_for(const char *text) {
    return g_str_has_suffix(text, ".") ? "" : ".";
}

void words_print(const Explanation *explanation) {
    g_autofree char *name = g_strconcat(explanation->name, ":", NULL);
    g_autofree char *text =
        g_strconcat(explanation->is, full_stop_for(explanation->is),
                    explanation->more != NULL ? " " : NULL, explanation->more, NULL);
    terminal_lead(STYLE_BOLD, name, text);
    if (explanation->figures != NULL) {
        terminal_say(STYLE_PLAIN, "Figures: %s.", explanation->figures);
    }
    if (explanation->formula != NULL) {
        terminal_say(STYLE_PLAIN, "Formula: %s", explanation->formula);
    }
    if (explanation->example != NULL) {
        terminal_say(STYLE_ACCENT, "Example: %s", explanation->example);
    }
}

static void list_terms(const Glossary *glossary) {
    const GPtrArray *terms = glossary != NULL ? glossary_terms(glossary) : NULL;
    for (guint i = 0; terms != NULL && i < terms->len; i++) {
        const Meaning *term = terms->pdata[i];
        terminal_say(STYLE_PLAIN, "  %s: %s", term->name, term->is);
    }
}

void words_list(const Subject *subject) {
    terminal_say(STYLE_BOLD, "Words");
    list_terms(built_in_words_basic());
    list_terms(subject->own);
    terminal_say(STYLE_DIM, "\n'floordrill explain WORD' says more of these, and of any unit, or "
                            "anything that 'floordrill list' shows.");
}

Subject words_subject(const Key *key) {
    const bool is_borrowed = yaml_get(key->question->item, "from") != NULL;
    return (Subject){is_borrowed ? key->question->formulary : key->drill->formulary,
                     key->drill->terms, key->drill->is_built_in};
}

/* NULL unless the question rests on the built-in formulas, since its "layer" may be a cake's. */
static const Glossary *basic_words_for(const Key *key) {
    bool is_on_the_subject = key->drill->is_built_in;
    for (guint i = 0; i < key->evaluation->steps->len; i++) {
        const Step *step = key->evaluation->steps->pdata[i];
        is_on_the_subject |= step->chosen != NULL && step->definition->built_in;
    }
    return is_on_the_subject ? built_in_words_basic() : NULL;
}

GPtrArray *words_in(const Key *key, const char *text) {
    GPtrArray *terms = g_ptr_array_new();
    glossary_scan(key->drill->terms, basic_words_for(key), text, terms);
    for (guint i = 0; i < terms->len; i++) {
        terms->pdata[i] = lent(((const Meaning *)terms->pdata[i])->name);
    }
    return terms;
}

/* Notes a word as met, and tells whether it was new. A drill's own word is noted with the drill's
 * name, since another drill may mean something else by it. */
static bool is_new(Progress *progress, const char *name, const Drill *owner) {
    g_autofree char *folded = glossary_fold(name);
    g_autofree char *id = owner != NULL ? g_strconcat(folded, " in ", owner->name, NULL) : NULL;
    return progress_meet(progress, id != NULL ? id : folded);
}

/* The lines for a screen's new words, which are gathered from the last to the first. */
typedef struct {
    Progress *progress;
    GString *lines;
    unsigned count;
} Glosses;

static void gloss(Glosses *glosses, const char *name, const char *is, const Drill *owner) {
    const bool has_room = glosses->count < WORDS_MOST_AT_ONCE || owner != NULL;
    if (is != NULL && has_room && is_new(glosses->progress, name, owner)) {
        g_autofree char *line = g_strdup_printf("%s: %s\n", name, is);
        g_string_prepend(glosses->lines, line);
        glosses->count++;
    }
}

/* A glossary starts with its most basic words, which the student is likeliest to know. */
static void gloss_terms(Glosses *glosses, const Glossary *glossary, GPtrArray *used,
                        const Drill *owner) {
    const GPtrArray *all = glossary != NULL ? glossary_terms(glossary) : NULL;
    for (guint i = all != NULL ? all->len : 0; i-- > 0;) {
        const Meaning *term = all->pdata[i];
        if (g_ptr_array_find(used, term, NULL)) {
            gloss(glosses, term->name, term->is, owner);
        }
    }
}

static void gloss_presets(Glosses *glosses, const Subject *subject, const GPtrArray *givens,
                          const char *text) {
    for (guint i = 0; i < givens->len; i++) {
        const Given *given = givens->pdata[i];
        const Preset *preset = given->preset;
        if (preset == NULL || glossary_find(subject->own, preset->name) != NULL ||
            glossary_find(built_in_words_basic(), preset->name) != NULL) {
            continue;
        }
        const char *name = preset->title != NULL ? preset->title : preset->name;
        if (strstr(text, name) != NULL) {
            gloss(glosses, name, explanation_of_preset(subject, given->name, preset), NULL);
        }
    }
}

char *words_introduce(Progress *progress, const Key *key, const char *lesson, const char *text) {
    const Subject subject = words_subject(key);
    const Glossary *basic = basic_words_for(key);
    const Scope *scope = key->evaluation->top;
    Glosses glosses = {progress, g_string_new(""), 0};
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    glossary_scan(subject.own, basic, lesson, used);
    for (guint i = 0; subject.is_built_in && i < used->len; i++) {
        is_new(progress, ((const Meaning *)used->pdata[i])->name, NULL);
    }
    glossary_scan(subject.own, basic, text, used);
    gloss_terms(&glosses, subject.own, used, key->drill);
    for (guint i = 0; basic != NULL && i < scope->tier_count; i++) {
        gloss_presets(&glosses, &subject, scope->tiers[i].givens, text);
    }
    gloss_terms(&glosses, basic, used, NULL);
    return g_strchomp(g_string_free(glosses.lines, FALSE));
}
