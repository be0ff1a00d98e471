#include "grader/document/pdf.h"

#include "answers/base/fault.h"
#include "answers/base/text.h"
#include "grader/document/converter.h"
#include "grader/document/page_lines.h"
#include "grader/document/pages.h"
#include "grader/input/prose.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PACKAGE "poppler-utils"

/* The next number in quotes, kept to what a page can measure. */
static double read_measure(char **at) {
    enum { LARGEST = 100000 };
    *at += strcspn(*at, "\"");
    const double measure = **at != '\0' ? g_ascii_strtod(*at + 1, at) : 0;
    *at += **at != '\0';
    return isfinite(measure) ? CLAMP(measure, -LARGEST, LARGEST) : 0;
}

/* A ligature or a mathematical italic becomes ordinary letters. */
static void add_character(GString *text, gunichar c) {
    gunichar plain[G_UNICHAR_MAX_DECOMPOSITION_LENGTH] = {c};
    const bool is_styled = (c >= 0xFB00 && c <= 0xFB06) || (c >= 0x1D400 && c <= 0x1D7FF);
    const gsize count =
        is_styled ? g_unichar_fully_decompose(c, TRUE, plain, G_N_ELEMENTS(plain)) : 1;
    for (gsize i = 0; i < count; i++) {
        g_string_append_unichar(text, plain[i]);
    }
}

static const char *read_text(const char *escaped, GStringChunk *strings) {
    static const char *const spellings[][2] = {{"&lt;", "<"},     {"&gt;", ">"},  {"&quot;", "\""},
                                               {"&apos;", "'"},   {"&amp;", "&"}, {"|{z}", ""},
                                               {PROSE_BREAK, ""}, {"\u200B", ""}};
    g_autofree char *valid = g_utf8_make_valid(escaped, (gssize)strcspn(escaped, "<"));
    g_autoptr(GString) text = g_string_new("");
    for (const char *at = valid; *at != '\0';) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(spellings) && !g_str_has_prefix(at, spellings[i][0])) {
            i++;
        }
        if (i < G_N_ELEMENTS(spellings)) {
            g_string_append(text, spellings[i][1]);
            at += strlen(spellings[i][0]);
        } else {
            add_character(text, g_utf8_get_char(at));
            at = text_next(at);
        }
    }
    return g_string_chunk_insert(strings, text->str);
}

/* <word xMin="1" yMin="2" xMax="3" yMax="4">text</word> */
static void read_word(char *at, GArray *words, GStringChunk *strings) {
    Run word;
    word.box.left = read_measure(&at);
    word.box.top = read_measure(&at);
    word.box.right = read_measure(&at);
    word.box.bottom = read_measure(&at);
    word.size = box_height(word.box);
    word.text = read_text(at + (*at == '>'), strings);
    g_array_append_vals(words, &word, word.text[0] != '\0' && word.size > 0);
}

static void clear_page(gpointer data) {
    g_array_unref(((PdfPage *)data)->lines);
}

/* PdfPages whose lines are still single words. pdftotext gives a line to each tag, but its output
 * is not XML: it passes on any character that a font has. */
static GArray *read_pages(GString *listing, GStringChunk *strings) {
    GArray *pages = g_array_new(FALSE, FALSE, sizeof(PdfPage));
    g_array_set_clear_func(pages, clear_page);
    char *rest = NULL;
    for (char *line = listing->str; line < listing->str + listing->len; line = rest + 1) {
        rest = line + strcspn(line, "\n");
        *rest = '\0';
        if (g_str_has_prefix(line, "  <page ")) {
            PdfPage page = {.lines = g_array_new(FALSE, FALSE, sizeof(Run))};
            page.width = read_measure(&line);
            page.height = read_measure(&line);
            g_array_append_val(pages, page);
        } else if (g_str_has_prefix(line, "    <word ") && pages->len > 0) {
            read_word(line, g_array_index(pages, PdfPage, pages->len - 1).lines, strings);
        }
    }
    return pages;
}

static guint most_words(const GArray *pages) {
    guint most = 0;
    for (guint i = 0; i < pages->len; i++) {
        most = MAX(most, g_array_index(pages, PdfPage, i).lines->len);
    }
    return most;
}

/* Takes the words off each page that one image nearly covers. pdfimages gives a row for each. */
static void drop_scanned_words(GArray *pages, const GString *listing) {
    enum { PAGE, WIDTH = 3, HEIGHT, X_RESOLUTION = 12, Y_RESOLUTION, COLUMNS };
    for (const char *row = listing->str; *row != '\0';
         row += strcspn(row, "\n"), row += *row != '\0') {
        double cells[COLUMNS] = {0};
        const char *at = row;
        for (size_t i = 0; i < COLUMNS; i++) {
            at += strspn(at, " ");
            /* This one word stands for the two columns of an object's number. */
            i += g_str_has_prefix(at, "[inline]") && i + 1 < COLUMNS;
            cells[i] = g_ascii_isdigit(*at) ? g_ascii_strtod(at, NULL) : 0;
            at += strcspn(at, " \n");
        }
        if (cells[PAGE] < 1 || cells[PAGE] > pages->len) {
            continue;
        }
        const PdfPage *page = &g_array_index(pages, PdfPage, (guint)cells[PAGE] - 1);
        const double dots = cells[X_RESOLUTION] * cells[Y_RESOLUTION] / (72 * 72); /* to a point² */
        if (dots > 0 && cells[WIDTH] * cells[HEIGHT] > 0.8 * dots * page->width * page->height) {
            g_array_set_size(page->lines, 0);
        }
    }
}

static bool find_lines(GArray *pages, PageSource *source, GStringChunk *strings, GError **error) {
    g_autoptr(FILE) images = page_image_draw(source->bytes, error);
    for (guint i = 0; images != NULL && i < pages->len; i++) {
        PdfPage *page = &g_array_index(pages, PdfPage, i);
        g_autofree PageImage *image = page_image_read(images);
        if (image == NULL) {
            g_set_error(error, FAULT_ERROR, 0, "its page %u is damaged", i + 1);
            return false;
        }
        image->source = source;
        source->page = i + 1;
        g_autoptr(GArray) page_words = page->lines;
        page->lines = page_lines_find(page_words, image, strings);
    }
    return images != NULL;
}

GString *pdf_read(const GString *bytes, GError **error) {
    g_autofree char *last = g_strdup_printf("%d", PDF_MOST_PAGES + 1);
    const char *const words[] = {"pdftotext", "-raw", "-bbox", "-l", last, "-", "-", NULL};
    g_autoptr(GString) listing = converter_run(PACKAGE, words, bytes, NULL, error);
    if (listing == NULL) {
        return NULL;
    }
    const bool is_by_tex = g_regex_match_simple(
        "^<meta name=\"(?:Creator|Producer)\" content=\"[^\"\\n]*?(?:TeX|dvip)", listing->str,
        G_REGEX_RAW | G_REGEX_MULTILINE, 0);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(listing->len / 8 + 1);
    g_autoptr(GArray) pages = read_pages(listing, strings);
    if (pages->len > PDF_MOST_PAGES || most_words(pages) > PDF_MOST_WORDS) {
        g_set_error(error, FAULT_ERROR, 0, "it has more than %d pages, or %d words on one",
                    PDF_MOST_PAGES, PDF_MOST_WORDS);
        return NULL;
    }
    g_autoptr(GString) images = converter_run(
        PACKAGE, (const char *const[]){"pdfimages", "-list", "-", NULL}, bytes, NULL, error);
    if (images == NULL) {
        return NULL;
    }
    drop_scanned_words(pages, images);
    if (most_words(pages) == 0) {
        return g_string_new(PROSE_PICTURE "\n");
    }
    return find_lines(pages, &(PageSource){bytes, .is_by_tex = is_by_tex}, strings, error)
               ? pages_text(pages)
               : NULL;
}
