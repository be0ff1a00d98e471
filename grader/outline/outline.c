#include "grader/outline/outline.h"

#include "answers/base/fault.h"
#include "answers/base/text.h"
#include "grader/outline/amendments.h"
#include "grader/outline/choice.h"
#include "grader/outline/furniture.h"
#include "grader/outline/lists.h"

#include <math.h>
#include <string.h>

struct Outliner {
    const Drill *drill;
    Paths *paths;
    Restating *restating;
};

typedef struct {
    const Outliner *outliner;
    const Blocks *blocks;
    Outline *outline;
    guint *places;              /* by question: one more than the index of its excerpt */
    bool *is_claimed;           /* by question */
    GString *problem;           /* the label of the problem at hand */
    const Claim *last;          /* of the paper, apart from declined ones */
    bool repeats_count;         /* the labels that are coming again correct or sum up the answers */
    bool repeats_are_announced; /* by words that say so */
    uint32_t due;               /* see Excerpt */
    bool labels_trail;          /* labels follow their answers, as in "26 GB (1a)" */
    bool follows_shape;         /* one that floats, and so may be drawn beside the next answer */

    /* The excerpt that is being gathered: */
    const Claim *claim; /* NULL for text that no label starts */
    bool is_last;       /* no label follows in the paper */
    Excerpt excerpt;
    GString *text;
    GString *code; /* a notebook's, that has come since the last of that text */
} Gatherer;

Outliner *outliner_new(const Drill *drill) {
    Outliner *outliner = g_new(Outliner, 1);
    *outliner = (Outliner){drill, paths_new(drill), restating_new(drill)};
    return outliner;
}

void outliner_free(Outliner *outliner) {
    paths_free(outliner->paths);
    restating_free(outliner->restating);
    g_free(outliner);
}

static void doubt(Excerpt *excerpt, Caveat caveat) {
    excerpt->caveat = MAX(excerpt->caveat, caveat);
}

static bool has_figure(const char *text) {
    return strpbrk(text, G_CSET_DIGITS) != NULL;
}

/* NAN if the text has no figure. */
static double last_figure(const char *text) {
    const char *last = NULL;
    for (; (text = strpbrk(text, G_CSET_DIGITS)) != NULL;
         text += strspn(text, G_CSET_DIGITS ".,")) {
        last = text;
    }
    return last != NULL ? g_ascii_strtod(last, NULL) : (double)NAN;
}

static bool agrees(const char *text, const char *other) {
    return last_figure(text) == last_figure(other);
}

/* A label that comes twice may be a slip for that of the question that is due where it stands, as
 * in "2a, 2a, 2c" and "2a, 2c, 2c". This gives such an answer as text that may be for that one. */
static Excerpt offered_where_due(const Gatherer *gatherer, Excerpt excerpt) {
    const Drill *drill = gatherer->outliner->drill;
    excerpt.repeated = g_steal_pointer(&excerpt.question);
    excerpt.beside =
        excerpt.due < drill->questions->len ? drill_question(drill, excerpt.due) : excerpt.repeated;
    excerpt.parts = 1;
    excerpt.rival = NULL;
    excerpt.replaces = 0;
    return excerpt;
}

/* Of two answers to a question the later counts, unless it is empty or only the earlier is in a
 * table, which sums the working up. The other keeps its place, without an owner. If they differ
 * and nothing shows that the later is a correction or a summary, they become rivals. Unless words
 * say so, either may have the wrong label, and is offered where it stands. */
static void settle_repeat(const Gatherer *gatherer, Excerpt *earlier, Excerpt *later) {
    const bool differ = earlier->text[0] != '\0' && later->text[0] != '\0' &&
                        strcmp(earlier->text, later->text) != 0 &&
                        !agrees(earlier->text, later->text);
    const bool may_be_slip = differ && gatherer->claim->taking.is_repeat && !earlier->is_in_table;
    if (may_be_slip && !gatherer->claim->is_guess && !gatherer->repeats_count) {
        earlier->rival = later->text;
        *later = offered_where_due(gatherer, *later);
        return;
    }
    const bool sums_up = earlier->is_in_table && !later->is_in_table && earlier->text[0] != '\0';
    Excerpt *kept = sums_up || later->text[0] == '\0' ? earlier : later;
    Excerpt *dropped = kept == later ? earlier : later;
    if (earlier->may_be_cited &&
        earlier > &g_array_index(gatherer->outline->excerpts, Excerpt, 0)) {
        doubt(earlier - 1, CAVEAT_GOES_ON);
    }
    if (gatherer->claim->is_guess || sums_up) {
        doubt(kept, has_figure(dropped->text) && !agrees(kept->text, dropped->text)
                        ? CAVEAT_REPEATED
                        : CAVEAT_NONE);
    } else if (kept == later && gatherer->claim->taking.is_repeat) {
        kept->replaces = dropped->line;
    }
    const Excerpt empty = {.text = "", .label = ""};
    if (!may_be_slip || gatherer->repeats_are_announced) {
        *dropped = empty;
        return;
    }
    const bool is_afterthought = gatherer->is_last && !gatherer->claim[-1].taking.is_repeat &&
                                 later->due > later->question->index + 1;
    *earlier = is_afterthought ? empty : offered_where_due(gatherer, *earlier);
    const Excerpt copy = offered_where_due(gatherer, *later);
    g_array_append_val(gatherer->outline->excerpts, copy);
}

static void close_excerpt(Gatherer *gatherer) {
    Excerpt *excerpt = &gatherer->excerpt;
    GArray *excerpts = gatherer->outline->excerpts;
    if (gatherer->code->len > 0 && excerpt->question != NULL) {
        doubt(excerpt, CAVEAT_NO_OUTPUT);
        g_string_append(gatherer->text, gatherer->text->len == 0 ? gatherer->code->str : "");
    }
    const char *text = gatherer->text->str;
    if (strstr(text, PROSE_PICTURE) != NULL || strstr(text, PROSE_OTHER_FILE) != NULL) {
        doubt(excerpt, CAVEAT_PICTURE);
    }
    const bool has_shape = strstr(text, PROSE_FLOATING) != NULL;
    doubt(excerpt, has_shape || gatherer->follows_shape ? CAVEAT_FLOATING : CAVEAT_NONE);
    gatherer->follows_shape = has_shape || (gatherer->follows_shape && excerpt->question == NULL);
    excerpt->may_restate = strchr(text, '?') != NULL || strstr(text, "Answer ") != NULL ||
                           strstr(text, "Use: ") != NULL ||
                           restating_may_open(gatherer->outliner->restating, text);
    text = strlen(text) > 2 && !has_figure(text) && phrasing_is(PHRASING_LEAD_IN, text) ? "" : text;
    excerpt->text = g_string_chunk_insert(gatherer->outline->strings, text);
    guint *place = excerpt->question != NULL ? &gatherer->places[excerpt->question->index] : NULL;
    const Question *beside = excerpt->question != NULL ? excerpt->question : excerpt->beside;
    if (place != NULL && *place > 0) {
        settle_repeat(gatherer, &g_array_index(excerpts, Excerpt, *place - 1), excerpt);
    }
    if (excerpt->question != NULL) {
        *place = excerpts->len + 1;
    }
    g_array_append_vals(excerpts, excerpt, excerpt->question != NULL || excerpt->text[0] != '\0');
    *excerpt = (Excerpt){.beside = beside, .label = ""};
    gatherer->claim = NULL;
    g_string_truncate(gatherer->text, 0);
    g_string_truncate(gatherer->code, 0);
}

static void add_line(GString *text, const char *start, const char *end) {
    text_trim(&start, &end);
    if (start < end) {
        g_string_append_len(g_string_append(text, text->len > 0 ? "\n" : ""), start, end - start);
    }
}

/* Adds the rest of a sentence, and of a word if that was broken. */
static void unwrap(GString *text, const char *start, const char *end) {
    enum { LONGEST_WORD = 20 };
    const bool is_broken = text->str[text->len - 1] == '-' && g_ascii_islower(*start);
    const char *last_word = text->str + text->len - MIN(text->len, LONGEST_WORD);
    g_string_truncate(text, text->len - (is_broken && !phrasing_is(PHRASING_COMPOUND, last_word)));
    g_string_append_len(g_string_append(text, is_broken ? "" : " "), start, end - start);
}

/* Sets `*name`, unless it is set, if the block is a line such as "Student: s1". */
static void read_name(const Outline *outline, const Block *block, const char *heading,
                      const char **name) {
    g_autofree char *value = *name == NULL ? furniture_field(block, heading) : NULL;
    if (value != NULL && value[0] != '\0') {
        *name = g_string_chunk_insert(outline->strings, value);
    }
}

/* A heading ends an answer unless it is a lesser one than the answer's own. So does a remark after
 * the last answer; elsewhere it is only left out. Neither is an answer's first line. */
static bool is_furniture(Gatherer *gatherer, const Block *block) {
    const bool is_owned = gatherer->excerpt.question != NULL;
    if (is_owned && gatherer->text->len == 0 && !furniture_may_be_title(gatherer->blocks, block)) {
        return false;
    }
    const Furniture furniture = furniture_of(gatherer->blocks, block);
    const Claim *claim = gatherer->claim;
    if (furniture == FURNITURE_NONE || furniture == FURNITURE_TITLE || !is_owned) {
        return furniture != FURNITURE_NONE;
    }
    if (gatherer->excerpt.question->by_hand && furniture != FURNITURE_SECTION) {
        return false; /* a person will see what is a remark */
    }
    const uint8_t own_level = claim->site->block->level;
    const bool is_over = block->level > 0 && block->level <= own_level;
    if (!is_over && (gatherer->text->len == 0 ||
                     (furniture == FURNITURE_SECTION && own_level > 0 && block->level > 0))) {
        return false;
    }
    if (furniture == FURNITURE_LIKELY_REMARK) {
        if (!gatherer->is_last) {
            return false;
        }
        doubt(&gatherer->excerpt, CAVEAT_REMARK);
    }
    if (furniture == FURNITURE_SECTION || block->level > 0 || gatherer->is_last) {
        close_excerpt(gatherer);
    }
    return true;
}

/* Gives a line that changes earlier answers to each of them, as a rival. `own` is the question that
 * the line is an answer to, or NULL. True if there were any. */
static bool amend(const Gatherer *gatherer, const Block *block, const Question *own,
                  bool has_label) {
    GArray *excerpts = gatherer->outline->excerpts;
    const Paths *paths = gatherer->outliner->paths;
    const char *at = block->text + (has_label ? strcspn(block->text, " ") : 0);
    bool any = false;
    const Path *problem = own != NULL ? paths_of(paths, own->index)->parent : NULL;
    for (const Path *path = NULL;
         (path = amendments_next(paths, problem, block->text, &at)) != NULL;) {
        const bool is_own = own != NULL && path->question == own;
        for (size_t i = path->first;
             !is_own && i < paths->by_question->len && paths_is_within(paths_of(paths, i), path);
             i++) {
            if (gatherer->places[i] > 0 && paths_of(paths, i)->question != own) {
                g_array_index(excerpts, Excerpt, gatherer->places[i] - 1).rival =
                    g_string_chunk_insert_const(gatherer->outline->strings, block->text);
                any = true;
            }
        }
    }
    return any;
}

/* Adds the part of a block in [start, end). */
static void add_text(Gatherer *gatherer, const Block *block, const char *start, const char *end) {
    const bool is_whole = start == block->text && *end == '\0';
    if (block->kind == BLOCK_CODE) {
        add_line(gatherer->code, start, end);
        return;
    }
    if (start >= end || (is_whole && is_furniture(gatherer, block))) {
        return;
    }
    /* Only its code says what a printed "True" is the answer to. */
    if (strcmp(start, "True") == 0 || strcmp(start, "False") == 0) {
        add_line(gatherer->text, gatherer->code->str, gatherer->code->str + gatherer->code->len);
    }
    if (gatherer->excerpt.line == 0) {
        gatherer->excerpt.line = block->line;
        gatherer->excerpt.page = block->page;
    }
    if (block->heading != NULL && has_figure(start)) {
        gatherer->excerpt.heading =
            g_string_chunk_insert_const(gatherer->outline->strings, block->heading);
    }
    while (*end != '\0' && end > start && strchr(",; \t", end[-1]) != NULL) {
        end--;
    }
    if (block->is_wrapped && start == block->text && gatherer->text->len > 0) {
        unwrap(gatherer->text, start, end);
    } else {
        add_line(gatherer->text, start, end);
    }
    g_string_truncate(gatherer->code, 0);
}

static const char *keep_label(Gatherer *gatherer, const Claim *claim) {
    const Taking *taking = &claim->taking;
    const char *start = claim->site->start + strspn(claim->site->start, "#-*_` ");
    g_autoptr(GString) label =
        g_string_new_len(start, taking->last != NULL ? MAX(taking->last->end - start, 0) : 0);
    g_string_replace(label, "*", "", 0);
    g_string_truncate(
        label, label->len - (label->len > 0 && strchr(":.", label->str[label->len - 1]) != NULL));
    const bool is_part =
        taking->last != NULL && taking->first == taking->last && taking->path->level > 0;
    if (!is_part) {
        const bool has_part =
            taking->last != NULL && taking->last > taking->first && taking->path->level > 0;
        g_string_assign(gatherer->problem, has_part ? "" : label->str);
    } else if (gatherer->problem->len > 0) {
        g_string_prepend(g_string_prepend_c(label, ' '), gatherer->problem->str);
    }
    return g_string_chunk_insert(gatherer->outline->strings, label->str);
}

static void open_excerpt(Gatherer *gatherer, const Claim *claim) {
    const Taking *taking = &claim->taking;
    const Block *block = claim->site->block;
    /* If this is no label after all, the answer before goes on here. */
    const bool may_go_on = claim->is_guess && (!taking->is_repeat || claim->site->is_ambiguous);
    doubt(&gatherer->excerpt,
          may_go_on && gatherer->excerpt.question != NULL ? CAVEAT_GOES_ON : CAVEAT_NONE);
    const Claim *before = gatherer->claim;
    const bool is_listed =
        block->kind == BLOCK_CELL || (before != NULL && before->site->block >= block - 1);
    const bool goes_on_repeating = before != NULL && before->taking.is_repeat;
    close_excerpt(gatherer);
    gatherer->repeats_count =
        claim->site->follows_summary || (goes_on_repeating ? gatherer->repeats_count : is_listed);
    gatherer->repeats_are_announced =
        claim->site->follows_summary || (goes_on_repeating && gatherer->repeats_are_announced);
    Excerpt *excerpt = &gatherer->excerpt;
    gatherer->claim = claim;
    excerpt->due = gatherer->due;
    if (!taking->is_unknown) {
        gatherer->due = (taking->is_repeat ? gatherer->due : (uint32_t)taking->path->first) +
                        (taking->path->question != NULL);
    }
    excerpt->question = taking->is_unknown ? NULL : taking->path->question;
    excerpt->is_unknown = taking->is_unknown;
    excerpt->may_be_cited =
        block->kind == BLOCK_LINE && (claim->site->is_inside || taking->first == taking->last);
    excerpt->is_in_table = block->kind == BLOCK_CELL;
    if (excerpt->question == NULL && !taking->is_unknown) {
        excerpt->parts = taking->path->children->len;
        excerpt->beside = drill_question(gatherer->outliner->drill, taking->path->first);
    }
    excerpt->label = keep_label(gatherer, claim);
    excerpt->line = block->line;
    excerpt->page = block->page;
    excerpt->caveat = may_go_on ? CAVEAT_GUESSED : CAVEAT_NONE;
}

/* A label that was declined may still be its question's only one. The question then gets a copy of
 * the line, so that it is unclear and not blank. If it has another, a line that would have no
 * owner, or that repeats its own answer's label, is taken as a repeat. */
static void add_declined(Gatherer *gatherer, const Claim *claim) {
    const Question *question = claim->taking.path->question;
    const Block *block = claim->site->block;
    const bool is_claimed = gatherer->is_claimed[question->index];
    if (is_claimed && gatherer->excerpt.question != NULL && !claim->taking.is_repeat) {
        return;
    }
    gatherer->is_claimed[question->index] = true;
    const char *text = claim->taking.is_repeat ? claim->taking.last->rest : claim->site->start;
    const Excerpt excerpt = {question,
                             .due = gatherer->due,
                             .is_declined = true,
                             .text = g_string_chunk_insert(gatherer->outline->strings, text),
                             .label = "",
                             .line = block->line,
                             .page = block->page};
    const Excerpt kept = is_claimed ? offered_where_due(gatherer, excerpt) : excerpt;
    g_array_append_val(gatherer->outline->excerpts, kept);
    doubt(&gatherer->excerpt, is_claimed ? CAVEAT_NONE : CAVEAT_GOES_ON);
}

/* The bracket of "26 GB (1a)"; NULL unless the label is in brackets and ends a line of text. */
static const char *trailing_label(const Claim *claim) {
    const Taking *taking = &claim->taking;
    if (taking->last == NULL || taking->last->rest[0] != '\0') {
        return NULL;
    }
    const char *first = taking->first->piece.text;
    return first > claim->site->block->text + 1 && first[-1] == '(' ? first - 1 : NULL;
}

/* Starts a claim's excerpt. `at` is the text of its block that has no owner yet; so is the result.
 */
static const char *take_claim(Gatherer *gatherer, const Claim *claim, const char *at,
                              bool is_first) {
    const Block *block = claim->site->block;
    const char *trailing = at == block->text ? trailing_label(claim) : NULL;
    gatherer->labels_trail =
        trailing != NULL && (gatherer->labels_trail ||
                             (is_first && strcspn(at, G_CSET_DIGITS) < (size_t)(trailing - at)));
    add_text(gatherer, block, at, gatherer->labels_trail ? at : claim->site->start);
    open_excerpt(gatherer, claim);
    add_text(gatherer, block, at, gatherer->labels_trail ? trailing : at);
    gatherer->is_last = claim == gatherer->last;
    if (claim->taking.last != NULL) {
        return claim->taking.last->rest;
    }
    return claim->taking.is_implied ? strchr(at, '\0') : at;
}

/* Gives owners to a block's text. `next` is the index of the first claim that has not been taken;
 * so is the result. */
static guint gather_block(Gatherer *gatherer, const Block *block, const GArray *claims,
                          guint next) {
    Outline *outline = gatherer->outline;
    if (next == 0 || (gatherer->claim != NULL && gatherer->claim->taking.is_implied)) {
        read_name(outline, block, "student", &outline->student);
        read_name(outline, block, "students", &outline->students);
    }
    const Claim *first = next < claims->len ? &g_array_index(claims, Claim, next) : NULL;
    const bool is_claimed = first != NULL && first->site->block == block;
    const Question *own = is_claimed ? first->taking.path->question : gatherer->excerpt.question;
    if (next > 0 && block->kind != BLOCK_CODE && amend(gatherer, block, own, is_claimed) &&
        !is_claimed) {
        doubt(&gatherer->excerpt, own != NULL ? CAVEAT_GOES_ON : CAVEAT_NONE);
        return next;
    }
    const char *at = block->text;
    for (; next < claims->len && g_array_index(claims, Claim, next).site->block == block; next++) {
        const Claim *claim = &g_array_index(claims, Claim, next);
        if (claim->is_declined) {
            add_declined(gatherer, claim);
        } else {
            at = take_claim(gatherer, claim, at, next == 0);
        }
    }
    add_text(gatherer, block, at, at + strlen(at));
    return next;
}

static void gather(Gatherer *gatherer, const GArray *claims) {
    for (guint i = 0; i < claims->len; i++) {
        const Claim *claim = &g_array_index(claims, Claim, i);
        const Path *path = claim->taking.path;
        if (!claim->is_declined) {
            gatherer->last = claim;
            gatherer->is_claimed[path->first] |=
                !claim->taking.is_unknown && path->question != NULL;
        }
    }
    for (guint i = 0, next = 0; i < gatherer->blocks->list->len; i++) {
        next = gather_block(gatherer, blocks_at(gatherer->blocks, i), claims, next);
    }
    close_excerpt(gatherer);
}

Outline *outline_read(const Outliner *outliner, const GString *text, ProseLines lines,
                      GError **error) {
    g_auto(Blocks) blocks = blocks_read(text, lines);
    g_autoptr(GArray) sites = sites_find(&blocks, outliner->paths, outliner->restating);
    if (sites == NULL) {
        g_set_error(error, FAULT_ERROR, 0, "it has more than %d headings and things like labels",
                    SITES_MOST);
        return NULL;
    }
    lists_find(sites);
    g_autoptr(GArray) claims = choice_make(&blocks, sites, outliner->paths, outliner->restating);
    Outline *outline = g_new(Outline, 1);
    *outline = (Outline){g_array_new(FALSE, FALSE, sizeof(Excerpt)), NULL, NULL,
                         g_string_chunk_new(text->len + 1)};
    g_autofree guint *places = g_new0(guint, outliner->drill->questions->len);
    g_autofree bool *is_claimed = g_new0(bool, outliner->drill->questions->len);
    g_autoptr(GString) problem = g_string_new("");
    g_autoptr(GString) answer = g_string_new("");
    g_autoptr(GString) code = g_string_new("");
    gather(&(Gatherer){outliner, &blocks, outline, places, is_claimed, problem, .excerpt.label = "",
                       .text = answer, .code = code},
           claims);
    return outline;
}

void outline_free(Outline *outline) {
    g_array_unref(outline->excerpts);
    g_string_chunk_free(outline->strings);
    g_free(outline);
}
