#include "grader/outline/amendments.h"

#include "grader/outline/labels.h"
#include "grader/outline/phrasing.h"

#include <string.h>

/* Where "2a" or "Problem 2" leads from `path`. NULL if nowhere, and for a "2" or an "a" alone. */
static const Path *follow(const Paths *paths, const Path *path, const Label *label) {
    unsigned taken = 0;
    for (const Path *child = NULL;
         taken < label->count &&
         (child = paths_child(paths, path, label->words[taken].piece)) != NULL;
         taken++) {
        path = child;
    }
    const bool is_named =
        taken > 0 && (label->words[0].noun == NOUN_OF_PROBLEM || label->words[0].piece.value == 0);
    return is_named || (taken > 1 && label->words[taken - 1].ending != ENDING_NONE) ? path : NULL;
}

/* False for most words and figures, without the cost of reading them as a label. */
static bool may_name_a_path(const Paths *paths, const char *word) {
    if (!g_ascii_isdigit(*word)) {
        return labels_may_start(word);
    }
    return paths_child(paths, paths->top, paths_piece(word)) != NULL;
}

/* The part of `problem` that a word such as "(b)" names; else NULL. */
static const Path *named_part(const Paths *paths, const Path *problem, const char *word) {
    const bool is_bracketed = word[0] == '(' && g_ascii_isalpha(word[1]) && word[2] == ')';
    return is_bracketed && problem != NULL ? paths_child(paths, problem, paths_piece(word + 1))
                                           : NULL;
}

const Path *amendments_next(const Paths *paths, const Path *problem, const char *line,
                            const char **at) {
    enum { FURTHEST = 400 };
    const Path *top = paths->top;
    while (*at - line < FURTHEST && **at != '\0') {
        const char *word = *at;
        *at += strcspn(word, " ");
        *at += **at == ' ';
        const Path *path = named_part(paths, problem, word);
        if (path == NULL && may_name_a_path(paths, word)) {
            Label label;
            labels_read(paths, word, &label);
            path = top->parent != NULL ? follow(paths, top->parent, &label) : NULL;
            path = path != NULL ? path : follow(paths, top, &label);
        }
        if (path != NULL && path != top) {
            const bool amends =
                phrasing_is(PHRASING_AMENDMENT, line) || phrasing_is(PHRASING_NEW_VALUE, word);
            return amends ? path : NULL;
        }
    }
    return NULL;
}
