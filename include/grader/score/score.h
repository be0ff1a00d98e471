/* Marking one student's answers. */
#ifndef GRADER_SCORE_SCORE_H
#define GRADER_SCORE_SCORE_H

#include "answers/mark/mark.h"
#include "grader/class/doubts.h"
#include "grader/score/overrides.h"

typedef struct {
    Key *key;
    const Answer *answer;
    const char *text; /* as typed; empty if there was none */
    Mark mark;
    const Override *override; /* of its score; or NULL */
    const Override *meant;    /* the one that says what was marked in place of the text; or NULL */
    const QuestionDoubt *doubt; /* that makes it unclear whatever its mark; or NULL */
    bool is_disputed;           /* see Ruling; that makes it unclear too */
    bool is_misplaced;          /* see Placing */
    Status status;              /* after any override */
    double score;
} Entry;

typedef struct {
    const Student *student;
    Entry *entries; /* one for each question graded */
    size_t count;
    double score;
    double points;
    unsigned unclear;
    unsigned overridden;
} Paper;

typedef struct {
    KeySet *key_set;
    const GPtrArray *questions;   /* those to grade, in the drill's order */
    const Overrides *overrides;   /* or NULL, as may be the next two */
    const QuestionDoubt *doubted; /* by question */
    const char *seed;
    unsigned options;      /* MarkOptions */
    bool scores_only;      /* nothing will be put into words: see MARK_SCORE_ONLY */
    bool explains_choices; /* even so */
} ScoringOptions;

static inline KeyPicker score_picker(const ScoringOptions *rules) {
    return (KeyPicker){rules->key_set, rules->seed, rules->options, .chosen = NULL};
}

typedef struct Scorer Scorer;

Scorer *scorer_new(ScoringOptions rules);
void scorer_free(Scorer *scorer);
/* The student's paper, valid until the next one is marked. */
Paper *scorer_mark(Scorer *scorer, const Student *student);

typedef enum {
    STANDING_FINAL,
    STANDING_PROVISIONAL, /* an answer is unclear: reports show the score so far, uploads no row */
    STANDING_HELD,        /* the paper is in doubt: it has no score anywhere, and no feedback */
} Standing;

/* Whether a paper's score may be used. Every report, upload and statistic goes by this alone. */
Standing paper_standing(const Paper *paper);
/* Whether it was handed in and is not held, and so counts in the class's figures. */
static inline bool paper_counts(const Paper *paper) {
    return class_handed_in(paper->student) && paper_standing(paper) != STANDING_HELD;
}
/* Whether nothing was handed in, and the instructor has entered nothing either. */
bool paper_is_absent(const Paper *paper);
/* "final", "provisional" or "held". */
const char *standing_name(Standing standing);

/* Whether it takes more than the text of an unclear answer to settle it: a picture, another file or
 * the rest of the paper. Such an answer is like nobody else's. */
bool entry_is_personal(const Entry *entry);
/* What to tell the student about an entry, the instructor's word included. The caller frees it. */
char *entry_feedback(const Entry *entry);

/* No drill's points add up to more. */
static const double score_highest = 1e10;

/* A score from 0 to that, as text to at most four decimals. */
typedef struct {
    char text[32];
} ScoreText;

ScoreText score_text(double score);
/* The same without a zero at its end, where a ScoreText has room. Gives its length. */
size_t score_write(char *text, double score);
/* 100 x score / points, to one decimal; 0 if there are no points. */
double score_percent(double score, double points);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scorer, scorer_free)

#endif
