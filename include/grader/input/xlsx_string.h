/* A string in an Excel workbook. It comes in runs, one for each change of font. */
#ifndef GRADER_INPUT_XLSX_STRING_H
#define GRADER_INPUT_XLSX_STRING_H

#include "grader/input/rich_text.h"
#include "grader/input/xml_in.h"

/* A run that names no font has its cell's, and one string may serve many cells. So it is put
 * together twice. */
typedef struct {
    RichText plain;
    RichText if_struck; /* for a cell whose own font is struck out */
    Font font;          /* of the run at hand */
    bool has_font;
    bool has_text; /* even if it is all struck out */
    bool in_text;
    bool phonetic;
} XlsxString;

XlsxString xlsx_string_new(void);
void xlsx_string_clear(XlsxString *string);

/* The events of its XML. */
void xlsx_string_open(XlsxString *string, const char *name, XmlElement *element);
void xlsx_string_close(XlsxString *string, const char *name);
void xlsx_string_text(XlsxString *string, const char *text, size_t length);

/* Its text in a cell whose font is `struck` or not. Ask for each at most once before the reset. */
GString *xlsx_string_finish(XlsxString *string, bool struck);
void xlsx_string_reset(XlsxString *string);

/* Whether an element of a font is the one that strikes it out. */
bool xlsx_string_strikes(const char *name, XmlElement *element);
/* Excel writes a carriage return as _x000D_, and a real "_x000D_" as _x005F_x000D_. */
void xlsx_string_unescape(GString *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(XlsxString, xlsx_string_clear)

#endif
