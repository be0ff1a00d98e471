#include "grader/outline/choice.h"

#include <string.h>

enum {
    MOST_READINGS = 12,
    FURTHEST_BEHIND = 18, /* in weight, that a reading may be and still be followed */
    NEAR = 32,            /* questions, on each side, that a passage is compared with */
};

/* A claim, with the one before it in the same reading. */
typedef struct {
    Claim claim;
    int before; /* an index, or -1 */
} Link;

typedef struct {
    Trail trail;
    int weight;
    int last; /* its last Link, or -1 */
    int site; /* the index of the site of its last label, or -1 */
} Reading;

/* A reading after the site at hand. */
typedef struct {
    Reading reading;
    guint from;
    Claim claim; /* its site is NULL if it makes none */
} Move;

typedef struct {
    const Paths *paths;
    const Restating *restating;
    GArray *links;
    Reading readings[MOST_READINGS]; /* the best first */
    guint count;
    uint8_t *answered; /* for each reading, a set with a bit for each path that has its answer */
    uint8_t *answered_next; /* the same after the site at hand */
    size_t set_size;

    /* The site at hand: */
    const Site *site;
    int index;
    WordPairs pairs;
    const Block *opening_end; /* the last block of those */
    const Path *restated;     /* the nearest question that it asks again, or NULL */
    Claim declined;           /* the best that the reading at hand was offered */
    int temptation;           /* its evidence */
    Move moves[MOST_READINGS];
    guint move_count;
} Search;

static uint8_t *answered_by(const Search *search, guint reading) {
    return search->answered + reading * search->set_size;
}

/* Whether a reading has an answer under `path` already. A label that is followed only by its
 * question has none, and may come again. */
static bool has_answered(const Search *search, guint from, const Path *path) {
    const Reading *reading = &search->readings[from];
    const bool is_open = reading->site >= 0 && paths_is_within(reading->trail.current, path);
    if (is_open && (path->question == NULL || search->site->last_said >= reading->site)) {
        return true;
    }
    return (answered_by(search, from)[path->index / 8] >> path->index % 8 & 1) != 0;
}

/* Keeps the best moves, in order, and of those with the same trail only one. */
static void keep(Search *search, const Move *move) {
    guint at = 0;
    for (; at < search->move_count && search->moves[at].reading.weight >= move->reading.weight;
         at++) {
        if (memcmp(&search->moves[at].reading.trail, &move->reading.trail, sizeof(Trail)) == 0) {
            return;
        }
    }
    guint end = at;
    while (end < search->move_count &&
           memcmp(&search->moves[end].reading.trail, &move->reading.trail, sizeof(Trail)) != 0) {
        end++;
    }
    if (at < MOST_READINGS) {
        end = MIN(end, MOST_READINGS - 1);
        search->move_count += end == search->move_count;
        memmove(&search->moves[at + 1], &search->moves[at], (end - at) * sizeof(Move));
        search->moves[at] = *move;
    }
}

static bool restates(const Search *search, const Path *path) {
    return path != search->paths->top && path->parent != NULL &&
           restating_has(search->restating, &search->pairs, path);
}

/* As in "(c) plausible", twice running. The second may go on with the first, or be a slip. */
static bool repeats_own_label(const Search *search, const Reading *reading, const Taking *taking) {
    const Site *site = search->site;
    return taking->is_repeat && taking->path == reading->trail.current &&
           taking->path->question != NULL && !taking->is_counted && taking->last != NULL &&
           taking->last->ending == ENDING_MARK && !site->is_inside && site->depth == 0;
}

static void offer(Search *search, guint from, Taking taking) {
    const Reading *reading = &search->readings[from];
    taking.is_repeat = !taking.is_unknown && has_answered(search, from, taking.path);
    taking.is_awaited = reading->site >= 0 && search->site->last_figure < reading->site;
    if (restates(search, taking.path)) {
        taking.restates = search->pairs.asks ? RESTATES_IT : RESTATES_ITS_WORDS;
    } else if (search->restated != NULL && search->pairs.asks &&
               !paths_is_within(search->restated, taking.path)) {
        taking.restates = RESTATES_OTHER;
    }
    Evidence evidence;
    if (evidence_weigh(&reading->trail, search->site, &taking, &evidence)) {
        Move move = {*reading, from, {search->site, taking, evidence.is_guess, false}};
        move.reading.weight += 2 * evidence.weight - 1; /* without evidence, it is no label */
        evidence_follow(&move.reading.trail, search->site, &taking, evidence);
        move.reading.trail.asked =
            taking.restates >= RESTATES_ITS_WORDS ? search->opening_end : NULL;
        keep(search, &move);
        const bool is_tempting = taking.path->question != NULL && !taking.is_unknown &&
                                 !taking.is_repeat && !taking.is_implied;
        const int temptation = MAX(evidence.weight, search->site->is_ambiguous);
        if (is_tempting && temptation > search->temptation) {
            search->temptation = temptation;
            search->declined = (Claim){search->site, taking, true, true};
        }
    } else if (search->declined.site == NULL && repeats_own_label(search, reading, &taking)) {
        search->declined = (Claim){search->site, taking, true, true};
    }
}

static const Path *child_for(const Search *search, const Path *parent, const LabelWord *word,
                             bool *is_counted) {
    const Path *child = paths_child(search->paths, parent, word->piece);
    const bool is_top = parent->parent == NULL || parent == search->paths->top;
    const bool is_roman = strchr("IVX", *word->piece.text) != NULL;
    if (child == NULL && (is_top ? is_roman : word->noun != NOUN_OF_PROBLEM)) {
        child = paths_counted_child(parent, word->piece);
        *is_counted |= child != NULL;
    }
    return child;
}

/* Offers each path that the label's words lead to from `taking.path`. */
static void walk(Search *search, guint from, Taking taking) {
    const Label *label = &search->site->label;
    for (taking.last = taking.first;
         taking.last < label->words + label->count && taking.path->children->len > 0;
         taking.last++) {
        const Path *child = child_for(search, taking.path, taking.last, &taking.is_counted);
        taking.is_unknown = child == NULL;
        taking.path = child != NULL ? child : taking.path;
        if (taking.path != search->paths->top || taking.is_unknown) {
            offer(search, from, taking);
        }
        if (child == NULL) {
            break;
        }
    }
}

/* The problem after the one that a reading is in; NULL if there is none. */
static const Path *next_problem(const Search *search, const Reading *reading) {
    const Path *top = search->paths->top;
    const Path *problem = reading->trail.current;
    if (reading->site < 0) {
        return top->children->pdata[0];
    }
    while (problem->parent != NULL && problem->parent != top) {
        problem = problem->parent;
    }
    const size_t next = evidence_next(&reading->trail);
    for (size_t at = next; at < MIN(next + NEAR, search->paths->by_question->len); at++) {
        const Path *path = paths_of(search->paths, at);
        while (path->parent != top) {
            path = path->parent;
        }
        if (path != problem) {
            return path;
        }
    }
    return NULL;
}

/* A label may name its path from any problem or part that is open. */
static void offer_label(Search *search, guint from, const LabelWord *first) {
    const Reading *reading = &search->readings[from];
    for (const Path *base = reading->trail.current; base != NULL; base = base->parent) {
        walk(search, from, (Taking){.path = base, .first = first});
    }
    const bool starts_again =
        first->piece.value == 1 && !labels_is_number(first) && first->ending >= ENDING_LINE;
    const Path *next = starts_again ? next_problem(search, reading) : NULL;
    if (next != NULL) {
        walk(search, from, (Taking){.path = next, .first = first, .is_implied = true});
    }
}

/* The first word after a list's or a section's own number: the "Q" of "2. Q3". NULL if none. */
static const LabelWord *after_numbering(const Label *label) {
    const LabelWord *word = label->words;
    const LabelWord *end = label->words + label->count;
    while (word < end && labels_is_number(word) && word->noun == 0 &&
           (word == label->words || word->is_joined)) {
        word++;
    }
    const bool is_label = word < end && !word->is_joined &&
                          (word->noun != 0 || !labels_is_number(word) ||
                           (word + 1 < end && !labels_is_number(word + 1)));
    return word > label->words && is_label ? word : NULL;
}

static void move_from(Search *search, guint from) {
    const Site *site = search->site;
    Move stay = {search->readings[from], from, {.site = NULL}};
    Trail *trail = &stay.reading.trail;
    evidence_follow(trail, site, NULL, (Evidence){0, false});
    if (trail->asked == NULL && restates(search, trail->current)) {
        trail->asked = search->opening_end;
    }
    const bool asks_current = trail->asked != NULL && site->block <= trail->asked;
    search->temptation = 0;
    search->declined = (Claim){.site = NULL};
    if (site->label.count > 0) {
        offer_label(search, from, site->label.words);
    }
    const LabelWord *numbered = after_numbering(&site->label);
    if (numbered != NULL) {
        offer_label(search, from, numbered);
    }
    const bool has_label = site->label.count > 0 && site->label.words[0].ending >= ENDING_LINE;
    if (search->restated != NULL && search->restated != trail->current && !asks_current &&
        !site->is_inside &&
        (has_label ? search->pairs.asks
                   : restating_opens(search->restating, &search->pairs, search->restated))) {
        offer(search, from, (Taking){.path = search->restated});
    }
    const Path *next =
        site->block->kind == BLOCK_HEADING && site->label.count == 0 && !site->is_inside
            ? next_problem(search, &search->readings[from])
            : NULL;
    if (next != NULL) {
        offer(search, from, (Taking){.path = next, .is_implied = true});
    }
    stay.claim = search->declined;
    keep(search, &stay);
}

/* The question or problem that the site at hand restates; or NULL. It looks forward from the
 * question that is due, and then back. */
static const Path *find_restated(const Search *search) {
    const size_t due = evidence_next(&search->readings[0].trail);
    if (!restating_may_have(&search->pairs)) {
        return NULL;
    }
    for (size_t i = 0; i < 2 * (size_t)NEAR; i++) {
        const size_t at = i < NEAR ? due + i : due - (i - NEAR + 1);
        const Path *path =
            at < search->paths->by_question->len ? paths_of(search->paths, at) : NULL;
        if (path != NULL && restates(search, path)) {
            return path;
        }
        const bool opens_problem =
            path != NULL && path->question->problem != NULL && path->parent->first == at;
        if (opens_problem && restates(search, path->parent)) {
            return path->parent;
        }
    }
    return NULL;
}

/* Makes a move's reading the one at index `to` of the next readings. */
static void make_move(Search *search, Move *move, guint to) {
    const Reading *from = &search->readings[move->from];
    uint8_t *answered = memcpy(search->answered_next + to * search->set_size,
                               answered_by(search, move->from), search->set_size);
    if (move->claim.site == NULL) {
        return;
    }
    const bool was_answered =
        !move->claim.is_declined && from->site >= 0 && search->site->last_said >= from->site;
    for (const Path *path = from->trail.current; was_answered && path != NULL;
         path = path->parent) {
        const bool counts =
            path == from->trail.current ? path->question != NULL : path->question == NULL;
        answered[path->index / 8] |= (uint8_t)(counts << path->index % 8);
    }
    const Link link = {move->claim, from->last};
    move->reading.last = (int)search->links->len;
    move->reading.site = move->claim.is_declined ? move->reading.site : search->index;
    g_array_append_val(search->links, link);
}

static void advance(Search *search) {
    search->move_count = 0;
    for (guint i = 0; i < search->count; i++) {
        move_from(search, i);
    }
    const int least = search->moves[0].reading.weight - FURTHEST_BEHIND;
    guint count = 0;
    for (; count < search->move_count && search->moves[count].reading.weight >= least; count++) {
        make_move(search, &search->moves[count], count);
    }
    for (guint i = 0; i < count; i++) {
        search->readings[i] = search->moves[i].reading;
    }
    search->count = count;
    uint8_t *spare = search->answered;
    search->answered = search->answered_next;
    search->answered_next = spare;
}

GArray *choice_make(const Blocks *blocks, const GArray *sites, const Paths *paths,
                    const Restating *restating) {
    const size_t set_size = paths->all->len / 8 + 1;
    g_autofree uint8_t *sets = g_malloc0(set_size * 2 * MOST_READINGS);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(Link));
    Search search = {paths,
                     restating,
                     links,
                     .count = 1,
                     .answered = sets,
                     .answered_next = sets + set_size * MOST_READINGS,
                     .set_size = set_size};
    search.readings[0] = (Reading){.trail.current = paths->top, .last = -1, .site = -1};
    for (guint i = 0; i < sites->len; i++) {
        search.site = &g_array_index(sites, Site, i);
        search.index = (int)i;
        search.opening_end = sites_opening(blocks, sites, i, restating, &search.pairs);
        search.restated = find_restated(&search);
        advance(&search);
    }
    guint count = 0;
    for (int at = search.readings[0].last; at >= 0; at = g_array_index(links, Link, at).before) {
        count++;
    }
    GArray *claims = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Claim)), count);
    for (int at = search.readings[0].last; at >= 0; at = g_array_index(links, Link, at).before) {
        g_array_index(claims, Claim, --count) = g_array_index(links, Link, at).claim;
    }
    return claims;
}
