/* The program on a real pseudo-terminal. */
#ifndef TESTS_SUPPORT_PTY_H
#define TESTS_SUPPORT_PTY_H

#include <glib.h>
#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t child;
    int master;
    int slave; /* kept open, so that the terminal's settings can be read after the child has gone */
    GString *screen;
    size_t seen;
} Pty;

/* Starts `arguments`, a NULL-terminated list, with only `environment` set. */
Pty *pty_start(const char *const *arguments, const char *const *environment,
               unsigned short columns);
/* Waits until `text` appears after whatever was waited for last. False if it never does. */
bool pty_expect(Pty *pty, const char *text);
/* Waits until the line editor is reading, then types. */
void pty_type(const Pty *pty, const char *keys);
/* Waits for the child to end, and gives its wait status. */
int pty_wait(Pty *pty);
bool pty_is_sane(const Pty *pty);
/* Kills the child if it is still there. */
void pty_free(Pty *pty);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pty, pty_free)

#endif
