/* The pieces that an RTF file is made of. */
#ifndef GRADER_DOCUMENT_RTF_TOKENS_H
#define GRADER_DOCUMENT_RTF_TOKENS_H

#include <glib.h>

enum { RTF_LONGEST_WORD = 32 };

typedef enum { RTF_END, RTF_OPEN, RTF_CLOSE, RTF_WORD, RTF_BYTE, RTF_HEX_BYTE } RtfKind;

typedef struct {
    RtfKind kind;
    char word[RTF_LONGEST_WORD + 1]; /* "fs" in "\fs24", and "~" in "\~" */
    int value;                       /* a byte; or a word's number, which is 1 if it has none */
} RtfToken;

typedef struct {
    const char *at;
    const char *end; /* where there is a NUL */
} RtfTokens;

/* The next token. The data after a "\bin" is passed over. */
RtfToken rtf_tokens_next(RtfTokens *tokens);

#endif
