#include "grader/score/alike.h"

#include "answers/base/text.h"
#include "answers/mark/feedback.h"

#include <string.h>

/* Whether the characters on the two sides of a space would run together without it. */
static bool needs_space(char before, char after) {
    const bool in_number =
        (g_ascii_isdigit(before) || before == ',' || before == '.') && g_ascii_isdigit(after);
    return in_number || (g_ascii_isalpha(before) && g_ascii_isalpha(after));
}

/* The length of the ".0" or ".00" at `at`; 0 for anything else, as 1.000 may be a thousand. */
static size_t idle_zeros(const char *at) {
    const size_t zeros = at[0] == '.' ? strspn(at + 1, "0") : 0;
    return zeros > 0 && zeros < 3 && !g_ascii_isdigit(at[zeros + 1]) ? zeros + 1 : 0;
}

/* "21.0  Or 22." is "21or22". The case of B and M is kept, since it tells units apart. */
static void append_tidied(GString *out, const char *text) {
    const char *end = text + strlen(text);
    while (end > text && strchr(".! ", end[-1]) != NULL) {
        end--;
    }
    char last = '\0';
    for (const char *at = text; at < end;) {
        const size_t idle = g_ascii_isdigit(last) ? idle_zeros(at) : 0;
        if (idle > 0) {
            at += idle;
            continue;
        }
        if (*at != ' ' || needs_space(last, at[1])) {
            last = (char)(*at == 'B' || *at == 'M' ? *at : g_ascii_tolower(*at));
            g_string_append_c(out, last);
        }
        at++;
    }
}

char *alike_signature(const Key *key, const char *answer, const Mark *mark) {
    if (key->question->by_hand) {
        g_autofree char *shown = text_safe(answer, false);
        return g_strconcat(key_variant(key).text, "\n", shown, NULL);
    }
    g_autofree char *read_as = feedback_read_as(key, mark);
    GString *signature = g_string_new("");
    g_string_printf(signature, "%s\n%d %g %s\n", key->text, (int)mark->note, mark->share, read_as);
    if (mark->note == NOTE_TWO_READINGS) {
        g_string_append_printf(signature, "%" G_GUINT64_FORMAT " %" G_GUINT64_FORMAT,
                               (guint64)quantity_hash(&mark->value),
                               (guint64)quantity_hash(&mark->other));
    } else {
        g_autofree char *shown = text_safe(answer, false);
        append_tidied(signature, shown);
    }
    return g_string_free(signature, FALSE);
}
