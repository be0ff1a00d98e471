#include "grader/outline/lists.h"

/* The list that is inside no other, as far as it has been read. */
typedef struct {
    Site *first;
    Site *last;       /* NULL if there is no such list */
    const Site *lead; /* that item, or the last label since, such as its "(b)" */
    int lead_index;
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
    first->is_ambiguous = !is_sure;
    if (!is_announced && !resumes && !follows_closely(outer, first)) {
        return NULL;
    }
    Site *inside = NULL;
    for (Site *item = first; item <= last; item = next_beside(item + 1, end, first)) {
        if (may_run_on && !resumes && number_of(item) > number_of(owner)) {
            item->is_ambiguous = true;
            break;
        }
        item->is_ambiguous = !is_sure && !resumes;
        item->outer_style = style_of(owner);
        inside = item;
    }
    return inside;
}

static bool may_open_flat(const Outer *outer, const Site *site) {
    return outer->last != NULL && number_of(site) == 1 && !is_title(outer->last) &&
           !is_title(site) && !site->follows_summary &&
           outer->last->label.is_emphasised == site->label.is_emphasised;
}

static void find_nesting(GArray *sites) {
    Outer outer = {NULL, NULL, NULL, 0};
    const Site *inside = NULL; /* the last item of a flat list inside it */
    for (guint i = 0; i < sites->len; i++) {
        Site *site = &g_array_index(sites, Site, i);
        if (outer.last != NULL && is_deeper(site, outer.last) && !site->follows_summary) {
            site->outer_style = number_of(site) > 0 ? style_of(outer.last) : 0;
        } else if (number_of(site) == 0) {
            outer.last = is_title(site) || site->follows_summary ? NULL : outer.last;
            if (interrupts(site)) {
                outer.lead = site;
                outer.lead_index = (int)i;
            }
        } else if (inside == NULL || site > inside) {
            inside = may_open_flat(&outer, site) ? nest_flat(&outer, site, site + (sites->len - i))
                                                 : NULL;
            if (inside == NULL) {
                const bool goes_on = outer.last != NULL && number_of(site) > number_of(outer.last);
                outer = (Outer){goes_on ? outer.first : site, site, site, (int)i};
            }
        }
    }
}

void lists_find(GArray *sites) {
    find_starts(sites);
    find_nesting(sites);
}
