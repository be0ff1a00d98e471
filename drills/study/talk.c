#include "drills/study/talk.h"

#include "answers/base/lent.h"
#include "answers/key/wording.h"
#include "answers/mark/feedback.h"
#include "answers/mark/hints.h"
#include "drills/study/words.h"
#include "drills/terminal/terminal.h"

#include <math.h>
#include <string.h>

enum { MOST_TOPICS = 2, MOST_WORDS = 40, LONGEST_PHRASE = 3, LONGEST_SHOWN = 40 };

/* The glossary has these, but in a sentence they are seldom what is asked about. */
static const char everyday[] =
    "model token tokens card cards step steps word words value bit second "
    "time day hour min user reply type";
static const char about_form[] =
    "decimals decimal digits figs precise precision accurate rounded format";
/* The words that explain a factor which no formula spells out. */
static const char *const factors[][2] = {{"8", "byte"},      {"1000", "GB"},
                                         {"1024", "GiB"},    {"1.074", "GiB"},
                                         {"3600", "second"}, {"90%", "optimistic"}};
static const char *const operations[][2] = {{"multiply multiplying multiplied times", " × "},
                                            {"divide dividing divided flip", " / "},
                                            {"add adding added plus", " + "},
                                            {"subtract subtracting subtracted minus", " - "},
                                            {"round rounding", "round "}};

typedef struct {
    Subject subject;
    Key *key;
    GArray *lines;    /* SolutionLines */
    GHashTable *said; /* the Steps and the interned words that have been covered */
    unsigned topics;
    bool has_hinted;
} Talk;

static void clear_talk(Talk *talk) {
    g_array_unref(talk->lines);
    g_hash_table_unref(talk->said);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Talk, clear_talk)

static const SolutionLine *line_at(const Talk *talk, guint index) {
    return &g_array_index(talk->lines, SolutionLine, index);
}

static bool is_unsaid(Talk *talk, gconstpointer topic) {
    return g_hash_table_add(talk->said, lent(topic));
}

/* False if the rule has been said, or would tell too much. */
static bool say_rule(Talk *talk, const char *lead, const SolutionLine *line) {
    g_autofree char *open = hints_open_line(talk->key, line);
    if (open == NULL || !is_unsaid(talk, line->step)) {
        return false;
    }
    terminal_say(STYLE_ACCENT, "%s: %s", lead, line->rule);
    return true;
}

/* The first rule that takes the step, beyond a change of its unit. */
static void say_use(Talk *talk, const Step *step) {
    for (guint i = 0; i < talk->lines->len; i++) {
        const Step *user = line_at(talk, i)->step;
        for (guint j = 0; j < user->use_count; j++) {
            if (user->uses[j].decides || solution_shown_step(user->uses[j].step) != step) {
                continue;
            }
            if (user->alias == NULL) {
                say_rule(talk, "It goes into", line_at(talk, i));
                return;
            }
            step = user;
        }
    }
}

static void say_figure(Talk *talk, const Step *step) {
    g_autofree char *words = solution_words(talk->key->evaluation, step);
    g_autofree char *value = solution_value(step);
    if (is_unsaid(talk, step)) {
        terminal_say(STYLE_ACCENT, "Here, %s = %s.", words, value);
        say_use(talk, step);
        talk->has_hinted |= step->given == NULL;
    }
}

static bool is_open_figure(const Talk *talk, const Step *step) {
    return step->shown && step->name != NULL && step->value.kind == VALUE_NUMBER &&
           !step->is_symbolic && solution_shown_step(step) == step && !step->assumed &&
           wording_has_steps(talk->key) && !hints_step_tells(talk->key, step);
}

/* Says the rule of the first step whose words hold `name`, or the value of such a given. */
static void say_place(Talk *talk, const char *name) {
    const GPtrArray *steps = talk->key->evaluation->steps;
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        g_autofree char *words = solution_words(talk->key->evaluation, step);
        if (step->given != NULL && g_str_has_prefix(words, name) && is_open_figure(talk, step)) {
            say_figure(talk, step);
            return;
        }
    }
    for (guint i = 0; i < talk->lines->len; i++) {
        g_autofree char *words = solution_words(talk->key->evaluation, line_at(talk, i)->step);
        if (strstr(words, name) != NULL && say_rule(talk, "Here", line_at(talk, i))) {
            return;
        }
    }
}

/* False if the phrase is not known, or has been explained already. */
static bool answer_phrase(Talk *talk, const char *phrase) {
    g_autoptr(Explanation) explanation = explanation_find(&talk->subject, phrase);
    if (explanation == NULL || !is_unsaid(talk, text_intern(explanation->name))) {
        return false;
    }
    g_clear_pointer(&explanation->formula, g_free);
    g_clear_pointer(&explanation->example, g_free);
    words_print(explanation);
    say_place(talk, explanation->name);
    talk->topics++;
    return true;
}

/* The 2 of "2 × layers". */
static bool answer_constant(Talk *talk, const char *number) {
    for (guint i = 0; i < talk->lines->len; i++) {
        const SolutionLine *line = line_at(talk, i);
        if (line->step->alias == NULL && text_has_word(line->rule, number) &&
            say_rule(talk, "It is part of the rule", line)) {
            g_autoptr(Explanation) rule = line->step->name != NULL
                                              ? explanation_find(&talk->subject, line->step->name)
                                              : NULL;
            if (rule != NULL && rule->more != NULL) {
                terminal_say(STYLE_PLAIN, "%s", rule->more);
            }
            return true;
        }
    }
    return false;
}

/* Every given with that number, or else the first step that comes to it. `unit` may be NULL. */
static bool answer_figure(Talk *talk, double number, const UnitWord *unit) {
    const double near = 0.005;
    const GPtrArray *steps = talk->key->evaluation->steps;
    bool is_found = false;
    for (guint i = 0; i < steps->len; i++) {
        const Step *step = steps->pdata[i];
        if (!is_open_figure(talk, step) || (is_found && step->given == NULL) ||
            (unit != NULL && unit->size.dimension.bytes != step->value.dimension.bytes)) {
            continue;
        }
        g_autofree char *shown = solution_value(step);
        if (fabs(words_number(shown) / number - 1) < near) {
            say_figure(talk, step);
            is_found = true;
        }
    }
    return is_found;
}

/* Takes the number at `words`, and empties the word after it if that is its unit. */
static void answer_number(Talk *talk, char **words) {
    const UnitWord *unit = words[1] != NULL ? units_find(NULL, words[1], strlen(words[1])) : NULL;
    const bool is_size = unit != NULL && unit->size.dimension.bytes != 0;
    if ((!is_size && answer_constant(talk, words[0])) ||
        answer_figure(talk, words_number(words[0]), unit)) {
        talk->topics++;
        words[0][0] = '\0';
    }
    if (unit != NULL && !quantity_is_plain(&unit->size)) {
        words[1][0] = '\0';
    }
    for (size_t i = 0; i < G_N_ELEMENTS(factors); i++) {
        if (words[0][0] != '\0' && strcmp(words[0], factors[i][0]) == 0) {
            answer_phrase(talk, factors[i][1]);
        }
    }
}

/* Explains the phrase of `length` words at `words`, and then empties them. */
static void answer_words(Talk *talk, char **words, guint length) {
    g_autoptr(GString) phrase = g_string_new(words[0]);
    for (guint i = 1; i < length; i++) {
        text_append(phrase, " ", words[i], NULL);
    }
    g_autofree char *lower = g_ascii_strdown(phrase->str, -1);
    const bool is_slight = phrase->len <= 2 && !g_ascii_isupper(phrase->str[phrase->len - 1]);
    const bool is_amount = g_ascii_isdigit(words[0][0]) && length > 1;
    if (is_slight || is_amount || text_has_word(everyday, lower) ||
        !answer_phrase(talk, phrase->str)) {
        return;
    }
    for (guint i = 0; i < length; i++) {
        words[i][0] = '\0';
    }
}

/* The longest phrases come first, so that "KV head" is not taken for "head". */
static void answer_phrases(Talk *talk, char **words) {
    const guint count = g_strv_length(words);
    for (guint length = LONGEST_PHRASE; length > 0; length--) {
        for (guint at = 0; at + length <= count && talk->topics < MOST_TOPICS; at++) {
            if (words[at][0] != '\0' && words[at + length - 1][0] != '\0') {
                answer_words(talk, words + at, length);
            }
        }
    }
}

/* The last rule that multiplies, if the word is "multiply". */
static void answer_operation(Talk *talk, const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++) {
        for (guint j = talk->lines->len; text_has_word(operations[i][0], word) && j-- > 0;) {
            if (strstr(line_at(talk, j)->rule, operations[i][1]) != NULL) {
                talk->topics += say_rule(talk, "The rule is", line_at(talk, j));
                return;
            }
        }
    }
}

static void say_form(const Key *key) {
    g_auto(WordingParts) parts = wording_parts(key, false);
    g_autofree char *margin = feedback_margin(key);
    terminal_say(STYLE_PLAIN, "The answer must be %s. %s", margin, parts.form);
}

static char **words_of(const char *line) {
    char **words = g_strsplit_set(line, " \t", MOST_WORDS);
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *marked = *word;
        *word = words_without_marks(marked);
    }
    return words;
}

static Talk talk_about(Key *key) {
    return (Talk){words_subject(key), key, hints_lines(key), .said = g_hash_table_new(NULL, NULL)};
}

/* The rule of "step 2" or "the second step". */
static bool answer_step(Talk *talk, const char *line) {
    static const char *const ordinals[] = {"first", "second", "third", "fourth", "fifth"};
    g_autofree char *lower = g_ascii_strdown(line, -1);
    for (guint i = 0; i < MIN(talk->lines->len, G_N_ELEMENTS(ordinals)); i++) {
        g_autofree char *by_number = g_strdup_printf("step %u", i + 1);
        g_autofree char *by_order = g_strconcat(ordinals[i], " step", NULL);
        if (text_has_word(lower, by_number) || text_has_word(lower, by_order)) {
            by_number[0] = 'S';
            return say_rule(talk, by_number, line_at(talk, i));
        }
    }
    return false;
}

TalkEnding talk_reply(Key *key, const char *line) {
    g_auto(Talk) talk = talk_about(key);
    g_auto(GStrv) words = words_of(line);
    if (answer_step(&talk, line)) {
        return TALK_ANSWERED;
    }
    for (char **word = words; *word != NULL && key->is_number; word++) {
        if (**word != '\0' && text_has_word(about_form, *word)) {
            say_form(key);
            return TALK_ANSWERED;
        }
    }
    for (char **word = words; *word != NULL && talk.topics < MOST_TOPICS; word++) {
        if (g_ascii_isdigit(**word)) {
            answer_number(&talk, word);
        }
    }
    answer_phrases(&talk, words);
    for (char **word = words; *word != NULL && talk.topics < MOST_TOPICS; word++) {
        if (**word != '\0') {
            answer_operation(&talk, *word);
        }
    }
    if (talk.topics == 0) {
        return TALK_NOT_UNDERSTOOD;
    }
    return talk.has_hinted ? TALK_HINTED : TALK_ANSWERED;
}

void talk_explain(Key *key, const char *word) {
    g_auto(Talk) talk = talk_about(key);
    g_autoptr(Explanation) explanation = explanation_find(&talk.subject, word);
    if (explanation != NULL) {
        words_print(explanation);
        say_place(&talk, explanation->name);
        return;
    }
    if (answer_step(&talk, word)) {
        return;
    }
    g_autofree char *shown = text_brief(word, LONGEST_SHOWN);
    g_autofree char *suggestion = explanation_suggest(&talk.subject, word);
    g_auto(GStrv) words = words_of(word);
    terminal_say(STYLE_PLAIN, "The glossary has no '%s'%s", shown,
                 suggestion[0] != '\0' ? suggestion : ".");
    if (suggestion[0] == '\0') {
        answer_phrases(&talk, words);
    }
}
