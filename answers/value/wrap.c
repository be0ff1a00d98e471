#include "answers/value/wrap.h"

#include "answers/base/text.h"
#include "answers/value/units.h"

#include <string.h>

/* The length of the next piece that stays on one line: a word, or a number and its unit. */
static size_t piece_length(const char *text) {
    size_t length = 0;
    while (text[length] == ' ') {
        length++;
    }
    while (text[length] != ' ' && text[length] != '\n' && text[length] != '\0') {
        length++;
    }

    if (length > 0 && g_ascii_isdigit(text[length - 1]) && text[length] == ' ' &&
        units_find(NULL, text + length + 1, strspn(text + length + 1, G_CSET_a_2_z G_CSET_A_2_Z)) !=
            NULL) {
        length += 1 + strcspn(text + length + 1, " \n");
    }
    return length;
}

/* The length of the pieces that fit in `room` columns for certain, or else of the next one. The
 * text is longer than that. A space ends a piece unless it follows a digit or another space. */
static size_t run_length(const char *text, size_t room) {
    for (size_t length = room; length > 0; length--) {
        if (text[length] == ' ' && text[length - 1] != ' ' && !g_ascii_isdigit(text[length - 1])) {
            return length;
        }
    }
    return piece_length(text);
}

/* Where a paragraph's later lines start: under its first word, or after a number like "2. ". */
static size_t hanging_indent(const char *paragraph) {
    const size_t spaces = strspn(paragraph, " ");
    const size_t digits = strspn(paragraph + spaces, G_CSET_DIGITS);
    return spaces +
           (digits > 0 && g_str_has_prefix(paragraph + spaces + digits, ". ") ? digits + 2 : 0);
}

/* Text that is being folded. */
typedef struct {
    FILE *out;
    size_t width;
    const char *unwritten; /* where the part starts that is still to be written */
    size_t breaks;
} Page;

/* Folds the paragraph [at, end), whose first line already has `column` columns on it. */
static void fold(Page *page, const char *at, const char *end, size_t column) {
    const size_t indent = column == 0 ? hanging_indent(at) : 0;
    /* A character is never wider than its bytes, so most paragraphs are seen to fit at once. */
    while (at < end && column + (size_t)(end - at) > page->width) {
        const size_t length = run_length(at, page->width - MIN(column, page->width));
        const size_t taken = text_width(at, length);
        if (column > indent && column + taken > page->width) {
            const size_t spaces = strspn(at, " ");
            if (page->out != NULL) {
                fwrite(page->unwritten, 1, (size_t)(at - page->unwritten), page->out);
                fprintf(page->out, "\n%*s", (int)indent, "");
            }
            page->breaks++;
            page->unwritten = at + spaces;
            column = indent + taken - spaces;
        } else {
            column += taken;
        }
        at += length;
    }
}

size_t wrap_print(FILE *out, const char *text, size_t width, size_t column) {
    g_autofree char *mended = text_is_safe(text, true) ? NULL : text_safe(text, true);
    Page page = {out, width, mended != NULL ? mended : text, 0};
    for (const char *at = page.unwritten; *at != '\0'; column = 0) {
        const char *end = at + strcspn(at, "\n");
        if (column + (size_t)(end - at) > width) {
            fold(&page, at, end, column);
        }
        page.breaks += *end == '\n';
        at = end + (*end == '\n');
    }
    if (out != NULL) {
        fputs(page.unwritten, out);
    }
    return page.breaks;
}
