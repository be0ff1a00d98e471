/* What the stages of a review share: reading a line, saving a decision, and taking it back. */
#ifndef DRILLS_COMMANDS_REVIEW_DESK_H
#define DRILLS_COMMANDS_REVIEW_DESK_H

#include "drills/commands/grading.h"
#include "drills/commands/review_files.h"
#include "drills/terminal/prompt.h"
#include "grader/report/decisions.h"

typedef enum { NEXT_ASK_AGAIN, NEXT_MOVED, NEXT_QUIT, NEXT_FAIL } Next;

/* Where a review is. */
typedef struct {
    guint stage;
    guint item;
    guint step;     /* within the item; its stage gives it a meaning, as to the next */
    bool by_scores; /* rather than by answers */
} Spot;

typedef struct {
    Spot from;
    bool saved;
    size_t settled;        /* papers, questions or answers */
    const char *commented; /* the score and comment that an answer was given by hand; or NULL */
} Move;

typedef struct {
    Grading *grading;
    const char *path; /* of the decisions */
    Decisions *decisions;
    Prompt *prompt;
    Copies *copies;
    Spot at;
    GArray *moves; /* that led there */
} Desk;

/* One kind of thing to settle. */
typedef struct {
    const char *noun;
    const char *usage;
    /* What is open, given the decisions so far. The caller unrefs the array. */
    GPtrArray *(*find)(const Grading *grading);
    size_t (*size)(gconstpointer item); /* in nouns */
    /* Shows what is at the desk's spot among the `items`, and asks until it has moved on. */
    Next (*ask)(Desk *desk, const GPtrArray *items);
} Stage;

extern const Stage review_papers;
extern const Stage review_questions;
extern const Stage review_answers;

/* What to do with a line that was typed about `item`, whose `key` may be NULL. */
typedef Next Obey(Desk *desk, gconstpointer item, Key *key, const char *line);

/* Reads lines, offering the `words` ("skip solution"), until one is not to be asked again. It obeys
 * "quit" and "undo" itself. Without `obey`, any other line quits too. */
Next desk_ask(Desk *desk, const char *label, const char *words, Obey *obey, gconstpointer item,
              Key *key);
/* The student's key, which the caller unrefs. */
Key *desk_key(const Desk *desk, const Student *student, const Question *question);
/* Whether the line is the word, or its first letter. */
bool desk_is_word(const char *line, const char *word);

Spot desk_next_item(const Desk *desk);
/* Moves on without a decision. */
Next desk_move(Desk *desk, Spot to);
/* Saves the DecisionRows, which settle so many nouns, says the `receipt`, and moves on. */
Next desk_save(Desk *desk, const GArray *rows, size_t settled, Spot to, const char *receipt);

void desk_show_question(const Key *key);
void desk_show_solution(const Key *key);

/* A decision about one answer, as it was typed. */
typedef struct {
    char *score; /* NULL if it says what was meant */
    char *comment;
    char *means;
    char *receipt; /* to show once it is saved */
} TypedMark;

/* Reads "0.5 Give the unit". False, having said why, if that is no score for the question. */
bool desk_read_score(const char *line, const Question *question, const char *usage,
                     TypedMark *typed);
/* Reads "35 GB". False, having said why, if that is unclear too. */
bool desk_read_meaning(const Desk *desk, const char *line, Key *key, TypedMark *typed);
/* The row for it, which has no student yet and lasts as long as `typed`. */
DecisionRow desk_row(const TypedMark *typed, const Question *question);
void desk_clear_typed(TypedMark *typed);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TypedMark, desk_clear_typed)

#endif
