#include "grader/report/csv_out.h"

#include "answers/base/text.h"

#include <csv.h>
#include <string.h>

static void write_safely(FILE *out, const char *text, bool keep_lines) {
    g_autofree char *mended = text_is_safe(text, keep_lines) ? NULL : text_safe(text, keep_lines);
    text = mended != NULL ? mended : text;
    const char first = text[strspn(text, " \n")];
    g_autofree char *defused =
        first != '\0' && strchr("=+-@", first) != NULL ? g_strconcat("'", text, NULL) : NULL;
    text = defused != NULL ? defused : text;
    if (strchr(text, '"') != NULL) {
        csv_fwrite(out, text, strlen(text));
        return;
    }
    if (strpbrk(text, ",;\n") == NULL) {
        fputs(text, out);
        return;
    }
    putc('"', out);
    fputs(text, out);
    putc('"', out);
}

/* Whether it is a word, or a number with its unit: nothing that needs quotes or can do harm. */
static bool is_plain(const char *text) {
    const char *at = text;
    while (g_ascii_isalnum(*at) || *at == '.' ||
           (at > text && (*at == ' ' || *at == '/' || *at == '-'))) {
        at++;
    }
    return *at == '\0';
}

/* The caller holds the stream's lock. */
static void write_cell(FILE *out, const char *text, char after) {
    if (is_plain(text)) {
        for (const char *at = text; *at != '\0'; at++) {
            putc_unlocked(*at, out);
        }
    } else {
        write_safely(out, text, false);
    }
    putc_unlocked(after, out);
}

void csv_out_cell(FILE *out, const char *text, char after) {
    flockfile(out);
    write_cell(out, text, after);
    funlockfile(out);
}

void csv_out_returned(FILE *out, const char *text, char after) {
    if (strcmp(text, "-") == 0) {
        fputs(text, out);
    } else {
        write_safely(out, text, true);
    }
    putc(after, out);
}

void csv_out_row(FILE *out, const char *const *cells, size_t count) {
    flockfile(out);
    for (size_t i = 0; i < count; i++) {
        write_cell(out, cells[i], i + 1 < count ? ',' : '\n');
    }
    funlockfile(out);
}
