/* All that is known of one service that collects answers or takes marks back.
 *
 * Each has a file in this folder and a row in services.c. Any field but the name may be left
 * out. */
#ifndef GRADER_SERVICE_SERVICE_H
#define GRADER_SERVICE_SERVICE_H

#include <glib.h>
#include <stdbool.h>

/* What a column can hold. */
typedef enum {
    /* Who a row is about: */
    COLUMN_STUDENT,    /* as the student or the instructor typed it */
    COLUMN_SERVICE_ID, /* a service's own number for them */
    COLUMN_EMAIL,
    COLUMN_LOGIN,
    COLUMN_NUMBER, /* a university's own */
    COLUMN_NAME,
    COLUMN_SECTION,
    COLUMN_FIRST_NAME,
    COLUMN_LAST_NAME,
    COLUMN_TYPED_NAME, /* stands in for an empty name */
    /* What they answered, and when: */
    COLUMN_QUESTION,
    COLUMN_ANSWER,
    COLUMN_MATCH, /* a second cell that bears on the answer; see `choose` */
    COLUMN_ATTEMPT,
    COLUMN_STATE, /* of an attempt */
    COLUMN_DATE,  /* perhaps with the time */
    COLUMN_TIME,  /* perhaps with the date */
    COLUMN_DRILL,
    COLUMN_VARIANT,
    COLUMN_TEXT, /* of the question */
    COLUMN_KEY,
    COLUMN_SCORE,
    COLUMN_MEANS,       /* what the instructor takes an answer to be */
    COLUMN_GROUP,       /* that hands in together, on a roster */
    COLUMN_CHANGEABLE,  /* whether the service will take a grade */
    COLUMN_DIGEST,      /* of the paper that a decision is about */
    COLUMN_ID,          /* of a student or of a row */
    COLUMN_REPORT_SIGN, /* only floordrill's reports have it */
    COLUMN_ASIDE,       /* names nobody and answers nothing */
    /* Free text, into which an answer can spill: */
    COLUMN_UNIT,
    COLUMN_COMMENT,
    COLUMN_NOTE,
    COLUMN_COUNT
} Column;

typedef struct Service Service;

/* The ids of one person, by Column up to the section. One that is not known is NULL. */
typedef struct {
    const char *id[COLUMN_SECTION + 1];
    const Service *issuer; /* of COLUMN_SERVICE_ID */
} Identity;

/* A heading is written in lower case, with a space for each of "_-:". It may have a `*` at one
 * end. */
typedef struct {
    const char *text;
    Column column;
} Heading;

/* For answers that are headed by a number or a label: "response " for "Response 3", and the same
 * for the column that has the question's text in each row. */
typedef struct {
    const char *answer;
    const char *text;
} Numbering;

/* What the path of a file in a bulk download says. The strings are interned. */
typedef struct {
    const char *id;     /* the service's own for the student; see `group_key` */
    const char *name;   /* the student's, as the service writes it */
    const char *label;  /* what to call the student if nothing else does */
    const char *upload; /* its number for this file; or NULL */
    const char *file;   /* what it calls the file, which may be a zip around this one; or NULL */
    const char *ending; /* in lower case, if feedback reaches the student under it; else NULL */
    bool late;
    bool certain; /* no ordinary file would be called so */
} Download;

/* The table of scores that a service takes back. */
typedef struct {
    const char *summary;
    const char *scores_go_to; /* where in the service, as is the next */
    const char *feedback_goes_to;

    /* Either the roster, which the service exported, with one column filled in: */
    const char *grade_heading;
    const char *maximum_heading;
    const char *locked; /* in COLUMN_CHANGEABLE, where the service would pass a new grade over */

    /* Or some columns of ids, then one of scores: */
    const char *const *headings; /* of the ids; ends with NULL */
    const char *points_row;      /* the first cell of the row that states the points */
    const char *excused;         /* the grade of a student who need not do the work */
    /* Sets a cell for each heading, or leaves it NULL. `id` is the one that reports go by. */
    void (*fill)(const char *id, const Identity *identity, const char **cells);
} Upload;

/* Lists end with NULL, or with a NULL text. */
struct Service {
    const char *name; /* in lower case; also the --format of its upload */

    /* Its tables have one of the `signs` among their headings, and the `needed` one. */
    const char *const *signs;
    const char *needed;
    const Heading *headings;        /* in its tables, where they overrule the common ones */
    const Heading *shared_headings; /* in any table, since people copy them into their own */
    /* The part of a heading that may start with a question's id. */
    const char *(*question_text)(const char *heading);
    const Numbering *numberings;
    bool has_groups; /* each version of a question has a column, blank for those who drew another */
    const char *const *finished;   /* the states of an attempt that was handed in, in lower case */
    const char *const *no_attempt; /* those of someone who made none; any other is a draft's */
    const char *const *drafts;     /* how a roster's state starts for work that was not handed in */
    const char *late_state;        /* the word in a roster's state for late work */
    const char *id_mark;           /* stands before an id, and is no part of it */
    bool renumbers;                /* its number for a student is another in each assignment */
    const char *nobody;            /* what stands in place of an id that was not collected */
    bool (*is_filler)(const Identity *identity); /* a row that is about no student */
    bool has_html; /* a cell may hold an answer as HTML, which then needs no `unescape` */
    /* The answer as it was typed, or NULL if that is the cell. The caller frees it. `*doubtful` is
     * set if that cannot be told for sure. */
    char *(*unescape)(const char *cell, bool *doubtful);
    /* The same from two cells, where that of COLUMN_MATCH is not empty. */
    char *(*choose)(const char *answer, const char *match, bool *doubtful);

    /* False if the path, which is valid UTF-8, is not as in its downloads. */
    bool (*read_path)(const char *path, Download *download);
    /* Set if a download's name and id may be a group's, whose id may also be some student's. Gives
     * the same text for a group's name in a path and on a roster. The caller frees it. */
    char *(*group_key)(const char *name);
    /* What a file is called, without its ending, that the service gives to a student as feedback;
     * NULL if it takes none for them. `name` has no underscore, and `upload` may be NULL. The
     * caller frees it. */
    char *(*feedback_stem)(const char *name, const char *id, const char *upload);

    const Upload *upload;
};

/* Ends with NULL. The first that knows a file has it. */
extern const Service *const services[];
/* Stands for a table that is no service's. It has the headings that people commonly use. */
extern const Service service_plain;

#endif
