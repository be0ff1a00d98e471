#include "grader/outline/lists.h"

enum { DEEPEST = 8 }; /* lists, each indented in the one before */

/* A numbered list, as far as it has been read. */
typedef struct {
    Site *first;
    Site *last;         /* NULL if there is no such list */
    const Site *lead;   /* that item, or the last label since, such as its "(b)" */
    const Site *inside; /* the last item of a list that is in it without an indent; or NULL */
    int lead_index;
    uint8_t depth;
} Outer;

static void find_starts(GArray *sites) {
    const LabelWord *next = NULL;
    for (guint i = sites->len; i-- > 0;) {
        Site *site = &g_array_index(sites, Site, i);
        const LabelWord *word = sites_item(site);
        if (word != NULL) {
            site->starts_list = next != NULL && word->piece.value == 1 && next->piece.value == 2 &&
                                next->style == word->style;
            next = word;
        }
    }
}

/* Whether a label starts with "Part A" or "Problem 2", perhaps after a number. */
static bool names_section(const Label *label) {
    const bool is_numbered =
        label->count > 1 && label->words[0].noun == 0 && labels_is_number(label->words);
    const uint8_t noun = label->count > 0 ? label->words[is_numbered].noun : 0;
    return noun == NOUN_OF_PROBLEM || noun == NOUN_OF_PART;
}

/* 2 for an item "2." or "(2)", and 0 for any other site. */
static unsigned number_of(const Site *site) {
    const LabelWord *word = sites_item(site);
    const bool is_item = word != NULL && labels_is_number(word) && word->noun == 0;
    return is_item && !names_section(&site->label) ? word->piece.value : 0;
}

static uint32_t style_of(const Site *item) {
    return item->label.words[0].style;
}

static bool is_deeper(const Site *site, const Site *than) {
    return site->block->indent >= than->block->indent + 2;
}

static bool is_title(const Site *site) {
    return !site->is_inside && (site->block->kind == BLOCK_HEADING || names_section(&site->label));
}

static bool interrupts(const Site *site) {
    return is_title(site) || (!site->is_inside && sites_is_marked(&site->label));
}

/* The first site from `at` on that is neither deeper than `item` nor mere text; or `end`. */
static Site *next_beside(Site *at, const Site *end, const Site *item) {
    while (at < end && (is_deeper(at, item) || !interrupts(at))) {
        at++;
    }
    return at;
}

/* Whether neither an empty line nor a line of working parts a site from the last label. */
static bool follows_closely(const Outer *outer, const Site *site) {
    const ptrdiff_t blocks = site->block - outer->lead->block;
    return blocks == site->block->line - outer->lead->block->line &&
           (blocks == 1 || site->last_figure < outer->lead_index);
}

/* Whether a site is a later item of the same list as a label. */
static bool comes_after(const Site *site, const Site *label) {
    const LabelWord *word = sites_item(site);
    return word != NULL && word->style == style_of(label) &&
           word->piece.value > label->label.words[0].piece.value;
}

static uint8_t depth_inside(const Outer *outer) {
    return (uint8_t)(outer->depth + 1 + (outer->lead != outer->last));
}

/* Without indents, a list that starts after an item is inside it if the item leads up to it, or if
 * the outer list goes on afterwards. Otherwise it may be the answers, after a list of remarks. If
 * the two are alike, the inner may also run on into the outer's numbers. Gives the last item that
 * is inside, or NULL. */
static Site *nest_flat(const Outer *outer, Site *first, const Site *end) {
    const Site *owner = outer->last;
    const bool is_alike = style_of(first) == style_of(owner);
    Site *last = first;
    Site *after = next_beside(first + 1, end, first);
    while (after < end && number_of(after) == number_of(last) + 1 &&
           style_of(after) == style_of(first)) {
        last = after;
        after = next_beside(after + 1, end, first);
    }
    const bool may_run_on = is_alike && number_of(last) > number_of(owner);
    const bool goes_on = after < end && comes_after(after, owner) &&
                         (!may_run_on || number_of(after) <= number_of(last));
    const bool resumes =
        goes_on || (after < end && outer->lead != owner && comes_after(after, outer->lead));
    const bool is_announced =
        g_str_has_suffix(outer->lead->block->text, ":") || first->last_said < outer->lead_index;
    const bool is_sure = is_announced || (resumes && (!is_alike || may_run_on));
    outer->first->is_ambiguous |= !is_sure;
    const bool is_inside = is_announced || resumes || follows_closely(outer, first);
    Site *inside = NULL;
    for (Site *item = first; item <= last; item = next_beside(item + 1, end, first)) {
        if (is_inside && may_run_on && !resumes && number_of(item) > number_of(owner)) {
            item->is_ambiguous = true;
            break;
        }
        item->is_ambiguous = !is_sure && !resumes;
        item->depth = is_inside ? depth_inside(outer) : 0;
        inside = is_inside ? item : NULL;
    }
    return inside;
}

static bool may_open_flat(const Outer *outer, const Site *site) {
    return outer->last != NULL && number_of(site) == 1 && !is_title(outer->last) &&
           !is_title(site) && !site->follows_summary &&
           outer->last->label.is_emphasised == site->label.is_emphasised;
}

/* The list that a label is in or beside, given the one that was innermost before it. */
static Outer *list_for(Outer *lists, Outer *list, const Site *site) {
    const bool is_item = number_of(site) > 0;
    while (list > lists &&
           (site->follows_summary || !is_deeper(site, list[-1].last) ||
            (!is_item && list[-1].lead != list[-1].last && !is_deeper(site, list->first)))) {
        list--;
    }
    if (is_item && !site->follows_summary && list->last != NULL && is_deeper(site, list->last) &&
        list + 1 < lists + DEEPEST) {
        list[1] = (Outer){.depth = depth_inside(list)};
        list++;
    }
    return list;
}

static void add_item(Outer *list, Site *item, int index, const Site *end) {
    list->inside = may_open_flat(list, item) ? nest_flat(list, item, end) : NULL;
    if (list->inside != NULL) {
        return;
    }
    const bool goes_on = list->last != NULL && number_of(item) > number_of(list->last);
    if (list->last != NULL && item->follows_summary && number_of(item) == 1) {
        list->first->is_ambiguous = true; /* it may be working, or only remarks */
    }
    item->is_ambiguous |= goes_on && list->last->is_ambiguous;
    item->depth = list->depth;
    *list = (Outer){goes_on ? list->first : item, item, item, NULL, index, list->depth};
}

static void find_nesting(GArray *sites) {
    Outer lists[DEEPEST] = {{.last = NULL}};
    Outer *list = lists;
    for (guint i = 0; i < sites->len; i++) {
        Site *site = &g_array_index(sites, Site, i);
        if (!interrupts(site)) {
            continue;
        }
        list = list_for(lists, list, site);
        if (number_of(site) == 0) {
            const bool ends =
                list->last != NULL &&
                (site->follows_summary || (is_title(site) && !is_deeper(site, list->last)));
            list->last = ends ? NULL : list->last;
            list->lead = site;
            list->lead_index = (int)i;
        } else if (list->inside == NULL || site > list->inside) {
            add_item(list, site, (int)i, site + (sites->len - i));
        }
    }
}

/* 2 for "Problem 2" or "Q2", and 0 for any other site. */
static unsigned problem_of(const Site *site) {
    const LabelWord *word = site->label.words;
    const bool is_problem = site->label.count > 0 && !site->is_inside && !site->is_referred &&
                            word->noun == NOUN_OF_PROBLEM && labels_is_number(word) &&
                            word->ending >= ENDING_LINE;
    return is_problem ? word->piece.value : 0;
}

/* Between "Problem 2" and "Problem 4", only a "3." can be a problem. One such label alone may be
 * the paper's title, or a correction. */
static void find_problems(GArray *sites) {
    unsigned problem = 0;
    bool is_sure = false;
    for (guint start = 0, end = 0; start < sites->len; start = ++end) {
        while (end < sites->len && problem_of(&g_array_index(sites, Site, end)) == 0) {
            end++;
        }
        const unsigned next = end < sites->len ? problem_of(&g_array_index(sites, Site, end)) : 0;
        is_sure |= problem > 0 && next > problem;
        for (guint i = start; is_sure && i < end && !g_array_index(sites, Site, i).follows_summary;
             i++) {
            Site *site = &g_array_index(sites, Site, i);
            const unsigned number = number_of(site);
            site->is_in_problem =
                number > 0 && (number <= problem || (next > problem && number >= next));
        }
        problem = next;
    }
}

void lists_find(GArray *sites) {
    find_starts(sites);
    find_nesting(sites);
    find_problems(sites);
}
