#include "grader/document/private_use.h"

#include "answers/base/text.h"

#include <stdbool.h>

enum { SYMBOL_FIRST = 0xF020, UNKNOWN = 0xFFFD };

/* The Symbol font, sixteen characters a row. U+FFFD stands for pieces of tall brackets, and where
 * the character is more likely an arrow or a tick of Wingdings, which uses the same numbers. At
 * U+F0A7 that font's bullet is far commoner than Symbol's club. */
static const char symbol_font[] = " !∀#∃%&∋()*+,−./"
                                  "0123456789:;<=>?"
                                  "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟ"
                                  "ΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
                                  "�αβχδεφγηιϕκλµνο"
                                  "πθρστυϖωξψζ{|}~�"
                                  "����������������"
                                  "����������������"
                                  "€ϒ′≤/∞ƒ•♦♥♠↔←↑→↓"
                                  "°±″≥×∝∂•÷≠≡≈…��↵"
                                  "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉"
                                  "∠∇®©™∏√·�∧∨⇔⇐⇑⇒⇓"
                                  "�⟨®©™∑";

static gunichar usual_form(gunichar character) {
    const bool is_symbol = character >= SYMBOL_FIRST &&
                           character - SYMBOL_FIRST < (gunichar)g_utf8_strlen(symbol_font, -1);
    return is_symbol
               ? g_utf8_get_char(g_utf8_offset_to_pointer(symbol_font, character - SYMBOL_FIRST))
               : UNKNOWN;
}

void private_use_replace(GString *text) {
    enum { FIRST_LEAD_BYTE = 0xEE };
    g_autoptr(GString) replaced = g_string_sized_new(text->len);
    for (const char *at = text->str; at < text->str + text->len;) {
        const gunichar character =
            (guchar)*at >= FIRST_LEAD_BYTE ? g_utf8_get_char_validated(at, -1) : 0;
        if (g_unichar_type(character) == G_UNICODE_PRIVATE_USE) {
            g_string_append_unichar(replaced, usual_form(character));
            at = text_next(at);
        } else {
            g_string_append_c(replaced, *at++);
        }
    }
    g_string_append_len(g_string_truncate(text, 0), replaced->str, (gssize)replaced->len);
}
