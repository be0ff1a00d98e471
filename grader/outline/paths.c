#include "grader/outline/paths.h"

#include "answers/base/text.h"

#include <string.h>

static uint16_t value_of_letters(const char *text, size_t length) {
    static const char *const numerals[] = {"i",   "ii",   "iii", "iv", "v",  "vi",
                                           "vii", "viii", "ix",  "x",  "xi", "xii"};
    const char first = text_lower(text[0]);
    const bool may_be_roman =
        (first == 'i' || first == 'v' || first == 'x') && length <= strlen("viii");
    for (size_t i = 0; may_be_roman && i < G_N_ELEMENTS(numerals); i++) {
        if (strlen(numerals[i]) == length && g_ascii_strncasecmp(text, numerals[i], length) == 0) {
            return (uint16_t)(i + 1);
        }
    }
    return (uint16_t)(length == 1 ? first - 'a' + 1 : 0);
}

PathPiece paths_piece(const char *text) {
    uint8_t length = 0;
    if (g_ascii_isalpha(*text)) {
        while (length < DRILL_LONGEST_ID && g_ascii_isalpha(text[length])) {
            length++;
        }
        return (PathPiece){text, length, value_of_letters(text, length)};
    }
    unsigned number = 0;
    for (; length < DRILL_LONGEST_ID && g_ascii_isdigit(text[length]); length++) {
        number = MIN(number * 10 + (unsigned)(text[length] - '0'), UINT16_MAX);
    }
    return (PathPiece){text, length, (uint16_t)number};
}

static guint hash_piece(gconstpointer data) {
    const PathPiece *piece = data;
    guint hash = 0;
    for (size_t i = 0; i < piece->length; i++) {
        hash = hash * 31 + (guchar)text_lower(piece->text[i]);
    }
    return hash;
}

static gboolean is_same_piece(gconstpointer left, gconstpointer right) {
    const PathPiece *a = left;
    const PathPiece *b = right;
    return a->length == b->length && g_ascii_strncasecmp(a->text, b->text, a->length) == 0;
}

static guint hash_path(gconstpointer data) {
    const Path *path = data;
    return hash_piece(&path->piece) + 1000003 * path->parent->index;
}

static gboolean is_same_path(gconstpointer left, gconstpointer right) {
    const Path *a = left;
    const Path *b = right;
    return a->parent == b->parent && is_same_piece(&a->piece, &b->piece);
}

static Path *add_path(Paths *paths, const Path *parent, PathPiece piece, size_t first) {
    Path *path = g_new(Path, 1);
    *path = (Path){parent, piece, paths->all->len, 0, first, NULL, g_ptr_array_new()};
    g_ptr_array_add(paths->all, path);
    if (parent != NULL) {
        g_ptr_array_add(parent->children, path);
        g_hash_table_add(paths->children, path);
        g_hash_table_add(paths->pieces, &path->piece);
        paths->longest = MAX(paths->longest, piece.length);
    }
    return path;
}

/* An id whose path is taken, as that of "1.a" is by "1a", gets one that no label reaches. */
static void add_question(Paths *paths, const Question *question) {
    Path *path = paths->all->pdata[0];
    for (const char *at = question->id; *at != '\0';) {
        const PathPiece piece = paths_piece(at);
        at += MAX(piece.length, 1);
        if (piece.length > 0) {
            Path *child =
                g_hash_table_lookup(paths->children, &(Path){.parent = path, .piece = piece});
            path = child != NULL ? child : add_path(paths, path, piece, question->index);
        }
    }
    if (path->question != NULL || path->parent == NULL) {
        path = add_path(paths, path, paths_piece(""), question->index);
    }
    path->question = question;
    g_ptr_array_add(paths->by_question, path);
}

static void free_path(gpointer data) {
    g_ptr_array_unref(((Path *)data)->children);
    g_free(data);
}

static const Path *find_top(const Path *root) {
    const Path *only = root->children->len == 1 ? root->children->pdata[0] : NULL;
    return only != NULL && only->question == NULL && g_ascii_isalpha(only->piece.text[0]) ? only
                                                                                          : root;
}

Paths *paths_new(const Drill *drill) {
    Paths *paths = g_new(Paths, 1);
    *paths = (Paths){.all = g_ptr_array_new_with_free_func(free_path),
                     .by_question = g_ptr_array_new(),
                     .children = g_hash_table_new(hash_path, is_same_path),
                     .pieces = g_hash_table_new(hash_piece, is_same_piece)};
    const Path *root = add_path(paths, NULL, paths_piece(""), 0);
    for (guint i = 0; i < drill->questions->len; i++) {
        add_question(paths, drill_question(drill, i));
    }
    paths->top = find_top(root);
    for (guint i = 1; i < paths->all->len; i++) {
        Path *path = paths->all->pdata[i];
        path->level =
            path == paths->top || path->parent == paths->top ? 0 : path->parent->level + 1;
    }
    return paths;
}

void paths_free(Paths *paths) {
    g_hash_table_unref(paths->pieces);
    g_hash_table_unref(paths->children);
    g_ptr_array_unref(paths->by_question);
    g_ptr_array_unref(paths->all);
    g_free(paths);
}

const Path *paths_child(const Paths *paths, const Path *parent, PathPiece piece) {
    return g_hash_table_lookup(paths->children, &(Path){.parent = parent, .piece = piece});
}

const Path *paths_counted_child(const Path *parent, PathPiece piece) {
    enum { LETTERS = 26 };
    for (guint i = 0; piece.value > 0 && i < MIN(parent->children->len, LETTERS); i++) {
        const Path *child = parent->children->pdata[i];
        if (child->piece.value == piece.value) {
            return child;
        }
    }
    return NULL;
}

bool paths_is_within(const Path *path, const Path *outer) {
    while (path != NULL && path != outer) {
        path = path->parent;
    }
    return path != NULL;
}

bool paths_have(const Paths *paths, PathPiece piece) {
    return piece.length <= paths->longest && g_hash_table_contains(paths->pieces, &piece);
}
