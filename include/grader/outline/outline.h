/* The outline of a write-up or a typed list: which of its text answers which question. Every block
 * has an owner, or is handed on as having none. Nothing in this folder sees a key. */
#ifndef GRADER_OUTLINE_OUTLINE_H
#define GRADER_OUTLINE_OUTLINE_H

#include "answers/drill/drill.h"
#include "grader/input/prose.h"

/* Why some text may be more or less than the student's answer to its question. If it is right all
 * the same, that is no matter. If it is not, only a person may say so. Where several apply, the
 * last is given. */
typedef enum {
    CAVEAT_NONE,
    CAVEAT_REMARK,
    CAVEAT_GOES_ON,
    CAVEAT_REPEATED,
    CAVEAT_NO_OUTPUT,
    CAVEAT_PICTURE,
    CAVEAT_FLOATING,
    CAVEAT_MISNUMBERED,
    CAVEAT_MISQUOTED,
    CAVEAT_GUESSED,
} Caveat;

typedef struct {
    const Question *question; /* NULL if it has no owner */
    /* For one without an owner, the last question before it. Straight after the label of a problem,
     * it is the first of its parts instead, and `parts` is their number; else that is 0. */
    const Question *beside;
    uint32_t parts;
    uint32_t due; /* the index of the question that would come next where it stands */
    /* An answer under a label that comes twice is also given as text without an owner, `beside` the
     * question that is due. This is then the question of the label. */
    const Question *repeated;
    bool is_unknown;  /* it has a label, but the drill has no such question */
    bool is_declined; /* it starts like its question's label, but reads better as other text */
    bool is_in_table;
    bool may_be_cited; /* its label may only be the answer before it, citing that question */
    bool may_restate;  /* its question */
    const char *text;
    const char *rival;   /* another answer to its question, with as good a claim; or NULL */
    const char *label;   /* as it is written, with that of its problem; may be empty */
    const char *heading; /* of the table's column that its last figure stands in; or NULL */
    uint32_t line;
    uint32_t page;
    uint32_t replaces; /* the line of an earlier answer that it corrects; or 0 */
    Caveat caveat;
} Excerpt;

typedef struct {
    GArray *excerpts;     /* in order; a question has at most one */
    const char *student;  /* what follows "Student:" above the first label; or NULL */
    const char *students; /* the same for "Students:" */
    GStringChunk *strings;
} Outline;

/* What is known of a drill's ids and wording, for reading any number of papers. */
typedef struct Outliner Outliner;

Outliner *outliner_new(const Drill *drill);
void outliner_free(Outliner *outliner);

/* Reads text in the notation of prose.h. NULL, with an error, if it is past a limit. */
Outline *outline_read(const Outliner *outliner, const GString *text, ProseLines lines,
                      GError **error);
void outline_free(Outline *outline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outliner, outliner_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outline, outline_free)

#endif
