/* The reasons that an answer gives for its option, in words or in figures. */
#ifndef ANSWERS_READ_REASONS_H
#define ANSWERS_READ_REASONS_H

#include "answers/read/context.h"
#include "answers/read/cues.h"

/* Sets of choices, from the surest evidence down. */
typedef struct {
    uint32_t named;       /* by a word that only this reason has: "bandwidth" */
    uint32_t computed;    /* by a figure from its working: "80 > 21" */
    uint32_t compared;    /* by comparing with a given that only it uses: "140 GB > 80 GB" */
    uint32_t exceeded;    /* those of them that it says are too large */
    uint32_t hinted;      /* by a word that several share: "ceiling" */
    uint32_t also_hinted; /* by such a word that none of the named reasons has */
    uint32_t touched;     /* by such a given or its unit, merely mentioned */
    uint32_t misstated;   /* by a word for it with a false figure: "the ceiling is 45", for 22 */
    bool says_more;       /* it has more words than the option */
} Reasons;

/* `option` is the set of that option's choices. `context` may be NULL if there is no number. */
Reasons reasons_find(const Passage *passage, const Context *context, uint32_t option,
                     const CueMatch *matches, size_t count);

#endif
