#include "drills/study/words.h"

#include "answers/base/lent.h"
#include "answers/drill/built_in_words.h"
#include "drills/terminal/terminal.h"

#include <string.h>

struct Words {
    Progress *progress;
    GHashTable *met;
    GPtrArray *unkept;
    bool told_of_explain;
};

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

void words_explain(const Subject *subject, const char *word) {
    enum { LONGEST_SHOWN = 40 };
    g_autoptr(Explanation) explanation = explanation_find(subject, word);
    if (explanation != NULL) {
        words_print(explanation);
        return;
    }
    /* "the bandwidth of an L4" has no entry, but each of its words has. */
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    glossary_scan(subject->own, built_in_words_basic(), word, terms);
    g_autofree char *shown = text_brief(word, LONGEST_SHOWN);
    g_autofree char *suggestion = explanation_suggest(subject, word);
    if (terms->len == 0 || suggestion[0] != '\0') {
        terminal_say(
            STYLE_PLAIN, "The glossary has no '%s'%s", shown,
            suggestion[0] != '\0'
                ? suggestion
                : ". 'explain' lists this question's words, and 'steps' goes through its working.");
        return;
    }
    for (guint i = 0; i < terms->len; i++) {
        g_autoptr(Explanation) part =
            explanation_find(subject, ((const Meaning *)terms->pdata[i])->name);
        words_print(part);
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

void words_offer(const Subject *subject, const char *text) {
    g_autoptr(GPtrArray) terms = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    glossary_scan(subject->own, built_in_words_basic(), text, terms);
    for (guint i = 0; i < terms->len; i++) {
        g_ptr_array_add(names, lent(((const Meaning *)terms->pdata[i])->name));
    }
    g_autofree char *list = text_join(names, "or");
    terminal_say(STYLE_PLAIN, "Type 'explain' and any word, unit, type or card%s%s.",
                 names->len > 0 ? ", such as " : "", list);
}

Words *words_new(Progress *progress) {
    Words *words = g_new(Words, 1);
    *words = (Words){progress, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_ptr_array_new_with_free_func(g_free), false};
    progress_read_words(progress, words->met);
    return words;
}

void words_free(Words *words) {
    g_hash_table_unref(words->met);
    g_ptr_array_unref(words->unkept);
    g_free(words);
}

void words_keep(Words *words) {
    progress_add_words(words->progress, words->unkept);
    g_ptr_array_set_size(words->unkept, 0);
}

/* Notes a word as met, and tells whether it was new. A drill's own word is noted with the drill's
 * name, since another drill may mean something else by it. */
static bool is_new(Words *words, const char *name, const Drill *owner) {
    g_autofree char *folded = glossary_fold(name);
    char *id = owner != NULL ? g_strconcat(folded, " in ", owner->name, NULL) : g_strdup(folded);
    const bool added = g_hash_table_add(words->met, id);
    if (added) {
        g_ptr_array_add(words->unkept, g_strdup(id));
    }
    return added;
}

/* Whether the question rests on the built-in formulas. If not, its "layer" may be a cake's. */
static bool is_on_the_subject(const Subject *subject, const Key *key) {
    if (subject->is_built_in) {
        return true;
    }
    for (guint i = 0; i < key->evaluation->steps->len; i++) {
        const Step *step = key->evaluation->steps->pdata[i];
        if (step->chosen != NULL && step->definition->built_in) {
            return true;
        }
    }
    return false;
}

/* Adds a line for each new word among the `used`, in the glossary's order: the most basic first. */
static void add_new(Words *words, const Glossary *glossary, GPtrArray *used, const Drill *owner,
                    GString *lines) {
    const GPtrArray *all = glossary != NULL ? glossary_terms(glossary) : NULL;
    for (guint i = 0; all != NULL && i < all->len; i++) {
        const Meaning *term = all->pdata[i];
        if (g_ptr_array_find(used, term, NULL) && is_new(words, term->name, owner)) {
            g_string_append_printf(lines, "\n  %s: %s", term->name, term->is);
        }
    }
}

static void add_terms(Words *words, const Subject *subject, const Key *key, const char *text,
                      GString *lines) {
    const Glossary *basic = is_on_the_subject(subject, key) ? built_in_words_basic() : NULL;
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    glossary_scan(subject->own, basic, text, used);
    for (guint i = 0; i < used->len; i++) { /* and the words that those lines use */
        glossary_scan(subject->own, basic, ((const Meaning *)used->pdata[i])->is, used);
    }
    add_new(words, basic, used, NULL, lines);
    add_new(words, subject->own, used, key->drill, lines);
}

static void add_presets(Words *words, const Subject *subject, const GPtrArray *givens,
                        const char *text, GString *lines) {
    for (guint i = 0; i < givens->len; i++) {
        const Given *given = givens->pdata[i];
        const Preset *preset = given->preset;
        if (preset == NULL || glossary_find(subject->own, preset->name) != NULL ||
            glossary_find(built_in_words_basic(), preset->name) != NULL) {
            continue;
        }
        const char *name = preset->title != NULL ? preset->title : preset->name;
        if (strstr(text, name) == NULL || !is_new(words, name, NULL)) {
            continue;
        }
        const char *is = explanation_of_preset(subject, given->name, preset);
        if (is != NULL) {
            g_string_append_printf(lines, "\n  %s: %s", name, is);
        }
    }
}

void words_introduce(Words *words, const Subject *subject, const Key *key, const char *text) {
    g_autoptr(GString) lines = g_string_new("");
    add_terms(words, subject, key, text, lines);
    if (is_on_the_subject(subject, key)) {
        const Scope *scope = key->evaluation->top;
        for (guint i = 0; i < scope->tier_count; i++) {
            add_presets(words, subject, scope->tiers[i].givens, text, lines);
        }
    }
    if (lines->len > 0) {
        terminal_say(STYLE_DIM, "New words%s:%s",
                     words->told_of_explain ? "" : " ('explain WORD' says more)", lines->str);
        words->told_of_explain = true;
    }
}
