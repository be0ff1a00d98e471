/* The marks of recent short answers. Much of a class gives the very same one. */
#ifndef ANSWERS_MARK_MEMO_H
#define ANSWERS_MARK_MEMO_H

#include "answers/mark/result.h"

Memo *memo_new(void);
void memo_free(Memo *memo);

/* One answer to look up, and then perhaps to keep. */
typedef struct {
    const Key *key;
    const char *answer;
    const Carry *carry;
    uint64_t tag;  /* of the key and the options */
    uint64_t hash; /* 0 if it cannot be kept */
} MemoQuery;

MemoQuery memo_query(const Key *key, const char *answer, unsigned options, const Carry *carry);
/* Fills in `mark` if this answer to this key was kept under the same options. */
bool memo_find(const MemoQuery *query, Mark *mark);
/* Keeps a mark, unless it is of a kind that is not kept. */
void memo_keep(const MemoQuery *query, const Mark *mark);

#endif
