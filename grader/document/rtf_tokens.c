#include "grader/document/rtf_tokens.h"

#include <stdlib.h>
#include <string.h>

/* word = letter+ ("-"? digit+)? " "? */
static RtfToken read_word(RtfTokens *tokens) {
    RtfToken token = {.kind = RTF_WORD, .value = 1};
    for (size_t i = 0; i < RTF_LONGEST_WORD && g_ascii_isalpha(*tokens->at); i++) {
        token.word[i] = *tokens->at++;
    }
    if (g_ascii_isdigit(tokens->at[*tokens->at == '-'])) {
        char *end = NULL;
        const long number = strtol(tokens->at, &end, 10);
        token.value = (int)CLAMP(number, G_MININT, G_MAXINT);
        tokens->at = end;
    }
    tokens->at += *tokens->at == ' ';
    if (strcmp(token.word, "bin") == 0) {
        tokens->at += CLAMP(token.value, 0, tokens->end - tokens->at);
    }
    return token;
}

/* control = "\" (word | "'" hex hex | any) */
static RtfToken read_control(RtfTokens *tokens) {
    const char *at = tokens->at;
    if (g_ascii_isalpha(*at)) {
        return read_word(tokens);
    }
    if (*at == '\'' && g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2])) {
        tokens->at += strlen("'00");
        return (RtfToken){RTF_HEX_BYTE, "",
                          g_ascii_xdigit_value(at[1]) * 16 + g_ascii_xdigit_value(at[2])};
    }
    tokens->at += at < tokens->end;
    if (*at == '\\' || *at == '{' || *at == '}') {
        return (RtfToken){RTF_BYTE, "", *at};
    }
    if (*at == '\r' || *at == '\n') {
        return (RtfToken){RTF_WORD, "par", 1};
    }
    return (RtfToken){RTF_WORD, {*at}, 1};
}

RtfToken rtf_tokens_next(RtfTokens *tokens) {
    while (*tokens->at == '\r' || *tokens->at == '\n') {
        tokens->at++;
    }
    if (tokens->at == tokens->end) {
        return (RtfToken){.kind = RTF_END};
    }
    const guchar byte = (guchar)*tokens->at++;
    if (byte == '{' || byte == '}') {
        return (RtfToken){.kind = byte == '{' ? RTF_OPEN : RTF_CLOSE};
    }
    return byte == '\\' ? read_control(tokens) : (RtfToken){RTF_BYTE, "", byte};
}
