/* What a line typed at the prompt is: an answer, a command, or talk. */
#ifndef DRILLS_STUDY_REQUEST_H
#define DRILLS_STUDY_REQUEST_H

#include "answers/key/key.h"

typedef enum {
    /* The commands, in the order in which `help` lists them: */
    REQUEST_STEPS,
    REQUEST_HINT,
    REQUEST_EXPLAIN, /* also "what is bf16?" */
    REQUEST_RULE,
    REQUEST_CALC,
    REQUEST_BACK,
    REQUEST_NEXT,
    REQUEST_UNFOLD,
    REQUEST_SOLUTION,
    REQUEST_SKIP,
    REQUEST_HELP,
    REQUEST_QUIT,
    /* The rest: */
    REQUEST_WHY,      /* that word alone */
    REQUEST_TALK,     /* "idk", "do I multiply by 2?" */
    REQUEST_UNSURE,   /* talk, or perhaps an answer */
    REQUEST_MISTYPED, /* the argument is the command that was probably meant */
    REQUEST_ANSWER,
} RequestKind;

typedef struct {
    RequestKind kind;
    char *argument; /* never NULL; of an answer, the whole line */
} Request;

/* Reads a trimmed line that is not empty. `verdict` is the option whose reason is being asked for,
 * or NULL. What the line is taken for never depends on whether it would be right. */
Request request_read(Key *key, const char *verdict, const char *line);
void request_clear(Request *request);

/* Lists the commands in a set of 1 << RequestKind. */
void request_list(unsigned kinds);
/* The words that Tab offers for this question, to be freed with g_strfreev. */
char **request_completions(const Key *key);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

#endif
