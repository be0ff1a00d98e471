#include "drills/terminal/terminal.h"

#include "answers/base/text.h"
#include "answers/value/wrap.h"

#include <math.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static size_t unread_lines;

static struct winsize window(void) {
    struct winsize size;
    const bool is_known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return is_known ? size : (struct winsize){.ws_col = 80};
}

size_t terminal_width(void) {
    enum { NARROWEST = 20, WIDEST = 100 };
    return CLAMP((size_t)window().ws_col, NARROWEST, WIDEST) - 1;
}

bool terminal_would_scroll(size_t lines) {
    const size_t rows = window().ws_row;
    return rows > 0 && unread_lines > 0 && unread_lines + lines >= rows;
}

void terminal_note_read(void) {
    unread_lines = 0;
}

void terminal_skip_line(void) {
    if (unread_lines > 0) {
        terminal_end_line();
    }
}

void terminal_end_line(void) {
    putchar('\n');
    unread_lines++;
}

const char *terminal_code(Style style) {
    static const char *const codes[] = {"\033[0m",    "\033[1m",    "\033[2m", "\033[1;32m",
                                        "\033[1;31m", "\033[1;33m", "\033[36m"};
    const char *refusal = g_getenv("NO_COLOR");
    const bool wanted =
        (refusal == NULL || refusal[0] == '\0') && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return wanted && isatty(STDOUT_FILENO) ? codes[style] : "";
}

static void begin_style(Style style) {
    fputs(style != STYLE_PLAIN ? terminal_code(style) : "", stdout);
}

static void end_style(Style style) {
    fputs(style != STYLE_PLAIN ? terminal_code(STYLE_PLAIN) : "", stdout);
}

void terminal_say(Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strchomp(g_strdup_vprintf(format, arguments));
    va_end(arguments);
    begin_style(style);
    unread_lines += wrap_print(stdout, text, terminal_width(), 0);
    end_style(style);
    terminal_end_line();
}

size_t terminal_lines(const char *text) {
    return 1 + wrap_print(NULL, text, terminal_width(), 0);
}

void terminal_put(Style style, const char *text) {
    g_autofree char *safe = text_safe(text, false);
    begin_style(style);
    fputs(safe, stdout);
    end_style(style);
}

size_t terminal_columns(const char *text) {
    g_autofree char *safe = text_safe(text, false);
    return text_width(safe, strlen(safe));
}

void terminal_lead(Style style, const char *word, const char *rest) {
    g_autofree char *spaced = g_strconcat(" ", rest, NULL);
    terminal_put(style, word);
    unread_lines += wrap_print(stdout, spaced, terminal_width(), terminal_columns(word));
    terminal_end_line();
}

char *terminal_brief(const char *text, size_t width) {
    g_autofree char *safe = text_safe(text, false);
    if (text_width(safe, strlen(safe)) <= width) {
        return g_steal_pointer(&safe);
    }
    const char *end = safe;
    for (size_t taken = 0; (taken += text_width(end, (size_t)(text_next(end) - end))) < width;) {
        end = text_next(end);
    }
    return g_strdup_printf("%.*s%s", (int)(end - safe), safe, width > 0 ? "…" : "");
}

void terminal_cell(Style style, const char *text, size_t width) {
    g_autofree char *brief = terminal_brief(text, width);
    terminal_put(style, brief);
    printf("%*s", (int)(width - text_width(brief, strlen(brief))), "");
}

void terminal_bar(double share, size_t width) {
    const size_t filled = (size_t)lround(CLAMP(share, 0, 1) * (double)width);
    begin_style(STYLE_ACCENT);
    for (size_t i = 0; i < width; i++) {
        fputs(i < filled ? "█" : "░", stdout);
    }
    end_style(STYLE_ACCENT);
}

Exit terminal_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = text_safe(text, false);
    g_autofree char *line = g_strconcat("floordrill: ", safe, NULL);
    terminal_message(line);
    return EXIT_NOTHING;
}

void terminal_message(const char *line) {
    terminal_progress(NULL, 0, 0);
    fflush(stdout);
    fprintf(stderr, "%s\n", line);
}

void terminal_faults(const Faults *faults) {
    g_autofree char *text = faults_text(faults);
    g_autofree char *safe = g_strchomp(text_safe(text, true));
    terminal_message(safe);
}

void terminal_progress(const char *task, size_t done, size_t total) {
    enum { PAUSE = 200000 }; /* microseconds before it first shows, and between updates */
    static gint64 last = 0;
    static _Atomic bool showing = false; /* a message from another thread clears it */
    if (task == NULL) {
        fputs(showing ? "\r\033[K" : "", stderr);
        showing = false;
        return;
    }
    const gint64 now = g_get_monotonic_time();
    if (last == 0) {
        last = now;
    }
    if (now - last <= PAUSE) {
        return;
    }
    last = now;
    if (isatty(STDERR_FILENO)) {
        showing = true;
        fprintf(stderr, "\r%s %zu of %zu\033[K", task, done, total);
    }
}
