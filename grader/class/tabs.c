#include "grader/class/tabs.h"

#include "grader/service/layout.h"

size_t tabs_read(const Course *course, Table *table, const Sender *sender, size_t *submissions) {
    const Drill *drill = course->class->drill;
    size_t count = 0;
    for (unsigned view = 0; view < table->views; view++) {
        if (table_find_header_in(table, view, layout_rate, drill) != NULL &&
            table_next(table) != NULL) {
            const Row *header = table_find_header_in(table, view, layout_rate, drill);
            count++;
            *submissions += intake_rows(course, table, header, sender);
        }
    }
    return count;
}
