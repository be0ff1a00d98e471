#include "grader/document/typeset.h"

#include "grader/input/prose.h"

#include <math.h>
#include <string.h>

/* Distances here are in heights of the letters at hand. */

#define REACH 0.9        /* from a fraction's bar to its words */
#define NESTED_REACH 1.6 /* the same, where they make room for another fraction */
#define SAME_LENGTH 0.75 /* in points: bars that differ by less are as long as each other */

typedef enum { LEVEL_LINE, LEVEL_RAISED, LEVEL_LOWERED } Level;

/* TeX's tall brackets have these codes in place of characters, and boxes that say little. */
static const char *tall_bracket(const Run *word) {
    static const char *const brackets[] = {
        [0x02] = "(", [0x03] = ")", [0x04] = "⌊", [0x05] = "⌋", [0x06] = "⌈", [0x07] = "⌉",
        [0x10] = "(", [0x11] = ")", [0x12] = "(", [0x13] = ")", [0x14] = "(", [0x15] = ")",
        [0x16] = "⌊", [0x17] = "⌋", [0x18] = "⌈", [0x19] = "⌉"};
    const size_t code = (unsigned char)word->text[0];
    return code < G_N_ELEMENTS(brackets) && word->text[1] == '\0' ? brackets[code] : NULL;
}

static const char *text_of(const Run *word) {
    const char *bracket = tall_bracket(word);
    return bracket != NULL ? bracket : word->text;
}

/* Whether a word is a whole fraction by now. */
static bool is_folded(const Run *word) {
    return box_height(word->box) > 1.2 * word->size;
}

/* How a word stands to the ordinary one before it; `right` is where the text so far ends. */
static Level level_of(const Run *word, const Run *base, double right) {
    const double rise = (base->box.bottom - word->box.bottom) / base->size;
    const bool is_small = word->size < 0.85 * base->size;
    const bool is_close = word->box.left > base->box.right - 0.3 * base->size &&
                          word->box.left < right + (is_small ? 0.35 : 0.2) * base->size;
    if (!is_close || is_folded(word) || fabs(rise) > 0.9) {
        return LEVEL_LINE;
    }
    if (rise > (is_small ? 0.2 : 0.3) && (is_small || word->box.top < base->box.top)) {
        return LEVEL_RAISED;
    }
    return is_small && rise < -0.04 ? LEVEL_LOWERED : LEVEL_LINE;
}

/* Whether raised text is the end of "2nd". */
static bool is_ordinal(const char *raised) {
    return g_strv_contains((const char *const[]){"st", "nd", "rd", "th", NULL}, raised);
}

/* Whether it is the mark of a footnote, which follows a word or its punctuation. */
static bool is_note_mark(const char *raised, const char *base) {
    const size_t length = strlen(base);
    const bool ends_word = length > 3 && g_ascii_isalpha(base[length - 1]) &&
                           g_ascii_isalpha(base[length - 2]) && g_ascii_isalpha(base[length - 3]);
    return g_ascii_isdigit(raised[0]) && (ends_word || strchr(".,;:", base[length - 1]) != NULL);
}

static void add_script(GString *text, Level level, const char *script, const Run *base) {
    const bool is_digits = script[strspn(script, G_CSET_DIGITS)] == '\0';
    if (level == LEVEL_LOWERED) {
        g_string_append_printf(text, "_%s", script);
    } else if (is_ordinal(script)) {
        g_string_append(text, script);
    } else if (!is_note_mark(script, base->text)) {
        g_string_append_printf(text, is_digits ? "^%s" : "^(%s)", script);
    }
}

static bool is_on_line(const Run *word, const Run *base) {
    const double size = MAX(word->size, base->size);
    return fabs(box_middle(word->box) - box_middle(base->box)) < 0.55 * size &&
           word->box.left > base->box.right - size;
}

static const char *space_for(double gap, double size) {
    if (gap > 1.4 * size) {
        return " | ";
    }
    return gap > 0.09 * size ? " " : "";
}

/* Joins as many of the words as stand on one line, and gives their number. */
static guint join(const Run *words, guint count, GStringChunk *strings, Run *line) {
    g_autoptr(GString) text = g_string_new(text_of(words));
    g_autoptr(GString) script = g_string_new("");
    const Run *base = &words[0];
    *line = *base;
    guint at = 1;
    while (at < count) {
        const Level level = level_of(&words[at], base, line->box.right);
        if (level == LEVEL_LINE && !is_on_line(&words[at], base)) {
            break;
        }
        if (level == LEVEL_LINE) {
            base = &words[at++];
            g_string_append(text, space_for(base->box.left - line->box.right, base->size));
            g_string_append(text, text_of(base));
            line->box = box_around(line->box, base->box);
            line->size = g_ascii_isalnum(base->text[0]) ? base->size : line->size;
            continue;
        }
        g_string_truncate(script, 0);
        for (; at < count && level_of(&words[at], base, line->box.right) == level; at++) {
            g_string_append(script, text_of(&words[at]));
            line->box.right = MAX(line->box.right, words[at].box.right);
        }
        add_script(text, level, script->str, base);
    }
    line->text = g_string_chunk_insert(strings, text->str);
    return at;
}

/* Whether a word is above or below a bar, on the same side as `other`. */
static bool is_by_bar(const Run *word, Box bar, const Run *other, double reach) {
    const bool is_above = box_middle(word->box) < bar.top;
    const double distance = is_above ? bar.top - word->box.bottom : word->box.top - bar.bottom;
    return word->box.left > bar.left - 1.5 && word->box.right < bar.right + 1.5 &&
           is_above == (box_middle(other->box) < bar.top) && distance < reach;
}

static double off_centre(Box box, Box bar) {
    return fabs((box.left - bar.left) - (bar.right - box.right));
}

/* A fraction's bar is as long as its longer half, and both halves are centred on it. An underline
 * or a table's rule is not. */
static bool is_fraction(Box a, Box b, Box bar, double size) {
    const double overhang = 3.5; /* in points: TeX leaves room beside an inner fraction */
    return box_width(bar) - box_width(box_around(a, b)) < MAX(0.6 * size, overhang) &&
           off_centre(a, bar) < 0.35 * size && off_centre(b, bar) < 0.35 * size;
}

/* TeX makes a bar just as long as the longer half. A line that strikes the fraction out falls on
 * the bar, and shows only by going on at both ends. */
static bool may_be_struck(Box halves, Box bar, const PageImage *image) {
    const double overhang = 0.9; /* in points */
    return image->source != NULL && image->source->is_by_tex && halves.left - bar.left > overhang &&
           bar.right - halves.right > overhang;
}

/* Finds a bar between a word and the one that was drawn next. Either may be the upper one. */
static bool find_bar(const Run *word, const Run *next, const PageImage *image, Box *bar) {
    const double drop = box_middle(next->box) - box_middle(word->box);
    const double size = MAX(word->size, next->size);
    return next->box.left < word->box.right && fabs(drop) >= 0.6 * next->size &&
           fabs(drop) <= 4 * size &&
           page_image_find_bar(image, drop > 0 ? word->box : next->box,
                               drop > 0 ? next->box : word->box, bar);
}

/* The words on one side of a bar. */
typedef struct {
    const Run *words;
    guint count;
    Box box;
    double rival; /* the length of another bar that they end at, or 0 */
    bool has_fraction;
} Half;

/* Gathers at most `most` words, from the one by the bar on. `step` is -1 to go back, or 1. */
static Half find_half(const Run *nearest, guint most, int step, Box bar, double reach,
                      const PageImage *image) {
    Half half = {nearest, 0, nearest->box, 0, false};
    for (; half.count < most; half.count++) {
        const Run *word = nearest + (ptrdiff_t)half.count * step;
        const Run *earlier = step > 0 ? word - 1 : word;
        Box other;
        if (half.count > 0 && find_bar(earlier, earlier + 1, image, &other)) {
            half.rival = box_width(other);
            break;
        }
        if (!is_by_bar(word, bar, nearest, reach)) {
            break;
        }
        half.has_fraction |= is_folded(word);
        half.words = MIN(half.words, word);
        half.box = box_around(half.box, word->box);
    }
    return half;
}

/* The fraction says PROSE_PICTURE if a half is not one line, or if another bar is as long as its
 * own, so that nothing shows which is the main one. */
static Run make_fraction(const Half *upper, const Half *lower, Box bar, GStringChunk *strings) {
    Run numerator;
    Run denominator;
    const guint joined = join(upper->words, upper->count, strings, &numerator) +
                         join(lower->words, lower->count, strings, &denominator);
    const bool is_sure = joined == upper->count + lower->count &&
                         fabs(upper->rival - box_width(bar)) > SAME_LENGTH &&
                         fabs(lower->rival - box_width(bar)) > SAME_LENGTH;
    g_autofree char *text = g_strdup_printf("((%s)/(%s))", numerator.text, denominator.text);
    const bool is_read = is_sure && strstr(text, PROSE_PICTURE) == NULL;
    const double reach = MAX(bar.top - numerator.box.top, denominator.box.bottom - bar.top);
    return (Run){is_read ? g_string_chunk_insert(strings, text) : PROSE_PICTURE,
                 {bar.left, bar.top - reach, bar.right, bar.top + reach},
                 MAX(numerator.size, denominator.size)};
}

static bool has_inner_bar(const Half *half, Box bar) {
    return half->rival > 0 && half->rival < box_width(bar) - SAME_LENGTH;
}

/* If a fraction's one half ends `done` and its other starts `words`, puts it in place of the first,
 * and gives the number of words in the second; else 0. A fraction within it must be folded first.
 */
static guint fold_fraction(GArray *done, const Run *words, guint count, const PageImage *image,
                           GStringChunk *strings) {
    const Run *last = &g_array_index(done, Run, done->len - 1);
    Box bar;
    if (!find_bar(last, words, image, &bar)) {
        return 0;
    }
    const double size = MAX(last->size, words->size);
    Half before = find_half(last, done->len, -1, bar, NESTED_REACH * size, image);
    Half after = find_half(words, count, 1, bar, NESTED_REACH * size, image);
    if (has_inner_bar(&before, bar) || has_inner_bar(&after, bar)) {
        return 0;
    }
    const bool is_nested = before.has_fraction || after.has_fraction;
    if (!is_nested) {
        before = find_half(last, done->len, -1, bar, REACH * size, image);
        after = find_half(words, count, 1, bar, REACH * size, image);
    }
    const Box halves = box_around(before.box, after.box);
    const bool is_struck = !is_nested && may_be_struck(halves, bar, image);
    const bool is_sure = !is_struck && is_fraction(before.box, after.box, bar, size);
    const bool is_likely = (is_nested || is_struck) && box_width(bar) - box_width(halves) < size;
    if (before.count == 0 || after.count == 0 || (!is_sure && !is_likely)) {
        return 0;
    }
    const bool goes_down = box_middle(words->box) > box_middle(last->box);
    Run fraction =
        make_fraction(goes_down ? &before : &after, goes_down ? &after : &before, bar, strings);
    fraction.text = is_sure ? fraction.text : PROSE_PICTURE;
    g_array_append_val(g_array_set_size(done, done->len - before.count), fraction);
    return after.count;
}

/* Puts each tall bracket level with what it encloses. */
static void level_brackets(Run *words, guint count) {
    for (guint i = 0; i < count; i++) {
        const bool closes = words[i].text[0] % 2 == 1;
        const guint inner = closes ? i - 1 : i + 1;
        if (tall_bracket(&words[i]) != NULL && inner < count) {
            words[i].box.top = words[inner].box.top;
            words[i].box.bottom = words[inner].box.bottom;
            words[i].size = words[inner].size;
        }
    }
}

/* Folds the innermost fractions, and gives whether there were any. */
static bool fold_fractions(GArray **runs, const PageImage *image, GStringChunk *strings) {
    g_autoptr(GArray) words = *runs;
    GArray *folded = g_array_sized_new(FALSE, FALSE, sizeof(Run), words->len);
    for (guint at = 0; at < words->len;) {
        const Run *word = &g_array_index(words, Run, at);
        const guint taken =
            at > 0 ? fold_fraction(folded, word, words->len - at, image, strings) : 0;
        g_array_append_vals(folded, word, taken == 0);
        at += MAX(taken, 1);
    }
    level_brackets((Run *)(void *)folded->data, folded->len);
    *runs = folded;
    return folded->len < words->len;
}

GArray *typeset_lines(const GArray *words, const PageImage *image, GStringChunk *strings) {
    g_autoptr(GArray) folded = g_array_sized_new(FALSE, FALSE, sizeof(Run), words->len);
    g_array_append_vals(folded, words->data, words->len);
    for (bool has_more = true; has_more;) {
        has_more = fold_fractions(&folded, image, strings);
    }
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Run));
    for (guint at = 0; at < folded->len;) {
        Run line;
        at += join(&g_array_index(folded, Run, at), folded->len - at, strings, &line);
        g_array_append_val(lines, line);
    }
    return lines;
}
