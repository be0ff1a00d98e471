#include "drills/study/request.h"

#include "answers/base/text.h"
#include "drills/study/intent.h"
#include "drills/study/words.h"
#include "drills/terminal/terminal.h"

#include <string.h>

/* In words: of a term to explain, of a line that mentions a command, and of one that misspells
 * it. */
enum { LONGEST_TERM = 3, LONGEST_PLEA = 8, LONGEST_MISTYPED = 2 };

/* By RequestKind. */
static const struct {
    const char *name;
    const char *argument;
    const char *summary;
    bool is_harmless; /* so "hint please" is enough to run it */
} commands[] = {
    {"steps", "", "work it one small step at a time", true},
    {"hint", "", "see the next step of the working", true},
    {"explain", " WORD", "what a word, unit, type or card is", true},
    {"rule", "", "this part's rule and example again", true},
    {"calc", " EXPR", "plain arithmetic, with units; 'ans' is the last result", false},
    {"back", "", "try a question on the idea that this one builds on", false},
    {"next", "", "pass over the repeats of a skill that you have shown", false},
    {"unfold", "", "the last question's solution, with every step", true},
    {"solution", "", "give up, and see it worked out", false},
    {"skip", "", "give up, and move on", false},
    {"help", "", "this list", true},
    {"quit", "", "stop here; Ctrl-C and Ctrl-D do too", false},
};
G_STATIC_ASSERT(G_N_ELEMENTS(commands) == REQUEST_QUIT + 1);

static const struct {
    const char *word;
    RequestKind kind;
} aliases[] = {{"?", REQUEST_HELP},     {"exit", REQUEST_QUIT},  {"-", REQUEST_SKIP},
               {"step", REQUEST_STEPS}, {"hints", REQUEST_HINT}, {"why", REQUEST_WHY}};

/* What stands before and after the word that a student asks about. */
static const char *const openings[] = {
    "what is", "what's", "what’s", "whats",      "what are", "what does",     "what do",
    "wat is",  "who is", "define", "meaning of", "explain",  "tell me about", NULL};
static const char *const articles[] = {"meant by", "the meaning of", "a", "an", "the", NULL};
static const char *const endings[] = {" please", " again",     " here", " mean",
                                      " means",  " stand for", NULL};
/* "What is this?" asks for help, and not for a word's meaning. */
static const char *const the_question[] = {"answer", "this",     "that",  "it", "question",
                                           "i do",   "going on", "wrong", NULL};

/* What Tab offers where the answer is a number. */
static const char *const units[] = {"GB",    "GiB",  "MB", "MiB",   "kB", "KiB",
                                    "bytes", "GB/s", "ms", "tok/s", "n/a"};

void request_clear(Request *request) {
    g_clear_pointer(&request->argument, g_free);
}

static Request request_of(RequestKind kind, const char *argument) {
    return (Request){kind, g_strdup(argument)};
}

/* What follows `phrase` at the start of `text`, or NULL if that is not a whole phrase there. */
static const char *after(const char *text, const char *phrase) {
    const size_t length = strlen(phrase);
    if (g_ascii_strncasecmp(text, phrase, length) != 0 ||
        (text[length] != '\0' && strchr(" \t?", text[length]) == NULL)) {
        return NULL;
    }
    return text + length + strspn(text + length, " \t");
}

static const char *after_any(const char *text, const char *const *phrases) {
    const char *rest = NULL;
    for (; rest == NULL && *phrases != NULL; phrases++) {
        rest = after(text, *phrases);
    }
    return rest;
}

static guint count_words(const char *text) {
    guint count = 0;
    for (const char *at = text; *at != '\0'; at++) {
        count += *at != ' ' && (at == text || at[-1] == ' ');
    }
    return count;
}

/* This and the next two command_ functions give REQUEST_ANSWER if there is no such command. */
static RequestKind command_called(const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_ascii_strcasecmp(word, commands[i].name) == 0) {
            return (RequestKind)i;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++) {
        if (g_ascii_strcasecmp(word, aliases[i].word) == 0) {
            return aliases[i].kind;
        }
    }
    return REQUEST_ANSWER;
}

static bool is_arithmetic(const char *text) {
    const char *sign = strpbrk(text, "+*/^");
    return (g_ascii_isdigit(text[0]) || text[0] == '(') && sign != NULL &&
           strpbrk(sign, G_CSET_DIGITS) != NULL;
}

static bool is_number(const char *text) {
    return text[0] != '\0' && strchr(" ", text[strspn(text, G_CSET_DIGITS ".,")]) != NULL;
}

/* The request for what follows "what is": "a bf16 here?" is `explain bf16`, and "2 * 7" is
 * `calc`. */
static Request ask_about(const char *words) {
    g_autofree char *bare = words_without_marks(words);
    for (const char *const *ending = endings; *ending != NULL; ending++) {
        if (g_str_has_suffix(bare, *ending)) {
            bare[strlen(bare) - strlen(*ending)] = '\0';
        }
    }
    const char *rest = bare;
    for (const char *next = NULL; (next = after_any(rest, articles)) != NULL && *next != '\0';) {
        rest = next;
    }
    g_autofree char *term = words_without_marks(rest);
    const char *beyond = after_any(term, the_question);
    if (beyond != NULL && *beyond == '\0') {
        return request_of(REQUEST_TALK, "");
    }
    if (is_arithmetic(term)) {
        return request_of(REQUEST_CALC, term);
    }
    const bool is_term = count_words(term) <= LONGEST_TERM && !is_number(term);
    return request_of(is_term ? REQUEST_EXPLAIN : REQUEST_TALK, term);
}

static bool is_an_option(const Key *key, const char *line) {
    for (unsigned i = 0; key->choice_list != NULL && i < key->choice_list->count; i++) {
        const Choice *choice = &key->choice_list->choices[i];
        if (g_ascii_strcasecmp(line, choice->option) == 0 ||
            g_ascii_strcasecmp(line, choice->label) == 0) {
            return true;
        }
    }
    return false;
}

/* The command that the line's first word is one slip away from. */
static RequestKind command_nearly_called(const char *line) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (text_is_one_slip(line, strcspn(line, " \t?!."), commands[i].name)) {
            return (RequestKind)i;
        }
    }
    return REQUEST_ANSWER;
}

/* A command among a few other words: "give me a hint". Of several, the first that `help` lists. */
static RequestKind command_mentioned(const char *line) {
    if (count_words(line) > LONGEST_PLEA) {
        return REQUEST_ANSWER;
    }
    g_auto(GStrv) words = g_strsplit_set(line, " \t", LONGEST_PLEA + 1);
    RequestKind kind = REQUEST_ANSWER;
    for (char **word = words; *word != NULL; word++) {
        g_autofree char *bare = words_without_marks(*word + (**word == '/' ? 1 : 0));
        const RequestKind named = g_ascii_isalpha(bare[0]) ? command_called(bare) : REQUEST_ANSWER;
        if (named <= REQUEST_QUIT) {
            kind = MIN(kind, named);
        }
    }
    return kind;
}

/* A line that is no answer. */
static Request read_talk(const char *line, Intent intent) {
    const RequestKind mentioned = command_mentioned(line);
    if (mentioned != REQUEST_ANSWER && mentioned != REQUEST_EXPLAIN &&
        strpbrk(line, G_CSET_DIGITS) == NULL) {
        return commands[mentioned].is_harmless
                   ? request_of(mentioned, "")
                   : request_of(REQUEST_MISTYPED, commands[mentioned].name);
    }
    const RequestKind meant = command_nearly_called(line);
    if (meant != REQUEST_ANSWER && count_words(line) <= LONGEST_MISTYPED) {
        return request_of(REQUEST_MISTYPED, commands[meant].name);
    }
    return request_of(intent == INTENT_UNSURE ? REQUEST_UNSURE : REQUEST_TALK, line);
}

/* A line that is no command as it stands. */
static Request read_words(Key *key, const char *verdict, const char *line) {
    const Intent intent = intent_of(key, verdict, line);
    const char *topic = after_any(line, openings);
    if (topic != NULL && (intent != INTENT_ANSWER || count_words(topic) <= LONGEST_TERM)) {
        return ask_about(topic);
    }
    const char *rest = line + strcspn(line, " \t");
    const RequestKind meant = command_nearly_called(line);
    if ((meant == REQUEST_CALC && is_arithmetic(rest + strspn(rest, " \t"))) ||
        (meant == REQUEST_EXPLAIN && count_words(rest) <= LONGEST_TERM)) {
        return request_of(REQUEST_MISTYPED, commands[meant].name);
    }
    return intent == INTENT_ANSWER ? request_of(REQUEST_ANSWER, line) : read_talk(line, intent);
}

Request request_read(Key *key, const char *verdict, const char *line) {
    if (is_an_option(key, line)) {
        return request_of(REQUEST_ANSWER, line);
    }
    const char *sum = after(line, "calc");
    const char *number = after(line, "unfold");
    if (sum != NULL || number != NULL) {
        return sum != NULL ? request_of(REQUEST_CALC, sum) : request_of(REQUEST_UNFOLD, number);
    }
    g_autofree char *bare = words_without_marks(line);
    const RequestKind kind = command_called(bare[0] != '\0' ? bare : line);
    return kind != REQUEST_ANSWER ? request_of(kind, "") : read_words(key, verdict, line);
}

void request_list(unsigned kinds) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autofree char *usage = g_strconcat(commands[i].name, commands[i].argument, NULL);
        if ((kinds & 1U << i) != 0) {
            terminal_say(STYLE_PLAIN, "  %-13s %s", usage, commands[i].summary);
        }
    }
}

static void offer(GPtrArray *words, const char *word) {
    if (word != NULL && !g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL)) {
        g_ptr_array_add(words, g_strdup(word));
    }
}

char **request_completions(const Key *key) {
    GPtrArray *words = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        offer(words, commands[i].name);
    }
    for (size_t i = 0; key->choice_list == NULL && i < G_N_ELEMENTS(units); i++) {
        offer(words, units[i]);
    }
    for (unsigned i = 0; key->choice_list != NULL && i < key->choice_list->count; i++) {
        const Choice *choice = &key->choice_list->choices[i];
        offer(words, choice->option);
        offer(words, (key->question->accepted & 1U << i) == 0 ? choice->reason : NULL);
    }
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(words, FALSE);
}
