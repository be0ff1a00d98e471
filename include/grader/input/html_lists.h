/* The numbers that a browser shows before the items of a page's lists. */
#ifndef GRADER_INPUT_HTML_LISTS_H
#define GRADER_INPUT_HTML_LISTS_H

#include <glib.h>

enum { HTML_LISTS_DEEPEST = 8 /* deeper ones have no numbers */ };

/* The lists that are open. It starts as all zero. */
typedef struct {
    struct {
        char type; /* one of "1aAiI", or 0 for bullets */
        unsigned next;
    } open[HTML_LISTS_DEEPEST];
    size_t depth;
} HtmlLists;

/* `tag` is the text of an element's opening tag; for a list with bullets it is NULL. */
void html_lists_open(HtmlLists *lists, const char *tag);
void html_lists_close(HtmlLists *lists);
/* Adds the indent and the number of an item to `text`, as in "    b. ". */
void html_lists_add_item(HtmlLists *lists, const char *tag, GString *text);

#endif
