#include "grader/input/xlsx_string.h"

XlsxString xlsx_string_new(void) {
    return (XlsxString){.plain.text = g_string_new(""), .if_struck.text = g_string_new("")};
}

void xlsx_string_clear(XlsxString *string) {
    g_string_free(string->plain.text, TRUE);
    g_string_free(string->if_struck.text, TRUE);
}

bool xlsx_string_strikes(const char *name, XmlElement *element) {
    return xml_in_is(name, "strike") && !xml_in_has(element, "val", "0") &&
           !xml_in_has(element, "val", "false");
}

void xlsx_string_open(XlsxString *string, const char *name, XmlElement *element) {
    string->in_text = xml_in_is(name, "t") && !string->phonetic;
    string->phonetic |= xml_in_is(name, "rPh");
    string->has_font |= xml_in_is(name, "rPr");
    string->font.struck |= xlsx_string_strikes(name, element);
    string->font.raised |=
        xml_in_is(name, "vertAlign") && xml_in_has(element, "val", "superscript");
}

void xlsx_string_close(XlsxString *string, const char *name) {
    string->in_text = false;
    string->phonetic &= !xml_in_is(name, "rPh");
    if (xml_in_is(name, "r")) {
        string->font = (Font){.struck = false};
        string->has_font = false;
    }
}

void xlsx_string_text(XlsxString *string, const char *text, size_t length) {
    if (string->in_text) {
        string->has_text = true;
        rich_text_add(&string->plain, text, length, string->font);
    }
    if (string->in_text && string->has_font) {
        rich_text_add(&string->if_struck, text, length, string->font);
    }
}

GString *xlsx_string_finish(XlsxString *string, bool struck) {
    GString *text = rich_text_finish(struck ? &string->if_struck : &string->plain);
    xlsx_string_unescape(text);
    return text;
}

void xlsx_string_reset(XlsxString *string) {
    string->has_text = false;
    rich_text_reset(&string->plain);
    rich_text_reset(&string->if_struck);
}

/* No character takes more bytes than its escape, so this works in place. */
void xlsx_string_unescape(GString *text) {
    enum { DIGITS = 4, LENGTH = sizeof "_x000D_" - 1 };
    char *kept = text->str;
    for (const char *at = text->str; *at != '\0';) {
        const bool escaped = at[0] == '_' && at[1] == 'x' &&
                             strspn(at + 2, G_CSET_DIGITS "abcdefABCDEF") == DIGITS &&
                             at[LENGTH - 1] == '_';
        const gunichar code = escaped ? (gunichar)g_ascii_strtoull(at + 2, NULL, 16) : (guchar)*at;
        if (escaped && code != '\0' && code != '\r' && g_unichar_validate(code)) {
            kept += g_unichar_to_utf8(code, kept);
        } else if (!escaped && code != '\r') {
            *kept++ = *at;
        }
        at += escaped ? LENGTH : 1;
    }
    g_string_truncate(text, (size_t)(kept - text->str));
}
