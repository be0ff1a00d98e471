#include "grader/service/tag.h"

#include <glib.h>
#include <string.h>

char *tag_text(unsigned version, const char *variant) {
    const bool varies = variant[0] != '\0';
    return g_strdup_printf("[v%u%s%s]", version, varies ? "-" : "", variant + varies);
}

/* tag = "[v" digits ("-" hex)? "]" */
bool tag_find(const char *text, Tag *tag) {
    enum { MOST_DIGITS = 4, DIGEST = sizeof tag->variant - 2 };
    for (const char *at = strchr(text, '['); at != NULL; at = strchr(at + 1, '[')) {
        const size_t digits = at[1] == 'v' ? strspn(at + 2, G_CSET_DIGITS) : 0;
        if (digits == 0 || digits > MOST_DIGITS) {
            continue;
        }
        const char *end = at + 2 + digits;
        const bool varies = *end == '-' && strspn(end + 1, G_CSET_DIGITS "abcdef") == DIGEST;
        if (end[varies ? DIGEST + 1 : 0] == ']') {
            *tag = (Tag){.version = (unsigned)g_ascii_strtoull(at + 2, NULL, 10),
                         .rest = strchr(end, ']') + 1};
            tag->variant[0] = varies ? 'v' : '\0';
            memcpy(tag->variant + 1, end + 1, varies ? DIGEST : 0);
            return true;
        }
    }
    return false;
}
