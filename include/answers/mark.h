/* The check of one answer. */
#ifndef ANSWERS_MARK_H
#define ANSWERS_MARK_H

#include "answers/carry.h"

typedef enum {
    STATUS_BLANK,
    STATUS_CORRECT,
    STATUS_CARRIED,
    STATUS_UNCLEAR,
    STATUS_PARTIAL,
    STATUS_WRONG,
    STATUS_COUNT
} Status;

/* What there is to say beyond the status and the diagnosis. */
typedef enum {
    NOTE_NONE,
    NOTE_UNREADABLE,   /* the flaw says why */
    NOTE_TWO_READINGS, /* `other` would be right */
    NOTE_NOT_CONVERTED,
    NOTE_NO_OPTION,
    NOTE_MANY_OPTIONS,
    NOTE_NO_REASON,
    NOTE_UNKNOWN_REASON,
    NOTE_WRONG_REASON,
    NOTE_MIXED_REASONS,
} Note;

typedef struct {
    Status status;
    Note note;
    double share; /* of the question's points */
    bool was_read;
    Chosen chosen; /* for a choice */
    Diagnosis diagnosis;
    Value value; /* for a number or n/a */
    Value other;
    Carried carried;
    Flaw flaw;
} Mark;

static inline void mark_settle(Mark *mark, Status status, double share, Note note) {
    mark->status = status;
    mark->share = share;
    mark->note = note;
}

/* "correct", "carried"... */
const char *mark_status_name(Status status);

/* Marks `answer`, which must be valid UTF-8. `carry` holds the student's earlier slips, and may be
 * NULL. The mark refers to the key, which must outlive it. */
void mark_answer(const Key *key, const char *answer, bool decimal_comma, const Carry *carry,
                 Mark *mark);

/* Adds a marked answer to the student's slips, if it is one that may be carried. */
void mark_carry_on(const Key *key, const Mark *mark, Carry *carry);

/* Makes `mark` unclear, for a reason that lies outside the answer's text. */
void mark_unclear(Mark *mark, const char *why);

#endif
