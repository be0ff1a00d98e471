#include "grader/document/latex.h"

#include "answers/base/fault.h"
#include "answers/passage/vocabulary.h"
#include "grader/document/repairs.h"
#include "grader/input/prose.h"

#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *names;
    const char *meaning; /* what follows the name in a \newcommand */
    const char *needs;   /* text without which they are not defined; may be NULL */
    bool overrides;      /* the file's own definition */
} Commands;

static const Commands common[] = {
    {"hfill hfil hss dotfill hrulefill quad qquad enspace enskip thinspace space nobreakspace "
     "xspace vfill vfil smallskip medskip bigskip smallbreak medbreak goodbreak filbreak "
     "noindent indent centering raggedright raggedleft justifying RaggedRight Centering "
     "onehalfspacing doublespacing singlespacing sloppy fussy raggedbottom flushbottom qed qedhere",
     .meaning = "{ }"},
    {"tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge normalfont "
     "rmfamily sffamily mdseries upshape sf sc selectfont boldmath unboldmath normalcolor relax "
     "protect leavevmode nobreak allowbreak ignorespaces unskip null strut begingroup endgroup "
     "makeatletter makeatother maketitle tableofcontents listoffigures listoftables appendix "
     "bgroup egroup phantomsection tightlist arraybackslash FloatBarrier printanswers "
     "frenchspacing makebox",
     .meaning = "{}"},
    {"newline newpage clearpage cleardoublepage eject break bigbreak columnbreak onecolumn",
     .meaning = "{" LATEX_LINE_BREAK "}"},
    {"pagebreak linebreak", .meaning = "[1][]{" LATEX_LINE_BREAK "}"},
    {"nopagebreak nolinebreak addlinespace printbibliography", .meaning = "[1][]{ }"},
    /* Their arguments are settings, or are printed somewhere else. */
    {"hspace vspace addvspace needspace enlargethispage linespread setstretch pagestyle "
     "thispagestyle pagenumbering pagecolor stepcounter refstepcounter index pageref "
     "bibliographystyle lhead chead rhead lfoot cfoot rfoot fancyhead fancyfoot fancyhf markright "
     "newlength newgeometry setlist hyphenation cline cmidrule",
     .meaning = "[2][]{ }"},
    {"setlength addtolength addtocounter fontsize markboth", .meaning = "[3][]{ }"},
    {"addcontentsline definecolor", .meaning = "[4][]{ }"},
    {"color rowcolor cellcolor", .meaning = "[2][]{}"},
    {"raisebox scalebox rotatebox", .meaning = "[2][]{ }"},
    {"resizebox fcolorbox", .meaning = "[3][]{ }"},
    {"phantom hphantom vphantom", .meaning = "[1]{{}}"},
    {"fbox framebox", .meaning = "[1]{ Answer: #1}"},

    /* A preamble may switch these off, but only for the PDF's bookmarks. */
    {"sout xout cancel bcancel xcancel textst", "[1]{{}}", .overrides = true},
    {"st", "[1]{{}}", "soul", .overrides = true},
    {"st", .meaning = "[1]{{}}"}, /* or the file's own "such that" */
    {"cancelto", .meaning = "[2]{ #1 }"},
    {"deleted", .meaning = "[2][]{{}}"},
    {"replaced", .meaning = "[3][]{#2}"},

    /* pandoc knows neither bytes nor binary prefixes, and leaves amounts in a formula as they are.
     */
    {"SI qty", "[3][]{#2 #3}", .needs = "siunitx"},
    {"num si unit", "[2][]{#2}", .needs = "siunitx"},
};

static const char *const units[][2] = {
    {"byte", "B"},  {"bit", "bit"},     {"second", "s"}, {"minute", "min"}, {"hour", "h"},
    {"per", "/"},   {"percent", "\\%"}, {"micro", "u"},  {"milli", "m"},    {"kilo", "k"},
    {"mega", "M"},  {"giga", "G"},      {"tera", "T"},   {"peta", "P"},     {"kibi", "Ki"},
    {"mebi", "Mi"}, {"gibi", "Gi"},     {"tebi", "Ti"},
};

static GString *common_definitions(const char *source) {
    GString *definitions = g_string_new("");
    for (const Commands *row = common; row < common + G_N_ELEMENTS(common); row++) {
        const bool applies = row->needs == NULL || strstr(source, row->needs) != NULL;
        g_auto(GStrv) names = g_strsplit(applies ? row->names : "", " ", -1);
        for (char **name = names; *name != NULL; name++) {
            g_string_append_printf(definitions, "\\%scommand{\\%s}%s",
                                   row->overrides ? "renew" : "provide", *name, row->meaning);
        }
    }
    const bool has_units = strstr(source, "siunitx") != NULL;
    for (size_t i = 0; has_units && i < G_N_ELEMENTS(units); i++) {
        g_string_append_printf(definitions, "\\providecommand{\\%s}{%s}", units[i][0], units[i][1]);
    }
    return definitions;
}

/* They go after the preamble, so that the file's own come first. */
void latex_define_common(GString *source) {
    g_autoptr(GRegex) preamble_end = g_regex_new("^[^%\\n]*?\\K\\\\begin\\{document\\}",
                                                 G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autoptr(GString) definitions = common_definitions(source->str);
    int place = g_str_has_prefix(source->str, "\uFEFF") ? (int)strlen("\uFEFF") : 0;
    if (g_regex_match(preamble_end, source->str, 0, &match)) {
        g_match_info_fetch_pos(match, 0, &place, NULL);
    }
    g_string_insert(source, place, definitions->str);
}

#define LENGTH "-?[\\d.]*+(?:pt|pc|bp|in|cm|mm|em|ex|\\\\\\w*(?:width|height|skip))"

/* What was skipped, when it is no text. */
static const char harmless[] =
    "^\\\\(?:end\\{|begin\\{(?:\\w*picture|tikzcd)\\}|"
    "(?:documentclass|usepackage|setcounter|newcounter|[a-z]*(?:penalty|badness)|tolerance)\\b|"
    "[a-z]*(?:set|setup)\\b[^=]*+=)|"
    "^\\\\begin\\{[^}]*+\\}(?:\\[(?:" LENGTH "|[^]=]*+=[^]]*+|[^]\\d]*+)\\])*+$|"
    "^\\\\[a-zA-Z]++\\*?(?:[\\s=[{]*+" LENGTH "[]}]?)++$";

/* A command that may strike out or hide what follows. */
static const char doubtful[] =
    "^(?:if|ULon$)|(?i)strik|cross|cancel|delet|del$|erase|remove|scratch|hid(?:e|den)|[sx]out|stk";

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* 2 for "\frac{1}{{2}}". */
static unsigned count_groups(const char *text) {
    unsigned groups = 0;
    for (int depth = 0; *text != '\0'; text++) {
        groups += *text == '{' && depth == 0;
        depth += (*text == '{') - (*text == '}');
    }
    return groups;
}

/* A command gives its name and its arguments. One without any stands for text that only the
 * course's package has, unless it is a sign such as "\times" or "\texttimes". */
static void define_command(const char *skipped, GString *definitions) {
    g_autofree char *name = g_strndup(skipped + 1, strspn(skipped + 1, G_CSET_a_2_z G_CSET_A_2_Z));
    const char *plain_name = name + (g_str_has_prefix(name, "text") ? strlen("text") : 0);
    const YamlItem *sign = yaml_get(vocabulary_get()->latex, plain_name);
    const unsigned groups = count_groups(skipped);
    g_string_append_printf(definitions, "\\providecommand{\\%s}", name);
    if (groups > 2 || matches(doubtful, name)) {
        g_string_append(definitions, "{ " REPAIRS_UNREAD " }");
    } else if (sign != NULL) {
        g_string_append_printf(definitions, "{%s}", sign->text);
    } else if (groups == 0 || g_str_has_suffix(skipped, "{}")) {
        g_string_append_printf(definitions, "{ %s {}" PROSE_OTHER_FILE " }", name);
    } else if (skipped[1 + strlen(name)] == '*') {
        g_string_append_printf(definitions, "[2]{ %s #2 }", name);
    } else {
        g_string_append_printf(definitions, "[2][]{ %s #1 #2 }", name);
    }
}

/* False if it is a whole environment, which pandoc skips when it cannot parse it. */
static bool define(const char *skipped, GString *definitions) {
    if (!g_str_has_prefix(skipped, "\\begin{")) {
        define_command(skipped, definitions);
        return true;
    }
    const char *name = skipped + strlen("\\begin{");
    g_string_append_printf(definitions, "\\newenvironment{%.*s}{\\par{}}{\\par}",
                           (int)strcspn(name, "}"), name);
    return strstr(skipped, "\\end{") == NULL;
}

GString *latex_define_skipped(const char *remarks, GError **error) {
    static const char opening[] = "[INFO] Skipped '";
    g_autoptr(GRegex) is_harmless = g_regex_new(harmless, G_REGEX_RAW, 0, NULL);
    g_autoptr(GString) definitions = g_string_new("");
    for (const char *at = remarks; (at = strstr(at, opening)) != NULL;) {
        at += strlen(opening);
        const char *end = strstr(at, "' at ");
        g_autofree char *skipped = g_strndup(at, end != NULL ? (gsize)(end - at) : strlen(at));
        at += strlen(skipped);
        const bool is_command = skipped[0] == '\\' && g_ascii_isalpha(skipped[1]);
        if (is_command && !g_regex_match(is_harmless, skipped, 0, NULL) &&
            !define(skipped, definitions)) {
            g_set_error_literal(error, FAULT_ERROR, 0, "one of its environments cannot be read");
            return NULL;
        }
    }
    return g_steal_pointer(&definitions);
}
