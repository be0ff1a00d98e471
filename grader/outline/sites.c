#include "grader/outline/sites.h"

#include <string.h>

typedef struct {
    const Paths *paths;
    const Restating *restating;
    GArray *sites;
    const char *unseen; /* the text of the block at hand that follows the last site */
    int last_figure;
    int last_said;
    bool follows_summary;
} Finder;

/* Whether a word is likely part of the label, if those before it are: the "a" of "1. a)", but not
 * the "14" of "A1: 14". */
static bool belongs(const Label *label, unsigned index) {
    const LabelWord *word = &label->words[index];
    const bool is_id =
        index + 1 < label->count && word[1].is_joined && word[1].piece.text[-1] != '.';
    if (word->noun != 0 || word->is_joined || g_ascii_isalpha(*word->piece.text)) {
        return word->noun != 0 || word->is_joined || word->ending >= ENDING_LINE || is_id;
    }
    return index == 0 && (word->ending == ENDING_MARK || (is_id && word[1].piece.value < 10 &&
                                                          g_ascii_isalpha(*word[1].piece.text)));
}

/* Where the text after a site's label likely starts. */
static const char *likely_rest(const Site *site) {
    const char *rest = site->start;
    for (unsigned i = 0; i < site->label.count && belongs(&site->label, i); i++) {
        rest = site->label.words[i].ending != ENDING_NONE ? site->label.words[i].rest : rest;
    }
    return rest;
}

/* Most lines of working start with a figure, which is no label: "14 GB", "2 * 7". */
static bool could_be_label(const Label *label) {
    const LabelWord *first = label->words;
    if (label->count == 0) {
        return false;
    }
    const bool is_figure =
        first->ending == ENDING_PROSE && first->noun == 0 && labels_is_number(first);
    return label->count > 1 || !is_figure;
}

/* Notes what the text up to `end` holds. */
static void pass(Finder *finder, const char *end) {
    const int site = (int)finder->sites->len - 1;
    const char *last = end;
    while (last > finder->unseen && strchr("*_ ", last[-1]) != NULL) {
        last--;
    }
    for (const char *at = finder->unseen; at < last && finder->last_figure < site; at++) {
        finder->last_figure = g_ascii_isdigit(*at) ? site : finder->last_figure;
    }
    if (last > finder->unseen) {
        finder->last_said = last[-1] == '?' ? -1 : site;
    }
    finder->unseen = MAX(finder->unseen, end);
}

static void add(Finder *finder, Site *site) {
    pass(finder, site->start);
    site->last_figure = finder->last_figure;
    site->last_said = finder->last_said;
    site->follows_summary = finder->follows_summary;
    g_array_append_vals(finder->sites, site, 1);
    finder->unseen = likely_rest(site);
    finder->follows_summary &= site->label.count == 0;
}

bool sites_is_marked(const Label *label) {
    for (unsigned i = 0; i < label->count; i++) {
        if (label->words[i].ending == ENDING_MARK ||
            (i > 0 && label->words[i].ending == ENDING_EQUALS)) {
            return true;
        }
    }
    return false;
}

/* True for the "2a" of a list in columns: "1a 26 GB     2a 160 KiB". */
static bool starts_column(const Block *block, const char *at, const Label *label) {
    const bool after_gap =
        at[-1] == '\t' || (at - block->text > 2 && at[-2] == ' ' && at[-3] == ' ');
    return after_gap && label->count >= 2 && label->words[1].is_joined &&
           g_ascii_isdigit(*at) != labels_is_number(&label->words[1]) &&
           label->words[1].ending >= ENDING_PROSE;
}

/* Adds a site if a label starts at `at`, which is inside a line. */
static bool add_inside(Finder *finder, const Block *block, const char *at) {
    Site site = {block, at, .is_inside = true};
    labels_read(finder->paths, at, &site.label);
    if (starts_column(block, at, &site.label)) {
        site.is_inside = false;
    } else if (sites_is_marked(&site.label)) {
        site.follows_words = at - block->text < 2 || strchr(" \t.,;:", at[-2]) == NULL;
        const bool corrects =
            finder->unseen == block->text && phrasing_is(PHRASING_CORRECTION, block->text);
        site.is_referred = !corrects && phrasing_refers(block->text, at);
        site.start = corrects ? block->text : at;
        finder->follows_summary |= corrects;
    } else {
        return false;
    }
    add(finder, &site);
    return true;
}

/* Labels inside a line: "a) 26 GB b) 13 ms". A bracket that closes an open one marks none. */
static void find_inside(Finder *finder, const Block *block) {
    int open = 0;
    const char *at = finder->unseen;
    while (*(at += strcspn(at, " \t;()")) != '\0' && finder->sites->len <= SITES_MOST) {
        const char sign = *at++;
        open += (sign == '(') - (sign == ')' && open > 0);
        const bool starts_word = sign != '(' && sign != ')' && *at != '\0' && *at != ' ';
        if (starts_word && open == 0 && *at != '-' && *at != '+' && labels_may_start(at) &&
            add_inside(finder, block, at)) {
            at = MAX(at + (*at == '('), finder->unseen); /* a label's own bracket opens nothing */
        }
    }
}

static void find_in_block(Finder *finder, const Block *block, const Block *before) {
    const bool is_code = block->kind == BLOCK_CODE;
    Site site = {block, block->text, .label.count = 0};
    finder->unseen = block->text;
    if (!is_code || block->text[0] == '#') {
        labels_read(finder->paths, block->text + (is_code ? strspn(block->text, "#-= ") : 0),
                    &site.label);
        site.label.count =
            could_be_label(&site.label) || block->kind == BLOCK_HEADING ? site.label.count : 0;
    }
    const bool may_restate = !is_code && restating_may_open(finder->restating, block->text);
    if (site.label.count > 0 || may_restate || block->kind == BLOCK_HEADING) {
        site.is_referred = before != NULL && before->kind == BLOCK_LINE &&
                           block->kind == BLOCK_LINE &&
                           phrasing_refers(before->text, before->text + strlen(before->text));
        add(finder, &site);
    }
    if (is_code) {
        return;
    }
    if (strpbrk(finder->unseen, ").:=\t") != NULL || strstr(finder->unseen, "   ") != NULL) {
        find_inside(finder, block);
    }
    pass(finder, block->text + strlen(block->text));
    finder->follows_summary |= site.label.count == 0 &&
                               strpbrk(block->text, G_CSET_DIGITS) == NULL &&
                               phrasing_is(PHRASING_SUMMARY, block->text);
}

GArray *sites_find(const Blocks *blocks, const Paths *paths, const Restating *restating) {
    g_autoptr(GArray) sites =
        g_array_sized_new(FALSE, FALSE, sizeof(Site), MIN(blocks->list->len, SITES_MOST));
    Finder finder = {paths, restating, sites, NULL, -1, -1, false};
    for (guint i = 0; i < blocks->list->len && sites->len <= SITES_MOST; i++) {
        find_in_block(&finder, blocks_at(blocks, i), i > 0 ? blocks_at(blocks, i - 1) : NULL);
    }
    return sites->len <= SITES_MOST ? g_steal_pointer(&sites) : NULL;
}

/* It ends before the next label. After a label of its own, it also ends before a line that may
 * restate another question, unless that comes straight after the label. */
const Block *sites_opening(const Blocks *blocks, const GArray *sites, guint index,
                           const Restating *restating, WordPairs *pairs) {
    enum { MOST_BLOCKS = 8 };
    const Site *site = &g_array_index(sites, Site, index);
    const Site *next = site + 1;
    const Site *last = &g_array_index(sites, Site, sites->len - 1);
    const Block *end = blocks_at(blocks, blocks->list->len - 1) + 1;
    *pairs = (WordPairs){.count = 0};
    bool wants_more = restating_add(restating, pairs, site->start);
    const Block *block = site->block + 1;
    for (; wants_more && block < end && block - site->block < MOST_BLOCKS; block++) {
        while (next <= last && next->block < block && next - site < MOST_BLOCKS) {
            next++;
        }
        const bool is_site = next <= last && next->block == block && !next->is_inside;
        const bool has_label = is_site && next->label.count > 0 && sites_is_marked(&next->label);
        const bool may_be_other =
            is_site && site->label.count > 0 && next->last_figure >= (int)index;
        wants_more = !has_label && !may_be_other && restating_add(restating, pairs, block->text);
    }
    return block - 1;
}
