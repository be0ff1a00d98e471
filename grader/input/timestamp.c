#include "grader/input/timestamp.h"

#include "answers/base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MINUTE = 60, HOUR = 3600, DAY = 86400, LONGEST = 100 };

/* How the months' names start in English, German, French, Spanish, Portuguese, Italian and
 * Dutch. */
static const char *const months[12][6] = {
    {"jan", "jän", "ene", "gen"},
    {"feb", "fév", "fev"},
    {"mar", "mär", "mrz", "maa", "mrt"},
    {"apr", "avr", "abr"},
    {"may", "mai", "mag", "mei"},
    {"jun", "juin", "giu"},
    {"jul", "juil", "lug"},
    {"aug", "aoû", "ago"},
    {"sep", "set"},
    {"oct", "okt", "out", "ott"},
    {"nov"},
    {"dec", "dez", "déc", "dic"},
};
static const char *const mornings[] = {"am", "a", "vorm", "午前", "上午", "오전", NULL};
static const char *const afternoons[] = {"pm", "p", "nachm", "午後", "下午", "오후", NULL};

static const struct {
    const char *name;
    int hours;
} zones[] = {{"est", -5}, {"edt", -4}, {"cst", -6}, {"cdt", -5}, {"mst", -7},  {"mdt", -6},
             {"pst", -8}, {"pdt", -7}, {"bst", 1},  {"cet", 1},  {"cest", 2},  {"mez", 1},
             {"mesz", 2}, {"eet", 2},  {"eest", 3}, {"jst", 9},  {"aest", 10}, {"aedt", 11}};

typedef struct {
    long numbers[3]; /* of the date, as written */
    size_t count;
    int month;   /* if it was named; else 0 */
    bool dotted; /* 10.01.2027, which always has the day first */
    bool has_clock;
    long clock; /* seconds since midnight, as written */
    bool morning, afternoon;
    long offset; /* seconds east of UTC */
    bool faulty;
} Parts;

static bool date_is_whole(const Parts *parts) {
    return parts->count == (parts->month != 0 ? 2U : 3U);
}

static const char *take_word(Parts *parts, const char *at) {
    const char *end = at;
    while (g_unichar_isalpha(g_utf8_get_char(end))) {
        end = text_next(end);
    }
    g_autofree char *word = g_strndup(at, (size_t)(end - at));
    /* A lone "a" or "p" counts in "9:00 a.m.", but not in "a las 9:00". */
    const bool may_be_am_or_pm = word[1] != '\0' || parts->has_clock;
    parts->morning |= may_be_am_or_pm && g_strv_contains(mornings, word);
    parts->afternoon |= may_be_am_or_pm && g_strv_contains(afternoons, word);
    for (size_t i = 0; i < G_N_ELEMENTS(zones); i++) {
        if (strcmp(word, zones[i].name) == 0) {
            parts->offset = (long)zones[i].hours * HOUR;
        }
    }
    for (int month = 0; month < 12 && !date_is_whole(parts); month++) {
        for (const char *const *start = months[month]; *start != NULL; start++) {
            parts->month = g_str_has_prefix(word, *start) ? month + 1 : parts->month;
        }
    }
    return end;
}

/* clock = hours (":" minutes [":" seconds] ["." fraction]), also written 9.30.00 or 9h30 */
static const char *take_clock(Parts *parts, const char *at) {
    parts->faulty |= parts->has_clock;
    parts->has_clock = true;
    for (long unit = HOUR;; unit /= MINUTE) {
        char *end = NULL;
        const long number = strtol(at, &end, 10);
        parts->faulty |= unit > 0 && number > MINUTE;
        parts->clock += MIN(number, MINUTE) * unit;
        if (*end == '\0' || strchr(":.h", *end) == NULL || !g_ascii_isdigit(end[1])) {
            return end;
        }
        at = end + 1;
    }
}

/* offset = ("+" | "-") (hours [":" minutes] | hhmm) */
static const char *take_offset(Parts *parts, const char *at) {
    char *end = NULL;
    long hours = strtol(at + 1, &end, 10);
    long minutes = 0;
    if (end - at > 3) {
        minutes = hours % 100;
        hours /= 100;
    } else if (*end == ':' && g_ascii_isdigit(end[1])) {
        minutes = strtol(end + 1, &end, 10);
    }
    parts->offset = (*at == '-' ? -1 : 1) * (MIN(hours, 24) * HOUR + MIN(minutes, MINUTE) * MINUTE);
    return end;
}

static const char *take_number(Parts *parts, const char *at) {
    char *end = NULL;
    const long number = strtol(at, &end, 10);
    if (*end == ':' || date_is_whole(parts)) {
        return take_clock(parts, at);
    }
    parts->dotted |= parts->count == 0 && *end == '.';
    if (parts->count == 0 && end - at == 8) { /* 20270120 */
        *parts = (Parts){.numbers = {number / 10000, number / 100 % 100, number % 100}, .count = 3};
    } else if (parts->count < G_N_ELEMENTS(parts->numbers)) {
        parts->numbers[parts->count++] = number;
    }
    return end;
}

static Parts take_apart(const char *text) {
    Parts parts = {0};
    g_autofree char *folded = text_fold(text);
    for (const char *at = folded; *at != '\0';) {
        if (g_ascii_isdigit(*at)) {
            at = take_number(&parts, at);
        } else if (g_unichar_isalpha(g_utf8_get_char(at))) {
            at = take_word(&parts, at);
        } else if ((*at == '+' || *at == '-') && g_ascii_isdigit(at[1]) && parts.has_clock &&
                   date_is_whole(&parts)) {
            at = take_offset(&parts, at);
        } else {
            at = text_next(at);
        }
    }
    return parts;
}

/* The parts as days since 1970; false if there is no such day. */
static bool count_days(const Parts *parts, DateOrder order, int64_t *days) {
    enum { FIRST_OF_1970 = 719163, LAST_DAY = 31 };
    const long *number = parts->numbers;
    const bool year_first = number[0] > LAST_DAY;
    const size_t last = parts->count - 1;
    long year = number[year_first ? 0 : last];
    long month = parts->month != 0 ? parts->month : number[1];
    long day = number[year_first ? last : 0];
    if (order == DATE_MONTH_FIRST && !year_first && parts->month == 0 && !parts->dotted) {
        month = number[0];
        day = number[1];
    }
    year += year < 100 ? 2000 : 0;
    if (year > 9999 || month > 12 || day > LAST_DAY ||
        !g_date_valid_dmy((GDateDay)day, (GDateMonth)month, (GDateYear)year)) {
        return false;
    }
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, (GDateDay)day, (GDateMonth)month, (GDateYear)year);
    *days = (int64_t)g_date_get_julian(&date) - FIRST_OF_1970;
    return true;
}

static Timestamp put_together(const Parts *parts) {
    const long noon = 12L * HOUR;
    long clock = parts->clock;
    if (parts->morning || parts->afternoon) {
        clock = clock % noon + (parts->afternoon ? noon : 0);
    }
    Timestamp stamp = {.kind = TIMESTAMP_UNREADABLE};
    for (DateOrder order = 0; order < DATE_ORDERS; order++) {
        int64_t days = 0;
        if (date_is_whole(parts) && !parts->faulty && count_days(parts, order, &days)) {
            stamp.kind = TIMESTAMP_READ;
            stamp.orders |= 1U << order;
            stamp.seconds[order] = days * DAY + clock - parts->offset;
        }
    }
    return stamp;
}

/* Reads a bare number as a spreadsheet's days, or as Unix time in seconds or milliseconds, going by
 * its size. Gives seconds since 1970, or 0 if it is no date in this century. */
static double count_seconds(const char *text) {
    const double spreadsheet_1970 = 25569;
    g_autofree char *pointed = g_strdelimit(g_strdup(text), ",", '.');
    char *end = NULL;
    const double number = g_ascii_strtod(pointed, &end);
    if (*end != '\0') {
        return 0;
    }
    if (number > 36526 && number < 73051) { /* the years 2000 to 2099 */
        return (number - spreadsheet_1970) * DAY + 0.5;
    }
    const double seconds = number > 1e12 ? number / 1000 : number;
    return seconds > 1e9 && seconds < 4e9 ? seconds : 0;
}

Timestamp timestamp_read(const char *text) {
    if (strlen(text) > LONGEST) {
        return (Timestamp){.kind = TIMESTAMP_UNREADABLE};
    }
    const int64_t seconds = (int64_t)count_seconds(text);
    if (seconds != 0) {
        return (Timestamp){TIMESTAMP_READ, DATE_EITHER_ORDER, {seconds, seconds}};
    }
    const Parts parts = take_apart(text);
    const bool has_date = parts.count > 1 || (parts.count == 1 && parts.month != 0);
    return has_date ? put_together(&parts) : (Timestamp){.kind = TIMESTAMP_NONE};
}
