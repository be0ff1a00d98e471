#include "grader/report/file_kind.h"

#include <glib.h>
#include <string.h>

bool file_kind_shows(const FileKind *kind, const char *start) {
    static const char byte_order_mark[] = "\uFEFF";
    if (g_str_has_prefix(start, byte_order_mark)) {
        start += strlen(byte_order_mark);
    }
    if (kind->opening != NULL && !g_str_has_prefix(start, kind->opening)) {
        return false;
    }
    return kind->sign != NULL ? strstr(start, kind->sign) != NULL : kind->opening != NULL;
}
