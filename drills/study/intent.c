#include "drills/study/intent.h"

#include "answers/base/text.h"
#include "answers/evaluate/solution.h"
#include "answers/mark/mark.h"
#include "answers/passage/passage.h"

#include <math.h>

/* Beside the reader's fillers, these may surround an answer and say nothing else. */
static const char hedging[] =
    "ok okay oh ah umm er erm hm correct try let lets how hopefully sure best want guessing make "
    "leaning towards toward now sound idk dunno somewhere thatd sadly surprisingly barely says "
    "calculator calculated computed multiplied divided found came comes out arrived takes taking "
    "need needs with at ended picks upper bound fits";
/* These speak of the student or of the method. */
static const char musing[] =
    "understand confused confusing confuses mean means meant remind explain tell wonder wondering "
    "remember thank hint mixing trying checking whether first brb divide multiply convert subtract "
    "lol haha next supposed last previous earlier typed always question formula seen anything when "
    "example thought";
static const char asking[] = "what whats how why which where when who";
static const char linking[] = "is are was am would could will can might";
static const char helping[] = "do does did should shall must may";

static const char a_moment[] = "(^|, )((one|two) (sec(ond)?|min(ute)?)|[12] sec)s?\\b\\D*$";

static const Roles idle = PASSAGE_IDLE | PASSAGE_PUNCTUATION | ROLE(ANSWER) | ROLE(CONCLUDES) |
                          ROLE(CORRECTS) | ROLE(ALTERNATIVE) | ROLE(EQUALS) | ROLE(WOULD) |
                          ROLE(SEEMS) | ROLE(COULD) | ROLE(JOINS) | ROLE(CONTRASTS) | ROLE(EACH) |
                          ROLE(TOTAL) | ROLE(LIMITS);

typedef enum {
    MOOD_STATES,
    MOOD_WONDERS,  /* "14 GB?" */
    MOOD_PROPOSES, /* "is it 14 GB" */
    MOOD_ASKS,     /* "why 14 GB", "do I need 14 GB" */
} Mood;

/* One clause of the line. */
typedef struct {
    Key *key;
    const char *verdict;
    const Passage *passage;
    const Clause *clause;
    unsigned start; /* its first word after any "ok, so" */
    Mood mood;
    unsigned on_topic; /* how many of its words name what is asked for */
    unsigned prose;    /* and how many say something else */
    bool muses;
    bool strays; /* it has a word that no answer has a use for */
} Saying;

/* Whether the word at `at`, if there is one, is in a list such as "right correct yeah". */
static bool is_among(const Passage *passage, unsigned at, const char *list) {
    g_auto(GStrv) words = g_strsplit(list, " ", -1);
    for (char **word = words; *word != NULL; word++) {
        if (passage_word_says(passage, at, *word)) {
            return true;
        }
    }
    return false;
}

/* Whether the clause's sentence has a question mark, or ends in "right". */
static bool is_queried(const Passage *passage, const Clause *clause) {
    unsigned at = clause->end;
    while (at < passage->word_count && !passage_word_is(passage, at, ROLE(STOP))) {
        at++;
    }
    return is_among(passage, at - 1, "right correct yeah") ||
           (at < passage->word_count && passage->text->str[passage->words[at].span.start] == '?');
}

/* Not in "how about 14", "which is 14", "twice what it allows", or "what I get is 14". */
static bool is_question_word(const Saying *saying, unsigned at) {
    const Passage *passage = saying->passage;
    const int last = passage->words[saying->clause->end - 1].number;
    const unsigned result = last >= 0 ? passage->numbers[last].first : 0;
    const bool leads_to_result = is_among(passage, at, "what") && result > at + 2 &&
                                 passage_word_is(passage, result - 1, ROLE(IS));
    const bool is_relative =
        at > 0 && (is_among(passage, at, "which where when who") ||
                   passage_word_is(passage, at - 1, ROLE(OPERATOR) | ROLE(COMPARES)));
    return is_among(passage, at, asking) && !is_among(passage, at + 1, "about") &&
           !leads_to_result && !is_relative;
}

/* Whether its verb comes first. "Should be 14" and "and does 2 FLOP" have only lost a subject. */
static bool is_inverted(const Saying *saying) {
    const Passage *passage = saying->passage;
    const unsigned next = saying->start + 1;
    const bool goes_on = saying->clause->first > 0 && (saying->clause->opener & ROLE(JOINS)) != 0 &&
                         !passage_word_is(passage, next, ROLE(SUBJECT));
    return next < saying->clause->end && !is_among(passage, next, "be not") && !goes_on &&
           (is_among(passage, saying->start, helping) || is_among(passage, saying->start, linking));
}

static Mood mood_of(const Saying *saying) {
    const Passage *passage = saying->passage;
    for (unsigned at = saying->clause->first; at < saying->clause->end; at++) {
        if (is_question_word(saying, at)) {
            return MOOD_ASKS;
        }
    }
    const unsigned end = saying->clause->end;
    const bool inverts = is_inverted(saying);
    if (!inverts && !is_queried(passage, saying->clause)) {
        return MOOD_STATES;
    }
    const bool offers_two =
        is_among(passage, end, "or as") && !is_among(passage, end + 1, "not no something");
    const bool is_about_else = (is_among(passage, saying->start, helping) &&
                                passage_word_is_free(passage, saying->start + 1) &&
                                !is_among(passage, saying->start + 2, "be")) ||
                               is_among(passage, saying->start + 1, "they there you");
    if (offers_two || (inverts && is_about_else)) {
        return MOOD_ASKS;
    }
    return inverts ? MOOD_PROPOSES : MOOD_WONDERS;
}

static void count_word(Saying *saying, unsigned at) {
    const Passage *passage = saying->passage;
    const Context *context = key_context(saying->key);
    const Word *word = &passage->words[at];
    const bool is_tag = (is_among(passage, at, "not") && is_among(passage, at + 1, "it they")) ||
                        (is_among(passage, at, "for") && is_among(passage, at + 1, "me"));
    saying->muses |= !word->in_phrase && is_among(passage, at, musing);
    if (word->number >= 0 || word->kind == WORD_SYMBOL || word_is(word, idle) ||
        is_among(passage, at, hedging) || is_tag) {
        return;
    }
    const bool is_on_topic = context_has(context->asked_words, passage, word) ||
                             context_has(context->asking_words, passage, word);
    saying->on_topic += is_on_topic;
    const bool gives_up = word_is(word, ROLE(BLANK)) && !word_is(word, ROLE(DOUBTS));
    const bool is_of_the_case = is_among(passage, saying->start, "it its they") ||
                                is_among(passage, saying->start + 1, "it its they");
    saying->prose += !is_on_topic;
    saying->strays |= gives_up || (!is_on_topic && !is_of_the_case &&
                                   (word_is_unknown(word) || word_is(word, ROLE(HEADING))));
}

static Saying saying_of(Key *key, const char *verdict, const Passage *passage, unsigned index) {
    const Roles opening = idle & ~(ROLE(FILLER) | ROLE(IS) | ROLE(WOULD) | ROLE(COULD));
    const Clause *clause = &passage->clauses[index];
    Saying saying = {key, verdict, passage, clause, .start = clause->first};
    while (saying.start + 1 < clause->end &&
           (passage_word_is(passage, saying.start, opening & ~ROLE(ADVERB)) ||
            is_among(passage, saying.start, "ok okay oh so um umm hmm well sorry also"))) {
        saying.start++;
    }
    saying.mood = mood_of(&saying);
    for (unsigned at = clause->first; at < clause->end; at++) {
        count_word(&saying, at);
    }
    return saying;
}

/* NULL if the number is none of the question's. */
static const KnownFigure *find_given(const Context *context, const Number *number) {
    for (guint i = 0; number->written && i < context->givens->len; i++) {
        const KnownFigure *given = &g_array_index(context->givens, KnownFigure, i);
        const bool is_alike =
            !number->has_unit || dimension_equal(number->dimension, given->value.dimension);
        if (is_alike && (number->typed == given->shown || number->value == given->shown)) {
            return given;
        }
    }
    return NULL;
}

/* "1 GB = 1000 MB?" asks about units. */
static bool asks_if_same(const Saying *saying) {
    const double near = 0.03;
    const Passage *passage = saying->passage;
    const Number *numbers = passage->numbers;
    return (saying->mood != MOOD_STATES || saying->muses) && passage->number_count == 2 &&
           numbers[0].written &&
           passage->words[numbers[0].first].clause == passage->words[numbers[1].first].clause &&
           fabs(numbers[1].value / numbers[0].value - 1) < near;
}

/* Not a size where a time is asked for, nor "2 bytes" where the answer is in GB. */
static bool is_of_asked_kind(const Context *context, const Number *number) {
    const double least_share = 0.002;
    const Value *unit = &context->unit.size;
    const bool is_speck = unit->dimension.bytes != 0 &&
                          fabs(number->value) < least_share * rational_estimate(&unit->amount);
    return context->ignores_units || dimension_is_none(number->dimension) ||
           (dimension_equal(number->dimension, unit->dimension) && !is_speck);
}

/* "Bytes per weight is 2" is on the way to an answer. */
static bool names_an_earlier_step(const Key *key, const Passage *passage) {
    g_autofree char *line = g_ascii_strdown(passage->text->str, -1);
    g_autofree char *asked = solution_words(key->evaluation, key->asked);
    for (guint i = 0; !text_has_word(line, asked) && i < key->evaluation->steps->len; i++) {
        const Step *step = key->evaluation->steps->pdata[i];
        g_autofree char *words = solution_words(key->evaluation, step);
        if (step->shown && step->given == NULL && strchr(words, ' ') != NULL &&
            text_has_word(line, words)) {
            return true;
        }
    }
    return false;
}

/* The only number of a line has no working to show that it is a result, so the words must: "it
 * weighs 14 GB" may be one, but not "my laptop has 8 GB", "I have a 3060" or "7 times something".
 */
static bool is_mentioned_in_passing(const Saying *saying, const Number *number) {
    const Passage *passage = saying->passage;
    const unsigned before = number->first - 1;
    if (passage->number_count > 1 || !number->written) {
        return false;
    }
    if (names_an_earlier_step(saying->key, passage) ||
        (is_among(passage, before, "a an") && !number->spelled)) {
        return true;
    }
    const Roles after = passage_roles(passage, number->end, saying->clause->end);
    const bool leads = number->first <= saying->start ||
                       passage_word_is(passage, before, ROLE(EQUALS) | ROLE(COLON));
    return leads ? (after & ROLE(OPERATOR)) != 0 && saying->strays
                 : saying->prose > 0 && saying->on_topic == 0;
}

/* Whether prose presents a number as its result: "my calculator says 14", but not "divide by 8". */
static bool is_presented(const Saying *saying, const Number *number) {
    const Passage *passage = saying->passage;
    const unsigned before = number->first - 1;
    const bool is_first = number->first <= saying->start;
    if (!is_first && passage_word_is(passage, before, ROLE(EQUALS))) {
        return true;
    }
    const Roles governs = ROLE(OPERATOR) | ROLE(COMPARES) | ROLE(HEADING);
    if (saying->muses || (!is_first && (passage_word_is(passage, before, governs) ||
                                        is_among(passage, before, "by of in for from on")))) {
        return false;
    }
    const bool has_unit = !dimension_is_none(number->dimension);
    if (is_first) {
        return number->has_unit || saying->on_topic > 0 ||
               (saying->prose == 1 && saying->mood == MOOD_STATES);
    }
    const Roles after = passage_roles(passage, number->end, saying->clause->end);
    const bool is_last = number->end + 1 >= saying->clause->end || (after & ROLE(PREPOSITION)) != 0;
    return saying->mood == MOOD_STATES && (has_unit || is_last || saying->on_topic > 0);
}

static Intent intent_of_number(const Saying *saying, const Number *number) {
    const Passage *passage = saying->passage;
    const Context *context = key_context(saying->key);
    const bool is_bare = saying->on_topic + saying->prose == 0;
    const unsigned end = number->first <= saying->start ? saying->clause->end : number->end + 1;
    const Roles after = passage_roles(passage, number->end, MIN(end, passage->word_count));
    const bool is_subject = (after & ROLE(IS)) != 0 && saying->prose > 0 && number->written &&
                            (saying->on_topic == 0 || saying->mood != MOOD_STATES);
    const bool is_pointed_at = number->first > 0 && is_among(passage, number->first - 1, "the");
    const bool counts_the_asked =
        number->end < passage->word_count &&
        context_has(context->counted_words, passage, &passage->words[number->end]);
    const KnownFigure *given = counts_the_asked ? NULL : find_given(context, number);
    const bool only_quotes =
        given != NULL && (!is_bare || (number->has_unit && !given->is_asked_kind));
    if (is_subject || is_pointed_at || only_quotes) {
        return INTENT_TALK;
    }
    if (!is_of_asked_kind(context, number) || asks_if_same(saying)) {
        return saying->mood == MOOD_PROPOSES && !is_bare ? INTENT_TALK : INTENT_UNSURE;
    }
    if (saying->mood == MOOD_PROPOSES && saying->prose > 0) {
        return INTENT_TALK;
    }
    const bool is_result = saying->prose == 0 || is_presented(saying, number);
    return is_result && !is_mentioned_in_passing(saying, number) ? INTENT_ANSWER : INTENT_UNSURE;
}

/* Whether the reader finds an option, n/a, a formula, or a reason for the verdict in the clause. */
static bool holds_words_of_an_answer(const Saying *saying) {
    const Word *words = saying->passage->words;
    const uint32_t start = words[saying->start].span.start;
    g_autofree char *text = g_strndup(saying->passage->text->str + start,
                                      words[saying->clause->end - 1].span.end - start);
    Mark mark;
    mark_answer(saying->key, text, MARK_SCORE_ONLY, NULL, &mark);
    if (mark.was_read || saying->verdict == NULL) {
        return mark.was_read && (saying->key->choice_list != NULL || saying->key->formula != NULL ||
                                 mark.value.kind == VALUE_NA);
    }
    g_autofree char *whole = g_strconcat(saying->verdict, ": ", text, NULL);
    mark_answer(saying->key, whole, MARK_SCORE_ONLY, NULL, &mark);
    return mark.was_read && mark.reasons != 0;
}

static Intent intent_of_clause(const Saying *saying) {
    const Passage *passage = saying->passage;
    const Clause *clause = saying->clause;
    const bool is_aside = saying->mood != MOOD_STATES && (clause->within & ROLE(SUPPORTS)) != 0;
    if (saying->mood == MOOD_ASKS || is_aside || (clause->within & ROLE(SUPPOSES)) != 0) {
        return INTENT_TALK;
    }
    if (holds_words_of_an_answer(saying)) {
        const bool is_wordy = saying->mood == MOOD_PROPOSES && saying->on_topic + saying->prose > 1;
        return saying->muses || is_wordy ? INTENT_UNSURE : INTENT_ANSWER;
    }
    Intent intent = INTENT_TALK;
    for (unsigned i = 0; saying->key->choice_list == NULL && i < passage->number_count; i++) {
        if (passage->words[passage->numbers[i].first].clause == clause - passage->clauses) {
            intent = MAX(intent, intent_of_number(saying, &passage->numbers[i]));
        }
    }
    return intent;
}

/* What the clauses of a line come to. */
typedef struct {
    Intent intent;     /* of the one that is most like an answer */
    unsigned asked_in; /* the last sentence that is a question; G_MAXUINT if none is */
    unsigned on_topic;
    bool is_terse; /* some clause holds the answer, and little else */
    bool asks;
    bool muses;
    bool strays;
} Gist;

/* A clause that only goes on with a question gives no answer. */
static Gist gist_of(Key *key, const char *verdict, const Passage *passage) {
    Gist gist = {INTENT_TALK, .asked_in = G_MAXUINT};
    for (unsigned i = 0; i < passage->clause_count; i++) {
        const Saying saying = saying_of(key, verdict, passage, i);
        const unsigned sentence = saying.clause->sentence;
        const Intent own = sentence != gist.asked_in ? intent_of_clause(&saying) : INTENT_TALK;
        gist.intent = MAX(gist.intent, own);
        gist.asked_in = saying.mood >= MOOD_PROPOSES ? sentence : gist.asked_in;
        gist.on_topic += saying.on_topic;
        gist.is_terse |= own == INTENT_ANSWER && saying.prose <= 1;
        gist.asks |= saying.mood == MOOD_ASKS;
        gist.muses |= saying.muses;
        gist.strays |= saying.strays;
    }
    return gist;
}

/* The "yeah" of "yeah, this is hard" answers nothing. */
static bool is_chat(const Key *key, const Passage *passage, const Gist *gist) {
    bool has_figure = false; /* the 2 of "step 2" is none */
    for (unsigned i = 0; i < passage->number_count; i++) {
        has_figure |= !passage_word_is(passage, passage->numbers[i].first - 1, ROLE(HEADING));
    }
    if (key->choice_list == NULL || has_figure || !passage_holds(passage, ROLE(YES) | ROLE(NO))) {
        return false;
    }
    const bool is_yes_or_no = choices_find(key->choice_list, "yes") >= 0;
    return gist->asks || gist->muses || (is_yes_or_no && gist->strays && gist->on_topic == 0);
}

/* A line that opens with a number is an attempt, even if it cannot be read or is of the wrong kind.
 */
static bool opens_with_an_attempt(const Key *key, const Passage *passage, bool is_read) {
    const Clause *first = passage->clauses;
    return passage->number_count > 0 && passage->numbers->first == 0 &&
           (!is_read || !first->has_prose) && !is_queried(passage, first) &&
           !names_an_earlier_step(key, passage);
}

static Intent intent_of_passage(Key *key, const char *verdict, const Passage *passage,
                                bool is_read) {
    const Gist gist = gist_of(key, verdict, passage);
    if ((gist.asks && !gist.is_terse) || is_chat(key, passage, &gist)) {
        return MIN(gist.intent, INTENT_UNSURE);
    }
    if (gist.asked_in != G_MAXUINT || gist.muses) {
        return gist.intent;
    }
    if (verdict != NULL || key->formula != NULL || opens_with_an_attempt(key, passage, is_read)) {
        return INTENT_ANSWER;
    }
    const bool may_answer = is_read || passage_holds(passage, ROLE(NO_FIT));
    return MAX(gist.intent, may_answer ? INTENT_UNSURE : INTENT_TALK);
}

Intent intent_of(Key *key, const char *verdict, const char *line) {
    if (g_regex_match_simple(a_moment, line, G_REGEX_CASELESS, 0)) {
        return INTENT_UNSURE;
    }
    const char *doubt = NULL;
    g_autofree char *restated = recast_restate(key->recast, line, &doubt);
    if (restated != NULL || (doubt != NULL && !g_regex_match_simple("^(why|how|what)|\\?", line,
                                                                    G_REGEX_CASELESS, 0))) {
        return INTENT_ANSWER;
    }
    const Syntax syntax = mark_syntax(key, 0);
    Passage passage;
    ExpressionError error;
    Mark mark;
    mark_answer(key, line, MARK_SCORE_ONLY, NULL, &mark);
    if (key->question->several != 0 && mark.was_read) { /* a list has no room for talk */
        return INTENT_ANSWER;
    }
    Intent intent = INTENT_ANSWER; /* so a line that is too long is told so */
    if (passage_read(&passage, line, &syntax, &error)) {
        const bool is_blank = mark.status == STATUS_BLANK || passage_is_blank(&passage);
        intent = is_blank ? INTENT_TALK : intent_of_passage(key, verdict, &passage, mark.was_read);
    }
    passage_clear(&passage);
    return intent;
}
