/* Which sentences of a text could answer a question, going by the kind of thing that it asks for.
 */
#ifndef GRADER_SCORE_SENTENCES_H
#define GRADER_SCORE_SENTENCES_H

#include "answers/key/key.h"

enum { SENTENCE_MOST_AMOUNTS = 8 };

/* A sentence or a line. */
typedef struct {
    const char *start;
    size_t length;
    Dimension amounts[SENTENCE_MOST_AMOUNTS]; /* the kinds of its last results that have a unit */
    unsigned count;                           /* of all those */
    bool has_bare_result;                     /* "I get 7", or n/a */
    bool is_unread;                           /* a picture, or more than can be read */
    bool concludes;                           /* what came before: "= 7 GB", "so 7 GB" */
} Sentence;

/* The Sentences of a text, which must outlive them. */
GArray *sentences_read(const char *text, const Drill *drill);
bool sentences_could_answer(const Sentence *sentence, const Key *key);

#endif
