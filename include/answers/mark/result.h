/* What marking an answer finds. */
#ifndef ANSWERS_MARK_RESULT_H
#define ANSWERS_MARK_RESULT_H

#include "answers/mark/carry.h"
#include "answers/mark/diagnosis.h"

typedef enum {
    MARK_DECIMAL_COMMA = 1 << 0, /* 1.234,5 is 1234.5 */
    MARK_SCORE_ONLY = 1 << 1,    /* a diagnosis is made only if it could earn credit */
} MarkOption;

/* How the numbers in an answer are read. */
static inline Syntax mark_syntax(const Key *key, unsigned options) {
    return (Syntax){.notations = (options & MARK_DECIMAL_COMMA) != 0 ? NOTATION_DECIMAL_COMMA : 0,
                    .units = key->drill->formulary->units,
                    .symbols = key->question->symbols,
                    .rate_question =
                        key->unit.size.dimension.seconds < 0 ? key->question->written_text : NULL};
}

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
    NOTE_UNREADABLE, /* the error says why */
    NOTE_BY_HAND,
    NOTE_TWO_READINGS, /* `other` would be right */
    NOTE_RIVAL,        /* something else in it would be right, if that were its conclusion */
    NOTE_NOT_CONVERTED,
    NOTE_NO_OPTION,
    NOTE_MANY_OPTIONS,
    NOTE_NOT_A_LIST,
    NOTE_NO_REASON,
    NOTE_UNKNOWN_REASON,
    NOTE_WRONG_REASON,
    NOTE_MIXED_REASONS,
    NOTE_FALSE_REASON,
} Note;

enum { MARK_MOST_MAYBE = 3 };

typedef struct {
    Status status;
    Note note;
    double share; /* of the question's points */
    bool was_read;
    bool is_illegible; /* it is unclear, and would be whatever the key */
    uint32_t options;  /* for a choice: the set of choices with the option given */
    uint32_t reasons;  /* and those whose reason was given */
    Diagnosis diagnosis;
    const Distractor *remark; /* a mistake that a right answer is exactly the result of, or NULL */
    Departure departure;      /* goes with the first finding, if it has a mistake */
    Value value;              /* for a number or n/a */
    Value other;
    /* Where the answer has the conclusion that was marked, and the departure's `written`. Each is
     * empty if that cannot be told, or if the answer is only a number. */
    Span counted;
    Span slip;
    /* If it is unclear which number it gives: each one over the key, the last first. */
    double maybe[MARK_MOST_MAYBE];
    unsigned maybe_count;
    Carried carried;
    ExpressionError error;
} Mark;

static inline void mark_settle(Mark *mark, Status status, double share, Note note) {
    mark->status = status;
    mark->share = share;
    mark->note = note;
}

static inline void mark_right_or_wrong(Mark *mark, bool is_right) {
    mark_settle(mark, is_right ? STATUS_CORRECT : STATUS_WRONG, is_right ? 1 : 0, NOTE_NONE);
}

/* For an answer in which nothing was found to compare with the key. */
static inline void mark_illegible(Mark *mark, Note note) {
    mark->is_illegible = true;
    mark_settle(mark, STATUS_UNCLEAR, 0, note);
}

static inline void mark_forget_diagnosis(Mark *mark) {
    mark->diagnosis = (Diagnosis){.count = 0};
    departure_clear(&mark->departure);
}

/* Forgets all that was found. */
static inline void mark_clear(Mark *mark) {
    mark->was_read = mark->is_illegible = false;
    mark->options = mark->reasons = mark->maybe_count = 0;
    mark->remark = NULL;
    mark->counted = mark->slip = (Span){0, 0};
    mark_forget_diagnosis(mark);
}

/* Makes a mark unclear. It keeps the share that is certain. */
static inline void mark_doubt(Mark *mark, Note note) {
    mark_forget_diagnosis(mark);
    mark_settle(mark, STATUS_UNCLEAR, mark->share, note);
}

/* Makes a mark unclear and worth nothing, for a reason that its error gives. */
static inline void mark_take_back(Mark *mark) {
    mark->was_read = false;
    mark->share = 0;
    mark->remark = NULL;
    mark_doubt(mark, NOTE_UNREADABLE);
}

#endif
