#include "answers/read/sums.h"

enum { MOST_WORDS_TO_OPERAND = 8, MOST_WORDS_TO_RESULT = 12 };

/* True if an "=" comes after the word `at`, before the sentence ends. */
static bool leads_to_equals(const Passage *passage, unsigned at) {
    while (at < passage->word_count && !word_is(&passage->words[at], ROLE(EQUALS) | ROLE(STOP))) {
        at++;
    }
    return passage_word_is(passage, at, ROLE(EQUALS));
}

/* True for "12 apples - 7 apples", "2 (K and V) * 32" and "2(7e9)", but not for a dash that is
 * punctuation. */
static bool are_operands(const Passage *passage, const Candidate *left, const Candidate *right) {
    const Roles between = passage_roles(passage, left->end, right->first);
    if (right->first - left->end > MOST_WORDS_TO_OPERAND ||
        (between & (ROLE(STOP) | ROLE(EQUALS))) != 0) {
        return false;
    }
    const Word *sign = &passage->words[right->first - 1];
    if (right->first == left->end + 1 && word_is(sign, ROLE(OPEN))) {
        return sign->attached && !left->number->has_unit;
    }
    /* One word may name the operand: "12 inches x the length of 36 inches". */
    for (unsigned nouns = 0; sign > &passage->words[left->end] && !word_is(sign, ROLE(OPERATOR));
         sign--) {
        nouns += !word_is(sign, ROLE(FILLER) | ROLE(OPEN) | ROLE(PREPOSITION));
        if (nouns > 1 || word_is(sign, ROLE(PAUSE) | ROLE(IS) | ROLE(ALTERNATIVE))) {
            return false;
        }
    }
    if (sign->number >= 0 || !word_is(sign, ROLE(OPERATOR))) {
        return false;
    }
    return !word_is(sign, ROLE(PAUSE)) || leads_to_equals(passage, right->end);
}

/* True for the numbers of "bandwidth / 14 GB" and "300 / weight_bytes". */
static bool is_operand_of_a_name(const Passage *passage, const Candidate *candidate) {
    const Word *before = &passage->words[MAX(candidate->first, 1) - 1];
    if (candidate->first > 1 && word_is_operator_sign(before) &&
        (before[-1].kind != WORD_SYMBOL ||
         word_is(before - 1, ROLE(FUNCTION) | ROLE(CLOSE) | ROLE(OPERATOR)))) {
        return true;
    }
    const Word *after =
        candidate->end + 1 < passage->word_count ? &passage->words[candidate->end] : NULL;
    if (after == NULL || !word_is_operator_sign(after)) {
        return false;
    }
    const char sign = *passage_text(passage, after);
    const bool is_per =
        sign == '/' && after[-1].kind == WORD_LETTERS && after->attached; /* GB/model */
    const bool is_how_many_times =                                        /* "= 3.2× faster" */
        after->hash == words_add_to_hash(WORDS_EMPTY_HASH, u'×') && after->attached &&
        !after[1].attached && (candidate->lead & ROLE(EQUALS)) != 0 &&
        candidate->end + 2 == candidate->clause->end;
    return sign != '+' && !is_per && !is_how_many_times && !word_is(&after[1], ROLE(NO_NUMBER)) &&
           (after[1].kind == WORD_LETTERS || word_is(&after[1], ROLE(OPEN)));
}

/* Whether `right` is what `left` comes to: "300/14 = 21.4", "25 GB is 23.3 GiB". */
static bool is_result_of(const Passage *passage, const Candidate *left, const Candidate *right) {
    const Roles between = passage_roles(passage, left->end, right->first);
    const bool is_arithmetic = left->is_operand || !left->number->written;
    if (right->first - left->end > MOST_WORDS_TO_RESULT || (between & ROLE(STOP)) != 0 ||
        (right->lead & (ROLE(EQUALS) | ROLE(IS))) == 0) {
        return false;
    }
    unsigned nouns = 0;
    for (unsigned at = left->end; at < right->first; at++) {
        nouns += !word_is(&passage->words[at], PASSAGE_IDLE | ROLE(EQUALS) | ROLE(CLOSE) |
                                                   ROLE(PAUSE) | ROLE(EACH) | ROLE(TOTAL));
    }
    if ((right->lead & ROLE(EQUALS)) == 0) {
        return nouns == 0 && (is_arithmetic || (between & ROLE(PAUSE)) == 0);
    }
    if (nouns == 0) { /* but "14 GB, leaving 10 GB" are two things */
        return is_arithmetic || (between & ROLE(PAUSE)) == 0 ||
               passage->words[right->first - 1].kind == WORD_SYMBOL;
    }
    const bool starts_afresh = (between & (ROLE(PAUSE) | ROLE(JOINS) | ROLE(CONCLUDES))) != 0 ||
                               (between & (ROLE(OPEN) | ROLE(CLOSE))) == ROLE(OPEN);
    return !starts_afresh && (is_arithmetic || (nouns <= 2 && (between & ROLE(PREPOSITION)) == 0));
}

void sums_link(const Passage *passage, Candidate *list, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Candidate *right = &list[i];
        Candidate *left = i > 0 && right[-1].number != NULL ? right - 1 : NULL;
        if (right->number == NULL) {
            continue;
        }
        right->is_operand = is_operand_of_a_name(passage, right);
        if (left != NULL && are_operands(passage, left, right)) {
            left->is_operand = right->is_operand = true;
        } else if (left != NULL && is_result_of(passage, left, right)) {
            right->source = left;
            left->has_result = true;
        }
    }
    /* All the operands of one sum share its result. */
    for (size_t i = count; i-- > 1;) {
        const Candidate *right = &list[i];
        Candidate *left = &list[i - 1];
        left->has_result |= left->is_operand && right->is_operand && right->has_result &&
                            left->clause->sentence == right->clause->sentence;
    }
}
