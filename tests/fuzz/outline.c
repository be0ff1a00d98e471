/* Write-ups: cut into answers to a drill with parts, whose strays and restated questions are then
 * sorted out. A notebook is converted first, and any other text is also set as a PDF's page. */
#include "drills/bank/bank.h"
#include "grader/class/write_up.h"
#include "grader/document/latex.h"
#include "grader/document/notebook.h"
#include "grader/document/open_document.h"
#include "grader/document/page_lines.h"
#include "grader/document/pages.h"
#include "grader/document/private_use.h"
#include "grader/document/repairs.h"
#include "grader/document/rtf.h"
#include "grader/score/papers.h"
#include "grader/score/sheets.h"

#include <string.h>

static void grade(const GString *text, ProseLines lines) {
    static KeySet *key_set = NULL;
    static Outliner *outliner = NULL;
    key_set = key_set != NULL ? key_set : bank_open("tests/cases/write-ups/class-1/drill.yaml");
    const Drill *drill = key_set_drill(key_set);
    outliner = outliner != NULL ? outliner : outliner_new(drill);
    g_autoptr(Outline) outline = outline_read(outliner, text, lines, NULL);
    g_autofree bool *has_excerpt = g_new0(bool, drill->questions->len);
    for (guint i = 0; i < outline->excerpts->len; i++) {
        const Excerpt *excerpt = &g_array_index(outline->excerpts, Excerpt, i);
        g_assert(g_utf8_validate(excerpt->text, -1, NULL));
        g_assert(g_utf8_validate(excerpt->label, -1, NULL));
        if (excerpt->question != NULL) {
            g_assert(!has_excerpt[excerpt->question->index]);
            has_excerpt[excerpt->question->index] = true;
        }
    }
    g_autoptr(Messages) messages = messages_new(NULL);
    g_autoptr(Class) class = class_new(drill, NULL, messages);
    write_up_take(&(Intake){.class = class, .graded = drill->questions, .student = "s1"}, outline,
                  "fuzz.pdf", &(Sender){.student = "s1"});
    papers_assemble(class, drill->questions, (KeyPicker){.key_set = key_set});
    sheets_check(class, (KeyPicker){.key_set = key_set});
}

/* Each five bytes are a word, and the same bytes are the dots of the page. */
static GString *set_as_page(const uint8_t *data, size_t size) {
    enum { SIDE = 256, BYTES = 5 };
    static const char *const texts[] = {"1",    "(a)", "26",   "GB", "\x18",
                                        "\x19", "th",  "Page", "=",  "é."};
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(Run));
    for (const uint8_t *at = data; at + BYTES <= data + size; at += BYTES) {
        const double height = 1 + at[3] % 16;
        const Run word = {texts[at[4] % G_N_ELEMENTS(texts)],
                          {at[0] - 20, at[1] - 20, at[0] - 24 + at[2] % 32, at[1] - 20 + height},
                          height};
        g_array_append_val(words, word);
    }
    g_autoptr(GString) picture = g_string_new("");
    g_string_printf(picture, "P5\n%d %d\n255\n", SIDE, SIDE);
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        g_string_append_c(picture, size > 0 ? (char)(data[i / (SIDE / 4) % size] * 4) : 0);
    }
    FILE *stream = fmemopen(picture->str, picture->len, "rb");
    g_autofree PageImage *image = page_image_read(stream);
    fclose(stream);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(size + 1);
    g_autoptr(GArray) lines = page_lines_find(words, image, strings);
    g_autoptr(GArray) pages = g_array_new(FALSE, FALSE, sizeof(PdfPage));
    for (int i = 0; i < 2; i++) {
        g_array_append_vals(pages, &(PdfPage){lines, SIDE, SIDE}, 1);
    }
    return pages_text(pages);
}

/* What is done to a file before pandoc reads it, and to the text that comes back. */
static void repair(const GString *bytes) {
    static const char empty_zip[22] = "PK\5\6";
    g_autoptr(Archive) archive = archive_from_bytes(g_string_new_len(empty_zip, 22), NULL);
    g_autoptr(GString) text = g_string_new(bytes->str);
    open_document_simplify(text, archive);
    private_use_replace(text);
    G_GNUC_UNUSED g_autoptr(GString) definitions = latex_define_skipped(bytes->str, NULL);
    G_GNUC_UNUSED g_autoptr(GString) latex = repairs_apply("latex", bytes, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) bytes = g_string_new_len((const char *)data, (gssize)size);
    repair(bytes);
    g_autoptr(GString) text = notebook_read(bytes, NULL);
    text = text == NULL ? rtf_read(bytes, 1 << 20, NULL) : text;
    text = text == NULL && size % 8 == 0 ? set_as_page(data, size) : text;
    grade(text != NULL ? text : bytes, size % 3);
    return 0;
}
