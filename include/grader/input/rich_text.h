/* A cell's text, put together from runs that each have a font. */
#ifndef GRADER_INPUT_RICH_TEXT_H
#define GRADER_INPUT_RICH_TEXT_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    bool raised;
    bool struck;
} Font;

typedef struct {
    GString *text;
    size_t power; /* where the raised text at its end starts; 0 if there is none */
} RichText;

/* Struck-out text is dropped, and raised text becomes a power: "10^9" and not "109". */
void rich_text_add(RichText *rich, const char *text, size_t length, Font font);
/* The whole text. The caller may change it. */
GString *rich_text_finish(RichText *rich);
void rich_text_reset(RichText *rich);

#endif
