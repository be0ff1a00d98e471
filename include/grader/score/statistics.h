/* What a class's papers add up to. Those that are held or missing are not counted. */
#ifndef GRADER_SCORE_STATISTICS_H
#define GRADER_SCORE_STATISTICS_H

#include "grader/score/register.h"

/* Answers that lost points, and how many points. */
typedef struct {
    unsigned answers;
    double points;
} Loss;

typedef struct {
    const Question *question;
    unsigned statuses[STATUS_COUNT];
    const QuestionDoubt *doubt; /* that makes some answers unclear; or NULL */
    /* An unclear answer has lost nothing yet, unless nobody has earned anything here. */
    Loss missed;
    /* Sums over students of x, the share earned here, and y, the score on all the rest. */
    double x, xx, y, yy, xy;
} QuestionTally;

typedef struct {
    const Mistake *mistake;
    unsigned answers;
    unsigned students;
    const Student *last;
    double lost;
    GHashTable *losses; /* Losses, by QuestionTally */
} MistakeTally;

/* An unclear answer, as one student gave it. */
typedef struct {
    const Student *student;
    const char *text;
    const char *read_as;
    const char *key;
    const char *feedback;
    double certain; /* the points it has earned in any case */
} UnclearAnswer;

/* Answers to one question with the same reading; if they are unclear, also with the same key. */
typedef struct {
    const Question *question;
    char *text; /* of the first */
    unsigned count;
    bool is_number;          /* so `text` is as it was read */
    bool is_personal;        /* see entry_is_personal */
    GArray *unclear_answers; /* for unclear answers; else NULL, as is the next */
    GStringChunk *strings;   /* of those */
} Group;

typedef struct {
    const Student *student;
    double score;
    unsigned unclear;
} Total;

typedef struct {
    bool grouping;
    bool keeps_rows; /* may be set before the first paper is added */
    Register *book;  /* empty unless it keeps rows */
    double points;
    unsigned provisional;
    GArray *totals;
    GArray *questions;
    GPtrArray *mistakes;    /* once finished, the commonest first */
    GPtrArray *unclear;     /* Groups; once finished, the largest first */
    GPtrArray *unexplained; /* Groups of wrong answers; once finished, the shared ones, likewise */
    double mean, median, lowest, highest;
    GHashTable *groups; /* of both lists, which own them */
} Statistics;

/* Answers are put into Groups only if `grouping`. */
Statistics *statistics_new(const GPtrArray *questions, bool grouping);
void statistics_free(Statistics *statistics);
void statistics_add(Statistics *statistics, const Paper *paper);
/* Sorts and sums. */
void statistics_finish(Statistics *statistics);

/* The mean share of the points that the class earned on a question. */
double statistics_facility(const Statistics *statistics, const QuestionTally *tally);
/* How well a question's score goes with the score on the rest, from -1 to 1. NAN if all scored
 * alike, or the class is too small to tell. */
double statistics_discrimination(const Statistics *statistics, const QuestionTally *tally);
/* The reasons of the open doubts about questions, each once. The caller unrefs the array. */
GPtrArray *statistics_doubts(const Statistics *statistics);
/* The question on which a mistake was made most often. */
const QuestionTally *statistics_commonest(const MistakeTally *tally);
/* "B1, B2 and 3 more": where a mistake was made, the commonest first. The caller frees it. */
char *statistics_where(const MistakeTally *tally);
/* "s1, s2 and 3 more": who gave a group of unclear answers. The caller frees it. */
char *statistics_who(const Group *group, unsigned most_named);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Statistics, statistics_free)

#endif
