#include "answers/passage/markup.h"

#include "answers/base/text.h"
#include "answers/passage/vocabulary.h"

#include <string.h>

enum { DEEPEST_GROUP = 30, LONGEST_EMPHASIS = 400, MOST_OPEN = 4 };

typedef struct {
    const char *text;
    const char *at;
    GString *plain;
    unsigned depth;                 /* of braces */
    const char *closers[MOST_OPEN]; /* where the emphasis or formula that is open will end */
    size_t open;
    unsigned listed;     /* numbered lines so far */
    bool no_more_struck; /* a "~~" was not closed by the end of the text, so no later one is */
} Stripper;

static void copy_until(Stripper *stripper, char end);

/* group = "{" text "}" */
static void copy_group(Stripper *stripper, const char *before, const char *after) {
    stripper->at += strspn(stripper->at, " ");
    if (*stripper->at != '{' || stripper->depth == DEEPEST_GROUP) {
        return;
    }
    stripper->at++;
    stripper->depth++;
    g_string_append(stripper->plain, before);
    copy_until(stripper, '}');
    g_string_append(stripper->plain, after);
    stripper->depth--;
    stripper->at += *stripper->at == '}';
}

/* argument = group | letter | digit, so that "\frac12" is a half */
static void copy_argument(Stripper *stripper, const char *before, const char *after) {
    stripper->at += strspn(stripper->at, " ");
    if (g_ascii_isalnum(*stripper->at)) {
        g_string_append_printf(stripper->plain, "%s%c%s", before, *stripper->at++, after);
    } else {
        copy_group(stripper, before, after);
    }
}

/* For the symbol after a backslash. Most are left, to be read as if they had none. */
static void copy_escaped(Stripper *stripper) {
    const char c = *stripper->at;
    if (c == '$' || c == '\\') {
        g_string_append_c(stripper->plain, c == '$' ? '$' : '\n');
        stripper->at++;
    } else if (c != '\0' &&
               strchr(",;:! ()[]", c) != NULL) { /* a space, or the edge of a formula */
        g_string_append_c(stripper->plain, ' ');
        stripper->at++;
    }
}

/* True for the arguments "{1}{4}" and "14". */
static bool has_two_digits(const char *at) {
    for (int i = 0; i < 2; i++) {
        const bool is_group = at[0] == '{' && g_ascii_isdigit(at[1]) && at[2] == '}';
        if (!is_group && !g_ascii_isdigit(*at)) {
            return false;
        }
        at += is_group ? strlen("{1}") : 1;
    }
    return true;
}

/* command = "\" (letters | symbol) */
static void copy_command(Stripper *stripper) {
    const char *start = ++stripper->at;
    const size_t length = strspn(start, G_CSET_a_2_z G_CSET_A_2_Z);
    if (length == 0) {
        copy_escaped(stripper);
        return;
    }
    g_autofree char *name = g_strndup(start, length);
    const YamlItem *meaning = yaml_get(vocabulary_get()->latex, name);
    stripper->at += length;
    const gsize copied = stripper->plain->len;
    const bool is_fraction = g_str_has_suffix(name, "frac");
    if (is_fraction && copied > 0 && g_ascii_isdigit(stripper->plain->str[copied - 1]) &&
        has_two_digits(stripper->at)) { /* a mixed number */
        copy_argument(stripper, " ", "");
        copy_argument(stripper, "/", "");
    } else if (g_str_has_suffix(name, "cancel") || strcmp(name, "sout") == 0) {
        copy_group(stripper, "", "");
        g_string_truncate(stripper->plain, copied);
    } else if (is_fraction) {
        copy_argument(stripper, "((", ")");
        copy_argument(stripper, "/(", "))");
    } else if (strcmp(name, "sqrt") == 0 && *stripper->at == '{') {
        copy_group(stripper, " sqrt(", ")");
    } else if (strcmp(name, "begin") == 0 || strcmp(name, "end") == 0) {
        stripper->at += strcspn(stripper->at, "}");
    } else if (meaning != NULL) {
        g_string_append(stripper->plain, meaning->text);
        stripper->at += strspn(stripper->at, " ");
    } else if (length == 1) { /* n\a */
        g_string_append_printf(stripper->plain, "\\%s", name);
    }
}

static size_t run_length(const char *at) {
    return strspn(at, (const char[]){*at, '\0'});
}

/* Where the emphasis or formula that starts here ends: at the second "**" of "**14 GB**". NULL for
 * the stars of "2 * 7 * 1" and the dollar signs of "$5 or $6". */
static const char *find_closer(Stripper *stripper) {
    const char *opener = stripper->at;
    const size_t length = run_length(opener);
    const bool is_formula = *opener == '$';
    const bool may_open = opener == stripper->text || strchr(" \n\t([=:~*_", opener[-1]) != NULL;
    if (!is_formula && (!may_open || g_ascii_isspace(opener[length]))) {
        return NULL;
    }
    const bool any_length = *opener == '~' && length == 2 && !stripper->no_more_struck;
    for (const char *at = opener + length;
         *at != '\0' && (any_length || at - opener < LONGEST_EMPHASIS);) {
        const size_t run = *at == *opener && at[-1] != '\\' ? run_length(at) : 0;
        if (run == length && is_formula) {
            return g_ascii_isdigit(at[run]) ? NULL : at;
        }
        if (run == length && !g_ascii_isspace(at[-1]) && !g_ascii_isdigit(at[run]) &&
            at[run] != '(') {
            return at;
        }
        at += MAX(run, 1);
    }
    stripper->no_more_struck |= any_length;
    return NULL;
}

static void copy_delimiter(Stripper *stripper) {
    const char *at = stripper->at;
    const size_t length = run_length(at);
    while (stripper->open > 0 && stripper->closers[stripper->open - 1] < at) {
        stripper->open--;
    }
    const bool closes = stripper->open > 0 && stripper->closers[stripper->open - 1] == at;
    const bool means_about = *at == '~' && length == 1; /* "~14 GB" */
    const char *closer = closes || means_about ? NULL : find_closer(stripper);
    stripper->at += length;
    if (closer != NULL && *at == '~') { /* struck out */
        stripper->at = closer + length;
    } else if (closer != NULL && stripper->open < MOST_OPEN) {
        stripper->closers[stripper->open++] = closer;
    } else if (!closes) {
        g_string_append_len(stripper->plain, at, (gssize)length);
    }
}

/* The length of "2. " or "2) " at `at`, where 2 is `number`; else 0. */
static size_t numbering_length(const char *at, unsigned number) {
    char *end = NULL;
    const bool same = g_ascii_isdigit(*at) && g_ascii_strtoull(at, &end, 10) == number;
    return same && (*end == '.' || *end == ')') && end[1] == ' ' ? (size_t)(end - at) + 2 : 0;
}

/* Skips a heading's hashes, a bullet, or a line's number in a list. */
static void skip_line_marker(Stripper *stripper) {
    if (g_ascii_isalpha(*stripper->at)) {
        return;
    }
    const char *at = stripper->at + strspn(stripper->at, " \t");
    size_t length = g_str_has_prefix(at, "•") ? strlen("•") : strspn(at, "#");
    length += length == 0 && (*at == '-' || *at == '*');
    if (length > 0 && at[length] == ' ') {
        stripper->at = at + length;
        return;
    }
    length = numbering_length(at, stripper->listed + 1);
    if (length > 0 &&
        (stripper->listed > 0 || strstr(at, "\n2. ") != NULL || strstr(at, "\n2) ") != NULL)) {
        stripper->listed++;
        stripper->at = at + length;
    }
}

static void copy_character(Stripper *stripper) {
    enum { FIRST_WIDE = 0xFF01, LAST_WIDE = 0xFF5E, WIDE_STOP = 0x3002, SOFT_HYPHEN = 0xAD };
    const gunichar c = g_utf8_get_char(stripper->at);
    stripper->at = text_next(stripper->at);
    if (c >= FIRST_WIDE && c <= LAST_WIDE) {
        g_string_append_c(stripper->plain, (char)(c - FIRST_WIDE + '!'));
    } else if (c == WIDE_STOP) {
        g_string_append(stripper->plain, ". ");
    } else if (g_unichar_isdigit(c)) {
        g_string_append_c(stripper->plain, (char)('0' + g_unichar_digit_value(c)));
    } else if (c != SOFT_HYPHEN) {
        g_string_append_unichar(stripper->plain, c);
    }
}

/* The length of what only styles the text at `at`: a terminal's code such as ESC "[32m", or a tag
 * such as "<b>" or "</b>". 0 if there is none. */
static size_t style_length(const char *at) {
    static const char *const tags[] = {"b>", "i>", "u>", "em>", "strong>", "code>"};
    if (at[0] == '\033' && at[1] == '[') {
        const size_t length = 2 + strspn(at + 2, G_CSET_DIGITS ";:?");
        return g_ascii_isalpha(at[length]) ? length + 1 : 0;
    }
    const size_t opening = at[0] == '<' && at[1] == '/' ? 2 : 1;
    for (size_t i = 0; at[0] == '<' && i < G_N_ELEMENTS(tags); i++) {
        if (g_str_has_prefix(at + opening, tags[i])) {
            return opening + strlen(tags[i]);
        }
    }
    return 0;
}

/* How many bytes from `at` on are ASCII that stands for itself. */
static size_t plain_length(const char *at) {
    static const bool is_markup[0x80] = {
        ['\0'] = true, ['\n'] = true, ['\r'] = true, ['\033'] = true, ['$'] = true,
        ['&'] = true,  ['*'] = true,  ['<'] = true,  ['\\'] = true,   ['_'] = true,
        ['`'] = true,  ['{'] = true,  ['}'] = true,  ['~'] = true};
    size_t length = 0;
    while ((guchar)at[length] < 0x80 && !is_markup[(guchar)at[length]]) {
        length++;
    }
    return length;
}

static void copy_until(Stripper *stripper, char end) {
    while (*stripper->at != '\0' && *stripper->at != end) {
        const char *at = stripper->at;
        const size_t length = plain_length(at);
        if (length > 0) {
            text_add(stripper->plain, at, length);
            stripper->at += length;
        } else if ((guchar)*at >= 0x80) {
            copy_character(stripper);
        } else if (style_length(at) > 0) {
            stripper->at += style_length(at);
        } else if (g_str_has_prefix(at, "&nbsp;")) {
            g_string_append_c(stripper->plain, ' ');
            stripper->at += strlen("&nbsp;");
        } else if (*at == '\\') {
            copy_command(stripper);
        } else if (*at == '{' && stripper->depth < DEEPEST_GROUP) {
            const bool is_power = at > stripper->text && at[-1] == '^';
            copy_group(stripper, is_power ? "(" : "", is_power ? ")" : "");
        } else if (strchr("*_$~", *at) != NULL) {
            copy_delimiter(stripper);
        } else if (strchr("`{}", *at) != NULL || (*at == '&' && at[1] == '=') ||
                   (*at == '\r' && at[1] == '\n')) {
            stripper->at++;
        } else if (*at == '\n' || *at == '\r') {
            g_string_append_c(stripper->plain, '\n');
            stripper->at++;
            skip_line_marker(stripper);
        } else {
            g_string_append_c(stripper->plain, *stripper->at++);
        }
    }
}

/* True if the text has a character that may join the one before, as a loose accent does. */
static bool has_loose_mark(const char *text) {
    enum { FIRST_LEAD_BYTE = 0xC0 };
    for (; *text != '\0'; text++) {
        if ((guchar)*text < FIRST_LEAD_BYTE) {
            continue;
        }
        const GUnicodeType type = g_unichar_type(g_utf8_get_char(text));
        if (type == G_UNICODE_NON_SPACING_MARK || type == G_UNICODE_SPACING_MARK ||
            type == G_UNICODE_OTHER_LETTER) {
            return true;
        }
    }
    return false;
}

void markup_strip(const char *answer, GString *plain) {
    g_autofree char *composed =
        has_loose_mark(answer) ? text_normalize(answer, G_NORMALIZE_NFC) : NULL;
    answer = composed != NULL ? composed : answer;
    Stripper stripper = {.text = answer, .at = answer, .plain = plain};
    skip_line_marker(&stripper);
    copy_until(&stripper, '\0');
}
