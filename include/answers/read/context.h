/* What the reader may know of a question: the kind of answer that it asks for, and its figures. The
 * key is not among them. */
#ifndef ANSWERS_READ_CONTEXT_H
#define ANSWERS_READ_CONTEXT_H

#include "answers/drill/question.h"
#include "answers/passage/parts.h"

/* A figure of the question, or of the working behind some of its choices. */
typedef struct {
    Value value;
    double amount; /* of a given, in base units */
    double shown;  /* its number in the question: 14 for 14 GB */
    bool derived;  /* not given */
    bool is_asked_kind;
    uint32_t choices; /* those whose `when` rests on it */
} KnownFigure;

/* Words by their stems. */
typedef struct {
    GHashTable *stems;
    uint64_t starts; /* a bit for how each starts, which rules most other words out at once */
} WordSet;

typedef struct {
    Unit unit;             /* of the answer */
    bool ignores_units;    /* no unit occurs in the question, so "3 hours" is just a count of 3 */
    bool is_whole;         /* it asks for a whole number */
    bool counts_things;    /* it asks how many of something that is no unit */
    bool converts;         /* the task is to convert into its unit */
    bool may_be_na;        /* under some givens, the answer is n/a */
    uint32_t other_nouns;  /* a bit for each Noun that it does not count: cards, for replicas */
    Roles scope;           /* EACH or TOTAL, if it asks for just one of them */
    GArray *givens;        /* KnownFigures: those of the question */
    GArray *evidence;      /* KnownFigures: those behind its choices */
    WordSet asked_words;   /* "ceiling" and "tok", when that is asked */
    WordSet step_words;    /* of the other steps: "weight", "floor" */
    WordSet asking_words;  /* of the sentence that asks */
    WordSet counted_words; /* the "cards" of "how many cards" */
    WordSet names;         /* "bf16", "L4" */
    const char *text;      /* of the question, with its braces; may be empty */
} Context;

/* `explored` is the question's evaluation from key_explore, which this may add steps to. */
Context *context_new(const Question *question, Evaluation *explored, const Unit *unit,
                     bool ignores_units);
/* Notes the figures behind each choice, from the cases of `decider`. */
void context_add_evidence(Context *context, Evaluation *explored, const Definition *decider,
                          const ChoiceList *choice_list);
void context_free(Context *context);

/* Equal for "weight" and "Weights", and for "tok" and "tokens". */
gpointer context_stem(const char *text, const Word *word);

/* The bit of `starts` for a word. Words with one stem have the same first character, and the same
 * second if they have one; a name's stem is all of it, which may be in any case and script. */
static inline uint64_t context_start(const char *text, const Word *word) {
    const char *start = text + word->span.start;
    const uint64_t first = (guchar)start[0] % 32;
    const uint64_t second = word_length(word) > 1 ? (guchar)start[1] % 32 : 0;
    return UINT64_C(1) << (word->in_name ? word->hash : first * 7 + second) % 64;
}

/* Whether one of its sets has a word of the passage, or another with that stem. */
static inline bool context_has(WordSet set, const Passage *passage, const Word *word) {
    return (set.starts & context_start(passage->text->str, word)) != 0 &&
           g_hash_table_contains(set.stems, context_stem(passage->text->str, word));
}

#endif
