/* An answer as it was handed in, kept as text until it is marked. */
#ifndef GRADER_CLASS_ANSWER_H
#define GRADER_CLASS_ANSWER_H

#include "grader/input/timestamp.h"
#include "grader/outline/outline.h"
#include "grader/service/columns.h"

#include <stdbool.h>

/* Why an answer is unclear whatever it says. */
typedef enum {
    TROUBLE_NONE,
    TROUBLE_QUOTE,
    TROUBLE_SPLIT,   /* the text is its pieces, joined again */
    TROUBLE_SHIFTED, /* the text may be another question's */
    TROUBLE_ENCODING,
    TROUBLE_CONFLICT, /* the text is the rival answers, with " | " between them */
    TROUBLE_CHANGED,
    TROUBLE_MISQUOTED,
    TROUBLE_DATE,
    TROUBLE_UNCOMPUTED,
    TROUBLE_ERROR,
    TROUBLE_FORMAT,
    TROUBLE_MERGED,
    TROUBLE_UNIT,
    TROUBLE_LEFT_OUT, /* the text is what was left out, if that is known */
    TROUBLE_EXPORT,
    TROUBLE_STRAY, /* the text is what no label claims */
    TROUBLE_TWO_ANSWERS,
} Trouble;

/* A file that answers came from. */
typedef struct {
    const char *path;
    unsigned date_orders; /* a bit for each DateOrder that fits all its timestamps */
    const char *upload;   /* a service's number for it, which is higher for a later one; or NULL */
} Source;

/* What can put a student's answers to one question in order. Many answers share one. */
typedef struct {
    const Source *source;
    Timestamp time;
    int32_t number; /* -1 if it has none */
    Completion completion;
    bool garbled; /* its number or its student's id cannot be read, so it has no order */
} Attempt;

/* What a sheet says of the question that was put. */
typedef struct {
    const char *variant; /* NULL if the file had no such column */
    const char *drill;   /* NULL unless it has another name than the one being graded */
    const char *text;    /* or NULL */
    unsigned version;    /* of a quiz's question; 0 if it was drawn for the student */
    bool is_from_quiz;   /* so the service may have cut the text short, or added to it */
} Printed;

/* How an answer was found in a write-up or a typed list. */
typedef struct {
    const char *place; /* ", page 2, under '(b)'"; NULL in a text file, where its line says */
    uint32_t position; /* among the answers in its file */
    Caveat caveat;
    bool may_restate; /* its question */
    bool is_last;     /* in its file */
    bool is_repeated; /* its label comes twice, and nothing says that one corrects the other */
} Found;

typedef struct {
    const char *text;       /* NULL if there was no row or cell for it */
    const Printed *printed; /* or NULL */
    const Attempt *attempt;
    Found *found; /* NULL if it is from a table */
    uint32_t line;
    uint8_t trouble;      /* a Trouble */
    bool contested : 1;   /* the student also gave another text, and nothing says which is later */
    bool in_wide_row : 1; /* beside the answers to other questions... */
    bool whole : 1;       /* ...of which some are given, so that a blank here is meant */
    bool lacks_text : 1;  /* a response to a quiz, without the question that was put */
} Answer;

static inline Origin answer_origin(const Answer *answer) {
    return (Origin){answer->attempt->source->path, answer->line};
}
/* The trouble in words that follow "Could not read this: "; NULL if there is none. */
const char *answer_trouble(const Answer *answer);
/* The same for what keeps an answer that is not right from being marked wrong. */
const char *answer_caveat(const Answer *answer);
/* Only one from a write-up or a list can have a caveat. It keeps the stronger of two. */
void answer_add_caveat(const Answer *answer, Caveat caveat);
/* "hw.pdf, page 2, under '(b)'", safe to show; NULL for one from a table. The caller frees it. */
char *answer_place(const Answer *answer);
/* Whether nothing was answered, for certain. */
bool answer_is_blank(const Answer *answer);
/* The name of another drill that it was given to, or NULL. */
const char *answer_other_drill(const Answer *answer);

#endif
