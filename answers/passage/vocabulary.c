#include "answers/passage/vocabulary.h"

#include "answers/base/embedded.h"

#include <pthread.h>

static const char *const role_names[ROLE_COUNT + 1] = {
    "filler",      "adverb",   "article",     "denial",    "subject",  "stop",      "pause",
    "colon",       "open",     "close",       "joins",     "equals",   "is",        "operator",
    "function",    "compares", "preposition", "limits",    "answer",   "concludes", "corrects",
    "retracts",    "supports", "remarks",     "supposes",  "would",    "seems",     "contrasts",
    "alternative", "each",     "total",       "ordinal",   "heading",  "month",     "asks",
    "blank",       "yes",      "no",          "no_number", "no_fit",   "memory",    "lacks",
    "exceeds",     "topic",    "could",       "doubts",    "observes", "without",   "from",
    "to",          "varies",   "comparative", "adjusts",   "doubles",  "generic",   "fits",
    "chatter",     NULL};

static const char *const list_names[LIST_COUNT] = {
    "rate_links", "ones",      "affirming",  "outdoing",      "printed",  "parts",
    "scalings",   "roundings", "own_answer", "further_steps", "one_more", "bounds"};

static void add_list(Phrases *phrases, const YamlItem *list, Roles roles) {
    for (size_t i = 0; i < yaml_count(list); i++) {
        phrases_add_text(phrases, yaml_at(list, i)->text)->tags |= roles;
    }
}

static const Phrases *phrases_of(const YamlItem *list) {
    Phrases *phrases = phrases_new(NULL);
    add_list(phrases, list, 0);
    return phrases;
}

static void add_rewrites(Phrases *phrases, const YamlItem *map, Rewrite rewrite) {
    for (size_t i = 0; i < yaml_count(map); i++) {
        Phrase *phrase = phrases_add_text(phrases, yaml_key(map, i)->text);
        phrase->tags = rewrite;
        phrase->text = yaml_at(map, i)->text;
    }
}

static Vocabulary vocabulary;

static void load(void) {
    g_autoptr(Faults) faults = faults_new();
    const YamlFile *file = yaml_file_built_in(embedded_vocabulary);
    const YamlItem *root = yaml_file_root(file);
    const YamlItem *lists = yaml_get(root, "roles");
    yaml_check_keys(lists, role_names, faults);
    faults_insist_on_none(faults);
    const Phrases *adverbs = phrases_of(yaml_get(lists, role_names[ROLE_ADVERB]));
    Phrases *roles = phrases_new(adverbs);
    for (Role role = 0; role < ROLE_COUNT; role++) {
        add_list(roles, yaml_get(lists, role_names[role]), UINT64_C(1) << role);
    }
    for (Role role = ROLE_YES; role <= ROLE_NO_FIT; role++) {
        phrases_add_text(roles, yaml_at(yaml_get(lists, role_names[role]), 0)->text)->more_tags =
            role;
    }
    Phrases *rewrites = phrases_new(NULL);
    add_rewrites(rewrites, yaml_get(root, "spellings"), REWRITE_SPELLING);
    add_rewrites(rewrites, yaml_get(root, "operators"), REWRITE_OPERATOR);
    add_rewrites(rewrites, yaml_get(root, "questions"), REWRITE_QUESTION);
    add_rewrites(rewrites, yaml_get(root, "numbers"), REWRITE_NUMBER);
    add_rewrites(rewrites, yaml_get(root, "number_links"), REWRITE_NUMBER_LINK);
    vocabulary = (Vocabulary){.roles = roles,
                              .adverbs = adverbs,
                              .rewrites = rewrites,
                              .unit_words = yaml_get(root, "unit_words"),
                              .latex = yaml_get(root, "latex"),
                              .file = file};
    for (WordList list = 0; list < LIST_COUNT; list++) {
        vocabulary.lists[list] = phrases_of(yaml_get(root, list_names[list]));
    }
}

const Vocabulary *vocabulary_get(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return &vocabulary;
}

bool vocabulary_lists(WordList list, const Word *word) {
    return phrases_find(vocabulary_get()->lists[list], word) != NULL;
}

bool vocabulary_finds(WordList list, const Word *first, const Word *end) {
    const Phrases *phrases = vocabulary_get()->lists[list];
    size_t length = 0;
    while (first < end && phrases_match(phrases, first, (size_t)(end - first), &length) == NULL) {
        first++;
    }
    return first < end;
}
