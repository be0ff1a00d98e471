/* The English of a write-up that is about the paper, and not about its answers. */
#ifndef GRADER_OUTLINE_PHRASING_H
#define GRADER_OUTLINE_PHRASING_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    PHRASING_TITLE,         /* "CS 4787, Homework 2", "Name: ...", "Page 1 of 2" */
    PHRASING_REMARK,        /* "Collaborators: none", "This took me 3 hours" */
    PHRASING_LIKELY_REMARK, /* "Time needed: 1.5 h", which might be a result */
    PHRASING_SUMMARY,       /* "Final answers:", before a list of them */
    PHRASING_CORRECTION,    /* "Correction to 1b: ..." */
    PHRASING_AMENDMENT,     /* "P.S. My answer to 2a should be..." */
    PHRASING_NEW_VALUE,     /* "2a should be 160 KiB" */
    PHRASING_POINTER,       /* "For the second one..." */
    PHRASING_WORKING_HEAD,  /* "Solution", as a heading inside an answer */
    PHRASING_LEAD_IN,       /* "Solution:", with nothing after it */
    PHRASING_ANSWER_HEAD,   /* of a table's column, as are the next two */
    PHRASING_UNIT_HEAD,
    PHRASING_POINTS_HEAD,
    PHRASING_PROBLEM_HEAD, /* "Problem 2", "2" */
    PHRASING_PART_HEAD,    /* "(b)" */
    PHRASING_SHORT_LABEL,  /* "1(a)", "Q2" */
    PHRASING_OPEN_END,     /* "... which comes to", before a figure on the next line */
    PHRASING_MID_SENTENCE, /* "bytes, or 26 GB" or "GB.", after a full line */
    PHRASING_COMPOUND,     /* "... memory-", whose hyphen is not only for the end of the line */
    PHRASING_COUNT
} Phrasing;

/* Whether a line is of that kind. Only the main thread may call this. */
bool phrasing_is(Phrasing kind, const char *line);

/* What stands before a label: "Problem", "part", "Answer to". */
typedef enum { NOUN_OF_PROBLEM = 1, NOUN_OF_PART, NOUN_OF_ANSWER } LabelNoun;

/* The length of such a noun at `text`, which is then set; 0 if there is none. */
size_t phrasing_noun(const char *text, LabelNoun *noun);
/* Whether the words in [start, end) end so that a label after them only refers to its question, as
 * in "the limit in (c)". */
bool phrasing_refers(const char *start, const char *end);
/* The length of "(5 points)" at `text`; 0 if that is not there. */
size_t phrasing_points(const char *text);

#endif
