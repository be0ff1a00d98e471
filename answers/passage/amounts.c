/* Amounts that people write in several pieces, as arithmetic that the parser reads. */
#include "answers/base/text.h"
#include "answers/passage/rewriter.h"

/* True for "times", and for the "cars" of "25 cars an hour" if the question has "car" too. */
static bool names_what_is_counted(const Rewriter *rewriter, const Word *word) {
    const char *noun = rewriter->text + word->span.start;
    const size_t length = word_length(word) - (text_lower(noun[word_length(word) - 1]) == 's');
    const char *question = rewriter->syntax->rate_question;
    for (const char *at = question; length > 1 && *at != '\0'; at += MAX(text_name_length(at), 1)) {
        const size_t other = text_name_length(at);
        const bool is_as_long = other == length || (other == length + 1 && at[length] == 's');
        if (is_as_long && g_ascii_strncasecmp(at, noun, length) == 0) {
            return true;
        }
    }
    return word->hash == words_hash("times");
}

static bool is_multiplier(const Rewriter *rewriter, size_t at) {
    const Word *word = &rewriter->words[at];
    Value factor;
    return word->kind == WORD_LETTERS &&
           ((word_length(word) == 1 && strchr("kKMGB", rewriter->text[word->span.start]) != NULL) ||
            units_find_multiplier(rewriter->text + word->span.start, word_length(word), &factor));
}

/* The parts of a rate in words, as indices of words. */
typedef struct {
    size_t noun; /* or the link, if there is no noun that is to be dropped */
    size_t link;
    size_t below; /* the digits before the time; or the time, if there are none */
    size_t time;
    bool is_counted; /* it has a unit or a noun */
} Rate;

/* rate = amount multiplier? (unit | noun)? link digits? time */
static bool find_rate(const Rewriter *rewriter, size_t amount, Rate *rate) {
    const Word *words = rewriter->words;
    const Phrases *links = rewriter->vocabulary->lists[LIST_RATE_LINKS];
    const size_t at = amount + 1 + is_multiplier(rewriter, amount + 1);
    Value size;
    const bool has_unit = rewriter_unit_at(rewriter, at, &size);
    const bool has_noun = !has_unit && words[at].kind == WORD_LETTERS &&
                          phrases_find(links, &words[at]) == NULL &&
                          names_what_is_counted(rewriter, &words[at]);
    rate->is_counted = has_unit || has_noun;
    rate->link = at + rate->is_counted;
    rate->noun = has_noun ? at : rate->link;
    size_t length = 0;
    if (rate->link == rewriter->count || (has_unit && size.dimension.seconds != 0) ||
        phrases_match(links, &words[rate->link], rewriter->count - rate->link, &length) == NULL) {
        return false;
    }
    rate->below = rate->link + length;
    rate->time =
        rate->below + (rate->below < rewriter->count && words[rate->below].kind == WORD_DIGITS);
    return rewriter_unit_at(rewriter, rate->time, &size) && size.dimension.seconds == 1;
}

/* False for what the parser reads as it is, such as "21 tok/s", and for what only looks like a
 * rate: "21.4 in seconds", "at batch 8 in 7 ms". */
static bool needs_rewriting(const Rewriter *rewriter, const Rate *rate) {
    const Word *link = &rewriter->words[rate->link];
    if (link->kind == WORD_SYMBOL) {
        return rate->noun < rate->link;
    }
    if (rate->below < rate->time) {
        return rate->is_counted;
    }
    return link->hash != words_hash("in") || rate->below > rate->link + 1;
}

/* Writes "25 cars an hour" as "25 per hour", and "a token every 47 ms" as "1 token / (47 ms)".
 * Gives the number of words that it took. */
static size_t rewrite_rate(Rewriter *rewriter, size_t amount) {
    const Word *words = rewriter->words;
    const Phrases *ones = rewriter->vocabulary->lists[LIST_ONES];
    const bool is_digits = words[amount].kind == WORD_DIGITS && !words[amount].in_name;
    const bool is_one = !is_digits && phrases_may_start(ones, &words[amount]) &&
                        phrases_find(ones, &words[amount]) != NULL;
    Rate rate;
    if (!(is_digits || is_one) || amount + 2 >= rewriter->count ||
        !find_rate(rewriter, amount, &rate) || !needs_rewriting(rewriter, &rate) ||
        (is_one && rate.below == rate.time)) {
        return 0;
    }
    if (is_one) {
        rewriter_replace(rewriter, amount, 1, "1");
    }
    const uint32_t start = words[rate.below].span.start;
    g_autofree char *divisor =
        g_strdup_printf(rate.below < rate.time ? "/ (%.*s)" : "per %.*s",
                        (int)(words[rate.time].span.end - start), rewriter->text + start);
    rewriter_replace(rewriter, rate.noun, rate.time + 1 - rate.noun, divisor);
    return rate.time + 1 - amount;
}

/* The value of the word at `at` if it is a small whole number; else 0. */
static unsigned whole_at(const Rewriter *rewriter, size_t at) {
    enum { MOST_DIGITS = 3 };
    if (at >= rewriter->count || rewriter->words[at].kind != WORD_DIGITS ||
        rewriter->words[at].in_name) {
        return 0;
    }
    const Word *word = &rewriter->words[at];
    unsigned value = 0;
    for (uint32_t i = word->span.start; i < word->span.end; i++) {
        if (!g_ascii_isdigit(rewriter->text[i]) || word_length(word) > MOST_DIGITS) {
            return 0;
        }
        value = value * 10 + (unsigned)(rewriter->text[i] - '0');
    }
    return value;
}

/* mixed = whole whole "/" whole */
static size_t rewrite_mixed_number(Rewriter *rewriter, size_t at) {
    enum { LARGEST_DENOMINATOR = 8 };
    const unsigned above = whole_at(rewriter, at + 1);
    const unsigned below = above > 0 ? whole_at(rewriter, at + 3) : 0;
    if (above >= below || below > LARGEST_DENOMINATOR ||
        rewriter->text[rewriter->words[at + 1].span.end] != '/') {
        return 0;
    }
    /* As a decimal, where it has one, it is a plain number and no sum. */
    const unsigned whole = whole_at(rewriter, at);
    char decimal[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(decimal, sizeof decimal, "%g", whole + (double)above / below);
    const bool has_decimal = 100 * above % below == 0;
    g_autofree char *sum =
        has_decimal ? g_strdup(decimal) : g_strdup_printf("(%u + %u/%u)", whole, above, below);
    rewriter_replace(rewriter, at, 4, sum);
    return 4;
}

/* The seconds in the unit of time at `at`; else 0. Beside another such unit, "m" is a minute. */
static double seconds_at(const Rewriter *rewriter, size_t at) {
    Value size;
    if (at < rewriter->count && rewriter->words[at].hash == words_hash("m")) {
        return 60;
    }
    const bool is_time = rewriter_unit_at(rewriter, at, &size) &&
                         dimension_equal(size.dimension, (Dimension){.seconds = 1});
    return is_time ? rational_estimate(&size.amount) : 0;
}

/* duration = whole time "and"? whole time, where the second part is less than the first unit */
static size_t rewrite_duration(Rewriter *rewriter, size_t at) {
    const Word *words = rewriter->words;
    const size_t second =
        at + 2 + (at + 2 < rewriter->count && words[at + 2].hash == words_hash("and"));
    const double smaller = whole_at(rewriter, second) > 0 && words[at + 1].kind == WORD_LETTERS
                               ? seconds_at(rewriter, second + 1)
                               : 0;
    const double larger = smaller >= 1 ? seconds_at(rewriter, at + 1) : 0;
    if (whole_at(rewriter, second) * smaller >= larger) {
        return 0;
    }
    g_autofree char *total = g_strdup_printf("%.0f s", whole_at(rewriter, at) * larger +
                                                           whole_at(rewriter, second) * smaller);
    rewriter_replace(rewriter, at, second + 2 - at, total);
    return second + 2 - at;
}

static size_t rewrite_amount(Rewriter *rewriter, size_t at) {
    size_t taken = 0;
    if (rewriter->words[at].kind == WORD_DIGITS && rewriter->syntax->symbols == NULL &&
        whole_at(rewriter, at) > 0) {
        taken = rewrite_mixed_number(rewriter, at);
        taken = taken > 0 ? taken : rewrite_duration(rewriter, at);
    }
    return taken == 0 && rewriter->syntax->rate_question != NULL ? rewrite_rate(rewriter, at)
                                                                 : taken;
}

GString *amounts_rewrite(const Passage *passage) {
    return rewriter_run(rewrite_amount, passage);
}
