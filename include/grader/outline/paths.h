/* A drill's ids as a tree of paths: "2b" is (2, b), and "kv_cache.a" is (kv, cache, a). */
#ifndef GRADER_OUTLINE_PATHS_H
#define GRADER_OUTLINE_PATHS_H

#include "answers/drill/drill.h"

/* A run of letters or of digits, in an id or a label. */
typedef struct {
    const char *text;
    uint8_t length;
    uint16_t value; /* 2 for "2", "b" and "ii"; 0 for a word */
} PathPiece;

typedef struct Path Path;
struct Path {
    const Path *parent; /* NULL for the root */
    PathPiece piece;
    guint index;              /* among all paths */
    guint level;              /* 0 for a problem, 1 for its parts */
    size_t first;             /* the index of the first question at or under it */
    const Question *question; /* whose id it is; or NULL */
    GPtrArray *children;      /* in the drill's order */
};

typedef struct {
    /* The parent of the problems: the root, or the letter that starts all ids, as in P1a and P2. */
    const Path *top;
    GPtrArray *all; /* the root first */
    GPtrArray *by_question;
    GHashTable *children; /* Paths, by their parent and piece */
    GHashTable *pieces;
    uint8_t longest; /* of those */
} Paths;

Paths *paths_new(const Drill *drill);
void paths_free(Paths *paths);

static inline const Path *paths_of(const Paths *paths, size_t question) {
    return paths->by_question->pdata[question];
}
/* NULL if there is none. Letter case makes no difference. */
const Path *paths_child(const Paths *paths, const Path *parent, PathPiece piece);
/* The child that is counted in another way: "b" for "2" or "ii". NULL if there is none. */
const Path *paths_counted_child(const Path *parent, PathPiece piece);
/* Whether a path is `outer`, or under it. */
bool paths_is_within(const Path *path, const Path *outer);
/* Whether some id has this piece. */
bool paths_have(const Paths *paths, PathPiece piece);

/* The piece that `text` starts with; its length is 0 if there is none. */
PathPiece paths_piece(const char *text);

#endif
