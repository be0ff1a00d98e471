/* One sitting of a student at the prompt, with every attempt stored. */
#ifndef DRILLS_STUDY_SESSION_H
#define DRILLS_STUDY_SESSION_H

#include "answers/mark/mark.h"
#include "drills/plan/calculator.h"
#include "drills/study/history.h"
#include "drills/study/next_question.h"
#include "drills/study/reply.h"
#include "drills/study/save_file.h"
#include "drills/study/words.h"
#include "drills/terminal/prompt.h"

/* A question and the attempt at it that counts. */
typedef struct {
    Key *key;
    Mark mark;
} Outcome;

typedef struct {
    Shelf *shelf;
    Prompt *prompt;
    Progress *progress;
    NextQuestion *picker;
    Calculator calculator;
    GPtrArray *outcomes;
    Key *previous;             /* the question that was settled last, or NULL */
    History *history;          /* see session_history */
    const Question *revisited; /* one that is to be asked with its lesson, as a step back */
    bool has_folded;           /* steps were left out of the solution to `previous` */
    bool is_leaving;           /* the student quit at a pause */
    Carry *within_problem;     /* for practice and exams: see session_carry_into */
    /* Set by the caller, and not owned: */
    Carry *carry;   /* in a drill; NULL where each question stands alone */
    SaveFile *save; /* or NULL */
} Session;

/* One try at a question. */
typedef struct {
    int try; /* see Record */
    bool hinted;
    bool is_aside;  /* asked by `back`, so it is no part of the score or of the drill */
    gint64 started; /* in monotonic time */
} Try;

/* Takes the shelf over. Without a `seed`, variants are drawn at random. */
Session *session_new(Shelf *shelf, const char *seed);
void session_free(Session *session);

/* The student's history, which is read when it is first needed, and then kept up to date. */
History *session_history(Session *session);
/* How the student stands with the skill of a question; NULL if it has never been tried. */
const Skill *session_skill(Session *session, const Key *key);
/* Makes a question the one that was settled last. */
void session_settle(Session *session, Key *key);
/* Whether the last answer that counted was to an earlier part of the key's problem. */
bool session_is_within_problem(const Session *session, const Key *key);
/* The slips that a question about to be asked may follow from: those of the drill so far, or
 * outside a drill those of its own problem. */
const Carry *session_carry_into(Session *session, const Key *key);
/* Stores a try, and counts it if it is the first. */
void session_store(Session *session, const Reply *reply, Try try);
/* Counts an answer without storing it: one from an earlier sitting, or none to a question that was
 * never reached. */
void session_count(Session *session, Key *key, const char *answer);
/* Stores that a repeat was passed over. It counts neither way. */
void session_pass_over(Session *session, Key *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

#endif
