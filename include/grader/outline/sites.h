/* The places in a write-up where an answer could start, with what surrounds each. */
#ifndef GRADER_OUTLINE_SITES_H
#define GRADER_OUTLINE_SITES_H

#include "grader/outline/blocks.h"
#include "grader/outline/labels.h"
#include "grader/outline/restating.h"

enum { SITES_MOST = 50000 };

/* A label, a heading, or a line that starts like a question. */
typedef struct {
    const Block *block;
    const char *start; /* in its text */
    Label label;
    bool is_inside;       /* a line, and not at its start */
    bool follows_words;   /* that run straight into it */
    bool is_referred;     /* to, as in "the limit in (c)" */
    bool follows_summary; /* such as "Final answers:" or "Correction to" */
    /* The index of the last site before this one that is followed by a figure, and of the last that
     * is followed by anything but a question; or -1. */
    int last_figure;
    int last_said;
    /* From lists.h: */
    uint8_t depth;      /* how many items and parts this numbered item is inside */
    bool is_in_problem; /* its number does not fit between the problems that are named around it */
    bool starts_list;   /* it is a 1, and the next label is a 2 like it */
    bool is_ambiguous;  /* nothing shows for sure which list it and the next items are in */
} Site;

/* The "1" of a line that starts like an item of a list, as "1. Weights" does; else NULL. */
static inline const LabelWord *sites_item(const Site *site) {
    const LabelWord *word = site->label.words;
    return site->label.count > 0 && !site->is_inside && word->ending == ENDING_MARK ? word : NULL;
}

/* Whether some word of a label ends as only a label does. */
bool sites_is_marked(const Label *label);

/* The Sites in order; NULL if there are more than SITES_MOST. */
GArray *sites_find(const Blocks *blocks, const Paths *paths, const Restating *restating);
/* The words with which the text at a site begins. Gives the last block that they may be from. */
const Block *sites_opening(const Blocks *blocks, const GArray *sites, guint index,
                           const Restating *restating, WordPairs *pairs);

#endif
