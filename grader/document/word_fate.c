#include "grader/document/word_fate.h"

#include "answers/base/text.h"

#include <math.h>
#include <string.h>

/* Characters that no level line of their own runs right across, as one does in "4", "e" or "=". */
#define OPEN_DIGITS "012356789"
#define OPEN_LETTERS "abcdghijklmnopqrsuvwxyBCDGIJKLMNOPQRSTUVWXY"
#define STOPS ".,:;"

enum { LONGEST_SPLIT = 40 }; /* in characters; a longer word is struck only as a whole */

/* Where a word's characters are. poppler does not say, so they are placed by their usual widths. */
typedef struct {
    const Run *word;
    int count;
    bool is_number; /* then the places are sure, as a font's digits are all of one width */
    const char *characters[LONGEST_SPLIT + 1];
    double edges[LONGEST_SPLIT + 1];
} Spacing;

static bool is_among(char c, const char *set) {
    return c != '\0' && strchr(set, c) != NULL;
}

static bool has_only(const char *text, const char *set) {
    return text[strspn(text, set)] == '\0';
}

/* In widths of a digit. */
static double usual_width(const char *character) {
    static const struct {
        const char *characters;
        double width;
    } widths[] = {{STOPS "!'ijlI", 0.52},
                  {"()[]/-frt", 0.68},
                  {"mwMW%@", 1.6},
                  {G_CSET_A_2_Z "=+<>~", 1.3},
                  {G_CSET_a_2_z G_CSET_DIGITS, 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        if (is_among(*character, widths[i].characters)) {
            return widths[i].width;
        }
    }
    return 1.4;
}

static Spacing space_out(const Run *word, bool is_monospaced) {
    Spacing spacing = {.word = word, .characters = {word->text}};
    spacing.is_number = has_only(word->text, G_CSET_DIGITS STOPS);
    for (const char *at = word->text; *at != '\0'; at = text_next(at)) {
        const int i = ++spacing.count;
        spacing.characters[i] = text_next(at);
        spacing.edges[i] = spacing.edges[i - 1] + (is_monospaced ? 1 : usual_width(at));
    }
    const double scale = box_width(word->box) / spacing.edges[spacing.count];
    for (int i = 0; i <= spacing.count; i++) {
        spacing.edges[i] = word->box.left + scale * spacing.edges[i];
    }
    return spacing;
}

/* The box of the characters from `first` to before `end`. */
static Box box_of(const Spacing *spacing, int first, int end) {
    const Box word = spacing->word->box;
    return (Box){spacing->edges[first], word.top, spacing->edges[end], word.bottom};
}

/* Widens the box of some characters by as much as they may be out of place. */
static Box with_leeway(const Spacing *spacing, Box box) {
    const Box word = spacing->word->box;
    const double inside = MIN(box.right - word.left, word.right - box.left);
    const double leeway = spacing->is_number ? 0 : 0.2 * MAX(inside - box_height(word), 0);
    return (Box){MAX(box.left - leeway, word.left), box.top, MIN(box.right + leeway, word.right),
                 box.bottom};
}

/* Whether the characters in `box` go on beyond a line, as they do not below the foot of a "2".
 * `step` is -1 for above it, or 1. */
static bool goes_past(const PageImage *image, Box box, Box line, int step) {
    const double inset = 0.06 * box_height(box);
    const double reach = MAX(0.07 * box_height(box), 1);
    const double top = step < 0 ? line.top - reach : line.bottom;
    return page_image_inks_every_row(image,
                                     (Box){box.left + inset, top, box.right - inset, top + reach});
}

/* Whether the "4" in `box` has two lines across it: its own bar, and a stroke above that. */
static bool has_two_bars(const PageImage *image, Box box) {
    const double inset = 0.17 * box_width(box);
    Box area = {box.left + inset, box.top + 0.38 * box_height(box), box.right - inset,
                box.top + 0.72 * box_height(box)};
    Box bar;
    if (!page_image_find_line(image, area, &bar)) {
        return false;
    }
    area.top = bar.bottom;
    return page_image_find_line(image, area, &bar) &&
           page_image_inks_every_row(image,
                                     (Box){box.left, bar.bottom, box.right, bar.bottom + 0.5});
}

/* How many letters from `first` on it takes to tell a strike from serifs that touch; else 0. */
static int telling_letters(const Spacing *spacing, int first) {
    for (int end = first + 1; end <= spacing->count; end++) {
        if (!is_among(*spacing->characters[end - 1], OPEN_LETTERS)) {
            return 0;
        }
        const bool is_capital = g_ascii_isupper(*spacing->characters[first]);
        const Box box = box_of(spacing, first, end);
        if (box_width(box) > (is_capital ? 0.5 : 0.8) * box_height(box)) {
            return end - first;
        }
    }
    return 0;
}

/* Finds a line through any part of a word that is not a part of its characters. */
static bool find_stroke(const Spacing *spacing, const PageImage *image, Box *stroke) {
    for (int i = 0; i < spacing->count; i++) {
        const char c = *spacing->characters[i];
        const int count = g_ascii_isdigit(c) ? 1 : telling_letters(spacing, i);
        const Box box = with_leeway(spacing, box_of(spacing, i, i + count));
        if (count > 0 && page_image_find_strike(image, box, stroke) &&
            box_width(*stroke) > 0.9 * box_width(box) && goes_past(image, box, *stroke, -1) &&
            goes_past(image, box, *stroke, 1) && (c != '4' || has_two_bars(image, box))) {
            return true;
        }
    }
    return false;
}

/* The number of characters that end before `x`, if one ends just there; else -1. */
static int edge_at(const Spacing *spacing, double x) {
    const Box word = spacing->word->box;
    const double tolerance = 0.11 * box_height(word);
    if (x < word.left + tolerance) {
        return 0;
    }
    for (int i = 1; i < spacing->count; i++) {
        if (fabs(spacing->edges[i] - x) < tolerance) {
            return i;
        }
    }
    return x > word.right - tolerance ? spacing->count : -1;
}

/* Finds what a stroke leaves at one end of a word, which may be nothing. */
static bool find_rest(const Spacing *spacing, Box stroke, int *first, int *end) {
    const int from = edge_at(spacing, stroke.left);
    const int to = edge_at(spacing, stroke.right);
    *first = from == 0 ? to : 0;
    *end = from == 0 ? spacing->count : from;
    return from >= 0 && to > from && (from == 0 || to == spacing->count);
}

/* Whether a stroke may only seem to cover the character at `index`, by running into its bar. */
static bool may_run_into(const Spacing *spacing, int index, const PageImage *image) {
    const char c = *spacing->characters[index];
    if (c == '4') {
        return !has_two_bars(image, box_of(spacing, index, index + 1));
    }
    return !is_among(c, OPEN_DIGITS OPEN_LETTERS STOPS);
}

/* Cuts a word down to what a stroke leaves of it. Neither way to space it may say otherwise. */
static Fate cut(Run *word, const Spacing ways[static 2], Box stroke, const PageImage *image,
                GStringChunk *strings) {
    int first[2];
    int end[2];
    const bool fits[] = {find_rest(&ways[0], stroke, &first[0], &end[0]),
                         find_rest(&ways[1], stroke, &first[1], &end[1])};
    const bool agree = fits[0] && fits[1] && first[0] == first[1] && end[0] == end[1];
    if (fits[0] == fits[1] && !agree) {
        return FATE_DOUBTFUL;
    }
    const size_t way = fits[0] ? 0 : 1;
    const Spacing *spacing = &ways[way];
    const Box kept = box_of(spacing, first[way], end[way]);
    if (box_width(stroke) < 0.9 * (box_width(word->box) - box_width(kept))) {
        return FATE_DOUBTFUL;
    }
    const char *start = spacing->characters[first[way]];
    const char *rest =
        g_string_chunk_insert_len(strings, start, spacing->characters[end[way]] - start);
    if (has_only(rest, STOPS)) {
        return FATE_STRUCK;
    }
    const int inner = first[way] > 0 ? first[way] - 1 : end[way];
    const bool overshoots = stroke.left < word->box.left - 1 || stroke.right > word->box.right + 1;
    const bool has_sure_ends =
        !may_run_into(spacing, inner, image) &&
        (overshoots || !may_run_into(spacing, first[way] > 0 ? 0 : spacing->count - 1, image));
    const bool follows_unit = first[way] > 0 && g_ascii_isalpha(start[-1]) &&
                              has_only(rest, G_CSET_DIGITS STOPS); /* "GB28" */
    const bool is_sure = spacing->is_number || follows_unit;
    if (!is_sure || is_among(*rest, STOPS) || !has_sure_ends) {
        return FATE_DOUBTFUL;
    }
    *word = (Run){rest, kept, word->size};
    return FATE_STANDS;
}

/* Whether a line strikes a whole word out. A dash, an arrow or the bar of a "4" looks like one, so
 * for a word that has only such characters the line must also reach beyond it. */
static bool is_struck(const Run *word, const PageImage *image, Box *stroke) {
    if (strpbrk(word->text, OPEN_DIGITS OPEN_LETTERS) != NULL) {
        return page_image_find_strike(image, word->box, stroke) &&
               (box_width(*stroke) > MIN(2 * word->size, box_width(word->box) + 1) ||
                goes_past(image, word->box, *stroke, 1));
    }
    Box leftward = word->box;
    Box rightward = word->box;
    leftward.left -= 0.15 * word->size;
    rightward.right += 0.15 * word->size;
    return page_image_find_strike(image, leftward, stroke) ||
           page_image_find_strike(image, rightward, stroke);
}

/* Whether a line turns down at both ends, as the top of a frame does. */
static bool is_top_of_frame(const PageImage *image, Box line, double size) {
    const double end = line.bottom + size;
    return page_image_inks_every_row(image, (Box){line.left, line.bottom, line.left, end}) &&
           page_image_inks_every_row(image,
                                     (Box){line.right - 0.5, line.bottom, line.right - 0.5, end});
}

static bool find_partial_stroke(const Run *word, const PageImage *image, Spacing ways[static 2],
                                Box *stroke) {
    if (g_utf8_strlen(word->text, -1) > LONGEST_SPLIT) {
        return false;
    }
    ways[0] = space_out(word, false);
    ways[1] = space_out(word, true);
    return find_stroke(&ways[0], image, stroke) || find_stroke(&ways[1], image, stroke);
}

Fate word_fate_find(Run *word, const PageImage *image, GStringChunk *strings, Box *stroke) {
    if (is_struck(word, image, stroke)) {
        return is_top_of_frame(image, *stroke, word->size) ? FATE_DOUBTFUL : FATE_STRUCK;
    }
    if (run_has_alnum(word) && page_image_find_slash(image, word->box, stroke)) {
        return FATE_DOUBTFUL;
    }
    Spacing ways[2];
    if (!find_partial_stroke(word, image, ways, stroke)) {
        /* A stroke through a "4" may run into its bar, and only make that a little longer. */
        const bool is_hit =
            has_only(word->text, "4") && page_image_find_full_strike(image, word->box, stroke);
        return is_hit ? FATE_DOUBTFUL : FATE_STANDS;
    }
    Run rest = *word;
    const Fate fate = cut(&rest, ways, *stroke, image, strings);
    Box second;
    if (fate == FATE_STANDS && find_partial_stroke(&rest, image, ways, &second)) {
        return FATE_DOUBTFUL;
    }
    word->text = rest.text; /* it keeps its place, so that a power is still next to its base */
    return fate;
}
