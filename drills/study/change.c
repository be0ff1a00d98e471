/* Reads the answer to a what-if, which may give the change and not the new value. */
#include "drills/study/remake.h"

#include "answers/base/text.h"
#include "answers/evaluate/solution.h"
#include "answers/mark/mark.h"
#include "drills/study/words.h"

#include <math.h>

/* What the words of an answer say. */
enum {
    SAME = 1 << 0,
    MISFIT = 1 << 1,
    UP = 1 << 2,
    DOWN = 1 << 3,
    FAST = 1 << 4,
    SLOW = 1 << 5,
    TIMES = 1 << 6,
    PERCENT = 1 << 7,
    TO = 1 << 8,
    UNKNOWN = 1 << 9,
    VAGUE = 1 << 10,
    FLIPS = 1 << 11,
    OF_MULTIPLE = 1 << 12, /* "2x slower" is clear, but "slower by half" has two readings */
    OF_LENGTH = 1 << 13,   /* "twice as long" is not said of a rate itself */
    CHANGE = VAGUE | SAME | UP | DOWN | FAST | SLOW | TIMES,
};

#define NOT "(?:not|never|\\w+n['’]?t|cannot|no longer)(?: be| really| even)? "
#define NUMBER "(?:\\d+,(?=\\d{3}))*\\d*\\.?\\d+(?:/\\d+)?"
#define FIGURE "(\\$?\\d[\\d,.]*(?![\\d,.]| ?(?:x|×|times|%))(?: ?[\\w/µ]+)?)"

/* The first that matches at a place is taken. */
static const struct {
    const char *pattern;
    unsigned says;
    double amount;
} phrases[] = {
    {"(?:no|zero) (?:change|difference|effect)|" NOT "(?:chang|affect|matter|move)\\w*", SAME, 0},
    {"same|unchanged|unaffected|identical|constant|nothing(?: changes| happens)?", SAME, 0},
    {NOT "(?:fits?|runs?)(?: any ?more| in memory| on the card)?|out of memory|oom", MISFIT, 0},
    {"still fits", 0, 0},
    {"fits|runs|extra|off|saved|none", VAGUE, 0},
    {"flips|changes|switches", VAGUE | FLIPS, 0},
    {"doubl(?:e|es|ed|ing)|twice|twofold", TIMES, 2},
    {"tripl(?:e|es|ed)", TIMES, 3},
    {"quadrupl(?:e|es|ed)", TIMES, 4},
    {"(?:cut in |one )?half|halfs|halv(?:e|es|ed|ing)|½", TIMES, 0.5},
    {"(?:one )?third", TIMES, 1.0 / 3},
    {"(?:one )?quarter(?:s|ed)?|¼", TIMES, 0.25},
    {"two", 0, 2},
    {"three", 0, 3},
    {"four", 0, 4},
    {"times|fold|factor|multipl\\w+|x|×|\\*", TIMES, 0},
    {"divided?|÷|^/", TIMES | DOWN | OF_MULTIPLE, 0},
    {"up|(?:increas|ris)(?:e|es|ed)|grows?|more|(?:bigg|larg|high|great)er|^\\+", UP, 0},
    {"down|(?:decreas|reduc)(?:e|es|ed)|(?:fall|drop|shrink)s?|less|small|^-", DOWN, 0},
    {"(?:small|low|few)er|cut", DOWN, 0},
    {"long", OF_LENGTH, 0},
    {"longer", UP | OF_LENGTH, 0},
    {"shorter", DOWN | OF_LENGTH, 0},
    {"fast|quick", FAST, 0},
    {"faster|quicker", FAST | OF_MULTIPLE, 0},
    {"slow(?:er)?", SLOW | OF_MULTIPLE, 0},
    {"%|percent", PERCENT, 0},
    {"to", TO, 0},
    {"it|its|it['’](?:s|ll|d)|the|an?|answer|result|value|is|are|will|would|should|be|by|of|as|"
     "(?:get|become|stay|remain|take|cost|need)s?|go|goes|much|many|big|large|high|about|"
     "roughly|around|exactly|almost|nearly|basically|just|also|too|then|now|still|before|there|at|"
     "all|i|think|what it was|[.,!?~'\"():=-]",
     0, 0},
};

typedef struct {
    unsigned says;
    double amount;
    unsigned amounts;
} Reading;

/* One group for each phrase, then one for a number, and one for any other word. */
static GRegex *phrase_finder(void) {
    g_autoptr(GString) pattern = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++) {
        text_append(pattern, "(", phrases[i].pattern, ")(?:(?<![a-z])|(?![a-z]))|", NULL);
    }
    g_string_append(pattern, "(" NUMBER ")|([a-z]+|\\S)");
    return g_regex_new(pattern->str, 0, 0, NULL);
}

/* `subject` is what the question asks for, which the answer may name. */
static Reading read_phrases(const char *text, const char *subject) {
    Reading reading = {0};
    g_autoptr(GRegex) finder = phrase_finder();
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(finder, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        const size_t row = (size_t)g_match_info_get_match_count(match) - 2;
        g_autofree char *word = g_match_info_fetch(match, 0);
        const bool is_phrase = row < G_N_ELEMENTS(phrases);
        if (row > G_N_ELEMENTS(phrases)) {
            reading.says |= text_has_word(subject, word) ? 0 : UNKNOWN;
            continue;
        }
        reading.says |= is_phrase ? phrases[row].says : 0;
        if (!is_phrase || phrases[row].amount != 0) {
            reading.amount = is_phrase ? phrases[row].amount : words_number(word);
            reading.amounts++;
        }
    }
    return reading;
}

/* How many times the old answer the new one is said to be; NAN if that is not certain. */
static double factor_of(const Reading *reading, const Value *old) {
    const unsigned says = reading->says;
    const bool is_up = (says & UP) != 0;
    const bool is_down = (says & DOWN) != 0;
    const bool is_speed = (says & (FAST | SLOW)) != 0;
    const double amount = reading->amount / ((says & PERCENT) != 0 ? 100 : 1);
    const bool has_two_readings = ((says & OF_MULTIPLE) != 0 && amount < 1) ||
                                  ((says & OF_LENGTH) != 0 && old->dimension.seconds < 0);
    if (reading->amounts != 1 || (says & (TIMES | PERCENT)) == 0 || has_two_readings ||
        (says & (SAME | MISFIT | UNKNOWN | VAGUE)) != 0 || is_up + is_down + is_speed > 1) {
        return (double)NAN;
    }
    if (is_speed) {
        const bool is_plain = old->dimension.seconds != 0 && (says & PERCENT) == 0;
        const double factor =
            ((says & FAST) != 0) == (old->dimension.seconds < 0) ? amount : 1 / amount;
        return is_plain ? factor : (double)NAN;
    }
    const bool is_difference = (amount < 1 || (says & PERCENT) != 0) && (says & TO) == 0;
    if (is_difference && (is_up || is_down)) {
        /* A share may go up by points, and "down by 0.25x" has two readings. */
        const bool is_plain = (says & PERCENT) != 0 ? !quantity_is_plain(old) : amount == 0.5;
        return is_plain ? 1 + (is_up ? amount : -amount) : (double)NAN;
    }
    return is_down && amount > 1 ? 1 / amount : amount;
}

static bool is_near(double one, double other, double share) {
    return fabs(one - other) <= share * fabs(other);
}

static char *scaled(const Remake *remake, double factor, const char **doubt) {
    const Key *key = remake->key;
    Value value = remake->original->right.value;
    const Rational times = rational_of_double(factor);
    value.amount = rational_multiply(&value.amount, &times);
    if (remake_is_key(key, &value)) {
        return g_strdup(key->text);
    }
    if (key->is_number && is_near(rational_estimate(&value.amount), key->right.estimate, 0.18)) {
        *doubt = "that is close enough to need the new answer as a number";
        return NULL;
    }
    return display_in(&value, &remake->original->unit, DISPLAY_DIGITS);
}

static char *misfit(Key *key, const char **doubt) {
    const Step *fits = evaluation_name(key->evaluation, "fits", NULL);
    if (key->choice_list != NULL && choices_find(key->choice_list, "impossible: fit") >= 0) {
        return g_strdup("impossible: fit");
    }
    if (fits != NULL && fits == key->asked) {
        return g_strdup("no");
    }
    if (key->choice_list != NULL ||
        (key->is_number && fits != NULL && !quantity_is_true(&fits->value))) {
        *doubt = "that does not settle this question, so give the new answer";
        return NULL;
    }
    return g_strdup("n/a");
}

/* Whether a lone number, which is not the new answer, may be meant as the right factor, or in prose
 * as the right difference. */
static bool may_be_the_change(const Remake *remake, const Reading *reading, bool is_prose) {
    const double near = 0.05;
    const double now = remake->key->right.estimate;
    const double was = remake->original->right.estimate;
    const bool is_percent = (reading->says & PERCENT) != 0;
    const double amount = reading->amount / (is_percent ? 100 : 1);
    const double value =
        amount * (is_percent ? 1 : rational_estimate(&remake->key->unit.size.amount));
    const bool has_unit = !is_prose && (reading->says & UNKNOWN) != 0;
    Value given = remake->key->right.value;
    given.amount = rational_of_double(value);
    if (!remake->key->is_number || reading->amounts != 1 || has_unit ||
        remake_is_key(remake->key, &given)) {
        return false;
    }
    return is_near(amount, now / was, near) || is_near(amount, was / now, near) ||
           fabs(amount - fabs(now / was - 1)) < near / 2 ||
           (is_prose && is_near(value, fabs(now - was), near));
}

/* The figure that stands beside a change: "28 GB" of "it doubles, to 28 GB" or "28 GB (x2)". */
static char *stated_value(const char *answer) {
    char *last =
        remake_match("(?:\\bto|\\bat|\\bnow|[=:(]|, ) ?(?:about )?" FIGURE "[).]*$", answer);
    return last != NULL ? last : remake_match("^" FIGURE "(?:, | \\()", answer);
}

/* Whether the words beside that figure deny it, as in "it halves, to 28 GB" where it was 14. */
static bool is_at_odds(const Remake *remake, const char *answer, const char *figure,
                       const char *subject) {
    const double near = 0.15;
    Key *before = remake->original;
    Mark mark;
    mark_answer(before, figure, MARK_SCORE_ONLY, NULL, &mark);
    if (!mark.was_read || !quantity_alike(&mark.value, &before->right.value)) {
        return false;
    }
    const double ratio = tolerance_ratio(&before->right, &mark.value);
    g_autoptr(GString) rest = g_string_new(answer);
    g_string_erase(rest, g_strrstr(answer, figure) - answer, (gssize)strlen(figure));
    Reading reading = read_phrases(g_string_ascii_down(rest)->str, subject);
    const unsigned way = reading.says & (UP | DOWN | SAME);
    if ((reading.says & UNKNOWN) != 0) {
        return false; /* the change may be that of something else */
    }
    const double with_to = factor_of(&reading, &before->right.value);
    reading.says &= ~(unsigned)TO;
    const double without_to = factor_of(&reading, &before->right.value);
    if (isfinite(without_to)) {
        return !is_near(ratio, with_to, near) && !is_near(ratio, without_to, near);
    }
    return (way == UP && ratio < 1) || (way == DOWN && ratio > 1) ||
           (way == SAME && !is_near(ratio, 1, near));
}

char *remake_restate_change(const Recast *recast, const char *answer, const char **doubt) {
    enum { LONGEST = 300 };
    const Remake *remake = (const Remake *)recast;
    const Key *before = remake->original;
    g_autofree char *lower = g_ascii_strdown(answer, -1);
    g_autofree char *clause =
        strlen(lower) <= LONGEST
            ? remake_match("^(?:.*\\bso )?(.*?)(?:,? (?:because|since) .*)?$", lower)
            : NULL;
    g_autofree char *name = solution_words(before->evaluation, before->asked);
    g_autofree char *subject = g_ascii_strdown(name, -1);
    const Reading reading = read_phrases(clause != NULL ? clause : "", subject);
    if (reading.amounts == 0 && (reading.says & ~(unsigned)(TO | OF_LENGTH)) == SAME) {
        return before->is_number ? scaled(remake, 1, doubt) : g_strdup(before->text);
    }
    if (reading.amounts == 0 && reading.says == MISFIT) {
        return misfit(remake->key, doubt);
    }
    /* "Yes, it changes" does not give yes as the new answer, but "it changes to yes" does. */
    const unsigned of_a_choice = (reading.says & TO) != 0 ? SAME : SAME | FLIPS;
    const bool has_change =
        (reading.says & (before->choice_list != NULL ? of_a_choice : CHANGE)) != 0;
    const double factor = has_change ? factor_of(&reading, &before->right.value) : (double)NAN;
    if (before->is_number && isfinite(factor)) {
        return scaled(remake, factor, doubt);
    }
    const bool is_sum =
        g_regex_match_simple("^(?:[\\d.,x×*/+=() -]|(?<=\\d |\\d)[a-z/]+)+$", lower, 0, 0) &&
        reading.amounts > 1;
    char *value =
        has_change && !is_sum && before->choice_list == NULL ? stated_value(answer) : NULL;
    if (value != NULL && is_at_odds(remake, answer, value, subject)) {
        *doubt = "its words and its figure disagree, so give just one of them";
        g_clear_pointer(&value, g_free);
    } else if (value == NULL && has_change && !is_sum) {
        *doubt = before->is_number ? "give just the factor, as in \"x3\", or just the new answer"
                                   : "give just the new answer";
    } else if (value == NULL && before->is_number &&
               may_be_the_change(remake, &reading, g_ascii_isalpha(answer[0]))) {
        *doubt = "write a factor with an x, as in \"x3\", or give just the new answer";
    }
    return value;
}
