#include "grader/document/strikes.h"

#include "grader/document/word_fate.h"
#include "grader/input/prose.h"

#include <math.h>
#include <string.h>

typedef struct {
    Run run;
    Fate fate;
    bool is_hit; /* by a line of its own, which is `stroke` */
    Box stroke;
} Word;

static bool has_digit(const Run *word) {
    return strpbrk(word->text, G_CSET_DIGITS) != NULL;
}

static double overlap(Box a, Box b) {
    return MIN(a.right, b.right) - MAX(a.left, b.left);
}

/* How far apart two boxes are, up or down; less than 0 if they are partly level. */
static double distance(Box a, Box b) {
    return MAX(a.top, b.top) - MIN(a.bottom, b.bottom);
}

static bool is_power_of(const Run *word, const Run *base) {
    return word->size < 0.85 * base->size && box_middle(word->box) < box_middle(base->box) &&
           fabs(word->box.left - base->box.right) < 0.08 * base->size &&
           distance(word->box, base->box) < 0;
}

/* Gives a word's fate to the neighbours that its stroke passes close by, as it does the halves of a
 * fraction, and to their powers. `step` is -1 for those before it, or 1. */
static void spread(GArray *words, guint index, int step) {
    const Word *source = &g_array_index(words, Word, index);
    const double size = source->run.size;
    for (guint i = index + (guint)step; i < words->len; i += (guint)step) {
        Word *word = &g_array_index(words, Word, i);
        const bool is_power = i > 0 && is_power_of(&word->run, &word[-1].run);
        const Box box = is_power ? word[-1].run.box : word->run.box;
        const bool is_passed = overlap(box, source->stroke) > box_width(box) - 0.1 * size &&
                               distance(box, source->stroke) < 0.35 * size &&
                               distance(box, source->run.box) < 0.3 * size;
        if (word->fate != FATE_STANDS || !(is_passed || (is_power && step > 0))) {
            return;
        }
        word->fate = source->fate;
    }
}

/* A browser or a word processor lifts its stroke over a formula. So this doubts a fraction that has
 * the struck word at `index` on its left, and another on its right. */
static void doubt_enclosed(GArray *words, guint index) {
    Word *left = &g_array_index(words, Word, index);
    const Word *end = &g_array_index(words, Word, words->len);
    const double size = left->run.size;
    Word *right = left + 1;
    while (right < end && right->fate == FATE_STANDS && right->run.box.left > left->run.box.left &&
           distance(right->run.box, left->run.box) < 0.5 * size &&
           fabs(box_middle(right->run.box) - box_middle(left->run.box)) > 0.25 * size) {
        right++;
    }
    const bool is_enclosed =
        right < end && right->is_hit && distance(right->run.box, left->run.box) < -0.5 * size;
    while (is_enclosed && --right > left) {
        right->fate = FATE_DOUBTFUL;
    }
}

/* Doubts the words that slashes or crosses are typed over, and those marks with them. */
static void doubt_overtyped(GArray *words, Word *marks) {
    const char *text = marks->run.text;
    if (!g_str_has_suffix(text, "//") && !g_str_has_suffix(text, "XX") &&
        text[strspn(text, "/X")] != '\0') {
        return;
    }
    const Box over = marks->run.box;
    for (guint i = 0; i < words->len; i++) {
        Word *word = &g_array_index(words, Word, i);
        const Box box = word->run.box;
        if (word != marks && run_has_alnum(&word->run) &&
            fabs(box_middle(box) - box_middle(over)) < 0.2 * word->run.size &&
            overlap(box, over) > 0.3 * word->run.size) {
            word->fate = marks->fate = FATE_DOUBTFUL;
        }
    }
}

/* TeX draws a slanting line with the characters of a font of its own, which has this one size. They
 * come out as words such as "HH". */
static bool is_piece_of_line(const Run *word) {
    const double size = 5.15;
    return fabs(word->size - size) < 0.01 && !has_digit(word);
}

/* Doubts what TeX has drawn such a line over: the words that come next, as far as the line goes. */
static void doubt_cancelled(GArray *words) {
    Box line = {0};
    bool has_line = false;
    for (guint i = 0; i < words->len; i++) {
        Word *word = &g_array_index(words, Word, i);
        const Box box = word->run.box;
        if (is_piece_of_line(&word->run)) {
            const bool goes_on = i > 0 && is_piece_of_line(&word[-1].run);
            line = goes_on ? box_around(line, box) : box;
            has_line = true;
            word->fate = FATE_STRUCK;
        } else if (has_line) {
            has_line =
                overlap(box, line) > 0.3 * box_width(box) && distance(box, line) < word->run.size;
            word->fate = has_line ? FATE_DOUBTFUL : word->fate;
        }
    }
}

/* Whether a word is one with the doubtful one after it, so that it would mislead alone: the "14" of
 * "14 GB", or each word of the sum in "7 × 2 = 14". A label is not. */
static bool leads_to(const Run *word, const Run *next) {
    const bool is_beside = distance(word->box, next->box) < 0 && word->box.left < next->box.left &&
                           next->box.left - word->box.right < word->size;
    const bool may_be_label = strchr(".,:;", word->text[strlen(word->text) - 1]) != NULL ||
                              (g_str_has_suffix(word->text, ")") && !g_str_equal(next->text, "="));
    if (!is_beside || may_be_label) {
        return false;
    }
    const bool is_figure = g_ascii_isdigit(word->text[word->text[0] == '(']);
    if (has_digit(next)) {
        return !run_has_alnum(word);
    }
    return is_figure || (!run_has_alnum(next) && !has_digit(word));
}

/* Takes into a doubtful word the words before it that belong with it. */
static Run gather_doubt(GArray *standing, const Run *doubtful) {
    Run picture = {PROSE_PICTURE, doubtful->box, doubtful->size};
    for (Run next = *doubtful; standing->len > 0;) {
        const Run word = g_array_index(standing, Run, standing->len - 1);
        const bool is_same_doubt = g_str_equal(word.text, PROSE_PICTURE) &&
                                   distance(word.box, next.box) < 0 &&
                                   overlap(word.box, next.box) > -word.size;
        if (!is_same_doubt && !leads_to(&word, &next)) {
            break;
        }
        picture.box.left = MIN(picture.box.left, word.box.left);
        next = word;
        g_array_set_size(standing, standing->len - 1);
    }
    return picture;
}

static GArray *standing_runs(const GArray *words) {
    GArray *standing = g_array_sized_new(FALSE, FALSE, sizeof(Run), words->len);
    for (guint i = 0; i < words->len; i++) {
        const Word *word = &g_array_index(words, Word, i);
        const Run run =
            word->fate == FATE_DOUBTFUL ? gather_doubt(standing, &word->run) : word->run;
        g_array_append_vals(standing, &run, word->fate != FATE_STRUCK);
    }
    return standing;
}

GArray *strikes_apply(const GArray *words, const PageImage *image, GStringChunk *strings) {
    g_autoptr(GArray) judged = g_array_sized_new(FALSE, FALSE, sizeof(Word), words->len);
    for (guint i = 0; i < words->len; i++) {
        Word word = {.run = g_array_index(words, Run, i)};
        word.fate = word_fate_find(&word.run, image, strings, &word.stroke);
        word.is_hit =
            word.fate != FATE_STANDS && run_has_alnum(&word.run) && !is_piece_of_line(&word.run);
        g_array_append_val(judged, word);
    }
    for (guint i = 0; i < judged->len; i++) {
        Word *word = &g_array_index(judged, Word, i);
        if (word->is_hit) {
            spread(judged, i, -1);
            spread(judged, i, 1);
            doubt_enclosed(judged, i);
        }
        doubt_overtyped(judged, word);
    }
    doubt_cancelled(judged);
    return standing_runs(judged);
}
