/* Made-up classes to time. The same arguments always give the same class. */
#ifndef TESTS_BENCH_CLASS_MAKER_H
#define TESTS_BENCH_CLASS_MAKER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *drill;
    const char *seed; /* or NULL */
    size_t students;
    const char *path; /* one long file; or, with `file_each`, a folder */
    bool file_each;
    const char *units_path; /* if not NULL, the numeric answers again as input for GNU units */
} ClassPlan;

/* Writes the class, with three answers in ten wrong. Gives the number written for GNU units. */
size_t class_maker_write(ClassPlan plan);
/* Writes a drill of so many questions, each with numbers of its own. */
void class_maker_drill(const char *path, size_t questions);

#endif
