#include "grader/input/number_format.h"

#include <math.h>
#include <string.h>

/* The numbers are those of Office Open XML (ECMA-376). */
NumberFormat number_format_built_in(size_t id) {
    const bool is_date = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) ||
                         (id >= 45 && id <= 47) || (id >= 50 && id <= 58);
    return (NumberFormat){.is_date = is_date, .is_percent = id == 9 || id == 10};
}

/* Adds the quoted or escaped text at `at` to `literal`, and gives its last character. */
static const char *take_literal(const char *at, GString *literal) {
    if (*at == '\\') {
        g_string_append_len(literal, at + 1, at[1] != '\0');
        return at + (at[1] != '\0');
    }
    const size_t length = strcspn(at + 1, "\"");
    g_string_append_len(literal, at + 1, (gssize)length);
    return at + length + (at[length + 1] != '\0');
}

NumberFormat number_format_read(const char *code) {
    enum { LONGEST_PADDING = 20 };
    NumberFormat format = {.is_date = false};
    g_autoptr(GString) after = g_string_new(""); /* the text after the last digit */
    bool scaled = false;                         /* "0,," shows millions */
    for (const char *at = code; *at != '\0' && *at != ';'; at++) {
        if (*at == '"' || *at == '\\') {
            at = take_literal(at, after);
        } else if (*at == '[') { /* a colour, a locale or a condition */
            at += strcspn(at + 1, "]");
        } else if (*at == '_' || *at == '*') { /* padding */
            at += at[1] != '\0';
        } else if (strchr("0#?", *at) != NULL) {
            g_string_truncate(after, 0);
            scaled = at[1] == ',';
        } else {
            format.is_date |= strchr("dmyhs", g_ascii_tolower(*at)) != NULL;
            format.is_percent |= *at == '%';
        }
    }
    g_strstrip(after->str);
    if (!scaled && strlen(after->str) < sizeof format.unit) {
        g_strlcpy(format.unit, after->str, sizeof format.unit);
    }
    const size_t zeros = strspn(code, "0");
    format.padding = code[zeros] == '\0' && zeros <= LONGEST_PADDING ? (uint8_t)zeros : 0;
    return format;
}

static void write_date(double days, bool from_1904, GString *value) {
    enum { DAY = 86400, DAYS_TO_1970 = 25569, DAYS_TO_1904 = 1462, LAST_DAY = 2900000 };
    if (!(days >= 0 && days < LAST_DAY)) {
        return;
    }
    const gint64 seconds = llround((days + (from_1904 ? DAYS_TO_1904 : 0) - DAYS_TO_1970) * DAY);
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(seconds);
    const char *form = seconds % DAY == 0 ? "%F" : "%F %T";
    g_autofree char *text = g_date_time_format(time, days < 1 ? "%T" : form);
    g_string_assign(value, text);
}

CellKind number_format_apply(const NumberFormat *format, bool from_1904, GString *value) {
    char *end = NULL;
    const double number = g_ascii_strtod(value->str, &end);
    if (end == value->str || *end != '\0') {
        return CELL_TEXT;
    }
    if (format->is_date) {
        write_date(number, from_1904, value);
        return CELL_DATE;
    }
    const bool whole = strspn(value->str, G_CSET_DIGITS) == value->len;
    while (whole && value->len < format->padding) {
        g_string_prepend_c(value, '0');
    }
    if (!whole || format->is_percent) { /* a spreadsheet shows 15 digits, and stores 17 */
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_assign(value, g_ascii_formatd(digits, sizeof digits, "%.15g",
                                               format->is_percent ? 100 * number : number));
    }
    if (format->is_percent) {
        g_string_append_c(value, '%');
    } else if (format->unit[0] != '\0') {
        g_string_append_printf(value, " %s", format->unit);
    }
    return CELL_NUMBER;
}
