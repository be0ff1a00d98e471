#include "grader/score/printed_text.h"

#include "answers/base/text.h"
#include "answers/key/wording.h"
#include "answers/passage/passage.h"

#include <math.h>
#include <string.h>

/* Leaves only a text's letters and, if `with_figures`, its digits and decimal points. */
static char *essence(const char *text, bool with_figures) {
    text += g_str_has_prefix(text, PRINTED_TEXT_KEY_MARK) ? strlen(PRINTED_TEXT_KEY_MARK) : 0;
    char *kept = g_malloc(strlen(text) + 1);
    char *end = kept;
    for (const char *at = text; *at != '\0'; at++) {
        const bool is_point =
            *at == '.' && at > text && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]);
        if (g_ascii_isalpha(*at) || (with_figures && (g_ascii_isdigit(*at) || is_point))) {
            *end++ = *at;
        }
    }
    *end = '\0';
    return kept;
}

static bool is_same(const char *a, const char *b, bool with_figures) {
    g_autofree char *left = essence(a, with_figures);
    g_autofree char *right = essence(b, with_figures);
    return strcmp(left, right) == 0;
}

/* The question as a sheet in CSV has it. */
static char *own_text(const Key *key) {
    g_autofree char *wording = wording_question(key, NULL);
    return text_safe(g_strdelimit(wording, "\n", ' '), false);
}

bool printed_text_is_same(const char *text, const Key *key) {
    g_autofree char *own = own_text(key);
    return is_same(text, own, true);
}

static gint by_size(gconstpointer a, gconstpointer b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The values of a text's numbers in base units, as doubles from the least up. NULL if it is too
 * long to be read. */
static GArray *figures_of(const char *text, const Key *key) {
    g_autofree char *line = g_strdelimit(g_strdup(text), "\r\n", ' ');
    g_autoptr(GArray) figures = g_array_new(FALSE, FALSE, sizeof(double));
    Passage passage;
    ExpressionError error;
    const bool is_read =
        passage_read(&passage, line, &(Syntax){.units = key->drill->sheet->units}, &error);
    for (const Term *term = passage.terms; is_read && term < passage.terms + passage.term_count;
         term++) {
        const Number *number = &passage.numbers[term->number];
        g_array_append_vals(figures,
                            number->written && !number->broken ? &number->value : &term->typed, 1);
    }
    passage_clear(&passage);
    g_array_sort(figures, by_size);
    return is_read ? g_steal_pointer(&figures) : NULL;
}

static bool has_same_figures(const char *text, const char *own_text, const Key *key) {
    const double rounding = 0.0005; /* of a figure that is shown to four digits */
    g_autoptr(GArray) printed = figures_of(text, key);
    g_autoptr(GArray) own = figures_of(own_text, key);
    bool are_same = printed != NULL && own != NULL && printed->len == own->len;
    for (guint i = 0; are_same && i < own->len; i++) {
        const double figure = g_array_index(own, double, i);
        are_same = fabs(g_array_index(printed, double, i) - figure) <= rounding * fabs(figure);
    }
    return are_same;
}

bool printed_text_has_changed(const char *text, const Key *key) {
    g_autofree char *own = own_text(key);
    if (strcmp(text, own) == 0 || is_same(text, own, true)) {
        return false;
    }
    /* A release may put a built-in question in other words, but it never changes the key. */
    const bool is_reworded = key->drill->is_built_in && !is_same(text, own, false);
    return !is_reworded && !has_same_figures(text, own, key);
}

static bool start_alike(const char *a, const char *b, bool with_figures) {
    g_autofree char *left = essence(a, with_figures);
    g_autofree char *right = essence(b, with_figures);
    return g_str_has_prefix(left, right) || g_str_has_prefix(right, left);
}

bool printed_text_excerpt_has_changed(const char *text, const Key *key) {
    g_autofree char *own = own_text(key);
    return !start_alike(text, own, true) && start_alike(text, own, false);
}
