/* Reading lines from the student: with editing, history and completion on a terminal, and plainly
 * from a pipe. */
#ifndef DRILLS_TERMINAL_PROMPT_H
#define DRILLS_TERMINAL_PROMPT_H

#include <glib.h>
#include <stdbool.h>

typedef struct Prompt Prompt;

Prompt *prompt_new(void);
void prompt_free(Prompt *prompt);
bool prompt_is_terminal(const Prompt *prompt);
/* Whether someone is at the screen, and has not typed or pasted ahead. */
bool prompt_is_watched(const Prompt *prompt);

/* The next line, trimmed and valid UTF-8, which the caller frees. Tab offers the strings in
 * `words`, which is NULL or ends with NULL. NULL at the end of input, on Ctrl-C, or when the time
 * is up. */
char *prompt_read(Prompt *prompt, const char *label, char *const *words);

/* Lets no line be read later than so many seconds from now; 0 lifts the limit. */
void prompt_limit_time(Prompt *prompt, double seconds);
/* What is left of those; 0 when the time is up. */
double prompt_time_left(const Prompt *prompt);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prompt, prompt_free)

#endif
