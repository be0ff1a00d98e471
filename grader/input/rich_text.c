#include "grader/input/rich_text.h"

#include <string.h>

/* A raised sum gets brackets: "2^(10+20)". */
GString *rich_text_finish(RichText *rich) {
    const char *power = rich->text->str + rich->power;
    const bool is_sum = rich->power > 0 && power[0] != '\0' && strpbrk(power + 1, "+-*/") != NULL &&
                        power[strspn(power, G_CSET_DIGITS "+-*/. ")] == '\0';
    if (is_sum) {
        g_string_append_c(g_string_insert_c(rich->text, (gssize)rich->power, '('), ')');
    }
    rich->power = 0;
    return rich->text;
}

void rich_text_add(RichText *rich, const char *text, size_t length, Font font) {
    if (font.struck || length == 0) {
        return;
    }
    size_t spaces = 0;
    while (spaces < length && g_ascii_isspace(text[spaces])) {
        spaces++;
    }
    if (font.raised && rich->power == 0 && spaces < length) {
        rich->power = g_string_append_c(rich->text, '^')->len;
    } else if (!font.raised && rich->power > 0) {
        g_string_append(rich_text_finish(rich), g_ascii_isdigit(text[0]) ? " " : "");
    }
    g_string_append_len(rich->text, text, (gssize)length);
}

void rich_text_reset(RichText *rich) {
    g_string_truncate(rich->text, 0);
    rich->power = 0;
}
