/* How much speaks for taking a site as the start of one question, given the labels before it. */
#ifndef GRADER_OUTLINE_EVIDENCE_H
#define GRADER_OUTLINE_EVIDENCE_H

#include "grader/outline/sites.h"

enum { EVIDENCE_LEVELS = 4 /* that have a style of their own */ };

/* How the labels at one level are written. The style is 0 until there has been one. */
typedef struct {
    uint32_t style;
    uint32_t indent;
} Habit;

/* What a reading of the paper so far has to remember. Two that are equal byte for byte, and have
 * claimed the same paths, weigh all later sites alike. */
typedef struct {
    const Path *current; /* of the last label */
    const Block *asked;  /* where its question was restated, to the end; or NULL */
    size_t furthest;     /* the index of the question after all those so far */
    Habit habits[EVIDENCE_LEVELS];
    uint32_t step_style; /* of the last number that was left to the working, as a step of it */
    uint8_t step;
    bool joins_words;  /* some label has named its problem and part at once */
    bool is_guessed;   /* the last label */
    bool is_repeating; /* it was one that had come before */
} Trail;

/* One way to take a site. */
typedef struct {
    const Path *path;
    const LabelWord *first; /* the words that name it; both NULL if it has no label */
    const LabelWord *last;
    bool is_counted; /* some word counts its path in another way: "2" for "b" */
    bool is_implied; /* its problem has no label, and is taken to be the next */
    bool is_unknown; /* the last word names a child that the path does not have */
    /* Filled in by the caller of evidence_weigh: */
    bool is_repeat;
    bool is_awaited; /* the last label has no figure after it yet */
    enum { RESTATES_NOTHING, RESTATES_OTHER, RESTATES_ITS_WORDS, RESTATES_IT } restates;
} Taking;

typedef struct {
    int weight; /* leaving the site to the text around it has 0 */
    bool is_guess;
} Evidence;

/* The index of the question after the last label. */
size_t evidence_next(const Trail *trail);
/* False if the site cannot be taken so. */
bool evidence_weigh(const Trail *trail, const Site *site, const Taking *taking, Evidence *evidence);
/* Moves a trail past a site, taken in that way or, if `taking` is NULL, left alone. */
void evidence_follow(Trail *trail, const Site *site, const Taking *taking, Evidence evidence);

#endif
