#include "drills/terminal/prompt.h"

#include "answers/base/text.h"
#include "answers/passage/parts.h"
#include "drills/terminal/terminal.h"

#include <histedit.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { HISTORY_LINES = 500, UNPRINTED = '\1' /* brackets what takes no room in a prompt */ };

struct Prompt {
    EditLine *editor; /* NULL unless both ends are a terminal */
    bool is_typed;    /* the input is a terminal */
    History *history;
    char *label;
    char *const *words;
    gint64 deadline; /* in real time, which goes on while a laptop sleeps; 0 if there is none */
};

static Prompt *prompt_of(EditLine *editor) {
    Prompt *prompt = NULL;
    el_get(editor, EL_CLIENTDATA, &prompt);
    return prompt;
}

static char *label_of(EditLine *editor) {
    return prompt_of(editor)->label;
}

static void keep_common_start(char *common, const char *word) {
    size_t same = 0;
    while (common[same] != '\0' && common[same] == word[same]) {
        same++;
    }
    common[same] = '\0';
}

/* Extends the word before the cursor as far as is certain, or else lists what it could become. */
static unsigned char complete(EditLine *editor, G_GNUC_UNUSED wint_t key) {
    char *const *words = prompt_of(editor)->words;
    const LineInfo *line = el_line(editor);
    const char *start = line->cursor;
    while (start > line->buffer &&
           (g_ascii_isalpha(start[-1]) || start[-1] == '/' || start[-1] == '-')) {
        start--;
    }
    const size_t typed = (size_t)(line->cursor - start);
    g_autoptr(GString) matches = g_string_new("");
    g_autofree char *common = NULL;
    for (; words != NULL && *words != NULL; words++) {
        const char *word = *words;
        if (strncmp(word, start, typed) == 0) {
            g_string_append_printf(matches, "%s  ", word);
            common = common != NULL ? common : g_strdup(word);
            keep_common_start(common, word);
        }
    }
    if (common == NULL) {
        return CC_ERROR;
    }
    if (strlen(common) > typed) {
        return el_insertstr(editor, common + typed) == 0 ? CC_REFRESH : CC_ERROR;
    }
    putchar('\n');
    terminal_say(STYLE_DIM, "%s", matches->str);
    return CC_REDISPLAY;
}

/* Only there to interrupt the read, after libedit has put the terminal back. */
static void on_interrupt(G_GNUC_UNUSED int signal_number) {
}

Prompt *prompt_new(void) {
    Prompt *prompt = g_new0(Prompt, 1);
    prompt->is_typed = isatty(STDIN_FILENO) != 0;
    if (!prompt->is_typed || !isatty(STDOUT_FILENO)) {
        return prompt;
    }
    HistEvent event;
    prompt->history = history_init();
    history(prompt->history, &event, H_SETSIZE, HISTORY_LINES);
    history(prompt->history, &event, H_SETUNIQUE, 1);
    EditLine *editor = prompt->editor = el_init("floordrill", stdin, stdout, stderr);
    el_set(editor, EL_CLIENTDATA, prompt);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_PROMPT_ESC, label_of, UNPRINTED);
    el_set(editor, EL_HIST, history, prompt->history);
    /* el_set would leak its copies of these strings. */
    el_wset(editor, EL_ADDFN, L"complete", L"Complete a word", complete);
    el_set(editor, EL_BIND, "^I", "complete", NULL);
    el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", NULL);
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_interrupt}, NULL);
    return prompt;
}

void prompt_free(Prompt *prompt) {
    g_clear_pointer(&prompt->editor, el_end);
    g_clear_pointer(&prompt->history, history_end);
    g_free(prompt->label);
    g_free(prompt);
}

bool prompt_is_terminal(const Prompt *prompt) {
    return prompt->is_typed;
}

bool prompt_is_watched(const Prompt *prompt) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return prompt->editor != NULL && poll(&input, 1, 0) == 0;
}

static char *read_edited(Prompt *prompt, const char *label) {
    const char *on = terminal_code(STYLE_BOLD);
    g_free(prompt->label);
    prompt->label = on[0] == '\0'
                        ? g_strconcat(label, "> ", NULL)
                        : g_strdup_printf("%c%s%c%s>%c%s%c ", UNPRINTED, on, UNPRINTED, label,
                                          UNPRINTED, terminal_code(STYLE_PLAIN), UNPRINTED);
    int length = 0;
    const char *typed = el_gets(prompt->editor, &length);
    char *line = typed != NULL ? g_strstrip(g_strdup(typed)) : NULL;
    if (line != NULL && line[0] != '\0') {
        HistEvent event;
        history(prompt->history, &event, H_ENTER, line);
    }
    return line;
}

/* Keeps only enough of an endless line for it to be refused as too long. */
static char *read_plain(const Prompt *prompt, const char *label) {
    printf("%s> ", label);
    fflush(stdout);
    g_autoptr(GString) line = g_string_new("");
    int c = 0;
    while ((c = getchar()) != EOF && c != '\n') {
        if (line->len < (size_t)2 * PASSAGE_LONGEST) {
            g_string_append_c(line, (char)c);
        }
    }
    if (c == EOF && line->len == 0) {
        return NULL;
    }
    char *valid = g_strstrip(g_utf8_make_valid(line->str, (gssize)line->len));
    if (!prompt_is_terminal(prompt)) { /* nothing else echoes it */
        terminal_put(STYLE_PLAIN, valid);
        putchar('\n');
    }
    return valid;
}

void prompt_limit_time(Prompt *prompt, double seconds) {
    prompt->deadline = seconds > 0 ? g_get_real_time() + (gint64)(seconds * G_USEC_PER_SEC) : 0;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_interrupt}, NULL);
}

double prompt_time_left(const Prompt *prompt) {
    return (double)MAX(prompt->deadline - g_get_real_time(), 0) / G_USEC_PER_SEC;
}

static char *read_line(Prompt *prompt, const char *label) {
    return prompt->editor != NULL ? read_edited(prompt, label) : read_plain(prompt, label);
}

/* The alarm goes on ringing, in case it first comes just before the read begins. */
static char *read_in_time(Prompt *prompt, const char *label) {
    enum { RINGS_EVERY = 100000 }; /* microseconds */
    const gint64 left = prompt->deadline - g_get_real_time();
    if (left <= 0) {
        return NULL;
    }
    const struct itimerval alarm = {
        .it_value = {left / G_USEC_PER_SEC, (suseconds_t)(left % G_USEC_PER_SEC)},
        .it_interval = {0, RINGS_EVERY}};
    setitimer(ITIMER_REAL, &alarm, NULL);
    g_autofree char *line = read_line(prompt, label);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 0}}, NULL);
    return prompt_time_left(prompt) > 0 ? g_steal_pointer(&line) : NULL;
}

char *prompt_read(Prompt *prompt, const char *label, char *const *words) {
    prompt->words = words;
    char *line = prompt->deadline != 0 ? read_in_time(prompt, label) : read_line(prompt, label);
    if (line == NULL) {
        putchar('\n');
    }
    terminal_note_read();
    return line;
}
