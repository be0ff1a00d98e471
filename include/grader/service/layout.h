/* What kind of submission a header announces, and where its answers are. */
#ifndef GRADER_SERVICE_LAYOUT_H
#define GRADER_SERVICE_LAYOUT_H

#include "answers/drill/drill.h"
#include "grader/service/columns.h"

/* A column of answers. In a wide file, each is for one question. */
typedef struct {
    const Question *question; /* or a problem; NULL if only the text in each row can tell */
    int answer;
    bool spans;   /* its heading is merged over the next column too */
    int text;     /* the column with the question's text in each row, or -1 */
    int unit;     /* the column with its unit, or -1 */
    bool is_twin; /* an earlier column has another version of the question */
} Slot;

typedef struct {
    Columns columns;
    GArray *slots;    /* of a wide file; NULL for a long one, in which each row holds one answer */
    Slot only_slot;   /* of a long file */
    int last_answer;  /* the rightmost column of answers */
    bool asks_on;     /* the column after that may hold another question: its heading has a digit */
    size_t responses; /* how many columns are like "Response 3" */
    size_t numbered;  /* how many questions their numbers are counted among */
    bool has_texts;   /* those columns have the questions' texts in others */
    bool report;      /* something floordrill wrote, or a gradebook: not a submission */
} Layout;

/* For table_find_header, with the Drill as its context. */
size_t layout_rate(const Row *row, const void *drill);

/* The layout of a header that layout_rate accepts; `graded` are the Questions being graded. False,
 * with a problem, if it is ambiguous. The caller clears the layout either way. */
bool layout_read(const Row *header, const Drill *drill, const GPtrArray *graded, Layout *layout,
                 Messages *messages);
/* Adds a note if there are fewer numbered responses than questions. */
void layout_note_numbers(const Layout *layout, Origin origin, Messages *messages);
void layout_clear(Layout *layout);

/* The question or problem whose id `text` is or starts with, or NULL. */
const Question *layout_question(const Drill *drill, const char *text);
/* Whether a cell is "Unit", alone or after an id as in "A1 unit" and "A1 (units)". */
bool layout_heads_units(const char *cell);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

#endif
