#include "grader/class/sheet_code.h"

#include "answers/base/text.h"

#include <string.h>

/* Their number is a prime, so the check notices any one wrong letter, and any two swapped. */
static const char letters[] = "BCDFGHJKMNPQRSTVWXZ";

enum {
    BASE = sizeof letters - 1,
    PAIRS = BASE * BASE,
    LETTERS = 9, /* two for the drill, two for the seed, four for the student, and the check */
    GROUP = 3,
    LONGEST_GAP = 5, /* bytes between groups, as in " – " */
};

static uint32_t checksum(const char *first, const char *second, uint32_t values) {
    g_autofree char *text = g_strconcat("sheet code\n", first, "\n", second, NULL);
    g_autofree char *digits = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    digits[12] = '\0';
    return (uint32_t)(g_ascii_strtoull(digits, NULL, 16) % values);
}

uint32_t sheet_code_student(const char *seed, const char *student) {
    g_autofree char *folded = text_fold(student);
    return seed != NULL ? checksum(seed, folded, PAIRS * PAIRS) : 0;
}

SheetCode sheet_code_make(const Drill *drill, const char *seed, const char *student) {
    g_autoptr(GString) name = g_string_new(drill->title);
    for (guint i = 0; drill->title == NULL && i < drill->questions->len; i++) {
        text_append(name, drill_question(drill, i)->id, " ", NULL);
    }
    return (SheetCode){checksum(name->str, "", PAIRS),
                       seed != NULL ? 1 + checksum("", seed, PAIRS - 1) : 0,
                       sheet_code_student(seed, student)};
}

/* The last of the digits, for the others. */
static unsigned check_of(const unsigned digits[LETTERS]) {
    unsigned sum = 1;
    for (unsigned i = 0; i + 1 < LETTERS; i++) {
        sum += (i + 1) * digits[i];
    }
    return sum % BASE;
}

SheetCodeText sheet_code_text(SheetCode code) {
    uint64_t number = ((uint64_t)code.drill * PAIRS + code.seed) * PAIRS * PAIRS + code.student;
    unsigned digits[LETTERS];
    for (unsigned i = LETTERS - 1; i-- > 0; number /= BASE) {
        digits[i] = (unsigned)(number % BASE);
    }
    digits[LETTERS - 1] = check_of(digits);
    SheetCodeText written = {"FD-...-...-..."};
    for (unsigned i = 0; i < LETTERS; i++) {
        *strchr(written.text, '.') = letters[digits[i]];
    }
    return written;
}

/* Reads the letters after "FD". Gives their end, or NULL if they are no code. */
static const char *read_letters(const char *at, SheetCode *code) {
    unsigned digits[LETTERS];
    uint64_t number = 0;
    for (unsigned i = 0; i < LETTERS; i++, at++) {
        for (unsigned gap = 0;
             i % GROUP == 0 && gap < LONGEST_GAP && *at != '\0' && !g_ascii_isalnum(*at); gap++) {
            at++;
        }
        const char *letter = *at != '\0' ? strchr(letters, g_ascii_toupper(*at)) : NULL;
        if (letter == NULL) {
            return NULL;
        }
        digits[i] = (unsigned)(letter - letters);
        number = i + 1 < LETTERS ? number * BASE + digits[i] : number;
    }
    const uint64_t sheet = number / PAIRS / PAIRS;
    *code = (SheetCode){(uint32_t)(sheet / PAIRS), (uint32_t)(sheet % PAIRS),
                        (uint32_t)(number % ((uint64_t)PAIRS * PAIRS))};
    return digits[LETTERS - 1] == check_of(digits) && !g_ascii_isalnum(*at) ? at : NULL;
}

const char *sheet_code_find(const char *text, SheetCode *code, const char **end) {
    for (const char *at = text; *at != '\0'; at++) {
        const bool starts = (at[0] == 'F' || at[0] == 'f') && text_lower(at[1]) == 'd' &&
                            (at == text || !g_ascii_isalnum(at[-1]));
        if (starts && (*end = read_letters(at + 2, code)) != NULL) {
            return at;
        }
    }
    return NULL;
}
