/* Writes a first corpus for each fuzz target, from the tests and the manual. Usage: seeds FOLDER */
#include "support/gguf_builder.h"

#include <glob.h>
#include <string.h>

static void add(const char *folder, const char *band, const char *data, size_t length) {
    g_autofree char *corpus = g_build_filename(folder, band, NULL);
    g_autofree char *name =
        g_compute_checksum_for_data(G_CHECKSUM_SHA1, (const guchar *)data, length);
    g_autofree char *path = g_build_filename(corpus, name, NULL);
    g_mkdir_with_parents(corpus, 0777);
    g_file_set_contents(path, data, (gssize)length, NULL);
}

/* Adds what the first group of `pattern` matches in the files. */
static void add_matches(const char *folder, const char *band, const char *files,
                        const char *pattern) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    glob_t paths;
    glob(files, 0, NULL, &paths);
    for (size_t i = 0; i < paths.gl_pathc; i++) {
        g_autofree char *text = NULL;
        g_autoptr(GMatchInfo) match = NULL;
        g_file_get_contents(paths.gl_pathv[i], &text, NULL, NULL);
        for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *found = g_match_info_fetch(match, 1);
            add(folder, band, found, strlen(found));
        }
    }
    globfree(&paths);
}

/* As tests/fuzz/workbook.c takes them. */
static const char *const workbooks[] = {
    "<d><number-style name='n'><number display-factor='1000'/></number-style><style name='c' "
    "data-style-name='n' parent-style-name='u'><text-properties "
    "text-line-through-type='none'/></style>"
    "<table><table-column default-cell-style-name='c'/><table-row><table-cell "
    "number-rows-spanned='2' "
    "number-columns-spanned='2' value-type='currency' value='1400'><p>$1.4 "
    "k</p></table-cell></table-row></table>"
    "<style name='u'><text-properties text-position='super'/><table-properties display='false'/>"
    "</style><table name='t' style-name='v'><table-row number-rows-repeated='2'><table-cell "
    "number-columns-repeated='3' value-type='float' value='1.5' formula='of:=1'><p>1<s/><span "
    "style-name='u'>9</span><line-break/></p><annotation><p>n</p></annotation></table-cell>"
    "<covered-table-cell value-type='date' date-value='2027-01-02'/></table-row></table></d>",
    "<w><row r='2'><c r='B2' t='s'><v>0</v></c><c s='1'><f>1</f><v>4.5</v></c><c "
    "s='2'><v>46389.5</v>"
    "</c><c t='inlineStr'><is><t>a_x000D_</t></is></c><c t='b'><v>1</v></c></row>"
    "<mergeCell ref='B2:C3'/></w>\f"
    "<s><numFmt numFmtId='164' formatCode='[Red]0.0,\\ \"GB\"_)%;"
    "[&lt;5][$G-1]0E+0;General;@x'/><fonts><font><strike/></font><font/></fonts><cellXfs><xf/><xf "
    "fontId='1' numFmtId='164'/>"
    "<xf numFmtId='22'/></cellXfs></s>\f"
    "<s><si><r><vertAlign val='superscript'/><t>9</t></r><rPh><t>p</t></rPh></si></s>\f"
    "<w><workbookPr date1904='1'/><sheet name='n' state='visible' id='1'/></w>\f"
    "<r><Relationship Id='1' Target='1'/><Relationship Type='/styles' Target='/xl/2'/>"
    "<Relationship Type='/sharedStrings' Target='3'/></r>"};

int main(int count, char **arguments) {
    static const char *const architectures[] = {"llama", "qwen3moe", "gemma3", "deepseek2",
                                                "jamba"};
    static const char *const pages[] = {"docs/*.md", "tests/transcripts/*.md"};
    const char *folder = arguments[count - 1];
    add_matches(folder, "answer", "tests/cases/answers.csv",
                "^[^,]*,[^,]*,\"?(.*?)\"?,[a-z]+,[a-z-]*$");
    add_matches(folder, "answer", "tests/cases/sums.csv", "^\"?(.*?)\"?,[^ ]");
    for (size_t i = 0; i < G_N_ELEMENTS(pages); i++) {
        add_matches(folder, "drill", pages[i], "(?s)^```yaml[^\n]*\n(.*?)^```");
        add_matches(folder, "submission", pages[i], "(?s)^```csv[^\n]*\n(.*?)^```");
        add_matches(folder, "submission", pages[i],
                    "(?s)^```(?:text|markdown|html)[^\n]*\n(.*?)^```");
        add_matches(folder, "model", pages[i], "(?s)^```json[^\n]*\n(.*?)^```");
    }
    add_matches(folder, "outline", "tests/cases/write-ups/*/papers/*.md", "(?s)(.+)");
    add_matches(folder, "outline", "tests/cases/write-ups/*/papers/*.txt", "(?s)(.+)");
    add_matches(folder, "outline", "tests/cases/write-ups/*/papers/*.ipynb", "(?s)(.+)");
    add_matches(folder, "outline", "tests/cases/write-ups/*/papers/*.tex", "(?s)(.+)");
    add_matches(folder, "outline", "tests/transcripts/documents.md",
                "(?s)(\\{\\\\rtf1.*?\\}\n)```");
    add_matches(folder, "outline", "tests/transcripts/documents.md",
                "(?s)(<office:text>.{0,3000})");
    for (size_t i = 0; i < G_N_ELEMENTS(workbooks); i++) {
        add(folder, "workbook", workbooks[i], strlen(workbooks[i]));
    }
    for (size_t i = 0; i < G_N_ELEMENTS(architectures); i++) {
        g_autofree char *description = g_strconcat(
            "general.architecture=", architectures[i],
            " .block_count=2 .context_length=4096 .embedding_length=64 .attention.head_count=4 "
            ".attention.head_count_kv=2,2 .attention.sliding_window=128"
            " .expert_count=4 .expert_used_count=2 token_embd.weight:2:64x32 output.weight:1:64x32 "
            "blk.0.ffn_up_exps.weight:8:64x32x4",
            NULL);
        g_autoptr(GByteArray) header = gguf_builder_build(description);
        add(folder, "model", (const char *)header->data, header->len);
    }
    return 0;
}
