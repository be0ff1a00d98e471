#include "grader/report/report.h"

const char *report_title(const Drill *drill) {
    return drill->title != NULL ? drill->title : drill->name;
}

char *report_count(size_t count, const char *noun) {
    return g_strdup_printf("%zu %s%s", count, noun, count == 1 ? "" : "s");
}
