#include "answers/read/doubling.h"

#include "answers/read/candidate.h"

static bool is_said_from(const Passage *passage, unsigned first) {
    for (unsigned at = first; at < passage->word_count; at++) {
        const bool is_each_for = passage->words[at].hash == words_hash("each") &&
                                 passage_word_is(passage, at + 1, ROLE(PREPOSITION));
        if (is_each_for || passage_word_is(passage, at, ROLE(DOUBLES))) {
            return true;
        }
    }
    return false;
}

/* The hash of the word at `at`, if that can be the name of a part; else 0. */
static uint64_t name_at(const Passage *passage, unsigned at) {
    const Roles of_no_part = PASSAGE_IDLE | ROLE(ANSWER) | ROLE(TOTAL) | ROLE(CONCLUDES);
    const bool is_name = passage_word_is_free(passage, at) &&
                         passage->words[at].kind == WORD_LETTERS &&
                         !passage_word_is(passage, at, of_no_part);
    return is_name ? passage->words[at].hash : 0;
}

/* The K of "K: 80 KiB". */
static uint64_t name_before(const Passage *passage, const Number *number) {
    const bool has_label =
        number->first >= 2 &&
        passage_word_is(passage, number->first - 1, ROLE(COLON) | ROLE(EQUALS) | ROLE(IS));
    return has_label ? name_at(passage, number->first - 2) : 0;
}

/* The K of "80 KiB for the K". */
static uint64_t name_after(const Passage *passage, const Number *number) {
    const unsigned next = number->end + 1;
    return passage_word_is(passage, number->end, ROLE(PREPOSITION))
               ? name_at(passage, next + passage_word_is(passage, next, ROLE(ARTICLE)))
               : 0;
}

static bool has_two_names(const Passage *passage, double value,
                          uint64_t (*name_of)(const Passage *, const Number *)) {
    uint64_t earlier = 0;
    for (const Number *one = passage->numbers; one < passage->numbers + passage->number_count;
         one++) {
        const uint64_t name = candidates_are_near(one->value, value) ? name_of(passage, one) : 0;
        if (name != 0 && earlier != 0 && name != earlier) {
            return true;
        }
        earlier = name != 0 ? name : earlier;
    }
    return false;
}

bool doubling_is_said(const Passage *passage, Span span) {
    for (const Number *one = passage->numbers; one < passage->numbers + passage->number_count;
         one++) {
        if (one->span.end > span.start) {
            return is_said_from(passage, one->end) ||
                   has_two_names(passage, one->value, name_before) ||
                   has_two_names(passage, one->value, name_after);
        }
    }
    return false;
}
