#include "support/pty.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

enum { PATIENCE_MS = 30000 }; /* only so that a broken test ends */

Pty *pty_start(const char *const *arguments, const char *const *environment,
               unsigned short columns) {
    Pty *pty = g_new0(Pty, 1);
    pty->screen = g_string_new("");
    pty->master = posix_openpt(O_RDWR | O_NOCTTY);
    if (pty->master < 0 || grantpt(pty->master) != 0 || unlockpt(pty->master) != 0) {
        g_error("there is no pseudo-terminal to be had");
    }
    pty->slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY);
    ioctl(pty->slave, TIOCSWINSZ, &(struct winsize){.ws_row = 24, .ws_col = columns});
    pty->child = fork();
    if (pty->child == 0) {
        setsid();
        ioctl(pty->slave, TIOCSCTTY, 0);
        for (int descriptor = 0; descriptor <= 2; descriptor++) {
            dup2(pty->slave, descriptor);
        }
        close(pty->master);
        execve(arguments[0], (char *const *)arguments, (char *const *)environment);
        _exit(127);
    }
    return pty;
}

static bool take_output(Pty *pty, int patience) {
    char block[4096];
    const ssize_t length = poll(&(struct pollfd){pty->master, POLLIN, 0}, 1, patience) == 1
                               ? read(pty->master, block, sizeof block)
                               : 0;
    g_string_append_len(pty->screen, block, MAX(length, 0));
    return length > 0;
}

bool pty_expect(Pty *pty, const char *text) {
    const char *found = NULL;
    while ((found = strstr(pty->screen->str + pty->seen, text)) == NULL) {
        if (!take_output(pty, PATIENCE_MS)) {
            return false;
        }
    }
    pty->seen = (size_t)(found - pty->screen->str) + strlen(text);
    return true;
}

bool pty_is_sane(const Pty *pty) {
    struct termios settings;
    return tcgetattr(pty->slave, &settings) == 0 &&
           (settings.c_lflag & (ECHO | ICANON)) == (ECHO | ICANON);
}

static bool is_asleep(pid_t process) {
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", process);
    g_autofree char *status = NULL;
    return !g_file_get_contents(path, &status, NULL, NULL) || strstr(status, ") S ") != NULL;
}

void pty_type(const Pty *pty, const char *keys) {
    for (int waited = 0; (pty_is_sane(pty) || !is_asleep(pty->child)) && waited < PATIENCE_MS;
         waited++) {
        g_usleep(1000);
    }
    if (write(pty->master, keys, strlen(keys)) < 0) {
        g_error("cannot type");
    }
}

int pty_wait(Pty *pty) {
    int status = -1;
    for (int waited = 0; waited < PATIENCE_MS; waited++) {
        if (waitpid(pty->child, &status, WNOHANG) == pty->child) {
            pty->child = 0;
            break;
        }
        take_output(pty, 1);
    }
    return status;
}

void pty_free(Pty *pty) {
    if (pty->child > 0) {
        kill(pty->child, SIGKILL);
        waitpid(pty->child, NULL, 0);
    }
    close(pty->master);
    close(pty->slave);
    g_string_free(pty->screen, TRUE);
    g_free(pty);
}
