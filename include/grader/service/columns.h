/* Which service a header is from, and what its columns hold. */
#ifndef GRADER_SERVICE_COLUMNS_H
#define GRADER_SERVICE_COLUMNS_H

#include "grader/input/table.h"
#include "grader/service/service.h"

typedef struct {
    const Service *service; /* service_plain if it is none's */
    const Service *issuer;  /* of COLUMN_SERVICE_ID */
    int at[COLUMN_COUNT];   /* -1 where there is none */
    size_t known;           /* how many of the header's cells were understood */
    size_t width;
    int unknown;          /* the first column that was not understood, or -1 */
    const char *repeated; /* the name of a column that stands twice, or NULL */
} Columns;

Columns columns_find(const Row *header);
/* Whether the table's service sets a column aside that may look like a question's. */
bool columns_sets_aside(const Columns *columns, const char *heading);
/* True if some column can say who a row is about. */
bool columns_identify(const Columns *columns);
/* The row's ids. A name put together from two columns is kept in `buffer`. An id that is garbled
 * is left out if there is another. */
Identity columns_identity(const Columns *columns, const Row *row, GString *buffer);
/* Whether ids from this table are about no student, as those of Canvas's "Points Possible". */
bool columns_is_filler(const Columns *columns, const Identity *identity);
/* Whether an id is a word such as "Total", with which a spreadsheet sums up its rows. */
bool columns_names_summary(const char *id);

typedef enum {
    COMPLETION_FINISHED,
    COMPLETION_UNFINISHED, /* as far as can be told from a table that is no service's */
    COMPLETION_DRAFT,      /* the service says that it was never handed in */
    COMPLETION_NONE,
} Completion;

/* How far the attempt in a row got, going by its state. */
Completion columns_completion(const Columns *columns, const Row *row);

/* How many of the ids can say who someone is. */
size_t identity_count(const Identity *identity);

#endif
