#include "grader/outline/phrasing.h"

#include "answers/base/text.h"

#include <limits.h>
#include <string.h>

#define WHOLE(words) "^[\\W_]*+(?:" words ")[\\W_]*+$"
#define WITH_UNIT "(?: [([][^\\d()]{1,20}| in [^\\d ]{1,20})?" /* "Answer (MB)" */
#define DURATION                                                                                   \
    "(?:\\d|\\b(?:an?|one|two|three|four|five|few|couple)\\b).{0,12}?(?<![a-z])(?:h|hrs?|hours?|"  \
    "mins?|minutes)\\b"
#define FAREWELL "(?:many )?thanks|thank you|best|(?:best|kind) regards|regards|cheers|sincerely"
#define THE_WORK "(?:homework|hw|assignment|problem set|pset|sheet|write-?up)"

/* Regular expressions, in which letter case makes no difference. Each alternative is tried at every
 * byte, so the longest puts those that start a word behind one test. */
static const char *const patterns[PHRASING_COUNT] = {
    [PHRASING_TITLE] =
        "^[\\W_]*+(?:name|students?|author|date|due|course|class|section|instructor|e-?mail|"
        "net ?id|(?:student )?(?:id|number))[*_ ]*+:|\\b" THE_WORK " ?#?\\d|"
        "^\\W*+page \\d++(?: of \\d++)?\\W*+$|\\bcontinued\\b|^(?:file|https?)://|"
        "^[\\d ,:]*+(?:\\d++[/.-]){2}\\d++[\\d ,:]*+(?:[ap]m)?$|"
        "\\b(?:fall|spring|autumn|winter|summer) 20\\d\\d",
    [PHRASING_REMARK] =
        "\\b(?=[a-z])(?:late[ -]days?|slip days?|own work|ai (?:tools?|use)|"
        "worked (?:alone|with|on (?:this|it|my own))|"
        "(?:discussed|talked|compared (?:answers|notes))\\b.{0,60}?\\bwith\\b|"
        "(?:time|hours) spent|(?:i spent|took me|" THE_WORK " took)\\b|"
        "(?:did ?n.{1,3}t|could ?n.{1,3}t) (?:get to|finish|have time|understand))|"
        "collaborat|acknowledg|honou?r (?:code|pledge)|academic (?:integrity|honesty)|"
        "study group|office hours|chatgpt|"
        "out of time|" WHOLE(FAREWELL "|references|sources|end(?: of " THE_WORK ".{0,3})?"),
    [PHRASING_LIKELY_REMARK] = "^[\\W_]*+(?:(?:total )?time (?:needed|taken)|total time|(?:this "
                               "|it )?took|spent)\\b.{0,20}?" DURATION,
    [PHRASING_SUMMARY] =
        WHOLE("(?:my |final |all )*+(?:answers|results|solutions)(?: summary)?|"
              "tl;?dr|(?:answer |in )?summary(?: table| of (?:my )?(?:answers|results))?"),
    [PHRASING_CORRECTION] = "^[\\W_]*+(?:correction|erratum|edit|update|fix|revised answer)\\b",
    [PHRASING_AMENDMENT] =
        "^[\\W_]*+(?:p\\.? ?s|edit|update|correction|erratum|addendum|oops|wait)\\b|"
        "\\b(?:is|was) (?:wrong|incorrect)\\b.{0,20}?\\bshould\\b|"
        "\\b(?:answer|result) (?:to|for|in) .{1,30}?\\b(?:should|must|(?:is|was) "
        "(?:wrong|actually))|"
        "\\b(?:change|correct|update|replace|ignore|disregard) (?:my|the) (?:answer|result)|"
        "\\b(?:mistake|error|typo) in\\b",
    [PHRASING_NEW_VALUE] = "^\\S++(?: \\S{1,3}+)? (?:should (?:be|read|say|have been)|is actually) "
                           "(?:about |roughly |[~$]|≈ ?)?(?:\\d|(?:im)?p[lo])",
    [PHRASING_POINTER] =
        "\\b(?:first|second|third|fourth|fifth|sixth|next|last|other|\\d(?:st|nd|rd|th))"
        "(?: (?:one|part|question|problem)\\b|:)",
    [PHRASING_WORKING_HEAD] =
        "^[\\W_\\d]*+(?:my |final )?(?:answer|solution|result|work(?:ing)?|calculation|derivation|"
        "reasoning|explanation|approach|step|given|set-?up|conclusion|verdict|(?:sanity "
        ")?check)s?\\b",
    [PHRASING_LEAD_IN] = WHOLE("(?:my |your |final )?(?:answer|solution|proof)(?: here)?"),
    [PHRASING_ANSWER_HEAD] =
        WHOLE("(?:my |your |final )*+(?:answer|result|value|response)s?" WITH_UNIT),
    [PHRASING_UNIT_HEAD] = WHOLE("units?"),
    [PHRASING_POINTS_HEAD] = WHOLE(
        "(?:max(?:imum)?\\.? )?(?:points?|pts|marks?|score)(?: possible| earned)?|out of|grade"),
    [PHRASING_PROBLEM_HEAD] = WHOLE("(?:problem |question |exercise |[pq])?\\d{1,2}"),
    [PHRASING_PART_HEAD] = WHOLE("(?:part \\W?)?[a-h]"),
    [PHRASING_OPEN_END] =
        "(?:[=/*+(~]|×|·|÷|≈|\\b(?:is|are|be|to|of|at|by|in|for|with|than|only|about|most|least|"
        "gives?|takes?|needs?|gets?|the|an?|and|or|so|not|over|times))$",
    [PHRASING_MID_SENTENCE] =
        "^(?-i)(?:[a-z]{2,}+(?![\\w ]{0,20}?[=:])|a [a-z]|[kKMGTP]i?(?:B|FLOP)|FLOP|s\\b)",
    [PHRASING_COMPOUND] = "(?:\\b(?:memory|compute|bandwidth|capacity|per|non|single)|\\d)-$",
    [PHRASING_SHORT_LABEL] =
        WHOLE("(?:[a-z]{1,2}\\d++\\W{0,2}[a-z]?|\\d++\\W{0,2}[a-z]|(?-i)\\(?[a-z]\\)?)" WITH_UNIT),
};

bool phrasing_is(Phrasing kind, const char *line) {
    enum { LONGEST = 400 };
    static GRegex *compiled[PHRASING_COUNT];
    if (compiled[kind] == NULL) {
        compiled[kind] =
            g_regex_new(patterns[kind], G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    }
    const gssize length = (gssize)strnlen(line, LONGEST);
    return g_regex_match_full(compiled[kind], line, length, 0, 0, NULL, NULL);
}

typedef struct {
    const char *word;
    LabelNoun noun;
} NounWord;

#define NOUNS(...) ((const NounWord[]){__VA_ARGS__, {0}})

/* By their first letter. */
static const NounWord *const nouns[UCHAR_MAX + 1] = {
    ['a'] = NOUNS({"answer to", NOUN_OF_ANSWER}, {"answer for", NOUN_OF_ANSWER},
                  {"answer", NOUN_OF_ANSWER}, {"ans", NOUN_OF_ANSWER}),
    ['e'] = NOUNS({"exercise", NOUN_OF_PROBLEM}, {"ex", NOUN_OF_PROBLEM}),
    ['i'] = NOUNS({"item", NOUN_OF_PART}),
    ['n'] = NOUNS({"number", NOUN_OF_PROBLEM}),
    ['p'] = NOUNS({"problem", NOUN_OF_PROBLEM}, {"prob", NOUN_OF_PROBLEM}, {"p", NOUN_OF_PROBLEM},
                  {"part", NOUN_OF_PART}),
    ['q'] = NOUNS({"question", NOUN_OF_PROBLEM}, {"qn", NOUN_OF_PROBLEM}, {"q", NOUN_OF_PROBLEM}),
    ['s'] = NOUNS({"subproblem", NOUN_OF_PART}, {"subpart", NOUN_OF_PART},
                  {"solution to", NOUN_OF_ANSWER}, {"solution for", NOUN_OF_ANSWER},
                  {"solution", NOUN_OF_ANSWER}),
    ['t'] = NOUNS({"task", NOUN_OF_PROBLEM}),
};

/* The length of `word` if `text` starts with it, in either case and whole; else 0. */
static size_t word_length(const char *text, const char *word) {
    size_t length = 0;
    while (word[length] != '\0' && text_lower(text[length]) == word[length]) {
        length++;
    }
    return word[length] == '\0' && !g_ascii_isalpha(text[length]) ? length : 0;
}

size_t phrasing_noun(const char *text, LabelNoun *noun) {
    for (const NounWord *each = nouns[(guchar)text_lower(*text)];
         each != NULL && each->word != NULL; each++) {
        const size_t length = word_length(text, each->word);
        if (length > 0) {
            *noun = each->noun;
            return length;
        }
    }
    return 0;
}

bool phrasing_refers(const char *start, const char *end) {
    static const char *const words[] = {"in",       "from",     "of",       "see",   "by",
                                        "to",       "than",     "with",     "as",    "like",
                                        "per",      "eq",       "part",     "parts", "problem",
                                        "question", "exercise", "equation", "using", "the"};
    while (end > start && end[-1] == ' ') {
        end--;
    }
    const char *word = end;
    while (word > start && g_ascii_isalpha(word[-1])) {
        word--;
    }
    const size_t length = (size_t)(end - word);
    for (size_t i = 0; length > 0 && i < G_N_ELEMENTS(words); i++) {
        if (strlen(words[i]) == length && g_ascii_strncasecmp(word, words[i], length) == 0) {
            return true;
        }
    }
    return false;
}

size_t phrasing_points(const char *text) {
    static const char *const words[] = {"points", "point", "pts.", "pts", "pt", "marks", "mark"};
    if ((*text != '(' && *text != '[') || !g_ascii_isdigit(text[1])) {
        return 0;
    }
    const char *at = text + 1 + strspn(text + 1, G_CSET_DIGITS ". ");
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        const size_t length = strlen(words[i]);
        if (g_ascii_strncasecmp(at, words[i], length) == 0 &&
            (at[length] == ')' || at[length] == ']')) {
            return (size_t)(at - text) + length + 1;
        }
    }
    return 0;
}
