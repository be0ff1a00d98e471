#include "answers/passage/rewriter.h"

#include "answers/expression/parse_unit.h"

void rewriter_replace(Rewriter *rewriter, size_t at, size_t length, const char *replacement) {
    if (rewriter->result == NULL) {
        rewriter->result = g_string_new("");
    }
    g_string_append_len(rewriter->result, rewriter->text + rewriter->copied,
                        rewriter->words[at].span.start - rewriter->copied);
    g_string_append(rewriter->result, replacement);
    rewriter->copied = rewriter->words[at + length - 1].span.end;
}

bool rewriter_unit_at(const Rewriter *rewriter, size_t at, Value *size) {
    ExpressionError error;
    return at < rewriter->count && rewriter->words[at].kind == WORD_LETTERS &&
           parse_unit_text(rewriter->text, rewriter->words[at].span, rewriter->syntax->units, size,
                           &error);
}
