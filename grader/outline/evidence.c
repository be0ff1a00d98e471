#include "grader/outline/evidence.h"

#include <string.h>

enum {
    /* For the label as it looks: */
    NAMED = 5,        /* "Problem 2", "2b", or an id that is a word */
    MARKED = 1,       /* "2.", "b)" */
    SET_OFF = 2,      /* as a heading, in bold, or first in its row */
    IN_PROSE = -5,    /* "Problem 2 asks for" */
    IN_EQUATION = -2, /* "A1 = 14 GB" */
    INSIDE = -1,      /* a line; as much again after words, and twice more for a number */
    REFERRED = -10,
    BARE = -1, /* "b 13 ms" */
    COUNTED = -1,
    IMPLIED = -3,
    /* For its place: */
    DUE = 3,
    BACKWARD = -1,
    CITED = -9,    /* "A1 = 14 GB", where the answer at hand has no figure yet */
    NO_PARTS = -1, /* it ends a problem in which no part was found */
    RESTATES = 6,
    STEP = -4, /* it goes on with a list in the working */
    /* For its style: */
    USUAL = 2,
    A_LITTLE_ODD = -1,
    AS_ITS_PROBLEM = -2,
    ODD = -4,

    SURE = 3, /* with less than this, it is a guess */

    /* Above a word's own style, a habit keeps how its line is set, and a step its depth. */
    SETTING = 1 << 24,
};

static Habit habit_of(const Trail *trail, guint level) {
    return trail->habits[MIN(level, EVIDENCE_LEVELS - 1)];
}

static guint level_of(const Taking *taking) {
    const Path *path = taking->is_unknown ? taking->path->children->pdata[0] : taking->path;
    return path->level;
}

/* A word's style, with how its line is set if it starts that. A word that is joined to the next has
 * none, unless it has a noun. */
static uint32_t style_at(const Site *site, const Taking *taking, const LabelWord *word) {
    if (word < taking->last && word[1].is_joined && word->noun == 0) {
        return 0;
    }
    const bool is_plain = word > site->label.words || word->noun != 0 || site->is_inside;
    const uint32_t setting = site->block->level > 0 ? 2U : site->label.is_emphasised;
    return word->style | (is_plain ? 0 : setting * SETTING);
}

static bool is_named(const Taking *taking) {
    const LabelWord *first = taking->first;
    return first < taking->last || first->noun == NOUN_OF_PROBLEM || first->noun == NOUN_OF_PART ||
           first->piece.value == 0;
}

static bool is_set_off(const Site *site) {
    const Block *block = site->block;
    return !site->is_inside &&
           (block->kind == BLOCK_HEADING || block->starts_row || site->label.is_emphasised);
}

/* "1a" and "Problem 1" are labels without a mark after them. "1" and "a" may only be. */
static bool is_bound(const Taking *taking) {
    const LabelWord *last = taking->last;
    return last->noun != 0 || last->piece.value == 0 || (last > taking->first && last->is_joined);
}

/* Whether the label could also be a figure of the working, as "2.5" and "2" could. */
static bool is_figure(const Taking *taking) {
    return labels_is_number(taking->first) && labels_is_number(taking->last) &&
           taking->first->noun == 0;
}

/* As in "1 a 26 GB". */
static bool is_bare(const Site *site, const Taking *taking) {
    const LabelWord *last = taking->last;
    return last->ending < ENDING_LINE && !is_bound(taking) &&
           !(last == site->label.words && site->block->kind == BLOCK_HEADING);
}

/* Whether a label can end as it does: "1a 26 GB" can, but neither "1 * 26 GB" nor "1. A model". */
static bool can_end(const Site *site, const Taking *taking) {
    const LabelWord *last = taking->last;
    const bool may_be_bare =
        last == site->label.words || (!labels_is_number(last) && last[-1].ending != ENDING_MARK &&
                                      g_ascii_islower(*last->piece.text));
    switch ((Ending)last->ending) {
    case ENDING_MARK:
        return true;
    case ENDING_LINE:
        return !site->is_inside && (is_bound(taking) || !labels_is_number(last) ||
                                    (last == taking->first && is_set_off(site)));
    case ENDING_EQUALS:
        return is_bound(taking) && !labels_is_number(taking->first);
    case ENDING_SPACE:
        return !site->is_inside && (is_bound(taking) || may_be_bare);
    case ENDING_PROSE:
        return !site->is_inside && (is_bound(taking) || may_be_bare) &&
               (!is_figure(taking) || is_set_off(site));
    default:
        return false;
    }
}

/* Whether a number only counts a list or a section, as the first of "2 Problem 3" does. */
static bool has_better_label(const Site *site, const Taking *taking) {
    const LabelWord *next = taking->last + 1;
    const LabelWord *end = site->label.words + site->label.count;
    return is_figure(taking) && next < end &&
           (next->noun == NOUN_OF_PROBLEM || (next->noun != 0 && taking->first < taking->last));
}

/* As in "Problem 1 (continued)". */
static bool is_continued(const Taking *taking) {
    const char *rest = taking->last->rest;
    return g_ascii_strncasecmp(rest + (*rest == '('), "cont", strlen("cont")) == 0 &&
           phrasing_is(PHRASING_TITLE, rest);
}

static int weigh_looks(const Site *site, const Taking *taking) {
    const Ending ending = taking->last->ending;
    const bool is_plain = ending != ENDING_MARK && !is_set_off(site);
    if (is_bare(site, taking)) {
        return (site->is_referred ? REFERRED : 0) + (taking->is_counted ? ODD : 0) + BARE;
    }
    int weight = 0;
    if (is_named(taking)) {
        weight += is_plain && is_figure(taking) ? MARKED : NAMED;
    }
    weight +=
        ending == ENDING_MARK || (ending == ENDING_LINE && site->block->starts_row) ? MARKED : 0;
    weight += is_set_off(site) ? SET_OFF : 0;
    weight += is_plain && ending == ENDING_PROSE && !is_continued(taking) ? IN_PROSE : 0;
    weight += ending == ENDING_EQUALS ? IN_EQUATION : 0;
    weight += site->is_inside ? INSIDE * (1 + site->follows_words + 2 * is_figure(taking)) : 0;
    weight += site->is_referred ? REFERRED : 0;
    weight += taking->is_counted ? COUNTED : 0;
    return weight;
}

static bool is_usual(const Trail *trail, const Site *site, const Taking *taking) {
    const Habit habit = habit_of(trail, level_of(taking));
    const bool is_deeper = !site->is_inside && !is_named(taking) &&
                           labels_is_number(taking->last) && site->block->indent > habit.indent + 2;
    return habit.style == style_at(site, taking, taking->last) && !is_deeper;
}

/* Whether it is a number that is inside more items than the labels above it account for. */
static bool is_nested(const Trail *trail, const Site *site, const Taking *taking) {
    const guint level = level_of(taking);
    guint items = 0;
    for (guint above = 0; above < level && items < site->depth; above++) {
        items += (habit_of(trail, above).style & LABEL_STYLE_MARKS) != 0;
    }
    return (items < site->depth || (level == 0 && site->is_in_problem)) && !is_named(taking);
}

static int weigh_style(const Trail *trail, const Site *site, const Taking *taking) {
    const guint level = level_of(taking);
    const Habit above = habit_of(trail, level > 0 ? level - 1 : 0);
    const bool is_as_above = level > 0 && taking->first == taking->last &&
                             above.style == style_at(site, taking, taking->last) &&
                             site->block->indent <= above.indent + 1;
    if (is_nested(trail, site, taking)) {
        return habit_of(trail, level).style == 0 || is_usual(trail, site, taking) ? ODD : 2 * ODD;
    }
    if (is_as_above) {
        return taking->last->noun != 0 ? 2 * ODD : AS_ITS_PROBLEM;
    }
    if (habit_of(trail, level).style == 0) {
        return 0;
    }
    if (is_usual(trail, site, taking)) {
        return USUAL;
    }
    const bool opens_problem = trail->current == taking->path->parent;
    const uint32_t difference = habit_of(trail, level).style ^ style_at(site, taking, taking->last);
    const bool has_other_mark =
        difference != 0 && (difference & ~(uint32_t)LABEL_STYLE_MARKS) == 0 &&
        (site->is_inside ? !labels_is_number(taking->last)
                         : site->block->indent <= habit_of(trail, level).indent + 2);
    return is_named(taking) || opens_problem || has_other_mark ? A_LITTLE_ODD : ODD;
}

size_t evidence_next(const Trail *trail) {
    const Path *current = trail->current;
    return current->question != NULL ? current->question->index + 1 : current->first;
}

static bool is_due(const Trail *trail, const Path *path) {
    return path->first == trail->furthest || path->first == evidence_next(trail);
}

static uint32_t style_as_step(const Site *site, const LabelWord *word) {
    return word->style + site->depth * (uint32_t)SETTING;
}

static bool is_step(const Trail *trail, const Site *site, const Taking *taking) {
    return taking->first == taking->last && !site->is_inside &&
           style_as_step(site, taking->last) == trail->step_style &&
           taking->last->piece.value == trail->step + 1;
}

/* Weighs where a label stands in the drill's order. Going back to the first question counts as due,
 * since a paper may start in the middle. */
static int weigh_place(const Trail *trail, const Site *site, const Taking *taking) {
    const Path *current = trail->current;
    const bool ends_bare_problem =
        current->question == NULL && !paths_is_within(taking->path, current);
    const int weight = (is_step(trail, site, taking) ? STEP * (1 + taking->is_counted) : 0) +
                       (ends_bare_problem ? NO_PARTS : 0);
    if (is_due(trail, taking->path) || taking->path == trail->current) {
        return weight + DUE;
    }
    if (site->is_inside) {
        return weight + ODD;
    }
    if (taking->path->first > evidence_next(trail)) {
        return weight;
    }
    if (taking->is_awaited && taking->last->ending != ENDING_MARK) {
        return weight + CITED;
    }
    const bool starts_over =
        taking->path->first == 0 && (level_of(taking) == 0 || is_named(taking));
    return weight + (starts_over ? DUE : BACKWARD);
}

/* A label that has come before may correct its answer, or start a summary of them all. More often
 * the working cites it, so it must stand out. */
static bool may_repeat(const Trail *trail, const Site *site, const Taking *taking) {
    const bool stands_out = taking->last->ending >= ENDING_LINE || is_set_off(site);
    if (!(stands_out || is_continued(taking)) || site->is_referred ||
        is_nested(trail, site, taking)) {
        return false;
    }
    const bool goes_on =
        is_due(trail, taking->path) || (taking->path->first > evidence_next(trail) &&
                                        !site->is_inside && !is_step(trail, site, taking));
    if (site->follows_summary || (trail->is_repeating && goes_on)) {
        return true;
    }
    if (site->is_inside ||
        (taking->is_awaited && trail->current->question != NULL && !is_set_off(site))) {
        return false;
    }
    if (is_named(taking)) {
        return site->block->indent <= habit_of(trail, level_of(taking)).indent + 1 ||
               is_set_off(site);
    }
    return is_usual(trail, site, taking) && !site->starts_list && !is_step(trail, site, taking);
}

/* A label for a question that the drill lacks must be written just as the others are. */
static bool may_be_unknown(const Trail *trail, const Site *site, const Taking *taking) {
    enum { HIGHEST = 99 };
    const GPtrArray *children = taking->path->children;
    const Path *last_child = children->pdata[children->len - 1];
    const uint16_t value = taking->last->piece.value;
    if (taking->last->noun == NOUN_OF_PROBLEM && last_child->level > 0) {
        return false;
    }
    return (taking->last->ending >= ENDING_LINE || is_set_off(site)) && !site->is_inside &&
           !site->is_referred && is_usual(trail, site, taking) && !is_step(trail, site, taking) &&
           value > 0 && value <= HIGHEST &&
           ((is_named(taking) && !is_figure(taking)) || value == last_child->piece.value + 1);
}

/* A restated question is as good as its label. A heading may stand for the next problem. */
static bool weigh_without_label(const Trail *trail, const Site *site, const Taking *taking,
                                Evidence *evidence) {
    *evidence = taking->restates == RESTATES_IT ? (Evidence){RESTATES, false} : (Evidence){1, true};
    const Habit habit = habit_of(trail, 0);
    return !taking->is_repeat && !site->is_referred &&
           (!taking->is_implied || (habit.style == 0 && !trail->joins_words));
}

/* Whether it is a lone letter, as in "B:". Only a heading makes that the problem of B1 and B2. */
static bool is_only_a_letter(const Site *site, const Taking *taking) {
    return taking->path->level == 0 && taking->path->question == NULL && !is_named(taking) &&
           !labels_is_number(taking->last) && !taking->is_counted &&
           site->block->kind != BLOCK_HEADING;
}

bool evidence_weigh(const Trail *trail, const Site *site, const Taking *taking,
                    Evidence *evidence) {
    if (taking->last == NULL) {
        return weigh_without_label(trail, site, taking, evidence);
    }
    const bool goes_on = is_continued(taking) && paths_is_within(trail->current, taking->path);
    if (!can_end(site, taking) || has_better_label(site, taking) || goes_on ||
        (!taking->is_unknown && is_only_a_letter(site, taking))) {
        return false;
    }
    if (taking->is_unknown) {
        *evidence = (Evidence){USUAL, false};
        return may_be_unknown(trail, site, taking);
    }
    const int looks = weigh_looks(site, taking);
    if (taking->is_repeat) {
        *evidence = (Evidence){is_named(taking) ? looks : 1,
                               !is_named(taking) || !is_usual(trail, site, taking)};
        return looks > 0 && may_repeat(trail, site, taking);
    }
    int weight = looks + weigh_style(trail, site, taking) + weigh_place(trail, site, taking);
    weight += taking->is_implied ? IMPLIED : 0;
    weight += taking->restates >= RESTATES_ITS_WORDS ? RESTATES : 0;
    weight -= taking->restates == RESTATES_OTHER ? RESTATES : 0;
    const bool rests_on_guess = taking->is_implied || is_bare(site, taking) ||
                                ((trail->is_guessed || site->is_ambiguous) && !is_named(taking));
    const bool may_cite = taking->path->first < evidence_next(trail) &&
                          taking->last->ending < ENDING_LINE && !is_set_off(site);
    *evidence = (Evidence){
        weight, weight < SURE || ((rests_on_guess || may_cite) && taking->restates != RESTATES_IT)};
    /* A list of steps counts as well as the parts do, and must not win by its length. */
    if (taking->is_counted && !is_named(taking) && taking->restates != RESTATES_IT) {
        evidence->weight = MIN(weight, 1);
    }
    return true;
}

/* Keeps count of a numbered list in the working, but not of one inside that. */
static void follow_steps(Trail *trail, const Site *site) {
    const LabelWord *word = sites_item(site);
    if (word == NULL || (trail->step > 0 && site->depth > trail->step_style / SETTING)) {
        return;
    }
    const uint32_t style = style_as_step(site, word);
    const bool goes_on = style == trail->step_style && word->piece.value == trail->step + 1;
    if (goes_on || word->piece.value == 1) {
        trail->step_style = style;
        trail->step = (uint8_t)word->piece.value;
    }
}

static void learn_habits(Trail *trail, const Site *site, const Taking *taking, bool is_guess) {
    const Path *path = taking->path;
    for (const LabelWord *word = taking->last; path->parent != NULL; word--, path = path->parent) {
        const uint32_t style = style_at(site, taking, word);
        Habit *habit = &trail->habits[MIN(path->level, EVIDENCE_LEVELS - 1)];
        const bool is_exception = is_guess && habit->style != 0;
        if (style != 0 && !is_exception) {
            const bool starts_line = word == taking->first && !site->is_inside;
            const bool is_deep = !starts_line && !word->is_joined;
            *habit = (Habit){style, is_deep ? UINT8_MAX : site->block->indent};
        }
        if (word == taking->first) {
            break;
        }
    }
}

void evidence_follow(Trail *trail, const Site *site, const Taking *taking, Evidence evidence) {
    if (taking == NULL) {
        follow_steps(trail, site);
        return;
    }
    const Path *path = taking->path;
    if (taking->last != NULL && !taking->is_unknown) {
        learn_habits(trail, site, taking, evidence.is_guess);
    }
    trail->current = path;
    trail->furthest = MAX(trail->furthest, evidence_next(trail));
    trail->step_style = trail->step = 0;
    trail->joins_words |= taking->first != taking->last;
    trail->is_guessed = evidence.is_guess && !taking->is_repeat;
    trail->is_repeating = taking->is_repeat;
}
