/* A student's working done again with something put right, to see whether that is all that is wrong
 * with it. It follows their own route, which need not be the key's. */
#ifndef ANSWERS_MARK_REWORK_H
#define ANSWERS_MARK_REWORK_H

#include "answers/key/key.h"
#include "answers/mark/working.h"

enum { REWORK_MOST_ERRORS = 8 };

/* A wrong answer to an earlier question, which the working uses. */
typedef struct {
    const Question *question;
    Value value;
    double to_key; /* the factor that makes it right */
} EarlierError;

typedef struct {
    const Key *key;
    const Working *working;
    const Value *answer;
    uint64_t digits;      /* of the answer: see Figure */
    EarlierError *errors; /* with room for REWORK_MOST_ERRORS */
    unsigned error_count;
} Rework;

/* A change to one figure: x becomes x^power * factor. */
typedef struct {
    guint figure;
    int power;
    double factor;
} Mend;

/* Whether the working leads to a right answer once it has that change, which may be NULL, and the
 * keys in place of all its earlier errors, of one, or of none. Those that were replaced are put in
 * `*replaced`, a bit for each, unless that is NULL. */
bool rework_gives_key(const Rework *rework, const Mend *mend, unsigned *replaced);

#endif
