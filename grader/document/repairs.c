#include "grader/document/repairs.h"

#include "answers/base/fault.h"
#include "answers/base/lent.h"
#include "grader/document/open_document.h"
#include "grader/document/word_lists.h"
#include "grader/input/archive.h"
#include "grader/input/prose.h"

#include <string.h>
#include <zip.h>

/* Each pattern scans any byte only a few times, whatever the file holds. */
typedef struct {
    const char *format;
    const char *needs; /* text without which it is not tried */
    const char *pattern;
    const char *replacement;
} Repair;

#define UP_TO(tags) "(?:[^<]++|<(?!" tags "))*+"
#define ATTRIBUTES "\\b(?:[^<>\"]++|\"[^<\"]*+\")*+"
#define CONTENT "(?<!/)>" UP_TO("/?\\1\\b") "</\\1>"
#define GONE "w:(?:del|moveFrom)\\b|w:vanish ?/>"
#define END_IS_GONE "<w:pPr>" UP_TO("/?w:pPr|" GONE) "<(?:" GONE ")" UP_TO("/?w:pPr") "</w:pPr>"
#define NEXT_PARAGRAPH "</w:p>(?:\\s|<w:\\w++(?<=Start|End)[^<>]*+>)*+<w:p" ATTRIBUTES "(?<!/)>"
#define FIELD_SIGN(type) "w:fldChar\\b(?=[^<>]*\"(?:" type ")\")"
#define DRAWINGS "(w:drawing|w:pict|w:object|w:contentPart)\\b"
#define AROUND_BOX UP_TO("/?w:(?:drawing|pict|txbxContent)\\b")
#define BOX_CONTENT "<w:txbxContent[^<>]*+>(" UP_TO("/?w:txbxContent") ")</w:txbxContent>"
#define FLOATS "wp:anchor|v:[^<>]*position:absolute"
#define DRAWING_END UP_TO("/?\\1|shape>") "</\\1>"
#define SHAPE "<shape>" UP_TO("/?shape>") "</shape>"
#define NEXT_RUN "(?:</w:r>\\s*+<w:r\\b[^<>]*+>(?:<w:rPr>" UP_TO("/?w:rPr") "</w:rPr>|<w:rPr/>)?)?"
#define RUN(text) "<w:r><w:t>" text "</w:t></w:r>"
#define PARAGRAPH(text) "<w:p>" RUN(text) "</w:p>"
#define OPTIONS "\\[[^]\\n]{0,200}+\\]"
#define IN_RUN UP_TO("/?m:r\\b|w:strike\\b")
#define IS_ON "(?: [mw]:val=\"(?:1|true|on)\")? ?/>"
#define GLUE " *+-?[\\d.]++ ?(?:pt|pc|bp|in|cm|mm|em|ex|fil++)"

static const Repair repairs[] = {
    /* Tracked changes are accepted, in equations too. A paragraph whose end is deleted joins the
     * next, and so gives up its number. */
    {"docx", "<w:", "<(w:del|w:moveFrom|w:[pr]PrChange)" ATTRIBUTES CONTENT, ""},
    {"docx", "<w:pPr>", END_IS_GONE "(?:(" UP_TO("/?w:p(?:Pr)?\\b") ")" NEXT_PARAGRAPH ")?", "\\1"},
    /* What only wraps text. An empty field still shows something: a sign, or a choice in a list. */
    {"docx", "<w:fldSimple", "<w:fldSimple" ATTRIBUTES "(?:(?<=/)>|></w:fldSimple>)",
     RUN(REPAIRS_UNREAD)},
    {"docx", "<w:", "</?w:(?:ins|moveTo|fldSimple|customXml|smartTag|dir|bdo)" ATTRIBUTES ">", ""},
    {"docx", "<w:fldChar",
     "<" FIELD_SIGN("begin") UP_TO(FIELD_SIGN("begin|end") "|w:t\\b") "<" FIELD_SIGN("end")
         UP_TO("/?w:r\\b|w:fldChar") "</w:r>",
     "\\0" RUN(REPAIRS_UNREAD)},
    /* Breaks that pandoc drops, and text that it does not look for. */
    {"docx", "<w:", "<w:(?:cr|ptab)" ATTRIBUTES "(?<=/)>", "<w:br/>"},
    {"docx", "<w:ruby>", "<w:ruby>", "<w:t>" REPAIRS_UNREAD "</w:t>\\0"},
    {"docx", "<w:altChunk", "<w:altChunk\\b", PARAGRAPH(PROSE_OTHER_FILE) "\\0"},
    /* A power that is only raised, and text that is struck out twice or hidden. */
    {"docx", "<w:position", "<w:position w:val=\"[1-9][\\w.]*+\" ?/>",
     "<w:vertAlign w:val=\"superscript\"/>"},
    {"docx", "<w:dstrike", "<w:dstrike" IS_ON, "<w:strike/>"},
    {"docx", "<w:vanish", "<w:vanish" IS_ON, "<w:strike/>"},
    /* What is struck out or crossed through in an equation. */
    {"docx", "<m:r", "<m:r\\b" IN_RUN "<w:strike" IS_ON UP_TO("/?m:r\\b") "</m:r>", ""},
    {"docx", "<m:strike", "<m:strike\\w++" IS_ON UP_TO("m:e\\b|m:strike") "<m:e>",
     "\\0<m:r><m:t>" REPAIRS_UNREAD "</m:t></m:r>"},
    /* A heading keeps its number only as an ordinary item of its list. */
    {"docx", "<w:numPr>", "<w:pStyle w:val=\"Heading\\d\" ?/>(?=(?:<w:keep[^<>]*+>)*+<w:numPr>)",
     ""},
    /* Of a thing that is stored in two forms, the newer is kept. */
    {"docx", "<mc:", "<(mc:Fallback)" ATTRIBUTES CONTENT "|</?mc:\\w++" ATTRIBUTES ">", ""},
    /* A rule across the page is no picture. */
    {"docx", "o:hr=", "<(w:pict)" ATTRIBUTES "(?=><v:rect[^<>]* o:hr=\"t\")" CONTENT, ""},
    /* A text box or a picture that floats is mostly stored before the words of its paragraph. It
     * becomes a <shape>, which is moved behind them, and then becomes paragraphs. The boxes of a
     * group become one. */
    {"docx", "<w:txbxContent", "</w:txbxContent>" AROUND_BOX "<w:txbxContent[^<>]*+>",
     PARAGRAPH(PROSE_FLOATING)},
    {"docx", "<w:txbxContent", "<(w:drawing|w:pict)\\b" AROUND_BOX BOX_CONTENT AROUND_BOX "</\\1>",
     "<shape>\\2</shape>"},
    {"docx", "<w:", "<" DRAWINGS UP_TO("/?\\1|shape>|" FLOATS) "<(?:" FLOATS ")" DRAWING_END,
     "<shape>" PARAGRAPH(PROSE_PICTURE) "</shape>"},
    {"docx", "<shape>", "(" SHAPE "(?:" NEXT_RUN SHAPE "){0,7}+)(" UP_TO("/w:p>|shape>") "</w:p>)",
     "\\2<w:p><w:r>\\1</w:r></w:p>"},
    {"docx", "<shape>", "<shape>", "</w:r></w:p>"},
    {"docx", "</shape>", "</shape>", PARAGRAPH(PROSE_FLOATING) "<w:p><w:r>"},
    /* Any other drawing, ink or object is a picture, whether or not pandoc knows its kind. */
    {"docx", "<w:", "<" DRAWINGS, "<w:t>" PROSE_PICTURE "</w:t><w:unread"},
    {"docx", "<w:unread", "</" DRAWINGS, "</w:unread"},

    {"latex", "\\",
     "\\\\(?:input|include|includepdf|subfile|lstinputlisting|verbatiminput)\\b(?:" OPTIONS ")?",
     "{}" PROSE_OTHER_FILE "\\\\phantom"},
    {"latex", "\\begin{tikzpicture}", "\\\\begin\\{tikzpicture\\}", "{}" PROSE_PICTURE "\\0"},
    /* Forms that no definition can stand for. */
    {"latex", "\\", "(\\\\(?:[hv]space|enlargethispage))\\*", "\\1"},
    {"latex", "\\", "\\\\(?:[hv]skip|kern)" GLUE "(?: plus" GLUE ")?(?: minus" GLUE ")?",
     "\\\\space{}"},
    /* Brackets after the end of a line hold text, unless that is a length. */
    {"latex", "\\\\", "\\\\\\\\\\*?(?=\\s*+\\[)(?!\\s*+\\[" GLUE "|\\s*+\\[[-\\d. ]*+\\\\)",
     "\\0{}"},
    {"latex", "box[", "(\\\\(?:make|frame)box)(?:" OPTIONS ")++", "\\1"},
    {"latex", "\\cmidrule(", "(\\\\cmidrule)\\([lr]++\\)", "\\1"},
    {"latex", "{multicols", "(\\\\begin\\{multicols\\*?\\})\\{\\d\\}", "\\1"},
    /* An abstract stays where it is. */
    {"latex", "{abstract}", "(\\\\(?:begin|end))\\{abstract\\}", "\\1{quote}"},
    /* Headings whose numbers are switched off, or would hide a label: "0.1 A1". */
    {"latex", "subsection{", "\\\\(?:sub)++section(?=\\{[A-Z]\\d)", "\\0*"},
    {"latex", "{secnumdepth}{-", "\\\\(?:chapter|(?:sub)*section|(?:sub)?paragraph)(?=[[{])",
     "\\0*"},
    {"latex", "{secnumdepth}{0}", "\\\\(?:(?:sub)*section|(?:sub)?paragraph)(?=[[{])", "\\0*"},
    /* The lists of the class `exam`. */
    {"latex", "\\begin{questions}",
     "\\\\(?:titledquestion|question|subpart|part)\\b(?:" OPTIONS ")?", "\\\\item{}"},
    {"latex", "\\begin{questions}", "\\\\(begin|end)\\{parts\\}", "\\\\\\1{enumerate}[\\\\alph*]"},
    {"latex", "\\begin{questions}", "\\\\(begin|end)\\{(?:questions|subparts)\\}",
     "\\\\\\1{enumerate}"},
    {"latex", "\\end{enumerate}[", "(\\\\end\\{enumerate\\})\\[\\\\alph\\*\\]", "\\1"},
    /* A list's numbers. pandoc knows a counter only where a list begins, and "start=3" not at all:
     * it becomes the count 3, less the one item that is then left out. */
    {"latex", "\\item", "\\\\item ?\\[([^]\\n]{1,80}+)\\]",
     "\\\\item[] " REPAIRS_OWN_LABEL "{\\1} "},
    {"latex", "counter", "\\\\stepcounter\\{enum\\w++\\}|\\\\addtocounter\\{enum\\w++\\}\\{1\\}",
     "\\\\item{}"},
    {"latex", "\\setcounter", "\\\\setcounter\\{enum\\w++\\}",
     "\\\\end{enumerate}\\\\begin{enumerate}\\\\setcounter{enumi}"},
    {"latex", "start",
     "(\\\\begin\\{enumerate\\}(?=\\[[^]\\n]{0,200}?start ?= ?(\\d++))" OPTIONS ")",
     "\\1\\\\setcounter{enumi}{\\2 - 1}"},
    {"latex", "\\alph", "(\\\\begin\\{enumerate\\})(?=\\[[^]\\n]{0,200}?\\\\alph)" OPTIONS,
     "\\1[(a)]"},
};

/* Adds a match's replacement, in which "{3 - 1}" is worked out. */
static gboolean replace(const GMatchInfo *match, GString *result, gpointer replacement) {
    g_autofree char *text = g_match_info_expand_references(match, replacement, NULL);
    char *number = g_str_has_suffix(replacement, " - 1}") ? strrchr(text, '{') + 1 : NULL;
    if (number != NULL) {
        g_snprintf(number, strlen(number), "%u}", (unsigned)g_ascii_strtoull(number, NULL, 10) - 1);
    }
    g_string_append(result, text);
    return FALSE;
}

static bool repair_text(const char *format, GString *text) {
    for (char *at = text->str; (at += strlen(at)) < text->str + text->len;) {
        *at = ' ';
    }
    for (const Repair *repair = repairs; repair < repairs + G_N_ELEMENTS(repairs); repair++) {
        if (strcmp(repair->format, format) != 0 || strstr(text->str, repair->needs) == NULL) {
            continue;
        }
        g_autoptr(GRegex) regex = g_regex_new(repair->pattern, G_REGEX_RAW, 0, NULL);
        g_autofree char *repaired = g_regex_replace_eval(regex, text->str, (gssize)text->len, 0, 0,
                                                         replace, lent(repair->replacement), NULL);
        if (repaired == NULL) {
            return false;
        }
        g_string_assign(text, repaired);
    }
    return true;
}

/* A copy of a zip in which one member is `text`; NULL on failure. */
static GString *with_member(const GString *bytes, size_t member, const GString *text) {
    /* When it rewrites only the end of a zip, libzip frees the buffer even if told not to. */
    zip_source_t *source =
        zip_source_buffer_create(g_memdup2(bytes->str, bytes->len), bytes->len, 1, NULL);
    zip_t *zip = zip_open_from_source(source, 0, NULL);
    if (zip == NULL) {
        zip_source_free(source);
        return NULL;
    }
    zip_source_keep(source);
    zip_file_replace(zip, member, zip_source_buffer(zip, text->str, text->len, 0), 0);
    zip_set_file_compression(zip, member, ZIP_CM_STORE, 0);
    GString *copy = NULL;
    zip_stat_t status;
    if (zip_close(zip) != 0) {
        zip_discard(zip);
    } else if (zip_source_stat(source, &status) == 0 && zip_source_open(source) == 0) {
        copy = g_string_set_size(g_string_new(""), status.size);
        zip_source_read(source, copy->str, copy->len);
        zip_source_close(source);
    }
    zip_source_free(source);
    return copy;
}

static GString *copy_of(const GString *bytes) {
    return g_string_new_len(bytes->str, (gssize)bytes->len);
}

static GString *damaged(GError **error) {
    g_set_error_literal(error, FAULT_ERROR, 0, "it is damaged, or not what its name says");
    return NULL;
}

/* The text of a zipped document is in one of `parts`, which ends with NULL. */
static GString *repair_zip(const char *format, const char *const *parts, const GString *bytes,
                           GError **error) {
    g_autoptr(Archive) archive = archive_from_bytes(copy_of(bytes), error);
    size_t member = 0;
    if (archive == NULL) {
        return NULL;
    }
    while (*parts != NULL && !archive_find(archive, *parts, &member)) {
        parts++;
    }
    g_autoptr(GString) text =
        *parts != NULL ? archive_read(archive, member, SIZE_MAX, error) : damaged(error);
    if (text == NULL) {
        return NULL;
    }
    g_autoptr(GString) original = copy_of(text);
    const bool is_sound = strcmp(format, "odt") == 0 ? open_document_simplify(text, archive)
                                                     : repair_text(format, text);
    if (is_sound && strcmp(format, "docx") == 0) {
        word_lists_number(text, archive);
    }
    if (is_sound && g_string_equal(text, original)) {
        return copy_of(bytes);
    }
    GString *repaired = is_sound ? with_member(bytes, member, text) : NULL;
    return repaired != NULL ? repaired : damaged(error);
}

GString *repairs_apply(const char *format, const GString *bytes, GError **error) {
    static const char *const word[] = {"word/document.xml", "word/document2.xml", NULL};
    static const char *const open_document[] = {"content.xml", NULL};
    if (strcmp(format, "docx") == 0 || strcmp(format, "odt") == 0) {
        return repair_zip(format, format[0] == 'd' ? word : open_document, bytes, error);
    }
    g_autoptr(GString) copy = copy_of(bytes);
    return repair_text(format, copy) ? g_steal_pointer(&copy) : damaged(error);
}
