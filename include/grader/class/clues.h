/* What a submission shows, beside its answers, of the sheet that it was worked from. */
#ifndef GRADER_CLASS_CLUES_H
#define GRADER_CLASS_CLUES_H

#include "grader/class/class.h"
#include "grader/class/sheet_code.h"

enum { CLUES_MOST = 64 }; /* of a file, and of a student; further ones are passed over */

struct Clue {
    const char *label; /* such as G1, that no question has; NULL if this is a code */
    SheetCode code;
    const char *file;
    bool is_shared; /* its file holds several students' answers, and it may be any one's */
    Clue *next;
};

/* Looks through the whole text of a document or a list, whether or not it could be graded. `file`
 * is the name in the Origins of its answers or its doubt. */
void clues_read(Class *class, const char *file, const char *text);
/* Looks for a code in a row of a table. `student` is NULL unless the row is known to be theirs. */
void clues_read_row(Class *class, Student *student, const Row *row);
/* Keeps the id that `text` starts with, if it is no question's. */
void clues_add_label(Class *class, const char *file, const char *text);

/* Once all is read: gives each student the clues of their files, and takes codes out of answers. */
void clues_close(Class *class);
/* For a paper that passes to another student's record. */
void clues_move(const Class *class, Student *from, Student *to);

#endif
