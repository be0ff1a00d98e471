#include "grader/input/number_format.h"

#include "answers/base/text.h"

#include <math.h>
#include <string.h>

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

static bool is_whole(const char *number) {
    return number[strspn(number, G_CSET_DIGITS)] == '\0';
}

/* A format shows a negative number's sign in its own way, as in "(14)"; the digits have theirs. */
static void drop_sign(char *text) {
    g_strstrip(g_strdelimit(text, "()-", ' '));
}

static void add_words(NumberFormat *format, GString *value) {
    const bool is_apart = text_space(format->after) > 0;
    g_strstrip(format->after);
    const bool is_word = g_ascii_isalpha(format->after[0]) && format->after[1] != '\0';
    g_string_prepend(value, g_strchug(format->before));
    text_append(value, format->is_percent ? "%" : "",
                format->after[0] != '\0' && (is_apart || is_word) ? " " : "", format->after, NULL);
}

static CellKind apply(NumberFormat format, double number, GString *value) {
    if (g_strchug(format.before)[0] == '\0' && format.after[strspn(format.after, " ")] == '\0') {
        format.thousands = 0; /* no unit makes up for them */
    }
    if (!is_whole(value->str) || format.is_percent || format.thousands > 0) {
        /* A spreadsheet shows 15 digits, and stores 17. */
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        const double shown = (format.is_percent ? 100 : 1) * number / pow(1000, format.thousands);
        g_string_assign(value, g_ascii_formatd(digits, sizeof digits, "%.15g", shown));
    }
    enum { LONGEST_PADDING = 20 };
    while (value->len < MIN(format.padding, LONGEST_PADDING) && is_whole(value->str)) {
        g_string_prepend_c(value, '0');
    }
    if (number < 0) {
        drop_sign(format.before);
        drop_sign(format.after);
    }
    add_words(&format, value);
    return CELL_NUMBER;
}

static bool read_number(const GString *value, double *number) {
    char *end = NULL;
    *number = g_ascii_strtod(value->str, &end);
    return end != value->str && *end == '\0';
}

CellKind number_format_by_code(const FormatCode *code, bool from_1904, GString *value) {
    double number = 0;
    if (!read_number(value, &number)) {
        return CELL_TEXT;
    }
    if (code == NULL) {
        return CELL_UNSURE;
    }
    const NumberFormat *format = format_code_for_number(code, number);
    if (format != NULL && format->is_date) {
        write_date(number, from_1904, value);
        return CELL_DATE;
    }
    return apply(format != NULL ? *format : (NumberFormat){.is_date = false}, number, value);
}

void number_format_text(const FormatCode *code, GString *text) {
    const NumberFormat *found = code != NULL && text->len > 0 ? format_code_for_text(code) : NULL;
    if (found != NULL) {
        NumberFormat format = *found;
        add_words(&format, text);
    }
}

/* The end of the number at `at` as any country writes it: "1.234,5", "1 234", "1.4E+10", "14 1/2".
 */
static const char *end_of_digits(const char *at) {
    for (;;) {
        at += strspn(at, G_CSET_DIGITS);
        const bool is_exponent = g_ascii_tolower(at[0]) == 'e';
        const size_t joint =
            is_exponent ? 1 + strspn(at + 1, "+-") : MAX(text_space(at), strspn(at, ".,'/-"));
        if (joint == 0 || !g_ascii_isdigit(at[joint])) {
            return at;
        }
        at += joint;
    }
}

/* Whether `number` rounds to the digits from `start` to `end`, whose last point or comma may
 * stand either before the decimals or between thousands. */
static bool is_shown_as(double number, const char *start, const char *end) {
    double digits = 0;
    double last_group = 1; /* 1,000 for "14.000" */
    bool has_groups = false;
    for (const char *at = start; at < end; at++) {
        has_groups |= !g_ascii_isdigit(*at);
        digits = g_ascii_isdigit(*at) ? 10 * digits + g_ascii_digit_value(*at) : digits;
        last_group = g_ascii_isdigit(*at) ? 10 * last_group : 1;
    }
    const double half = 0.501;
    const bool may_be_whole = !has_groups || last_group == 1000;
    return (may_be_whole && fabs(number - digits) < half) ||
           (has_groups && fabs(number * last_group - digits) < half);
}

/* Sets how many thousands the format leaves out. False unless just one count fits. */
static bool find_scale(NumberFormat *format, double number, const char *start, const char *end) {
    enum { MOST_THOUSANDS = 6 };
    unsigned fits = 0;
    for (unsigned thousands = 0; thousands <= MOST_THOUSANDS; thousands++) {
        if (is_shown_as(fabs(number) / pow(1000, thousands), start, end)) {
            format->thousands = thousands;
            fits++;
        }
    }
    return fits == 1;
}

CellKind number_format_by_shown(const char *shown, bool is_percent, bool may_scale,
                                GString *value) {
    double number = 0;
    if (!read_number(value, &number)) {
        return CELL_TEXT;
    }
    if (strlen(shown) > FORMAT_CODE_LONGEST) {
        return CELL_UNSURE;
    }
    NumberFormat format = {.is_percent = is_percent};
    const char *start = strpbrk(shown, G_CSET_DIGITS);
    if (start == NULL) {
        return apply(format, number, value);
    }
    const char *end = end_of_digits(start);
    const bool starts_with_point = start > shown && strchr(".,", start[-1]) != NULL && number < 1;
    memcpy(format.before, shown, (size_t)(start - shown) - starts_with_point);
    g_strlcpy(format.after, end + strspn(end, ".,"), sizeof format.after);
    if (is_percent) {
        g_strdelimit(format.before, "%", ' ');
        g_strdelimit(format.after, "%", ' ');
    }
    format.padding = start[0] == '0' && number >= 1 ? strspn(start, G_CSET_DIGITS) : 0;
    const bool has_unit = !is_percent && (format.before[0] != '\0' || format.after[0] != '\0');
    if (may_scale && has_unit && number != 0 && !find_scale(&format, number, start, end)) {
        return CELL_UNSURE;
    }
    return apply(format, number, value);
}
