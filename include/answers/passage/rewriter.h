/* Going through a text's words, and writing some of them another way. */
#ifndef ANSWERS_PASSAGE_REWRITER_H
#define ANSWERS_PASSAGE_REWRITER_H

#include "answers/passage/parts.h"
#include "answers/passage/vocabulary.h"

typedef struct {
    const Vocabulary *vocabulary;
    const Syntax *syntax;
    const char *text;
    const Word *words;
    size_t count;
    GString *result; /* NULL until something changes */
    uint32_t copied; /* how much of the text it covers */
} Rewriter;

/* Looks at the words from `at` on, and gives the number that it has dealt with, which may be 0. */
typedef size_t RewriteRule(Rewriter *rewriter, size_t at);

/* Writes number words as digits, contractions in full and "divided by" as "/", and mends a slip of
 * the keyboard in a unit's word. The result is as for rewriter_run. */
GString *spelling_rewrite(const Passage *passage);
/* Follows the digits of a number that was written in words. It is a space of no width. */
#define SPELLING_WAS_WORDS "\u200B"

/* For a text that has been through that: writes "2 1/2" as "(2 + 1/2)", "2 h 30 min" in seconds
 * and, if the syntax has a `rate_question`, "25 an hour" as "25 per hour". */
GString *amounts_rewrite(const Passage *passage);

/* The passage's text as the rule leaves it; NULL if that is unchanged. */
static inline GString *rewriter_run(RewriteRule *rule, const Passage *passage) {
    const char *text = passage->text->str;
    Rewriter rewriter = {
        vocabulary_get(), &passage->syntax, text, passage->words, passage->word_count, NULL, 0};
    for (size_t at = 0; at < rewriter.count;) {
        const size_t taken = rule(&rewriter, at);
        at += MAX(taken, 1);
    }
    return rewriter.result != NULL ? g_string_append(rewriter.result, text + rewriter.copied)
                                   : NULL;
}

/* Replaces `length` words, which must come after any that were replaced before. */
void rewriter_replace(Rewriter *rewriter, size_t at, size_t length, const char *replacement);
/* Whether there is a word at `at`, and it is a unit. */
bool rewriter_unit_at(const Rewriter *rewriter, size_t at, Value *size);

#endif
