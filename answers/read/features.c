#include "answers/read/features.h"

#include "answers/passage/clauses.h"

#include <string.h>

#define TEST(name) static bool name(G_GNUC_UNUSED const Graph *graph, const Candidate *it)

enum { MOST_WORDS_BACK = 16 };

/* What kind of thing it is */

static bool suits(const Candidate *it, Suits degree) {
    return it->number != NULL && it->suits == degree;
}

TEST(is_bare_beside_unit) {
    return it->suits == SUITS_BARE && graph->has_asked_unit;
}

static bool has_dimension(const Candidate *it) {
    return it->number != NULL && it->number->has_dimension;
}

TEST(is_other_kind) {
    return has_dimension(it) && it->suits == SUITS_NOT;
}

/* "3 hours" or "25%", where the question has no units and does not speak of hours. */
TEST(has_unasked_unit) {
    const Word *last = &graph->passage->words[it->end - 1];
    return graph->context->ignores_units && it->number != NULL && it->number->has_unit &&
           last->kind != WORD_DIGITS &&
           !context_has(graph->context->asking_words, graph->passage, last);
}

TEST(is_in_asked_unit) {
    const double unit = rational_estimate(&graph->context->unit.size.amount);
    return has_dimension(it) && it->suits == SUITS_UNIT && it->number->written &&
           candidates_are_near(it->number->typed * unit, it->number->value);
}

TEST(is_unconverted) {
    return graph->context->converts && has_dimension(it) && !is_in_asked_unit(graph, it);
}

TEST(is_fraction_for_whole) {
    return graph->context->is_whole && it->number != NULL &&
           it->number->value != floor(it->number->value);
}

TEST(is_open_sum) {
    return it->number != NULL && !it->number->written;
}

TEST(is_one) {
    return it->number != NULL && it->number->typed == 1 && !it->is_headline;
}

TEST(defines_unit) {
    return it->source != NULL && it->source->number->written && it->source->number->typed == 1 &&
           graph_are_same(it, it->source);
}

TEST(counts_what_is_asked) {
    const unsigned end = MIN(it->end + 2, it->clause->end);
    for (unsigned at = it->end - 1; it->number != NULL && !has_dimension(it) && at < end; at++) {
        const Word *word = &graph->passage->words[at];
        if (word->kind == WORD_LETTERS && (at < it->end || word->number < 0) &&
            context_has(graph->context->counted_words, graph->passage, word)) {
            return !it->is_compared;
        }
    }
    return false;
}

TEST(has_other_noun) {
    const Context *context = graph->context;
    const bool names_a_thing = context->unit.text != NULL || context->counted_words.starts != 0;
    return it->noun != NULL && names_a_thing && !counts_what_is_asked(graph, it);
}

TEST(is_given_as_limit) {
    return it->is_given && (it->clause->holds & ROLE(LIMITS)) != 0;
}

TEST(is_given_as_answer) {
    return it->is_given && it->suits != SUITS_NOT && candidate_is_stated(graph->passage, it) &&
           (it + 1 == graph->end || (it == graph->first && (it->lead & ROLE(COLON)) == 0));
}

static bool is_na(const Graph *graph, const Candidate *it, bool may_be_na) {
    return candidate_is_na(it) && graph->context->may_be_na == may_be_na;
}

static bool says_no_fit(const Graph *graph, const Candidate *it, bool may_be_na) {
    return it->says_no_fit && graph->context->may_be_na == may_be_na;
}

/* Where it stands */

TEST(opens) {
    return it == graph->first && it == graph->first_main && it->clause->sentence == 0;
}

TEST(is_first_word) {
    return it->first == 0 && !it->names_other;
}

TEST(is_in_last_sentence) {
    return graph->last_fit != NULL && it->clause->sentence == graph->last_fit->clause->sentence;
}

static bool ends_working(const Graph *graph, const Candidate *it, uint32_t links) {
    return it == graph->last_result && is_in_last_sentence(graph, it) &&
           (it->links & links) == links;
}

/* "So each would get 1188/12 = 99" supposes nothing. */
TEST(would_end_chain) {
    return (it->clause->holds & (ROLE(WOULD) | ROLE(WITHOUT))) == ROLE(WOULD) &&
           ends_working(graph, it, LINK_CARRIES_ON);
}

TEST(is_far_from_end) {
    enum { SENTENCES = 3 };
    return graph->last_main != NULL && it->clause->sentence > 0 &&
           it->clause->sentence + SENTENCES <= graph->last_main->clause->sentence;
}

TEST(ends_text) {
    const Passage *passage = graph->passage;
    return it->end == passage->word_count ||
           (it->end + 1 == passage->word_count && passage->words[it->end].kind == WORD_SYMBOL);
}

TEST(has_own_sentence) {
    const Passage *passage = graph->passage;
    const Roles may_precede =
        PASSAGE_IDLE | ROLE(ANSWER) | ROLE(CONCLUDES) | ROLE(EQUALS) | ROLE(PAUSE);
    if (it->end < passage->word_count && !passage_word_is(passage, it->end, ROLE(STOP))) {
        return false;
    }
    for (unsigned at = it->first; at-- > 0 && !word_is(&passage->words[at], ROLE(STOP));) {
        if (passage->words[at].number >= 0 || !word_is(&passage->words[at], may_precede)) {
            return false;
        }
    }
    return true;
}

TEST(is_last_line) {
    return it != graph->first && ends_text(graph, it) && has_own_sentence(graph, it);
}

/* "It picks 32,768. The budget holds..." */
TEST(is_opening_statement) {
    return it == graph->first && it->clause->sentence == 0 && it[1].clause->sentence > 0 &&
           passage_word_is(graph->passage, it->end, ROLE(STOP));
}

/* The passage has lost its markup, so the candidate's first word is looked for between "**" and
 * "**" in the answer as it was typed. The stars of "2**30" are no markup. */
TEST(is_bold) {
    enum { LONGEST = 80, MOST_TRIED = 8 };
    const char *text = graph->passage->written;
    const Word *word = &graph->passage->words[it->first];
    const char *wanted = passage_text(graph->passage, word);
    const size_t length = word_length(word);
    const char *open = graph->has_bold ? strstr(text, "**") : NULL;
    for (int tried = 0; open != NULL && tried < MOST_TRIED; tried++) {
        const bool opens_bold = open == text || !g_ascii_isalnum(open[-1]);
        const char *close = opens_bold ? g_strstr_len(open + 2, LONGEST, "**") : NULL;
        for (const char *at = open + 2; close != NULL && at + length <= close; at++) {
            if (strncmp(at, wanted, length) == 0 && !g_ascii_isalnum(at[-1]) && at[-1] != '.' &&
                !g_ascii_isdigit(at[length])) {
                return true;
            }
        }
        open = strstr((close != NULL ? close : open) + 2, "**");
    }
    return false;
}

/* Its place in the working */

static bool has_link(const Candidate *it, Link link) {
    return (it->links & link) != 0 && !it->is_given;
}

static bool is_followed_by(const Candidate *it, const Candidate *later) {
    return later != NULL && later > it && !graph_are_same(it, later);
}

TEST(working_follows) {
    return !it->is_headline && is_followed_by(it, graph->last_result) &&
           graph->last_result->clause->sentence > it->clause->sentence;
}

/* The 56 of "4x + 12 = 56", on the way to x. */
TEST(is_equation) {
    return it->source != NULL && it->source->is_operand && working_follows(graph, it);
}

/* The 8 ms of "102 ms to compute, 8 ms to read. The longer counts: 102 ms". */
TEST(is_passed_over) {
    const Candidate *last = graph->last_main;
    const bool may_be = is_followed_by(it, last) && (last->links & LINK_REPEATS) != 0;
    for (const Candidate *earlier = graph_near_first(graph, it); may_be && earlier < it;
         earlier++) {
        if (graph_are_same(earlier, last)) {
            return !earlier->is_given;
        }
    }
    return false;
}

/* The 8.39 of "9 cards (671/80 = 8.39)". */
TEST(checks_a_rounding) {
    const bool is_fraction = is_fraction_for_whole(graph, it);
    for (const Candidate *whole = graph_near_first(graph, it); is_fraction && whole < it; whole++) {
        if (graph_is_fit(whole) && whole->number != NULL &&
            whole->number->typed == floor(whole->number->typed) &&
            fabs(whole->number->typed - it->number->typed) < 1) {
            return true;
        }
    }
    return false;
}

/* What the words around it say */

/* The roles of the words that lead up to its chain, in its sentence. */
static Roles roles_before(const Graph *graph, const Candidate *it) {
    const Word *words = graph->passage->words;
    const unsigned first = it->head->first - MIN(it->head->first, MOST_WORDS_BACK);
    Roles roles = 0;
    for (unsigned at = it->head->first; at-- > first && !word_is(&words[at], ROLE(STOP));) {
        roles |= words[at].number < 0 ? words[at].roles : 0;
    }
    return roles;
}

/* "14 GB. That is my answer." */
TEST(is_called_answer_after) {
    const Passage *passage = graph->passage;
    const unsigned end = MIN(it + 1 < graph->end ? it[1].clause->first : passage->word_count,
                             it->end + MOST_WORDS_BACK);
    for (unsigned at = it->end; at < end; at++) {
        if (word_is(&passage->words[at], ROLE(ANSWER))) {
            return at + 1 == passage->word_count || word_is(&passage->words[at + 1], ROLE(STOP));
        }
    }
    return false;
}

TEST(is_container) {
    return (it->lead & ROLE(PREPOSITION)) != 0 && it->source == NULL &&
           (passage_roles(graph->passage, it->first - MIN(it->first, 3), it->first) & ROLE(FITS)) !=
               0;
}

/* The 3 of "layer 3". */
TEST(labels_a_noun) {
    return it->number != NULL && !it->number->has_unit && it->noun == NULL && it->first > 0 &&
           word_is_unknown(&graph->passage->words[it->first - 1]);
}

TEST(is_difference) {
    return (it->lead & ROLE(EQUALS)) == 0 && !it->is_computed &&
           passage_word_is(graph->passage, it->end, ROLE(COMPARES) | ROLE(COMPARATIVE)) &&
           graph->passage->words[it->end].kind == WORD_LETTERS;
}

TEST(is_first_thought) {
    return (it->clause->holds & (ROLE(SEEMS) | ROLE(WOULD))) != 0 && it->source == NULL &&
           clause_is_conceded(graph->passage, it->clause);
}

TEST(is_corrected_later) {
    return graph->last_correction != NULL && graph->last_correction > it->clause &&
           graph->last_fit != NULL && graph->last_fit->clause >= graph->last_correction;
}

TEST(is_after_correction) {
    return graph->first_correction != NULL && graph->first_correction <= it->clause;
}

TEST(but_follows) {
    for (const Candidate *later = it + 1;
         later < graph_near_end(graph, it) && later->clause->sentence == it->clause->sentence;
         later++) {
        if (graph_is_fit(later) &&
            (clause_openers_between(it->clause, later->clause) & ROLE(CONTRASTS)) != 0) {
            return true;
        }
    }
    return false;
}

/* "14 GB. With int8 it is 7 GB." */
TEST(is_variant) {
    const Clause *clause = it->clause;
    while (clause > graph->passage->clauses && clause[-1].sentence == clause->sentence &&
           it->clause - clause < MOST_WORDS_BACK) {
        clause--;
    }
    return graph->first_main != NULL && graph->first_main->clause->sentence < clause->sentence &&
           !it->is_computed && passage_word_is(graph->passage, clause->first + 1, ROLE(VARIES));
}

static bool has_scope(const Graph *graph, const Candidate *it, Roles scope) {
    return (it->scope & scope) != 0 && graph->context->scope != ROLE(EACH);
}

/* How many words of the question its clause has. */
static unsigned count_echoes(const Graph *graph, const Candidate *it) {
    const unsigned first =
        MAX(it->head->clause->first, it->first - MIN(it->first, 2 * MOST_WORDS_BACK));
    unsigned count = 0;
    for (unsigned at = first; at < MIN(it->clause->end, it->end + MOST_WORDS_BACK); at++) {
        const Word *word = &graph->passage->words[at];
        count += word->number < 0 && word_is_unknown(word) &&
                 context_has(graph->context->asking_words, graph->passage, word);
    }
    return count;
}

TEST(is_alone_in_clause) {
    return it->options != 0 && candidate_stands_alone(graph->passage, it);
}

/* Each row has a name, a starting weight, what must hold of the candidate `it`, and the meaning. */
/* clang-format off */
#define FEATURES(ROW) \
    ROW("right-kind",         2.5, suits(it, SUITS_UNIT),                      "its unit is of the kind that is asked for") \
    ROW("no-unit",            1.5, suits(it, SUITS_BARE),                      "it has no unit") \
    ROW("unsuited",          -3,   suits(it, SUITS_NOT),                       "it measures or counts something else") \
    ROW("other-kind",        -1.5, is_other_kind(graph, it),                   "its unit is of another kind") \
    ROW("bare-beside-unit",  -1.5, is_bare_beside_unit(graph, it),             "it has no unit, and another number has") \
    ROW("unasked-unit",      -1,   has_unasked_unit(graph, it),                "the question does not speak of its unit") \
    ROW("asked-unit",         1,   is_in_asked_unit(graph, it),                "it is in the question's own unit") \
    ROW("unconverted",       -3,   is_unconverted(graph, it),                  "it is not in the unit to convert into") \
    ROW("fraction",          -2.5, is_fraction_for_whole(graph, it),           "a whole number is asked for, and it is not one") \
    ROW("broken",            -2,   it->number && it->number->broken,           "it cannot be computed") \
    ROW("spelled",           -1.5, it->number && it->number->spelled,          "it is spelt out in words") \
    ROW("open-sum",          -2,   is_open_sum(graph, it),                     "it is a sum without a result") \
    ROW("operand",           -5,   it->is_operand,                             "it is part of a sum that has words in it") \
    ROW("one",               -1.5, is_one(graph, it),                          "it is 1") \
    ROW("defines-unit",      -3,   defines_unit(graph, it),                    "it only says what a unit is") \
    ROW("modifier",          -3,   it->is_modifier,                            "it describes something, as in 'an 80 GB card'") \
    ROW("counts-asked",       1.5, counts_what_is_asked(graph, it),            "it counts what the question counts") \
    ROW("counts-other",      -1,   has_other_noun(graph, it),                  "another noun follows it") \
    ROW("given",             -3,   it->is_given,                               "it is a figure of the question") \
    ROW("given-as-limit",     3,   is_given_as_limit(graph, it),               "it is a figure of the question, named as a limit") \
    ROW("given-as-answer",    2,   is_given_as_answer(graph, it),              "it is a figure of the question, stated first or last") \
    ROW("na",                 3.5, is_na(graph, it, true),                     "it says n/a, which this question could have") \
    ROW("na-unasked",         1.5, is_na(graph, it, false),                    "it says n/a, which this question cannot have") \
    ROW("no-fit",            -0.5, says_no_fit(graph, it, true),               "it says that something does not fit") \
    ROW("no-fit-unasked",    -6,   says_no_fit(graph, it, false),              "it says 'does not fit', but that is not in question") \
    ROW("synonym",           -2.5, it->is_synonym,                             "it is another word for an option") \
    ROW("qualified",         -3,   it->is_qualified,                           "something is said of it that may take it back") \
    ROW("alone",              1,   is_alone_in_clause(graph, it),              "it is an option, and all that its clause says") \
    \
    ROW("headline",           3,   it->is_headline,                            "the answer opens with it, in a clause of its own") \
    ROW("opens",              0.5, opens(graph, it),                           "it is the first thing in the first sentence") \
    ROW("first-word",         0.7, is_first_word(graph, it),                   "it is the very first word") \
    ROW("first",              0.3, it == graph->first_main,                    "it is the first that is no aside") \
    ROW("last",               0.5, it == graph->last_main,                     "it is the last that is no aside") \
    ROW("last-of-kind",       0.7, it == graph->last_fit,                      "it is the last of the right kind") \
    ROW("last-sentence",      0.7, is_in_last_sentence(graph, it),             "it is in the last sentence that has the right kind") \
    ROW("last-result",        0.7, it == graph->last_result,                   "it is the last result of the right kind") \
    ROW("ends-working",       1,   ends_working(graph, it, 0),                 "it is the last result, in the last sentence with a number") \
    ROW("ends-chain",         2.5, ends_working(graph, it, LINK_CARRIES_ON),   "it is the last result, and takes up an earlier one") \
    ROW("would-end-chain",    2.5, would_end_chain(graph, it),                 "it ends a chain of sums, and its 'would' supposes nothing") \
    ROW("far-from-end",      -1,   is_far_from_end(graph, it),                 "it is in the midst of a long answer") \
    ROW("ends-text",          0.3, ends_text(graph, it),                       "the answer ends with it") \
    ROW("own-sentence",       1,   has_own_sentence(graph, it),                "it has a sentence or a line to itself") \
    ROW("last-line",          1.5, is_last_line(graph, it),                    "it has the last sentence or line to itself") \
    ROW("opening-statement",  1,   is_opening_statement(graph, it),            "it ends the first sentence, which has no other") \
    ROW("bold",               3,   is_bold(graph, it),                         "it is in bold") \
    \
    ROW("computed",           1,   it->is_computed,                            "it comes out of a sum that is shown") \
    ROW("has-source",         0.5, it->source,                                 "it follows an '=' or the like") \
    ROW("has-result",        -2,   it->has_result,                             "an '=' or the like follows it") \
    ROW("used",              -1.5, has_link(it, LINK_USED),                    "a later sum uses it") \
    ROW("used-for-asked",    -2.5, has_link(it, LINK_USED_FOR_ASKED),          "a later sum uses it for the kind that is asked for") \
    ROW("repeats",            0.3, has_link(it, LINK_REPEATS),                 "it repeats an earlier one") \
    ROW("repeated",           0.3, has_link(it, LINK_REPEATED),                "it is repeated later") \
    ROW("converts",           2,   has_link(it, LINK_CONVERTS),                "it puts an earlier number into another unit") \
    ROW("converted",         -2.5, has_link(it, LINK_CONVERTED),               "it is put into another unit later") \
    ROW("rounds",             2,   has_link(it, LINK_ROUNDS),                  "it rounds an earlier number") \
    ROW("rounded",           -1.5, has_link(it, LINK_ROUNDED),                 "it is rounded later") \
    ROW("coarser",           -6,   has_link(it, LINK_COARSER),                 "it only says an earlier number more roughly") \
    ROW("checks-rounding",   -2,   checks_a_rounding(graph, it),               "it is an earlier whole number, before rounding") \
    ROW("sums",               2,   has_link(it, LINK_SUMS),                    "it is the total of the numbers beside it") \
    ROW("summed",            -1,   has_link(it, LINK_SUMMED),                  "it is part of a total beside it") \
    ROW("derives",            1,   has_link(it, LINK_DERIVES),                 "two earlier numbers make it") \
    ROW("feeds",             -0.7, has_link(it, LINK_FEEDS),                   "it and another make a later number") \
    ROW("scales",             0.5, has_link(it, LINK_SCALES),                  "it is a simple multiple of the one before") \
    ROW("scaled",            -1,   has_link(it, LINK_SCALED),                  "the next is a simple multiple of it") \
    ROW("working-follows",   -1.5, working_follows(graph, it),                 "a later sentence works out something else") \
    ROW("equation",          -1.5, is_equation(graph, it),                     "it is one side of an equation that is solved later") \
    ROW("passed-over",       -2,   is_passed_over(graph, it),                  "the answer goes back from it to an earlier number") \
    \
    ROW("in-brackets",       -3.5, it->clause->within & ROLE(OPEN),            "it is in brackets") \
    ROW("in-remark",         -7,   it->clause->within & ROLE(REMARKS),         "it is in a remark, such as 'in practice'") \
    ROW("in-reason",         -1.5, it->clause->within & ROLE(SUPPORTS),        "it is in a reason, after 'because' or the like") \
    ROW("supposed",          -2,   it->clause->within & ROLE(SUPPOSES),        "it is after an 'if'") \
    ROW("would",             -2,   it->clause->holds & ROLE(WOULD),            "its clause says 'would'") \
    ROW("could",             -2,   it->clause->holds & ROLE(COULD),            "its clause says 'could' or 'might'") \
    ROW("seems",             -1,   it->clause->holds & ROLE(SEEMS),            "its clause says 'seems' or 'at first'") \
    ROW("first-thought",     -2.5, is_first_thought(graph, it),                "its clause says 'seems' or 'would', and a 'but' follows") \
    ROW("limit",              0,   it->clause->holds & ROLE(LIMITS),           "its clause says 'only' or 'at most'") \
    ROW("without",           -2,   it->clause->holds & ROLE(WITHOUT),          "its clause says 'without' or 'before'") \
    ROW("after-would",       -1,   before & (ROLE(WOULD) | ROLE(WITHOUT)),     "its sentence has said 'would' or 'without'") \
    ROW("cap",                1.5, it->is_cap,                                 "it caps what came before") \
    ROW("after-but",          0.7, it->clause->opener & ROLE(CONTRASTS),       "its clause opens with 'but'") \
    ROW("but-follows",       -1.5, but_follows(graph, it),                     "a 'but' and another follow in its sentence") \
    ROW("concluded",          1.5, it->is_concluded,                           "it comes after 'so'") \
    ROW("so-follows",        -1,   is_followed_by(it, graph->last_concluded),  "another comes after a later 'so'") \
    ROW("called-answer",      4,   candidate_is_called_answer(it),             "it is called the answer") \
    ROW("answer-near",        1,   before & ROLE(ANSWER),                      "its sentence speaks of the answer") \
    ROW("answer-after",       2.5, is_called_answer_after(graph, it),          "the words after it speak of the answer") \
    ROW("observed",          -2,   before & ROLE(OBSERVES),                    "it is what was seen, or what others say") \
    ROW("adjusted",           1.5, it == graph->last_main && (before & ROLE(ADJUSTS)), "it comes after 'doubling', 'adding' or the like") \
    ROW("after-preposition", -1,   it->lead & ROLE(PREPOSITION),               "it comes after 'at', 'of' or the like") \
    ROW("container",         -3,   is_container(graph, it),                    "it is what something fits in") \
    ROW("after-noun",        -1,   labels_a_noun(graph, it),                   "it has no unit, and comes just after a noun") \
    ROW("after-colon",        0.5, it->lead & ROLE(COLON),                     "it comes after a colon") \
    ROW("after-is",           0.5, it->lead & ROLE(IS),                        "it comes after 'is'") \
    ROW("from",              -1.5, it->label & ROLE(FROM),                     "it is what something changes from") \
    ROW("to",                 1,   it->lead & ROLE(TO),                        "it is what something changes to") \
    ROW("compared",          -5,   it->is_compared,                            "it is only compared with") \
    ROW("in-comparison",     -2.5, it->label & ROLE(COMPARES),                 "it comes after 'than', 'twice' or the like") \
    ROW("difference",        -4,   is_difference(graph, it),                   "it is a difference, as in '4 GB more'") \
    ROW("corrected",         -5,   is_corrected_later(graph, it),              "a correction follows it") \
    ROW("correction",         2,   is_after_correction(graph, it),             "it comes after a correction") \
    ROW("variant",           -1.5, is_variant(graph, it),                      "a later sentence gives it for another case") \
    ROW("asked-scope",        1.5, it->scope & graph->context->scope,          "it is for each, or for all, as is asked") \
    ROW("other-scope",       -2,   it->has_other_scope,                        "it is for each where all are asked for, or the reverse") \
    ROW("total",              1.5, has_scope(graph, it, ROLE(TOTAL)),          "it is called a total") \
    ROW("each",              -1.5, has_scope(graph, it, ROLE(EACH)),           "it is for each one") \
    ROW("names-asked",        1,   it->names_asked,                            "its clause names what is asked for") \
    ROW("names-other",       -1,   it->names_other,                            "its clause names another step, type or card") \
    ROW("names-given",        1.5, it->names_given,                            "its clause names the question's own type, model or card") \
    ROW("echoes",             0.7, echoes >= 1,                                "its clause has a word of the question") \
    ROW("echoes-more",        0.7, echoes >= 2,                                "its clause has two or more words of the question")
/* clang-format on */

#define DESCRIBE(name, start, test, meaning) {name, start, meaning},
const Feature features[] = {FEATURES(DESCRIBE)};
const size_t feature_count = G_N_ELEMENTS(features);
G_STATIC_ASSERT(G_N_ELEMENTS(features) <= FEATURES_MOST);

static inline void note(FeatureSet *set, size_t index, bool holds) {
    set->bits[index / 64] |= (uint64_t)holds << index % 64;
}

FeatureSet features_of(const Graph *graph, const Candidate *it) {
    const unsigned echoes = count_echoes(graph, it);
    const Roles before = roles_before(graph, it);
    FeatureSet set = {{0}};
    size_t index = 0;
#define NOTE(name, start, test, meaning) note(&set, index++, test);
    FEATURES(NOTE)
    return set;
}
