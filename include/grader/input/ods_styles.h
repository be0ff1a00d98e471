/* What the styles of an OpenDocument workbook say about its contents. */
#ifndef GRADER_INPUT_ODS_STYLES_H
#define GRADER_INPUT_ODS_STYLES_H

#include "grader/input/rich_text.h"
#include "grader/input/xml_in.h"

typedef struct OdsStyles OdsStyles;

OdsStyles *ods_styles_new(void);
void ods_styles_free(OdsStyles *styles);

/* Takes note of an element if it is part of a style. As XmlHandler's `open`, for OdsStyles. */
void ods_styles_open(void *context, const char *name, XmlElement *element);

typedef struct {
    Font font;
    bool may_scale; /* its number format shows thousands or millions, at least for some numbers */
    bool hides_tab;
} OdsStyle;

/* What a style comes to, with its parents, for text that would otherwise have the font `outer`. */
OdsStyle ods_styles_find(const OdsStyles *styles, const char *name, Font outer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OdsStyles, ods_styles_free)

#endif
