#include "grader/outline/blocks.h"

#include "answers/base/text.h"
#include "grader/outline/phrasing.h"
#include "grader/outline/rows.h"

#include <string.h>

enum { DEEPEST = 16 /* columns by which a Markdown list may be indented */, TAB = 4 };

typedef struct {
    Blocks blocks;
    Block next; /* the place of the line at hand */
    ProseLines lines;
    enum { NO_FENCE, PLAIN_FENCE, CODE_FENCE } fence;
    GArray *rows;           /* TextRows of the table at hand */
    unsigned ones[DEEPEST]; /* by indent: how many items in a row were numbered 1 */
} Cutter;

static inline bool starts_with(const char *text, const char *start) {
    return *text == *start && g_str_has_prefix(text, start);
}

/* Adds text without the rule that it was typed on. */
static void add(Cutter *cutter, Block block, const char *start, const char *end) {
    text_trim(&start, &end);
    start += starts_with(start, "___") ? MIN(strspn(start, "_ "), (size_t)(end - start)) : 0;
    size_t rule = 0;
    while (end - rule > start && end[-1 - (ptrdiff_t)rule] == '_') {
        rule++;
    }
    end -= rule >= strlen("___") ? rule : 0;
    text_trim(&start, &end);
    if (start < end) {
        block.text = g_string_chunk_insert_len(cutter->blocks.strings, start, end - start);
        g_array_append_val(cutter->blocks.list, block);
    }
}

static void add_cell(const TextCell *cell, void *context) {
    Cutter *cutter = context;
    Block block = {.line = cell->line, .page = cutter->next.page, .kind = BLOCK_CELL};
    block.starts_row = cell->starts_row;
    if (cell->heading != NULL) {
        block.heading = g_string_chunk_insert_const(cutter->blocks.strings, cell->heading);
    }
    g_auto(GStrv) lines = g_strsplit(cell->text, PROSE_CELL_BREAK, -1);
    for (char **line = lines; *line != NULL; line++) {
        const char *text = *line + strspn(*line, "# ");
        add(cutter, block, text, text + strlen(text));
        block.starts_row = false;
    }
}

static void end_table(Cutter *cutter) {
    rows_read(cutter->rows, add_cell, cutter);
    g_array_set_size(cutter->rows, 0);
}

/* "## Sizes" and "== Sizes ==" are headings, but "# of params = 7e9" is working. */
static size_t heading_level(const char *text) {
    const size_t hashes = strspn(text, "#");
    if (hashes > 0 && text[hashes] == ' ') {
        return g_ascii_strncasecmp(text, "# of ", strlen("# of ")) != 0 ? hashes : 0;
    }
    return starts_with(text, "== ") && g_str_has_suffix(text, " ==") ? 2 : 0;
}

/* The number that Markdown shows for an item "1." of a list in which all are "1."; else 0. */
static unsigned shown_number(Cutter *cutter, const char *text) {
    const unsigned indent = cutter->next.indent;
    const bool is_one = starts_with(text, "1. ");
    for (unsigned deeper = indent + is_one; deeper < DEEPEST; deeper++) {
        cutter->ones[deeper] = 0;
    }
    return is_one && indent < DEEPEST ? ++cutter->ones[indent] : 0;
}

/* Puts PROSE_PICTURE in place of each "![a plot](plot.png)". */
static void name_pictures(GString *line) {
    static GRegex *picture = NULL;
    if (picture == NULL) {
        picture = g_regex_new("!\\[[^][]*+\\]\\([^()]*+\\)", G_REGEX_RAW, 0, NULL);
    }
    g_autofree char *named =
        g_regex_replace_literal(picture, line->str, -1, 0, PROSE_PICTURE, 0, NULL);
    g_string_assign(line, named != NULL ? named : PROSE_PICTURE);
}

/* Whether a line goes on with a sentence that filled the line before. */
static bool goes_on(const Cutter *cutter, const char *text) {
    enum { SHORTEST_FULL_LINE = 30 };
    const guint count = cutter->blocks.list->len;
    const Block *before = count > 0 ? blocks_at(&cutter->blocks, count - 1) : NULL;
    const size_t length = before != NULL ? strlen(before->text) : 0;
    if (length < SHORTEST_FULL_LINE || before->level > 0 || before->line + 1 != cutter->next.line) {
        return false;
    }
    const char last = before->text[length - 1];
    if (last == '-' && g_ascii_islower(*text)) {
        return g_ascii_isalnum(before->text[length - 2]);
    }
    if (g_ascii_isdigit(*text)) {
        return phrasing_is(PHRASING_OPEN_END, before->text + length - SHORTEST_FULL_LINE);
    }
    return strchr(".:?!;", last) == NULL && phrasing_is(PHRASING_MID_SENTENCE, text);
}

static void read_text(Cutter *cutter, const char *text) {
    Block block = cutter->next;
    const char *end = text + strlen(text);
    const bool in_fence = cutter->fence != NO_FENCE;
    const size_t level = in_fence ? 0 : heading_level(text);
    const unsigned number =
        cutter->lines == PROSE_MARKDOWN && !in_fence ? shown_number(cutter, text) : 0;
    g_autofree char *numbered = number > 1 ? g_strdup_printf("%u%s", number, text + 1) : NULL;
    if (numbered != NULL) {
        add(cutter, block, numbered, numbered + strlen(numbered));
    } else if (level > 0) {
        block.kind = BLOCK_HEADING;
        block.level = (uint8_t)MIN(level, UINT8_MAX);
        add(cutter, block, text + level, *text == '=' ? MAX(end - level, text + level) : end);
    } else {
        block.kind = cutter->fence == CODE_FENCE ? BLOCK_CODE : BLOCK_LINE;
        block.is_wrapped = cutter->lines != PROSE_PARAGRAPHS && !in_fence && goes_on(cutter, text);
        add(cutter, block, text, end);
    }
}

static const char *read_indent(const char *line, Block *block) {
    size_t indent = 0;
    for (size_t length = 0; (length = *line == '>' ? 1 : text_space(line)) > 0; line += length) {
        if (*line == '>' && line[1] != ' ' && line[1] != '\0') {
            break; /* ">77 tok/s" is no quotation */
        }
        indent += *line == '\t' ? TAB : 1;
    }
    block->indent = (uint8_t)MIN(indent, UINT8_MAX);
    return line;
}

static void read_line(Cutter *cutter, GString *line) {
    if (strstr(line->str, "![") != NULL) {
        name_pictures(line);
    }
    const bool ends_page = strcmp(line->str, PROSE_BREAK) == 0;
    const char *text = read_indent(g_strchomp(line->str), &cutter->next);
    const bool is_fence = starts_with(text, "```") && strchr(text + strspn(text, "`"), '`') == NULL;
    const bool is_rule =
        text[strspn(text, "-=_*|:+ ")] == '\0' && strlen(text) != 1; /* "-" answers */
    const bool is_row = cutter->fence != CODE_FENCE && strchr(text, '|') != NULL;
    if (!is_row && cutter->rows->len > 0) {
        end_table(cutter);
    }
    if (ends_page) {
        cutter->next.page++;
        cutter->fence = NO_FENCE;
    } else if (is_fence && cutter->fence == NO_FENCE) {
        cutter->fence = strcmp(text, PROSE_CODE) == 0 ? CODE_FENCE : PLAIN_FENCE;
    } else if (is_fence) {
        cutter->fence = NO_FENCE;
    } else if (is_row && !is_rule) {
        rows_add(cutter->rows, text, cutter->next.line);
    } else if (!is_rule) {
        read_text(cutter, text);
    }
}

Blocks blocks_read(const GString *text, ProseLines lines) {
    g_autofree char *mended =
        g_utf8_validate(text->str, -1, NULL) ? NULL : g_utf8_make_valid(text->str, -1);
    g_autoptr(GString) line = g_string_new("");
    g_autoptr(GArray) rows = rows_new();
    Cutter cutter = {{g_array_new(FALSE, FALSE, sizeof(Block)), g_string_chunk_new(text->len + 1)},
                     .next = {.page = 1},
                     .lines = lines,
                     .rows = rows};
    for (const char *at = mended != NULL ? mended : text->str; *at != '\0';
         at = prose_next_line(at)) {
        at += starts_with(at, "\uFEFF") ? strlen("\uFEFF") : 0;
        const size_t length = strcspn(at, "\r\n");
        cutter.next.line++;
        read_line(&cutter, g_string_append_len(g_string_truncate(line, 0), at, (gssize)length));
    }
    end_table(&cutter);
    return cutter.blocks;
}

void blocks_clear(Blocks *blocks) {
    g_array_unref(blocks->list);
    g_string_chunk_free(blocks->strings);
}
