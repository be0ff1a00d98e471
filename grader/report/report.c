#include "grader/report/report.h"

static GPtrArray *list_formats(void) {
    static const ReportFormat *const own[] = {&format_table,     &format_gradebook, &format_details,
                                              &format_review,    &format_json,      &format_html,
                                              &format_gradescope};
    GPtrArray *formats = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++) {
        g_ptr_array_add(formats, (gpointer)(uintptr_t)own[i]);
    }
    for (const Service *const *service = services; *service != NULL; service++) {
        if ((*service)->upload != NULL) {
            const ReportFormat format = report_upload_format(*service);
            g_ptr_array_add(formats, g_memdup2(&format, sizeof format));
        }
    }
    g_ptr_array_add(formats, NULL);
    return formats;
}

const ReportFormat *const *report_formats(void) {
    static GPtrArray *formats = NULL;
    formats = formats != NULL ? formats : list_formats();
    return (const ReportFormat *const *)formats->pdata;
}

const FileKind *report_kind_shown(const char *start) {
    for (const ReportFormat *const *format = report_formats(); *format != NULL; format++) {
        if (file_kind_shows(&(*format)->kind, start)) {
            return &(*format)->kind;
        }
    }
    return file_kind_shows(&report_feedback_kind, start) ? &report_feedback_kind : NULL;
}

const char *report_title(const Drill *drill) {
    return drill->title != NULL ? drill->title : drill->name;
}

char *report_count(size_t count, const char *noun) {
    return g_strdup_printf("%zu %s%s", count, noun, count == 1 ? "" : "s");
}
