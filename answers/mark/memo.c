#include "answers/mark/memo.h"

#include <string.h>

enum { SLOTS = 1 << 13, LONGEST_ANSWER = 62 };

/* As much of a Mark as one without an error, a second reading or a carried slip has. */
typedef struct {
    char answer[LONGEST_ANSWER + 1];
    bool needs_clean_slate; /* it holds only where no earlier slip bears on the question */
    bool was_read;
    Status status;
    Note note;
    double share;
    uint32_t options;
    uint32_t reasons;
    Diagnosis diagnosis;
    const Distractor *remark;
    Value value;
} Kept;

struct Memo {
    /* Of the key's serial number, the options and the answer. Most searches end here. */
    struct {
        uint64_t key;
        uint64_t hash;
    } tags[SLOTS];
    Kept kept[SLOTS];
};

Memo *memo_new(void) {
    return g_new0(Memo, 1);
}

void memo_free(Memo *memo) {
    g_free(memo);
}

/* 0 for an answer that is too long. */
static uint64_t hash_of(const Key *key, const char *answer) {
    const size_t length = strnlen(answer, LONGEST_ANSWER + 1);
    uint64_t hash = key->serial * UINT64_C(0x9E3779B97F4A7C15);
    for (size_t i = 0; i < length; i++) {
        hash = (hash ^ (guchar)answer[i]) * UINT64_C(0x100000001B3);
    }
    return length <= LONGEST_ANSWER ? hash ^ hash >> 32 : 0;
}

MemoQuery memo_query(const Key *key, const char *answer, unsigned options, const Carry *carry) {
    return (MemoQuery){key, answer, carry, key->serial << 8 | options,
                       key->memo != NULL ? hash_of(key, answer) : 0};
}

bool memo_find(const MemoQuery *query, Mark *mark) {
    const Memo *memo = query->key->memo;
    const size_t slot = query->hash % SLOTS;
    if (query->hash == 0 || memo->tags[slot].hash != query->hash ||
        memo->tags[slot].key != query->tag) {
        return false;
    }
    const Kept *kept = &memo->kept[slot];
    if (strcmp(kept->answer, query->answer) != 0 ||
        (kept->needs_clean_slate && carry_bears_on(query->carry, query->key))) {
        return false;
    }
    mark_settle(mark, kept->status, kept->share, kept->note);
    mark->was_read = kept->was_read;
    mark->options = kept->options;
    mark->reasons = kept->reasons;
    mark->diagnosis = kept->diagnosis;
    mark->remark = kept->remark;
    mark->value = kept->value;
    return true;
}

void memo_keep(const MemoQuery *query, const Mark *mark) {
    const Key *key = query->key;
    const bool is_simple = key->formula == NULL && mark->note != NOTE_UNREADABLE &&
                           mark->note != NOTE_TWO_READINGS && mark->departure[0] == '\0';
    if (query->hash == 0 || !is_simple) {
        return;
    }
    /* An answer is kept the second time that it comes, so one that is unique costs little. */
    Memo *memo = key->memo;
    const size_t slot = query->hash % SLOTS;
    if (memo->tags[slot].hash != query->hash) {
        memo->tags[slot].hash = query->hash;
        memo->tags[slot].key = 0;
        return;
    }
    const bool needs_clean_slate = key->is_number && mark->status != STATUS_CORRECT;
    if (needs_clean_slate && carry_bears_on(query->carry, key)) {
        return;
    }
    memo->tags[slot].key = query->tag;
    Kept *kept = &memo->kept[slot];
    *kept = (Kept){.needs_clean_slate = needs_clean_slate,
                   .was_read = mark->was_read,
                   .status = mark->status,
                   .note = mark->note,
                   .share = mark->share,
                   .options = mark->options,
                   .reasons = mark->reasons,
                   .diagnosis = mark->diagnosis,
                   .remark = mark->remark,
                   .value = mark->value};
    g_strlcpy(kept->answer, query->answer, sizeof kept->answer);
}
